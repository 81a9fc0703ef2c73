"""Builds and runs a libpd host as docs/libpd.md describes."""

import re
import shutil
import subprocess

import numpy as np

from .building import shell
from .pd import ROOT


def played_by(command, **options):
    done = subprocess.run([*command, ROOT / "tests/shipping", ROOT / "abstractions"], capture_output=True,
                          check=True, **options)
    assert b"error" not in done.stderr and b"couldn't create" not in done.stderr
    return np.frombuffer(done.stdout, "<f4").reshape(-1, 2).mean(axis=1)


def only_the_car(top):
    """A copy of the library without the recipes that the example host has no use for."""
    shutil.copytree(ROOT / "externals", top / "externals")
    for name in ("CMakeLists.txt", "unsampled-meta.pd"):
        shutil.copy(ROOT / name, top)
    used = re.findall(r"\w+~", (ROOT / "abstractions/offroad~.pd").read_text())
    for path in top.glob("externals/*/*~.c"):
        if path.stem not in used + ["towav~"]:
            path.unlink()
    return top


def cmake_game(folder, libraries, *options):
    """`libraries` stands for libpd's own target."""
    (folder / "CMakeLists.txt").write_text(f"""
        cmake_minimum_required(VERSION 3.13)
        project(game C)
        set(PD_INCLUDE_DIR "{ROOT}/build/pd-source/src")
        add_subdirectory("{only_the_car(folder / "library")}" unsampled)
        add_executable(game "{ROOT}/tests/shipping/plain_host.c")
        target_include_directories(game PRIVATE ${{PD_INCLUDE_DIR}})
        target_compile_definitions(game PRIVATE EXTERN=extern)
        target_link_libraries(game PRIVATE unsampled {libraries})
        """)
    shell("cmake", "-S", folder, "-B", folder / "build", *options)
    shell("cmake", "--build", folder / "build")
    return folder / "build/game"
