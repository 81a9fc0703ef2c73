"""Writes the second half of docs/reference.md from the parameter tables. The first half is kept as it is."""

from support.pd import ROOT
from support.tables import OBJECTS, SOURCES

REFERENCE = ROOT / "docs/reference.md"
MARK = "<!-- `make reference` writes everything below from the parameter tables. -->\n"
SHAPES = {"number": "", "wheels": " `[4]`", "point": " `X Y Z`", "list": " `LIST`"}

PICTURE_SECONDS = 8


def rising(name, top):
    """Telemetry that takes a parameter from 0 to `top` in the course of a picture."""
    steps = 10 * PICTURE_SECONDS
    return "".join(f"{name} {top * step / steps:g}; 100;" for step in range(steps + 1))


REV = "running 0; start; 3000; throttle 1; 2500; throttle 0; 3000;"
SHOWCASES = {
    "absbrake~": ("two pulses, then `active`", "500; bang; 999; bang; 999; active 1; 3000; active 0; 3000;"),
    "drone~": ("a hover, a roll and a climb",
               "2500; motors 1.1 0.9 1.1 0.9; 2500; motors 1; rpm 7500; 4000;"),
    "earwind~": ("airspeed rising to 30 m/s, with flutter", "flutter 0.5;" + rising("airspeed", 30)),
    "outboard~": ("idle, full throttle, and idle again", "2000; throttle 1; 4000; throttle 0; 3000;"),
    "sand~": ("creeping, driving, and wheelspin", "speed 1; 2500; speed 10; 2500; speed 20; slip 1; 4000;"),
    "splash~": ("hits at 3 and at 10 m/s", "200; hit 3; 3000; hit 10; 5000;"),
    "starter~": ("one attempt on a full battery and one on a weak one",
                 "300; bang; 2500; battery 0.35; 200; bang; 6000;"),
    "wheelwater~": ("fording, at a speed that rises to 15 m/s", "depth 0.25;" + rising("speed", 15)),
    **dict.fromkeys(("engine~", "v8~"), ("`start`, idle, full throttle, and lifting off", REV)),
    **dict.fromkeys(("windrush~", "windwhistle~", "windleaves~", "windhowl~"),
                    ("speed rising from 0 to 1", rising("speed", 1))),
}


def showcase(table):
    """A caption, and the telemetry that it describes. An object without one shows its workout."""
    return SHOWCASES.get(table.name, ("every layer at work", table.workout))


def picture(table):
    return f"images/{table.name.rstrip('~')}.png"


def family(table):
    return next(ROOT.glob(f"externals/*/{table.name}.c")).parent.name


def grid(heads, rows):
    lines = [f"| {' | '.join(row)} |" for row in (heads, ["---"] * len(heads), *rows)]
    return ["\n".join(lines)] if rows else []


def span(row):
    return f"{row.min:.10g} to {row.max:.10g}"


def param_row(param):
    values = ", ".join(f"`{choice}`" for choice in param.choices) or span(param)
    default = f"`{param.choices[int(param.default)]}`" if param.choices else f"{param.default:g}"
    return (f"`{param.name}`{SHAPES[param.shape]}", param.unit, values + ", whole" * param.whole,
            "" if param.shape == "list" else default, param.meaning)


def event_row(event):
    message = " ".join([event.name, *(argument.name.upper() for argument in event.arguments)])
    ranges = ", ".join(f"{a.name.upper()} {span(a)} {a.unit}".rstrip() for a in event.arguments)
    return f"`{message}`", ranges, event.meaning


def ports(table):
    inlets = ["the sound (signal)"] * table.audio_inlets
    inlets += [f"`{row.name}`" + " (signal)" * (row.inlet == "signal") for row in table.params if row.inlet]
    outlets = [[], ["mono"], ["left", "right"]][table.channels]
    outlets += table.control_outlets
    return f"Inlets: {'; '.join(inlets) or 'messages'}. Outlets: {'; '.join(outlets)}."


def section(table):
    blocks = [f"### {table.name}", f"{table.purpose[0].upper()}{table.purpose[1:]}. {ports(table)}"]
    if table in SOURCES:
        blocks += [f"![Spectrogram of {table.name}]({picture(table)})", f"Shown: {showcase(table)[0]}."]
    blocks += grid(("Parameter", "Unit", "Range", "Default", "Meaning"), list(map(param_row, table.params)))
    blocks += grid(("Event", "Range", "Meaning"), list(map(event_row, table.events)))
    return blocks + grid(("Layer", "What it is"), [(f"`{row.name}`", row.meaning) for row in table.layers])


def text():
    families = sorted({family(table) for table in OBJECTS})
    members = {name: [table for table in OBJECTS if family(table) == name] for name in families}
    blocks = ["## Objects", *grid(("Family", "Objects"), [
        (name, ", ".join(f"[`{table.name}`](#{table.name.rstrip('~')})" for table in members[name]))
        for name in families])]
    blocks += ["The tuning messages have these ranges:", *grid(
        ("Message", "Unit", "Range", "Default", "Meaning"), list(map(param_row, SOURCES[0].verdicts)))]
    for name in families:
        blocks += [f"## The {name} family", *(block for table in members[name] for block in section(table))]
    return REFERENCE.read_text().partition(MARK)[0] + MARK + "\n" + "\n\n".join(blocks) + "\n"


if __name__ == "__main__":
    REFERENCE.write_text(text())
