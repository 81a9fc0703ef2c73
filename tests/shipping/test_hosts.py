"""The library as one binary, and linked into a libpd host."""

import locale
import re
import subprocess

import numpy as np
import pytest
from support import pd
from support.boxes import BOXES, everything
from support.building import made, shell
from support.hosts import cmake_game, played_by
from support.measure import db, part, peak_hz
from support.pd import ROOT, Patch, render, telemetry
from support.rig import Rig, library
from support.tables import each, outlet_count, work


@each([table for table in BOXES if not table.audio_inlets])
def test_the_single_binary_gives_the_same_samples_under_both_names(table, monkeypatch):
    usual = work(table, 1).outlets
    made("platform-single")
    monkeypatch.setattr(pd, "PD", str(ROOT / "build/platforms/single/pd"))
    monkeypatch.setattr(pd, "HOME", ROOT / "build/platforms/single/home")
    for name in (table.name, f"unsampled/{table.name}"):
        sound = render(f"{name} -seed 1", 1, telemetry(table.workout, 1), outlets=outlet_count(table))
        assert usual.any() and np.array_equal(sound.outlets, usual)


@each([table for table in BOXES if not table.is_scene])
def test_a_static_host_creates_it_under_both_names(table):
    sounds = []
    for name in (table.name, f"unsampled/{table.name}"):
        with Rig(type(table)(**{**vars(table), "name": name})) as rig:
            sounds.append(rig.work(2))
            assert rig.console() == []
    assert sounds[0].any() and np.array_equal(*sounds)


def test_the_example_host_idles_and_pulls_away_just_as_one_with_its_own_libpd():
    sound = played_by([made("build/host")])
    assert np.array_equal(sound, played_by([made("build/plain-host")]))
    assert len(sound) == 8 * 48000 and db(part(sound, 7)) > db(part(sound, 1, 2)) + 6
    assert peak_hz(part(sound, 0.5, 2), 44, 56) == pytest.approx(750 / 60 * 4, abs=1.5)


def test_cmake_builds_the_same_library_even_for_a_host_with_fast_math(tmp_path):
    libpd = made("build/pd-source/libpd/libpd.a")
    game = cmake_game(tmp_path, f'"{libpd}" m pthread dl', "-DCMAKE_C_FLAGS=-ffast-math")
    assert np.array_equal(played_by([game]), played_by([made("build/host")]))


@pytest.fixture
def decimal_commas(tmp_path, monkeypatch):
    """Runs a function as a host would that has called setlocale() after libpd_init(), in Germany."""
    shell("localedef", "-i", "de_DE", "-f", "ISO-8859-1", tmp_path / "de_DE")
    monkeypatch.setenv("LOCPATH", str(tmp_path))

    def run(function):
        library()
        locale.setlocale(locale.LC_NUMERIC, "de_DE")
        try:
            assert locale.localeconv()["decimal_point"] == ","
            return function()
        finally:
            locale.setlocale(locale.LC_NUMERIC, "C")
    return run


def test_no_scene_depends_on_the_locale(decimal_commas):
    for table in (table for table in BOXES if table.is_scene):
        heard = []
        for opened in (lambda: Rig(table), lambda: decimal_commas(lambda: Rig(table))):
            with opened() as rig:
                heard.append((rig.work(2, [(1.9, "print")]), rig.console()))
        assert heard[0][0].any() and np.array_equal(heard[0][0], heard[1][0]), table.name
        assert heard[0][1] == heard[1][1], table.name


def test_nor_does_replay(decimal_commas, tmp_path):
    (tmp_path / "drive.txt").write_text("load 0.25; 12.5;")
    patch = Patch()
    patch.add("print", patch.add("replay drive.txt", patch.add("loadbang")))
    (tmp_path / "drive.pd").write_text(patch.text())
    with Rig(BOXES[0]) as rig:
        decimal_commas(lambda: rig.send(f"@pd open drive.pd {tmp_path}"))
        rig.send("@pd-drive.pd menuclose 1")
        assert rig.console() == ["print: load 0,25"]


def test_four_instances_on_four_threads_give_the_samples_that_they_give_alone(tmp_path):
    (tmp_path / "all.pd").write_text(everything(4).text())
    # ThreadSanitizer cannot start under the address randomisation of newer kernels.
    done = subprocess.run(["setarch", "-R", made("build/threads/threads"), tmp_path, ROOT / "abstractions"],
                          capture_output=True, text=True)
    assert done.returncode == 0 and not re.search("Sanitizer|error|couldn't create", done.stderr), done.stderr
    rates, energies, differences = np.array([line.split() for line in done.stdout.splitlines()], float).T
    assert len(set(rates)) == len(set(energies)) == 4 and energies.min() > 1 and not differences.any()
