"""bell~: its partials, its blows and the telephone's cadences."""

import numpy as np
import pytest
from support.measure import band_db, db, envelope, filtered, onsets, part, peak_hz
from support.pd import render

# Leaves one short click for each blow, so that they can be counted.
CLICKS = "-solo clang -length 0.1"


def bell(flags, script="bang", seconds=3):
    return render(f"bell~ -seed 1 {flags}", seconds, script).mono


def blows(flags, seconds, gap):
    return onsets(bell(f"{CLICKS} {flags}", [(0.1, "ring 1")], 0.1 + seconds), 0.15, gap) - 0.1


@pytest.mark.parametrize("preset, hertz, ratios", (("church", 300, (0.5, 1, 1.2, 1.5, 2)),
                                                   ("hand", 900, (1, 2.83, 5.42, 8.77)),
                                                   ("telephone", 700, (1, 2.83, 5.42, 8.77))))
def test_the_partials_lie_at_their_ratios(preset, hertz, ratios):
    sound = bell(f"-preset {preset} -freq {hertz}")
    for ratio in ratios:
        wanted = ratio * hertz
        assert peak_hz(sound, 0.97 * wanted, 1.03 * wanted) == pytest.approx(wanted, rel=0.006)
        assert band_db(sound, wanted - 20, wanted + 20) > db(sound) - 30


def test_a_partial_beats():
    level = 20 * np.log10(envelope(filtered(bell("-preset hand -solo rim"), 1000, 1200), 0.02)[5:100])
    times = np.arange(len(level))
    assert np.ptp(level - np.polyval(np.polyfit(times, level, 1), times)) > 3


def test_the_hum_outlasts_the_upper_partials_and_a_larger_bell_rings_longer():
    def fall(sound, low, high):
        return band_db(part(sound, 0, 1), low, high) - band_db(part(sound, 2, 3), low, high)

    usual, large = bell(""), bell("-freq 200")
    assert fall(usual, 1500, 5000) > fall(usual, 180, 220) + 15
    assert fall(large, 750, 2500) < 0.7 * fall(usual, 1500, 5000)


def test_a_blow_adds_to_what_rings_and_no_two_are_alike():
    one, two = (bell("-solo rim", [(at, "bang") for at in times]) for times in ((0,), (0, 1)))
    first, second = part(one, 0, 1), part(two - one, 1, 2)
    assert db(second) == pytest.approx(db(first), abs=3.5)
    assert 0.5 < abs(np.corrcoef(first, second)[0, 1]) < 0.999


@pytest.mark.parametrize("cadence, per_second", (("steady", 40), ("british", 50)))
def test_there_are_two_blows_in_each_cycle_of_the_current(cadence, per_second):
    times = blows(f"-preset telephone -cadence {cadence}", 0.4, 0.008)
    assert (len(times) - 1) / np.ptp(times) == pytest.approx(per_second, rel=0.01)


@pytest.mark.parametrize("cadence, starts, ends", (
    ("american", (0, 6), (2, 8)), ("british", (0, 0.6, 3, 3.6, 6, 6.6), (0.4, 1, 3.4, 4, 6.4, 7))))
def test_the_telephone_keeps_its_cadence(cadence, starts, ends):
    times = blows(f"-preset telephone -cadence {cadence}", 8.5, 0.008)
    pauses = np.diff(times) > 0.1
    assert times[np.r_[True, pauses]] == pytest.approx(starts, abs=0.01)
    assert times[np.r_[pauses, True]] == pytest.approx(ends, abs=0.03)


def test_the_telephones_gongs_are_a_third_apart():
    sound = bell("-preset telephone -ring 1 -solo rim", "", 2)
    assert peak_hz(sound, 1050, 1500) / peak_hz(sound, 800, 1050) == pytest.approx(1.26, abs=0.01)


def test_a_larger_bell_swings_more_slowly_and_ring_0_lets_it_die():
    small, large = (np.diff(blows(f"-freq {hertz}", 9, 0.5)).mean() for hertz in (800, 200))
    assert large / small == pytest.approx(2, rel=0.06)
    level = envelope(bell("-ring 1", [(1.5, "ring 0")], 6), 1)
    assert level[-1] > 0 and (np.diff(level[1:]) < 0).all()
