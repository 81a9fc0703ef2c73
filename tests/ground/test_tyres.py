"""tyres~: rolling, squealing, and what each surface does."""

import numpy as np
import pytest
from scipy import signal
from support.measure import (band_db, centroid, db, envelope, octave_db, onsets, part, peak_hz, rhythm_hz,
                             share)
from support.pd import render, timeline

SURFACES = ("asphalt", "cobbles", "gravel", "snow", "grass")


def stereo(script, seconds=3, **options):
    return render("tyres~ -seed 1", seconds, script, outlets=2, **options).outlets


def mid(script, seconds=3):
    return stereo(script, seconds).mean(axis=0)


def solo(layer, script, seconds=3):
    return mid(timeline(f"solo {layer}") + timeline(script), seconds)


@pytest.mark.parametrize("speed", (10, 14, 20))
def test_twice_the_speed_is_10_db_louder(speed):
    assert 9 < db(mid(f"speed {2 * speed}")) - db(mid(f"speed {speed}")) < 11


@pytest.mark.parametrize("kmh", (50, 90, 130))
def test_the_loudest_octave_is_1_khz(kmh):
    sound = mid(f"speed {kmh / 3.6}")
    assert max((63, 125, 250, 500, 1000, 2000, 4000), key=lambda hz: octave_db(sound, hz)) == 1000


@pytest.mark.parametrize("speed", (20, 30))
def test_the_tread_sounds_at_the_speed_over_30_mm(speed):
    sound = solo("tread", f"speed {speed}, radius 1")
    near, above = (band_db(sound, low * speed / 0.03, high * speed / 0.03)
                   for low, high in ((0.85, 1.15), (1.2, 1.5)))
    assert near > above + 10


def test_a_larger_tyre_rings_lower():
    small, large = (centroid(solo("tread", f"speed 3, radius {metres}"), below=600) for metres in (0.3, 0.6))
    assert small == pytest.approx(2 * large, rel=0.15)


def test_a_wet_road_hisses_above_2_khz_and_not_below_1():
    dry, damp, wet = (mid(f"speed 20, wet {wet}") for wet in (0, 0.4, 1))
    treble = [band_db(sound, 2000, 10000) for sound in (dry, damp, wet)]
    assert treble[0] + 1.5 < treble[1] < treble[2] - 3 and 5 < treble[2] - treble[0] < 15
    assert band_db(wet, 20, 1000) == pytest.approx(band_db(dry, 20, 1000), abs=0.5)


def test_the_squeal_is_a_wandering_tone_with_harmonics():
    sound = solo("squeal", "speed 15, slip 0.3 0 0 0")
    pitch = peak_hz(sound, 200, 1500, resolution=50)
    assert 600 < pitch < 1500
    assert min(share(sound, 0.88 * n * pitch, 1.12 * n * pitch) for n in (1, 2)) > 0.25
    pitches = [peak_hz(piece, 600, 1500, resolution=20) for piece in sound.reshape(60, -1)]
    assert 0.01 < np.std(pitches) / pitch < 0.08


@pytest.mark.parametrize("script", ("slip 0.05", "wet 0.7", "surface gravel", "surface snow", "surface grass",
                                    "speed 0"))
def test_only_sliding_on_a_dry_hard_road_squeals(script):
    assert db(solo("squeal", "speed 15, slip 0.5", 1)) > -26
    assert not solo("squeal", f"speed 15, slip 0.5, {script}", 1).any()


def test_locked_wheels_squeal_lower_until_the_car_stands():
    locked = solo("squeal", [(0, "speed 15"), (0.2, "speed 0, slip 1")], 4)
    spinning = solo("squeal", "speed 15, slip 1")
    assert peak_hz(part(locked, 0.4, 1.5), 500, 1250, resolution=50) < \
        0.9 * peak_hz(spinning, 500, 1250, resolution=50)
    assert db(part(locked, 0.4, 1)) > db(part(locked, 2.3, 2.6)) + 3 and not part(locked, 3.2).any()


@pytest.mark.parametrize("speed", (3, 6))
def test_cobbles_come_every_15_cm(speed):
    sound = solo("setts", f"speed {speed}, surface cobbles, contact 1 0 0 0")
    assert rhythm_hz(sound, 5, 1.6 * speed / 0.15) == pytest.approx(speed / 0.15, rel=0.08)


def test_more_stones_pop_with_speed_and_with_slip():
    wheel = "surface gravel, contact 1 0 0 0"
    slow, fast, spinning = (len(onsets(solo("grit", f"{wheel}, {script}"), 0.02, 0.001))
                            for script in ("speed 2", "speed 20", "speed 20, slip 0.6"))
    assert 10 < slow < fast / 2 < spinning / 4


def test_steering_scrubs_the_front_tyres_but_does_not_make_them_squeal():
    front = "speed 5, contact 1 1 0 0"
    assert db(mid(f"{front}, steer 1, surface gravel")) > db(mid(f"{front}, surface gravel")) + 2
    assert not solo("squeal", f"{front}, steer 1").any()


def test_snow_is_duller_than_gravel_and_grass_is_brighter_and_softer():
    snow, gravel, grass = (solo("grains", f"speed 8, surface {name}") for name in ("snow", "gravel", "grass"))
    assert 1.4 * centroid(snow) < centroid(gravel) < centroid(grass) / 1.4
    assert share(snow, 300, 2000) > 0.7 and np.abs(grass).max() < np.abs(gravel).max() / 2


@pytest.mark.parametrize("surface", SURFACES)
def test_a_wheel_in_the_air_is_silent(surface):
    script = f"speed 20, slip 0.5, wet 0.3, surface {surface}"
    assert mid(script, 0.5).any() and not mid(f"{script}, contact 0, stone 0 1", 0.5).any()


def test_each_wheel_has_its_own_surface():
    left, right = stereo("speed 15, surface asphalt gravel asphalt gravel")
    assert band_db(right, 3000, 9000) > band_db(left, 3000, 9000) + 7
    console = render("tyres~ -surface snow grass snow gravel", 0.01, "print", quiet=False).console
    assert any(line.startswith("  surface snow grass snow gravel (") for line in console)


@pytest.mark.parametrize("wrong", ("surface", "surface ice", "surface 2", "surface snow snow",
                                   "surface snow snow snow ice"))
def test_a_wrong_surface_gets_one_error_and_changes_nothing(wrong):
    sound = render("tyres~ 20 -seed 1", 0.2, wrong, outlets=2, quiet=False)
    [error] = sound.console
    assert "asphalt cobbles gravel" in error and np.array_equal(sound.outlets, stereo("speed 20", 0.2))


@pytest.mark.parametrize("surface", SURFACES[1:])
def test_a_wheel_crosses_to_another_surface_without_a_click(surface):
    stays = mid("speed 20, slip 0.3", 0.7)
    change = part(mid([(0, "speed 20, slip 0.3"), (0.5, f"surface {surface}")], 0.7) - stays, 0.5)
    level = envelope(signal.detrend(change), 0.001)
    assert level[0] < 0.15 * level[40:].mean()
