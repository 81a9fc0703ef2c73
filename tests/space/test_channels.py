"""`-channels 4`, on every stereo source and every scene."""

import numpy as np
import pytest
from support.boxes import BOXES
from support.measure import db, envelope, filtered, part
from support.pd import render, telemetry
from support.tables import each

STEREO = [table for table in BOXES if table.channels == 2 and not table.audio_inlets]


def played(table, channels, seconds=3):
    box, outlets = f"{table.name} -seed 1 -channels {channels}", channels + len(table.control_outlets)
    return render(box, seconds, telemetry(table.workout, seconds), outlets=outlets).outlets


@each(STEREO)
def test_four_unrelated_channels_add_up_to_the_stereo_pair(table):
    two, four = played(table, 2), played(table, 4)
    assert np.abs(four[:2] + four[2:4] - two[:2]).max() < 1e-6 and np.abs(four[:4]).max() < 1
    assert np.array_equal(four[4:], two[2:]), "control outlets come last"
    assert db(four[2:4]) == pytest.approx(db(four[:2]), abs=3)
    alike = np.abs(np.corrcoef(four[:4]) - np.eye(4))
    assert max(alike[0, 2], alike[1, 3]) < 0.1 and alike.max() < max(0.6, np.corrcoef(two[:2])[0, 1])


@pytest.mark.parametrize("box", ("surf~ -distance 5", "wind~ 15", "shore~ -distance 5"))
def test_it_is_one_sea_and_one_storm(box):
    four = render(f"{box} -seed 1 -channels 4", 40, outlets=4).outlets
    levels = np.log([envelope(channel, 0.5) for channel in filtered(four, 100, 8000)])
    together = np.corrcoef(levels)
    assert min(together[0, 2], together[1, 3]) > 0.9 and together.min() > 0.5
    assert np.abs(np.corrcoef(four) - np.eye(4)).max() < 0.6


@pytest.mark.parametrize("box", ("wind~", "shore~"))
def test_every_block_size_gives_the_same_samples(box):
    usual, *others = (render(f"{box} -seed 1 -channels 4", 0.5, outlets=4, block=block).outlets
                      for block in (64, 1, 256))
    assert usual[2:].any() and all(np.abs(other - usual).max() < 1e-6 for other in others)


def test_at_rest_all_four_are_zeros():
    four = render("wind~ 15 -seed 1 -channels 4", 6, [(1, "speed 0")], outlets=4).outlets
    assert part(four[3], 0, 1).any() and not part(four, 5).any()


def test_a_scenes_rear_is_silent_without_the_flag():
    four = render("shore~ -seed 1", 0.5, outlets=4).outlets
    assert four[:2].any() and not four[2:].any()


@pytest.mark.parametrize("box, script, cause", [
    ("wind~ -channels 3", (), "2 or 4"), ("wind~ -channels", (), "2 or 4"),
    ("shore~ -channels 6", (), "2 or 4"), ("wind~", "channels 4", "creation flag"),
    ("shore~", "channels 4", "creation flag"), ("v8~ -channels 4", (), "stereo object")])
def test_a_wrong_one_gets_one_error(box, script, cause):
    sound = render(box, 0.2, script, quiet=False)
    [error] = sound.console
    assert cause in error and sound.mono.any()
