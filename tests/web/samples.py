"""What the page's worklet plays in Chromium, against Pd. `make web-test` builds and runs it."""

import gzip
import json
from types import SimpleNamespace

import numpy as np
import pytest
from support.boxes import BOXES
from support.building import shell
from support.measure import assert_sounds_the_same, db, envelope
from support.pd import ROOT, render

SECONDS = 3
BUILD = ROOT / "build/web"
CATALOGUE = json.loads((BUILD / "catalogue.json").read_text())
SOUNDS = {sound["name"]: sound for sound in CATALOGUE["sounds"]}
BOOKS = [name for name, sound in SOUNDS.items() if sound["book"]]
TUNED = "rain/rate=20/surface=tin/pitch.ring=-5/gain.bed=-12/length.ring=0.5"
LINKS = [*SOUNDS, *(f"{name}/book" for name in BOOKS), TUNED, "rain&v8"]


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    folder = tmp_path_factory.mktemp("played")
    shell("node", ROOT / "tests/web/render.mjs", folder, str(SECONDS), *LINKS)

    def read(link):
        path = folder / str(LINKS.index(link))
        take = SimpleNamespace(**json.loads(path.with_suffix(".json").read_text()))
        assert take.faults == []
        take.sides = np.fromfile(path.with_suffix(".raw"), "<f4").reshape(2, -1).astype(float)
        return take
    return read


def test_it_has_every_object_and_scene_with_its_physics():
    assert sorted(SOUNDS) == sorted(table.name for table in BOXES)
    assert all(sound["how"] and sound["purpose"] for sound in SOUNDS.values())


def test_it_has_every_book_method_of_the_help():
    helped = [name for name in SOUNDS if " pd book;" in (ROOT / f"help/{name}-help.pd").read_text()]
    assert BOOKS == helped


def test_the_download_is_under_one_and_a_half_megabytes():
    assert sum(len(gzip.compress(path.read_bytes())) for path in BUILD.iterdir()) < 1_500_000


@pytest.mark.parametrize("name", SOUNDS)
def test_the_worklet_plays_what_pd_plays(name, played, tmp_path):
    """Pd gets the plain box, unless the example needs more than that."""
    sound, take = SOUNDS[name], played(name)
    [score] = take.scores
    box, script = " -".join([name, *score["messages"], "seed 1"]), []
    if sound["companions"] or sound["automatic"]:
        for file, text in {**CATALOGUE["helpers"], "rig.pd": score["rig"]}.items():
            (tmp_path / file).write_text(text)
        box, script = f"{tmp_path}/rig 1 1", ", ".join(score["messages"])
    assert_sounds_the_same(render(box, SECONDS, script, outlets=sound["channels"]).outlets, take.sides)


@pytest.mark.parametrize("link", LINKS)
def test_it_starts_audible_and_not_loud(link, played):
    sides = played(link).sides
    assert -48 < 20 * np.log10(envelope(sides[0], 0.2).max()) < -10 and np.abs(sides).max() <= 1


@pytest.mark.parametrize("name", BOOKS)
def test_the_books_method_is_another_sound(name, played):
    ours, book = played(name).sides, played(f"{name}/book").sides
    assert db(book) > -70 and not np.array_equal(ours, book)


def test_a_links_values_and_tuning_reach_pd(played):
    box = "rain~ 20 -surface tin -pitch ring -5 -gain bed -12 -length ring 0.5 -seed 1"
    assert_sounds_the_same(render(box, SECONDS, outlets=2).outlets, played(TUNED).sides)


def test_two_sounds_add_up(played):
    both = played("rain~").sides + render("v8~ -seed 2", SECONDS).mono
    assert_sounds_the_same(both, played("rain&v8").sides)
