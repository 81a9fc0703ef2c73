"""surf~: the article's swell, and the single waves that ride on it."""

from functools import lru_cache

import numpy as np
import pytest
from scipy import ndimage, signal
from support.measure import centroid, db, envelope, octave_db, part
from support.pd import render

SLOW_RATE = 16000  # for renders of several minutes


@lru_cache(maxsize=None)
def sea(script, seconds=300, seed=1, rate=SLOW_RATE):
    return render(f"surf~ -seed {seed}", seconds, script, outlets=2, rate=rate).mid


def course(sound, smoothing, rate=SLOW_RATE):
    """The level in dB, ten times a second, smoothed over so many seconds."""
    return 10 * np.log10(ndimage.gaussian_filter1d(envelope(sound, 0.1, rate) ** 2, 10 * smoothing))


def crests(levels, prominence):
    return signal.find_peaks(levels, prominence=prominence)[0] / 10


@pytest.mark.parametrize("seed", (1, 2))
def test_a_swell_lasts_29_to_55_seconds_and_no_two_alike(seed):
    gaps = np.diff(crests(course(sea("waves 0", seed=seed), 2), 6))
    assert len(gaps) >= 4 and 28 < gaps.min() and gaps.max() < 56 and np.ptp(gaps) > 5


def test_the_swell_is_strongly_modulated_and_never_pumps():
    levels = course(sea("waves 0"), 0.5)
    assert np.ptp(levels) > 14
    assert np.abs(levels[10:] - levels[:-10]).max() < 3, "dB in a second"


def test_the_cubic_envelope_keeps_the_swell_low_most_of_the_time():
    level = 10 ** (course(sea("waves 0"), 1) / 20)
    assert np.median(level - level.min()) < 0.25 * np.ptp(level)


def test_the_swell_is_pink_under_a_cut_off_that_moves_from_200_hz_to_3_khz():
    sound = sea("waves 0, distance 0", 120, rate=48000)
    levels = course(sound, 2, 48000)[20:-20]
    crest, trough = (part(sound, index / 10, index / 10 + 4) for index in (levels.argmax(), levels.argmin()))
    high = [octave_db(crest, hz) for hz in (125, 250, 500, 1000, 8000)]
    assert np.ptp(high[:4]) < 2.5 and high[4] < high[3] - 12
    assert octave_db(crest, 2000) > high[3] - 4
    assert octave_db(trough, 125) - 12 < octave_db(trough, 250) and octave_db(trough, 1000) < db(trough) - 22


def test_without_waves_there_is_only_the_swell():
    assert np.array_equal(sea("waves 0", 20), sea("waves 0, solo swell", 20)) and sea("waves 0", 20).any()


def test_waves_break_every_6_to_15_seconds():
    gaps = np.diff(crests(course(sea("solo break"), 0.6), 3))
    assert len(gaps) > 18 and 5 < gaps.min() and gaps.max() < 16 and np.ptp(gaps) > 5


def test_a_wave_rises_faster_than_it_falls():
    levels = course(sea("solo break"), 0.3)
    peaks = (10 * crests(course(sea("solo break"), 0.6), 3)[1:-1]).astype(int)
    assert np.mean(levels[peaks] - levels[peaks - 20]) > np.mean(levels[peaks] - levels[peaks + 20]) + 3


def test_the_wash_is_later_and_brighter_than_the_break():
    breaker, wash = (course(sea(f"solo {layer}, period 0, wave 1", 6), 0.3) for layer in ("break", "wash"))
    assert 0.5 < (wash.argmax() - breaker.argmax()) / 10 < 3
    assert centroid(sea("solo wash"), SLOW_RATE) > 1.5 * centroid(sea("solo break"), SLOW_RATE)


def test_waves_are_higher_at_the_crest_of_a_group():
    assert np.corrcoef(course(sea("solo break"), 4), course(sea("waves 0"), 4))[0, 1] > 0.5


def test_it_never_repeats():
    levels = course(sea("solo break"), 0.3)
    likeness = [np.corrcoef(levels[:1000], levels[lag:lag + 1000])[0, 1] for lag in range(50, 2000, 3)]
    assert max(likeness) < 0.7


@pytest.mark.parametrize("script, floor", (("", -38), ("waves 0", -48)))
def test_it_is_audible_within_two_seconds(script, floor):
    assert min(db(part(sea(script, 2, seed), 1, rate=SLOW_RATE)) for seed in range(1, 9)) > floor


def test_it_is_always_running():
    assert course(sea(""), 0.2).min() > -52


@pytest.mark.parametrize("waves", (0, 0.6))
def test_distance_makes_it_quieter_and_darker(waves):
    sounds = [sea(f"distance {metres}, waves {waves}", 15, rate=48000) for metres in (0, 30, 100, 300, 1000)]
    assert np.diff([db(sound) for sound in sounds]).max() < -3
    brightness = [centroid(sound) for sound in sounds]
    assert np.diff(brightness).max() < 0 and brightness[-1] < 0.65 * brightness[0]


def test_one_seed_gives_the_same_sea_at_every_rate():
    usual, other = course(sea("", 60), 0.3), course(sea("", 60, rate=48000), 0.3, 48000)
    assert np.corrcoef(usual, other)[0, 1] > 0.99


def test_lesser_waves_spill_between_the_breakers():
    breakers, washes = (crests(course(sea(f"solo {layer}"), 0.4), 2) for layer in ("break", "wash"))
    assert len(washes) > 1.7 * len(breakers) and np.median(np.diff(washes)) < 6


@pytest.mark.parametrize("period", (5, 20))
def test_period_is_the_mean_time_between_breakers(period):
    gaps = np.diff(crests(course(sea(f"solo break, period {period}"), 0.4), 3))
    assert gaps.mean() == pytest.approx(period, rel=0.15)


@pytest.mark.parametrize("calm", ("period 0", "waves 0"))
def test_a_wave_breaks_on_cue_and_follows_its_strength(calm):
    def breaker(strength):
        return course(sea(((0, f"solo break, {calm}"), (20, f"wave {strength}")), 30) + 1e-9, 0.2)

    weak, strong = breaker(0.4), breaker(1)
    assert 20.3 < strong.argmax() / 10 < 21.5 and strong.max() > strong[:195].max() + 12
    assert strong.max() - weak.max() == pytest.approx(8, abs=1)
