"""Drives tests/reliability/rig.c: one box in libpd, in this process."""

import ctypes
import functools

import numpy as np

from .building import made
from .pd import ROOT, telemetry, timeline
from .tables import outlet_count

SIGNAL, IN1, TONE, BOX = 0, 5, 6, 11  # objects in rig.pd's subpatch
BLOCK = 64
WIDTHS = {"number": 1, "wheels": 1, "point": 3, "list": 1}


class Counts(ctypes.Structure):
    _fields_ = [(name, ctypes.c_long) for name in "allocations locks live_allocations live_bytes underflows "
                "broken_ticks shared_buffers".split()] + [("raw_peak", ctypes.c_float)]


@functools.cache
def library():
    loaded = ctypes.CDLL(str(made("build/rig.so")))
    loaded.rig_run.argtypes = [ctypes.c_int, ctypes.c_void_p, ctypes.c_void_p]
    loaded.rig_start(bytes(ROOT))
    return loaded


def counts():
    return Counts.in_dll(library(), "rig_counts")


def setting(row, value):
    """The message that gives a parameter this number."""
    return " ".join([row.name] + [str(value)] * WIDTHS[row.shape])


def opening(table):
    """The messages of the workout up to its first wait."""
    return [message for at, message in telemetry(table.workout) if at == 0]


def kept_by_pd(table):
    """How many allocations may outlive a box."""
    return table.kept_by_pd if table.is_scene else 0


class Rig:
    """A box with DSP about to start. `signals` are the inlets that run() feeds; an audio inlet otherwise
    gets a tone. Leaving the `with` deletes it, and fails if any recipe gave NaN or infinity."""

    def __init__(self, table, flags="-seed 1", rate=48000, signals=()):
        self.table, self.rate, self.lib, self.counts, self.started = table, rate, library(), counts(), False
        self.counts.broken_ticks = self.counts.raw_peak = self.counts.shared_buffers = 0
        self.console()
        self.lib.rig_set_rate(rate)
        self.lib.rig_open(f"{table.name} {flags}".encode(), outlet_count(table))
        for inlet in signals:
            self.connect(SIGNAL + inlet % 2, BOX, inlet=inlet)
        for inlet in set(range(table.audio_inlets)) - set(signals):
            self.connect(TONE, BOX, inlet=inlet)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.lib.rig_close()
        assert self.counts.broken_ticks == 0, "NaN, infinity or unwritten frames before the ceiling"

    def connect(self, source, sink, outlet=0, inlet=0):
        self.lib.rig_connect(source, outlet, sink, inlet)

    def send(self, *messages):
        """To the left inlet, or after an @ to that receiver, as in a script for render()."""
        for message in messages:
            self.lib.rig_send((message[1:] if message[0] == "@" else f"in0 {message}").encode())

    def set_rate(self, rate):
        self.rate = rate
        self.lib.rig_set_rate(rate)

    def console(self):
        """The lines printed since the last call."""
        buffer = (ctypes.c_char * (1 << 16)).in_dll(self.lib, "rig_console")
        text, buffer.value = buffer.value, b""
        return text.decode(errors="replace").splitlines()

    def run(self, seconds, script=(), signal=0):
        """Up to two outlets. `signal` is a number, or one for each frame, for the fed inlets."""
        if not self.started:
            self.send("@pd dsp 1")
            self.started = True
        blocks, done = max(round(seconds * self.rate / BLOCK), 1), 0
        given, sound = np.zeros((2, blocks * BLOCK, 2), np.float32)
        if np.any(signal):
            given.T[:] = signal
        source, sink = given.ctypes.data, sound.ctypes.data
        for at, message in [pair for pair in timeline(script) if pair[0] < seconds] + [(None, None)]:
            until = blocks if at is None else min(round(at * self.rate / BLOCK), blocks)
            if until > done:
                self.lib.rig_run(until - done, source + done * BLOCK * 8, sink + done * BLOCK * 8)
                done = until
            if message:
                self.send(message)
        return sound.T[:outlet_count(self.table)]

    def work(self, seconds, script=(), **options):
        """The same during the box's workout."""
        return self.run(seconds, telemetry(self.table.workout, seconds) + timeline(script), **options)
