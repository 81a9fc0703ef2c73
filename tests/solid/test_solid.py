"""solid~: blows, bounces, rolling, scraping and the ruler."""

import numpy as np
import pytest
from support.measure import band_db, centroid, db, envelope, filtered, onsets, part, peak_hz, rhythm_hz
from support.pd import render

MATERIALS = ("wood", "steel", "glass", "stone", "plastic")


def solid(flags, script, seconds=1.5):
    return render(f"solid~ -seed 1 {flags}", seconds, script).mono


def blows(flags, speed, count=8):
    return solid(flags, [(0.5 * k, f"hit {speed}") for k in range(count)], 0.5 * count)


def ringing_seconds(sound):
    """Until it is 40 dB below its loudest."""
    level = envelope(sound, 0.005)
    assert level.max() > 0
    return 0.005 * np.flatnonzero(level > 0.01 * level.max())[-1]


def test_a_faster_blow_is_louder_and_brighter():
    sounds = [blows("", speed) for speed in (0.1, 1, 10)]
    assert np.diff([db(sound) for sound in sounds]).min() > 6
    assert np.diff([band_db(sound, 1000, 4000) - db(sound) for sound in sounds]).min() > 3


def test_a_hit_sounds_at_once():
    assert onsets(solid("", [(0.5, "hit 2")]), 0.05)[0] == pytest.approx(0.5, abs=0.002)


def test_metal_and_glass_ring_longer_than_wood_stone_and_plastic():
    wood, steel, glass, stone, plastic = (ringing_seconds(solid(f"-material {name}", "hit 2", 3))
                                          for name in MATERIALS)
    assert steel > 1.5 * glass and glass > 2 * max(wood, stone, plastic)


@pytest.mark.parametrize("shape", ("plate", "bar", "can", "ruler"))
@pytest.mark.parametrize("material", MATERIALS)
def test_every_mixture_is_audible_and_a_larger_one_is_lower(material, shape):
    small, large = (blows(f"-material {material} -shape {shape} -size {size}", 3, 4) for size in (0.15, 1))
    assert all(0.08 < np.abs(sound).max() < 0.7 for sound in (small, large))
    assert centroid(large) < 0.9 * centroid(small)


def test_a_bar_has_the_modes_of_a_free_bar():
    sound = solid("-material steel -shape bar -size 0.7", "hit 5")
    lowest = peak_hz(sound, 120, 200)
    for ratio in (2.7565, 5.404, 8.933, 13.34, 18.64):
        hertz = peak_hz(sound, 0.975 * ratio * lowest, 1.025 * ratio * lowest)
        assert hertz == pytest.approx(ratio * lowest, rel=0.01)
        assert band_db(sound, hertz - 10, hertz + 10) > band_db(sound, hertz + 30, hertz + 50) + 20


def test_blows_differ_in_their_modes_gains_and_not_in_pitch():
    each = solid("-material glass -shape bar", [(2 * k, "hit 2") for k in range(6)], 12).reshape(6, -1)
    pitches = [peak_hz(one, 400, 700) for one in each]
    assert np.ptp(pitches) < 1 and np.ptp([band_db(one, 400, 700) for one in each]) > 3


def test_a_blow_adds_to_what_still_rings():
    alone, joined = (solid("-material steel", [(0, "hit 5")] + more) for more in ([], [(0.3, "hit 0.02")]))
    assert db(part(joined - alone, 0.3)) < db(part(alone, 0.3)) - 15


def test_a_hail_of_blows_stays_below_full_scale():
    sound = solid("-material steel -size 2", [(k / 240, "hit 30") for k in range(480)], 2)
    assert db(sound) > -25 and np.mean(np.abs(sound) > 0.7) < 0.01


@pytest.mark.parametrize("restitution", (0.6, 0.85))
def test_each_gap_between_bounces_is_the_last_times_the_restitution(restitution):
    sound = solid(f"-material stone -shape can -length 0.3 -bounce {restitution}", [(0.1, "drop 1")], 7)
    gaps = np.diff(onsets(sound, 0.01, 0.03)[:6])
    assert gaps[0] == pytest.approx(2 * restitution * np.sqrt(2 / 9.81), rel=0.01)
    assert gaps[1:] / gaps[:-1] == pytest.approx([restitution] * 4, rel=0.02)
    assert not part(sound, 0.3 + gaps[0] / (1 - restitution)).any()


def test_later_bounces_are_quieter_and_duller():
    sound = solid("-bounce 0.6", [(3 * k, "drop 2") for k in range(6)], 18).reshape(6, -1)
    treble = filtered(sound, 1200, 4000)
    first, fifth = ((db(part(sound, at, at + 0.05)), db(part(treble, at, at + 0.05))) for at in (0, 1.666))
    quieter, less_treble = np.subtract(first, fifth)
    assert quieter > 5 and less_treble > quieter + 3


@pytest.mark.parametrize("speed, size", ((1, 0.12), (2, 0.12), (2, 0.4)))
def test_rolling_throbs_once_a_turn(speed, size):
    sound = solid(f"-shape can -size {size}", f"roll {speed}", 12)
    assert rhythm_hz(sound, 1, 20) == pytest.approx(speed / (2 * np.pi * 0.3 * size), rel=0.03)


@pytest.mark.parametrize("way", ("roll", "scrape"))
def test_rubbing_grows_louder_and_brighter_while_the_modes_stay_put_and_stops_at_rest(way):
    slow, fast = (solid("-material steel -shape bar", [(0, f"{way} {speed}"), (4, f"{way} 0")], 9)
                  for speed in (0.1, 2))
    assert db(fast) > db(slow) + 6 and centroid(fast) > 1.3 * centroid(slow)
    assert peak_hz(fast, 780, 980) == pytest.approx(peak_hz(slow, 780, 980), rel=0.02)
    assert not part(fast, 8.5).any()


def test_half_the_rulers_length_gives_four_times_the_pitch():
    long, short = (solid(f"-material steel -shape ruler -size {size}", "pluck") for size in (0.1, 0.05))
    assert peak_hz(part(long, 0.6), 40, 200) == pytest.approx(82, rel=0.01)
    assert peak_hz(part(short, 0.6), 100, 600) == pytest.approx(4 * 82, rel=0.01)


def test_the_ruler_buzzes_once_a_swing_and_the_buzz_ends_before_the_tone():
    sound = solid("-material wood -shape ruler", "pluck")
    buzz = filtered(sound, 1000, 4000)
    slaps_hz = rhythm_hz(part(buzz, 0, 0.25), 40, 140, resolution=4)
    assert slaps_hz == pytest.approx(peak_hz(sound, 40, 140), rel=0.03)
    early, late = (db(part(buzz + 1e-6, at, at + 0.1)) - db(part(sound, at, at + 0.1)) for at in (0.05, 0.45))
    assert early > -25 and late < -55
