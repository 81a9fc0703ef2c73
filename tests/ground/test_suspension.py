"""suspension~, one layer at a time."""

import numpy as np
import pytest
from support.measure import centroid, db, envelope, onsets, part, peak_hz, rhythm_hz, share
from support.pd import render, timeline


def stereo(layer, script, seconds=2, seed=1):
    script = timeline(f"solo {layer}") + timeline(script)
    return render(f"suspension~ -seed {seed}", seconds, script, outlets=2).outlets


def solo(*arguments, **options):
    return stereo(*arguments, **options).mean(axis=0)


def stroke(mps, seconds, at=0.2):
    """A compression of the front left wheel, and then its rebound."""
    return [(at, f"damper {mps} 0 0 0"), (at + seconds, "damper -0.1 0 0 0"),
            (at + seconds + 0.1, "damper 0")]


def jump(air_seconds=0.6, delay=0.1, accel=50):
    """The wheels touch down at 1 s, and the body feels it `delay` later."""
    return [(1 - air_seconds, "contact 0, accel -10"), (1, "contact 1"), (1 + delay, f"accel {accel}"),
            (1.08 + delay, "accel 0")]


def duration(sound):
    """The time for which it is within 20 dB of its loudest."""
    level = envelope(sound)
    loud = np.flatnonzero(level > 0.1 * level.max())
    return 0.01 * (loud[-1] - loud[0] + 1)


def test_hiss_lies_between_250_and_600_hz():
    assert share(solo("hiss", "damper 0.5"), 250, 600) > 0.75


def test_hiss_goes_with_the_square_of_damper_speed_either_way():
    levels = [db(solo("hiss", f"damper {mps}", 1)) for mps in (0.125, -0.25, 0.5, -1, 2)]
    assert np.diff(levels) == pytest.approx(12.04, abs=0.1)


def test_a_creak_needs_a_compression_above_the_threshold_that_turns_into_rebound():
    assert onsets(solo("creak", stroke(0.16, 0.3)), 0.1, 0.05) == pytest.approx([0.5], abs=0.005)
    assert not solo("creak", stroke(0.14, 0.3)).any()
    assert not solo("creak", [(0.2, "damper -1"), (0.5, "damper 1")]).any()
    assert not solo("creak", [(0.2, "damper 1"), (0.5, "damper 0")]).any()


def test_a_creak_is_a_train_of_dull_pulses_that_lasts_the_rebound():
    sound = solo("creak", stroke(0.8, 0.2))
    slips = onsets(solo("creak", [(0, "pitch -12")] + stroke(0.8, 0.2)), 0.3, 0.004)
    assert 0.3 < duration(sound) < 0.45 and len(slips) >= 5
    assert np.diff(slips).max() > 1.15 * np.diff(slips).min(), "its rate does not glide"
    assert 50 < 2 / np.median(np.diff(slips)) < 220
    assert share(sound, 200, 2000) > 0.9 and centroid(sound) < 1200
    assert np.abs(part(sound, 0.86)).max() < 0.01 * np.abs(sound).max(), "it rings like metal"


def test_a_creak_follows_the_stroke():
    small, large = (solo("creak", stroke(0.4, seconds)) for seconds in (0.04, 0.25))
    assert db(large) > db(small) + 20 and duration(large) > 2 * duration(small)


def test_on_a_rough_road_the_large_strokes_stand_out():
    speeds = np.random.default_rng(1).normal(0, 0.3, (600, 4))
    speeds[1:] = 0.7 * (speeds[1:] + speeds[:-1])
    speeds[300:308], speeds[308:312] = 1, -0.5
    script = [(i / 60, "damper " + " ".join(f"{mps:.3f}" for mps in row)) for i, row in enumerate(speeds)]
    level = envelope(solo("creak", script, 10), 0.02)
    assert 0.02 * np.argmax(level) == pytest.approx(5.2, abs=0.1)
    assert np.median(level) < 0.03 * level.max() and np.mean(level > 0) > 0.2


@pytest.mark.parametrize("delay", (0, 0.05, 0.2))
def test_a_landing_thumps_when_the_body_feels_it(delay):
    sound = solo("thump", jump(delay=delay))
    assert onsets(sound, 0.1, 0.05) == pytest.approx([1 + delay], abs=0.008)
    assert 45 < peak_hz(sound, 20, 1000) < 70 and share(sound, 35, 80) > 0.85
    assert duration(sound) < 0.25


def test_a_harder_landing_is_louder_and_stays_safe():
    soft, hard, crash = (stereo("thump", jump(accel=accel)) for accel in (10, 50, 200))
    assert db(soft) + 6 < db(hard) < db(crash) and np.abs(crash).max() < 0.6


@pytest.mark.parametrize("script", [
    jump(air_seconds=0.12),
    jump(accel=0),
    jump(delay=0.6),
    [(1, "accel 50")],
    [(0.2, "contact 0 0 0 1"), (1, "contact 1, accel 50")],
    [(0, "depth 0.85")] + jump(),
], ids=["a skip", "no acceleration", "too late", "no jump", "one wheel stayed down", "under water"])
def test_what_is_no_landing(script):
    assert not solo("thump", script).any()


def test_a_landing_in_the_shallows_counts_and_one_under_water_does_not_even_bump():
    assert solo("thump", [(0, "depth 1.2 1.2 0.3 0.3")] + jump()).any()
    assert not solo("bump", [(0, "depth 2")] + jump()).any()


def test_bumps_come_with_the_acceleration_and_never_by_chance():
    times = [0.3, 0.55, 1.2, 1.4]
    script = [pair for at in times for pair in ((at, "accel 12"), (at + 0.04, "accel 0"))]
    for seed in (1, 2):
        assert onsets(solo("bump", script, seed=seed), 0.1, 0.05) == pytest.approx(times, abs=0.006)
    assert not solo("bump", "speed 30, damper 0.5, accel 1").any()


def test_a_bump_follows_the_jolt_and_a_long_dip_makes_only_one():
    small, large = (solo("bump", [(0.3, f"accel {accel}")]) for accel in (5, 25))
    assert db(large) > db(small) + 8 and duration(large) < 0.12


def test_a_far_harder_jolt_is_not_lost_behind_a_small_one():
    sound = solo("bump", [(0.3, "accel 4"), (0.37, "accel 40")])
    assert db(part(sound, 0.37, 0.42)) > db(part(sound, 0.3, 0.35)) + 8


@pytest.mark.parametrize("wheel", range(4))
def test_each_wheel_knocks_on_its_own_above_the_threshold(wheel):
    def struck(mps):
        speeds = " ".join(f"{mps * (other == wheel):g}" for other in range(4))
        return stereo("knock", [(0.3, f"damper {speeds}")], 1)

    sound = struck(0.95)
    assert onsets(sound[wheel % 2], 0.1) == pytest.approx([0.3], abs=0.004)
    assert db(sound[wheel % 2]) > db(sound[1 - wheel % 2]) + 6
    assert duration(sound[0]) < 0.07 and centroid(sound[0]) < 400
    assert db(struck(3)) > db(sound) + 6
    assert not struck(0.85).any() and not struck(-3).any()


@pytest.mark.parametrize("layer", ("hiss", "creak"))
def test_the_left_wheels_sound_on_the_left(layer):
    left, right = stereo(layer, stroke(0.5, 0.2))
    assert db(left) > db(right) + 6


@pytest.mark.parametrize("speed, spacing", [(3, 0.6), (10, 0.6), (-10, 0.4), (30, 0.75)])
def test_the_washboard_pulses_as_the_crests_pass(speed, spacing):
    sound = solo("washboard", f"speed {speed}, washboard {spacing}", 4)
    rate = abs(speed) / spacing
    assert rhythm_hz(sound, 0.3 * rate, 1.8 * rate) == pytest.approx(rate, rel=0.01)


@pytest.mark.parametrize("change", ("washboard 0", "speed 0", "contact 0"))
def test_the_washboard_needs_crests_speed_and_contact(change):
    sound = solo("washboard", [(0, "speed 10, washboard 0.5"), (1, change)])
    assert db(part(sound, 0, 1)) > -40 and not part(sound, 1.3).any()


def drive(frame_hz):
    """Strokes and jolts of several sizes, and a jump, sampled at uneven frames."""
    def swing(time, at, seconds):
        return np.sin(2 * np.pi * np.clip((time - at) / seconds, 0, 1))

    count = 5 * frame_hz
    script = []
    for time in (np.arange(count) + np.random.default_rng(1).uniform(0, 0.3, count)) / frame_hz:
        damper = 0.5 * swing(time, 0.3, 0.4) + 1.6 * swing(time, 1.3, 0.3) + 2.5 * swing(time, 2.3, 0.25)
        accel = 8 * swing(time, 0.5, 0.25) + 20 * swing(time, 1.5, 0.25) + 55 * swing(time, 4.1, 0.4)
        contact = int(not 3.4 < time < 4)
        script.append((time, f"damper {damper:.3f} 0 0 0, accel {accel:.3f}, contact {contact}"))
    return script


@pytest.mark.parametrize("layer, count", [("creak", 3), ("knock", 2), ("bump", 2), ("thump", 1)])
def test_it_finds_the_same_events_at_30_and_at_120_frames_a_second(layer, count):
    slow, fast = (solo(layer, drive(frame_hz), 5) for frame_hz in (30, 120))
    times = onsets(fast, 0.03, 0.1)
    assert len(times) == count and onsets(slow, 0.03, 0.1) == pytest.approx(times, abs=0.045)
    for at in times:
        assert db(part(slow, at, at + 0.4)) == pytest.approx(db(part(fast, at, at + 0.4)), abs=3)
    assert len(onsets(solo(layer, drive(9), 5), 0.03, 0.15)) >= count - 1
