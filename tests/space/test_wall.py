"""wall~ against the mass law."""

import numpy as np
import pytest
from support.measure import RATE, db, part
from support.pd import render

CLICK = 0.5 * np.eye(1, RATE // 2, 4800)[0]


def loss_db(flags, hertz):
    response = render(f"wall~ {flags}", 0.5, outlets=2, signals={0: CLICK}).mono
    return -20 * np.log10(np.abs(np.fft.rfft(response, RATE))[hertz] / 0.5)


@pytest.mark.parametrize("mass", (2, 5, 10, 20))
def test_the_loss_is_that_of_the_mass_law(mass):
    hertz = np.array([500, 700])
    assert loss_db(f"-mass {mass}", hertz) == pytest.approx(20 * np.log10(mass * hertz) - 47, abs=1)


def test_the_slope_is_6_db_an_octave():
    assert np.diff(loss_db("", [250, 500, 1000])) == pytest.approx([6, 6], abs=0.3)


def test_4_mm_of_glass_has_its_coincidence_dip_at_3100_hz():
    hertz = np.arange(1000, 8000, 25)
    dip = 20 * np.log10(10 * hertz) - 47 - loss_db("-mass 10", hertz)
    assert hertz[dip.argmax()] == pytest.approx(3100, rel=0.03) and 5 < dip.max() < 10


def test_an_opening_caps_the_loss_at_its_share_of_the_area():
    shares = np.array([0.001, 0.01, 0.1, 0.5])
    losses = [loss_db(f"-open {share}", 8000) for share in shares]
    assert losses == pytest.approx(-10 * np.log10(shares), abs=0.5)


def test_fully_open_it_is_not_there():
    assert np.abs(loss_db("-open 1", np.arange(20, 20000))).max() < 0.01


def test_opening_raises_the_treble_smoothly():
    tone = 0.3 * np.sin(2 * np.pi * 6000 * np.arange(2 * RATE) / RATE)
    sound = render("wall~", 1.6, [(0.2, "ramp open 1 1200")], outlets=2, signals={0: tone}).mono
    steps = np.diff([db(part(sound, at, at + 0.01)) for at in np.arange(0.25, 1.55, 0.01)])
    assert steps.min() > -0.01 and steps.max() < 3 and steps.sum() > 20


def test_the_sides_stay_apart_and_silence_gives_zeros():
    left, right = render("wall~", 1, outlets=2, signals={1: CLICK}).outlets
    assert right.any() and np.abs(left).max() < 1e-12 and not part(right, 0.5).any()
