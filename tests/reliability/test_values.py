"""Bad values, by every way in. Each parameter gets each of them while its object is at work."""

import functools

import numpy as np
import pytest
from support.boxes import BOXES
from support.measure import db, part
from support.rig import BOX, IN1, Rig, opening, setting
from support.tables import each, each_row

FINITE = ("0", "-1", "1e-42", "3e38", "-3e38")
NOT_FINITE = ("inf", "-inf", "nan")
OBJECTS = [table for table in BOXES if not table.is_scene]

BAD_SECONDS, HEARD_SECONDS = 0.3, 2


def each_number(tables):
    rows = [pytest.param(table, row, id=f"{table.name}-{row.name}")
            for table in tables for row in table.params + table.verdicts if not row.choices]
    return pytest.mark.parametrize("table, row", rows)


def inlet_of(table, row):
    return table.audio_inlets + [other.name for other in table.params].index(row.name)


def is_safe(table, sound, ceiling=1):
    return np.isfinite(sound).all() and (np.abs(sound[:table.channels]) < ceiling).all()


def are_equal(sounds, others):
    return all(map(np.array_equal, sounds, others))


def level(sound):
    return 10 * np.log10(np.mean(sound.astype(float) ** 2) + 1e-20)


def afterwards(rig, **options):
    """The first outlet, from when it should have settled after good input has come back."""
    lag = max(rig.table.settling_seconds, 1)
    sound = rig.work(lag + HEARD_SECONDS, **options)
    assert is_safe(rig.table, sound)
    return part(sound[0], lag)


@functools.cache
def spread(name, inlet=None, signal=0):
    """How much its level differs by chance, in dB, and 2 dB more."""
    [table] = [table for table in BOXES if table.name == name]
    with Rig(table, signals=[] if inlet is None else [inlet]) as rig:
        levels = [level(afterwards(rig, signal=signal)) for _ in range(20)]
    assert max(levels) > -70
    return max(levels) - min(levels) + 2


def as_messages(table, row, values, recovering=True):
    script = [(0.1 + 0.02 * step, setting(row, value)) for step, value in enumerate(values)]
    with Rig(table) as rig:
        return recovery(rig, row, rig.work(0.2 + BAD_SECONDS, script), recovering)


def as_flags(table, row, values, recovering=True):
    others = ", ".join(message for message in opening(table) if message.split()[0] != row.name)
    with Rig(table, " ".join(["-seed 1"] + [f"-{setting(row, value)}" for value in values])) as rig:
        return recovery(rig, row, rig.run(BAD_SECONDS, others), recovering)


def recovery(rig, row, bad_sound, recovering):
    """The first outlet under the bad values, and once they are over."""
    assert is_safe(rig.table, bad_sound, 16 if row.name == "gain" else 1)
    if not recovering:
        return bad_sound[0], None
    if row.shape != "list":
        rig.send(setting(row, row.default))
    rig.send(*[f"{each.name} {each.choices[int(each.default)]}" for each in rig.table.params if each.choices])
    if row.name == "gain":
        rig.run(0.2)
    return bad_sound[0], afterwards(rig)


def by_effect(row):
    """The finite values, grouped by the legal value that they should stand for."""
    groups = {}
    for value in FINITE:
        groups.setdefault(round(min(max(float(value), row.min), row.max), 30), []).append(value)
    return groups.values()


@each_number(BOXES)
@pytest.mark.parametrize("given", (as_messages, as_flags))
def test_it_stays_safe_and_recovers(table, row, given):
    """Of values that come to the same, each has to be safe, and the last is followed until all is well."""
    usual = given(table, row, [])
    assert are_equal(given(table, row, NOT_FINITE), usual), "what is not finite is ignored"
    for value in NOT_FINITE[:-1] if given is as_flags else ():  # of several flags only the last would count
        assert np.array_equal(given(table, row, [value], recovering=False)[0], usual[0]), value
    for values in by_effect(row):
        for value in values[:-1]:
            given(table, row, [value], recovering=False)
        change = abs(level(given(table, row, values)[1]) - level(usual[1]))
        # A flag that sizes memory is a limit for good.
        assert change < spread(table.name) or row.sizes_memory and given is as_flags, values


@each_row("params", OBJECTS, keep=lambda row: row.inlet == "signal")
def test_a_bad_signal_is_safe_and_says_nothing(table, row):
    inlet = inlet_of(table, row)
    good = next((float(text.split()[1]) for text in opening(table) if text.split()[0] == row.name),
                row.default)

    def after(value):
        with Rig(table, signals=[inlet]) as rig:
            rig.work(0.1, signal=good)
            bad_sound = rig.run(1, signal=value)
            assert is_safe(table, bad_sound) and rig.console() == []
            return bad_sound, afterwards(rig, signal=good)

    usual = after(good)
    for value in NOT_FINITE:
        assert are_equal(after(float(value)), usual), f"{value} is ignored"
    for value in FINITE:
        assert abs(level(after(float(value))[1]) - level(usual[1])) < spread(table.name, inlet, good), value


@each_row("params", OBJECTS, keep=lambda row: row.inlet)
def test_a_float_that_is_not_finite_is_ignored_at_any_inlet(table, row):
    inlet = inlet_of(table, row)

    def sound(script):
        with Rig(table) as rig:
            if inlet:
                rig.connect(IN1, BOX, inlet=inlet)
            return rig.work(1, script)

    usual = sound(())
    assert usual.any()
    assert all(np.array_equal(sound([(0.2, f"@in{min(inlet, 1)} {value}")]), usual)
               for value in NOT_FINITE)


@each([table for table in OBJECTS if table.audio_inlets])
def test_bad_audio_leaves_no_trace(table):
    settling = max(round(table.settling_seconds), 2)
    tone = 0.1 * np.sin(0.05 * np.arange((settling + 4) * 48000))

    def after(value):
        with Rig(table, signals=range(table.audio_inlets)) as rig:
            assert is_safe(table, rig.work(1, signal=value)) and rig.console() == []
            return part(rig.work(settling + 4, signal=tone)[0], settling)

    for value in FINITE + NOT_FINITE:
        assert db(after(float(value))) == pytest.approx(db(after(0)), abs=0.01), value


@each_row("events", BOXES, keep=lambda row: row.arguments)
def test_an_event_takes_any_numbers(table, row):
    with Rig(table) as rig:
        for value in FINITE + NOT_FINITE:
            for bad in row.arguments:
                words = [value if argument is bad else str(argument.max) for argument in row.arguments]
                assert is_safe(table, rig.work(0.2, " ".join([row.name, *words])))
        assert rig.console() == [] and rig.work(2).any()


@each(BOXES)
def test_any_number_is_a_seed(table):
    with Rig(table) as rig:
        for value in FINITE + NOT_FINITE:
            rig.send(f"seed {value}")
            sound = rig.work(2)
            assert sound.any() and is_safe(table, sound) and rig.console() == []


@each(BOXES)
def test_a_symbol_no_value_or_too_many_is_an_error_that_changes_nothing(table):
    with Rig(table) as rig:
        usual = rig.work(2)
    names = [row.name for row in table.params + table.verdicts] + ["seed"]
    wrong = [f"{name} {words}" for name in names for words in ("nonsense", "", "1 " * 13)]
    wrong += [f"{row.name} {words}" for row in table.events for words in ("nonsense", "1 " * 13)
              if row.name != "bang"]
    with Rig(table) as rig:
        for message in wrong:
            rig.send(message)
            assert rig.console()[0].startswith("error: "), message
        assert usual.any() and np.array_equal(rig.work(2), usual)
    for message in wrong:
        with Rig(table, f"-{message} -seed 1") as rig:
            assert rig.console()[0].startswith("error: "), message
            ceiling = 16 if message.startswith("gain 1") else 1  # the flag takes its first number
            assert is_safe(table, rig.work(0.1), ceiling)
