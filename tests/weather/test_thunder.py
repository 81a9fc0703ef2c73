"""thunder~. Its shocks and its terrain are tested in unit/shocks.c."""

import functools

import numpy as np
import pytest
from support.measure import band_db, centroid, db, envelope, filtered, octave_db, part
from support.pd import render

SEEDS = (1, 2, 3, 4, 5)
SLOW_RATE = 8000  # for long renders


@functools.cache
def thunder(script, seconds=5, seed=1, rate=48000):
    return render(f"thunder~ -seed {seed}", seconds, script, outlets=2, rate=rate).mid


def heard(sound, rate=SLOW_RATE):
    """When it begins and ends."""
    return np.flatnonzero(sound)[[0, -1]] / rate


def test_a_bang_is_a_strike_at_the_set_distance_and_both_sound_at_once():
    assert np.array_equal(thunder("bang, distance 700"), thunder("strike 700"))
    assert heard(thunder("strike 700"), 48000)[0] < 0.003


def test_overhead_it_is_at_full_strength_within_a_tenth_of_a_second():
    for seed in SEEDS:
        assert db(part(thunder("strike 30", seed=seed), 0, 0.15)) > -24


@pytest.mark.parametrize("metres", (343, 1000, 5000))
def test_a_flash_is_heard_after_2_9_seconds_a_kilometre(metres):
    begins = heard(thunder(f"flash {metres}", metres / 343 + 1, rate=SLOW_RATE))[0]
    assert begins == pytest.approx(metres / 343, abs=0.02)


def test_a_near_flash_overtakes_a_far_one_and_neither_is_lost():
    sound = thunder(((0, "height 500, solo crack, flash 3430"), (1, "flash 343")), 12, rate=SLOW_RATE)
    assert heard(sound)[0] == pytest.approx(2, abs=0.2)
    assert not part(sound, 6, 9.9, SLOW_RATE).any() and part(sound, 10, 12, SLOW_RATE).any()


@pytest.mark.parametrize("metres, height", ((100, 2000), (100, 6000), (4000, 6000)))
def test_it_lasts_from_the_nearest_to_the_farthest_part_of_the_channel(metres, height):
    """The top lies behind the foot by a quarter to 0.6 of the height, and the foot by up to 220 m."""
    least, most = ((np.hypot(metres + behind, height) - metres) / 343
                   for behind in (0.25 * height, 0.6 * height + 220))
    sound = thunder(f"solo crack, height {height}, strike {metres}", 24, rate=SLOW_RATE)
    assert least - 0.2 < heard(sound)[1] < most + 0.1


def test_it_ends_in_exact_silence():
    assert 10 < heard(thunder("strike 500", 25, rate=SLOW_RATE))[1] < 22


@pytest.mark.parametrize("metres", (100, 1000, 8000))
def test_the_strongest_octave_is_125_or_250_hz(metres):
    sound = np.concatenate([thunder(f"strike {metres}", seed=seed) for seed in SEEDS])
    assert max((31, 63, 125, 250, 500, 1000), key=lambda centre: octave_db(sound, centre)) in (125, 250)


@pytest.mark.parametrize("metres", (100, 1000, 8000))
def test_its_level_ranges_over_24_db_in_the_first_eight_seconds(metres):
    def level_range(seed):
        sound = thunder(f"strike {metres}", 8, seed, SLOW_RATE)
        levels = 20 * np.log10(envelope(filtered(sound, 100, 3900, SLOW_RATE), 0.05, SLOW_RATE))
        return np.ptp(np.percentile(levels, (5, 95)))

    assert np.median([level_range(seed) for seed in SEEDS]) > 24


def test_distance_takes_the_level_and_the_treble():
    near, middle, far = (np.concatenate([thunder(f"strike {metres}", seed=seed) for seed in SEEDS])
                         for metres in (100, 1000, 8000))
    assert db(near) > db(middle) + 1 and db(middle) > db(far) + 6
    assert db(near) > db(thunder("strike 15000")) + 12
    treble = [band_db(sound, 2000, 8000) - db(sound) for sound in (near, middle, far)]
    assert treble[0] > -28 and np.diff(treble).max() < -6


def test_the_later_it_comes_the_darker_it_is():
    sound = thunder("strike 100", 8)
    assert centroid(part(sound, 6, 8)) < 0.7 * centroid(part(sound, 0, 1))


def test_no_two_strikes_have_their_claps_in_the_same_places():
    sound = thunder(tuple((20 * count, "strike 2000") for count in range(4)), 80, rate=SLOW_RATE)
    levels = 20 * np.log10(envelope(sound, 0.1, SLOW_RATE).reshape(4, -1)[:, 10:50])
    claps = [row - np.polyval(np.polyfit(np.arange(40), row, 1), np.arange(40)) for row in levels]
    assert np.std(claps) > 2 and np.triu(np.corrcoef(claps), 1).max() < 0.6


def test_with_intensity_it_strikes_by_itself_more_often_and_nearer():
    def storm(intensity):
        sound = thunder(f"intensity {intensity}, height 500, solo peal, length 0.2", 240, rate=SLOW_RATE)
        sounding = envelope(sound, 0.1, SLOW_RATE) > 0
        return np.sum(np.diff(sounding, prepend=0) > 0), 20 * np.log10(np.abs(sound).max())

    (few, faint), (many, loud) = storm(0.05), storm(1)
    assert 5 <= few <= 12 and 24 <= many <= 38 and loud > faint + 10
    assert not thunder("intensity 0").any()


def test_a_flood_of_strikes_is_little_louder_than_one():
    flood = thunder(tuple((at / 60, f"strike {30 + at}, flash {50 + at}") for at in range(300)))
    assert db(flood) < db(part(thunder("strike 30"), 0, 1)) + 6 and np.mean(np.abs(flood) > 0.7) < 1e-3
