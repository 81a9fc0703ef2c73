"""Chains the lessons, in the order of their file names."""

from pathlib import Path

from .canvas import ROOT, parse
from .first import FOOTER
from .sheet import Sheet

LESSONS = sorted((ROOT / "examples/course").glob("*.pd"))
LINKS = (("back:", 20, -1), ("next:", 290, 1))  # each with its place, and the lesson's offset


def chained(lesson: Path, lessons: list[Path]) -> str:
    """Its text, with the link after "back:" and the one after "next:" leading to its neighbours."""
    text = lesson.read_text(encoding="utf-8")
    for label, x, offset in LINKS:
        place = lessons.index(lesson) + offset
        if not 0 <= place < len(lessons):
            continue
        fresh = Sheet()
        fresh.comment(x, FOOTER + 8, label)
        fresh.box(x + 45, FOOTER + 6, f"unsampled.link {lessons[place].stem}")
        old = next((box for box in parse(text, "").find("unsampled.link") if 0 < box.x - x < 200), None)
        if not old:
            text += "\n".join([*fresh.records, ""])
        elif old.words != fresh.boxes[1].words:
            text = text[:old.span[0]] + fresh.records[1] + text[old.span[1]:]
    return text
