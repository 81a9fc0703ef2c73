"""Writes a patch, in the look that all help patches and lessons share."""

import re
from dataclasses import dataclass, field

from .canvas import FONTS, Box, parse

# With its title bar and menu, this window fits a screen of 1280 by 720.
LEFT, TOP, WIDTH, HEIGHT = 20, 24, 1240, 640
LETTER, LINE = FONTS[12]
HEADING_HEIGHT = 18
PALE, BLUE, BLACK = "#e8ecf0", "#1c5c9c", "#000000"
DECLARE = "declare -path . -path unsampled"


def escaped(text: str) -> str:
    return " ".join(re.sub(r"[,;]", r" \\\g<0> ", text).replace("$", r"\$").split())


def prose(text: str) -> str:
    """Text for a comment, in which a semicolon would start a new line, and backticks mean nothing."""
    return re.sub(r"; (.)", lambda match: ". " + match[1].upper(), text.replace("`", ""))


@dataclass
class Sheet:
    """A canvas in the making. What adds a box returns its number, for `connect`."""

    font: int = 12
    records: list[str] = field(default_factory=list)
    boxes: list[Box] = field(default_factory=list)
    cords: list[str] = field(default_factory=list)

    def place(self, record: str) -> int:
        self.records.append(record)
        self.boxes += parse(f"#N canvas 0 0 0 0 {self.font};{record}", "").boxes
        return len(self.boxes) - 1

    def box(self, x: int, y: int, text: str, columns: int = 0, kind: str = "obj") -> int:
        return self.place(f"#X {kind} {x} {y} {escaped(text)}{f', f {columns}' if columns else ''};")

    def comment(self, x: int, y: int, text: str, columns: int = 0) -> int:
        return self.box(x, y, prose(text), columns, "text")

    def heading(self, x: int, y: int, width: int, title: str, height: int = HEADING_HEIGHT) -> int:
        label = re.sub(r"[ ,;]", r"\\\g<0>", title)
        size = 13 if height == HEADING_HEIGHT else 16
        return self.place(f"#X obj {x} {y} cnv 8 {width} {height} empty empty {label} 6 {height // 2} 0 "
                          f"{size} {PALE} {BLUE} 0;")

    def rule(self, y: int) -> int:
        return self.box(10, y, f"cnv 1 {WIDTH - 20} 1 empty empty empty 6 0 0 12 {BLACK} {BLACK} 0")

    def subpatch(self, x: int, y: int, name: str, inner: "Sheet", face: tuple[int, int] | None = None) -> int:
        """`face` is the width and height of the part that shows here, from the inner canvas's corner."""
        width = max(400, *(box.edges[2] + 10 for box in inner.boxes))
        height = max(100, *(box.edges[3] + 10 for box in inner.boxes))
        shown = [f"#X coords 0 -1 1 1 {face[0]} {face[1]} 2 0 0;"] if face else []
        return self.place("\n".join([f"#N canvas {LEFT} {TOP} {width} {height} {name} 0;", *inner.records,
                                     *inner.cords, *shown, f"#X restore {x} {y} pd {name};"]))

    def connect(self, source: int, sink: int, outlet: int = 0, inlet: int = 0) -> None:
        self.cords.append(f"#X connect {source} {outlet} {sink} {inlet};")

    @property
    def right(self) -> int:
        """Where the last box ends."""
        return self.boxes[-1].edges[2]

    @property
    def bottom(self) -> int:
        """Where the lowest box ends."""
        return max((box.edges[3] for box in self.boxes), default=0)

    def text(self) -> str:
        return "\n".join([f"#N canvas {LEFT} {TOP} {WIDTH} {HEIGHT} {self.font};", f"#X {DECLARE};",
                          *self.records, *self.cords, ""])
