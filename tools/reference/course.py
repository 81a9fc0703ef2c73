"""Chains the lessons, in the order of their file names, and writes the patch that leads to them all."""

import re
from pathlib import Path

from .canvas import ROOT, parse, read
from .first import FOOTER
from .sheet import DECLARE, HEADING_HEIGHT, WIDTH, Sheet

COURSE = ROOT / "examples/course/unsampled-course.pd"
LESSONS = sorted(set(COURSE.parent.glob("*.pd")) - {COURSE})
# The book's series, each with its last chapter. A lesson with no number is about the library.
SERIES = {"Artificial sounds": 28, "Idiophonics": 33, "Nature": 41, "Machines": 48, "Lifeforms": 52,
          "Mayhem": 55, "Science fiction": 58}
LIBRARY = "Using the library"
COLUMNS, COLUMN_WIDTH, TOP = 3, 410, 86
LINK_WIDTH, SUBJECT_COLUMNS = 196, 29
INTRODUCTION = ("The lessons follow the chapters of Andy Farnell's Designing Sound, and are named by them. "
                "Click a button to open one, and its yellow switch to hear it. Each has the physics, a patch "
                "to take apart and something to try. Start anywhere, or with 41a for the gentlest pace.")


def chained(lesson: Path, lessons: list[Path]) -> str:
    """Its text, with the links at its foot leading to its neighbours and to the index."""
    text = lesson.read_text(encoding="utf-8")
    place = lessons.index(lesson)
    for label, x, targets in (("back:", 20, lessons[:place][-1:]), ("next:", 290, lessons[place + 1:]),
                              ("all:", 560, [COURSE])):
        if not targets:
            continue
        fresh = Sheet()
        fresh.comment(x, FOOTER + 8, label)
        fresh.box(x + 45, FOOTER + 6, f"unsampled.link {targets[0].stem}")
        old = next((box for box in parse(text, "").find("unsampled.link") if 0 < box.x - x < 200), None)
        if not old:
            text += "\n".join([*fresh.records, ""])
        elif old.words != fresh.boxes[1].words:
            text = text[:old.span[0]] + fresh.records[1] + text[old.span[1]:]
    return text


def subject_of(lesson: Path) -> str:
    """What its title says after the colon, less the figures in brackets."""
    headings = [" ".join(box.words[6:-7]) for box in read(lesson).find("cnv")]
    title = re.match(r"[^:]+: ([^(]+)", headings[0] if headings else "")
    if not title:
        raise ValueError(f"{lesson.name} needs a first heading such as 'Chapter 38: rain'")
    return title[1].strip()


def by_series(lessons: list[Path]) -> dict[str, list[Path]]:
    groups: dict[str, list[Path]] = {}
    for lesson in lessons:
        chapter = re.match(r"\d+", lesson.name)
        series = next((name for name, last in SERIES.items() if chapter and int(chapter[0]) <= last), LIBRARY)
        groups.setdefault(series, []).append(lesson)
    return groups


def _listing(lessons: list[Path], bottom: int) -> Sheet | None:
    """The series, flowing down the columns, if they fit."""
    sheet, column, y = Sheet(), 0, TOP
    for series, members in by_series(lessons).items():
        for lesson in members:
            if y + (HEADING_HEIGHT + 4) * (lesson == members[0]) > bottom:
                column, y = column + 1, TOP
            x = 10 + column * COLUMN_WIDTH
            if lesson == members[0] or y == TOP:
                sheet.heading(x, y, COLUMN_WIDTH - 10, series + ", continued" * (lesson != members[0]))
                y += HEADING_HEIGHT + 4
            sheet.box(x, y, f"unsampled.link {lesson.stem}")
            sheet.comment(x + LINK_WIDTH, y + 2, subject_of(lesson), SUBJECT_COLUMNS)
            y = max(y + 23, sheet.boxes[-1].edges[3] + 1)
    return sheet if column < COLUMNS else None


def course_index(lessons: list[Path]) -> str:
    """With the shortest columns that hold them all."""
    sheet = next(filter(None, (_listing(lessons, bottom) for bottom in range(300, FOOTER + 1, 17))), None)
    if not sheet:
        raise ValueError("the lessons no longer fit on one screen")
    sheet.heading(10, 10, WIDTH - 20, "unsampled: the course", 28)
    sheet.comment(16, 44, INTRODUCTION, 170)
    sheet.box(975, 13, DECLARE)
    sheet.box(830, 13, "r unsampled.front")  # a link sends to it, and no lesson may be open to receive
    return sheet.text().replace("-path . ", "-path ../.. ")
