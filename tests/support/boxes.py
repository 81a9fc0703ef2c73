"""Objects and scenes alike, for the tests that treat them all the same."""

import re
from types import SimpleNamespace

from .pd import ROOT, Patch, telemetry
from .tables import BY_NAME, OBJECTS, SCENES


def _scene(name):
    """A table for a scene, put together from its sceneroute box and the tables of its parts."""
    text = (ROOT / f"abstractions/{name}.pd").read_text()
    route = re.search(r"#X obj \S+ \S+ sceneroute ([^,;]*)", text)[1]
    taken = set(re.findall(r" (\w+)", route))
    parts = [table for table in OBJECTS if re.search(rf"#X obj \S+ \S+ {table.name}", text)]
    rows = {kind: list({row.name: row for part in reversed(parts) for row in getattr(part, kind)
                        if row.name in taken}.values()) for kind in ("params", "events")}
    for own, *numbers in re.findall(r"(\w+) (-?[\d.]+) (-?[\d.]+) (-?[\d.]+)", route):
        limits = dict(zip(("min", "max", "default"), map(float, numbers)))
        rows["params"].append(SimpleNamespace(**{**vars(GAIN), "name": own, **limits}))
    lines = [line.strip() for part in parts for line in part.workout.split(";") if line.strip()]
    workout = "".join(f"{line}; " for line in lines if line[0].isdigit() or line.split()[0] in taken)
    return SimpleNamespace(name=name, channels=2, control_outlets=[], audio_inlets=0, layers=[], rest="",
                           verdicts=VERDICTS, workout=workout, is_scene=True, **rows)


VERDICTS = BY_NAME["windrush~"].verdicts
[GAIN] = [row for row in VERDICTS if row.name == "gain"]
SCENE_TABLES = [_scene(name) for name in SCENES]
BOXES = [SimpleNamespace(**vars(table), is_scene=False) for table in OBJECTS] + SCENE_TABLES


def everything(seconds):
    """A patch in which every object and scene does its workout, with all their outlets summed."""
    patch = Patch()
    out, tone, start = patch.add("dac~"), patch.add("osc~ 440"), patch.add("loadbang")
    for table in BOXES:
        box = patch.add(table.name, *[tone] * table.audio_inlets)
        for outlet in range(table.channels or 1):
            patch.connect(box, out, outlet, outlet)
        for at, message in telemetry(table.workout, seconds):
            if at < seconds:
                patch.connect(patch.message(message, patch.add(f"delay {at * 1000:g}", start)), box)
    return patch
