"""creak~: the rate of its slips, and its colour."""

import numpy as np
import pytest
from support.measure import centroid, db, envelope, onsets, part
from support.pd import render


def creak(flags, seconds=4, script=()):
    return render(f"creak~ -seed 1 {flags}", seconds, script).mono


def slips(speed, force, seconds):
    """Their times, with the body's ringing cut short."""
    return onsets(creak(f"{speed} -force {force} -length 0.1", seconds), 0.1, 0.004)


def test_slips_come_with_the_distance_and_so_follow_the_speed():
    slow, fast = slips(0.02, 0.5, 16), slips(0.08, 0.5, 4)
    assert len(slow) > 30 and len(fast) == pytest.approx(len(slow), rel=0.08)


def test_more_force_gives_fewer_and_larger_slips():
    light, heavy = (len(slips(0.03, force, 10)) for force in (0.25, 1))
    assert light / heavy == pytest.approx(1.75 / 0.625, rel=0.12)
    assert np.abs(creak("0.03 -force 1")).max() > 2 * np.abs(creak("0.03 -force 0.25")).max()


def test_the_rate_wanders_at_a_steady_speed():
    gaps = np.diff(slips(0.08, 1, 20))
    assert np.percentile(gaps, 90) > 1.5 * np.percentile(gaps, 10)
    assert np.median(np.abs(np.diff(np.log(gaps)))) < 0.15


def test_it_is_silent_at_rest_under_any_force():
    sound = creak("0.5 -force 1", 3, [(1, "speed 0")])
    assert part(sound, 0, 1).any() and not part(sound, 2).any()


@pytest.mark.parametrize("speed", (0.1, 0.5, 1))
def test_a_doors_centroid_lies_from_1_to_3_khz(speed):
    assert 1000 < centroid(creak(speed)) < 3000


def test_speed_spans_12_db():
    assert db(creak(1, 8)) > db(creak(0.01, 8)) + 12


def test_a_floor_is_lower_than_a_door_and_a_rope_crackles():
    door, floor, rope = (creak(f"0.4 -preset {name}") for name in ("door", "floor", "rope"))
    assert centroid(floor) < 0.7 * centroid(door)
    door_spread, rope_spread = (np.std(level) / np.mean(level) for level in map(envelope, (door, rope)))
    assert rope_spread > 2 * door_spread
