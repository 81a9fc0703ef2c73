"""The tests that compile the player and Pd once more. `make player-builds` runs them."""

import numpy as np
from player.crowd import assert_the_crowd_is_undisturbed
from support.building import made, shell
from support.checkout import commit_a_copy
from support.hosts import played_by
from support.pd import ROOT


def test_thread_sanitizer_finds_no_race_in_the_player_or_in_pd(tmp_path):
    assert_the_crowd_is_undisturbed("player-tsan", tmp_path, 50)


def test_fetch_content_gets_it_and_its_libpd(tmp_path):
    origin = commit_a_copy(tmp_path / "origin")
    (tmp_path / "CMakeLists.txt").write_text(f"""
        cmake_minimum_required(VERSION 3.17)
        project(game C)
        add_compile_options(-ffast-math)
        include(FetchContent)
        FetchContent_Declare(unsampled GIT_REPOSITORY {origin.as_uri()} GIT_TAG main)
        FetchContent_MakeAvailable(unsampled)
        add_executable(game "{ROOT}/examples/libpd/host.c")
        target_link_libraries(game PRIVATE unsampled::player)""")
    shell("cmake", "-S", tmp_path, "-B", tmp_path / "build", "-DUNSAMPLED_OPTIMIZE=-O0")
    shell("cmake", "--build", tmp_path / "build", "--parallel", "2", "--target", "game")
    assert np.array_equal(played_by([tmp_path / "build/game"]), played_by([made("build/host")]))
