"""Every object and scene on the other platforms, against this one. `make portability` builds and runs it."""

import os
import shutil

import numpy as np
import pytest
from scipy.io import wavfile
from support import pd
from support.binaries import binaries, symbols
from support.boxes import BOXES
from support.building import made, shell
from support.hosts import cmake_game, played_by
from support.measure import assert_sounds_the_same, db
from support.pd import ROOT, Patch, render
from support.tables import OBJECTS, each, work

ASKED = os.environ["UNSAMPLED_PLATFORMS"].split()
SECONDS = 4


def only(*names):
    """Runs a test on those of these platforms that were asked for."""
    asked = [name for name in names if name in ASKED]

    def mark(test):
        test.__test__ = bool(asked)
        return pytest.mark.parametrize("platform", asked, indirect=True)(test)
    return mark


@pytest.fixture
def platform(request, monkeypatch):
    """Makes render() use this platform's Pd and library, until monkeypatch.undo()."""
    monkeypatch.setattr(pd, "PD", str(ROOT / f"build/platforms/{request.param}/pd"))
    monkeypatch.setattr(pd, "HOME", ROOT / f"build/platforms/{request.param}/home")
    return request.param


@each(BOXES)
@only("pd55", "pd64", "arm64", "windows", "wasm")
def test_it_sounds_the_same(platform, table, monkeypatch, record_property):
    there = work(table, SECONDS).outlets
    monkeypatch.undo()
    here = work(table, SECONDS).outlets
    record_property("difference", float(np.abs(there - here).max()))
    assert_sounds_the_same(here, there)


@each([table for table in OBJECTS if table.audio_inlets or table.params[0].inlet == "signal"])
@only("pd55")
def test_a_multichannel_cord_does_no_harm(platform, table, tmp_path):
    patch = Patch()
    box = patch.add(f"unsampled/{table.name}")
    pair = patch.add("snake~ in 2", patch.add("sig~ 0.5"))
    patch.connect(pair, box)
    start = patch.add("loadbang")
    patch.message("; pd dsp 1", start)
    later = patch.add("delay 500", start)
    patch.add("print level", patch.add("snapshot~", box, later))
    patch.message("; pd quit", patch.add("delay 1", later))
    (tmp_path / "cord.pd").write_text(patch.text())
    *errors, level = pd.run_pd(tmp_path / "cord.pd")
    assert len(errors) == 1 and "multichannel" in errors[0] and table.name in errors[0]
    assert np.isfinite(float(level.split()[1]))


@only("pd55", "pd64", "arm64", "windows")
def test_replay_plays_and_towav_records(platform, tmp_path):
    (tmp_path / "cue.txt").write_text("write grüße.wav 0.5;\n10;\n")
    (tmp_path / "grüße.wav").write_text("an earlier take")
    patch = Patch()
    patch.lines.append("#X declare -path unsampled;")
    start = patch.add("loadbang")
    patch.message("; pd dsp 1", start)
    cue = patch.add("replay cue.txt", start)
    recorder = patch.add("towav~", patch.add("sig~ 0.25"), cue)
    patch.message("; pd quit", recorder)
    (tmp_path / "cue.pd").write_text(patch.text())
    assert pd.run_pd(tmp_path / "cue.pd", "-r", "48000") == []
    assert list(wavfile.read(tmp_path / "grüße.wav")[1]) == [2**29] * 24000


@only("pd64")
def test_pd64_takes_numbers_that_no_float_holds(platform):
    sound = render("windrush~ -seed 1", 0.5, [(0, "speed 1e300"), (0.2, "gain -1e-300")]).mono
    assert sound.any() and np.array_equal(sound, render("windrush~ -seed 1 1", 0.5).mono)


def installed(name):
    return ROOT / f"build/platforms/{name}/home/.local/lib/pd/extra/unsampled"


@only("arm64")
def test_arm64_binaries_need_only_an_old_glibc(platform):
    for path, setup in binaries(installed("arm64"), "pd_linux"):
        exported, imported = symbols(path)
        assert exported == {setup} and {name.partition("@")[2] for name in imported} <= {"", "GLIBC_2.17"}


@only("windows")
def test_windows_binaries_export_their_setup_and_need_only_what_windows_has(platform):
    for path, setup in binaries(installed("windows"), "dll"):
        text = shell("x86_64-w64-mingw32-objdump", "-p", path)
        needed = {line.split()[-1].lower() for line in text.splitlines() if "DLL Name:" in line}
        exported = text.split("[Ordinal/Name Pointer] Table\n")[1].split("\n\n")[0]
        assert needed <= {"kernel32.dll", "msvcrt.dll", "pd.dll"}
        assert [line.split()[-1] for line in exported.splitlines()] == [setup]


@only("windows")
def test_the_cmake_recipe_links_a_static_libpd_with_mingw_and_plays(platform, tmp_path):
    libpd = made("build/pd-source/libpd-windows/libpd.a")
    game = cmake_game(tmp_path, f'"{libpd}" -static pthread ws2_32', "-DCMAKE_SYSTEM_NAME=Windows",
                      "-DCMAKE_C_COMPILER=x86_64-w64-mingw32-gcc")
    assert_wine_plays_the_drive(f"{game}.exe")


@only("windows")
def test_the_players_dll_needs_no_other_and_plays(platform, tmp_path):
    folder = made("build/player-windows/libunsampled_player.a").parent
    dll = shutil.copy(folder / "unsampled_player.dll", tmp_path)
    shell("x86_64-w64-mingw32-gcc", "examples/libpd/host.c", "-Iplayer/include", dll,
          "-o", tmp_path / "a.exe", cwd=ROOT)
    assert_wine_plays_the_drive(tmp_path / "a.exe")


def assert_wine_plays_the_drive(host):
    wine = {**os.environ, "WINEPREFIX": str(ROOT / "build/platforms/windows/wine"), "WINEDEBUG": "-all"}
    there = played_by(["wine", host], env=wine)
    assert db(there) > -40 and np.abs(there - played_by([made("build/host")])).max() < 1e-4


def oldest_macos(path):
    """From the load command LC_VERSION_MIN_MACOSX or LC_BUILD_VERSION."""
    words, at = np.fromfile(path, "<u4"), 8
    while words[at] not in (0x24, 0x32):
        at += words[at + 1] // 4
    version = words[at + (2 if words[at] == 0x24 else 3)]
    return version >> 16, version >> 8 & 255


@only("macos")
def test_macos_binaries_are_linked_for_both_processors_and_old_systems(platform):
    for name, processor, system in (("amd64", 0x01000007, (10, 9)), ("arm64", 0x0100000C, (11, 0))):
        for path, setup in binaries(installed(f"macos-{name}"), f"d_{name}"):
            assert list(np.fromfile(path, "<u4", 2)) == [0xFEEDFACF, processor]
            assert f"_{setup}\0".encode() in path.read_bytes()
            assert oldest_macos(path) == system
