"""What doppler~ tells its source."""

import pytest
from support.pd import Patch, run_pd


def told(tmp_path, flags, steps):
    """The console, when the steps are sent 200 ms apart."""
    patch = Patch()
    patch.add("print", patch.add("r source"))
    box, start = patch.add(f"unsampled/doppler~ {flags}"), patch.add("loadbang")
    for i, step in enumerate(["; pd dsp 1", *steps, "; pd quit"]):
        patch.connect(patch.message(step, patch.add(f"delay {200 * i}", start)), box)
    (tmp_path / "audible.pd").write_text(patch.text())
    return [line.removeprefix("print: ") for line in run_pd(tmp_path / "audible.pd")]


def test_it_tells_the_level_and_the_treble_once_for_each_change(tmp_path):
    steps = [f"source 0 {metres} 0" for metres in (30, 30.1, 100, 400, 100)]
    assert told(tmp_path, "-audible source", steps) == [
        "audible 0 20000", "audible -30 7940", "audible -40 3970", "audible -100 1980", "audible -40 3970"]


def test_it_tells_of_a_source_that_its_velocity_brings_into_range(tmp_path):
    lines = told(tmp_path, "-far 50 -source 0 60 0 -velocity 0 -50 0 -audible source", ["near 1"] * 3)
    levels = [float(line.split()[1]) for line in lines]
    assert levels[0] == -100 and levels == sorted(levels) and levels[-1] == pytest.approx(-26, abs=1)


def test_it_can_be_ended(tmp_path):
    assert told(tmp_path, "", ["audible source", "audible", "source 0 50 0"]) == ["audible 0 20000"]


def test_a_number_is_no_receiver(tmp_path):
    [error] = told(tmp_path, "", ["audible 3"])
    assert "[receive]" in error
