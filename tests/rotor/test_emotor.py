"""emotor~: lines at the shaft's orders, a speed with inertia, and an electric car's drive."""

import numpy as np
import pytest
from support.measure import band_db, centroid, db, part, peak_hz, rhythm_hz, spectrum
from support.pd import render


def motor(preset, script, seconds=2, **options):
    return render(f"emotor~ -preset {preset} -seed 1", seconds, script, **options).mono


@pytest.mark.parametrize("preset, rpm, layer, order", [
    ("toy", 9000, "shaft", 1), ("toy", 6000, "magnets", 6), ("drill", 20000, "gears", 5),
    ("vacuum", 30000, "air", 9), ("traction", 7200, "magnets", 8), ("traction", 7200, "magnets", 24),
    ("traction", 7200, "magnets", 48), ("traction", 3000, "gears", 21)])
def test_the_lines_lie_at_their_orders(preset, rpm, layer, order):
    hertz = order * rpm / 60
    sound = motor(preset, f"solo {layer}, rpm {rpm}, load 0")
    assert peak_hz(sound, 0.9 * hertz, 1.1 * hertz) == pytest.approx(hertz, rel=0.005)


def test_the_brushes_spark_at_the_segment_rate():
    sound = motor("toy", "solo brushes, rpm 3000, load 0", 4)
    assert rhythm_hz(sound, 50, 900) == pytest.approx(300, rel=0.005)


@pytest.mark.parametrize("preset", ("toy", "drill", "vacuum"))
def test_load_lowers_the_pitch_and_raises_the_noise(preset):
    free, loaded = (peak_hz(motor(preset, f"solo shaft, rpm 12000, load {n}"), 105, 210) for n in (0, 1))
    assert loaded < 0.9 * free
    free, loaded = (db(motor(preset, f"solo brushes, load {load}")) for load in (0, 1))
    assert loaded > free + 3


def test_a_mains_motor_hums_at_100_hz_whatever_its_speed():
    for rpm in (20000, 30000):
        assert peak_hz(motor("vacuum", f"solo magnets, rpm {rpm}"), 40, 150) == pytest.approx(100, abs=0.5)


def test_it_nears_its_speed_exponentially_and_coasts_to_a_stop():
    sound = motor("vacuum", [(0, "solo air, load 0, running 0"), (0.1, "running 1"), (3, "running 0")], 7.5)
    short = [4500 - peak_hz(part(sound, at, at + 0.02), 2500, 4600) for at in (0.5, 0.8, 1.1)]
    assert short[0] / short[1] == pytest.approx(short[1] / short[2], rel=0.15) and short[0] > 2 * short[1]
    assert db(part(sound, 2, 3)) - 25 < db(part(sound, 4, 4.2)) < db(part(sound, 2, 3)) - 6
    assert not part(sound, 7).any()


@pytest.mark.parametrize("rate", (22050, 48000))
def test_aliases_are_60_db_down(rate):
    sound = motor("traction", "solo magnets, rpm 33000", rate=rate)
    hertz, power = spectrum(part(sound, 0.5, rate=rate), rate, 2)
    between = np.abs(hertz - 4400 * np.round(hertz / 4400)) > 150
    assert power[between].max() < 1e-6 * power.max()


def test_the_presets_differ():
    vacuum, drill = (motor(preset, "load 0.3") for preset in ("vacuum", "drill"))
    assert centroid(drill) > 1.4 * centroid(vacuum)
    assert db(motor("toy", "load 0.3")) < min(db(vacuum), db(drill)) - 6


def test_traction_keeps_its_pitch_under_load_and_whines_with_it():
    coasting, pulling = (motor("traction", f"solo magnets, rpm 6000, load {load}") for load in (0, 1))
    assert peak_hz(pulling, 600, 1000) == pytest.approx(800, rel=0.002)
    assert db(pulling) > db(coasting) + 12


@pytest.mark.parametrize("rpm", (1500, 4500))
def test_the_inverters_sidebands_are_symmetric_about_the_carrier(rpm):
    sound, electrical = motor("traction", f"solo inverter, rpm {rpm}"), 4 * rpm / 60
    for multiple in (-4, -2, 2, 4):
        hertz = 7000 + multiple * electrical
        assert peak_hz(sound, hertz - electrical, hertz + electrical) == pytest.approx(hertz, abs=2)


def test_traction_is_silent_at_rest():
    sound = motor("traction", [(0, "rpm 2000, load 1"), (1, "rpm 0")])
    assert db(part(sound, 0, 1)) > -40 and not part(sound, 1.6).any()


def test_the_warning_rises_with_speed_and_fades_by_30_kmh():
    at_10, at_20, at_30 = (motor("traction", f"solo warning, rpm {72 * kmh}") for kmh in (10, 20, 30.1))
    assert peak_hz(at_20, 340, 460) > 1.08 * peak_hz(at_10, 340, 460)
    assert band_db(at_10, 300, 2000) > -42 and np.abs(at_30).max() < 1e-6
