"""earwind~: pink noise below 500 Hz that follows the airspeed, and a canopy's flutter."""

import numpy as np
import pytest
from support.measure import centroid, db, envelope, octave_db, part, rhythm_hz, share
from support.pd import render


def ears(script, seconds=10, rate=48000):
    return render("earwind~ -seed 1", seconds, script, outlets=2, rate=rate).outlets


@pytest.mark.parametrize("rate", (22050, 48000, 192000))
def test_the_rush_is_pink_below_500_hz(rate):
    sound = ears("airspeed 40", rate=rate)[0]
    assert np.ptp([octave_db(sound, hz, rate) for hz in (63, 125, 250)]) < 2
    assert share(sound, 0, 500, rate) > 0.9 and share(sound, 2000, rate, rate) < 0.002


def test_it_grows_with_airspeed_and_stays_in_bounds():
    sounds = [ears(f"airspeed {speed}, flutter 1") for speed in (2, 5, 12, 30, 150)]
    assert np.diff([db(sound) for sound in sounds]).min() > 3
    assert np.abs(sounds[-1]).max() < 0.75


def test_it_reaches_higher_with_airspeed():
    assert centroid(ears("airspeed 40")[0]) > 1.2 * centroid(ears("airspeed 3")[0])


def test_it_is_silent_at_rest_even_with_a_canopy():
    sound = ears([(0, "airspeed 20, flutter 1"), (1, "airspeed 0")], 3)
    assert part(sound, 0, 1).any() and not part(sound, 2).any()


@pytest.mark.parametrize("script", ("speed 20", "speed -20", "speed 20 20 0 0, slip 0 0 1 1",
                                    "speed 3, groundspeed 20", "groundspeed 3, airspeed 20, speed 3"))
def test_it_follows_the_car_until_it_is_told_better(script):
    assert db(ears(script, 2)) == pytest.approx(db(ears("airspeed 20", 2)), abs=0.1)


def test_an_airspeed_of_zero_outweighs_the_car():
    assert ears("speed 20", 1).any() and not ears("speed 20, airspeed 0", 1).any()


def test_it_dies_down_as_a_sliding_car_slows():
    sound, steady = ears([(0, "speed 25"), (1, "speed 0, slip 1")], 7), ears("speed 25", 7)
    early, later = (db(part(sound, at, at + 0.4)) - db(part(steady, at, at + 0.4)) for at in (1.1, 3.5))
    assert -2 < early < 0 and -12 < later < -5 and not part(sound, 6.5).any()


def test_each_ear_has_eddies_of_its_own():
    assert 0.2 < np.corrcoef(ears("airspeed 20"))[0, 1] < 0.6


@pytest.mark.parametrize("script", ("airspeed 8, solo flutter", "airspeed 30, solo flutter", "airspeed 12"))
def test_the_canopy_flutters_at_6_hz(script):
    assert rhythm_hz(ears(f"flutter 1, {script}", 20)[0], 2, 30) == pytest.approx(6, abs=0.3)


def test_flutter_sets_the_canopys_level():
    full, half, none = (ears(f"airspeed 12, solo flutter, flutter {amount}", 3) for amount in (1, 0.5, 0))
    assert db(full) - db(half) == pytest.approx(6, abs=0.1) and np.abs(none).max() < 1e-9


def test_nine_frames_a_second_sound_like_sixty():
    def levels(frame_hz):
        times = np.arange(0, 6, 1 / frame_hz)
        return envelope(ears([(at, f"airspeed {10 + 15 * at}") for at in times], 6)[0], 0.05)

    assert np.abs(20 * np.log10(levels(9) / levels(60))).max() < 2
