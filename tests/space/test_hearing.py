"""What the ground, the head and the speakers do in doppler~."""

import numpy as np
import pytest
from placing import SOUND_MPS, place, reports, splatter_db
from scipy import signal
from support.measure import RATE, band_db, db, part, peak_hz
from support.pd import render

CLICK = 0.5 * np.eye(1, RATE, 9600)[0]
NOISE = np.random.default_rng(1).normal(0, 0.1, 2 * RATE)
OUTDOORS = "-source 0 20 1 -listener 0 0 1.6"


def response(flags):
    return place(flags, 0.6, sound=CLICK).outlets


def gain_db(flags, against):
    """For each hertz, at the left outlet."""
    ours, theirs = (np.abs(np.fft.rfft(response(text)[0], RATE)) for text in (flags, against))
    return 20 * np.log10(ours[:12000] / theirs[:12000])


def test_the_ground_is_off_by_default():
    assert np.array_equal(response(OUTDOORS), response(f"{OUTDOORS} -ground none"))


@pytest.mark.parametrize("metres, height", [(20, 1), (8, 0.5), (50, 10)])
def test_hard_ground_doubles_the_bass_and_has_its_notches(metres, height):
    flags = f"-source 0 {metres} {height} -listener 0 0 1.6"
    gain = gain_db(f"{flags} -ground hard", flags)
    first = SOUND_MPS / (2 * (np.hypot(metres, height + 1.6) - np.hypot(metres, height - 1.6)))
    span = round(2 * first)
    assert gain[:span].argmin() == pytest.approx(first, rel=0.01) and -15 < gain.min() < -10
    assert span + gain[span:2 * span].argmin() == pytest.approx(3 * first, rel=0.01) and 4.5 < gain[20] < 6


def test_soft_ground_has_a_lower_dip():
    gain = gain_db(f"{OUTDOORS} -ground soft", OUTDOORS)
    assert 200 < gain[:1500].argmin() < 600 and -15 < gain[:1500].min() < -10 and gain[20] > 4.5


def test_the_reflection_has_its_own_doppler_shift():
    script = reports("source", lambda t: (0, 1, 100 - 20 * t), 2)
    script += reports("listener", lambda t: (0, 0, 5 + 10 * t), 2)
    sound = part(place("-ground hard -near 100", 2, script).mid, 1)
    for mps in (10, -10):  # the ears rise towards the source, and away from its image
        hertz = 1000 * (SOUND_MPS + mps) / (SOUND_MPS - 20)
        assert peak_hz(sound, hertz - 20, hertz + 20) == pytest.approx(hertz, abs=0.5)
        assert band_db(sound, hertz - 10, hertz + 10) > db(sound) - 9


def test_the_notches_sweep_as_a_source_passes():
    script = [(0, "listener 0 0 1.6")] + reports("source", lambda t: (30 * t - 45, 8, 1), 2)
    clicks = 0.5 * (np.arange(2 * RATE) % 12000 == 0)
    hard, none = (place(f"-ground {ground}", 2, script, clicks).mid for ground in ("hard", "none"))
    notches = []
    for at in (0.5, 1, 1.5):
        gain = np.divide(*(np.abs(np.fft.rfft(part(sound, at, at + 0.24), RATE)) for sound in (hard, none)))
        notches.append(signal.argrelmin(gain[100:4000], order=100)[0][0] + 100)
    assert notches[0] > 1.4 * notches[1] > 2.5 * notches[2]


@pytest.mark.parametrize("flags",
                         ("-ground hard", "-ground soft", "-headphones 1", "-ground hard -headphones 1"))
def test_a_pass_has_no_clicks(flags):
    script = [(0, "listener 0 0 1.6")] + reports("source", lambda t: (30 * t - 45, -3, 1), 3)
    assert splatter_db(place(flags, 3, script)) < splatter_db(place("", 3, script)) + 3 < -65


def test_nor_has_switching():
    script = [(1, "ground hard"), (1.2, "headphones 1"), (1.4, "ground soft"), (1.6, "headphones 0")]
    assert splatter_db(place("-source 3 -4 1 -listener 0 0 1.6", 2, script)) < -70


@pytest.mark.parametrize("flags", ("", "-headphones 1"))
@pytest.mark.parametrize("metres", (1, 5, 60))
def test_a_source_behind_is_duller(flags, metres):
    gain = gain_db(f"{flags} -source 0 -{metres} 0", f"{flags} -source 0 {metres} 0")
    assert -7 < gain[6000] < -3 and abs(gain[200]) < 0.2


def test_turning_round_puts_it_behind():
    assert np.abs(gain_db("-source 5 0 0 -heading -90", "-source 0 -5 0")).max() < 0.05


@pytest.mark.parametrize("degrees", (0, 20, 45, 90, -90, 135))
def test_headphones_have_the_delay_of_a_head(degrees):
    angle = np.radians(degrees)
    sound = response(f"-headphones 1 -source {10 * np.sin(angle)} {10 * np.cos(angle)} 0")
    left, right = np.fft.rfft(sound, RATE)
    lags = np.fft.fftshift(np.fft.irfft((left * right.conj())[:10000], 8 * RATE))
    lateral = np.arcsin(np.sin(angle))
    woodworth = 0.0875 / SOUND_MPS * (lateral + np.sin(lateral))
    assert (lags.argmax() - 4 * RATE) / (8 * RATE) == pytest.approx(woodworth, abs=40e-6)


def test_and_its_shadow():
    gain = gain_db("-headphones 1 -source 10 0 0", "-headphones 1 -source -10 0 0")
    assert -4 < gain[150] < -2 and -20 < gain[6000] < -14


@pytest.mark.parametrize("source", ("5 0 0", "3 4 0", "-3 -4 0", "0 -5 0"))
def test_by_default_it_survives_being_summed_to_mono(source):
    sound = response(f"-source {source}")
    gain = np.abs(np.fft.rfft(sound.sum(axis=0))) / np.linalg.norm(np.fft.rfft(sound), axis=0)
    assert gain[:len(gain) // 2].min() > 1


@pytest.mark.parametrize("source, loudest", [("-5 5 0", 0), ("5 5 0", 1), ("-5 -5 0", 2), ("5 -5 0", 3)])
def test_four_speakers_have_a_front_and_a_rear(source, loudest):
    four = render(f"doppler~ -channels 4 -source {source}", 1, outlets=4, signals={0: NOISE}).outlets
    levels = [db(speaker) for speaker in four]
    assert np.argmax(levels) == loudest and np.diff(np.sort(levels))[-1] > 8
    assert db(four) + 3 == pytest.approx(db(place("-source 5 5 0", 1, sound=NOISE).outlets), abs=0.1)
