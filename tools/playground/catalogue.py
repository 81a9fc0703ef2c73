"""Every object and scene, as web/page/types.d.ts describes them."""

import re
from typing import Any

from reference.canvas import Canvas, read
from reference.controls import TUNING, example_of
from reference.course import LESSONS
from reference.library import ENTRIES, TOOLS, Entry, Param, families, help_path, purpose_of
from reference.notes import annotated, read_notes

from .rig import REPEAT, Example, helpers

Json = dict[str, Any]

# The practicals of Designing Sound.
CHAPTERS = {28: "Police", 29: "Telephone bell", 30: "Bouncing", 31: "Rolling", 32: "Creaking", 33: "Boing",
            34: "Fire", 35: "Bubbles", 36: "Running water", 37: "Pouring", 38: "Rain", 39: "Electricity",
            40: "Thunder", 41: "Wind", 42: "Switches", 43: "Clocks", 44: "Motors", 45: "Cars", 46: "Fans",
            47: "Jet engine", 48: "Helicopter", 49: "Footsteps", 50: "Insects", 51: "Birds", 53: "Guns",
            54: "Explosions"}


def _chapters(name: str, example: Example) -> list[int]:
    """The first that its [pd book] or its front page cites, its lessons', and any that has its name."""
    boxes = (example.book.boxes if example.book else []) + example.boxes
    cited = re.search(r"(?:chapter|figures?) (\d\d)\b", " ".join(box.text for box in boxes), re.IGNORECASE)
    taught = {lesson.name[:2] for lesson in LESSONS if read(lesson).find(name)}
    return [number for number, title in CHAPTERS.items()
            if str(number) in taught or (cited and number == int(cited[1])) or name == f"{title.lower()}~"]


def _how(canvas: Canvas) -> list[str]:
    """The comments between the heading and the controls."""
    [heading] = [box for box in canvas.find("cnv") if "How it works" in box.words]
    [panel] = [box for box in canvas.boxes if box.inner and box.inner.name == "controls"]
    return [box.text for box in sorted(canvas.boxes, key=lambda box: box.y)
            if box.kind == "text" and box.x < heading.edges[2] and heading.y < box.y < panel.y]


def _tries(canvas: Canvas) -> list[Json]:
    """Each message box that goes to the example, with the comment at its right."""
    sent = [canvas.boxes[source] for source, _, sink, _ in sorted(canvas.cords)
            if canvas.boxes[source].kind == "msg" and canvas.boxes[sink].text == "s $0-controls"]
    return [{"messages": box.text.split(", "), "effect": note.text} for box in sent for note in canvas.boxes
            if note.kind == "text" and note.x > box.x and abs(note.y - box.y) < 4]


def _start(entry: Entry, words: list[str]) -> list[str]:
    """The arguments of the example's box, as messages. Its plain numbers come before its flags."""
    plain, *flags = re.split(r"(?:^| )-(?=[a-z])", " ".join(words))
    inlets = [param.name for param in entry.params if param.inlet]
    return [f"{name} {value}" for name, value in zip(inlets, plain.split())] + flags


def _param(param: Param, low: float, high: float) -> Json:
    return {"name": param.name, "unit": param.unit, "meaning": param.meaning, "shape": param.shape,
            "min": param.min, "max": param.max, "low": max(low, param.min), "high": min(high, param.max),
            "initial": param.default, "whole": param.whole, "choices": param.choices}


def _book(example: Example) -> Json | None:
    if not example.book:
        return None
    headings = [box.words[6] for box in example.book.find("cnv")]
    comments = sorted((box for box in example.book.boxes if box.kind == "text"), key=lambda box: box.y)
    return {"title": headings[0] if headings else "The book's method",
            "how": [box.text for box in comments if box.x < 30 and box.text[0].isupper()],
            "rig": example.rig(1), "channels": example.channels(1)}


def _automatic(entry: Entry, example: Example) -> Json | None:
    """Any event takes over from one that is repeated."""
    if not example.movers:
        return None
    params = [row.name for row in entry.params if row.name in example.moved]
    events = [row.name for row in entry.events]
    sent = params + [name for name in events if name in example.moved]
    repeats = [f"{' '.join(box.words[3:])} every {float(box.words[2]) / 1000:g} s"
               for box in example.canvas.find(REPEAT)]
    return {"moves": params + events * (sent != params), "sends": ", ".join(repeats or sent)}


def _sound(entry: Entry) -> Json:
    example = Example(entry.name, help_path(entry.name).read_text(encoding="utf-8"))
    notes = read_notes(entry, example.canvas)
    entry = annotated(entry, notes)
    return {
        "name": entry.name, "family": entry.family, "purpose": purpose_of(entry.name),
        "chapters": _chapters(entry.name, example), "how": _how(example.canvas),
        "params": [_param(row, *notes.ranges.get(row.name, (row.min, row.max))) for row in entry.params],
        "tuning": [_param(row, *TUNING[row.name][:2])
                   for row in entry.tuning if row.name not in notes.omitted],
        "events": [{"name": event.name, "meaning": event.meaning,
                    "arguments": [vars(argument) for argument in event.arguments],
                    "example": example_of(event, entry).split()[1:]} for event in entry.events],
        "layers": [{"name": name, "meaning": meaning} for name, meaning in entry.layers.items()],
        "tries": _tries(example.canvas), "start": _start(entry, example.boxes[example.subject].words[1:]),
        "companions": example.companions, "automatic": _automatic(entry, example),
        "rig": example.rig(0), "channels": example.channels(0), "book": _book(example)}


def catalogue() -> Json:
    sounds = [_sound(ENTRIES[name])
              for family, names in families().items() if family != TOOLS for name in names]
    rigs = [method["rig"] for sound in sounds for method in (sound, sound["book"]) if method]
    return {"sounds": sounds, "chapters": CHAPTERS, "helpers": helpers(rigs)}
