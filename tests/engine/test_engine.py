"""engine~: each pattern has the orders that it predicts."""

import numpy as np
import pytest
from orders import order_db, steady
from support.measure import db, filtered, part
from support.pd import render
from support.tables import BY_NAME, printed

RPM = 3600  # where order 0.5 is high enough to be heard
ALL = np.arange(0.5, 4.5, 0.5)
CLEAN = "-load 0.6 -roughness 0 -gain mechanics -100"
PREDICTED = {
    "-preset single": ALL,
    "-preset vtwin": ALL,
    "-preset inline4": (2, 4),
    "-preset v6": (1.5, 3),
    "-preset flatv8": (2, 4),
    "-preset v8": (0.5, 1.5, 2.5, 3.5, 4),
    "-preset diesel": (3,),
    "-preset v8 -mismatch 0": (4,),
    "-firing 0 240 480": (1.5, 3),
    "-strokes 2 -firing 0 180": (2, 4),
    "-strokes 2 -firing 0": (1, 2, 3, 4),
    "-firing 0 60 120 180 240 300 360 420 480 540 600 660": (6,),
}


@pytest.mark.parametrize("pattern", PREDICTED)
def test_a_pattern_has_the_orders_it_predicts_and_no_others(pattern):
    sound = steady("engine~", RPM, f"{pattern} {CLEAN}")
    present = [order_db(sound, RPM, order) for order in PREDICTED[pattern]]
    absent = [order_db(sound, RPM, order) for order in ALL if order not in PREDICTED[pattern]]
    assert min(present) > db(sound) - 27 and max(absent, default=-200) < db(sound) - 30


def test_one_bank_of_a_cross_plane_v8_is_mostly_half_orders():
    sound = steady("engine~", RPM, f"-preset v8 -balance -1 {CLEAN} -solo exhaust")
    assert order_db(sound, RPM, 1.5, 2.5) > order_db(sound, RPM, 4)


def test_saturation_grows_with_load():
    def loss_db(load):
        """From halving every pulse, which takes 6 dB off a pipe that does not saturate."""
        flags = f"-firing 0 90 180 270 360 450 540 630 -load {load} -roughness 0 -solo exhaust"
        full, half = (db(steady("engine~", 1500, f"{flags} -balance {balance}")) for balance in (0, 0.5))
        return full - half

    assert 6.1 > loss_db(0) > 5.5 and loss_db(0) > loss_db(0.5) > loss_db(1) and loss_db(1) < 4.5


def test_a_diesel_clatters():
    diesel, petrol = (steady("engine~", 900, f"-preset diesel -clatter {amount} -solo mechanics")
                      for amount in (1, 0))
    assert db(diesel) > db(petrol) + 2


def test_a_change_of_preset_does_not_click():
    presets = next(param.choices for param in BY_NAME["engine~"].params if param.name == "preset")
    box = f"engine~ {RPM} -seed 1 {CLEAN}"

    def sharpest(script):
        return np.abs(part(filtered(render(box, 2, script).mono, 5000, 20000), 0.1)).max()

    changes = [(0.2 + 0.0731 * i, f"preset {presets[i % len(presets)]}") for i in range(22)]
    assert sharpest(changes) < 1.5 * max(sharpest(f"preset {name}") for name in presets)


@pytest.mark.parametrize("before, wrong", [
    ("", "firing 0 720"), ("", "firing -10 90"), ("", "banks 0 1 2 0"), ("", "strokes 3"),
    ("", "preset w16"),
])
def test_an_impossible_pattern_gets_an_error_and_changes_nothing(before, wrong):
    table = BY_NAME["engine~"]
    [error], values = printed(table, f"{before}, {wrong}")
    assert f"engine~: '{wrong.split()[0]}' takes" in error and values == printed(table, before)[1]
