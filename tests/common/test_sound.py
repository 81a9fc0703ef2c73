"""What holds for the sound of every object: seeds, blocks, sample rates and safe defaults."""

import numpy as np
import pytest
from support.measure import db, envelope, part, spectrum
from support.pd import telemetry
from support.rig import BLOCK, Rig
from support.tables import OBJECTS, SOUNDS, SOURCES, each, probe_tone, run, work

GENERATORS = [table for table in OBJECTS if not table.audio_inlets]
LOWS = (25, 100, 400, 1600)  # of bands two octaves wide


def opening(table):
    """The messages of the workout up to its first wait."""
    return [pair for pair in telemetry(table.workout) if pair[0] == 0]


@each(GENERATORS)
def test_a_seed_repeats_and_another_differs(table):
    one, again, two = (work(table, 2, flags=f"-seed {seed}").outlets for seed in (1, 1, 2))
    assert one.any() and np.array_equal(one, again) and not np.array_equal(one, two)


@each(GENERATORS)
def test_instances_differ_by_default(table):
    first, second = (work(table, 2, flags="", company=count).outlets for count in (0, 1))
    assert first.any() and not np.array_equal(first, second)


@each(GENERATORS)
def test_seed_restarts_it_as_a_new_object(table):
    restart_at = 375.5 * 64 / 48000
    script = opening(table) + [(restart_at, "seed 7")] + [(restart_at, text) for _, text in opening(table)]
    restarted = run(table, 1.5, script).outlets[:, 375 * 64:]
    new = run(table, 1, opening(table), "-seed 7").outlets
    assert new.any() and np.array_equal(restarted, new)


@each(OBJECTS)
def test_every_block_size_gives_the_same_samples(table):
    usual = run(table, 0.5, opening(table)).outlets
    assert usual.any()
    for block in (1, 4, 32):
        assert np.array_equal(run(table, 0.5, opening(table), block=block).outlets, usual)
    if not table.audio_inlets:  # whose input a larger block delays
        for block in (128, 4096):
            assert np.array_equal(run(table, 0.5, opening(table), block=block).outlets, usual)


@each(SOUNDS)
def test_level_and_spectrum_are_the_same_at_every_rate(table):
    def bands(rate):
        with Rig(table, rate=rate, signals=range(table.audio_inlets)) as rig:
            tone = probe_tone(16, rate)[:round(16 * rate / BLOCK) * BLOCK] if table.audio_inlets else 0
            hertz, power = spectrum(rig.work(16, signal=tone)[0], rate, 5)
        return np.array([10 * np.log10(power[(hertz >= low) & (hertz < high)].sum() + 1e-30)
                         for low, high in ((0, 11025), (0, 24000), *((low, 4 * low) for low in LOWS))])

    usual, slow, fast = map(bands, (48000, 22050, 192000))
    # What lies above half the rate may be lost, or folded down.
    assert usual[0] - 1.5 < slow[0] < usual[1] + 1.5 and fast[1] == pytest.approx(usual[1], abs=1.5)
    heard = usual[2:] > usual[2:].max() - 25
    for other in (slow, fast):
        assert other[2:][heard] == pytest.approx(usual[2:][heard], abs=2)


@each(SOUNDS)
def test_it_is_audible_and_safe_at_its_busiest(table):
    sound = work(table, 10).outlets[:table.channels]
    assert -45 < db(sound) < -10
    assert np.abs(sound).max() < 1 and np.mean(np.abs(sound) > 0.7) < 1e-3
    assert np.abs(sound.mean(axis=1)).max() < 0.02 * sound.std(), "DC"
    assert db(sound.mean(axis=0)) > db(sound) - 3.3, "lost in mono"


@each(SOURCES)
def test_there_is_no_thump_when_dsp_starts(table):
    """With its defaults, and with the levels that its workout opens with. An edge may keep its attack."""
    edges = [row.name for row in table.events + [row for row in table.params if row.whole]]
    for script in ([], [(at, text) for at, text in opening(table) if text.split()[0] not in edges]):
        with Rig(table) as rig:
            sound = rig.run(5, script)[0]
        blocks = envelope(sound, BLOCK / 48000)
        assert blocks[0] <= 0.15 * blocks.max()
        if not script:
            assert np.abs(part(sound, 0, 0.1)).max() <= 1.5 * np.abs(part(sound, 0.1)).max()


@each([table for table in SOUNDS if table.rest])
def test_at_rest_it_outputs_exact_zeros_and_wakes_again(table):
    rest = [(2 + at, text) for at, text in telemetry(table.rest)]
    busy = [pair for pair in telemetry(table.workout, 2) if pair[0] < 2]
    still = 3 + max(table.settling_seconds, 5)
    sound = run(table, still + 4, busy + rest + [(still + 2 + at, text) for at, text in busy]).outlets
    sound = sound[:table.channels]
    assert part(sound, 0, 2).any() and part(sound, still + 2).any()
    assert not part(sound, still, still + 1.9).any()
