"""fire~: the roar of flames, the hiss of sap, and crackles."""

import numpy as np
import pytest
from support.measure import band_db, db, envelope, octave_db, onsets, part, rhythm_hz, spectrum
from support.pd import render

# The median of recordings of fires, in dB of the total.
REAL_OCTAVES = {31: -11, 63: -8, 125: -6, 250: -13, 500: -18, 1000: -18, 2000: -16, 4000: -11}


def fire(script="", seconds=10, **options):
    return render("fire~ -seed 1", seconds, script, **options).mono


def test_its_crest_is_above_24_db():
    assert 20 * np.log10(np.abs(fire()).max()) - db(fire()) > 24


def test_its_octaves_are_those_of_real_fires():
    sound = fire()
    assert {hz: octave_db(sound, hz) - db(sound) for hz in REAL_OCTAVES} == pytest.approx(REAL_OCTAVES, abs=6)


def test_the_power_of_the_roar_falls_as_the_third_power_of_frequency():
    hertz, power = spectrum(fire("solo roar"))
    above = (hertz > 250) & (hertz < 2000)
    assert np.polyfit(np.log(hertz[above]), np.log(power[above]), 1)[0] == pytest.approx(-3, abs=0.3)


@pytest.mark.parametrize("metres", (0.25, 1, 4))
def test_a_wider_fire_puffs_more_slowly(metres):
    sound = fire(f"solo roar, size {metres}", 120, rate=8000)
    assert rhythm_hz(sound, 0.4, 6, 8000, 0.05) == pytest.approx(1.5 / metres**0.5, rel=0.07)


def crackles(script="", rate=48000):
    return len(onsets(fire(f"solo crackle, {script}", 40, rate=rate), 0.01, 0.003, rate))


def test_it_crackles_as_often_at_any_sample_rate():
    assert [crackles(rate=rate) for rate in (22050, 96000)] == pytest.approx([crackles()] * 2, rel=0.15)


def test_most_crackles_are_faint_and_they_come_in_clusters():
    sound = fire("solo crackle", 40)
    times = onsets(sound, 0.01, 0.003)
    counts = np.histogram(times, 160)[0]
    assert len(times) > 8 * len(onsets(sound, 0.4, 0.003)) and counts.var() > 1.3 * counts.mean()


def test_damp_wood_hisses_and_crackles_more():
    assert db(fire("solo hiss, damp 1")) > db(fire("solo hiss, damp 0")) + 6
    assert crackles("damp 1") > 1.5 * crackles("damp 0")


def test_a_larger_fire_is_louder():
    levels = [db(fire(f"size {metres}")) for metres in (0.05, 0.2, 1, 5)]
    assert np.diff(levels).min() > 3 and np.ptp(levels) > 12


def test_it_follows_the_gusts_of_the_wind():
    gusts = render("wind~ 10 -seed 1", 60, outlets=3, rate=16000).outlets[2]
    sound = fire("solo roar", 60, signals={1: gusts}, rate=16000)
    assert np.corrcoef(envelope(sound, 1, 16000), envelope(gusts, 1, 16000))[0, 1] > 0.6


def test_a_steady_wind_fans_it():
    assert db(fire("wind 15")) > db(fire()) + 4


def test_stoking_makes_it_flare_and_then_settle():
    calm, stoked = fire(seconds=16), fire([(2, "stoke")], 16)
    assert band_db(part(stoked, 2, 4), 100, 500) > band_db(part(calm, 2, 4), 100, 500) + 3
    assert band_db(part(stoked, 12), 100, 500) == pytest.approx(band_db(part(calm, 12), 100, 500), abs=1)
