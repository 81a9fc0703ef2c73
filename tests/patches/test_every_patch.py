"""What holds for every patch that a learner opens."""

import numpy as np
import pytest
from layout import crossings, faults, outside, overlaps, tangles
from reference.canvas import ABSTRACTIONS, HELP, parse, read
from reference.course import COURSE, LESSONS
from reference.overview import OVERVIEW
from support.measure import db, envelope, part
from support.pd import run_pd
from visit import HELP_PATCHES, INSTALLED, Visit

PLAYABLE = [*HELP_PATCHES, *LESSONS]
WIND = [path for path in LESSONS if path.name.startswith("41")]
WIDGETS = sorted(HELP.glob("unsampled.*.pd"))


def each(paths):
    return pytest.mark.parametrize("path", paths, ids=lambda path: path.stem)


@each([*PLAYABLE, OVERVIEW, COURSE, *WIDGETS, *sorted(ABSTRACTIONS.glob("*.pd"))])
def test_it_fits_a_720p_screen_and_nothing_is_covered(path):
    assert faults(read(path)) == []


@each(PLAYABLE)
def test_no_cords_cross_in_the_main_window(path):
    assert tangles(read(path)) == []


def test_the_layout_checks_see_faults():
    canvas = parse("""#N canvas 0 0 200 200 12; #X obj 10 10 noise~; #X obj 10 170 dac~;
        #X text 0 70 in the way; #X text 40 75 on top; #X text 150 10 past the edge;
        #X obj 60 100 sig~; #X obj -40 150 f; #X connect 0 0 1 0; #X connect 5 0 6 0;""", "")
    assert overlaps(canvas) == [("in the way", "on top")]
    assert crossings(canvas) == [("noise~", "dac~", "in the way")]
    assert tangles(canvas) == [("noise~", "sig~")]
    assert outside(canvas) == ["past the edge", "f"]


def assert_audible_and_safe(heard):
    assert heard.console == []
    assert -42 < db(envelope(heard.mid, 0.2).max(keepdims=True)) < -16
    assert np.abs(heard.outlets).max() < 0.5


@each(PLAYABLE)
def test_one_click_makes_it_sound_at_a_safe_volume_and_another_silences_it(path):
    heard = Visit(path).listen().listen(at=3).record(3.2)
    assert_audible_and_safe(heard)
    assert not part(heard.outlets, 3.1).any()


@each([path for path in HELP_PATCHES if read(path).subpatch("book")])
def test_the_books_method_sounds_at_a_safe_volume_too(path):
    assert_audible_and_safe(Visit(path).switch().listen(at=0.1).record(3.1))


@each(PLAYABLE)
def test_it_is_silent_until_then_and_every_message_and_control_is_understood(path):
    visit = Visit(path)
    visit.steps.append((0, "pd dsp 1"))
    for canvas in visit.canvas.walk():
        driven = {cord[2] for cord in canvas.cords}
        for index, box in enumerate(canvas.boxes):
            if box.kind == "msg" and index not in driven and box.text != "print":
                visit.press(box, 0.05)
    for box in visit.widgets("option") + visit.widgets("button"):
        if box.words[2] != "print":
            visit.press(box, 0.07)
    for slider in visit.widgets("slider"):
        visit.drag(slider, 20, at=0.1)
    heard = visit.record(0.2)
    assert heard.console == [] and not heard.outlets.any()


def test_a_link_opens_its_patch():
    visit = Visit(HELP_PATCHES[0])
    visit.steps += [(at, f"pd-{OVERVIEW.name} vis 1") for at in (0, 0.02)]
    [error] = visit.press(visit.widgets("link")[0], at=0.01).record(0.03).console  # only before the click
    assert "no such object" in error


def test_the_next_lesson_takes_the_place_of_this_one():
    visit = Visit(WIND[1]).listen()
    visit.steps += [(0.6, f"pd-{path.name} vis 1") for path in WIND[1:3]]
    heard = visit.press(visit.widgets("link")[1], at=0.5).record(1)
    assert heard.console and all(f"{WIND[1].name}: no such object" in line for line in heard.console)
    assert db(part(heard.mid, 0.2, 0.5)) > -40 and not part(heard.outlets, 0.6).any()


def test_opening_another_patch_or_switching_it_on_silences_this_one():
    visit, other = Visit(WIND[1]).listen().listen(at=1), Visit(WIND[2])
    other.listen(at=1.5).listen(at=2)
    visit.steps += [(0.5, f"pd open {other.path.name} ."), *other.steps]
    heard = visit.record(2.5)
    sounding = [part(heard.outlets, at + 0.1, at + 0.4).any() for at in (0, 0.5, 1, 1.5, 2)]
    assert heard.console == [] and sounding == [True, False, True, True, False]


def test_the_installed_overview_opens_the_course():
    visit = Visit(INSTALLED / OVERVIEW.name)
    show = f"pd-{COURSE.name} vis 1"
    clicks = [line for _, line in visit.press(visit.canvas.find("bng")[0]).steps]
    [error] = run_pd(visit.path, "-send", "; ".join([show, *clicks, show, "pd quit"]))  # the first fails
    assert "no such object" in error
