"""The shared player, in this process."""

import ctypes
import functools

import numpy as np

from .building import made

KINDS = "number whole wheels point list choice event".split()
OK, WRONG, FULL = range(3)


class Parameter(ctypes.Structure):
    _fields_ = [("name", ctypes.c_char_p), ("unit", ctypes.c_char_p), ("meaning", ctypes.c_char_p),
                ("choices", ctypes.POINTER(ctypes.c_char_p)), ("kind", ctypes.c_int), ("min", ctypes.c_float),
                ("max", ctypes.c_float), ("count", ctypes.c_int), ("values", ctypes.c_float * 12)]


@functools.cache
def library():
    loaded = ctypes.CDLL(str(made("build/player/libunsampled_player.a").with_suffix(".so")))
    loaded.unsampled_open.restype = ctypes.c_void_p
    loaded.unsampled_parameter_at.restype = ctypes.POINTER(Parameter)
    loaded.unsampled_read.restype = ctypes.c_float
    for name in ("error", "complaint", "sound_at"):
        getattr(loaded, f"unsampled_{name}").restype = ctypes.c_char_p
    return loaded


def error():
    return library().unsampled_error().decode()


class Player:
    """False if it could not be opened."""

    def __init__(self, box, rate=48000):
        self.handle = ctypes.c_void_p(library().unsampled_open(str(box).encode(), rate))

    def __bool__(self):
        return bool(self.handle)

    def __enter__(self):
        assert self, error()
        return self

    def __exit__(self, *_):
        library().unsampled_close(self.handle)

    def send(self, name, *values):
        numbers = (ctypes.c_float * len(values))(*values)
        return library().unsampled_send(self.handle, name.encode(), numbers, len(values))

    def say(self, message):
        """A right message, as it would stand in a patch."""
        words = [word for word in message.split() if word[0].isalpha()]
        assert self.send(" ".join(words), *map(float, message.split()[len(words):])) == OK, error()

    def render(self, frames):
        stereo = np.full((frames, 2), np.nan, np.float32)
        library().unsampled_render(self.handle, ctypes.c_void_p(stereo.ctypes.data), frames)
        return stereo.T

    def read(self, name):
        return library().unsampled_read(self.handle, name.encode())

    def complaint(self):
        return (library().unsampled_complaint(self.handle) or b"").decode()

    def parameters(self):
        rows = {}
        while row := library().unsampled_parameter_at(self.handle, len(rows)):
            rows[row.contents.name.decode()] = row.contents
        return rows
