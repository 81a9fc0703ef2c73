"""The library beside the user's own patches of the same names."""

import itertools

import pytest
from support.binaries import CLASSES
from support.pd import Patch, run_pd
from support.tables import SCENES


def console_of(folder, boxes, declare=""):
    patch = Patch()
    patch.lines += [f"#X declare {declare};"] * bool(declare)
    for box in boxes:
        patch.add(box)
    patch.message("; pd quit", patch.add("delay 10", patch.add("loadbang")))
    (folder / "main.pd").write_text(patch.text())
    return run_pd(folder / "main.pd")


@pytest.mark.parametrize("order", (1, -1), ids=("theirs first", "ours first"))
def test_ours_and_theirs_each_keep_their_name(tmp_path, order):
    names = CLASSES + SCENES
    for name in names:
        own = Patch()
        own.add(f"print own-{name}", own.add("loadbang"))
        (tmp_path / f"{name}.pd").write_text(own.text())
    boxes = (names + [f"unsampled/{name}" for name in names])[::order]
    assert sorted(console_of(tmp_path, boxes)) == sorted(f"own-{name}: bang" for name in names)


@pytest.mark.parametrize("prefixes", itertools.permutations(("", "unsampled/")))
def test_one_patch_may_use_both_names_in_either_order(tmp_path, prefixes):
    boxes = [prefix + name for prefix in prefixes for name in CLASSES + SCENES]
    assert console_of(tmp_path, boxes, "-path unsampled") == []


def test_an_object_that_is_loaded_as_a_library_has_both_names(tmp_path):
    assert console_of(tmp_path, ["wind~", "unsampled/wind~"], "-lib unsampled/wind~") == []
