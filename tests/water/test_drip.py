"""drip~: single bubbles, and the drips that make them."""

import numpy as np
import pytest
from scipy import signal, stats
from support.measure import db, envelope, onsets, part, peak_hz
from support.pd import render


def bubble(millimetres, rate=48000):
    return render("drip~ -seed 1", 1, [(0.1, f"bubble {millimetres}")], rate=rate).mono


def decay_seconds(sound, rate=48000):
    """The time from its peak until it is 60 dB below that for good."""
    return np.flatnonzero(np.abs(sound) > 1e-3 * np.abs(sound).max())[-1] / rate - onsets(sound, rate=rate)[0]


@pytest.mark.parametrize("rate", (22050, 48000, 96000))
def test_a_bubble_of_3_mm_rings_at_1_khz_for_79_ms(rate):
    sound = bubble(3, rate)
    assert 1000 < peak_hz(part(sound, 0, 0.22, rate), 200, 5000, rate) < 1100
    assert decay_seconds(sound, rate) == pytest.approx(0.079, rel=0.05)


def test_a_larger_bubble_is_lower_and_longer():
    sizes = np.array([1, 2, 5, 10])
    sounds = [bubble(size) for size in sizes]
    pitches = [peak_hz(part(sound, 0, 0.25), 100, 8000) for sound in sounds]
    assert pitches == pytest.approx(3100 / sizes, rel=0.05)
    assert np.diff([decay_seconds(sound) for sound in sounds]).min() > 0.02


def test_a_bubble_rises_in_pitch():
    ringing = part(bubble(8), 0.1, 0.35)
    early, late = (peak_hz(part(ringing, at, at + 0.05), 200, 2000) for at in (0, 0.18))
    assert late > 1.15 * early


def test_the_gaps_between_drips_are_exponential():
    sound = render("drip~ 0.5 -seed 1", 600, "solo tap", rate=8000).mono
    thuds = signal.sosfilt(signal.butter(4, 250, fs=8000, output="sos"), sound)
    gaps = np.diff(onsets(thuds, 0.15, 0.5, 8000))
    beyond = gaps[gaps > 1] - 1  # an exponential has no memory, so the close ones may be left out
    assert len(beyond) > 100 and stats.kstest(beyond, "expon", (0, 2)).pvalue > 0.01


def test_drips_differ_in_pitch_and_droplets_follow_them():
    drips = render("drip~ -seed 1", 20, [(at + 0.1, "bang") for at in range(20)]).mono.reshape(20, -1)
    pitches = [peak_hz(part(drip, 0, 0.22), 200, 8000) for drip in drips]
    assert 450 < min(pitches) < max(pitches) / 2 < 2000
    droplets = render("drip~ -seed 1", 1, "solo tap, length 0.2, bang").mono
    assert envelope(part(droplets, 0.08)).max() > 0.01 * envelope(droplets).max()


def test_more_drips_are_louder_and_never_overload():
    few, many = (render(f"drip~ {rate} -seed 1", 20).mono for rate in (0.5, 100))
    assert db(many) > db(few) + 9 and np.abs(many).max() < 0.7
