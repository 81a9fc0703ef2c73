"""outboard~: each fact of its recipe, on the layer that carries it."""

import numpy as np
import pytest
from scipy import signal
from support.measure import band_db, db, filtered, inharmonic_db, part, peak_hz, rhythm_hz, share
from support.pd import render

CALM = "-waves 0 -roughness 0"


def layer(name, throttle, flags=CALM, seconds=3, script=()):
    return part(render(f"outboard~ {throttle} -seed 1 -solo {name} {flags}", seconds, script).mono, 0.2)


def rpm_course(sound, low_hz, high_hz):
    """From the firing rate, which is three times that of the crank; 100 values a second."""
    phase = np.unwrap(np.angle(signal.hilbert(filtered(sound, low_hz, high_hz))))
    return np.diff(phase[::480]) * 100 / (2 * np.pi) * 20


@pytest.mark.parametrize("throttle, rpm", [(0, 1300), (0.5, 3450), (1, 5600)])
def test_a_four_stroke_v6_fires_three_times_a_turn(throttle, rpm):
    assert peak_hz(layer("exhaust", throttle), 20, 500) == pytest.approx(rpm / 20, rel=0.002)


def test_the_rpm_follows_the_lever_in_three_tenths_of_a_second():
    rpm = rpm_course(layer("exhaust", 0.6, script=[(1.2, "throttle 1")]), 150, 330)
    assert np.argmax(rpm[50:] > 3880 + 0.632 * 1720) / 100 - 0.5 == pytest.approx(0.3, abs=0.04)


def test_the_pulses_have_a_duty_of_30_percent():
    sound = layer("exhaust", 0)
    harmonics = np.array([band_db(sound, 65 * k - 10, 65 * k + 10, resolution=2) for k in range(1, 5)])
    ideal = 20 * np.log10(np.abs(np.sinc(0.3 * np.arange(1, 5))))
    assert harmonics - harmonics[0] == pytest.approx(ideal - ideal[0], abs=1)


@pytest.mark.parametrize("throttle, firing_hz, corner_hz", [(0, 65, 900), (1, 280, 2000)])
def test_the_exhaust_is_a_resonant_low_pass_that_rises_with_rpm(throttle, firing_hz, corner_hz):
    sound = layer("exhaust", throttle)
    orders = np.array([k for k in range(1, int(2 * corner_hz / firing_hz)) if k % 10])
    levels = np.array([band_db(sound, firing_hz * k - 10, firing_hz * k + 10, resolution=2) for k in orders])
    response = levels - 20 * np.log10(np.abs(np.sinc(0.3 * orders)))
    assert orders[np.argmax(response)] * firing_hz == pytest.approx(0.9 * corner_hz, rel=0.1)
    assert response.max() - response[0] == pytest.approx(4.5, abs=1)  # the peak of a Q of 1.6


def test_the_whine_is_a_sawtooth_that_follows_the_rpm():
    slow, fast = layer("whine", 0), layer("whine", 1)
    hertz = peak_hz(slow, 50, 5000)
    assert peak_hz(fast, 50, 5000) / hertz == pytest.approx(5600 / 1300, rel=0.005)
    assert db(fast) > db(slow) + 6
    harmonics = np.array([band_db(slow, hertz * k - 10, hertz * k + 10, resolution=2) for k in range(1, 5)])
    assert harmonics - harmonics[0] == pytest.approx(-20 * np.log10(np.arange(1, 5)), abs=1)


def test_the_rattle_is_high_keyed_by_the_pulses_and_grows_with_throttle():
    idle, full = layer("rattle", 0), layer("rattle", 1)
    assert share(idle, 2500, 24000) > 0.85 and db(full) > db(idle) + 6
    assert rhythm_hz(idle, 20, 100) == pytest.approx(65, rel=0.01)


def test_the_burble_is_low_keyed_by_the_pulses_and_loudest_at_idle():
    idle = layer("burble", 0, seconds=20)
    assert share(idle, 0, 160) > 0.85 and db(idle) > db(layer("burble", 0.5)) + 6 > db(layer("burble", 1)) + 8
    assert rhythm_hz(idle, 55, 100, resolution=0.2) == pytest.approx(65, rel=0.01)


def test_the_hull_slaps_and_the_rpm_flickers_by_a_few_percent():
    rough, calm = (rpm_course(layer("exhaust", 1, f"-roughness 0 -waves {waves}", 11), 220, 340)[30:-30]
                   for waves in (1, 0))
    assert peak_hz(rough - rough.mean(), 0.3, 10, 100, 0.1) == pytest.approx(1.4, rel=0.02)
    assert 0.02 < np.ptp(rough) / 5600 < 0.08 and np.ptp(calm) / 5600 < 0.002


@pytest.mark.parametrize("name", ("exhaust", "whine"))
@pytest.mark.parametrize("rate", (44100, 48000))
def test_aliasing_stays_sixty_decibels_down(name, rate):
    sound = render(f"outboard~ 1 -full 5587 -solo {name} {CALM}", 3, rate=rate).mono
    assert inharmonic_db(part(sound, 0.5, rate=rate), 5587 / 60, rate) < -60


def test_the_relief_pipe_and_the_intake_fire_with_the_engine_and_open_with_the_throttle():
    for name in ("relief", "intake"):
        idle, full = layer(name, 0), layer(name, 1)
        assert inharmonic_db(full, 280) < -50 and db(full) > db(idle) + 10
