"""What every object does with messages, flags and plain arguments."""

import numpy as np
import pytest
from support.pd import render
from support.rig import BOX, IN1, Rig, opening
from support.tables import OBJECTS, SOUNDS, each, each_row, printed, run, work

WIDTHS = {"number": 1, "wheels": 4, "point": 3}


def plain(row):
    return row.shape != "list" and not row.choices and not row.may_refuse


def words(row, value):
    return " ".join([f"{value:g}"] * WIDTHS[row.shape])


def other_value(row):
    """A legal value that is not the default."""
    return row.min if row.default != row.min else row.max


@each(OBJECTS)
def test_the_tables_are_sound(table):
    names = [row.name for row in table.params + table.events + table.verdicts] + ["solo", "seed", "print"]
    inlets = [row.inlet for row in table.params]
    assert table.fits and table.purpose and table.workout and table.bytes <= 64000
    assert len(set(names)) == len(names)
    assert inlets == sorted(inlets, key=["signal", "message", ""].index)
    assert all(row.min <= row.default <= row.max and row.meaning for row in table.params)


@each(OBJECTS)
def test_print_lists_every_parameter_and_layer(table):
    console = run(table, 0.01, "print", quiet=False).console
    for row in filter(plain, table.params + table.verdicts):
        [line] = [line for line in console if line.startswith(f"  {row.name} {words(row, row.default)} (")]
        assert row.unit in line and f"{row.min:g} to {row.max:g}" in line
    assert all(any(f"layer {layer.name} " in line for line in console) for layer in table.layers)


@each_row("params", keep=plain)
def test_a_parameter_is_a_message_and_a_flag(table, row):
    value = words(row, other_value(row))
    message = f"{row.name} {value}"
    for errors, values in (printed(table, message), printed(table, flags=f"-{message}")):
        assert errors == [] and values[row.name] == value


@each_row("params", keep=plain)
def test_a_number_out_of_range_is_clamped(table, row):
    highest = row.default if row.sizes_memory else row.max
    for given, held in ((-1e20, row.min), (1e20, highest)):
        errors, values = printed(table, f"{row.name} {words(row, given)}")
        assert errors == [] and values[row.name] == words(row, held)


@each_row("params")
def test_a_wrong_message_gets_one_error_and_changes_nothing(table, row):
    _, before = printed(table)
    for wrong in ("", "nonsense", "1 " * 13):
        [error], after = printed(table, f"{row.name} {wrong}")
        assert f"{table.name}: '{row.name}' takes" in error and after == before


@each(OBJECTS)
def test_an_unknown_name_gets_one_error_that_lists_the_right_ones(table):
    for [error], _ in (printed(table, "nonsense 1"), printed(table, flags="-nonsense 1")):
        assert table.name in error and "'nonsense'" in error
        assert all(f" {row.name} " in error for row in table.params + table.events)


@each([table for table in SOUNDS if table.layers])
def test_an_unknown_layer_gets_one_error_that_lists_the_right_ones(table):
    for wrong in ("solo nonsense", "gain nonsense 3", "pitch nonsense 3", "length nonsense 3"):
        [error], _ = printed(table, wrong)
        assert "nonsense" in error and all(f" {layer.name}" in error for layer in table.layers)


@each([table for table in OBJECTS if any(row.inlet for row in table.params)])
def test_plain_arguments_fill_the_inlets_before_or_after_flags(table):
    rows = [row for row in table.params if row.inlet]
    arguments = " ".join(f"{other_value(row):g}" for row in rows)
    for flags in (f"{arguments} -seed 3", f"-seed 3 {arguments}"):
        errors, values = printed(table, flags=flags)
        assert errors == [] and all(values[row.name] == words(row, other_value(row)) for row in rows)
    [error], _ = printed(table, flags=f"{arguments} 1")
    assert all(row.name in error for row in rows)


@each_row("params", keep=lambda row: row.inlet)
def test_a_float_at_an_inlet_sets_its_parameter(table, row):
    with Rig(table) as rig:
        rig.connect(IN1, BOX, inlet=table.audio_inlets + table.params.index(row))
        rig.run(0.01, f"@in1 {other_value(row):g}")
        rig.send("print")
        assert f"  {row.name} {words(row, other_value(row))} (" in "".join(rig.console())


@each_row("params", keep=lambda row: row.inlet == "signal")
def test_a_connected_signal_wins_over_messages(table, row):
    value = np.float32(row.min + 0.45 * (row.max - row.min))
    with Rig(table) as rig:
        needs_more = not rig.run(2, f"{row.name} {value:.9g}").any()
    others = [(0, text) for text in opening(table) if needs_more and text.split()[0] != row.name]
    with Rig(table, signals=[table.audio_inlets + table.params.index(row)]) as rig:
        script = [(0, f"{row.name} {row.max}"), (0.2, f"{row.name} {row.min}")]
        by_signal = rig.run(2, others + script, signal=value)
    with Rig(table) as rig:
        by_message = rig.run(2, others + [(0, f"{row.name} {value:.9g}")])
    assert by_signal.any() and np.array_equal(by_signal, by_message)


@each(OBJECTS)
def test_a_workout_is_understood(table):
    assert work(table, 3).outlets.any()


def test_the_recorder_sees_nan_and_infinity():
    for broken in (np.nan, np.inf, -np.inf):
        with pytest.raises(AssertionError, match="NaN or infinity"):
            render("+~ 0", 0.01, signals={0: np.full(1000, broken)})
