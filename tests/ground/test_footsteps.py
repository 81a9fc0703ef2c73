"""footsteps~."""

import functools
import itertools

import numpy as np
import pytest
from support.measure import centroid, db, envelope, octave_db, onsets, part, share
from support.pd import render

SURFACES = ("wood", "stone", "gravel", "snow", "grass", "sand", "water")
SHOES = ("leather", "trainer", "boot", "heels", "bare")
CLICKS = "solo sole, surface stone, shoe heels"


@functools.cache
def feet(script, seconds=8, seed=1):
    return render(f"footsteps~ -seed {seed}", seconds, script).outlets[0]


def heels(sound, apart=0.2):
    """When each step begins."""
    loud = np.flatnonzero(np.abs(sound) > 0.002)
    times = [loud[0] / 48000]
    for time in loud[1:][np.diff(loud) > 480] / 48000:
        if time > times[-1] + apart:
            times.append(time)
    return np.array(times)


@pytest.mark.parametrize("mps, low, high", ((0.3, 0.8, 1), (1.4, 1.8, 2), (3.5, 2.7, 3)))
def test_it_creeps_walks_and_runs_at_a_persons_rate(mps, low, high):
    times = heels(feet(f"{CLICKS}, speed {mps}"), 0.6 / high)
    assert low < 1 / np.diff(times).mean() < high


def test_steps_vary_by_2_to_3_per_cent_and_left_and_right_differ():
    sound = feet(f"{CLICKS}, speed 1.4", 60)
    times = heels(sound, 0.3)
    gaps = np.diff(times)
    assert 0.02 < gaps.std() / gaps.mean() < 0.03
    assert gaps[::2].mean() > 1.015 * gaps[1::2].mean()
    steps = [part(sound, time, time + 0.05) for time in times[:-1]]
    for measure, least in ((db, 0.7), (centroid, 50)):
        left, right = (np.mean([measure(step) for step in steps[foot::2]]) for foot in (0, 1))
        assert abs(right - left) > least


def test_a_walker_lands_on_the_heel_and_then_the_ball_and_a_runner_nearly_flat():
    def roll(mps):
        sound = feet(f"{CLICKS}, clock 0, speed {mps}, length 0.25, step", 0.5)
        return np.flatnonzero(np.abs(sound) > 0.02 * np.abs(sound).max())[-1] / 48000

    heel, ball = onsets(feet(f"{CLICKS}, length 0.25, step", 0.5), 0.01, 0.025)
    assert heel < 0.003 and 0.06 < ball < 0.13
    assert roll(4) < 0.08 < roll(1.4) < roll(0.3)


@pytest.mark.parametrize("surface", ("wood", "stone", "gravel"))
def test_a_walk_ranges_over_30_db(surface):
    levels = 20 * np.log10(envelope(feet(f"surface {surface}, speed 1.4"), 0.02))
    assert np.ptp(np.percentile(levels, (2, 98))) > 30


@pytest.mark.parametrize("surface", SURFACES)
def test_faster_is_louder(surface):
    creep, walk, run = (db(feet(f"surface {surface}, speed {mps}")) for mps in (0.2, 1.4, 5))
    assert creep + 12 < run and creep + 5 < walk < run - 2


def test_it_starts_at_once_and_stops_within_a_step():
    sound = feet(((0, CLICKS), (0.5, "speed 1.4"), (2.3, "speed 0"), (4, "speed 1.4")), 5)
    assert heels(sound, 0.3) == pytest.approx([0.5, 1.03, 1.55, 2.08, 4, 4.53], abs=0.04)


@pytest.mark.parametrize("pace", ("speed 0", "speed 1.4, step", "speed 4, clock 0"))
def test_it_follows_an_animation(pace):
    times = [0.6, 1.2, 1.65, 2.4, 3]
    sound = feet(((0, f"{CLICKS}, {pace}"), *((time, "step") for time in times)), 3.5)
    assert heels(part(sound, 0.5), 0.3) + 0.5 == pytest.approx(times, abs=0.004)


def test_without_a_speed_quick_steps_are_hard_and_slow_ones_soft():
    def each_step(apart):
        sound = feet(tuple((k * apart, "step") for k in range(12)), 12 * apart)
        return db(sound) + 10 * np.log10(apart)

    assert each_step(0.33) > each_step(0.55) + 2 > each_step(1.1) + 6


def test_any_two_surfaces_differ_plainly():
    def shape(surface):
        sound = feet(f"surface {surface}, speed 1.4")
        return np.array([octave_db(sound, 125 * 2 ** k) - db(sound) for k in range(7)])

    for one, other in itertools.combinations(SURFACES, 2):
        assert np.abs(shape(one) - shape(other)).max() > 4, (one, other)


@pytest.mark.parametrize("surface, low, high",
                         (("gravel", 1000, 6000), ("snow", 300, 2000), ("grass", 2000, 8000)))
def test_loose_ground_sounds_in_its_band(surface, low, high):
    assert share(feet(f"surface {surface}, speed 1.4, gain floor -100"), low, high) > 0.6


def test_boards_creak_under_a_heavy_person_and_seldom_under_a_child():
    def creaks(kg):
        """The blows have died away 0.3 s after a step."""
        sound = feet(((0, f"solo floor, length 0.5, weight {kg}"), *((2 * k, "step") for k in range(20))), 40)
        return sum(np.abs(part(sound, 2 * k + 0.3, 2 * k + 0.5)).max() > 0.001 for k in range(20))

    assert creaks(15) <= 3 and creaks(300) >= 10


def test_only_water_splashes():
    assert [name for name in SURFACES if feet(f"solo splash, surface {name}, step", 1).any()] == ["water"]


def test_a_harder_shoe_is_brighter_and_a_soft_one_quieter():
    sound = {shoe: feet(f"surface stone, shoe {shoe}, speed 1.4, gain clothes -100") for shoe in SHOES}
    assert centroid(sound["heels"]) > 1.3 * centroid(sound["leather"]) > 1.69 * centroid(sound["boot"])
    assert db(sound["leather"]) > db(sound["trainer"]) + 4 > db(sound["bare"]) + 7


@pytest.mark.parametrize("surface", ("wood", "gravel"))
def test_a_heavier_person_is_louder_and_lower(surface):
    child, giant = (feet(f"surface {surface}, weight {kg}, speed 1") for kg in (15, 200))
    assert db(giant) > db(child) + 8 and centroid(child) > 1.2 * centroid(giant)


@pytest.mark.parametrize("surface", SURFACES)
@pytest.mark.parametrize("shoe", ("boot", "heels"))
def test_the_heaviest_sprint_stays_below_the_ceiling(surface, shoe):
    assert 0.1 < np.abs(feet(f"surface {surface}, shoe {shoe}, weight 300, speed 10", 4)).max() < 0.7
