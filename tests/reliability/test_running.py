"""What Pd and its user do to an object while it runs."""

import ctypes

import numpy as np
import pytest
from support.boxes import BOXES
from support.measure import db
from support.rig import BLOCK, BOX, SIGNAL, Rig, kept_by_pd, opening
from support.tables import BY_NAME, each


def signal_inlets(table):
    return [row for row in table.params if row.inlet == "signal"]


OBJECTS = [table for table in BOXES if not table.is_scene]
IDLE = BY_NAME["windgust~"]
FED = [table for table in OBJECTS if table.audio_inlets or signal_inlets(table)]


def steady(table, seconds, script=(), **options):
    with Rig(table, **options) as rig:
        rig.send(*opening(table))
        sound = rig.run(seconds, script)
        assert sound.any() and rig.console() == []
        return sound


def taped(table, block, frames, rate=48000):
    """The first outlet inside a subpatch with these arguments to block~. It is recorded there, because
    outlet~ cannot pass on a block whose size is not a power of two."""
    sound = np.zeros(frames, np.float32)
    boxes = [f"{table.name} -seed 1", "tabwrite~ tape", "r taped", "r record", "osc~ 440", f"block~ {block}",
             f"array define tape {frames}"]
    cords = ["0 0 1 0", "2 0 0 0", "3 0 1 0"] + [f"4 0 0 {inlet}" for inlet in range(table.audio_inlets)]
    with Rig(IDLE, rate=rate) as rig:
        rig.send(*[f"@pd-crowd obj 0 0 {box}" for box in boxes])
        rig.send(*[f"@pd-crowd connect {cord}" for cord in cords])
        rig.send("@pd-crowd loadbang", "@record bang", *[f"@taped {message}" for message in opening(table)])
        rig.run(2.1)
        rig.lib.libpd_read_array(ctypes.c_void_p(sound.ctypes.data), b"tape", 0, frames)
    assert sound.any()
    return sound


@each(BOXES)
def test_blocks_of_any_size_give_the_same_samples(table):
    """Orders are messages, which Pd delivers between blocks. So with them, blocks must divide 256."""
    usual = taped(table, "64 1 1", 48000)
    for size in (1, 2, 4, 12, 100, 1024, 4096):
        sound = taped(table, f"{size} 1 1", 48000)
        if table.name == "traffic~" and 256 % size:
            assert db(sound[24000:]) == pytest.approx(db(usual[24000:]), abs=3), size
        else:
            assert np.abs(sound - usual).max() < 1e-5, size


@each(BOXES)
@pytest.mark.parametrize("block, rate", (("64 1 0.25", 12000), ("256 1 4", 192000), ("256 2 1", 96000)))
def test_resampling_and_overlap_set_the_rate_of_that_subpatch_alone(table, block, rate):
    assert np.abs(taped(table, block, rate) - taped(table, "64 1 1", rate, rate)).max() < 1e-5


@each(BOXES)
def test_the_rate_can_change_while_it_runs(table):
    def after(rates):
        with Rig(table) as rig:
            for rate in rates:
                rig.set_rate(rate)
                sound = rig.work(2)
                assert sound.any() and np.isfinite(sound).all() and (np.abs(sound[:table.channels]) < 1).all()
            assert rig.counts.raw_peak < 2 and rig.console() == []
            return db(rig.work(8)[0])

    assert after((44100, 8000, 192000, 11025, 96000, 48000)) == pytest.approx(after([48000] * 6), abs=2)


@each(BOXES)
def test_after_a_change_of_rate_it_restarts_as_a_new_one_at_that_rate(table):
    def at_96000(first_rate):
        tone = 0.3 * np.sin(0.03 * np.arange(96000)) * bool(table.audio_inlets)
        with Rig(table, rate=first_rate, signals=range(table.audio_inlets)) as rig:
            if first_rate != 96000:
                rig.run(0.1, signal=tone[:4800])
                rig.set_rate(96000)
            return rig.run(1, ", ".join(["seed 1", *opening(table)]), signal=tone)

    assert np.abs(at_96000(48000) - at_96000(96000)).max() < 1e-5


@each(BOXES)
def test_editing_the_graph_and_toggling_dsp_change_no_sample(table):
    edits = ["@pd-crowd obj 0 0 osc~", f"@pd-crowd obj 0 0 {table.name}", "@pd dsp 0, @pd dsp 1",
             "@pd-crowd clear"]
    script = [(0.1 * (1 + step), edit) for step, edit in enumerate(edits)]
    assert np.array_equal(steady(table, 1, script), steady(table, 1))


@each(BOXES)
def test_a_subpatch_that_is_switched_off_goes_on_where_it_stopped(table):
    off, on = 150 * BLOCK, 300 * BLOCK
    sound = steady(table, 1.2, [(off / 48000, "@block 0"), (on / 48000, "@block 1")])
    assert not sound[:, off:on].any()
    assert np.array_equal(np.hstack([sound[:, :off], sound[:, on:]]), steady(table, 1))


@each(FED)
def test_an_inlet_and_an_outlet_may_share_a_buffer(table):
    wave = np.sin(0.001 * np.arange(48000))
    low, high = (-0.6, 0.9) if table.audio_inlets else (table.params[0].min, table.params[0].max)
    signal = low + (high - low) * (0.4 + 0.2 * wave)

    def sound(apart):
        with Rig(table, signals=[0]) as rig:
            if apart:  # a later object that also needs the input keeps Pd from reusing its buffer
                rig.send("@pd-subject obj 0 0 +~")
                rig.connect(SIGNAL, BOX + 1)
                rig.connect(BOX, BOX + 1, inlet=1)
            return rig.work(1, signal=signal), rig.counts.shared_buffers

    (shared, sharing), (separate, fewer) = sound(False), sound(True)
    assert sharing > fewer or table.audio_inlets + len(signal_inlets(table)) > 1 and sharing
    assert shared.any() and np.array_equal(shared, separate)


@each(OBJECTS)
def test_dsp_is_not_a_message(table):
    with Rig(table) as rig:
        sound = rig.run(1, ", ".join(["dsp", "dsp 1 2", *opening(table)]))
        assert len(rig.console()) == 2
    assert np.array_equal(sound, steady(table, 1))


@each(BOXES)
def test_deleting_it_in_mid_event_frees_everything(table):
    events = [" ".join([row.name] + [str(each.max) for each in row.arguments]) for row in table.events]
    flags = " ".join(f"-{message}" for message in opening(table) + events)

    def play():
        rig.send(f"@pd-crowd obj 0 0 {table.name} {flags}", "@pd-crowd loadbang")
        rig.run(0.02)
        during = rig.counts.live_allocations
        rig.send("@pd-crowd clear")
        rig.run(0.02)
        return during, rig.counts.live_allocations

    with Rig(IDLE) as rig:
        (_, before), (during, after) = play(), play()
        assert during > after and after - before <= kept_by_pd(table)
