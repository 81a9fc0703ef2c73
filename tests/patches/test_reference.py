"""What `make reference` writes: that it is up to date, and that it keeps what a person wrote."""

import re
from dataclasses import replace

import pytest
from layout import faults, tangles
from reference.canvas import ROOT, parse
from reference.course import COURSE, LESSONS, chained
from reference.first import default_draft, first_patch
from reference.help import refreshed
from reference.library import ENTRIES, SCENES, TOOLS, Param, help_path
from reference.overview import OVERVIEW, all_purposes, overview
from reference.pages import INDEX, PAGES, README, family_pages, index, readme
from reference.pictures import has_picture, picture_path
from support.pd import run_pd
from support.tables import each
from visit import Visit

STALE = "run `make reference`"
V8 = ENTRIES["v8~"]


def knobs(count):
    return [Param(f"displacement{n}", "litres", "a meaning of usual length", "number", "", 0, 9, 1, False, [])
            for n in range(count)]


def controlled(canvas):
    return {" ".join(box.words[2:4 if box.name == "unsampled.option" else 3])
            for inner in canvas.walk() for box in inner.boxes if box.words[2:] and box.words[1] == "$0"}


def written(text):
    canvas = parse(text, "")
    return [box for box in canvas.boxes if box.text not in ("pd reference", "pd controls")], canvas.cords


def test_the_docs_and_the_overview_are_up_to_date():
    pages = {**family_pages(), README: readme(), INDEX: index(), OVERVIEW: overview(all_purposes())}
    assert [path.name for path, text in pages.items() if path.read_text() != text] == [], STALE
    assert [name for name, entry in ENTRIES.items()
            if has_picture(entry) and not picture_path(entry).exists()] == [], STALE


def test_the_readme_the_folders_and_the_reference_agree_on_the_families():
    folders = {}
    for path in ROOT.glob("externals/*/*~.c"):
        if "RECIPE(" in path.read_text():
            folders.setdefault(path.parent.name, set()).add(path.stem)
    rows = re.findall(r"^\| \[?(\w+)\S* \| ((?:`\S+` )+)\|$", README.read_text(), re.MULTILINE)
    listed = {family.lower(): set(re.findall("`(.+?)`", names)) for family, names in rows}
    paged = {path.stem: set(re.findall("\n## (.+)", path.read_text())) for path in PAGES.iterdir()}
    assert listed.pop(SCENES) == paged.pop(SCENES) and listed.pop(TOOLS)
    assert folders and folders == listed == paged


@each(ENTRIES.values())
def test_its_help_is_up_to_date_and_has_a_control_for_everything(table):
    text = help_path(table.name).read_text()
    assert refreshed(table, text) == text, STALE
    shown = controlled(parse(text, ""))
    assert {row.name for row in table.params + table.events} <= {control.split()[0] for control in shown}
    assert {f"{param.name} {choice}" for param in table.params for choice in param.choices} <= shown
    assert {f"solo {layer}" for layer in table.layers} <= shown


@pytest.mark.parametrize("name", ("engine~", "doppler~", "offroad~", "windscene~"))
def test_what_a_person_wrote_outlasts_saving_in_pd_and_a_change_of_the_table(name, tmp_path):
    path, entry = tmp_path / "saved.pd", ENTRIES[name]
    path.write_text(help_path(name).read_text() + "#X text 900 210 a remark \\, added by hand;\n")
    by_hand = path.read_text()
    run_pd(path, "-send", "pd-saved.pd menusave; pd quit")
    saved = path.read_text()
    assert saved != by_hand and refreshed(entry, saved) == saved

    grown = refreshed(replace(entry, params=entry.params + knobs(1)), saved)
    assert written(grown) == written(saved) and "displacement0" in controlled(parse(grown, ""))
    assert refreshed(entry, saved.replace("\n", "\r\n")) == saved.replace("\n", "\r\n")


@pytest.mark.parametrize("count, windows", [(26, 1), (64, 2)])
def test_a_long_table_fits(count, windows):
    preset = replace(knobs(1)[0], name="preset", choices=[f"twostroke{n}" for n in range(9)])
    layers = {f"exhaust{n}": "the pipes" for n in range(7)}
    entry = replace(V8, params=[preset, *knobs(count - 1)], layers=layers)
    canvas = parse(refreshed(entry, first_patch(entry, default_draft(entry))), "")
    assert faults(canvas) == [] and {param.name for param in entry.params[1:]} <= controlled(canvas)
    assert bool(canvas.subpatch("more-parameters")) == (windows == 2)


def test_a_new_lesson_joins_the_chain(tmp_path):
    new = tmp_path / "01a-new.pd"
    new.write_text("#N canvas 20 24 1240 640 12;\n")
    lessons = [LESSONS[0], new, LESSONS[1]]
    links = [[box.words[1] for box in parse(chained(path, lessons), "").find("unsampled.link")]
             for path in lessons]
    assert links[1] == [LESSONS[0].stem, LESSONS[1].stem, COURSE.stem]
    assert new.stem in links[0] and new.stem in links[2]


def test_the_overview_holds_sixty_six_boxes():
    purposes = {f"family{n}": {f"windwhistle{n}{m}~": "forty letters that say what this one is" + " too" * m
                               for m in range(6)} for n in range(11)}
    assert faults(parse(overview(purposes), "")) == []


@pytest.mark.parametrize("name", ("v8~", "splash~", "doppler~", "windgust~", "shore~"))
def test_a_first_help_patch_is_tidy_and_sounds(name, tmp_path):
    entry, path = ENTRIES[name], tmp_path / f"{name}-help.pd"
    path.write_text(refreshed(entry, first_patch(entry, default_draft(entry))))
    (tmp_path / OVERVIEW.name).write_text(OVERVIEW.read_text())
    visit = Visit(path).listen()
    heard = visit.record(2)
    assert faults(visit.canvas) == tangles(visit.canvas) == heard.console == []
    assert 0.003 < abs(heard.outlets).max() < 1


@pytest.mark.parametrize("note, cause", [("slider speed 0 1", "names speed"), ("slider rpm -9 -1", "within"),
                                         ("slide rpm", "has 'slide rpm'")])
def test_a_wrong_note_is_refused_with_its_cause(note, cause):
    with pytest.raises(ValueError, match=cause):
        refreshed(V8, first_patch(V8, replace(default_draft(V8), notes=[note])))
