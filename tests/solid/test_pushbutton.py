"""pushbutton~: its edges, and what makes each click its own."""

import numpy as np
import pytest
from support.measure import centroid, db, onsets, part
from support.pd import render

PRESETS = ("light", "key", "toggle", "relay")


def button(flags, script, seconds=1):
    return render(f"pushbutton~ -seed 1 {flags}", seconds, script).mono


def clicks(preset):
    """Twelve presses and twelve releases, each in a row of its own."""
    script = [(0.4 + 0.4 * k, f"down {1 - k % 2}") for k in range(24)]
    rows = button(f"-preset {preset}", script, 10).reshape(25, -1)[1:]
    return rows[::2], rows[1::2]


def test_only_a_change_clicks():
    script = [(0, "down 1"), (0.2, "down 1"), (0.4, "down 0"), (0.6, "down 0"), (0.8, "down 1")]
    assert onsets(button("", script), 0.1, 0.05) == pytest.approx([0.4, 0.8], abs=0.002)


def test_a_bang_presses_and_lets_go():
    assert onsets(button("", [(0.2, "bang")]), 0.1, 0.03) == pytest.approx([0.2, 0.29], abs=0.002)


@pytest.mark.parametrize("preset", PRESETS)
def test_a_release_is_weaker_than_a_press(preset):
    presses, releases = clicks(preset)
    assert db(releases) < db(presses) - 2


@pytest.mark.parametrize("preset", PRESETS)
def test_the_attack_is_under_a_millisecond(preset):
    sound = np.abs(button(f"-preset {preset}", [(0.2, "down 1")]))
    start = np.flatnonzero(sound)[0]
    assert sound[start:start + 48].max() > 0.5 * sound.max()


@pytest.mark.parametrize("preset", PRESETS)
def test_peaks_vary_by_a_few_db_from_press_to_press(preset):
    peaks = 20 * np.log10(np.abs(clicks(preset)[0]).max(axis=1))
    assert 1 < np.ptp(np.percentile(peaks, (10, 90))) < 3.5


def test_the_presets_differ():
    light, key, toggle, relay = (clicks(preset)[0] for preset in PRESETS)
    assert centroid(relay.ravel()) > 1.4 * centroid(light.ravel())

    def late(rows, start, end):
        return db(part(rows, start, end)) - db(rows)

    assert late(toggle, 0.05, 0.1) > late(light, 0.05, 0.1) + 6, "a toggle rings"
    assert late(key, 0.012, 0.025) > late(light, 0.012, 0.025) + 3, "a key hits bottom after its click"
