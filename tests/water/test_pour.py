"""pour~: a vessel fills, and its air rings ever higher."""

import numpy as np
import pytest
from support.measure import centroid, db, part, peak_hz
from support.pd import render

GLASS_LITRES = 1000 * np.pi * 0.03**2 * 0.15


def pour(script, seconds=3):
    return render("pour~ -seed 1", seconds, script, outlets=2).outlets


def pitch(fill, near):
    """The strongest resonance within a third of an octave of `near`, while the fill is held. A longer ring
    is narrower, so the slope of the bubbles' own spectrum does not shift its peak."""
    script = [(0, "flow 0.02, length 4")]
    script += [(step / 20, f"fill {fill + step % 2 * 1e-4}") for step in range(600)]
    return peak_hz(pour(script, 30)[0], near / 1.26, near * 1.26, resolution=near / 50)


def test_the_wavelength_falls_in_a_straight_line_from_509_to_1764_hz():
    fills = np.array([0, 0.2, 0.4, 0.6, 0.8])
    expected = 1 / np.interp(fills, (0, 0.8), (1 / 509, 1 / 1764))
    assert [pitch(*pair) for pair in zip(fills, expected)] == pytest.approx(expected, rel=0.02)


@pytest.mark.parametrize("script, glasses", (("", 1), (", height 0.3, radius 0.06", 8)))
def test_the_fill_is_the_volume_that_was_poured(script, glasses):
    fill = pour("flow 0.1" + script)[1]
    assert fill[48000::48000] == pytest.approx(np.array([0.1, 0.2]) / (glasses * GLASS_LITRES), rel=0.01)


def test_a_full_vessel_runs_over():
    sound, fill = pour("flow 0.5")
    assert part(fill, 1).min() == fill.max() == 1 and db(part(sound, 1)) > -45


def test_the_fill_stays_when_the_flow_stops():
    sound, fill = pour([(0, "flow 0.1"), (2, "flow 0")], 9)
    assert not part(sound, 8).any() and part(fill, 3) == pytest.approx(0.2 / GLASS_LITRES, rel=0.03)


def test_the_same_fill_empties_it_again_unless_it_comes_in_every_frame():
    again = pour([(0, "flow 0.05, fill 0"), (2.5, "fill 0")])[1]
    always = pour([(0, "flow 0.05")] + [(step / 10, "fill 0") for step in range(30)])[1]
    assert again[-1] == pytest.approx(0.025 / GLASS_LITRES, rel=0.02)
    assert always[-1] == pytest.approx(0.15 / GLASS_LITRES, rel=0.02)


def test_an_empty_vessel_splatters_more_brightly():
    empty, deep = (pour(f"flow 0.08, radius 0.3, height 1, fill {fill}")[0] for fill in (0, 0.3))
    assert centroid(empty) > 1.25 * centroid(deep)


def test_more_flow_is_louder():
    levels = [db(pour(f"flow {flow}, radius 0.1, height 2, fill 0.1", 8)[0]) for flow in (0.004, 0.04, 0.4)]
    assert np.diff(levels).min() > 3 and np.ptp(levels) > 12
