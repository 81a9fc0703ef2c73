"""Every object's tables, read from the recipes themselves."""

import json
import re
import subprocess
from types import SimpleNamespace

import numpy as np
import pytest

from .pd import ROOT, render, telemetry, timeline


def _load():
    lines = subprocess.run([ROOT / "build/tables"], check=True, capture_output=True, text=True).stdout
    return [json.loads(line, object_hook=lambda row: SimpleNamespace(**row)) for line in lines.splitlines()]


OBJECTS = _load()
BY_NAME = {table.name: table for table in OBJECTS}
SOUNDS = [table for table in OBJECTS if table.channels]
SOURCES = [table for table in SOUNDS if not table.audio_inlets]
SCENES = sorted(path.stem for path in (ROOT / "abstractions").glob("*.pd") if "scenemix~" in path.read_text())


def each(tables):
    """Runs a test once for each object, as `table`."""
    return pytest.mark.parametrize("table", tables, ids=lambda table: table.name)


def each_row(kind, tables=OBJECTS, keep=lambda row: True):
    """Runs a test once for each row of "params", "events" or "layers", as `table` and `row`."""
    rows = [pytest.param(table, row, id=f"{table.name}-{row.name}")
            for table in tables for row in getattr(table, kind) if keep(row)]
    return pytest.mark.parametrize("table, row", rows)


def outlet_count(table):
    return table.channels + len(table.control_outlets)


def probe_tone(seconds, rate):
    """What an object with an audio inlet is fed: three sines, so that it has a spectrum."""
    time = np.arange(round(seconds * rate) + 256) / rate
    return sum(0.1 * np.sin(2 * np.pi * hertz * time) for hertz in (220, 880, 2500))


def run(table, seconds, script=(), flags="-seed 1", rate=48000, **options):
    """Renders every outlet of an object."""
    if table.audio_inlets:
        options.setdefault("signals", dict.fromkeys(range(table.audio_inlets), probe_tone(seconds, rate)))
    return render(f"{table.name} {flags}", seconds, script, outlets=outlet_count(table), rate=rate, **options)


def work(table, seconds, script=(), **options):
    """The same during the object's workout, with a script on top."""
    return run(table, seconds, telemetry(table.workout, seconds) + timeline(script), **options)


def printed(table, script=(), flags=""):
    """The errors that flags and a script cause, and the values that `print` then shows, by name."""
    script = timeline(script)
    console = run(table, 0.01, script + [(0.005, "print")], flags, quiet=False).console
    rows = [re.match(r"  (\w+) (.*?) ?\(", line) for line in console]
    return [line for line in console if line.startswith("error")], {row[1]: row[2] for row in rows if row}
