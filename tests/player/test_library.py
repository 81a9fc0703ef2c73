"""The player as a library in someone else's program."""

import os
import re
import shutil
import subprocess

import numpy as np
import pytest
from player.crowd import assert_the_crowd_is_undisturbed
from support.binaries import symbols
from support.building import made, shell
from support.hosts import played_by
from support.pd import ROOT

HEADER = ROOT / "player/include/unsampled_player.h"


def built():
    return made("build/player/libunsampled_player.a").parent


def test_rendering_and_sending_never_allocate_or_lock_while_sounds_are_opened_and_closed(tmp_path):
    assert_the_crowd_is_undisturbed("player", tmp_path, 100)


def test_it_exports_its_header_and_nothing_else():
    exported, _ = symbols(built() / "libunsampled_player.so")
    assert exported == set(re.findall(r"^UNSAMPLED_API .*?(\w+)\(", HEADER.read_text(), re.MULTILINE))


def test_it_leaves_the_locale_and_the_signals_alone_and_reads_points_in_any(tmp_path):
    shell("localedef", "-i", "de_DE", "-f", "ISO-8859-1", tmp_path / "de_DE")
    (tmp_path / "host.cpp").write_text("""
        #include <clocale>
        #include <csignal>
        #include <cstdio>
        #include <unsampled_player.h>
        int main() {
            std::setlocale(LC_ALL, "");
            signal(SIGFPE, SIG_DFL); // a parent that has run libpd leaves it ignored
            unsampled_player *player = unsampled_open("windrush~ 0.25", 48000);
            float speed = unsampled_parameter_at(player, 0)->values[0];
            std::printf("%g %d", speed, signal(SIGFPE, SIG_DFL) == SIG_DFL);
        }""")
    shell("g++", "-Wall", "-Wextra", "-Wpedantic", "-Werror", "-I", HEADER.parent, "host.cpp", "-o", "host",
          built() / "libunsampled_player.a", cwd=tmp_path)
    assert shell(tmp_path / "host", env={"LOCPATH": str(tmp_path), "LC_ALL": "de_DE"}) == "0,25 1"


@pytest.fixture
def installed(tmp_path):
    """Installed, and then moved."""
    shell("cmake", "--install", built(), "--prefix", tmp_path / "first")
    shutil.copy(ROOT / "examples/libpd/host.c", tmp_path)
    return (tmp_path / "first").rename(tmp_path / "prefix")


def test_find_package_gives_a_static_and_a_shared_player(installed, tmp_path):
    (tmp_path / "CMakeLists.txt").write_text("""
        cmake_minimum_required(VERSION 3.17)
        project(game C)
        find_package(unsampled REQUIRED)
        foreach(kind player player_shared)
          add_executable(${kind} host.c)
          target_link_libraries(${kind} PRIVATE unsampled::${kind})
        endforeach()""")
    shell("cmake", "-S", tmp_path, "-B", tmp_path / "build", f"-DCMAKE_PREFIX_PATH={installed}")
    shell("cmake", "--build", tmp_path / "build")
    for kind in ("player", "player_shared"):
        assert np.array_equal(played_by([tmp_path / "build" / kind]), played_by([made("build/host")]))


def test_so_does_pkg_config(installed, tmp_path):
    [description] = installed.rglob("*.pc")
    env = {**os.environ, "PKG_CONFIG_PATH": description.parent, "LD_LIBRARY_PATH": description.parents[1]}
    for options in ([], ["--static"]):
        flags = shell("pkg-config", "--cflags", "--libs", *options, "unsampled-player", env=env).split()
        subprocess.run(["cc", "host.c", *flags, *["-static"] * len(options)], cwd=tmp_path, check=True)
        assert np.array_equal(played_by([tmp_path / "a.out"], env=env), played_by([made("build/host")]))
