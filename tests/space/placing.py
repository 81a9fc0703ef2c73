"""A tone through doppler~, what a game sends to it, and how its pitch is read."""

import numpy as np
from scipy import signal
from support.measure import RATE, db, part
from support.pd import render

SOUND_MPS = 343
HZ = 1000


def place(flags, seconds, script=(), sound=None, rate=RATE, hertz=HZ):
    if sound is None:
        sound = 0.5 * np.sin(2 * np.pi * hertz * np.arange(round(seconds * rate) + 256) / rate)
    return render(f"doppler~ {flags}", seconds, script, outlets=2, signals={0: sound}, rate=rate)


def reports(name, where, seconds, frame_hz=60, jitter=0):
    """What a game sends for something that is at where(t). Reports come up to `jitter` early or late."""
    times = np.arange(seconds * frame_hz) / frame_hz
    late = np.random.default_rng(1).uniform(-jitter, jitter, len(times))
    return [(at and at + by, "{} {:.9g} {:.9g} {:.9g}".format(name, *where(at)))
            for at, by in zip(times, late)]


def along_y(start, mps):
    return lambda t: (0, start + mps * t, 0)


def cents(samples, hertz=HZ):
    """The pitch in each 10 ms, against `hertz`."""
    assert db(samples) > -70
    phase = np.unwrap(np.angle(signal.hilbert(samples * signal.windows.tukey(len(samples), 0.02))))[::480]
    return 1200 * np.log2(np.diff(phase)[3:-3] * 100 / (2 * np.pi * hertz))


def splatter_db(sound, end=None):
    """The loudest moment of what lies far from the tone, against the tone's peak."""
    rest = signal.sosfilt(signal.butter(8, 3 * HZ, "highpass", fs=RATE, output="sos"), sound.outlets)
    return 20 * np.log10(np.abs(part(rest, 0.8, end)).max() / np.abs(sound.outlets).max())
