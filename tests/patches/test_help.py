"""The help patches, used as a learner would."""

import re

import numpy as np
import pytest
from reference.canvas import ABSTRACTIONS, ROOT, read
from reference.first import UNWRITTEN
from reference.library import ENTRIES, help_path
from support.measure import db, octave_db, part
from support.tables import SOURCES, each, work
from visit import Visit, tone_hz

EVERYTHING = sorted({path.stem for path in (*ABSTRACTIONS.glob("*~.pd"), *ROOT.glob("externals/*/*~.c"),
                                            *ROOT.glob("externals/pd/scene*.c"))} | {"replay"})


@pytest.mark.parametrize("name", EVERYTHING)
def test_it_has_help_on_the_template_with_its_written_parts(name):
    canvas = read(help_path(name))
    assert canvas.boxes[0].name == name and canvas.boxes[1].text.startswith("- ")
    assert canvas.subpatch("reference").texts("text") and "see also:" in canvas.texts("text")
    assert any("How it works" in box.words for box in canvas.find("cnv"))
    assert [text for text in canvas.texts("text") if UNWRITTEN in text] == []


@each(SOURCES)
def test_there_is_a_slider_for_length_only_if_something_decays(table):
    decays = not np.array_equal(work(table, 2).outlets, work(table, 2, "length 3").outlets)
    shown = any(box.words[2] == "length" for box in Visit(help_path(table.name)).widgets("slider"))
    assert shown == decays, "[pd notes] should say `omit length` if, and only if, nothing decays"


def printed(console):
    """What each `print` listed: the first value of each parameter. In a scene, the first part's."""
    rows = [re.match(r"  (\w+) (\S+) ", line) for line in console]
    return {row[1]: row[2] for row in reversed(rows) if row}


def before_and_after(visit, at):
    console = visit.message("print", at - 0.01).message("print", at + 0.01).record(at + 0.02).console
    return printed(console[:len(console) // 2]), printed(console[len(console) // 2:])


@each(ENTRIES.values())
def test_every_slider_sets_its_parameter(table):
    visit, wanted = Visit(help_path(table.name)), {}
    for slider in visit.widgets("slider"):
        if slider.words[1] == "$0" and slider.words[2] != "gain":
            visit.drag(slider, 200, at=0.01)
            wanted[slider.words[2]] = float(slider.words[4])
    after = printed(visit.message("print", at=0.02).record(0.03).console)
    assert {name: float(after[name]) for name in wanted} == pytest.approx(wanted, rel=0.01)


def test_a_slider_shows_the_value_that_a_flag_or_a_preset_gave():
    """A click on a slider sends the value that it shows."""
    visit = Visit(help_path("engine~")).message("preset diesel", at=0.05)
    for slider in visit.widgets("slider"):
        if slider.words[2] in ("load", "clatter"):
            visit.press(slider, at=0.2)
    before, after = before_and_after(visit, 0.2)
    assert float(before["clatter"]) > 0.5 and before["load"] == "0.4"
    assert all(abs(float(after[name]) - float(before[name])) < 0.015 for name in ("load", "clatter"))


def test_the_options_that_hold_are_ticked():
    visit = Visit(help_path("engine~"), spy=(r"s \$0-tick", r"print \$2-\$3"))
    visit.message("preset diesel", 0.01).message("running 0", 0.01).message("solo exhaust", 0.01)
    ticks = dict(line.split(": set ") for line in visit.record(0.15).console)
    ticked = {name for name, tick in ticks.items() if tick == "1"}
    assert ticked == {"preset-diesel", "running-0", "solo-exhaust", "follow-rpm"}  # the last by the box's rpm


def test_the_spectrum_reads_dbfs():
    """The test tone is a sine at -23 dBFS, and the graph's 90 dB begin at -100."""
    listener = ("#X connect 17 0 12 1;", "#X obj 0 0 print; #X connect 11 0 19 0;")
    visit = Visit(help_path("windsquall~"), spy=listener)
    points = [float(line.split()[1]) for line in visit.message("speed 0.4").listen().record(2).console][-340:]
    assert max(points) - 100 == pytest.approx(-23, abs=1.5)
    assert 20 * 2 ** (np.argmax(points) / 34) == pytest.approx(300, rel=0.04)


def external_and_figure(visit, settle, seconds):
    heard = visit.listen().switch(at=settle + seconds).record(settle + 2 * seconds).outlets
    return part(heard, settle, settle + seconds), part(heard, settle + seconds)


@pytest.mark.parametrize("name", ("windrush~", "windwhistle~", "windleaves~", "windhowl~"))
def test_a_voice_is_as_loud_as_its_figure_in_plain_pd(name):
    external, figure = external_and_figure(Visit(help_path(name)), 12, 10)
    assert db(external) == pytest.approx(db(figure), abs=1)
    loudest = max((125 * 2**k for k in range(7)), key=lambda centre: octave_db(figure[0], centre))
    assert octave_db(external[0], loudest) == pytest.approx(octave_db(figure[0], loudest), abs=2)


@pytest.mark.parametrize("name, seconds", [("windspeed~", 30), ("windgust~", 100), ("windsquall~", 20)])
def test_a_control_signal_bends_the_test_tone_as_its_figure_does(name, seconds):
    halves = external_and_figure(Visit(help_path(name)), 2, seconds)
    external, figure = (tone_hz(heard[0]) for heard in halves)
    assert external.mean() == pytest.approx(figure.mean(), abs=8)
    assert external.std() == pytest.approx(figure.std(), rel=0.25) and figure.std() > 10


def test_the_panner_places_the_first_wire_as_the_scene_does():
    both = external_and_figure(Visit(help_path("windscene~")).message("solo wire1"), 1, 30)
    assert min(np.corrcoef(heard)[0, 1] for heard in both) > 0.999  # neither side is late or upside down
    scene, figure = (np.array([db(side) for side in heard]) for heard in both)
    assert np.diff(scene) == pytest.approx(np.diff(figure), abs=0.05)
    assert scene == pytest.approx(figure, abs=3)  # each has gusts of its own


def test_the_source_of_doppler_passes_and_can_then_be_placed_by_hand():
    visit = Visit(help_path("doppler~")).listen()
    [passing], across = visit.canvas.find("tgl"), visit.canvas.find("unsampled.slider")[-1]
    heard = visit.press(passing, 3).drag(across, -200, at=3.1).record(5).outlets
    times = (0.3, 2.5, 4.5)
    rightward = [db(part(heard[1], at, at + 0.5)) - db(part(heard[0], at, at + 0.5)) for at in times]
    assert rightward[0] < -6 and rightward[1] > 6 and rightward[2] < -6


@pytest.mark.parametrize("name, clicks", [
    ("v8~", ("solo backfire", "throttle 1", "throttle 0")),
    ("v8~", ("solo starter", "stop", "start")),
    ("sand~", ("solo stones", "stone 0 1")),
    ("suspension~", ("solo thump", "contact 0, damper 0, accel -10", "contact 1, accel 50")),
    ("offroad~", ("solo v8", "depth 1.5", "roof 0, depth 0, start")),
], ids=("backfire", "starter", "stone", "landing", "drowning"))
def test_the_last_of_these_clicks_ends_a_silence(name, clicks):
    visit = Visit(help_path(name)).listen()
    for road in visit.canvas.find("tgl"):
        visit.press(road)
    for step, text in enumerate(clicks):
        visit.message(text, at=2.5 * step)
    last = 2.5 * (len(clicks) - 1)
    heard = visit.record(last + 2).outlets
    assert np.abs(part(heard, last - 0.3, last)).max() < 1e-3 and np.abs(part(heard, last)).max() > 0.02
