"""helicopter~: two rotors and a turbine on one shaft."""

import numpy as np
import pytest
from support.measure import centroid, db, part, peak_hz, rhythm_hz
from support.pd import render


def helicopter(script, seconds=4):
    return render("helicopter~ -seed 1", seconds, script).mono


@pytest.mark.parametrize("rpm, blades", [(324, 2), (258, 4)])
def test_it_pulses_at_the_blade_rate_and_the_tail_keeps_its_ratio(rpm, blades):
    hertz, script = blades * rpm / 60, f"rpm {rpm}, blades {blades}"
    assert rhythm_hz(helicopter(script), 4, 1.5 * hertz) == pytest.approx(hertz, rel=0.01)
    assert peak_hz(helicopter(f"solo tail, {script}"), 30, 70) == pytest.approx(10.2 * rpm / 60, rel=0.01)


def test_the_crest_rises_in_a_descent():
    def crest(sound):
        return 20 * np.log10(np.percentile(np.abs(sound), 99.9)) - db(sound)

    assert crest(helicopter("descent 5")) > crest(helicopter("descent 0")) + 1.5
    assert not helicopter("solo slap, descent -5").any()


def test_there_is_no_dc():
    sound = helicopter("descent 5")
    assert 20 * np.log10(abs(sound.mean())) < db(sound) - 40


def test_airspeed_sharpens_the_thump_and_load_makes_it_louder():
    assert centroid(helicopter("solo thump, airspeed 70")) > 1.6 * centroid(helicopter("solo thump"))
    assert db(helicopter("load 1")) > db(helicopter("load 0")) + 6


def test_it_takes_seconds_to_spool_up():
    sound = helicopter([(0, "rpm 0"), (0.1, "rpm 324")], 14)
    assert rhythm_hz(part(sound, 12), 4, 15) > 10.3 and db(part(sound, 0.5, 1.5)) < db(part(sound, 12)) - 12
