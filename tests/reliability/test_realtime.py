"""Nothing that could make the audio thread wait or slow down, however many instances there are."""

import numpy as np
import pytest
from support.boxes import BOXES
from support.building import made, shell
from support.pd import ROOT, telemetry
from support.rig import Rig, kept_by_pd, setting
from support.tables import BY_NAME, each

SUBNORMAL_BELOW = np.finfo(np.float32).tiny


def every_message(table):
    """Each parameter and event at both ends of its range, and each layer tuned and soloed."""
    messages = ["seed 5", "solo"] if table.layers else ["seed 5"]
    for row in table.params + table.verdicts:
        messages += [f"{row.name} {name}" for name in row.choices] or \
                    [setting(row, value) for value in (row.min, row.max, "nan", row.default)]
    for row in table.events:
        messages += [" ".join([row.name] + [str(getattr(argument, end)) for argument in row.arguments])
                     for end in ("min", "max")]
    for layer in table.layers:
        messages += [f"solo {layer.name}"] + [f"{row.name} {layer.name} {row.max}" for row in table.verdicts]
    return messages


@each(BOXES)
def test_blocks_and_messages_never_allocate_or_lock(table):
    with Rig(table) as rig:
        rig.run(0)
        rig.counts.allocations = rig.counts.locks = 0
        assert rig.work(8, [(1 + 0.02 * step, text) for step, text in enumerate(every_message(table))]).any()
        rig.work(4, "solo" if table.layers else ())
        assert (rig.counts.allocations, rig.counts.locks) == (0, 0)


def test_the_rig_sees_allocations_locks_and_subnormals():
    with Rig(BY_NAME["windrush~"]) as rig:
        rig.counts.allocations = rig.counts.locks = rig.counts.underflows = 0
        rig.send("@pd-crowd obj 0 0 sig~ 1e-30", "@pd-crowd obj 0 0 *~ 1e-10", "@pd-crowd connect 0 0 1 0",
                 "@pd-crowd obj 0 0 readsf~")
        rig.run(0.01)
        assert rig.counts.allocations and rig.counts.locks and rig.counts.underflows


def quietest(table):
    """What brings it to rest, or failing that, its inlets at their lowest."""
    return telemetry(table.rest) or [(0, setting(row, max(row.min, 0))) for row in table.params if row.inlet]


@each(BOXES)
@pytest.mark.parametrize("ending", ("rest", "mute"))
def test_nothing_becomes_subnormal_after_it_falls_silent(table, ending):
    """The processor's underflow flag sees every result, in the state or on the way to it."""
    with Rig(table, signals=range(table.audio_inlets)) as rig:
        noise = np.random.default_rng(1).uniform(-0.3, 0.3, 3 * 48000) * bool(table.audio_inlets)
        assert rig.work(3, signal=noise).any()
        rig.counts.underflows = 0
        rig.run(0.2, quietest(table) if ending == "rest" or not table.verdicts else "gain -100")
        for _ in range(6):
            sound = np.abs(rig.run(20))
            assert not ((sound > 0) & (sound < SUBNORMAL_BELOW)).any()
        assert rig.counts.underflows == 0


@each(BOXES)
def test_a_thousand_instances_take_memory_in_proportion_and_give_it_back(table):
    def crowd(rig, count):
        before, allocations = rig.counts.live_bytes, rig.counts.live_allocations
        rig.send("@pd dsp 0", *[f"@pd-crowd obj 0 0 {table.name}"] * count, "@pd dsp 1")
        rig.run(0.02)
        used = rig.counts.live_bytes - before
        rig.send("@pd dsp 0", "@pd-crowd clear", "@pd dsp 1")
        return used / count, (rig.counts.live_allocations - allocations) / count

    thousand = 1000 // getattr(table, "scene_count", 1)  # the scenes within a scene count too
    with Rig(table) as rig:
        crowd(rig, 1)
        (each_of_100, _), (each_of_1000, kept) = crowd(rig, thousand // 10), crowd(rig, thousand)
        assert each_of_1000 == pytest.approx(each_of_100, rel=0.1) and each_of_1000 > 1000
        assert kept <= kept_by_pd(table)
        assert rig.work(2).any() and rig.console() == []


def test_a_short_seeded_pass_of_the_fuzzer(tmp_path):
    shell("setarch", "-R", made("build/fuzz/fuzz"), "-seed=1", "-runs=1500", "-max_len=300", "-len_control=0",
          "-verbosity=0", f"-artifact_prefix={ROOT}/build/fuzz/", tmp_path, cwd=ROOT)
