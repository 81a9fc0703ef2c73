"""The [pd controls] of a help patch: its inlets and outlets, and a control for every row of the tables."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass

from .facts import ORDINALS, inlets, outlets
from .library import Argument, Entry, Event, Param
from .notes import Notes
from .sheet import HEADING_HEIGHT, HEIGHT, LETTER, Sheet

PANEL_WIDTH, MARGIN, ROW = 700, 6, 22
HALF = 346  # from one slider to the next in a row
CAPTION_X = 176  # of a button's meaning
PARAMETERS = "Parameters"
TUNING = {"pitch": (-12, 12, "lower or higher"), "gain": (-40, 12, "quieter or louder"),
          "length": (0.1, 10, "shorter or longer")}


@dataclass
class Control:
    """Widgets in a line, each with its label, and what they mean."""

    widgets: list[tuple[str, str]]
    meaning: str = ""
    title: str = ""


@dataclass
class Plan:
    packed: list[str]  # the sections that do without meanings
    headings: bool
    shown: int  # of the parameters. The others get a window of their own.


def _slider(param: Param, low: float, high: float) -> str:
    low, high = max(low, param.min), min(high, param.max)
    if low >= high:
        raise ValueError(f"the slider for {param.name} must lie within {param.min:g} to {param.max:g}")
    finest = min((high - low) / 70, low) if high >= 50 * low > 0 else (high - low) / 70
    step = 1 if param.whole else 10 ** math.floor(math.log10(finest))
    return f"unsampled.slider $0 {param.name} {low:g} {high:g} {param.default:g} {step:g} {param.unit}"


def _param_control(param: Param, ranges: dict[str, tuple[float, float]]) -> Control:
    choices = param.choices or ["0", "1"] * (param.whole and (param.min, param.max) == (0, 1))
    if choices:
        return Control([(f"unsampled.option $0 {param.name} {choice}", choice) for choice in choices],
                       param.meaning, param.name)
    if param.shape in ("point", "list"):
        return Control([(f"unsampled.numbers $0 {param.name}", "")], param.meaning)
    return Control([(_slider(param, *ranges.get(param.name, (param.min, param.max))), "")], param.meaning)


def _typical(argument: Argument) -> str:
    middle = math.sqrt(argument.min * argument.max) if argument.min > 0 else (argument.min + argument.max) / 2
    return f"{float(f'{middle:.1g}'):g}"


def example_of(event: Event, entry: Entry) -> str:
    """The event as the workout first sends it, or else with middling values."""
    sent = re.search(rf"(?:^|;)\s*({event.name}\b[^;]*)", entry.workout)
    return sent[1] if sent else " ".join([event.name, *map(_typical, event.arguments)])


def _button(message: str, meaning: str) -> Control:
    return Control([(f"unsampled.button $0 {message}", message)], meaning)


def _sections(entry: Entry, notes: Notes) -> dict[str, list[Control]]:
    solos = [Control([(f"unsampled.option $0 solo {name}", name)], meaning)
             for name, meaning in entry.layers.items()]
    return {
        PARAMETERS: [_param_control(param, notes.ranges) for param in entry.params],
        "Events": [_button(example_of(event, entry), event.meaning) for event in entry.events] + [
            _button("seed 1", "restarts it, the same way each time"),
            _button("print", "lists the values in Pd's console")],
        "Solo a part" if entry.is_scene else "Solo a layer":
            solos + [Control([("unsampled.option $0 solo", "all")], "all of them again")] * bool(solos),
        "Tuning": [Control([(_slider(param, *TUNING[param.name][:2]), "")], TUNING[param.name][2])
                   for param in entry.tuning if param.name not in notes.omitted],
    }


def _is_wide(control: Control) -> bool:
    return not control.widgets[0][1]


def _width(control: Control) -> int:
    labels = sum(30 + LETTER * len(label) for _, label in control.widgets)
    return HALF if _is_wide(control) else labels + 92 * bool(control.title)


def _place(sheet: Sheet, x: int, y: int, control: Control) -> int:
    """Returns the top of its last line."""
    if control.title:
        sheet.comment(x + 2, y, control.title)
        x += max(92, LETTER * len(control.title) + 8)
    first = x
    for widget, label in control.widgets:
        if label and x + 20 + LETTER * len(label) > PANEL_WIDTH:
            x, y = first, y + ROW - 3
        sheet.box(x, y + 3 * bool(label), widget)
        if label:
            sheet.comment(x + 18, y, label)
            x += 30 + LETTER * len(label)
    return y


def _explained(sheet: Sheet, controls: list[Control]) -> None:
    """One control a line, with its meaning beside it or, where there is no room, below."""
    for control in controls:
        y = _place(sheet, MARGIN, sheet.bottom + _is_wide(control), control)
        x = max(sheet.right + 6, MARGIN + HALF if _is_wide(control) or control.title else CAPTION_X)
        if x > MARGIN + HALF:
            x, y = MARGIN + 92, y + ROW - 5
        if control.meaning:
            sheet.comment(x, y, control.meaning, (PANEL_WIDTH - MARGIN - x) // LETTER)


def _packed(sheet: Sheet, controls: list[Control]) -> None:
    """As many in a line as fit. The reference has their meanings."""
    x, y = MARGIN, sheet.bottom + 1
    for control in sorted(controls, key=lambda control: _width(control) <= HALF):
        width = math.ceil(_width(control) / HALF) * HALF if control.title else _width(control)
        if x > MARGIN and x + width > PANEL_WIDTH:
            x, y = MARGIN, sheet.bottom + 1
        _place(sheet, x, y, control)
        x += width


def _ports(sheet: Sheet, entry: Entry) -> None:
    sheet.heading(1, 1, PANEL_WIDTH - 2, "Inlets and outlets")
    ins, outs = (", ".join(map(" ".join, zip(ORDINALS, ports))) for ports in (inlets(entry), outlets(entry)))
    for title, text in (("in:", f"{ins}. Messages go to the 1st." if ins else "messages"), ("out:", outs)):
        y = max(sheet.bottom - 4, HEADING_HEIGHT + 1)
        sheet.comment(MARGIN, y, title)
        sheet.comment(MARGIN + 36, y, text, 92)


def _panel(entry: Entry, sections: dict[str, list[Control]], plan: Plan) -> Sheet:
    sheet = Sheet()
    _ports(sheet, entry)
    for title, controls in sections.items():
        rest = controls[plan.shown:] if title == PARAMETERS else []
        if controls and (plan.headings or title == PARAMETERS):
            sheet.heading(1, sheet.bottom + 3, PANEL_WIDTH - 2, title)
        elif controls and title.startswith("Solo"):
            controls = [Control([control.widgets[0] for control in controls], title="solo")]
        (_packed if title in plan.packed else _explained)(sheet, controls[:len(controls) - len(rest)])
        if rest:
            _explained(sheet, [Control([("unsampled.button $0-more vis 1", f"{len(rest)} more parameters")])])
    return sheet


def _more(controls: list[Control]) -> Sheet:
    for arrange in (_explained, _packed):
        sheet = Sheet()
        sheet.box(PANEL_WIDTH + 20, 0, "namecanvas $0-more-controls")
        arrange(sheet, controls)
        if sheet.bottom < HEIGHT - 10:
            return sheet
    raise ValueError("its parameters do not fit in two windows")


def _plans(sections: dict[str, list[Control]]) -> Iterator[Plan]:
    """From the roomiest to the tightest."""
    params, events, solos, tuning = everything = list(sections)
    count = len(sections[params])
    minor = [tuning, events]
    packings: list[list[str]] = [[], [tuning], minor, [*minor, solos], [*minor, params], everything]
    for packed in packings:
        yield Plan(packed, True, count)
    for shown in range(count, -1, -1):
        yield Plan(everything, False, shown)


def controls(entry: Entry, notes: Notes, room: int) -> tuple[Sheet, int]:
    """The roomiest panel that fits, and its height."""
    sections = _sections(entry, notes)
    for plan in _plans(sections):
        sheet = _panel(entry, sections, plan)
        height = sheet.bottom + 4
        if height <= room:
            sheet.comment(PANEL_WIDTH + 20, 0, "make reference writes this subpatch, and undoes any edit.")
            sheet.box(PANEL_WIDTH + 20, 30, "unsampled.watch $0")
            if rest := sections[PARAMETERS][plan.shown:]:
                sheet.subpatch(PANEL_WIDTH + 20, 60, "more-parameters", _more(rest))
            return sheet, height
    raise ValueError("what is written on the left leaves no room for the controls")
