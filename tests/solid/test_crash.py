"""crash~: from a nudge to a wreck, and a scrape."""

import numpy as np
import pytest
from support.measure import centroid, db, onsets, part
from support.pd import render


def crash(script, seconds=3, seed=1):
    return render(f"crash~ -seed {seed}", seconds, script).mono


def test_the_energy_follows_the_square_of_a_low_speed():
    assert db(crash("hit 0.2")) - db(crash("hit 0.1")) == pytest.approx(6, abs=0.5)


def test_faster_blows_are_louder_and_brighter():
    sounds = [crash(f"hit {speed}") for speed in (1, 4, 16)]
    assert np.all(np.diff([db(sound) for sound in sounds]) > 6)
    assert np.all(np.diff(np.log([centroid(sound) for sound in sounds])) > 0.15)


def test_faster_blows_have_more_clicks():
    def clicks(speed):
        sounds = [crash(f"solo crumple, length 0.25, hit {speed}", 1, seed) for seed in range(1, 5)]
        return sum(len(onsets(sound, 0.1, 0.001)) for sound in sounds)

    assert clicks(16) > 1.5 * clicks(1.5)


@pytest.mark.parametrize("layer, harmless, harmful", [("crumple", 1, 3), ("debris", 3, 5), ("glass", 6, 9)])
def test_nothing_breaks_below_its_speed(layer, harmless, harmful):
    assert not crash(f"solo {layer}, hit {harmless}").any()
    assert db(crash(f"solo {layer}, hit {harmful}")) > -65


def test_a_wreck_goes_on_for_over_a_second_and_a_nudge_does_not():
    wreck, nudge = crash("hit 20", 5), crash("hit 1")
    assert db(part(wreck, 1, 1.5)) > -60 and not part(wreck, 4.5).any()
    assert np.abs(part(nudge, 1)).max() < 1e-4 < np.abs(nudge).max()


def test_a_hit_in_every_frame_does_not_pile_up():
    sound = crash([(frame / 60, "hit 50") for frame in range(120)])
    assert -25 < db(sound) < -14 and np.mean(np.abs(sound) > 0.7) < 1e-4


def test_a_scrape_gets_louder_and_brighter_with_speed():
    slow, middling, fast = (crash(f"scrape {speed}") for speed in (0.5, 5, 30))
    assert db(fast) > db(slow) + 12
    assert centroid(fast) > 1.5 * centroid(middling) > 2.25 * centroid(slow)


def test_a_scrape_stops_at_rest():
    sound = crash([(0, "scrape 10"), (1, "scrape 0")])
    assert db(part(sound, 0.5, 1)) > -35 and not part(sound, 2).any()
