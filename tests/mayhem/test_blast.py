"""blast~."""

import functools

import numpy as np
import pytest
from support.measure import centroid, db, onsets, part, share
from support.pd import render

SEEDS = (1, 2, 3)


@functools.cache
def both(script, seconds=5, seed=1, rate=48000):
    return render(f"blast~ -seed {seed}", seconds, script, outlets=2, rate=rate).outlets


def blast(script, seconds=5, seed=1, rate=48000):
    return both(script, seconds, seed, rate).mean(axis=0)


def lasts(sound):
    """Until it has given 95 % of its energy."""
    return np.searchsorted(np.cumsum(sound ** 2), 0.95 * np.sum(sound ** 2)) / 48000


def shock(kg, metres, seed=1):
    """Its peak, and the time until it first pulls."""
    sound = blast(f"solo shock, charge {kg}, distance {metres}, bang", 0.5, seed)
    return sound.max(), np.flatnonzero(sound < 0)[0] / 48000


def test_a_kilogram_at_ten_metres_pushes_for_4_ms():
    assert shock(1, 10)[1] == pytest.approx(0.004, rel=0.08)


@pytest.mark.parametrize("kg, metres", ((0.1, 5), (1, 10), (20, 200)))
def test_eight_times_the_charge_at_twice_the_range_is_the_same_peak_for_twice_as_long(kg, metres):
    (peak, seconds), (larger_peak, larger_seconds) = shock(kg, metres), shock(8 * kg, 2 * metres)
    assert larger_peak == pytest.approx(peak, rel=0.03)
    assert larger_seconds == pytest.approx(2 * seconds, rel=0.03)


@pytest.mark.parametrize("metres", (2, 343, 1500))
def test_a_bang_sounds_at_once_and_a_detonation_after_the_range_over_c(metres):
    assert onsets(blast(f"distance {metres}, bang"), 0.1)[0] < 0.003
    assert onsets(blast(f"distance {metres}, detonate"), 0.1)[0] == pytest.approx(metres / 343, abs=0.003)


def test_a_near_detonation_overtakes_a_far_one_and_each_keeps_its_charge():
    sound = blast(((0, "solo shock, charge 100, distance 686, detonate"),
                   (0.5, "charge 0.1, distance 34, detonate")))
    assert onsets(sound, 0.1, 0.5) == pytest.approx([0.6, 2], abs=0.01)
    assert np.sum(part(sound, 2) > 0.001) > 5 * np.sum(part(sound, 0, 2) > 0.001)


def test_a_larger_charge_is_louder_lower_and_longer():
    small, middle, large = (blast(f"debris 0, charge {kg}, bang") for kg in (0.002, 1, 500))
    assert db(small) + 12 < db(middle) + 4 < db(large)
    assert centroid(np.pad(small, 4800)) > 1.5 * centroid(np.pad(large, 4800))
    assert 2 * lasts(small) < 1.4 * lasts(middle) < lasts(large)


def test_distance_makes_it_quieter_duller_and_longer():
    near, middle, far = (np.pad(blast(f"distance {metres}, bang"), 4800) for metres in (10, 500, 5000))
    assert db(near) > db(middle) + 4 > db(far) + 12
    assert centroid(near) > 1.2 * centroid(middle) > 1.44 * centroid(far)
    assert lasts(near) < lasts(middle) < lasts(far) and 1.5 * lasts(near) < lasts(far)


def test_debris_lands_after_two_v_over_g_and_thins_out():
    """A kilogram throws it up at 1.5 to 16 m/s."""
    for seed in SEEDS:
        sound = blast("solo debris, debris 1, distance 10, bang", seed=seed)
        first, last = np.flatnonzero(np.abs(sound) > 1e-4)[[0, -1]] / 48000
        assert 2 * 1.5 / 9.81 < first < 0.45 and 2 < last < 2 * 16.5 / 9.81
        assert db(part(sound, 0.5, 1.5)) > db(part(sound, 2, 3)) + 8


def test_debris_follows_its_control_and_is_heard_near_by():
    def heard(amount, metres):
        return blast(f"solo debris, debris {amount}, distance {metres}, bang")

    assert not heard(0, 10).any()
    assert db(heard(1, 10)) > max(db(heard(0.2, 10)), db(heard(1, 500))) + 10


def test_the_fireball_swells_after_the_shock_and_sinks():
    sound = np.sqrt(np.mean([blast("solo fireball, bang", seed=seed) ** 2 for seed in SEEDS], axis=0))
    assert db(part(sound, 0, 0.01)) + 6 < db(part(sound, 0.08, 0.25))
    one = blast("solo fireball, bang")
    assert centroid(part(one, 0, 0.5)) > 1.3 * centroid(part(one, 2, 4))


@pytest.mark.parametrize("kg", (0.001, 1, 1000))
@pytest.mark.parametrize("metres", (2, 300))
def test_it_does_not_clip_and_has_no_dc_and_little_that_cannot_be_heard(kg, metres):
    for seed in SEEDS:
        sound = both(f"debris 1, charge {kg}, distance {metres}, bang", seed=seed)
        assert np.abs(sound).max() < 0.7
        assert abs(sound.mean()) < 0.01 * sound.std()
        assert share(np.pad(sound[0], 9600), 0, 35) < 0.2


@pytest.mark.parametrize("kg", (0.01, 1000))
@pytest.mark.parametrize("apart", (0.01, 0.1, 0.7))
def test_a_barrage_stays_below_the_ceiling(kg, apart):
    script = ((0, f"debris 1, charge {kg}, distance 2"), *((at, "bang") for at in np.arange(0, 4, apart)))
    assert 0.2 < np.abs(both(script)).max() < 0.7


def test_the_largest_ends_in_exact_silence():
    sound = blast("charge 1000, distance 1000, bang", 40, rate=8000)
    assert 10 < np.flatnonzero(sound)[-1] / 8000 < 30
