"""wind~: weather in metres a second."""

import numpy as np
import pytest
from scipy import ndimage
from support.measure import centroid, db, envelope, filtered, part, peak_hz, share
from support.pd import render

SLOW_RATE = 16000  # for renders of several minutes


def wind(script, seconds=10, rate=48000):
    return render("wind~ -seed 1", seconds, script, outlets=2, rate=rate).outlets


def course(sound, rate=SLOW_RATE):
    """The level in dB, twenty times a second, without its fastest flicker."""
    return 10 * np.log10(ndimage.gaussian_filter1d(envelope(sound, 0.05, rate) ** 2, 3))


def test_a_calm_is_silent():
    sound = wind([(0, "foliage 1, whistle 1"), (1, "speed 0")], 4)
    assert part(sound, 0, 1).any() and not part(sound, 2.5).any()


def test_it_grows_from_a_breeze_to_beyond_40_metres_a_second():
    sounds = [wind(f"speed {speed}") for speed in (1, 3, 8, 15, 25, 40, 70)]
    levels = [db(sound) for sound in sounds]
    assert np.diff(levels).min() > 1 and levels[-1] - levels[0] < 36
    assert np.diff([centroid(sound[0]) for sound in sounds]).min() > 0


@pytest.mark.parametrize("seed", (1, 2, 3))
def test_it_gains_12_db_from_9_to_32_metres_a_second(seed):
    assert db(wind(f"seed {seed}, speed 32")) - db(wind(f"seed {seed}, speed 9")) > 12


def test_the_worst_storm_stays_in_bounds():
    sound = wind("speed 100, gustiness 1, foliage 1, whistle 1, howl 1", 20)
    assert db(sound) > -22 and np.mean(np.abs(sound) > 0.7) < 1e-4


def test_it_is_as_dark_and_as_uneven_as_recordings():
    """The bounds are the quartiles of real wind, in pieces of five seconds."""
    sound = wind("speed 15", 60, SLOW_RATE).mean(axis=0)
    assert 218 < centroid(sound, SLOW_RATE) < 573
    levels = 20 * np.log10(envelope(filtered(sound, 100, 7900, SLOW_RATE), 0.05, SLOW_RATE)).reshape(-1, 100)
    assert 4.5 < np.median(np.diff(np.percentile(levels, (5, 95), axis=1), axis=0)) < 9.3


def test_gustiness_sets_the_depth_of_the_gusts():
    depths = [course(wind(f"gustiness {amount}", 60, SLOW_RATE)[0]).std() for amount in (0, 0.5, 1)]
    assert depths[0] < 1.5 and np.diff(depths).min() > 0.8


def test_gusts_never_repeat():
    levels = course(wind("solo rush", 240, SLOW_RATE)[0])
    assert levels.std() > 1.5
    assert max(np.corrcoef(levels[:1600], levels[lag:lag + 1600])[0, 1] for lag in range(100, 3200, 4)) < 0.5


def test_gusts_cross_from_side_to_side_in_both_directions():
    sound = wind("solo rush, gustiness 1", 240, SLOW_RATE)
    left, right = (course(side).reshape(-1, 300) for side in sound)
    shifts = np.arange(-20, 21)
    likeness = [[np.corrcoef(a[20:-20], np.roll(b, shift)[20:-20])[0, 1] for shift in shifts]
                for a, b in zip(left, right)]
    delays = shifts[np.argmax(likeness, axis=1)] / 20
    assert 0.3 <= max(delays) <= 0.55 and -0.55 <= min(delays) <= -0.3


def test_one_seed_gives_the_same_gusts_at_every_rate():
    slow, fast = (course(wind("solo rush", 30, rate)[0], rate) for rate in (SLOW_RATE, 96000))
    assert np.corrcoef(slow, fast)[0, 1] > 0.95


@pytest.mark.parametrize("speed", (8, 15, 30))
def test_a_wire_sings_at_a_fifth_of_speed_over_diameter(speed):
    for sound, diameter in zip(wind(f"solo whistle, gustiness 0, speed {speed}"), (0.006, 0.004)):
        assert peak_hz(sound, 50, 5000, resolution=5) == pytest.approx(0.2 * speed / diameter, rel=0.025)


@pytest.mark.parametrize("layer, amount", (("leaves", "foliage"), ("whistle", "whistle"), ("howl", "howl")))
def test_foliage_whistle_and_howl_set_their_layers(layer, amount):
    full, half, none = (wind(f"speed 20, solo {layer}, {amount} {value}", 3) for value in (1, 0.5, 0))
    assert db(full) - db(half) == pytest.approx(6, abs=0.1) and np.abs(none).max() < 1e-9


def test_the_layers_lie_one_above_the_other():
    rumble, rush, leaves = (centroid(wind(f"solo {layer}")[0]) for layer in ("rumble", "rush", "leaves"))
    assert rumble < 150 and 250 < rush < 600 and leaves > 2500


def test_openings_howl_only_in_a_gale_and_higher_as_it_grows():
    assert np.abs(wind("solo howl, gustiness 0, speed 13", 1)).max() < 1e-9
    sounds = [wind(f"solo howl, gustiness 0, speed {speed}", 3)[0] for speed in (16, 19, 31)]
    pitches = [peak_hz(sound, 100, 3000, resolution=5) for sound in sounds]
    assert pitches[0] < 0.95 * pitches[1] and pitches[1:] == pytest.approx([370, 690], rel=0.02)
    assert share(sounds[0], 0.9 * pitches[0], 1.1 * pitches[0]) > 0.8


def with_speed(script, seconds):
    """The left side, and the last outlet."""
    return render("wind~ -seed 1", seconds, script, outlets=3, rate=SLOW_RATE).outlets[::2]


def test_the_last_outlet_has_the_speed_that_is_heard():
    sound, speed = with_speed("speed 10, solo rush", 60)
    assert speed.mean() == pytest.approx(10, rel=0.1) and speed.std() > 1
    assert np.corrcoef(course(sound), course(speed))[0, 1] > 0.8
    assert with_speed("speed 10, gustiness 0", 1)[1] == pytest.approx(10)


@pytest.mark.parametrize("mean", (0, 10))
def test_a_gust_swells_within_a_second_by_its_strength_and_passes(mean):
    (_, half), (sound, full) = (with_speed([(0, f"speed {mean}, gustiness 0"), (1, f"gust {strength}")], 16)
                                for strength in (0.5, 1))
    assert full.max() - mean == pytest.approx(7 + 0.6 * mean, rel=0.02)
    assert half.max() - mean == pytest.approx((full.max() - mean) / 2, rel=0.01)
    assert 1.4 < full.argmax() / SLOW_RATE < 2 and full[-1] == pytest.approx(mean, abs=0.01)
    assert db(part(sound, 1.4, 2, SLOW_RATE)) > db(part(sound, 6, 8, SLOW_RATE)) + 6


def test_gusts_in_every_frame_do_not_pile_up():
    script = [(0, "speed 0, gustiness 0")] + [(frame / 60, "gust 1") for frame in range(300)]
    assert 6 < with_speed(script, 5)[1].max() < 7.5
