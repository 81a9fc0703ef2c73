"""Objects and scenes alike, for the tests that treat them all the same."""

import functools
import re
import tempfile
from pathlib import Path
from types import SimpleNamespace

from .pd import ROOT, Patch, run_pd, telemetry
from .tables import BY_NAME, OBJECTS, SCENES

VERDICTS = BY_NAME["windrush~"].verdicts
[GAIN] = [row for row in VERDICTS if row.name == "gain"]


@functools.cache
def _described():
    """Each scene's answer to `describe`, as the words of its rows."""
    patch = Patch()
    for name in SCENES:
        patch.add(f"print {name}", patch.add(f"r {name}"))
        patch.add(f"unsampled/{name}", patch.message(f"describe {name}", patch.add("r ask")))
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "ask.pd"
        path.write_text(patch.text())
        rows = [re.split(r"(?<!\\) ", line) for line in run_pd(path, "-send", "ask bang; pd quit")]
    return {name: [row[1:] for row in rows if row[0] == f"{name}:"] for name in SCENES}


def _comment(text, start):
    """What a comment of the scene says after these words."""
    found = re.search(rf"#X text \S+ \S+ {re.escape(start)} (.*?)(, f \d+)?(?<!\\);", text, re.DOTALL)
    return " ".join(found[1].replace(r" \,", ",").split()) if found else ""


def _as_telemetry(messages):
    return "".join(f"{message.strip()}; " for message in messages.split(",") if message.strip())


def _param(words, parts):
    """The row of the part that the scene quotes, or else one for a parameter of its own."""
    name, shape, low, high, default, unit, meaning, *choices = words
    for row in (row for part in parts for row in part.params):
        if meaning and (row.name, row.meaning) == (name, meaning.replace("\\", "")):
            return row
    return SimpleNamespace(**{**vars(GAIN), "name": name, "min": float(low), "max": float(high),
                              "meaning": "", "default": float(default), "unit": unit, "choices": choices,
                              "can_ramp": not choices, "is_own": True})


def _files(name):
    """The text of an abstraction, and that of each copy of another that it holds."""
    text = (ROOT / f"abstractions/{name}.pd").read_text()
    inside = re.findall(r"#X obj \S+ \S+ (?:clone )?([\w.~]+)(?: (\d+))?", text)
    return [text] + [each for box, count in inside if (ROOT / f"abstractions/{box}.pd").exists()
                     for each in _files(box) * int(count or 1)]


def _kept_by_pd(text):
    """Pd never frees a name made from $0 or a declared path, of two allocations each, nor the cord from an
    outlet of a clone's copy."""
    names = set(re.findall(r"\$0-\w+", text))
    paths = re.findall("-path", "".join(re.findall(r"#X declare [^;]*", text)))
    cords = sum(int(copies) * (ROOT / f"abstractions/{name}.pd").read_text().count(" outlet~")
                for name, copies in re.findall(r" clone (\S+) (\d+)", text))
    return 2 * (len(names) + len(paths)) + cords


@functools.cache
def _scene(name):
    """A table for a scene, from what it says of itself, its comments, and the tables of its parts."""
    text = (ROOT / f"abstractions/{name}.pd").read_text()
    inside = re.findall(r"#X obj \S+ \S+ unsampled/([\w~]+)", text)
    parts = [_scene(box) if box in SCENES else BY_NAME[box] for box in inside if box in [*BY_NAME, *SCENES]]
    rows = _described()[name]
    params = [_param(row[1:], parts) for row in rows
              if row[0] == "parameter" and row[1] not in [verdict.name for verdict in VERDICTS]]
    known = {event.name: event for part in reversed(parts) for event in part.events}
    events = [known[row[1]] for row in rows if row[0] == "event"]
    taken = {row.name for row in params + events if not hasattr(row, "is_own")}
    lines = [line.strip() for part in parts for line in part.workout.split(";") if line.strip()]
    at_work = _as_telemetry(_comment(text, "At work:"))
    workout = at_work + "".join(f"{line}; " for line in lines
                                if line[0].isdigit() or line.split()[0] in taken)
    main = re.search(r"sceneinlet~ (\w+)", text)
    return SimpleNamespace(
        name=name, purpose=_comment(text, f"{name}:"), channels=2, control_outlets=[], audio_inlets=0,
        layers=[], verdicts=VERDICTS, params=params, events=events, workout=workout, rest="",
        is_scene=True, at_work=at_work, objects=parts, sources=[row[1] for row in rows if row[0] == "layer"],
        main=main[1] if main else None, scene_count=sum("scenemix~" in each for each in _files(name)),
        kept_by_pd=sum(map(_kept_by_pd, _files(name))),
        settling_seconds=max(part.settling_seconds for part in parts))


SCENE_TABLES = [_scene(name) for name in SCENES]
BOXES = [SimpleNamespace(**vars(table), is_scene=False) for table in OBJECTS] + SCENE_TABLES


def everything(seconds):
    """A patch in which every object and scene does its workout, with all their outlets summed."""
    patch = Patch()
    out, tone, start = patch.add("dac~"), patch.add("osc~ 440"), patch.add("loadbang")
    for table in BOXES:
        box = patch.add(f"{table.name} -seed 1", *[tone] * table.audio_inlets)
        for outlet in range(table.channels or 1):
            patch.connect(box, out, outlet, outlet)
        for at, message in telemetry(table.workout, seconds):
            if at < seconds:
                patch.connect(patch.message(message, patch.add(f"delay {at * 1000:g}", start)), box)
    return patch
