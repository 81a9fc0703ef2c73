"""gearbox~: its shifts, and its own sound."""

import numpy as np
import pytest
from support.measure import band_db, db, onsets, part, peak_hz
from support.pd import render

RATE = 12000
RATIOS = np.array([4.17, 2.34, 1.52, 1.14, 0.87, 0.69])
RPM_A_MPS = 60 / (2 * np.pi * 0.32) * 3.5


def drive(script, seconds=1, rate=RATE, **options):
    """The sound, the rpm and the load."""
    return render("gearbox~ -seed 1", seconds, script, outlets=3, rate=rate, **options).outlets


def shifts(rpm):
    """When the rpm begins to fall, and from where."""
    steps = np.diff(rpm[::64]) < -2
    starts = 64 * np.flatnonzero(steps[1:] & ~steps[:-1])
    return starts / RATE, rpm[starts]


def test_rpm_is_speed_times_the_ratios_over_the_radius():
    assert drive("speed 30, gear 3")[1, -1] == pytest.approx(30 * RPM_A_MPS * 1.52, rel=1e-4)
    rpm = drive("speed 30, gear 8, ratios 3 2, final 4, radius 0.5")[1, -1]
    assert rpm == pytest.approx(9.549 * 30 * 2 * 4 / 0.5, rel=1e-3)


def test_from_rest_the_engine_flares_and_waits_for_the_car():
    rpm = drive([(0.5, "throttle 1")], 2)[1]
    assert round(rpm[0]) == 800 and 2000 < rpm[-1] < 2500 and (np.diff(rpm) >= 0).all()


def test_first_to_second_drops_the_rpm_to_056_with_the_torque_cut():
    _, rpm, load = drive([(0, "speed 14, throttle 1, gear 1"), (0.5, "gear 2")])
    assert rpm[-1] / rpm[0] == pytest.approx(0.56, abs=0.01)
    assert 0.2 < np.mean((rpm < rpm[0] - 1) & (rpm > rpm[-1] + 1)) < 0.5
    assert load[0] == load[-1] == 1 and 0.5 <= load.min() < 0.7


@pytest.mark.parametrize("throttle, low, high", [(0.1, 1900, 2400), (1, 6300, 6800)])
def test_it_shifts_up_early_on_a_light_throttle_and_late_on_a_full_one(throttle, low, high):
    _, rpms = shifts(drive(f"throttle {throttle}, ramp speed 80 30000", 30)[1])
    assert len(rpms) == 5 and (low < rpms).all() and (rpms < high).all()


@pytest.mark.parametrize("throttle", (0, 0.3, 0.6, 1))
def test_it_never_hunts(throttle):
    """The speed wobbles by 4 % around each shift point, where hunting would be likeliest."""
    time = np.arange(6 * RATE) / RATE
    up_rpm = 800 + 6000 * (0.2 + 0.76 * throttle**1.5)
    for speed in up_rpm / RPM_A_MPS / RATIOS[:-1]:
        wobbling = speed * (1 - 0.04 * np.cos(4 * np.pi * time))
        sound = drive(f"throttle {throttle}, solo clunk", 6, signals={0: wobbling})[0]
        assert len(onsets(sound, 0.3, 0.15, RATE)) == 1


def test_a_tapped_pedal_does_not_make_it_hunt():
    script = [(0, "speed 25")] + [(0.25 * step, f"throttle {1 - step % 2}") for step in range(20)]
    rpm = drive(script, 5)[1]
    assert rpm.min() > 3000 and (np.diff(rpm) <= 0).all()


def test_it_kicks_down_within_half_a_second():
    rpm = drive([(0, "speed 25, throttle 0.15"), (1, "throttle 1")], 3)[1]
    assert rpm[0] < 2400 and rpm[round(1.5 * RATE)] == pytest.approx(rpm[-1]) and 3800 < rpm[-1] < 6500


def test_it_is_never_below_idle_or_above_the_limiter():
    chance = np.random.default_rng(1)
    script = [(0.3 * step, f"speed {chance.uniform(-10, 70)}, throttle {chance.random()}, "
                           f"gear {chance.choice(['auto', 'auto', -1, 0, 1, 6])}") for step in range(50)]
    script += [(15, "gear 6, throttle 0, ramp speed 0 1000")]
    rpm = drive([(0, "idle 900, limiter 5000")] + script, 18)[1]
    assert 900 <= rpm.min() < 901 and 4900 < rpm.max() <= 5000


def test_in_neutral_it_revs_freely_into_the_limiter():
    _, rpm, load = drive([(0, "gear 0, speed 30"), (0.2, "throttle 1")], 3)
    assert round(rpm[0]) == 800 and rpm[-1] > 6600 and set(part(load, 2.5, rate=RATE)) == {0, 1}


def test_the_overrun_has_no_load():
    assert drive("speed 30")[2, -1] == 0 and drive("speed 0")[2, -1] == pytest.approx(0.2, abs=0.001)


def test_an_electric_motor_follows_the_road_from_rest():
    rpm = drive("idle 0, limiter 16000, ratios 1, final 9, radius 0.33, throttle 1, ramp speed 27.78 500")[1]
    assert rpm[0] < 100 and rpm[-1] == pytest.approx(7235, rel=0.002)


def test_a_games_own_rpm_and_load_pass_through_until_they_are_taken_back():
    _, rpm, load = drive([(0, "speed 30, gear 3, rpm 9000, load 0.7"), (0.5, "rpm -1, load -1")])
    assert (rpm[0], load[0]) == pytest.approx((9000, 0.7))
    assert (rpm[-1], load[-1]) == pytest.approx((30 * RPM_A_MPS * 1.52, 0), rel=1e-4)


def test_37_teeth_at_3000_rpm_mesh_at_1850_hz_with_sidebands():
    sound = drive(f"solo gears, gear 3, throttle 0.2, speed {3000 / RPM_A_MPS / 1.52}", 2, 48000)[0]
    assert peak_hz(sound, 100, 10000) == pytest.approx(1850, rel=0.002)
    assert peak_hz(sound, 1880, 1930) == pytest.approx(1900, abs=1)
    assert band_db(sound, 1890, 1910) > band_db(sound, 1915, 1935) + 10


def test_the_final_drive_follows_the_road_whatever_the_gear():
    for gear in (2, 5):
        sound = drive(f"solo axle, speed 20, gear {gear}", 1, 48000)[0]
        assert peak_hz(sound, 100, 10000) == pytest.approx(13 * 20 * RPM_A_MPS / 60, rel=0.005)


def test_torque_reverse_and_straight_teeth_are_louder():
    def level(script):
        return db(drive(f"solo gears, speed 5, throttle 1, {script}", 1, 48000)[0])

    usual = level("gear 1")
    assert level("gear 1, throttle 0") < usual - 8
    assert level("speed -5") > usual + 10 and level("whine 1") > usual + 10


def test_a_gear_is_reported_as_it_was_given():
    console = render("gearbox~ -gear -1", 0.01, "print, gear 9, gear 2.5", quiet=False).console
    assert any(line.startswith("  gear -1 (one of auto -1 0 1") for line in console)
    assert sum(line.startswith("error") for line in console) == 2
