"""The benchmark finds everything, and fills its tables. What the figures are depends on the machine."""

import subprocess

from support.boxes import BOXES
from support.building import made
from support.pd import HOME, ROOT


def bench(folder, *words):
    command = [made("build/bench/bench"), HOME / ".local/lib/pd/extra/unsampled", ROOT / "bench/book-wind.pd"]
    return subprocess.run([*command, "1", *words], cwd=folder, capture_output=True, text=True)


def test_a_wrong_name_is_answered_with_every_object_and_scene(tmp_path):
    done = bench(tmp_path, "nonsense~")
    known, error = done.stderr.splitlines()
    assert done.returncode == 1 and error.startswith("bench: nonsense~: ")
    assert sorted(known.split(": ")[1].split()) == sorted(table.name for table in BOXES)


def test_a_row_has_the_columns_that_apply_to_its_object(tmp_path):
    done = bench(tmp_path, "windgust~", "earwind~")
    assert done.returncode == 0, done.stderr
    rows = [line.split() for line in done.stdout.splitlines() if "~" in line]
    blanks = [(row[0], len(row), [column for column, cell in enumerate(row) if cell == "-"]) for row in rows]
    assert blanks == [("windgust~", 7, [6]), ("earwind~", 7, []), ("windgust~", 8, [5]), ("earwind~", 8, [])]
