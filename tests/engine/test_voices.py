"""Every engine has a voice of its own: pipes, silencer, size, intake and turbo."""

from functools import cache

import numpy as np
import pytest
from orders import PRESETS, steady
from scipy import signal
from support.measure import (RATE, band_db, centroid, db, filtered, inharmonic_db, part, peak_hz, share,
                             spectrum)
from support.pd import render

each_preset = pytest.mark.parametrize("preset", PRESETS)


@cache
def voice(preset, rpm, load=1):
    return steady("engine~", rpm, f"-preset {preset} -load {load}", 3)


def periodicity(sound):
    """How well a quarter of a second, from 0.8 to 4 kHz, matches itself 8 to 170 ms later. Noise has 0.08."""
    band, size, best = filtered(sound, 800, 4000)[::3], 4000, []
    for start in range(0, len(band) - size - 2720, size):
        now, later = band[start:start + size], band[start:start + size + 2720]
        energy = np.cumsum(np.r_[0, later**2])
        scale = np.sqrt((energy[size:] - energy[:-size]) * (now @ now))
        best.append((signal.correlate(later, now, "valid") / scale)[128:].max())
    return np.median(best)


@each_preset
def test_the_middle_band_repeats_under_load_and_hardly_at_idle(preset):
    idle, limiter = PRESETS[preset]
    assert all(0.4 < periodicity(voice(preset, rpm)) < 0.8 for rpm in (3000, (3000 + limiter) // 2, limiter))
    assert 0.15 < periodicity(steady("engine~", idle, f"-preset {preset}", 12)) < 0.3


def detrended(hertz, power):
    place, level = np.log(hertz), 10 * np.log10(power)
    return level - np.polyval(np.polyfit(place, level, 1), place)


@pytest.mark.parametrize("resolution", (3, 50))
@pytest.mark.parametrize("rpm, load", [(1500, 0.3), (3000, 1), (5500, 1)])
def test_no_two_presets_have_the_same_colour(rpm, load, resolution):
    def colour(preset):
        hertz, power = spectrum(voice(preset, rpm, load), resolution=resolution)
        band = (hertz > 800) & (hertz < 4000)
        return detrended(hertz[band], power[band])

    assert np.triu(np.corrcoef([colour(preset) for preset in PRESETS]), 1).max() <= 0.6


@each_preset
def test_little_power_lies_below_hearing_and_none_reaches_the_ceiling(preset):
    idle, limiter = PRESETS[preset]
    for rpm in (idle, 1000, 2000, 3000, 3900, limiter):
        hertz, power = spectrum(voice(preset, rpm), resolution=1)
        assert power[hertz < 35].sum() < 0.1 * power.sum() and np.abs(voice(preset, rpm)).max() < 0.7, rpm


@each_preset
@pytest.mark.parametrize("rate", (44100, 48000))
def test_aliasing_stays_sixty_decibels_down_up_to_the_limiter(preset, rate):
    flags = f"-preset {preset} -load 1 -roughness 0 -gain mechanics -100 -gain turbo -100"
    for rpm in (0.61 * PRESETS[preset].limiter, PRESETS[preset].limiter - 13):
        assert inharmonic_db(steady("engine~", rpm, flags, 2, rate), rpm / 120, rate) < -60


def resonances(pipe, first_rpm=2000):
    """The exhaust's colour over a sweep, in 48ths of an octave from 200 Hz up."""
    script = f"rpm {first_rpm}, ramp rpm {2 * first_rpm} 4000"
    sound = render(f"v8~ -seed 1 -load 1 -solo exhaust -pipe {pipe}", 4, script).mono
    hertz, power = spectrum(sound, resolution=8)
    steps = 200 * 2 ** (np.arange(4 * 48) / 48)
    level = 10 * np.log10(np.interp(steps, hertz, power))
    return level - np.polyval(np.polyfit(np.log(steps), level, 2), np.log(steps))


def shift_in_octaves(before, after):
    return (np.argmax(signal.correlate(after, before)) - len(before) + 1) / 48


@pytest.mark.parametrize("pipe", (1, 2.5))
def test_a_doubled_pipe_resonates_an_octave_lower_whatever_the_rpm(pipe):
    assert resonances(pipe).std() > 3
    assert shift_in_octaves(resonances(pipe), resonances(2 * pipe)) == pytest.approx(-1, abs=0.05)
    assert shift_in_octaves(resonances(pipe), resonances(pipe, 2800)) == pytest.approx(0, abs=0.05)


def test_the_fronts_steepen_with_load():
    def top_db(load):
        sound = steady("v8~", 2000, f"-load {load} -roughness 0 -solo exhaust", 1)
        return band_db(sound, 1500, 6000) - db(sound)

    assert top_db(1) > top_db(0.5) + 3 > top_db(0) + 6


def test_the_silencer_makes_it_quieter_and_duller():
    takes = [steady("v8~", 4000, f"-load 1 -solo exhaust -silencer {amount}", 1) for amount in (0, 0.5, 1)]
    levels, tops = np.array([(db(take), band_db(take, 2000, 8000) - db(take)) for take in takes]).T
    assert np.diff(levels).max() < -3 and levels[0] > levels[2] + 9 and np.diff(tops).max() < -3


@pytest.mark.parametrize("layer", ("mechanics", "intake"))
def test_a_larger_engine_is_deeper(layer):
    small, large = (steady("v8~", 2000, f"-load 1 -solo {layer} -displacement {litres}", 1)
                    for litres in (1, 16))
    assert centroid(small) > 1.25 * centroid(large)


def test_a_larger_engine_is_louder_and_revs_more_lazily():
    small, large = (render(f"v8~ -seed 1 -displacement {litres}", 2, [(0.1, "throttle 0.7")],
                           outlets=2).outlets
                    for litres in (1.5, 16))
    assert db(part(large[0], 1.5)) > db(part(small[0], 1.5))
    assert np.argmax(large[1] > 3000) > 2 * np.argmax(small[1] > 3000) > 0


def test_the_intake_follows_the_throttle():
    shut, half, wide = (steady("v8~", 3000, f"-load {load} -solo intake", 1) for load in (0, 0.5, 1))
    assert db(wide) > db(half) + 6 > db(shut) + 18 and share(wide, 100, 1000) > 0.9
    assert peak_hz(wide, 100, 1000) == pytest.approx(200, rel=0.01)


@cache
def turbo(amount=1, flags="-solo turbo"):
    script = [(0, "rpm 5000, load 0"), (1, "load 1"), (6, "load 0")]
    return render(f"v8~ -seed 1 -turbo {amount} {flags}", 9, script).mono


def test_the_turbo_lags_and_whistles():
    early, later, last = (peak_hz(part(turbo(), at, at + 0.1), 500, 8000, resolution=10)
                          for at in (1.2, 1.8, 5.5))
    assert 1.2 * early < later < last / 1.2 and 3000 < last < 6000
    assert band_db(part(turbo(), 5, 6), 0.97 * last, 1.03 * last) > db(part(turbo(), 5, 6)) - 4
    assert band_db(part(turbo(flags=""), 5, 6), 0.97 * last, 1.03 * last) > band_db(
        part(turbo(0, ""), 5, 6), 0.97 * last, 1.03 * last) + 6, "it stands out of the whole engine"
    assert not turbo(0).any()


def test_the_boost_blows_off_once_when_the_throttle_shuts():
    boosting, blowing, after = (db(part(turbo(), at, at + 0.15)) for at in (5.5, 6.1, 7.5))
    assert blowing > boosting + 6 and after < blowing - 15


def test_a_turbocharged_engine_gains_its_voice_with_the_boost():
    charged, plain = (db(part(sound, 5, 6)) - db(part(sound, 1.2, 1.5))
                      for sound in (turbo(amount, "-solo exhaust") for amount in (1, 0)))
    assert charged > plain + 1


def test_a_chainsaw_hunts_at_full_throttle_and_never_meets_its_limiter():
    sound, rpm = part(render("engine~ -preset twostroke -throttle 1 -seed 1", 6, outlets=2).outlets, 1)
    assert 8500 < rpm.mean() < 11500 and 0.03 < rpm.std() / rpm.mean() < 0.15
    assert share(sound, 700, RATE / 2) > 0.4
