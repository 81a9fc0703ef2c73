"""splash~: when it fires, and what a splash is made of."""

import numpy as np
import pytest
from scipy import signal
from support.measure import centroid, db, envelope, filtered, onsets, part
from support.pd import render

# Leaves one short slap for each splash, so that they can be counted.
SLAPS = "solo impact, length 0.3, speed 8"


def splash(script, seconds=3, seed=1):
    return render(f"splash~ -seed {seed}", seconds, script, outlets=2).outlets


def slaps(script, seconds=3):
    return onsets(splash([(0, SLAPS)] + script, seconds).mean(axis=0), 0.1, 0.03)


def middle_time(sound):
    """When half of the energy has come."""
    energy = np.cumsum((sound ** 2).sum(axis=0))
    assert energy[-1] > 0
    return np.searchsorted(energy, energy[-1] / 2) / 48000


def test_it_fires_as_a_dry_wheel_gets_wet_and_not_while_it_stays_or_leaves():
    script = [(0.5, "depth 0.1 0 0 0"), (1, "depth 0.6 0 0 0"), (2, "depth 0")]
    assert slaps(script) == pytest.approx([0.5], abs=0.005)


def test_a_wheel_that_is_wet_from_the_start_is_no_edge():
    assert slaps([(0, "depth 0.3"), (1, "depth 0"), (2, "depth 0.3")]) == pytest.approx([2], abs=0.005)


def test_a_wheel_splashes_at_most_every_0_3_seconds():
    gaps = np.diff(slaps([(0.1 + 0.04 * k, f"depth {0.2 * (k % 2)} 0 0 0") for k in range(70)]))
    assert len(gaps) >= 7 and 0.3 <= gaps.min() and gaps.max() < 0.4


def test_a_jump_into_a_pool_brings_all_four_within_half_a_second():
    times = (0.5, 0.6, 0.75, 0.9)
    script = [(at, "depth " + "0.3 " * (k + 1) + "0 " * (3 - k)) for k, at in enumerate(times)]
    assert slaps(script) == pytest.approx(times, abs=0.005)


@pytest.mark.parametrize("frame_hz", (9, 60))
def test_a_depth_that_jitters_about_zero_splashes_once(frame_hz):
    depths = np.random.default_rng(1).uniform(-0.04, 0.04, 10 * frame_hz)
    script = [(0.1 + k / frame_hz, f"depth {depth} 0 0 0") for k, depth in enumerate(depths)]
    assert len(slaps(script, 10)) == 1


def test_a_wheel_that_has_dried_splashes_in_a_shallow_puddle_again():
    script = [(at + wait, f"depth {depth}") for at in (0.5, 1.5, 6) for wait, depth in ((0, 0.02), (0.2, 0))]
    assert slaps(script, 7) == pytest.approx([0.5, 6], abs=0.005)


@pytest.mark.parametrize("trigger", ("hit {}", "speed {}, depth 0.3", "speed -{}, depth 0.3 0 0 0"))
def test_speed_makes_it_louder_and_longer_within_bounds(trigger):
    sounds = [splash([(0.1, trigger.format(speed))]) for speed in (0.5, 2, 10, 100)]
    levels = [db(sound) for sound in sounds]
    assert np.diff(levels[:3]).min() > 3 and levels[3] > levels[2] - 1
    slow, fast = (splash([(0, "solo runout"), (0.01, trigger.format(speed))]) for speed in (1, 15))
    assert middle_time(fast) > 1.2 * middle_time(slow)
    assert max(np.abs(sound).max() for sound in sounds) < 0.65


@pytest.mark.parametrize("frames", (1, 12))
def test_a_puddle_is_quieter_and_shorter_than_a_ford(frames):
    def entry(depth):
        """The mean of six splashes' power, as an amplitude."""
        rising = [(0.1 + k / 60, f"speed 8, depth {depth * (k + 1) / frames}") for k in range(frames)]
        script = [(5 * take + at, text) for take in range(6) for at, text in rising + [(1.5, "depth 0")]]
        return np.sqrt((splash(script, 30).reshape(12, -1) ** 2).mean(axis=0, keepdims=True))

    film, puddle, ford = (entry(depth) for depth in (0.01, 0.1, 0.5))
    assert db(film) + 6 < db(puddle) < db(ford) - 10
    risen = 0.1 + (frames - 1) / 60
    assert middle_time(part(puddle, risen)) < 0.8 * middle_time(part(ford, risen))
    assert db(ford) == pytest.approx(db(splash([(0.1, "speed 8, depth 0.5")], 5)), abs=2)


def test_a_wheel_splashes_on_its_own_side_and_a_hit_in_the_middle():
    left, right = splash([(0.1, "speed 8, depth 0 0 0 0.3")])
    assert db(right) > db(left) + 6
    left, right = splash([(0.1 + k, "hit 8") for k in range(5)], 6)
    assert db(left) == pytest.approx(db(right), abs=1.5)


def test_the_three_phases_follow_each_other():
    impact, displacement, runout = (middle_time(splash(f"solo {layer}, hit 5"))
                                    for layer in ("impact", "displacement", "runout"))
    assert impact < 0.03 and 0.1 < displacement < 0.3 and displacement + 0.1 < runout < 0.8


def test_the_runout_is_brighter_than_the_displacement():
    displacement, runout = (splash(f"solo {layer}, hit 5")[0] for layer in ("displacement", "runout"))
    assert centroid(runout) > 1.4 * centroid(displacement)


def test_it_thins_out_to_single_bubbles_and_drops():
    sound = splash([(0, "solo runout")] + [(3 * k, "hit 10") for k in range(16)], 48)[0]
    thick, thin = (part(sound.reshape(16, -1), start, start + 0.4) for start in (0.3, 1.3))

    def tone(pieces):
        """How far the strongest line of a short spectrum stands above the usual one."""
        hertz, _, power = signal.spectrogram(pieces, 48000, "hann", 512)
        power = power[:, (hertz > 700) & (hertz < 4000)]
        return np.percentile(power.max(axis=1) / np.median(power, axis=1), 95)

    def patter(pieces):
        levels = np.array([envelope(filtered(piece, 7000, 16000), 0.002) for piece in pieces])
        return np.median(levels.max(axis=1) / np.median(levels, axis=1))

    assert tone(thin) > 2 * tone(thick) and patter(thin) > 1.5 * patter(thick)


def test_no_two_splashes_are_the_same():
    sound = splash([(0.1 + 4 * k, "hit 6") for k in range(4)], 16)[0]
    each = sound.reshape(4, -1)
    apart = np.triu_indices(4, 1)
    assert np.abs(np.corrcoef(each)[apart]).max() < 0.2
    assert np.corrcoef([envelope(one, 0.03)[:30] for one in each])[apart].max() < 0.97


def test_length_shortens_it_and_a_larger_body_sounds_deeper():
    assert middle_time(splash("length 0.5, hit 5")) < 0.7 * middle_time(splash("hit 5"))
    usual, large = (splash([(k, f"radius {radius}, hit 5") for k in range(12)], 12) for radius in (0.42, 1.5))
    assert centroid(large[0]) < 0.85 * centroid(usual[0])


def test_a_layer_that_was_muted_in_a_silence_stays_out_of_the_next_splash():
    sound = splash([(0, "gain displacement -100, gain runout -100, hit 5"),
                    (1, "gain impact -100"), (2, "hit 5")])
    assert part(sound, 0, 1).any() and not part(sound, 1).any()


def test_a_burst_stays_in_bounds_and_ends():
    sound = splash([(0.002 * k, "hit 100") for k in range(1000)], 7)
    assert db(sound) > -30 and np.abs(sound).max() < 0.7 and not part(sound, 6).any()


def test_a_new_splash_cuts_nothing_short():
    first = [(0, "solo runout, hit 10")]
    alone, joined = splash(first), splash(first + [(0.5 + 0.001 * k, "hit 0.05") for k in range(100)])
    assert db(part(joined, 0.5, 0.8)) == pytest.approx(db(part(alone, 0.5, 0.8)), abs=1.5)
    assert np.abs(np.diff(joined)).max() < 1.5 * np.abs(np.diff(alone)).max()
