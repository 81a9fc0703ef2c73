"""Draws a source's spectrogram for the reference, from a render in Pd."""

import io

import numpy as np
from matplotlib.figure import Figure
from PIL import Image
from scipy import signal
from support.measure import RATE
from support.pd import telemetry
from support.tables import BY_NAME, run

from .library import Entry
from .pictures import picture_path, showcase

PICTURE_SECONDS = 8
LOWEST_HZ, HIGHEST_HZ = 30, 16000
RANGE_DB = 60
COLOURS = 32  # few, to keep the files small


def draw(entry: Entry) -> None:
    script = telemetry(showcase(entry)[1], PICTURE_SECONDS)
    sound = run(BY_NAME[entry.name], PICTURE_SECONDS, script).outlets[:entry.channels].mean(axis=0)
    hertz, times, power = signal.spectrogram(sound, RATE, "hann", 2048, 1536, 8192)
    decibels = 10 * np.log10(power + 1e-20)
    figure = Figure(figsize=(4.8, 1.7), dpi=100, layout="constrained")
    axes = figure.subplots()
    axes.pcolormesh(times, hertz[1:], decibels[1:] - decibels.max(), vmin=-RANGE_DB, vmax=0, cmap="magma")
    axes.set(yscale="log", ylim=(LOWEST_HZ, HIGHEST_HZ), xlim=(0, PICTURE_SECONDS))
    axes.set_yticks((100, 1000, 10000), ("100 Hz", "1 kHz", "10 kHz"))
    axes.xaxis.set_major_formatter("{x:g} s")
    axes.tick_params(labelsize=8)
    drawn = io.BytesIO()
    figure.savefig(drawn, format="png")
    Image.open(drawn).convert("RGB").quantize(COLOURS).save(picture_path(entry), optimize=True)
