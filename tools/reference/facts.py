"""The [pd reference] of a help patch: every row of the tables, in words."""

from .canvas import wrap
from .library import Entry, Event, Param
from .sheet import HEIGHT, LINE, Sheet, prose

Row = tuple[str, str]
FACT_COLUMNS, MEANING_COLUMNS = 58, 90
SHAPES = {"number": "", "wheels": ", one number or four", "point": ", X Y Z", "list": ", a list"}
CHANNELS: dict[int, list[str]] = {
    0: [], 1: ["the sound"], 2: ["left", "right"], 4: ["left", "right", "rear left", "rear right"]}
ORDINALS = ("1st", "2nd", "3rd", *(f"{place}th" for place in range(4, 21)))


def default_of(param: Param) -> str:
    if param.borrowed or param.shape == "list":
        return ""
    return param.choices[int(param.default)] if param.choices else f"{param.default:g}"


def param_facts(param: Param) -> str:
    default = f", default {default_of(param)}" if default_of(param) else ""
    if param.choices:
        return f"{param.name}: one of {' '.join(param.choices)}{default}"
    unit = {"": "", "factor": ", a factor"}.get(param.unit, f" {param.unit}")
    return f"{param.name}: {param.min:g} to {param.max:g}{unit}{SHAPES[param.shape]}{default}"


def event_facts(event: Event) -> str:
    ranges = ", ".join(f"{a.name.upper()} {a.min:g} to {a.max:g} {a.unit}".rstrip() for a in event.arguments)
    return f"{event.name}: {ranges}" if ranges else event.name


def inlets(entry: Entry) -> list[str]:
    kinds = {"signal": "signal or float", "message": "float"}
    return [f"{sound} (signal)" for sound in CHANNELS[entry.audio_inlets]] + [
        f"{param.name} ({kinds[param.inlet]})" for param in entry.params if param.inlet]


def outlets(entry: Entry) -> list[str]:
    return [*CHANNELS[entry.channels], *["rear left", "rear right"] * entry.is_scene, *entry.control_outlets]


def _common_messages(entry: Entry) -> list[Row]:
    part = "part" if entry.is_scene else "layer"
    may_name = f" (a {part}'s name may come first)" * bool(entry.layers)
    rows = [(param_facts(param), param.meaning + may_name) for param in entry.tuning]
    if entry.layers:
        rows += [(f"solo {part.upper()}", f"leaves one {part}, and solo alone brings all back")]
    if entry.is_scene:
        rows += [("PART MESSAGE", "sends any message to one part alone"),
                 ("meter RECEIVER", "sends PART DBFS for each part: its level since the last meter")]
    if entry.news:
        rows += [(f"{entry.news[0]} RECEIVER", entry.news[1])]
    return rows + [("ramp NAME VALUE MS", "glides a parameter to a value. A later value ends the glide"),
                   ("seed N", "restarts it as a new one with that seed, which cuts the sound"),
                   ("print", "lists the present values in Pd's console"),
                   ("report RECEIVER", "sends them to that receive, each as NAME VALUE"),
                   ("describe RECEIVER", "sends these tables to that receive")]


def _sections(entry: Entry) -> dict[str, list[Row]]:
    plain = ", then ".join(param.name for param in entry.params if param.inlet and not entry.is_scene)
    wins = " A connected signal wins over a message." * any(row.inlet == "signal" for row in entry.params)
    rear = "fills the rear outlets" if entry.is_scene else "adds rear left and right, after the 2nd outlet"
    return {
        "INLETS": [*zip(ORDINALS, inlets(entry)), ("any message", "goes to the 1st." + wins)],
        "OUTLETS": [(f"{place}: signal", outlet) for place, outlet in zip(ORDINALS, outlets(entry))],
        "PARAMETERS": [(param_facts(param), param.meaning) for param in entry.params],
        "EVENTS": [(event_facts(event), event.meaning) for event in entry.events],
        "PARTS" if entry.is_scene else "LAYERS": list(entry.layers.items()),
        "ALSO TAKES": _common_messages(entry),
        "ARGUMENTS": [("plain numbers", plain)] * bool(plain) + [
            ("-NAME VALUE", "any message, as in -seed 1")]
        + [("-channels 4", rear)] * (entry.channels == 2),
    }


def _page(rows: list[tuple[str, Row]], number: int) -> Sheet:
    """As many rows as a window holds, and the rest in a subpatch."""
    sheet, y, section = Sheet(), 6, ""
    for done, (title, (fact, meaning)) in enumerate(rows):
        lines = max(len(wrap(fact, FACT_COLUMNS)), len(wrap(prose(meaning), MEANING_COLUMNS)))
        y += 6 * (title != section)
        if y + lines * LINE > HEIGHT - 46:
            sheet.subpatch(150, y + 8, f"page-{number + 1}", _page(rows[done:], number + 1))
            sheet.comment(sheet.right + 6, y + 9, "<= click for the rest")
            break
        if title != section:
            sheet.heading(10, y + 2, 130, section := title)
        sheet.comment(150, y, fact, FACT_COLUMNS)
        if meaning:
            sheet.comment(570, y, meaning, MEANING_COLUMNS)
        y += lines * LINE
    return sheet


def reference(entry: Entry) -> Sheet:
    return _page([(title, row) for title, rows in _sections(entry).items() for row in rows], 1)
