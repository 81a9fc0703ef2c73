"""v8~: orders, load, limiter, backfire, throttle and stop."""

import numpy as np
import pytest
from orders import order_db, steady
from support.measure import (band_db, centroid, db, envelope, inharmonic_db, onsets, part, peak_hz, share)
from support.pd import render

SPEEDS = (750, 1300, 2100, 3000, 4400, 6200)


def v8(seconds, script=(), flags=""):
    return render(f"v8~ -seed 1 {flags}", seconds, script, outlets=2).outlets


@pytest.mark.parametrize("rpm", SPEEDS)
@pytest.mark.parametrize("load", (0.2, 1))
def test_order_four_leads_and_the_half_orders_burble(rpm, load):
    sound = steady("v8~", rpm, f"-load {load}")
    for take, wander in ((sound, 0.01), (steady("v8~", rpm, f"-load {load} -roughness 0"), 0.002)):
        assert peak_hz(take, 0.9 * rpm / 15, 1.1 * rpm / 15) == pytest.approx(rpm / 15, rel=wander)
    assert order_db(sound, rpm, 4) > max(order_db(sound, rpm, order) for order in (1, 2, 3, 5, 6)) + 6
    assert abs(order_db(sound, rpm, 1.5, 2.5) - order_db(sound, rpm, 4)) < 12


@pytest.mark.parametrize("rpm", SPEEDS)
def test_full_load_is_louder_than_overrun_and_its_pulses_are_brighter(rpm):
    loaded, overrun = (steady("v8~", rpm, f"-load {load}") for load in (1, 0))
    assert 8 < db(loaded) - db(overrun) < 20
    assert centroid(loaded) > centroid(overrun)


def test_it_is_deep():
    assert share(steady("v8~", 750), 20, 250) > 0.7 and share(steady("v8~", 3000, "-load 1"), 20, 500) > 0.7


@pytest.mark.parametrize("rpm", (750, 3000))
def test_the_half_order_layer_has_odd_multiples_and_nothing_below_hearing(rpm):
    sound = steady("v8~", rpm, "-solo halforder")
    assert order_db(sound, rpm, 0.5, 1.5, 2.5, 3.5) > db(sound) - 0.1
    assert band_db(sound, 0, 17, resolution=0.5) < db(sound) - 40
    if rpm == 3000:
        assert order_db(sound, rpm, 0.5) > db(sound) - 8


@pytest.mark.parametrize("rate", (22050, 44100, 48000))
@pytest.mark.parametrize("rpm", (3137, 6871, 8999))
def test_aliasing_stays_sixty_decibels_down(rpm, rate):
    flags = "-load 1 -limiter 20000 -roughness 0 -gain mechanics -100"
    assert inharmonic_db(steady("v8~", rpm, flags, rate=rate), rpm / 120, rate) < -60


def test_the_limiter_cuts_in_bursts_and_the_pitch_still_follows():
    def cuts(rpm):
        level = envelope(steady("v8~", rpm, "-load 1 -limiter 6500 -solo exhaust"), 0.01)
        edges = np.flatnonzero(np.diff(level < 0.5 * np.percentile(level, 90)))
        return np.diff(edges) * 0.01

    assert len(cuts(6400)) == 0
    for rpm in (6500, 7200):
        assert len(cuts(rpm)) > 30 and 0.05 <= np.median(cuts(rpm)) <= 0.2
        sound = steady("v8~", rpm, "-load 1 -limiter 6500")
        assert peak_hz(sound, 0.9 * rpm / 15, 1.1 * rpm / 15) == pytest.approx(rpm / 15, rel=0.005)


def test_it_backfires_after_the_throttle_shuts_and_never_under_load():
    def pops(amount):
        return v8(6, [(0, "rpm 5000, load 1"), (2, "load 0")], f"-solo backfire -backfire {amount}")[0]

    assert not pops(0).any()
    some, many = onsets(pops(0.2), 0.15), onsets(pops(1), 0.15)
    assert 2 < some[0] < 3 and len(many) > 1.5 * len(some)
    assert np.sum(many < 4) > np.sum(many >= 4)


def test_throttle_makes_rpm_and_load_until_an_rpm_takes_over():
    script = [(1, "throttle 0.5"), (4, "throttle 1"), (7, "throttle 0"), (12, "rpm 2000")]
    sound, rpm = v8(13, script, "-idle 900")
    assert part(rpm, 0, 1) == pytest.approx(900) and part(rpm, 11.9, 12) == pytest.approx(900, rel=0.02)
    assert 3000 < part(rpm, 3.9, 4).mean() < 4500 and 6000 < part(rpm, 6.5, 7).mean() < 6600
    assert db(part(sound, 4.3, 4.8)) > db(part(sound, 7.3, 7.6)) + 8
    assert part(rpm, 12.5) == pytest.approx(2000) and np.abs(np.diff(rpm)).max() < 2


def test_stop_runs_down_in_half_a_second_and_then_ignores_rpm():
    sound, rpm = v8(3, [(0, "rpm 2000"), (1, "stop"), (2, "rpm 3000")])
    assert part(rpm, 1.25)[0] == pytest.approx(1000, rel=0.02) and not part(rpm, 1.51).any()
    assert db(part(sound, 1.2, 1.4)) > db(part(sound, 0.5, 1)) - 20 and not part(sound, 1.9).any()


def test_running_sets_the_state_at_once():
    sound, rpm = v8(3, [(1, "running 1"), (2, "running 0")], "-running 0")
    assert not part(sound, 0, 0.99).any() and part(rpm, 1.01, 1.99) == pytest.approx(750)
    assert not part(rpm, 2.01).any() and db(part(sound, 1.05, 1.3)) > -40


def test_pitch_moves_the_orders_but_not_the_reported_rpm():
    sound, rpm = v8(3, "rpm 3000, load 1, pitch -12, roughness 0")
    assert peak_hz(sound, 90, 110) == pytest.approx(100, rel=0.002) and rpm == pytest.approx(3000)
    assert order_db(sound, 1500, 4) > order_db(sound, 1500, 8)


@pytest.mark.parametrize("frame_hz", (9, 30, 60))
def test_a_sweep_in_frames_is_as_smooth_as_one_by_signal(frame_hz):
    script = [(at, f"rpm {2000 + 1000 * at}") for at in np.arange(0, 4, 1 / frame_hz)]
    slope = np.diff(part(v8(4, script)[1], 1.5, 3.9)[::48]) * 1000
    assert slope.mean() == pytest.approx(1000, rel=0.02) and slope.std() < 150
