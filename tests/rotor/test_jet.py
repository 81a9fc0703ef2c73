"""jet~: a roar behind, a fan in front, and two spools."""

import numpy as np
import pytest
from scipy.stats import skew
from support.measure import centroid, db, octave_db, part, peak_hz, spectrum
from support.pd import render


def jet(script, seconds=3):
    return render("jet~ -seed 1", seconds, script).mono


def lever(share_of_full_speed):
    return f"throttle {(share_of_full_speed - 0.33) / 0.67:g}"


def test_the_roar_gains_24_db_for_a_doubling_until_it_is_compressed():
    slow, fast = (db(jet(f"solo roar, {lever(share)}")) for share in (0.33, 0.33 * 2**0.5))
    assert 2 * (fast - slow) == pytest.approx(24, abs=1.5)


def test_an_exhaust_of_300_m_a_second_peaks_near_100_hz():
    hertz, power = spectrum(jet(f"solo roar, angle 150, {lever(300 / 420)}", 10), resolution=10)
    assert 75 < hertz[np.argmax(np.convolve(power, np.ones(5), "same"))] < 125


def test_the_roar_is_loudest_and_darkest_behind_and_the_fan_in_front():
    front, behind = (jet(f"solo roar, throttle 1, angle {angle}") for angle in (0, 150))
    assert db(behind) > db(front) + 6 and centroid(behind) < 0.8 * centroid(front)
    assert db(jet("solo fan, angle 0")) > db(jet("solo fan, angle 150")) + 9


def test_it_buzzes_only_at_high_speed_and_at_multiples_of_the_shaft_rate():
    assert not jet("solo buzz, throttle 0.6").any()
    order = peak_hz(jet("solo buzz, throttle 1"), 400, 1200) / 85
    assert order == pytest.approx(round(order), abs=0.05)


def test_the_core_leads_the_fan_and_they_take_about_five_seconds():
    def done(layer, idle_hz, full_hz, at):
        sound = jet([(0, f"solo {layer}, throttle 0, angle 0"), (0.1, "throttle 1")], at + 0.1)
        hertz = peak_hz(part(sound, at, at + 0.05), 1.1 * idle_hz, 1.02 * full_hz)
        return (hertz - idle_hz) / (full_hz - idle_hz)

    assert done("core", 4560, 7600, 1.5) > done("fan", 673, 2040, 1.5) + 0.1
    assert 0.9 < done("fan", 673, 2040, 5) < 0.98


def test_the_afterburner_crackles_on_one_side():
    dry, lit = (jet(f"throttle 1, angle 150, afterburner {on}") for on in (0, 1))
    assert abs(skew(dry)) < 0.1 and skew(jet("solo crackle, throttle 1, afterburner 1")) > 0.4
    assert octave_db(lit, 4000) > octave_db(dry, 4000) + 3
