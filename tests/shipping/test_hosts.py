"""The library as one binary, and linked into a libpd host."""

import re
import shutil
import subprocess

import numpy as np
import pytest
from support import pd
from support.boxes import BOXES, everything
from support.building import made, shell
from support.measure import db, part, peak_hz
from support.pd import ROOT, render, telemetry
from support.rig import Rig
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


def played_by(host):
    done = subprocess.run([host, ROOT / "examples/libpd", ROOT / "abstractions"],
                          capture_output=True, check=True)
    assert b"error" not in done.stderr and b"couldn't create" not in done.stderr
    return np.frombuffer(done.stdout, "<f4").reshape(-1, 2).mean(axis=1)


def test_the_example_host_idles_and_pulls_away():
    sound = played_by(made("build/host"))
    assert len(sound) == 8 * 48000 and db(part(sound, 7)) > db(part(sound, 1, 2)) + 6
    assert peak_hz(part(sound, 0.5, 2), 44, 56) == pytest.approx(750 / 60 * 4, abs=1.5)


def only_the_car(top):
    """A copy of the library without the recipes that the example host has no use for."""
    shutil.copytree(ROOT / "externals", top / "externals")
    shutil.copy(ROOT / "CMakeLists.txt", top)
    used = re.findall(r"\w+~", (ROOT / "abstractions/offroad~.pd").read_text())
    for path in top.glob("externals/*/*~.c"):
        if path.stem not in used:
            path.unlink()
    return top


def test_cmake_builds_the_same_library_even_for_a_host_with_fast_math(tmp_path):
    libpd = made("build/pd-source/libpd/libpd.a")
    (tmp_path / "CMakeLists.txt").write_text(f"""
        cmake_minimum_required(VERSION 3.13)
        project(game C)
        add_compile_options(-ffast-math)
        set(PD_INCLUDE_DIR "{ROOT}/build/pd-source/src")
        add_subdirectory("{only_the_car(tmp_path / "library")}" unsampled)
        add_executable(game "{ROOT}/examples/libpd/host.c")
        target_include_directories(game PRIVATE ${{PD_INCLUDE_DIR}})
        target_link_libraries(game PRIVATE unsampled "{libpd}" m pthread dl)
        """)
    shell("cmake", "-S", tmp_path, "-B", tmp_path / "build")
    shell("cmake", "--build", tmp_path / "build")
    assert np.array_equal(played_by(tmp_path / "build/game"), played_by(made("build/host")))


def test_four_instances_on_four_threads_give_the_samples_that_they_give_alone(tmp_path):
    (tmp_path / "all.pd").write_text(everything(4).text())
    # ThreadSanitizer cannot start under the address randomisation of newer kernels.
    done = subprocess.run(["setarch", "-R", made("build/threads/threads"), tmp_path, ROOT / "abstractions"],
                          capture_output=True, text=True)
    assert done.returncode == 0 and not re.search("Sanitizer|error|couldn't create", done.stderr), done.stderr
    rates, energies, differences = np.array([line.split() for line in done.stdout.splitlines()], float).T
    assert len(set(rates)) == len(set(energies)) == 4 and energies.min() > 1 and not differences.any()
