"""replay: what it sends and when, and what it refuses."""

import pytest
from support.pd import Patch, run_pd

CLEAN = "limiter 8000;\n0;\nrpm 900;\nspeed 1 2 3 4.5;\n15.25;\nstart;\nsand solo grains;\n1000;\n"
PLAYED = ["length: 1.01525", "line: 0 limiter 8000", "line: 0 rpm 900", "line: 0 speed 1 2 3 4.5",
          "line: 15.25 start", "line: 15.25 sand solo grains", "done: 1015.25"]


def replay(folder, text, script="in read drive.txt, play", box="replay", seconds=5, feedback=None):
    """The console of a patch that prints each outlet, the first and the last with the time in ms."""
    patch = Patch()
    patch.add("declare -path unsampled")
    patch.lines.insert(0, "#X declare -path unsampled;")
    player = patch.add(box, patch.add("r in"))
    for outlet, name in ((0, "line"), (2, "done")):
        order, timer, stamp = patch.add("t a b"), patch.add("timer"), patch.add("list prepend")
        patch.connect(player, order, outlet=outlet)
        patch.connect(order, timer, outlet=1, inlet=1)
        patch.connect(timer, stamp, inlet=1)
        patch.connect(order, stamp)
        patch.add(f"print {name}", stamp)
    patch.connect(player, patch.add("print length"), outlet=1)
    if feedback is not None:
        patch.connect(player, player, outlet=feedback)
    patch.add("qlist", patch.message("read score.txt, bang", patch.add("loadbang")))
    (folder / "drive.txt").write_bytes(text if isinstance(text, bytes) else text.encode())
    (folder / "score.txt").write_text(f"{script}; {seconds * 1000} pd quit;")
    (folder / "host.pd").write_text(patch.text())
    return run_pd(folder / "host.pd")


@pytest.mark.parametrize("text", [
    CLEAN, CLEAN.replace("\n", "\r\n"), CLEAN.replace("\n", "\r"), "\n" + CLEAN.replace("\n", "\n\n \t\n"),
    CLEAN.rstrip(), CLEAN.rstrip(";\n"), "\ufeff" + CLEAN, "\ufeff\r\n" + CLEAN, "\ufeff0;\n" + CLEAN,
    CLEAN.replace("\n", " "), CLEAN.replace(";", " ;;"), CLEAN.replace(" ", "\t"),
    CLEAN.replace("\n0;", "\n-5;")])
def test_lines_come_at_their_times_however_the_file_was_saved(tmp_path, text):
    assert replay(tmp_path, text) == PLAYED


def test_a_file_is_named_in_the_box_or_by_its_whole_path(tmp_path):
    assert replay(tmp_path, CLEAN, "in bang", "replay drive.txt") == PLAYED
    assert replay(tmp_path, CLEAN, f"in read {tmp_path}/drive.txt, play") == PLAYED


def test_it_stops_and_starts_again_from_the_top(tmp_path):
    console = replay(tmp_path, "a; 100; b; 100;", "in read drive.txt, play; 50 in stop; 950 in play")
    assert console == ["length: 0.2", "line: 0 a", "line: 1000 a", "line: 1100 b", "done: 1200"]


def test_its_last_outlet_can_loop_it(tmp_path):
    lines = [line for line in replay(tmp_path, "a; 400;", seconds=1, feedback=2) if line.startswith("line")]
    assert lines == ["line: 0 a", "line: 400 a", "line: 800 a"]


def test_the_length_of_an_hour_of_short_waits_is_right(tmp_path):
    [length] = replay(tmp_path, "16.67;\n" * 216000, "in read drive.txt")
    assert float(length.split()[1]) == pytest.approx(216 * 16.67, abs=0.02)


@pytest.mark.parametrize("text", ["", "rpm 900;"])
def test_a_file_without_waits_has_no_length_and_says_why(tmp_path, text):
    why, length = replay(tmp_path, text, "in read drive.txt")
    assert length == "length: 0" and "'drive.txt'" in why and "at least one wait" in why


REFUSED = {
    "decimal comma": ("rpm 900;\r\n\r\nload 0,25;\r\n500;", 'comma in line 3: "load 0,25;"'),
    "commas in a list": ("20;\rspeed 1, 2, 3, 4;", "comma in line 2"),
    "time stamps": ("0 rpm 900;\n500 rpm 1200;\n", "time stamp or a row of numbers in line 1"),
    "columns": ("0\t900\t0.2;\n20\t950\t0.2;\n", "row of numbers in line 1"),
    "table": ("0;900;0.2;\n20;950;0.3;\n", "CSV"),
    "table with a header": ("time;rpm;load\r\n0;900;0.2\r\n20;950;0.3\r\n", "CSV"),
    "no semicolons": (CLEAN.replace(";", ""), "lacks a semicolon in line 1"),
    "a wait run into a message": ("20;\nrpm 900\n16.7;\n", 'lacks a semicolon in line 2: "rpm 900"'),
    "no-break space": ("rpm\xa0900;\n20;\n", "no-break space in line 1"),
    "UTF-16": (CLEAN.encode("utf-16"), "UTF-16"),
    "UTF-16 without a mark": (CLEAN.encode("utf-16-be"), "UTF-16"),
    "binary": (b"RIFF\0\0\0\0WAVE;20;", "not text")}


@pytest.mark.parametrize("text, cause", REFUSED.values(), ids=REFUSED)
def test_what_is_not_telemetry_is_refused_with_the_cause_and_none_of_it_plays(tmp_path, text, cause):
    why, length = replay(tmp_path, text)
    assert why.startswith("error: replay: 'drive.txt' ") and cause in why and length == "length: 0"


@pytest.mark.parametrize("text", ["300;", "100;\n200;\n", "100; 200;", "rpm 9;\n50; 50;\n100; 100;\n"])
def test_waits_alone_or_side_by_side_are_not_taken_for_a_table(tmp_path, text):
    assert replay(tmp_path, text)[-1] == "done: 300"


def test_words_are_read_as_pd_reads_them(tmp_path):
    words = r"a .5 5. -0.25 1.5e2 2E-1 1.e+1 007 - . -. 1e 1e+ +3 1.2.3 0x10 nan two\ words \, \; grüße"
    patch = Patch()
    patch.add("text define lines", patch.message("read drive.txt", patch.add("r go")))
    patch.add("print line", patch.add("list prepend 0", patch.add("text get lines", patch.add("r line"))))
    (tmp_path / "text.pd").write_text(patch.text())
    ours = replay(tmp_path, words + ";\n1;")[1]
    assert [ours] == run_pd(tmp_path / "text.pd", "-send", "go bang; line 0; pd quit")


@pytest.mark.parametrize("answer, rest", [("stop", []), ("read gone.txt", ["length: 0"])])
def test_a_line_may_stop_it_or_replace_the_file(tmp_path, answer, rest):
    console = replay(tmp_path, f"{answer}; b; 100; c; 100;", feedback=0)
    assert [line for line in console if "error" not in line] == ["length: 0.2", f"line: 0 {answer}", *rest]


def test_a_missing_file_is_named_and_the_last_one_does_not_play_in_its_place(tmp_path):
    console = replay(tmp_path, CLEAN, "in read drive.txt, read gone.txt, play")
    assert "gone.txt" in console[1] and console[-1] == "length: 0"
