"""Writes a page of docs/reference/ for each family, and the tables of families that lead to them."""

import re
from collections.abc import Sequence
from pathlib import Path

from .canvas import ROOT, read
from .course import LESSONS, by_series, subject_of
from .facts import default_of, inlets, outlets
from .library import ENTRIES, SCENES, TOOLS, Argument, Entry, Event, Param, families, help_path, purpose_of
from .notes import annotated, read_notes
from .pictures import has_picture, picture_path, showcase

PAGES = ROOT / "docs/reference"
INDEX, README = ROOT / "docs/reference.md", ROOT / "README.md"
START, END = "<!-- `make reference` writes from here -->", "<!-- to here -->"
LESSON_MARKS = "<!-- `make reference` lists the lessons from here -->", "<!-- end of the lessons -->"
SHAPES = {"number": "", "wheels": " `[4]`", "point": " `X Y Z`", "list": " `LIST`"}
FAMILY_HEAD = """# The {} family

[What every object does](../reference.md#what-every-object-does) explains the marks and the common
messages."""
SCENES_HEAD = """# The scenes

[Scenes](../scenes.md) says what every scene takes. A parameter without a default here is a part's, and starts
as the scene's patch sets it: `print` shows how."""
PARAM_HEADS = ("Unit", "Range", "Default", "Meaning")


def _grid(heads: Sequence[str], rows: Sequence[Sequence[str]]) -> list[str]:
    lines = [f"| {' | '.join(row)} |" for row in (heads, ["---"] * len(heads), *rows)]
    return ["\n".join(lines)] if rows else []


def _span(row: Param | Argument) -> str:
    return f"{row.min:.10g} to {row.max:.10g}"


def _param_row(param: Param) -> Sequence[str]:
    values = ", ".join(f"`{choice}`" for choice in param.choices) or _span(param) + ", whole" * param.whole
    default = f"`{default_of(param)}`" if param.choices and default_of(param) else default_of(param)
    return f"`{param.name}`{SHAPES[param.shape]}", param.unit, values, default, param.meaning


def _event_row(event: Event) -> Sequence[str]:
    message = " ".join([event.name, *(argument.name.upper() for argument in event.arguments)])
    ranges = ", ".join(f"{a.name.upper()} {_span(a)} {a.unit}".rstrip() for a in event.arguments)
    return f"`{message}`", ranges, event.meaning


def _section(entry: Entry) -> list[str]:
    if entry.is_scene:
        entry = annotated(entry, read_notes(entry, read(help_path(entry.name))))
    purpose = purpose_of(entry.name)
    blocks = [f"## {entry.name}", f"{purpose[0].upper()}{purpose[1:]}.",
              f"- Inlets: {'; '.join(inlets(entry)) or 'messages'}.\n- Outlets: {'; '.join(outlets(entry))}."]
    if has_picture(entry):
        blocks += [f"![Spectrogram of {entry.name}](../images/{picture_path(entry).name})",
                   f"Shown: {showcase(entry)[0]}."]
    blocks += _grid(("Parameter", *PARAM_HEADS), list(map(_param_row, entry.params)))
    blocks += _grid(("Event", "Range", "Meaning"), list(map(_event_row, entry.events)))
    return blocks + _grid(("Part" if entry.is_scene else "Layer", "What it is"),
                          [(f"`{name}`", meaning) for name, meaning in entry.layers.items()])


def family_pages() -> dict[Path, str]:
    pages = {}
    for family, names in families().items():
        if family != TOOLS:
            blocks = ["<!-- `make reference` writes this page from the tables. -->",
                      SCENES_HEAD if family == SCENES else FAMILY_HEAD.format(family),
                      *(block for name in names for block in _section(ENTRIES[name]))]
            pages[PAGES / f"{family}.md"] = "\n\n".join(blocks) + "\n"
    return pages


def _between_marks(text: str, blocks: list[str], start: str = START, end: str = END) -> str:
    marked = re.search(f"{re.escape(start)}.*?{re.escape(end)}", text, re.DOTALL)
    if not marked:
        raise ValueError(f"it needs a line {start} and later a line {end}")
    return text[:marked.start()] + "\n\n".join([start, *blocks, end]) + text[marked.end():]


def _lesson_table() -> list[str]:
    rows = [(series, "; ".join(f"{path.stem.split('-')[0]} {subject_of(path)}" for path in lessons))
            for series, lessons in by_series(LESSONS).items()]
    return _grid(("Series", "Lessons, by the book's chapter"), rows)


def readme() -> str:
    rows = [("Tools" if family == TOOLS else f"[{family.capitalize()}](docs/reference/{family}.md)",
             " ".join(f"`{name}`" for name in names)) for family, names in families().items()]
    return _between_marks(README.read_text(encoding="utf-8"), _grid(("Family", "Objects"), rows))


def index() -> str:
    rows = [(f"[{family.capitalize()}](reference/{family}.md)" * (name == names[0]),
             f"[`{name}`](reference/{family}.md#{name.rstrip('~')})", purpose_of(name))
            for family, names in families().items() if family != TOOLS for name in names]
    tuning = max((entry.tuning for entry in ENTRIES.values()), key=len)
    text = _between_marks(INDEX.read_text(encoding="utf-8"), _lesson_table(), *LESSON_MARKS)
    return _between_marks(text, [
        "## Objects", *_grid(("Family", "Object", "What it is"), rows),
        "The tuning messages have these ranges:",
        *_grid(("Message", *PARAM_HEADS), list(map(_param_row, tuning)))])
