"""stream~: a population of bubbles, from a brook to a waterfall."""

import numpy as np
import pytest
from support.measure import band_db, centroid, db, envelope, filtered, octave_db
from support.pd import render


def water(script="", seconds=8):
    return render("stream~ -seed 1", seconds, script, outlets=2)


def level_range(sound, seconds):
    return np.ptp(np.percentile(20 * np.log10(envelope(sound, seconds)), [5, 95]))


@pytest.mark.parametrize("script", ("flow 3", "", "flow 200, fall 1"))
def test_it_is_even_from_1_to_4_khz_and_in_time(script):
    sound = water(script).mid
    assert np.ptp([octave_db(sound, hz) for hz in (1000, 2000, 4000)]) < 4
    assert level_range(sound, 0.05) < 5


def test_twice_the_flow_has_twice_the_power_and_no_higher_bubbles():
    sounds = [water(f"flow {flow}").mid for flow in (5, 10, 20, 40)]
    assert np.diff([db(sound) for sound in sounds]) == pytest.approx(3, abs=0.5)
    assert centroid(sounds[-1]) / centroid(sounds[0]) == pytest.approx(1, abs=0.1)


def test_a_higher_fall_is_louder_deeper_and_smoother():
    brook, weir, fall = (water(f"fall {metres}").mid for metres in (0.02, 0.5, 20))
    assert db(brook) + 4 < db(weir) < db(fall) - 4
    assert band_db(fall, 100, 400) - db(fall) > band_db(brook, 100, 400) - db(brook) + 4
    assert level_range(filtered(fall, 400, 1500), 0.02) < level_range(filtered(brook, 400, 1500), 0.02) - 1.5


def test_the_largest_waterfall_is_the_loudest_and_stays_in_range():
    river, largest = (water(script).outlets for script in ("flow 500, fall 2", "flow 5000, fall 50"))
    assert db(river) < db(largest) < -16 and np.abs(largest).max() < 0.8


def test_the_eddies_lie_in_different_places():
    left, right = water("solo gurgle").outlets
    assert octave_db(left, 500) > octave_db(right, 500) + 1 and np.corrcoef(left, right)[0, 1] < 0.8
