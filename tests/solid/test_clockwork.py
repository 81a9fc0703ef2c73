"""clockwork~: its timing, and tick against tock."""

import numpy as np
import pytest
from support.measure import centroid, db, onsets, part
from support.pd import render
from support.rig import Rig
from support.tables import OBJECTS


def clock(flags, seconds=4, script=()):
    return render(f"clockwork~ -seed 1 {flags}", seconds, script).mono


def beats(sound, rate=48000):
    return onsets(sound, 0.01, 0.04, rate)


@pytest.mark.parametrize("flags, per_second", (("", 2), ("-preset alarm", 4), ("-preset watch", 5),
                                               ("0.7", 0.7), ("-beats 8 -preset watch", 8)))
def test_it_beats_at_its_rate(flags, per_second):
    assert np.diff(beats(clock(f"{flags} -limp 0 -length 0.3"))) == pytest.approx(1 / per_second, abs=0.002)


def test_it_does_not_drift_in_an_hour():
    table, = (table for table in OBJECTS if table.name == "clockwork~")
    with Rig(table, "0.75 -seed 1 -length 0.1", rate=8000) as rig:
        rig.run(1)
        for _ in range(6):
            sound = rig.run(600)[0]
    assert beats(part(sound, 598.5, rate=8000), 8000)[0] == pytest.approx(0.5, abs=0.003)


@pytest.mark.parametrize("preset", ("wall", "alarm", "watch"))
def test_the_tick_is_brighter_than_the_tock(preset):
    rows = clock(f"2 -preset {preset} -limp 0", 8).reshape(16, -1)
    assert centroid(rows[::2].ravel()) > 1.12 * centroid(rows[1::2].ravel())


def test_a_beat_error_lengthens_every_second_gap():
    assert np.diff(beats(clock("-limp 0.2 -length 0.3")))[:6] == pytest.approx([0.6, 0.4] * 3, abs=0.002)


def test_a_beat_is_several_blows():
    assert len(onsets(part(clock("-preset watch -solo escapement -length 0.1"), 0.1, 0.3), 0.1, 0.002)) == 3


def test_the_teeth_come_round_with_the_wheel():
    ticks = clock("10 -preset watch -limp 0", 48).reshape(480, -1)[::2]
    levels = np.array([db(tick) for tick in ticks])
    turn, other = (np.corrcoef(levels[:-lag], levels[lag:])[0, 1] for lag in (15, 14))
    assert turn > other + 0.3


def test_it_stops_and_goes_on():
    sound = clock("", 4, [(1.2, "running 0"), (3, "running 1")])
    assert part(sound, 0, 1).any() and not part(sound, 1.6, 3).any() and part(sound, 3).any()
