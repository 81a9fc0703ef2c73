"""python3 -m reference [NAME...]: writes all the text, and draws these objects' spectrograms, or all."""

import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

from .canvas import ROOT
from .course import COURSE, LESSONS, chained, course_index
from .first import default_draft, first_patch
from .help import refreshed
from .library import ENTRIES, Entry, help_path
from .overview import OVERVIEW, all_purposes, overview
from .pages import INDEX, PAGES, README, family_pages, index, readme
from .pictures import has_picture, picture_path


def _help_patch(entry: Entry) -> str:
    path = help_path(entry.name)
    text = path.read_text(encoding="utf-8") if path.exists() else first_patch(entry, default_draft(entry))
    return refreshed(entry, text)


def _write(path: Path, make: Callable[[], str]) -> None:
    try:
        text = make()
    except ValueError as error:
        sys.exit(f"{path.relative_to(ROOT)}: {error}")
    if not path.exists() or path.read_text(encoding="utf-8") != text:
        path.write_text(text, encoding="utf-8")
        print("wrote", path.relative_to(ROOT))


def main(names: list[str]) -> None:
    chosen = {name.rstrip("~") + "~" for name in names}
    if chosen - set(ENTRIES):
        sys.exit(f"there is no object or scene called {', '.join(sorted(chosen - set(ENTRIES)))}")
    for entry in ENTRIES.values():
        _write(help_path(entry.name), partial(_help_patch, entry))
    for lesson in LESSONS:
        _write(lesson, partial(chained, lesson, LESSONS))
    _write(COURSE, lambda: course_index(LESSONS))
    _write(OVERVIEW, lambda: overview(all_purposes()))
    _write(README, readme)
    _write(INDEX, index)
    pages = family_pages()
    for path in pages:
        _write(path, partial(pages.__getitem__, path))
    for path in set(PAGES.glob("*.md")) - set(pages):
        print(path.relative_to(ROOT), "belongs to no family: remove it")

    for entry in filter(has_picture, ENTRIES.values()):
        if not chosen or entry.name in chosen or not picture_path(entry).exists():
            from .spectrograms import draw  # matplotlib is slow to load
            draw(entry)


if __name__ == "__main__":
    main(sys.argv[1:])
