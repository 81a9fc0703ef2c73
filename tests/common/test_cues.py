"""`ramp`, and a float or a signal at a scene's inlet."""

import numpy as np
import pytest
from support.boxes import BOXES, SCENE_TABLES
from support.measure import RATE, db, envelope, part
from support.pd import render
from support.rig import WIDTHS, Rig, opening
from support.tables import each

PLAIN = "windspeed~ 0 -swing 0 -gust 0 -squall 0"
WITH_A_MAIN = [table for table in SCENE_TABLES if table.main]


def reported(rig):
    """The first number of each parameter, as `report` gives it."""
    rig.send("report values")
    return {words[1]: words[2] for words in map(str.split, rig.console()) if len(words) > 2}


def listening(table, flags="-seed 1"):
    rig = Rig(table, flags)
    rig.send("@pd-crowd obj 0 0 r values", "@pd-crowd obj 0 0 print", "@pd-crowd connect 0 0 1 0")
    return rig


@each(BOXES)
def test_every_number_glides_in_a_straight_line_and_arrives(table):
    for row in [row for row in table.params + table.verdicts if row.can_ramp and not row.whole]:
        with listening(table) as rig:
            start = float(reported(rig)[row.name])
            end = row.min if start > row.min else row.max
            rig.run(0.1, " ".join(["ramp", row.name, *[str(end)] * WIDTHS[row.shape], "400"]))
            quarter = float(reported(rig)[row.name])
            rig.run(0.31)
            assert (quarter - start) / (end - start) == pytest.approx(0.25, abs=0.02), row.name
            assert float(reported(rig)[row.name]) == pytest.approx(end, rel=1e-5), row.name


@each([table for table in BOXES if table.channels])
def test_a_fade_follows_its_line_in_decibels(table):
    def sound(script):
        with Rig(table) as rig:
            return rig.work(4, script)[:table.channels]

    usual, faded = sound("gain -6"), sound("gain -6, ramp gain -46 4000")
    expected = usual * 10 ** (-0.5 * np.arange(usual.shape[1]) / RATE)
    heard, wanted = (envelope(each[0], 0.25) for each in (faded, expected))
    loud = wanted > 1e-4
    assert loud[1:].any() and np.abs(20 * np.log10(heard[loud] / wanted[loud])).max() < 1


@pytest.mark.parametrize("box, name", [("wind~ 15", "rush"), ("shore~", "wind")])
def test_a_layer_or_a_part_fades_alone(box, name):
    def sound(script):
        return part(render(f"{box} -seed 1", 1.5, script).mono, 1)

    muted = sound(f"gain {name} -100")
    assert db(sound(f"ramp gain {name} -100 500") - muted + 1e-6) < db(muted) - 60
    assert db(sound("") - muted) > db(muted) - 20


def test_a_ramp_of_ten_minutes_stays_on_its_line():
    speed = render(PLAIN, 601, "ramp base 1 600000", rate=8000).mono
    assert np.abs(speed - np.minimum(np.arange(len(speed)) / 8000 / 600, 1)).max() < 1e-4


@pytest.mark.parametrize("box, name", [(PLAIN, "base"), ("offroad~", "roof"), ("offroad~", "gain")])
def test_a_later_value_ends_the_glide(box, name):
    end = -40 if name == "gain" else 1
    ended, never = (render(f"{box} -seed 1", 2, script).mono for script in (
        [(0, f"ramp {name} {end} 1500"), (0.01, f"{name} {end / 10}")], f"{name} {end / 10}"))
    assert db(part(ended, 1.5) + 1e-6) == pytest.approx(db(part(never, 1.5) + 1e-6), abs=0.5)


def test_a_ramp_that_is_sent_in_every_frame_goes_on_as_it_was():
    once, always = (render(PLAIN, 1.2, [(at, "ramp base 1 1000") for at in times]).mono
                    for times in ([0], np.arange(0, 1.2, 1 / 60)))
    assert once[-1] == 1 and np.array_equal(once, always)


@pytest.mark.parametrize("box", (PLAIN, "windscene~ -base 0"))
def test_as_a_flag_it_starts_from_the_other_flags(box):
    by_flags = render(f"{box} -ramp base 1 500 -base 0.5 -seed 1", 1).mono
    by_messages = render(box, 1, "seed 1, base 0.5, ramp base 1 500").mono
    assert by_flags.any() and np.array_equal(by_flags, by_messages)


@pytest.mark.parametrize("box", ("v8~", "offroad~"))
@pytest.mark.parametrize("wrong", ("", "nonsense 1 100", "rpm 3000", "rpm fast 100", "follow rpm 100",
                                   "gain 1", "gain nonsense 1 100", "start 1 100"))
def test_a_wrong_ramp_gets_one_error_and_changes_nothing(box, wrong):
    sound = render(f"{box} -seed 1", 0.3, f"ramp {wrong}", quiet=False)
    [error] = sound.console
    assert "'ramp" in error and np.array_equal(sound.mono, render(f"{box} -seed 1", 0.3).mono)


def scene(table, script=(), **options):
    rivals = (table.main, "rpm", "load", "running", "start")
    others = [(0, text) for text in opening(table) if text.split()[0] not in rivals]
    return render(f"{table.name} -seed 1", 1, others + list(script), outlets=2, **options).outlets


@each(WITH_A_MAIN)
@pytest.mark.parametrize("value", (0, 0.5))
def test_a_scenes_inlet_takes_a_float_or_a_signal(table, value):
    by_name = scene(table, [(0, f"{table.main} {value}")])
    assert by_name.any() and not np.array_equal(by_name, scene(table, [(0, f"{table.main} 1")]))
    assert np.array_equal(scene(table, [(0, f"list {value}")]), by_name)
    assert np.array_equal(scene(table, [(0, f"{table.main} 1")], signals={0: np.full(50000, value)}), by_name)
    assert np.array_equal(scene(table, [(0, f"list 1, {table.main} {value}")]), by_name)


@each(WITH_A_MAIN)
def test_a_clone_does_not_hold_it_at_zero(table):
    clone = f"clone -x {table.name} 1 -seed 1"
    by_name = render(f"{table.name} -seed 1", 1, f"{table.main} 0.5").mono
    assert by_name.any() and np.array_equal(render(clone, 1, f"all {table.main} 0.5").mono, by_name)
    assert np.array_equal(render(clone, 1, signals={0: np.full(50000, 0.5)}).mono, by_name)
