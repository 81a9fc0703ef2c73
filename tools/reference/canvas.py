"""Reads a patch file as Pd would draw it: boxes with their sizes, and the cords between them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
HELP = ROOT / "help"
ABSTRACTIONS = ROOT / "abstractions"

# A letter's width and a line's height in Pd's fonts, at their largest on any system.
FONTS = {12: (7, 16), 10: (6, 13)}
USUAL_COLUMNS = 60
RECORD = re.compile(r"#(?:\\.|[^\\;])*;", re.DOTALL)


@dataclass
class Box:
    kind: str  # obj, msg, text, floatatom, listbox, or restore for a subpatch
    x: int
    y: int
    words: list[str]
    columns: int = 0
    inner: "Canvas | None" = None
    font: int = 12
    span: tuple[int, int] = field(default=(0, 0), compare=False)  # its place in the file's text

    @property
    def text(self) -> str:
        return re.sub(r" ([,;])", r"\1", " ".join(self.words))

    @property
    def name(self) -> str:
        return self.words[0] if self.kind == "obj" and self.words else ""

    @property
    def size(self) -> tuple[int, ...]:
        letter, line = FONTS[self.font]
        inner = self.inner or abstraction(self.name)
        if inner and inner.face:
            return inner.face[2:]
        if self.name in ("bng", "tgl"):
            return int(self.words[1]), int(self.words[1])
        if self.name in ("hsl", "vsl"):
            return int(self.words[1]), int(self.words[2])
        if self.name in ("hradio", "vradio"):
            side, length = int(self.words[1]), int(self.words[1]) * int(self.words[4])
            return (length, side) if self.name == "hradio" else (side, length)
        if self.name == "cnv":
            return int(self.words[2]), int(self.words[3])
        if self.kind.endswith("atom") or self.kind == "listbox":
            return int(self.words[0]) * letter + 4, line + 4
        lines = wrap(self.text, self.columns or USUAL_COLUMNS)
        longest = max(map(len, lines))
        if self.kind == "text":
            return longest * letter, len(lines) * line
        return (self.columns or max(3, longest)) * letter + 4, len(lines) * line + 5

    @property
    def edges(self) -> tuple[int, int, int, int]:
        width, height = self.size
        x, y = (self.x + 2, self.y + 4) if self.kind == "text" else (self.x, self.y)  # where its letters are
        return x, y, x + width, y + height


@dataclass
class Canvas:
    name: str
    window: tuple[int, ...] = field(compare=False)  # x, y, width, height
    boxes: list[Box] = field(default_factory=list)
    cords: set[tuple[int, ...]] = field(default_factory=set)  # source, outlet, sink, inlet
    face: tuple[int, ...] = ()  # the part that shows on the parent: x, y, width, height

    def walk(self) -> Iterator["Canvas"]:
        """This canvas and its subpatches, but not its graphs."""
        yield self
        for box in self.boxes:
            if box.inner and box.words[0] == "pd":
                yield from box.inner.walk()

    def find(self, name: str) -> list[Box]:
        return [box for box in self.boxes if box.name == name]

    def texts(self, kind: str) -> list[str]:
        return [box.text for box in self.boxes if box.kind == kind]

    def subpatch(self, name: str) -> "Canvas | None":
        return next((canvas for canvas in self.walk() if canvas.name == name), None)


def wrap(text: str, columns: int) -> list[str]:
    """Pd breaks a line after a semicolon, or else at the last space that fits."""
    lines = []
    for rest in re.split(r"(?<=;) ", text):
        while len(rest) > columns:
            space = rest.rfind(" ", 0, columns)
            lines.append(rest[:space if space > 0 else columns])
            rest = rest[space + 1 if space > 0 else columns:]
        lines.append(rest)
    return lines


def parse(text: str, name: str) -> Canvas:
    stack: list[tuple[Canvas, int]] = []  # each with the place at which it starts
    font = 12
    for match in RECORD.finditer(text):
        record, _, columns = re.sub(r"(?<!\\),\s+f\s+", "\0", match[0][:-1].rstrip()).partition("\0")
        _, kind, *words = (word.replace("\\", "") for word in re.split(r"(?<!\\)\s+", record))
        if kind == "canvas":
            font = font if stack else int(words[4])
            title = " ".join(words[4:-1]) if stack else name
            stack.append((Canvas(title, tuple(map(int, words[:4]))), match.start()))
        elif kind == "connect":
            stack[-1][0].cords.add(tuple(map(int, words)))
        elif kind == "coords" and words[6] != "0":
            stack[-1][0].face = tuple(map(int, (words[7:9] or ["0", "0"]) + words[4:6]))
        elif kind == "f":
            stack[-1][0].boxes[-1].columns = int(words[0])
        elif kind in ("obj", "msg", "text", "restore", "listbox") or kind.endswith("atom"):
            inner, start = stack.pop() if kind == "restore" else (None, match.start())
            width = 0 if inner else int(columns or 0)  # a subpatch's comes in a record of its own
            x, y = map(int, words[:2])
            stack[-1][0].boxes.append(Box(kind, x, y, words[2:], width, inner, font, (start, match.end())))
    return stack[0][0]


def read(path: Path) -> Canvas:
    return parse(path.read_text(encoding="utf-8"), path.name)


@cache
def abstraction(name: str) -> Canvas | None:
    paths = [folder / f"{name}.pd" for folder in (HELP, ABSTRACTIONS)]
    return next((read(path) for path in paths if path.exists()), None)
