"""car~: six vehicles, two views, and what a game may tell it."""

import functools
import itertools

import numpy as np
import pytest
from drives import rally_log
from support.measure import band_db, db, octave_db, part, peak_hz
from support.pd import render

PRESETS = ("hatchback", "muscle", "sports", "lorry", "motorbike", "electric")


def car(script=(), flags="", seconds=2, **options):
    return render(f"car~ -seed 1 {flags}", seconds, script, outlets=2, **options)


def firing_hz(script, low, high, flags=""):
    return peak_hz(part(car(script, f"-solo engine {flags}").mid, 1), low, high)


def test_speed_and_throttle_alone_drive_it():
    assert firing_hz("", 20, 40) == pytest.approx(800 / 30, rel=0.04)
    in_top_gear = 30 / 0.3 * 9.549 * 4.1 * 0.82
    assert firing_hz("speed 30, throttle 0.2", 80, 150) == pytest.approx(in_top_gear / 30, rel=0.02)
    for name in ("engine", "gearbox", "tyres", "earwind"):
        slow, fast = (db(car(script, f"-solo {name}").outlets)
                      for script in ("speed 5, throttle 0.1", "speed 30, throttle 0.6"))
        assert fast > slow + 4


def test_a_games_rpm_wins_over_the_gearbox():
    assert firing_hz("speed 30, throttle 0.2, rpm 4500", 80, 200) == pytest.approx(150, rel=0.02)


@functools.cache
def octaves(preset):
    sound = car("speed 12, throttle 0.8", f"-preset {preset}").mid
    assert -35 < db(sound) < -15
    return np.array([octave_db(sound, hz) for hz in (63, 125, 250, 500, 1000, 2000, 4000)])


@pytest.mark.parametrize("one, other", itertools.combinations(PRESETS, 2))
def test_the_presets_differ_in_more_than_level(one, other):
    assert np.ptp(octaves(one) - octaves(other)) > 6


def test_only_the_electric_car_has_a_motor_and_no_engine():
    for preset, heard, unheard in (("electric", "motor", "engine"), ("muscle", "engine", "motor")):
        script = f"preset {preset}, speed 10, throttle 0.8, start"
        assert db(car(script, f"-solo {heard}").outlets) > -45
        assert not car(script, f"-solo {unheard}").outlets.any()
    assert not car("preset electric").outlets.any()


@pytest.mark.parametrize("preset", PRESETS)
def test_a_preset_does_not_depend_on_the_one_before(preset):
    def printed(before):
        script = [(0, f"preset {before}"), (0.01, f"preset {preset}"), (0.02, "print")]
        console = car(script, seconds=0.03, quiet=False).console
        return [line for line in console if line.split()[0] not in ("rpm", "load")]  # those still glide

    assert all(printed(before) == printed(preset) for before in PRESETS)


@pytest.mark.parametrize("script", ("idle 1200, preset muscle", "preset muscle, idle 1200"))
def test_a_value_given_with_a_preset_wins(script):
    assert firing_hz(script, 45, 100) == pytest.approx(1200 / 15, rel=0.04)


def test_the_cabin_takes_the_treble_and_a_motorbike_has_none():
    def lost_db(flags, low, high):
        inside, outside = (car(f"speed 25, throttle 0.7, view {view}", flags).mid
                           for view in ("inside", "outside"))
        return band_db(outside, low, high) - band_db(inside, low, high)

    for name in ("tyres", "engine"):
        assert lost_db(f"-solo {name}", 2000, 8000) > 8 and lost_db(f"-solo {name}", 50, 200) < 4
    assert lost_db("-solo engine -preset motorbike", 2000, 8000) == pytest.approx(0, abs=0.1)


def test_from_outside_it_is_a_point_with_no_wind_in_the_ears():
    left, right = car([(0, "speed 25"), (1, "view outside")]).outlets
    assert db(part(left - right, 0, 1)) > db(left) - 12
    assert np.array_equal(part(left, 1.3), part(right, 1.3))
    assert not car("speed 25, view outside", "-solo earwind").outlets.any()


@pytest.mark.parametrize("name, message", [
    ("crash", "hit 10"), ("crash", "scrape 10"), ("suspension", "damper 2"), ("absbrake", "active 1"),
    ("wheelwater", "depth 0.3"), ("splash", "depth 0.3"), ("splash", "splash hit 5")])
def test_what_else_a_game_knows_reaches_its_part(name, message):
    sound = car([(0, "speed 8"), (1, message)], f"-solo {name}").outlets
    assert not part(sound, 0, 0.99).any() and db(part(sound, 1, 1.3)) > -45


def test_a_hit_is_a_crash_and_no_splash():
    assert not car("hit 10", "-solo splash").outlets.any()


def test_the_engine_drowns_and_the_water_closes_over_it():
    assert not part(car("depth 1.5", "-solo engine", 4).outlets, 3).any()
    assert not part(car("speed 20, roof 0.7").outlets, 0.5).any()


def test_it_plays_a_rally_stage_on_gravel():
    sound = car(rally_log(15), "-surface gravel -preset sports", 15).outlets
    assert -26 < db(sound) < -14 and np.abs(sound).max() < 0.98
