"""A game sends everything in every frame, in any order, late, twice, or not at all for a while."""

import numpy as np
import pytest
from support.boxes import BOXES, SCENE_TABLES
from support.measure import db
from support.pd import render
from support.rig import Rig, opening, setting
from support.tables import OBJECTS, each, each_row, printed, run

FRAME = 1 / 60


def event_message(row, share=0.6):
    return " ".join([row.name] + [f"{each.min + share * (each.max - each.min):g}" for each in row.arguments])


def moved(row, share=0.1):
    """A message that takes a parameter from its default to another usual value."""
    if row.choices:
        return f"{row.name} {row.choices[(int(row.default) + 1) % len(row.choices)]}"
    end = row.max if row.default < row.max else row.min
    step = share * min(end - row.default, abs(row.default) + 1)
    return setting(row, end if row.whole else row.default + step)


def state(table):
    """One frame that gives every plain parameter and every choice a value, and the workout's own."""
    silencing = ("running", "roof") if table.is_scene else ("running", "roof", "view")
    messages = [moved(row) for row in table.params if row.shape != "list" and not row.may_refuse
                and row.name not in silencing] + opening(table)
    names = {row.name for row in table.params} - {"running"}
    return list({text.split()[0]: text for text in messages if text.split()[0] in names}.values())


def frame(table):
    """The same with its events. Of those that switch, the order is the message, so it has only the first."""
    return state(table) + [event_message(row) for row in table.events if row.name != "stop"]


def played(table, script, flags="-seed 1", seconds=1.5):
    with Rig(table, flags) as rig:
        sound = rig.run(seconds, script)
        assert rig.console() == []
    return sound


def shuffles(messages):
    chance = np.random.default_rng(1)
    return [messages[::-1]] + [list(chance.permutation(messages)) for _ in range(3)]


@each(BOXES)
@pytest.mark.parametrize("at", (0, 0.3))
def test_the_order_within_a_frame_does_not_matter(table, at):
    messages = frame(table) + ["seed 4"] * (at == 0)
    usual = played(table, [(at, text) for text in messages])
    assert usual.any()
    for others in shuffles(messages):
        assert np.abs(played(table, [(at, text) for text in others]) - usual).max() < 1e-6, others


@each(BOXES)
def test_nor_does_the_order_of_flags(table):
    messages = [text for text in frame(table) if text != "bang" or not table.is_scene] + ["seed 4"]
    usual, *others = (played(table, (), " ".join(f"-{text}" for text in order))
                      for order in [messages, *shuffles(messages)])
    assert usual.any() and all(np.abs(other - usual).max() < 1e-6 for other in others)


@each(BOXES)
def test_values_that_are_sent_again_in_every_frame_change_nothing(table):
    events = [(0.2, text) for text in frame(table)[len(state(table)):]]
    velocities = [row.name for row in table.params if (row.shape, row.unit) == ("point", "m/s")]
    still = [text for text in state(table) if text.split()[0] not in velocities]  # its places do not move
    once = played(table, [(0, text) for text in still] + events)
    always = played(table, [(at, text) for at in np.arange(0, 1.5, FRAME) for text in still] + events)
    assert once.any() and np.abs(always - once).max() < 1e-6


@each(BOXES)
def test_a_frame_that_comes_twice_sounds_once(table):
    once, twice = (played(table, [(0.3, text) for text in frame(table) * count]) for count in (1, 2))
    assert once.any() and np.abs(twice - once).max() < 1e-6


@each_row("events", BOXES)
@pytest.mark.parametrize("time_passes", (False, True))
def test_events_do_not_pile_up_while_dsp_is_off(table, row, time_passes):
    def resumed(count):
        with Rig(table) as rig:
            rig.run(0.3, ", ".join(state(table)))
            rig.send("@pd dsp 0")
            for step in range(60):
                if step >= 60 - count:
                    rig.send(event_message(row))
                if time_passes:
                    rig.run(FRAME)
            return rig.run(1, "@pd dsp 1")

    assert resumed(1).any() and np.array_equal(resumed(60), resumed(1))


@each_row("params", keep=lambda row: row.has_presets)
def test_a_preset_does_not_depend_on_the_one_before(table, row):
    direct = printed(table, f"{row.name} {row.choices[-1]}")
    assert direct != printed(table, f"{row.name} {row.choices[0]}")
    for before in row.choices:
        script = [(0, f"{row.name} {before}"), (0.002, f"{row.name} {row.choices[-1]}")]
        assert printed(table, script) == direct


@each_row("params", keep=lambda row: row.has_presets)
def test_a_value_given_with_a_preset_wins_and_one_given_earlier_does_not(table, row):
    usual = printed(table)[1]
    presets = ((f"{row.name} {name}", printed(table, f"{row.name} {name}")[1]) for name in row.choices)
    preset, other, own = next((preset, other, each) for preset, other in presets for each in table.params
                              if each.can_ramp and usual[each.name] != other[each.name])
    value = f"{own.name} {usual[own.name]}"
    resent = [(0, preset), (0.001, value), (0.003, preset)]
    for script in (f"{value}, {preset}", f"{preset}, {value}", resent):
        assert printed(table, script)[1][own.name] == usual[own.name]
    assert printed(table, [(0, value), (0.002, preset)])[1] == other


@each_row("params", keep=lambda row: row.inlet == "signal")
def test_a_signal_that_stands_at_the_default_wins_too(table, row):
    inlet = table.audio_inlets + table.params.index(row)
    signals = {inlet: np.full(48000, row.default)}
    console = run(table, 0.3, [(0.1, moved(row)), (0.2, "print")], signals=signals, quiet=False).console
    assert any(line.startswith(f"  {row.name} {row.default:g} (") for line in console)


@each([table for table in OBJECTS if not table.audio_inlets] + SCENE_TABLES)
def test_without_a_seed_two_launches_differ(table):
    first, second = (render(table.name, 1, ", ".join(opening(table))).mono for _ in range(2))
    assert first.any() and not np.array_equal(first, second)


@each(SCENE_TABLES)
def test_a_scene_that_a_message_makes_obeys_its_flags(table):
    def level(flags):
        script = f"@pd-subject obj 0 0 {table.name} -seed 1 {flags}, @pd-subject connect 5 0 2 0"
        return render("sig~ 0", 1, script).mono

    assert db(level("-gain -6")) == pytest.approx(db(level("")) - 6, abs=0.05)
    assert not level("-gain -100").any()
