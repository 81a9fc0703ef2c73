"""Writes the patch that shows every object, by family, on one screen."""

from textwrap import shorten

from .canvas import FONTS, HELP, wrap
from .course import COURSE
from .library import families, purpose_of
from .sheet import DECLARE, HEADING_HEIGHT, WIDTH, Sheet, prose

OVERVIEW = HELP / "unsampled-overview.pd"
COLUMNS, COLUMN_WIDTH = 3, 410
TOP, BOTTOM = 44, 578


def _catalogue(purposes: dict[str, dict[str, str]], font: int, bottom: int, clipped: bool) -> Sheet | None:
    """The families, flowing down the columns, if they fit."""
    sheet, (letter, line) = Sheet(font), FONTS[font]
    indent = letter * max(len(name) for members in purposes.values() for name in members) + 20
    columns = (COLUMN_WIDTH - indent - 10) // letter
    column, y = 0, TOP
    for family, members in purposes.items():
        for place, (name, purpose) in enumerate(members.items()):
            purpose = shorten(purpose, columns - 1, placeholder="...") if clipped else purpose
            height = len(wrap(prose(purpose), columns)) * line + 6
            if y + height + (HEADING_HEIGHT + 2) * (place == 0) > bottom:
                column, y = column + 1, TOP
            x = 10 + column * COLUMN_WIDTH
            if place == 0 or y == TOP:
                sheet.heading(x, y, COLUMN_WIDTH - 10, family.capitalize() + ", continued" * (place > 0))
                y += HEADING_HEIGHT + 2
            sheet.box(x + 6, y, name)
            sheet.comment(x + indent, y + 1, purpose, columns)
            y += height
        y += 1
    return sheet if column < COLUMNS else None


def _opener() -> Sheet:
    sheet = Sheet()
    steps = (("inlet", "obj"), ("dir", "msg"), ("pdcontrol", "obj"),
             (f"; pd open {COURSE.name} $1/examples/course 1", "msg"))
    for step, (text, kind) in enumerate(steps):
        sheet.box(20, 20 + 30 * step, text, kind=kind)
        if step:
            sheet.connect(step - 1, step)
    return sheet


def _add_surroundings(sheet: Sheet) -> None:
    letter, _ = FONTS[sheet.font]
    sheet.heading(10, 10, WIDTH - 20, "unsampled: sounds that are computed, not played back", 28)
    sheet.rule(BOTTOM + 3)
    y = BOTTOM + 5
    sheet.comment(10, y, "Right-click any box and choose Help. Every help patch sounds after one click on "
                  "its yellow switch. Every parameter is a message and a creation flag.", 400 // letter)
    sheet.box(1000, 13, DECLARE)
    sheet.comment(424, y, "In a patch of your own, put the box [declare -path unsampled], or write "
                  "unsampled/ before each name.", 400 // letter)
    button = sheet.box(836, y + 1, "bng 20 250 50 0 empty empty empty 0 -8 0 12 #fcfcfc #000000 #000000")
    sheet.connect(button, sheet.subpatch(836, y + 30, "open", _opener()))
    sheet.comment(900, y, "<= opens the course, which goes through the book chapter by chapter. It is "
                  "installed in examples/course.", 330 // letter)


def overview(purposes: dict[str, dict[str, str]]) -> str:
    """In the largest font that fits, with the shortest columns, and as a last resort one line for each."""
    for font, clipped in ((12, False), (10, False), (10, True)):
        for bottom in range(BOTTOM - 240, BOTTOM + 1, 20):
            if sheet := _catalogue(purposes, font, bottom, clipped):
                _add_surroundings(sheet)
                return sheet.text()
    raise ValueError("the objects no longer fit on one screen")


def all_purposes() -> dict[str, dict[str, str]]:
    return {family: {name: purpose_of(name) for name in names} for family, names in families().items()}
