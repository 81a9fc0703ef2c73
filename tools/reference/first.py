"""The first version of a help patch: the parts that are its author's from then on."""

from dataclasses import dataclass, field

from .controls import PANEL_WIDTH, example_of
from .library import Entry
from .notes import EXPLANATION
from .sheet import DECLARE, HEADING_HEIGHT, LINE, Sheet

UNWRITTEN = "To be written"
PAGE_TOP, FOOTER = 46, 606
COLUMN, COLUMN_WIDTH = 730, 500  # on the right, for things to try and the example
EXAMPLE, SWITCH, OUT = 237, 345, 385
STAND_IN_SOUND = "v8~ 2000 0.5"


@dataclass
class Draft:
    """What an author has to say."""

    purpose: str = UNWRITTEN
    how: list[str] = field(default_factory=lambda: [f"{UNWRITTEN}: the physics, in a few sentences."])
    tries: list[tuple[str, str]] = field(default_factory=list)  # a message, and what it brings about
    example: str = ""
    source: str = STAND_IN_SOUND  # for an object that has audio inlets
    repeat: str = ""  # MS MESSAGE, for an object that is silent between events
    book: Sheet | None = None  # the book's method, with an outlet~ for each channel
    volume: float = -3
    see_also: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def default_draft(entry: Entry) -> Draft:
    """The workout gives an example that sounds, and a first thing to try."""
    opening: dict[str, str] = {}
    for message in filter(None, map(str.strip, entry.workout.split(";"))):
        opening.setdefault(message.split()[0], message)
    settings = [opening[param.name] for param in entry.params if param.name in opening][:2]
    draft = Draft(example=" -".join([entry.name, *settings[:1]]))
    draft.tries = [(", ".join(settings) or "print", UNWRITTEN)]
    if entry.events and not any(param.inlet == "signal" for param in entry.params):
        draft.repeat = f"2000 {example_of(entry.events[0], entry)}"
    return draft


def frame(name: str, draft: Draft) -> Sheet:
    """The title, how it works, the things to try and the footer."""
    sheet = Sheet()
    sheet.box(20, 10, name)
    sheet.comment(sheet.right + 8, 12, f"- {draft.purpose}", 100)
    sheet.comment(1144, 12, "<= click")
    sheet.rule(PAGE_TOP - 6)
    sheet.heading(10, PAGE_TOP, PANEL_WIDTH, "How it works")
    for paragraph in draft.how:
        sheet.comment(16, sheet.bottom, paragraph, 98)

    sheet.heading(COLUMN - 10, PAGE_TOP, COLUMN_WIDTH + 10, "Try")
    y, messages = PAGE_TOP + HEADING_HEIGHT + 5, []
    for row, (message, effect) in enumerate(draft.tries):
        messages.append(sheet.box(COLUMN + 9 * row, y, message, kind="msg"))
        if effect:
            sheet.comment(sheet.right + 8, y + 1, effect)
        y += LINE + 7
    send = sheet.box(COLUMN, y + 6, "s $0-controls")
    for box in messages:
        sheet.connect(box, send)

    sheet.rule(FOOTER)
    sheet.comment(20, FOOTER + 8, "see also:")
    for other in draft.see_also:
        sheet.box(sheet.right + 10, FOOTER + 6, other)
    notes = Sheet()
    for note in (EXPLANATION, *draft.notes):
        notes.comment(10, notes.bottom + 6, note, 100)
    sheet.subpatch(720, FOOTER + 6, "notes", notes)
    sheet.box(800, FOOTER + 6, "unsampled.link unsampled-overview")
    sheet.box(1005, FOOTER + 6, DECLARE)
    return sheet


def _wire(sheet: Sheet, source: int, channels: int, sink: int, first_inlet: int = 0) -> None:
    for side in (0, 1):
        sheet.connect(source, sink, side if channels == 2 else 0, first_inlet + side)


def _beside_the_book(sheet: Sheet, example: int, channels: int, book: Sheet) -> int:
    """Returns the switch that chooses between the two."""
    x = max(sheet.boxes[example].edges[2] + 60, COLUMN + (329 if channels == 2 else 253))
    method = sheet.subpatch(x, sheet.boxes[example].y, "book", book)
    sheet.comment(sheet.right + 6, sheet.boxes[example].y + 1, "<= in plain Pd")
    widget = "unsampled.compare~" if channels == 2 else "unsampled.switch~"
    switch = sheet.box(COLUMN, SWITCH, f"{widget} $0 external book")
    if channels == 2:
        _wire(sheet, example, 2, switch)
        _wire(sheet, method, len([box for box in book.boxes if box.name == "outlet~"]), switch, 2)
    else:
        sheet.connect(example, switch)
        sheet.connect(method, switch, inlet=1)
    return switch


def add_example(sheet: Sheet, entry: Entry, draft: Draft) -> None:
    sheet.heading(COLUMN - 10, EXAMPLE, COLUMN_WIDTH + 10, "Example")
    top = EXAMPLE + HEADING_HEIGHT + 3
    readouts = entry.control_outlets if entry.channels else []
    receive = sheet.box(COLUMN, top, "r $0-controls")
    columns = max(len(draft.example), 24 if draft.book else 60) if readouts else 0
    last = example = sheet.box(COLUMN, top + 28, draft.example, columns)
    width = sheet.right - COLUMN
    sheet.connect(receive, example)
    if entry.audio_inlets:
        source = sheet.box(COLUMN + 110, top, draft.source)
        for inlet in range(entry.audio_inlets):
            sheet.connect(source, example, inlet=inlet)
    if draft.repeat:
        sheet.box(COLUMN + 260, top, f"unsampled.repeat $0 {draft.repeat}")
    for outlet, _ in enumerate(readouts, entry.channels):
        x = COLUMN + (width - 7) * outlet // (entry.channels + len(readouts) - 1)
        sheet.connect(example, sheet.box(x, top + 54, "unsampled.readout~ $0"), outlet)
    if draft.book:
        last = _beside_the_book(sheet, example, entry.channels, draft.book)
    elif not entry.channels:
        last = sheet.box(COLUMN, SWITCH, "unsampled.tone~")
        sheet.connect(example, last)
    _wire(sheet, last, entry.channels, sheet.box(COLUMN, OUT, f"unsampled.out~ $0 {draft.volume:g}"))


def first_patch(entry: Entry, draft: Draft) -> str:
    sheet = frame(entry.name, draft)
    add_example(sheet, entry, draft)
    return sheet.text()
