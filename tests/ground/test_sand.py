"""sand~, one layer at a time."""

import numpy as np
import pytest
from scipy import stats
from support.measure import band_db, centroid, db, envelope, onsets, part, peak_hz, rhythm_hz, share, spectrum
from support.pd import render, timeline

LAYERS = ("grains", "grind", "boom", "grit")


def stereo(script, seconds=3, **options):
    return render("sand~ -seed 1", seconds, script, outlets=2, **options).outlets


def solo(layer, script, seconds=3):
    return stereo(timeline(f"solo {layer}") + timeline(script), seconds).mean(axis=0)


def grain_rate(script, seconds=4):
    """Grains a second for the whole car, counted on one wheel, with grains made short enough to count."""
    sound = stereo(f"solo grains, contact 1 0 0 0, length 0.1, pitch 24, {script}", seconds, rate=192000)[0]
    return 4 * len(onsets(sound, 0.005, 0.00012, 192000)) / seconds


@pytest.mark.parametrize("speed, rate, seconds", [(0.02, 11, 30), (3, 250, 6), (15, 1200, 2), (30, 2400, 2),
                                                  (80, 2400, 2)])
def test_grains_come_10_to_2400_times_a_second(speed, rate, seconds):
    assert grain_rate(f"speed {speed}", seconds) == pytest.approx(rate, rel=0.35)


def test_slip_and_steering_make_more_grains():
    rolling = grain_rate("speed 4")
    assert grain_rate("speed 4, slip 0.8") > 1.6 * rolling
    assert grain_rate("speed 4, steer -1") == grain_rate("speed 4, steer 1") > 1.4 * rolling


def test_a_grain_lasts_2_ms():
    sound = solo("grains", "speed 0.1", 10)
    grains = np.array([part(sound, at, at + 0.007)[:288] for at in onsets(sound, 0.03)[:-1]])
    energy = np.cumsum(np.median(grains ** 2 / (grains ** 2).sum(axis=1, keepdims=True), axis=0))
    assert 0.001 < np.searchsorted(energy, 0.98 * energy[-1]) / 48000 < 0.003


def test_the_grains_band_rises_from_900_to_2000_hz():
    def band_hz(script):
        hertz, power = spectrum(solo("grains", script, 6), resolution=100)
        return hertz[np.argmax(power)]

    assert 850 <= band_hz("speed 2") < band_hz("speed 15") < band_hz("speed 40, slip 1") <= 2000
    assert share(solo("grains", "speed 15"), 900, 2000) > 0.5


def test_grind_is_pink_noise_below_220_hz():
    sound = solo("grind", "speed 5", 10)
    assert share(sound, 20, 220) > 0.85
    assert band_db(sound, 45, 90) == pytest.approx(band_db(sound, 90, 180), abs=1.5)
    assert share(solo("grind", "speed 100"), 20, 300) > 0.9


@pytest.mark.parametrize("speed, radius", [(2, 0.42), (5, 0.42), (5, 0.3), (12, 0.42), (20, 0.42)])
def test_grind_pulses_with_twelve_blocks_a_turn(speed, radius):
    sound = solo("grind", f"speed {speed}, radius {radius}", 20)
    tread_hz = 12 * speed / (2 * np.pi * radius)
    measured = rhythm_hz(sound, 0.5 * tread_hz, 2.5 * tread_hz, resolution=0.1)
    assert measured == pytest.approx(tread_hz, rel=0.01)


def test_grind_is_a_rough_rub_with_no_gaps():
    speed = 2 * np.pi * 0.42 / 12 * 20  # 20 blocks a second
    power = solo("grind", f"speed {speed}, contact 1 0 0 0", 20).reshape(-1, 2400) ** 2
    shape = np.sqrt(power.mean(axis=0))
    first, second = np.abs(np.fft.rfft(shape))[1:3]
    assert second > 0.3 * first, "sinusoidal"
    assert 0.25 < shape.min() / shape.max() < 0.6


def test_boom_is_lightly_saturated_noise_from_50_to_100_hz():
    sound = solo("boom", "speed 20, contact 1 0 0 0", 20)
    assert share(sound, 50, 100) > 0.7 and share(sound, 20, 200) > 0.98
    assert band_db(sound, 100, 200) - band_db(sound, 200, 400) > 12
    steady = sound / np.repeat(envelope(sound, 0.1), 4800)
    assert -1.3 < stats.kurtosis(steady) < -0.3


def test_grit_lies_between_500_hz_and_3_khz():
    for slip in (0.3, 1):
        assert share(solo("grit", f"speed 15, slip {slip}"), 500, 3000) > 0.72


def test_grit_needs_a_wheel_that_slips_and_then_stands_out():
    assert not solo("grit", "speed 30, slip 0.05").any()
    assert not stereo("speed 0, slip 1").any()
    assert db(solo("grit", "speed 15, slip 1")) > db(solo("grit", "speed 15, slip 0.3")) + 10
    spinning, rolling = (stereo(f"speed 15, slip 0 0 {slip} {slip}")[0] for slip in (1, 0))
    assert band_db(spinning, 500, 3000) > band_db(rolling, 500, 3000) + 6
    half_spin = "speed 20, slip 0 0 0.5 0.5"
    assert db(solo("grit", half_spin)) > db(solo("grains", half_spin)) - 3, "the grains hide it"


def test_a_locked_wheel_scrapes_while_the_others_roll():
    left, right = stereo("solo grit, speed 0 20 20 20, slip 1 0 0 0")
    assert db(left) > db(right) + 6 and db(left) > -42


@pytest.mark.parametrize("late", (-0.02, 0, 0.05))
def test_with_all_wheels_locked_the_car_slides_on_and_slows(late):
    sound = stereo([(0, "speed 25"), (1, "speed 0"), (1 + late, "slip 1")], 7)
    rolling, early, later = (db(part(sound, start, start + 0.8)) for start in (0.1, 1.2, 3.8))
    assert early > rolling - 1 and later < early - 4 and not part(sound, 6).any()


@pytest.mark.parametrize("script", ([(0, "speed 25"), (1, "speed 0"), (3, "slip 1")],
                                    [(0, "speed 25, slip 1"), (1, "speed 0")]))
def test_a_car_that_has_stopped_or_only_spun_its_wheels_does_not_slide(script):
    sound = stereo(script, 4)
    assert part(sound, 0, 1).any() and not part(sound, 1.5).any()


def test_a_given_groundspeed_rules_the_slide():
    sound = stereo([(0, "speed 0, slip 1, groundspeed -20"), (6, "groundspeed 0")], 7)
    assert db(part(sound, 4, 6)) == pytest.approx(db(stereo("speed 20, slip 1")), abs=1.5)
    assert not part(sound, 6.5).any()


@pytest.mark.parametrize("wheel", range(4))
def test_a_stone_knocks_at_once_on_its_own_side(wheel):
    sound = stereo([(0.5, f"stone {wheel} 1"), (0.7, f"stone {wheel} 0.25")], 1.2)
    near, far = sound[wheel % 2], sound[1 - wheel % 2]
    assert onsets(near, 0.05) == pytest.approx([0.5, 0.7], abs=0.004)
    assert db(near) > db(far) + 6 and share(near, 50, 800) > 0.9
    assert db(part(near, 0.5, 0.6)) - db(part(near, 0.7, 0.8)) == pytest.approx(12, abs=3)
    assert db(part(near, 0.58, 0.6)) < db(part(near, 0.5, 0.52)) - 25


def test_a_flood_of_stones_is_no_louder_than_one():
    one, flood = (stereo([(0.1, "stone 0 1")] * count, 0.5) for count in (1, 50))
    assert one.any() and np.array_equal(one, flood)


def test_a_wheel_in_the_air_is_silent():
    sound = stereo([(0, "speed 30, slip 1"), (1, "contact 0"), (1.5, "stone 0 1"), (2, "contact 1")])
    assert db(part(sound, 1.04, 1.1)) < db(part(sound, 0, 1)) - 25
    assert not part(sound, 1.25, 1.99).any() and db(part(sound, 2.03, 2.1)) > -30


@pytest.mark.parametrize("layer", LAYERS)
def test_each_wheel_sounds_on_its_own_side(layer):
    for wheel, speeds in enumerate(("15 0 0 0", "0 15 0 0", "0 0 15 0", "0 0 0 15")):
        sound = stereo(f"solo {layer}, slip 0.5, speed {speeds}", 0.5)
        assert db(sound[wheel % 2]) > db(sound[1 - wheel % 2]) + 6


def test_reversing_sounds_like_driving_forward():
    forward, back = (stereo(f"speed {speed}, slip 0.4", 1) for speed in (8, -8))
    assert forward.any() and np.array_equal(forward, back)


def test_the_level_grows_with_speed_and_stays_safe():
    sounds = [stereo(f"speed {speed}") for speed in (0.3, 3, 10, 20, 100)]
    assert np.diff([db(sound) for sound in sounds]).min() > 2
    assert db(sounds[3]) == pytest.approx(-26, abs=2) and np.abs(sounds[4]).max() < 0.7


def test_wet_sand_has_fewer_longer_and_darker_clumps():
    assert grain_rate("speed 10, wet 1") < 0.25 * grain_rate("speed 10")
    for layer in ("grains", "grit"):
        dry, wet = (solo(layer, f"speed 20, slip 0.5, wet {wet}", 6) for wet in (0, 1))
        assert centroid(wet) < 0.7 * centroid(dry)
        dry_swing, wet_swing = (envelope(sound).std() / envelope(sound).mean() for sound in (dry, wet))
        assert wet_swing > 1.25 * dry_swing


def test_each_wheel_has_its_own_wetness():
    left, right = stereo("solo grains, speed 20, wet 1 0 1 0")
    assert peak_hz(left, 300, 3000, resolution=100) < 0.7 * peak_hz(right, 300, 3000, resolution=100)
