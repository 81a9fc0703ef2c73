"""fan~: air, with a line at the blade rate."""

import pytest
from support.measure import centroid, db, part, peak_hz
from support.pd import render


def fan(script, seconds=2):
    return render("fan~ -seed 1", seconds, script).mono


@pytest.mark.parametrize("rpm, blades", [(1200, 5), (2400, 3), (1800, 9)])
def test_there_is_a_line_at_the_blade_rate(rpm, blades):
    hertz = blades * rpm / 60
    sound = fan(f"rpm {rpm}, blades {blades}")
    assert peak_hz(sound, 0.6 * hertz, 1.4 * hertz) == pytest.approx(hertz, rel=0.005)


def test_the_level_rises_15_to_18_db_for_a_doubling():
    assert 15 < db(fan("rpm 1000")) - db(fan("rpm 500")) < 18.5


def test_the_centroid_follows_the_speed():
    assert centroid(fan("rpm 2400")) > 1.6 * centroid(fan("rpm 1200")) > 1.6**2 * centroid(fan("rpm 600"))


def test_a_larger_fan_is_louder_and_slower_to_spin_up():
    small, large = (fan([(0, f"rpm 0, diameter {metres}"), (0.1, "rpm 600")], 8) for metres in (0.2, 0.8))
    assert db(part(large, 7)) > db(part(small, 7)) + 12
    assert db(part(large, 1, 1.5)) - db(part(large, 7)) < db(part(small, 1, 1.5)) - db(part(small, 7)) - 8
