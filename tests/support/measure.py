"""Measurements on arrays of samples. Those that make no sense on silence fail on it."""

import numpy as np
import pytest
from scipy import signal

RATE = 48000


def _audible(samples):
    assert np.abs(samples).max() > 1e-7, "silence"
    return samples


def part(samples, start, end=None, rate=RATE):
    """The samples between two times, in seconds."""
    return samples[..., round(start * rate):None if end is None else round(end * rate)]


def db(samples):
    """RMS in dBFS."""
    return 10 * np.log10(np.mean(_audible(samples) ** 2))


def spectrum(samples, rate=RATE, resolution=10):
    """Frequencies, and the power in each bin."""
    size = min(samples.shape[-1], int(rate / resolution))
    hertz, density = signal.welch(_audible(samples), rate, "blackmanharris", size, detrend=False)
    return hertz, density * hertz[1]


def band_db(samples, low, high, rate=RATE, resolution=5):
    """The level between two frequencies, in dBFS."""
    hertz, power = spectrum(samples, rate, resolution)
    return 10 * np.log10(power[(hertz >= low) & (hertz < high)].sum() + 1e-30)


def assert_sounds_the_same(here, there):
    """Each outlet's level and octaves, within the limits that docs/platforms.md sets for another platform."""
    for ours, theirs in zip(here, there):
        usual, other = (np.array([band_db(sound, low, 2 * low) for low in 20 * 2.0 ** np.arange(10)])
                        for sound in (ours, theirs))
        heard = usual > usual.max() - 60
        assert db(theirs) == pytest.approx(db(ours), abs=0.01)
        assert other[heard] == pytest.approx(usual[heard], abs=0.05)


def octave_db(samples, centre, rate=RATE):
    return band_db(samples, centre / 2**0.5, centre * 2**0.5, rate)


def share(samples, low, high, rate=RATE):
    """The part of the power, 0 to 1, that lies between two frequencies."""
    hertz, power = spectrum(samples, rate, 5)
    return power[(hertz >= low) & (hertz < high)].sum() / power.sum()


def centroid(samples, rate=RATE, below=10000):
    hertz, power = spectrum(samples, rate)
    return np.average(hertz[hertz < below], weights=power[hertz < below])


def peak_hz(samples, low, high, rate=RATE, resolution=1):
    """The strongest frequency between two others, interpolated between bins."""
    hertz, power = spectrum(samples, rate, resolution)
    k = np.argmax(np.where((hertz >= low) & (hertz <= high), power, 0))
    before, at, after = np.log(power[k - 1:k + 2] + 1e-40)
    return hertz[k] + hertz[1] * np.clip(0.5 * (before - after) / (before - 2 * at + after), -0.5, 0.5)


def envelope(samples, seconds=0.01, rate=RATE):
    """RMS over successive windows of this length."""
    size = round(seconds * rate)
    return np.sqrt((samples[:len(samples) // size * size].reshape(-1, size) ** 2).mean(axis=1))


def rhythm_hz(samples, low, high, rate=RATE, resolution=0.25):
    """The strongest rate, between two others, at which the level pulses."""
    level = envelope(_audible(samples), 0.0005, rate)
    return peak_hz(level - level.mean(), low, high, rate / round(0.0005 * rate), resolution)


def filtered(samples, low, high, rate=RATE):
    return signal.sosfilt(signal.butter(4, [low, high], "bandpass", fs=rate, output="sos"), samples)


def onsets(samples, threshold=0.3, gap=0.02, rate=RATE):
    """The times at which the sound rises past a share of its peak, after at least `gap` seconds below it."""
    loud = np.flatnonzero(np.abs(_audible(samples)) > threshold * np.abs(samples).max())
    return loud[np.diff(loud, prepend=-np.inf) > gap * rate] / rate


def inharmonic_db(samples, fundamental, rate=RATE):
    """The power that lies between the harmonics of a steady tone, against all of it."""
    hertz, power = spectrum(samples, rate, 0.5)
    between = np.abs(hertz - fundamental * np.round(hertz / fundamental)) > 3
    return 10 * np.log10(power[between].sum() / power.sum())
