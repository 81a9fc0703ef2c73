"""towav~: what reaches the disk, and what is left there when that fails."""

import os
import resource
import signal
import subprocess

import numpy as np
import pytest
from scipy.io import wavfile
from support.measure import db
from support.pd import BATCH, HOME, PD, Patch

RATE = 48000
EARLIER = b"an earlier take"
WIND = "unsampled/windrush~ -seed 1 0.5"


def record(folder, script, sources=("osc~ 440",), box="", quit_after=None, options=BATCH, **running):
    """Plays a script to a recorder, and returns the console. Pd quits at the first answer, unless told."""
    patch = Patch()
    recorder = patch.add(f"unsampled/towav~ {box}", patch.add("r in"))
    for inlet, source in enumerate(sources):
        patch.connect(patch.add(source), recorder, inlet=inlet)
    patch.add("print done", recorder)
    start = patch.add("loadbang")
    patch.message("; pd quit", patch.add(f"delay {quit_after}", start) if quit_after else recorder)
    patch.add("qlist", patch.message("read score.txt, bang", start))
    (folder / "score.txt").write_text(f"pd dsp 1; {script};")
    (folder / "host.pd").write_text(patch.text())
    done = subprocess.run([PD, *options, "-r", str(RATE), "-open", folder / "host.pd"], capture_output=True,
                          text=True, timeout=120, env={**os.environ, "HOME": str(HOME)}, **running)
    assert done.returncode == 0 and not list(folder.glob("*.part"))
    return done.stderr.splitlines()


def read(path):
    rate, samples = wavfile.read(path)
    assert rate == RATE
    return samples.T / (1 if samples.dtype.kind == "f" else -np.iinfo(samples.dtype).min)


@pytest.mark.parametrize("flags, error", [("", 2**-23), ("-bytes 2", 2**-15), ("-bytes 4", 0)])
def test_a_take_holds_its_samples_and_is_stereo_if_both_inlets_are_connected(tmp_path, flags, error):
    assert record(tmp_path, "in write a.wav 0.10002", ["sig~ -0.3"], flags) == ["done: 0.100021"]
    assert read(tmp_path / "a.wav") == pytest.approx(np.full(4801, np.float32(-0.3)), abs=error)
    record(tmp_path, "in write a.wav 0.1", ["sig~ 0.7", "sig~ 0"], flags)
    assert np.abs(read(tmp_path / "a.wav") - np.float32([[0.7], [0]])).max() <= error


@pytest.mark.parametrize("channels, sources", [(1, ["sig~ 0.5", "sig~ 0.2"]), (2, ["sig~ 0.5"])])
def test_an_argument_sets_the_channels(tmp_path, channels, sources):
    record(tmp_path, "in write a.wav 0.1", sources, str(channels))
    assert list(np.atleast_2d(read(tmp_path / "a.wav"))[:, -1]) == [0.5, 0][:channels]


def test_batch_mode_loses_no_frame_of_a_take_many_times_longer_than_the_ring(tmp_path):
    assert record(tmp_path, "in write a.wav 200", ["phasor~ 0.3"], "-bytes 4") == ["done: 200"]
    steps = np.diff(read(tmp_path / "a.wav")) % 1
    assert len(steps) == 200 * RATE - 1 and np.abs(steps - 0.3 / RATE).max() < 1e-6


@pytest.mark.parametrize("seconds", (0.02, 2))
def test_takes_that_overlap_are_whole_even_if_pd_quits_as_they_end(tmp_path, seconds):
    record(tmp_path, "; ".join(f"in write {name}.wav {seconds}" for name in range(8)),
           quit_after=1000 * seconds + 2)
    assert [len(read(tmp_path / f"{name}.wav")) for name in range(8)] == [seconds * RATE] * 8


def test_stop_keeps_a_take_even_if_it_was_planned_to_be_huge(tmp_path):
    assert record(tmp_path, "in write a.wav 100000; 1000 in stop") == ["done: 1"]
    assert db(read(tmp_path / "a.wav")) == pytest.approx(-3, abs=0.1)


@pytest.mark.parametrize("source", (WIND, "osc~ 100", "osc~ 100.125"), ids=("noise", "0 deg", "90 deg"))
def test_a_loop_has_no_seam_and_keeps_its_level(tmp_path, source):
    record(tmp_path, "in write live.wav 3; in loop loop.wav 2", [source], "-bytes 4", quit_after=3100)
    live, loop = read(tmp_path / "live.wav"), read(tmp_path / "loop.wav")
    assert len(loop) == 2 * RATE and np.array_equal(loop[:RATE], live[RATE:2 * RATE])
    assert np.abs(loop[-20:] - live[RATE - 20:RATE]).max() < 0.002 * np.abs(live).max()
    middle = slice(int(1.3 * RATE), int(1.7 * RATE))
    assert db(loop[middle]) == pytest.approx(db(live[RATE:2 * RATE]), abs=0.7) and db(loop) > -60


def test_a_short_loop_gets_a_short_fade(tmp_path):
    record(tmp_path, "in loop a.wav 0.01", ["osc~ 130"], "-bytes 4")
    loop = read(tmp_path / "a.wav")
    assert len(loop) == 480 and np.abs(np.diff(np.tile(loop, 2))).max() < 0.05


def test_clipping_is_reported(tmp_path):
    complaint, _ = record(tmp_path, "in write a.wav 0.1", ["sig~ -2"])
    assert "4800 samples" in complaint and set(read(tmp_path / "a.wav")) == {-1}


@pytest.mark.parametrize("name, cause", [("gone/a.wav", "No such file"), ("folder", "Is a directory"),
                                         ("pipe", "not supported")])
def test_a_path_that_cannot_be_written_gets_an_error(tmp_path, name, cause):
    (tmp_path / "folder").mkdir()
    os.mkfifo(tmp_path / "pipe")
    error, done = record(tmp_path, f"in write {name} 100000")
    assert f"cannot write '{name}'" in error and cause in error and done == "done: 0"
    assert (tmp_path / "pipe").is_fifo()


def small_disk():
    signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (100000, 100000))


@pytest.mark.parametrize("script, cause", [
    ("in write a.wav 60", "too large"), ("in write a.wav -1", "above 0"), ("in write a.wav", "seconds"),
    ("in loop a.wav 9; 100 in stop", "stopped"), ("pd dsp 0; in write a.wav 1; 9 in stop", "DSP never ran")])
def test_an_earlier_file_stays_whole_when_a_take_fails(tmp_path, script, cause):
    (tmp_path / "a.wav").write_bytes(EARLIER)
    error, done = record(tmp_path, script, preexec_fn=small_disk, restore_signals=False)
    assert cause in error and done == "done: 0" and (tmp_path / "a.wav").read_bytes() == EARLIER


def test_a_link_is_followed(tmp_path):
    (tmp_path / "real.wav").write_bytes(EARLIER)
    (tmp_path / "link.wav").symlink_to("real.wav")
    record(tmp_path, "in write link.wav 0.1")
    assert (tmp_path / "link.wav").is_symlink() and len(read(tmp_path / "real.wav")) == 4800


def test_in_real_time_pd_goes_on_while_the_disk_hangs(tmp_path):
    """The rename at the end of the take returns only when Pd has printed what follows the take."""
    (tmp_path / "hang.c").write_text("""
        #include <stdio.h>
        #include <sys/stat.h>
        #include <unistd.h>
        int rename(const char *from, const char *to) {
            for (struct stat log = {0}; !log.st_size; usleep(1000))
                stat("console", &log);
            return renameat(0, from, 0, to);
        }""")
    subprocess.run(["cc", "-shared", "-fPIC", "-o", "hang.so", "hang.c"], cwd=tmp_path, check=True)
    (tmp_path / "pd").write_text(f'#!/bin/sh\nLD_PRELOAD=./hang.so {PD} "$@" 2>console\ncat console >&2')
    (tmp_path / "pd").chmod(0o755)
    in_real_time = [option for option in BATCH if option != "-batch"]
    console = record(tmp_path, "in write a.wav 0.6; 800 in later", options=in_real_time, cwd=tmp_path,
                     executable=tmp_path / "pd")
    assert "later" in console[0] and console[1:] == ["done: 0.6"] and db(read(tmp_path / "a.wav")) > -4
