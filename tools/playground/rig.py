"""Cuts the example out of a help patch, as a patch for the player: [RIG SEED AUTOMATIC].

The rig's inlet takes the object's messages. With AUTOMATIC 1, whatever the help patch's `listen` switch
starts runs too: a repeated event, or a subpatch that moves the controls."""

import re

from reference.canvas import HELP, Box, Canvas, abstraction, parse
from reference.library import ENTRIES

OUT, REPEAT = "unsampled.out~", "unsampled.repeat"
SWITCHES = {"unsampled.switch~": 1, "unsampled.compare~": 2}  # with their channels
Cord = tuple[int, ...]  # source, outlet, sink, inlet

# The boxes of every rig. They come first, so these are their numbers.
FRAME = ["#N canvas 0 0 600 400 12;", "#X obj 0 0 inlet;", r"#X obj 0 0 s \$0-controls;",
         "#X obj 0 0 loadbang;", "#X obj 0 0 delay 0;", r"#X obj 0 0 f \$2;", "#X obj 0 0 sel 1;",
         "#X msg 0 0 1;", r"#X obj 0 0 s \$0-listen;"]
FRAME_CORDS: list[Cord] = [(source, 0, source + 1, 0) for source in (0, 2, 3, 4, 5, 6)]


def _reach(starts: set[int], steps: list[tuple[int, int]]) -> set[int]:
    found = set(starts)
    while more := {end for start, end in steps if start in found} - found:
        found |= more
    return found


def _words_in(box: Box) -> set[str]:
    """The messages that a box may send: its arguments if it repeats them, or else its message boxes'."""
    if box.name == REPEAT:
        return set(box.words[3:4])
    inner = box.inner or abstraction(box.name)
    boxes = [other for canvas in inner.walk() for other in canvas.boxes] if inner else [box]
    return {word for other in boxes if other.kind == "msg" or other.name == "list" for word in other.words}


def _sounds_in(box: Box) -> list[Box]:
    """The library's objects and scenes: this box, or those in this subpatch."""
    boxes = [other for canvas in box.inner.walk() for other in canvas.boxes] if box.inner else [box]
    return [other for other in boxes if other.name in ENTRIES]


class Example:
    def __init__(self, name: str, text: str) -> None:
        self.text, self.canvas = text, parse(text, name)
        self.boxes = self.canvas.boxes
        self.out = next(at for at, box in enumerate(self.boxes) if box.name == OUT)
        self.subject = next(at for at in sorted(self._heard(self._cords(0))) if self.boxes[at].name == name)
        switches = {at for at, box in enumerate(self.boxes) if box.name == "tgl" and "$0-listen" in box.words}
        self.movers = _reach(switches, [(cord[0], cord[2]) for cord in self.canvas.cords]) | {
            at for at, box in enumerate(self.boxes) if box.name == REPEAT}

    @property
    def book(self) -> Canvas | None:
        """The book's method, if a switch puts it in the object's place."""
        heard = [self.boxes[at].inner for at in self._heard(self._cords(1))]
        return next((canvas for canvas in heard if canvas and canvas.name == "book"), None)

    @property
    def moved(self) -> set[str]:
        return {word for at in self.movers for word in _words_in(self.boxes[at])}

    @property
    def companions(self) -> list[str]:
        """The other boxes that feed the object or make it audible."""
        heard = [self.boxes[at] for at in sorted(self._heard(self._cords(0)) - {self.subject})]
        tones = [box.text for box in heard if box.name == "unsampled.tone~"]
        return [sound.text for box in heard for sound in _sounds_in(box)] + tones

    def channels(self, side: int) -> int:
        left, right = ({cord[:2] for cord in self._cords(side) if cord[2:] == (self.out, inlet)}
                       for inlet in (0, 1))
        return 1 if left == right else 2

    def rig(self, side: int) -> str:
        """`side` is that of the help patch's switch: 0 for the object, 1 for the book."""
        cords = self._cords(side)
        kept = self._heard(cords) | self.movers | self._upstream(self.subject, cords)
        order = sorted(kept - {self.out})
        number = {old: new for new, old in enumerate(order, len(FRAME) - 1)}
        records = [*FRAME, *map(self._record, order)]
        wires = FRAME_CORDS + [(number[source], outlet, number[sink], inlet)
                               for source, outlet, sink, inlet in cords if {source, sink} <= set(number)]
        for channel in range(self.channels(side)):
            wires += [(number[cord[0]], cord[1], len(records) - 1, 0)
                      for cord in cords if cord[2:] == (self.out, channel)]
            records.append(f"#X obj {100 * channel} 0 outlet~;")
        if any("$0-values" in record for record in records):
            records.append(r"#X obj 0 0 unsampled.watch \$0;")
        return "\n".join([*records, *("#X connect {} {} {} {};".format(*wire) for wire in wires), ""])

    def _record(self, at: int) -> str:
        """The object loses its arguments, which the page sends as messages. Each sound gets the seed."""
        box = self.boxes[at]
        start, end = box.span
        record = self.text[start:end]
        for sound in sorted(_sounds_in(box), key=lambda sound: sound.span, reverse=True):
            seeded = rf"#X obj 0 0 {sound.name if at == self.subject else sound.text} -seed \$1;"
            record = record[:sound.span[0] - start] + seeded + record[sound.span[1] - start:]
        return record

    def _cords(self, side: int) -> list[Cord]:
        """With each switch replaced by cords from one of its sides."""
        cords = sorted(self.canvas.cords)
        for at, box in enumerate(self.boxes):
            if width := SWITCHES.get(box.name):
                through = [(*into[:2], *onward[2:]) for into in cords for onward in cords
                           if onward[0] == at and into[2:] == (at, side * width + onward[1])]
                cords = [cord for cord in cords if at not in (cord[0], cord[2])] + through
        return cords

    def _heard(self, cords: list[Cord]) -> set[int]:
        return self._upstream(self.out, cords)

    @staticmethod
    def _upstream(box: int, cords: list[Cord]) -> set[int]:
        return _reach({box}, [(cord[2], cord[0]) for cord in cords])


def helpers(patches: list[str]) -> dict[str, str]:
    """The abstractions of help/ that these patches need, by file name."""
    found: dict[str, str] = {}
    waiting = list(patches)
    while waiting:
        for name in re.findall(r"#X obj \S+ \S+ ([^\s;,]+)", waiting.pop()):
            path = HELP / f"{name}.pd"
            if path.name not in found and path.is_file():
                found[path.name] = path.read_text(encoding="utf-8")
                waiting.append(found[path.name])
    return found
