"""No step of a parameter, of the gain or of a solo clicks.

Rain, sparks and bells are sharp by nature, so sharpness alone proves little. But until a step comes, a render
has the same samples as one with that seed in which the value is held. Their difference is what the step did,
and it has to grow from nothing."""

import functools

import numpy as np
import pytest
from scipy import signal
from support.boxes import BOXES, SCENE_TABLES
from support.measure import part
from support.pd import telemetry
from support.rig import BLOCK, Rig, setting
from support.tables import each, each_row

SOUNDS = [table for table in BOXES if table.channels]
BLOCK_SECONDS = BLOCK / 48000

# Steps come at so many moments, from this block on, and what follows each is watched for so long.
MOMENTS, FIRST_BLOCK, WATCHED_SECONDS = 5, 40, 0.1

# Below this peak, -66 dBFS, nothing is counted.
FAINT = 0.0005

# How much of the way from one mix to another may be gone, as RMS over so many frames. A straight fade of
# 3 ms gives these.
FADE_LIMITS = {4: 0.019, BLOCK: 0.26}

# What a step may change in its first two frames, as a share of the sound's peak.
LARGEST_JUMP = 0.015

HIGH = signal.butter(4, 14000, "highpass", fs=48000, output="sos")


def played(table, seconds, script, without=None):
    """The sound of the workout, or a generator's control signal, less the messages of one name."""
    workout = [(at, text) for at, text in telemetry(table.workout, seconds) if text.split()[0] != without]
    with Rig(table) as rig:
        return rig.run(seconds, workout + script)[:table.channels or 1]


def moments(sound):
    """Blocks at whose start the sound is well under way, and not just beginning, spread over its length."""
    blocks = np.abs(sound).max(axis=0).reshape(-1, BLOCK)[FIRST_BLOCK - 1:]
    levels = np.minimum(blocks[:-1, -16:].max(axis=1), blocks[1:, :4].max(axis=1))
    loud = FIRST_BLOCK + np.flatnonzero(levels >= 0.25 * levels.max())
    return loud[np.linspace(0, len(loud) - 1, MOMENTS).astype(int)]


def both_ways(pairs):
    return list({pair: 0 for one, other in pairs if one != other for pair in ((one, other), (other, one))})


def check_fade(table, start, end):
    for seconds in (1, 6):  # some layers sound only late in the workout
        before, after = (played(table, seconds, [(0, text)]) for text in (start, end))
        if np.abs(after - before)[:, FIRST_BLOCK * BLOCK:].max() > FAINT:
            break
    shares = []
    for block in moments(after - before):
        at, frames = block * BLOCK_SECONDS, slice(block * BLOCK, (block + 1) * BLOCK)
        stepped = played(table, at + BLOCK_SECONDS, [(0, start), (at, end)])
        done, whole = (sound[:, frames] - before[:, frames] for sound in (stepped, after))
        shares.append([np.linalg.norm(done[:, :n]) / np.linalg.norm(whole[:, :n]) for n in FADE_LIMITS])
    assert (np.median(shares, axis=0) < list(FADE_LIMITS.values())).all(), (start, end)


@each(SOUNDS)
def test_the_gain_fades(table):
    for start, end in both_ways([("gain -12", "gain -100"), ("gain -12", "gain -24")]):
        check_fade(table, start, end)


@each_row("layers", SOUNDS)
def test_a_layer_fades_when_it_is_muted_or_soloed(table, row):
    alone = f"gain -12, solo {row.name}"
    others = [f"{alone}, gain -100"] + ["gain -12, solo"] * (len(table.layers) > 1)
    for start, end in both_ways((alone, other) for other in others):
        check_fade(table, start, end)


@pytest.mark.parametrize("table, name", [pytest.param(table, name, id=f"{table.name}-{name}")
                                         for table in SCENE_TABLES for name in table.sources])
def test_a_part_fades_when_it_is_muted_or_soloed(table, name):
    others = [f"gain {name} 0, solo {other}" for other in table.sources if other != name][:1]
    alone = f"gain {name} 0, solo {name}"
    if np.abs(played(table, 6, [(0, alone)])).max() > FAINT:  # a scene's workout need not reach every part
        for start, end in both_ways((alone, other) for other in [f"{alone}, gain {name} -100", *others]):
            check_fade(table, f"gain -12, {start}", f"gain -12, {end}")


def everyday_steps(table, row):
    """Between a value that the workout gives, half of it, and zero."""
    given = [float(text.split()[1]) for _, text in telemetry(table.workout) if text.split()[0] == row.name]
    value = next(filter(None, given), row.default) or row.max / 8
    others = [value / 2 if value / 2 >= row.min else min(2 * value, row.max)] + [0] * (row.min <= 0)
    return both_ways((setting(row, value), setting(row, other)) for other in others)


@each_row("params", BOXES, keep=lambda row: row.smoothing > 0 and not row.choices and row.shape != "list")
def test_a_smoothed_parameter_does_not_make_the_wave_jump(table, row):
    for start, end in everyday_steps(table, row):
        held = played(table, 1 + WATCHED_SECONDS, [(0, start)], row.name)
        jumps = []
        for block in moments(part(held, 0, 1)):
            at, frame = block * BLOCK_SECONDS, block * BLOCK
            stepped = played(table, at + WATCHED_SECONDS, [(0, start), (at, end)], row.name)[:, frame:]
            both = np.array([stepped, held[:, frame:frame + stepped.shape[1]]])
            jumps.append(np.abs(both[0] - both[1])[:, :2].max() / (np.abs(both).max() + FAINT))
        assert np.median(jumps) < LARGEST_JUMP, (start, end)


def widest_steps(row):
    if row.choices:
        choices = [f"{row.name} {choice}" for choice in row.choices]
        return both_ways(zip(choices, choices[1:]))
    low, high, usual = (setting(row, value) for value in (row.min, row.max, row.default))
    return both_ways([(low, high), (usual, high), (usual, low)])


def on_the_way(row):
    """Values from zero outwards. Most of what a parameter does happens near zero."""
    zero = max(row.min, 0)
    return [setting(row, zero + share * (end - zero))
            for share in (0.01, 0.03, 0.15, 0.5) for end in (row.min, row.max) if not row.choices]


def edges(sound):
    """A click is a corner in the wave, which stands out above 14 kHz."""
    return np.abs(signal.sosfilt(HIGH, sound))


@pytest.mark.parametrize("table, row", [pytest.param(table, row, id=f"{table.name}-{row.name}")
                                        for table in SOUNDS for row in table.params + table.verdicts])
def test_the_widest_step_is_no_sharper_than_the_sound(table, row):
    """This sees what comes later in a glide, and steps of what is not smoothed. A step may be twice as sharp
    as the sound is afterwards, when held at either end or on the way, or with the workout's own steps."""
    @functools.cache
    def sharpest(message):
        return edges(played(table, 1.5, [(0, message)], row.name) if message else played(table, 3, [])).max()

    assert played(table, 1, []).any()
    own_steps = [""] * any(text.split()[0] == row.name for at, text in telemetry(table.workout) if at > 0)
    for start, end in widest_steps(row):
        stepped = part(played(table, 1, [(0, start), (0.5, end)], row.name), 0.49)
        step, later = np.split(part(edges(stepped), 0.01), [round(WATCHED_SECONDS * 48000)], axis=1)
        needed = (step.max() - FAINT) / 2
        others = start, end, *on_the_way(row), *own_steps
        assert later.max() > needed or any(sharpest(message) > needed for message in others), (start, end)
