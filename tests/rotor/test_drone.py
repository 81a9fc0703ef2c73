"""drone~: four rotors that beat, each on its own motor."""

import numpy as np
import pytest
from support.measure import band_db, centroid, db, envelope, filtered, part, peak_hz, rhythm_hz, spectrum
from support.pd import render

HOVER_BLADE_HZ = 185


def drone(script, seconds=3, flags="", **options):
    return render(f"drone~ -seed 1 {flags}", seconds, script, **options).mono


def alone(rotor, factor=1):
    return "motors " + " ".join(f"{factor * (other == rotor):g}" for other in range(4))


def rotor_hz(script):
    return peak_hz(drone(f"solo rotors, wander 0, {script}", 1), 30, 5000)


@pytest.mark.parametrize("rpm, blades", [(5550, 2), (3000, 2), (11000, 2), (5550, 3)])
def test_the_pitch_is_the_blade_rate(rpm, blades):
    assert rotor_hz(f"rpm {rpm}, blades {blades}") == pytest.approx(blades * rpm / 60, rel=0.025)


def test_the_four_rotors_are_a_few_hertz_apart():
    gaps = np.diff(sorted(rotor_hz(alone(rotor)) for rotor in range(4)))
    assert gaps.min() > 1 and gaps.sum() < 10


def test_so_they_beat():
    one, four = (envelope(part(filtered(drone(f"solo rotors, wander 0, {motors}"), 140, 240), 0.2), 0.027)
                 for motors in (alone(0), "motors 1"))
    assert one.max() / one.min() < 1.1 and four.max() / four.min() > 3


def test_a_rotor_has_every_harmonic_and_each_is_weaker_than_the_last():
    sound = drone(f"solo rotors, wander 0, {alone(0)}")
    hertz = peak_hz(sound, 100, 300)
    levels = [band_db(sound, n * hertz - 25, n * hertz + 25) for n in range(1, 17)]
    assert np.all(np.diff(levels) < 0) and levels[-1] > levels[0] - 20
    assert levels[7] - levels[15] == pytest.approx(6, abs=1.5)


@pytest.mark.parametrize("rotor", range(4))
def test_each_rotor_follows_its_own_motor(rotor):
    assert rotor_hz(alone(rotor, 1.2)) / rotor_hz(alone(rotor)) == pytest.approx(1.2, rel=0.005)


def test_a_roll_splits_the_pitch_in_two():
    sound = drone([(0, "solo rotors"), (1, "motors 1.15 0.85 1.15 0.85")], 4)

    def near(factor, start, end):
        hertz = factor * HOVER_BLADE_HZ
        return band_db(part(sound, start, end), 0.95 * hertz, 1.05 * hertz, resolution=2)

    assert near(1, 0, 1) > max(near(1.15, 0, 1), near(0.85, 0, 1)) + 15
    assert near(1, 2, 4) < min(near(1.15, 2, 4), near(0.85, 2, 4)) - 10


def test_a_rotor_wanders_by_a_few_percent():
    sound = drone(f"solo rotors, {alone(0)}", 6)
    pitches = [peak_hz(part(sound, at, at + 0.1), 150, 220) for at in np.arange(0, 5.9, 0.1)]
    assert 0.02 < np.ptp(pitches) / HOVER_BLADE_HZ < 0.09


def test_the_level_rises_15_db_for_each_doubling_and_then_stays_safe():
    slow, fast, fastest = (drone(f"solo rotors, rpm {rpm}") for rpm in (4000, 8000, 30000))
    assert db(fast) - db(slow) == pytest.approx(15, abs=1.5)
    assert db(fast) < db(fastest) < -14 and np.mean(np.abs(fastest) > 0.7) < 1e-4


def test_turbulence_is_faint_and_the_rotors_are_the_loudest_layer():
    rotors, turbulence, downwash, whine = (db(drone(f"solo {layer}"))
                                           for layer in ("rotors", "turbulence", "downwash", "whine"))
    assert turbulence < rotors - 14 and whine < rotors - 10 and downwash < rotors - 4


@pytest.mark.parametrize("rpm", (4000, 8000))
def test_turbulence_pulses_with_the_blades(rpm):
    sound = drone(f"solo turbulence, wander 0, rpm {rpm}, {alone(1)}")
    assert rhythm_hz(sound, 20, 900) == pytest.approx(rotor_hz(f"rpm {rpm}, {alone(1)}"), rel=0.005)


@pytest.mark.parametrize("layer", ("turbulence", "downwash"))
def test_the_air_is_never_steady_and_follows_the_rotors(layer):
    hover, slow, rolling = (drone(f"solo {layer}, {script}", 6)
                            for script in ("rpm 5550", "rpm 2775", "motors 1.1 0.9 1.1 0.9"))
    level = envelope(hover, 0.1)
    assert level.max() / level.min() > 2
    assert db(slow) < db(hover) - 10 and centroid(slow) < 0.8 * centroid(hover)
    assert db(rolling) > db(hover) + 2


def test_the_whine_follows_the_motor_whatever_the_blades():
    whine_hz = peak_hz(drone(f"solo whine, wander 0, blades 3, {alone(2)}", 1), 1000, 3000)
    assert whine_hz == pytest.approx(24 * rotor_hz(f"blades 1, {alone(2)}"), rel=0.002)


@pytest.mark.parametrize("layer, order", [("rotors", 2), ("whine", 12)])
@pytest.mark.parametrize("rpm, rate",
                         [(5550, 48000), (13000, 44100), (27000, 48000), (5550, 22050), (14000, 22050)])
def test_aliases_are_60_db_down(layer, order, rpm, rate):
    sound = part(drone(f"solo {layer}, wander 0, rpm {rpm}, {alone(1)}", 2, rate=rate), 0.5, rate=rate)
    second = 2 * order * rpm / 60
    fundamental = peak_hz(sound, 0.95 * second, 1.05 * second, rate) / 2
    hertz, power = spectrum(sound, rate, 1)
    between = np.abs(hertz - fundamental * np.round(hertz / fundamental)) > 8
    assert power[between].max() < 1e-6 * power.max()


def test_the_rotors_run_down_without_a_click():
    sound = drone([(1, "rpm 0")])
    assert db(part(sound, 1.03, 1.06)) > db(part(sound, 0, 1)) - 12 > db(part(sound, 1.2, 1.3))
    assert not part(sound, 2).any()
