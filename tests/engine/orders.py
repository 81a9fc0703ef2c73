"""Engine orders: multiples of the crank's rate of turning."""

from typing import NamedTuple

import numpy as np
from support.measure import band_db, part
from support.pd import render


def steady(box, rpm, flags="", seconds=4, rate=48000):
    """An engine at a fixed speed, once its pipes have settled."""
    return part(render(f"{box} -rpm {rpm} -seed 1 {flags}", seconds + 0.5, rate=rate).mono, 0.5, rate=rate)


def order_db(sound, rpm, *orders):
    """The level of some orders together."""
    hertz = rpm / 60
    levels = [band_db(sound, (k - 0.2) * hertz, (k + 0.2) * hertz, resolution=0.5) for k in orders]
    return 10 * np.log10(sum(10 ** (level / 10) for level in levels))


class Speeds(NamedTuple):
    idle: int
    limiter: int


PRESETS = {"single": Speeds(1300, 8000), "vtwin": Speeds(1050, 5600), "inline4": Speeds(800, 6800),
           "v6": Speeds(750, 7000), "flatv8": Speeds(950, 8500), "v8": Speeds(750, 6500),
           "diesel": Speeds(720, 3200), "twostroke": Speeds(2800, 12000), "v12": Speeds(900, 8500)}
