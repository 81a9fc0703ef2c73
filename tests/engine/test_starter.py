"""starter~, and `start` on the engines."""

import numpy as np
import pytest
from orders import PRESETS
from support.measure import db, filtered, onsets, part, rhythm_hz
from support.pd import render


def starter(script, flags="", seconds=3):
    return render(f"starter~ -seed 1 {flags}", seconds, script).mono


def cranking(layer, flags=""):
    return part(starter("crank 1", f"-solo {layer} {flags}", 7), 1)


def start(box="v8~", seconds=4, flags="", seed=1):
    return render(f"{box} -seed {seed} -running 0 {flags}", seconds, [(0.1, "start")], outlets=2).outlets


def test_the_motor_follows_the_solenoid_by_20_to_50_ms():
    solenoid, motor = (starter([(0.1, "bang")], f"-solo {layer}") for layer in ("solenoid", "motor"))
    assert onsets(solenoid)[0] == pytest.approx(0.1, abs=0.004)
    assert 0.12 < np.flatnonzero(np.abs(motor) > 1e-6)[0] / 48000 < 0.15


@pytest.mark.parametrize("cylinders", (4, 6, 8))
@pytest.mark.parametrize("layer", ("compression", "gear", "motor"))
def test_every_compression_pulses_every_layer(layer, cylinders):
    expected = 200 / 120 * cylinders
    assert rhythm_hz(cranking(layer, f"-cylinders {cylinders}"), 3, 40) == pytest.approx(expected, rel=0.08)


def mean_mesh_hz(flags=""):
    """Follows the teeth's rate through each compression, by the period of every 15 ms."""
    frames = filtered(cranking("gear", flags), 150, 1500).reshape(-1, 720)
    likeness = np.fft.irfft(np.abs(np.fft.rfft(frames, 1440)) ** 2)
    return np.median(48000 / (65 + np.argmax(likeness[:, 65:240], axis=1)))


def test_the_teeth_mesh_near_530_hz():
    assert mean_mesh_hz() == pytest.approx(530, rel=0.2)


def test_a_weak_battery_slows_whine_and_rhythm_together():
    weak, full = (rhythm_hz(cranking("compression", f"-battery {charge}"), 3, 40) for charge in (0.5, 1))
    rhythm = weak / full
    assert 0.5 < rhythm < 0.8
    assert mean_mesh_hz("-battery 0.5") / mean_mesh_hz() == pytest.approx(rhythm, abs=0.12)


def test_a_flat_battery_only_chatters():
    assert len(onsets(starter("bang", "-battery 0 -solo solenoid"))) > 20
    assert np.abs(starter("bang", "-battery 0 -solo gear")).max() < 1e-6


def test_the_pinion_coasts_down_after_the_key_is_released():
    motor = starter([(0, "crank 1"), (1, "crank 0")], "-solo motor")
    assert db(part(motor, 0.5, 1)) > db(part(motor, 1.05, 1.15)) > db(part(motor, 1.2, 1.3)) + 3 > -90
    assert not part(motor, 2.2).any()


@pytest.mark.parametrize("seed", range(1, 6))
def test_a_start_cranks_catches_flares_and_idles(seed):
    sound, rpm = start(seed=seed)
    caught = np.argmax(rpm > 330) / 48000 - 0.1
    turning = part(rpm, 0.3, 0.55)
    assert 0.5 < caught < 1.2
    assert turning.mean() == pytest.approx(200, rel=0.1) and np.ptp(turning) > 40
    assert 1250 < rpm.max() < 1550 and part(rpm, 3.5) == pytest.approx(750, rel=0.02)
    assert not part(start(flags="-solo starter", seed=seed)[0], 3).any() and db(part(sound, 3)) > -40


def test_the_first_firings_come_late_and_unevenly():
    sound, rpm = start(flags="-solo exhaust")
    caught = np.argmax(rpm > 330) / 48000
    assert db(part(sound, 0.3, 0.55)) < db(part(sound, caught, caught + 0.3)) - 10
    assert len({np.argmax(start(seed=seed)[1] > 330) for seed in range(4)}) == 4


@pytest.mark.parametrize("preset", PRESETS)
def test_every_engine_starts(preset):
    rpm = start(f"engine~ -preset {preset}", 6)[1]
    assert part(rpm, 5.5) == pytest.approx(PRESETS[preset].idle, rel=0.03)


def test_a_weak_battery_starts_late_or_not_at_all():
    late, never = (start(seconds=5, flags=f"-battery {charge}") for charge in (0.4, 0.2))
    assert np.argmax(late[1] > 330) > 1.4 * np.argmax(start()[1] > 330)
    assert db(part(never[0], 1, 2.5)) > -50 and never[1].max() < 200 and not part(never[0], 4.5).any()


def test_start_leaves_a_running_engine_alone():
    with_start, without = (render("v8~ -seed 1", 2, script).mono for script in ([(1, "start")], ()))
    assert without.any() and np.array_equal(with_start, without)
