"""gunshot~."""

import functools

import numpy as np
import pytest
from support.measure import centroid, db, envelope, filtered, onsets, part
from support.pd import render

GUNS = {"pistol": 0.0003, "rifle": 0.00055, "shotgun": 0.0011}  # and Friedlander's T, from the side
SOUND_MPS, RIFLE_MACH = 343, 2.6


@functools.cache
def shot(script, seconds=3, seed=1):
    return render(f"gunshot~ -seed {seed}", seconds, script, outlets=2).outlets


def mid(script, seconds=3, seed=1):
    return shot(script, seconds, seed).mean(axis=0)


def begins(sound):
    return np.flatnonzero(sound)[0] / 48000


def lasts(sound):
    """Until it has given 99 % of its energy."""
    return np.searchsorted(np.cumsum(sound ** 2), 0.99 * np.sum(sound ** 2)) / 48000


def brightness(sound):
    return centroid(np.pad(sound, 4800))


@pytest.mark.parametrize("metres", (1, 100, 2000))
def test_it_sounds_at_once(metres):
    assert onsets(mid(f"distance {metres}, bang"), 0.1)[0] < 0.003


@pytest.mark.parametrize("gun, seconds", GUNS.items())
def test_the_blast_peaks_at_one_over_two_pi_t_and_has_no_area(gun, seconds):
    sound = mid(f"solo shock, preset {gun}, distance 1, bang", 0.1)
    direct = part(sound, 0, 0.006)  # the ground's reflection comes after 6.3 ms
    assert np.argmax(np.abs(np.fft.rfft(direct, 48000))) == pytest.approx(1 / (2 * np.pi * seconds), rel=0.15)
    assert abs(sound.sum()) < 0.01 * np.abs(sound).sum()


def test_the_ground_reflects_it_by_the_geometry():
    first, second = onsets(np.maximum(mid("solo shock, distance 4, bang", 0.1), 0), 0.2, 0.001)
    assert second - first == pytest.approx((5 - 4) / SOUND_MPS, abs=0.0001)


@pytest.mark.parametrize("metres, degrees", ((100, 0), (300, 10), (1000, 40)))
def test_the_crack_comes_at_once_and_leads_the_shot_by_the_geometry(metres, degrees):
    """The soonest way to the listener: with the bullet up to some point, and from there through the air."""
    ahead, aside = metres * np.cos(np.radians(degrees)), metres * np.sin(np.radians(degrees))
    flown = np.linspace(0, ahead, 10000)
    lead = (metres - np.min(flown / RIFLE_MACH + np.hypot(ahead - flown, aside))) / SOUND_MPS
    script = f"preset rifle, distance {metres}, angle {degrees}, bang"
    assert begins(mid(f"solo crack, {script}")) < 0.001
    assert begins(mid(f"solo shock, {script}")) == pytest.approx(lead, abs=0.001)


def test_only_a_rifle_cracks_and_only_downrange():
    assert mid("solo crack, preset rifle, angle 60, bang", 0.1).any()
    for script in ("preset rifle, angle 70", "preset pistol, angle 0", "preset shotgun, angle 0"):
        assert not mid(f"solo crack, {script}, bang", 0.1).any()


def test_600_rounds_a_minute_are_100_ms_apart_until_the_trigger_is_let_go():
    times = onsets(mid(((0, "solo shock"), (0.1, "auto 600"), (2.05, "auto 0"))))
    assert len(times) == 20 and times[0] == pytest.approx(0.1, abs=0.002)
    assert np.diff(times) == pytest.approx(0.1, abs=0.0015)


def test_each_automatic_round_stands_out():
    level = envelope(filtered(part(mid("preset rifle, auto 600"), 1, 3), 1000, 8000))
    assert 20 * np.log10(np.percentile(level, 95) / np.percentile(level, 10)) > 8


def test_no_round_is_lost_between_its_crack_and_its_shot():
    script = ((0, "solo shock, preset rifle, distance 2000, angle 0, auto 1500"), (3.98, "auto 0"))
    assert len(onsets(mid(script, 8), 0.2)) == 100


def test_larger_guns_are_lower_and_louder():
    pistol, rifle, shotgun = (mid(f"preset {gun}, bang") for gun in GUNS)
    assert brightness(pistol) > 1.2 * brightness(rifle) > 1.44 * brightness(shotgun)
    assert db(pistol) + 2 < min(db(rifle), db(shotgun))


@pytest.mark.parametrize("gun", GUNS)
def test_distance_makes_it_quieter_duller_and_longer(gun):
    near, middle, far = (mid(f"preset {gun}, distance {metres}, bang") for metres in (10, 200, 2000))
    assert db(near) > db(middle) + 4 > db(far) + 12
    assert brightness(near) > 1.3 * brightness(middle) > 1.69 * brightness(far)
    assert 1.44 * lasts(near) < 1.2 * lasts(middle) < lasts(far)


def test_the_echo_darkens_and_differs_between_the_ears():
    left, right = shot("solo echo, preset rifle, bang")
    assert centroid(part(left, 0, 0.3)) > 1.15 * centroid(part(left, 1.5, 3))
    assert np.corrcoef(left, right)[0, 1] < 0.6


def test_a_shotgun_is_pumped_after_the_shot_and_that_is_heard_only_near_by():
    near, far = (mid(f"solo action, preset shotgun, distance {metres}, bang", 1) for metres in (1, 100))
    assert onsets(near, 0.15, 0.05) == pytest.approx([0.42, 0.56], rel=0.15)
    assert db(near) > db(far) + 20


@pytest.mark.parametrize("gun", GUNS)
@pytest.mark.parametrize("metres", (1, 10))
@pytest.mark.parametrize("rounds", (60, 600, 1500))
def test_automatic_fire_stays_below_the_ceiling(gun, metres, rounds):
    assert 0.2 < np.abs(shot(f"preset {gun}, distance {metres}, angle 0, auto {rounds}", 4)).max() < 0.7


def test_so_does_a_bang_in_every_frame_of_a_game():
    script = ((0, "preset shotgun, distance 1, angle 0"), *((frame / 120, "bang") for frame in range(240)))
    assert 0.2 < np.abs(shot(script)).max() < 0.7
