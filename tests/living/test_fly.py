"""fly~: the beat of the wings, and a flight that wanders, lands and takes off."""

import numpy as np
import pytest
from support.measure import centroid, db, envelope, part, peak_hz, share
from support.pd import render


def flight(flags, seconds=4, script=()):
    return render(f"fly~ -seed 1 {flags}", seconds, script).mono


def flying(sound):
    return envelope(sound, 0.05) > 0


@pytest.mark.parametrize("species, hz", (("housefly", 190), ("bee", 230), ("mosquito", 500)))
def test_the_wings_beat_at_the_rate_of_the_species(species, hz):
    sound = flight(f"-species {species} -wander 0")
    assert peak_hz(sound, 0.6 * hz, 1.5 * hz, resolution=10) == pytest.approx(hz, rel=0.05)
    assert share(sound, 300, 24000) > 0.3, "a small speaker has something to play"


def test_effort_makes_it_higher_brighter_and_louder():
    lazy, hard = (flight(f"-effort {effort} -wander 0") for effort in (0.1, 1))
    assert peak_hz(hard, 120, 290, resolution=10) > 1.2 * peak_hz(lazy, 120, 290, resolution=10)
    assert centroid(hard) > 1.2 * centroid(lazy) and db(hard) > db(lazy) + 9


def test_it_wanders_in_pitch_and_level_unless_it_is_told_to_hover():
    def spreads(wander):
        pieces = np.split(flight(f"-effort 1 -wander {wander}", 10), 50)
        return np.std([[peak_hz(piece, 150, 320, resolution=10), db(piece)] for piece in pieces], axis=0)

    assert (spreads(1) > 2.5 * spreads(0)).all()


def test_it_lands_and_takes_off_and_sits_longer_when_it_is_lazy():
    lazy, usual, panic, hovering = (flying(flight(flags, 60)) for flags in ("0.1", "0.5", "1", "-wander 0"))
    assert np.sum(usual[1:] & ~usual[:-1]) >= 4
    assert 0.4 < lazy.mean() < usual.mean() - 0.1 and panic.all() and hovering.all()


def test_no_effort_lands_it_and_any_makes_it_take_off_at_once():
    sound = flight("", 3, [(1, "effort 0"), (2, "effort 0.5")])
    assert db(part(sound, 0.9, 1)) > -50 and not part(sound, 1.5, 2).any() and db(part(sound, 2, 2.1)) > -50
