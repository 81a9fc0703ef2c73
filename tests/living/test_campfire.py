"""campfire~ and daytime~: a day and a night."""

import numpy as np
import pytest
from support.measure import db, envelope, part
from support.pd import render

PER_HOUR = 4800


def day(flags=""):
    """The two outlets of daytime~ through 24 hours, as functions of the hour."""
    hours = np.arange(24 * PER_HOUR) / PER_HOUR
    outlets = render(f"daytime~ -seed 1 {flags}", 2.4, outlets=2, signals={0: hours}).outlets
    return [lambda hour, outlet=outlet: outlet[np.int_(hour * PER_HOUR)] for outlet in outlets]


@pytest.mark.parametrize("sunrise, sunset", ((6, 20), (3, 22), (10, 15)))
def test_birds_follow_the_sun_and_crickets_the_dark(sunrise, sunset):
    birds, crickets = day(f"-sunrise {sunrise} -sunset {sunset}")
    assert birds(sunrise) > 0.85 and birds(sunrise - 1.6) == 0 and birds(sunset + 1.1) == 0
    assert crickets(sunset + 1.1) > 12 and crickets(sunrise + 0.1) == 0 and crickets(sunset - 1) == 0
    hours = np.arange(0.05, 24, 0.05)
    assert np.abs(np.diff(birds(hours))).max() < 0.08
    assert np.abs(crickets(hours) - np.roll(crickets(hours), 1)).max() < 0.8, "no step, even at midnight"


def test_the_afternoon_is_quiet_and_the_crickets_thin_out():
    birds, crickets = day()
    assert 0 < 1.4 * birds(14) < birds(19.2) < 0.8 * birds(6) and 0 < crickets(4) < 0.6 * crickets(22)


def heard(hour, name, seconds=20):
    return render(f"campfire~ -seed 1 -hour {hour} -solo {name}", seconds, outlets=2).mid


def test_the_scene_has_crickets_by_night_and_a_dawn_chorus():
    assert db(heard(23, "crickets", 4)) > -42 and not heard(23, "birds", 4).any()
    assert not heard(12, "crickets", 4).any()
    dawn, noon = (np.median(envelope(heard(hour, "birds"), 0.25)) for hour in (6, 13))
    assert dawn > 0.01 and dawn > 3 * noon


@pytest.mark.parametrize("hour", (0, 6, 13, 20))
def test_the_fire_and_the_brook_are_heard_at_every_hour(hour):
    whole = render(f"campfire~ -seed 1 -hour {hour}", 8, outlets=2).mid
    assert -35 < db(whole) < -18
    assert all(db(heard(hour, name, 8)) > db(whole) - 15 for name in ("fire", "stream"))


def test_a_ramp_of_the_hour_lets_night_fall():
    sound = render("campfire~ -seed 1 -hour 18 -solo crickets", 5, "ramp hour 22 4000", outlets=2).mid
    assert not part(sound, 0, 1).any() and db(part(sound, 4)) > -42
