"""Lower, quieter, shorter and solo, for every object that has them."""

import numpy as np
import pytest
from support.measure import centroid, db, part
from support.tables import SOUNDS, SOURCES, each, each_row, work

LAYERED = [table for table in SOURCES if table.layers]


def sound(table, script=(), seconds=6):
    return work(table, seconds, script).outlets[:table.channels]


@each(SOUNDS)
def test_gain_sets_a_level_and_does_not_add_to_the_last(table):
    assert db(sound(table, "gain -12, gain -12")) == pytest.approx(db(sound(table, "gain -6")) - 6, abs=0.05)


@each(SOUNDS)
def test_the_lowest_gain_is_silence(table):
    muted = sound(table, [(3, "gain -100")])
    assert part(muted, 0, 3).any() and np.abs(part(muted, 3.5)).max() < 1e-5
    assert np.abs(part(muted, 5)).max() < 1e-8, "far less than -100 dB would leave"


@each(SOURCES)
def test_pitch_lowers_the_spectrum(table):
    lower, usual = (centroid(sound(table, script)[0], below=24000) for script in ("pitch -12", ()))
    assert 0.35 < lower / usual < 0.8


@each([table for table in SOURCES if table.events])
def test_length_changes_what_rings(table):
    short, long = (sound(table, f"length {factor}", 3) for factor in (0.25, 4))
    assert db(long - short) > db(short) - 20


@each_row("layers")
def test_a_layers_tuning_combines_with_the_wholes(table, row):
    name = row.name
    alone = sound(table, f"solo {name}, gain -9, pitch -5, length 0.5")
    combined = sound(table, f"solo {name}, gain {name} -12, gain 3, pitch {name} -7, pitch 2, "
                            f"length {name} 0.25, length 2")
    assert db(alone) > -90 and np.abs(alone - combined).max() < 1e-3 * np.abs(alone).max()


@each(LAYERED)
def test_the_layers_add_up_to_the_whole(table):
    whole = sound(table, f"gain -12, solo {table.layers[0].name}, solo")
    layers = [sound(table, f"gain -12, solo {layer.name}") for layer in table.layers]
    assert min(map(db, layers)) > db(whole) - 40
    assert np.abs(sum(layers) - whole).max() < 0.01 * np.abs(whole).max()
