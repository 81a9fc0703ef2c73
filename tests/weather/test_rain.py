"""rain~. The laws of its drops' numbers and sizes are tested in unit/rainfall.c."""

import functools
import itertools

import numpy as np
import pytest
from support.measure import band_db, centroid, db, envelope, filtered, onsets, part, peak_hz, spectrum
from support.pd import render

SURFACES = ("ground", "leaves", "water", "tin", "glass", "car")


@functools.cache
def rain(script, seconds=5):
    return render("rain~ -seed 1", seconds, script, outlets=2).outlets


def levels(sound, seconds=0.05):
    return 20 * np.log10(envelope(filtered(sound, 100, 7900), seconds))


def level_range(sound, seconds=0.05):
    return np.ptp(np.percentile(levels(sound, seconds), (5, 95)))


def test_no_rain_is_silent():
    sound = render("rain~ 20 -surface tin -seed 1", 4, [(1, "rate 0")], outlets=2).outlets
    assert db(part(sound, 0, 1)) > -35 and not part(sound, 3).any()


def test_heavier_rain_is_louder_and_darker():
    sounds = [rain(f"rate {rate}") for rate in (0.2, 1, 5, 30, 200)]
    loudness = [db(sound) for sound in sounds]
    assert np.diff(loudness).min() > 3 and loudness[3] - loudness[1] > 12 and -35 < loudness[2] < -28
    assert centroid(sounds[4][0]) < 0.85 * centroid(sounds[1][0])


def test_the_near_drops_follow_the_rate_in_number():
    counts = [len(onsets(rain(f"rate {rate}, solo splash, length 0.1", 10)[0], 0.01, 0.001))
              for rate in (0.02, 0.1, 0.5)]
    assert counts[0] > 3 and counts[1] > 4 * counts[0] and counts[2] > 2.5 * counts[1]


@pytest.mark.parametrize("surface", SURFACES)
def test_at_10_mm_an_hour_it_is_as_steady_and_as_spiky_as_recordings(surface):
    """Plain noise has a range of 1 dB and a crest of 13."""
    sound = rain(f"rate 10, surface {surface}").mean(axis=0)
    heard = filtered(sound, 20, 7900)
    assert 2.5 < level_range(sound) < 5.6
    assert 15 < 20 * np.log10(np.abs(heard).max() / heard.std()) < 21


def test_any_two_surfaces_differ_by_5_db_in_some_octave():
    def shape(surface):
        sound = rain(f"rate 10, surface {surface}")[0]
        return np.array([band_db(sound, low, 2 * low) for low in 90 * 2 ** np.arange(8)]) - db(sound)

    shapes = {surface: shape(surface) for surface in SURFACES}
    alike = [pair for pair in itertools.combinations(SURFACES, 2)
             if np.abs(shapes[pair[0]] - shapes[pair[1]]).max() < 5]
    assert alike == []


def test_tin_has_resonances_that_stand_out_and_loose_things_have_none():
    def peaks_db(surface):
        hertz, power = spectrum(rain(f"rate 10, surface {surface}")[0], resolution=10)
        power = power[(hertz > 800) & (hertz < 1600)]
        return 10 * np.log10(power.max() / np.median(power))

    assert peaks_db("tin") > 7 and all(peaks_db(other) < 5 for other in ("ground", "leaves"))


def test_on_water_small_drops_ring_near_15_khz_and_heavy_rain_adds_large_bubbles():
    light, heavy = (rain(f"rate {rate}, surface water, solo ring")[0] for rate in (0.1, 20))
    assert 13000 < peak_hz(light, 500, 22000, resolution=500) < 18000
    assert band_db(light, 1000, 7000) < db(light) - 10 and band_db(heavy, 1000, 7000) > db(heavy) - 3


def test_wind_makes_it_louder_and_uneven():
    calm, blown = (rain(f"rate 10, wind {wind}", 20)[0] for wind in (0, 25))
    assert db(blown) > db(calm) + 1 and level_range(blown, 0.5) > level_range(calm, 0.5) + 2


def test_a_gust_brings_a_sheet_of_rain():
    steady, gusty = (render("rain~ 10 -wind 10 -seed 1", 4, script).mono
                     for script in ((), [(1, "@in1 16"), (2, "@in1 6")]))
    assert db(part(gusty, 1.2, 2)) > db(part(steady, 1.2, 2)) + 2
    assert db(part(gusty, 2.2, 3)) < db(part(steady, 2.2, 3)) - 2


@pytest.mark.parametrize("surface", SURFACES)
def test_the_worst_downpour_stays_in_bounds(surface):
    sound = rain(f"rate 200, wind 40, surface {surface}")
    assert db(sound) > -26 and np.mean(np.abs(sound) > 0.7) < 2e-4
