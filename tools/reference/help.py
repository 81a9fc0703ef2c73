"""Brings a help patch up to date with the tables.

Three boxes are written here: the purpose in an object's title, [pd reference] and [pd controls]. Each is
replaced where it stands in the file, so every other box keeps its text, its number and its cords."""

from .canvas import Box, Canvas, parse
from .controls import PANEL_WIDTH, controls
from .facts import reference
from .first import FOOTER, PAGE_TOP
from .library import Entry
from .notes import annotated, read_notes
from .sheet import Sheet


def _named(canvas: Canvas, name: str) -> Box | None:
    return next((box for box in canvas.boxes if box.inner and box.inner.name == name), None)


def _free_from(canvas: Canvas) -> int:
    """Where the left of the page is free of what a person put there."""
    written = [box.edges for box in canvas.boxes if box is not _named(canvas, "controls")]
    return 6 + max((bottom for left, top, _, bottom in written if left < PANEL_WIDTH + 10 and top < FOOTER),
                   default=PAGE_TOP)


def refreshed(entry: Entry, text: str) -> str:
    canvas = parse(text, entry.name)
    if len(canvas.boxes) < 2 or canvas.boxes[0].name != entry.name or canvas.boxes[1].kind != "text":
        raise ValueError(f"its first box must be [{entry.name}], and its second the comment '- purpose'")
    notes = read_notes(entry, canvas)
    entry, top, title = annotated(entry, notes), _free_from(canvas), canvas.boxes[1]
    panel, height = controls(entry, notes, FOOTER - 3 - top)

    fresh = Sheet()
    stale = [_named(canvas, "reference"), _named(canvas, "controls")]
    fresh.subpatch(1040, 10, "reference", reference(entry))
    fresh.subpatch(10, top, "controls", panel, (PANEL_WIDTH, height))
    if entry.purpose:
        stale.append(title)
        fresh.comment(title.x, title.y, f"- {entry.purpose}", 100)

    changes = [(old.span, record) for old, new, record in zip(stale, fresh.boxes, fresh.records)
               if old and old != new]
    for (start, end), record in sorted(changes, reverse=True):
        text = text[:start] + record + text[end:]
    return text + "".join(f"{record}\n" for old, record in zip(stale, fresh.records) if not old)
