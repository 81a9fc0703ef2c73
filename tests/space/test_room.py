"""room~, by its answer to a click."""

import functools

import numpy as np
import pytest
from scipy import signal, stats
from scipy.ndimage import uniform_filter1d
from support.measure import RATE, db, envelope, filtered, part
from support.pd import render

DECAYS = {"room": 0.5, "hut": 0.3, "cabin": 0.08, "hall": 2, "tunnel": 4, "street": 1.2, "forest": 1.5}
EACH = pytest.mark.parametrize("preset", DECAYS)
CLICK_AT = 0.1


def through(flags, seconds, sound, script=(), rate=RATE, outlets=2):
    both = {0: sound, 1: sound}
    return render(f"room~ {flags}", seconds, script, outlets=outlets, signals=both, rate=rate).outlets


@functools.cache
def response(flags, seconds, rate=RATE, outlets=2):
    """From the moment at which the click itself would come out."""
    click = 0.5 * np.eye(1, rate, round(CLICK_AT * rate))[0]
    sound = through(f"-mix 1 {flags}", CLICK_AT + seconds, click, rate=rate, outlets=outlets)
    return 2 * sound[:, round(CLICK_AT * rate) + 64:]


def of_preset(preset):
    return response(f"-preset {preset}", 0.2 + 1.2 * DECAYS[preset])


def decay_seconds(sound, hertz, rate=RATE):
    """T30 of ISO 3382: a line through the backward integral of one octave, from -5 to -35 dB."""
    power = (filtered(sound, hertz / 2**0.5, hertz * 2**0.5, rate) ** 2).sum(axis=0)
    left = 10 * np.log10(np.cumsum(power[::-1])[::-1] / power.sum() + 1e-30)
    frames = np.flatnonzero((left < -5) & (left > -35))
    return -60 / np.polyfit(frames / rate, left[frames], 1)[0]


def noise(seconds):
    return filtered(np.random.default_rng(1).normal(0, 0.2, round(seconds * RATE)), 200, 3000)


@EACH
def test_a_preset_has_its_decay_and_loses_its_treble_first(preset):
    low, middle, high = (decay_seconds(of_preset(preset), hertz) for hertz in (500, 1000, 6000))
    assert middle == pytest.approx(DECAYS[preset], rel=0.1)
    assert high < 0.8 * middle and low < 1.3 * middle


@pytest.mark.parametrize("size", (1, 5, 20, 100))
@pytest.mark.parametrize("decay", (0.3, 1, 3, 10))
def test_decay_holds_at_any_size(size, decay):
    sound = response(f"-size {size} -decay {decay}", 0.5 + decay)
    assert decay_seconds(sound, 1000) == pytest.approx(decay, rel=0.1)


@pytest.mark.parametrize("rate", (22050, 96000))
def test_and_at_any_rate(rate):
    assert decay_seconds(response("-preset hall", 2.5, rate), 1000, rate) == pytest.approx(2, rel=0.1)


def highest_peak_db(sound):
    """How far the highest line of the spectrum stands above its neighbours' mean, from 200 to 4000 Hz."""
    power = np.abs(np.fft.rfft(sound * signal.windows.tukey(len(sound), 0.2))) ** 2
    hertz = np.fft.rfftfreq(len(sound), 1 / RATE)
    standing = power / uniform_filter1d(power, round(400 / hertz[1]))
    return 10 * np.log10(standing[(hertz > 200) & (hertz < 4000)].max())


@pytest.mark.parametrize("flags, decay", [(f"-preset {preset}", decay) for preset, decay in DECAYS.items()]
                         + [("-size 2 -decay 3", 3), ("-decay 10", 10)])
def test_the_tail_does_not_ring(flags, decay):
    """From 12 to 60 dB down, with the decay undone, against noise that is treated alike: of 18 tails
    that were noise, one would pass the highest of 200 noises in only one run of twelve."""
    tails = part(response(flags, 0.2 + 1.2 * decay), 0.2 * decay, decay)
    tails = tails * 1000 ** (np.arange(tails.shape[1]) / RATE / decay)
    noises = np.random.default_rng(1).normal(size=(200, tails.shape[1]))
    assert max(map(highest_peak_db, tails)) < max(map(highest_peak_db, noises))


@EACH
def test_the_tail_is_dense_and_differs_between_the_ears(preset):
    decay = DECAYS[preset]
    tails = part(of_preset(preset), 0.3 * decay, 0.6 * decay)
    tails = tails / np.sqrt(uniform_filter1d((tails**2).mean(axis=0), tails.shape[1] // 8))
    assert stats.kurtosis(tails[0]) < 1 and abs(np.corrcoef(tails)[0, 1]) < 0.25


@pytest.mark.parametrize("size", (10, 30))
def test_the_street_flutters_at_its_width(size):
    right = response(f"-preset street -size {size}", 1)[1]
    for order in (1, 2, 3, 4):
        across = order + (0.02 if order % 2 else -0.02) - 0.035  # where source and listener stand
        expected = (np.hypot(across, 0.25) - np.hypot(0.055, 0.25)) * size / 343
        around = np.abs(part(right, expected - 0.007, expected + 0.007))
        assert around.argmax() / RATE == pytest.approx(0.007, abs=0.001)
        assert around.max() > 10 * around.std()


def test_the_forest_has_no_echo_that_stands_out():
    def strongest_share(preset):
        power = envelope(of_preset(preset)[0], 0.002) ** 2
        return power.max() / power.sum()

    assert strongest_share("forest") < 0.2 * strongest_share("street")


def test_the_first_echo_comes_later_in_a_larger_place():
    firsts = [np.argmax(np.abs(response(f"-size {size} -decay 3", 0.3)[0]) > 0.08) for size in (3, 12, 48)]
    assert np.divide(firsts[1:], firsts[:-1]) == pytest.approx([4, 4], rel=0.05)


@pytest.mark.parametrize("flags", ("", "-preset hall", "-preset cabin", "-decay 6", "-size 60 -decay 1"))
def test_indoors_the_place_is_about_as_loud_as_the_sound(flags):
    sound = noise(4)
    assert db(part(through(f"-mix 1 {flags}", 4, sound), 2)) == pytest.approx(db(sound), abs=2)


def test_mix_0_is_the_sound_itself():
    sound = noise(0.5)
    assert through("-mix 0", 0.5, sound)[0, 2064:] == pytest.approx(sound[2000:-64], abs=1e-4)


def test_many_sources_share_one():
    one, other = noise(1), 0.2 * np.sin(np.arange(RATE) / 9)
    assert through("", 1, one + other) == pytest.approx(through("", 1, one) + through("", 1, other), abs=2e-3)


@pytest.mark.parametrize("script", [
    [(1 + 0.07 * i, f"preset {preset}") for i, preset in enumerate(DECAYS)],
    [(1, "size 80"), (1.3, "size 1")], [(1, "ramp size 40 800")], [(1, "decay 0.05"), (1.5, "decay 10")]])
def test_a_change_neither_clicks_nor_swells(script):
    tone = 0.1 * np.sin(2 * np.pi * 440 * np.arange(2 * RATE + 256) / RATE)
    sound = through("-preset hall -mix 1", 2, tone, script)
    assert np.abs(part(filtered(sound, 3000, 20000), 1)).max() < 1e-3 * np.abs(sound).max()
    assert 0.02 < np.abs(part(sound, 1)).max() < 0.5


def test_it_sleeps_when_the_tail_has_died_and_wakes_at_a_sound():
    sound = through("-mix 1", 4, np.concatenate([noise(0.5), np.zeros(3 * RATE), noise(0.5)]))
    last = np.flatnonzero(part(sound[0], 0, 3.5))[-1]
    assert 1 < last / RATE < 3.2 and np.abs(sound[:, last - 4800:last]).max() < 1e-6
    assert db(part(sound, 3.7)) == pytest.approx(db(part(sound, 0.2, 0.5)), abs=1.5)


@EACH
def test_four_speakers_share_the_same_power_and_are_unrelated(preset):
    four = response(f"-preset {preset} -channels 4", 0.2 + 1.2 * DECAYS[preset], outlets=4)
    assert db(four) + 3 == pytest.approx(db(of_preset(preset)), abs=1)
    assert min(map(db, four)) > db(four) - 4.5 and np.abs(np.corrcoef(four) - np.eye(4)).max() < 0.3
