"""What a help patch adds to the tables. Each comment in its [pd notes] is one of:

    slider NAME LOW HIGH    a useful range within the parameter's own; a scene inherits those of its parts
    param NAME TEXT         a parameter's meaning, where a scene needs its own
    layer NAME TEXT         follows what a layer or a part is: how to bring it about, for instance
    omit length             leaves out that tuning control, in an object in which nothing decays

A comment that begins with a capital is only a comment.
"""

from dataclasses import dataclass, field, replace
from pathlib import Path

from .canvas import Canvas, read
from .library import Entry, help_path

EXPLANATION = "For make reference: slider NAME LOW HIGH, param NAME MEANING, layer NAME HINT, or omit length."


@dataclass
class Notes:
    ranges: dict[str, tuple[float, float]] = field(default_factory=dict)
    meanings: dict[str, str] = field(default_factory=dict)
    hints: dict[str, str] = field(default_factory=dict)
    omitted: set[str] = field(default_factory=set)


def _own_notes(canvas: Canvas) -> Notes:
    notes, subpatch = Notes(), canvas.subpatch("notes")
    for text in subpatch.texts("text") if subpatch else []:
        match text.split():
            case ["slider", name, low, high]:
                notes.ranges[name] = float(low), float(high)
            case ["param", name, *words]:
                notes.meanings[name] = " ".join(words)
            case ["layer", name, *words]:
                notes.hints[name] = " ".join(words)
            case ["omit", "length" as name]:
                notes.omitted.add(name)
            case _ if not text[:1].isupper():
                raise ValueError(f"[pd notes] has '{text}'. {EXPLANATION}")
    return notes


def read_notes(entry: Entry, canvas: Canvas) -> Notes:
    notes, params = _own_notes(canvas), {param.name: param for param in entry.params}
    strangers = ({*notes.ranges, *notes.meanings} - set(params)) | (set(notes.hints) - set(entry.layers))
    if strangers:
        raise ValueError(f"[pd notes] names {', '.join(sorted(strangers))}, which {entry.name} does not have")
    for path in filter(Path.exists, map(help_path, entry.members)):
        for name, (low, high) in _own_notes(read(path)).ranges.items():
            row = params.get(name)
            if row and row.borrowed and row.min <= low < high <= row.max:
                notes.ranges.setdefault(name, (low, high))
    return notes


def annotated(entry: Entry, notes: Notes) -> Entry:
    params = [replace(param, meaning=notes.meanings.get(param.name, param.meaning)) for param in entry.params]
    layers = {name: ": ".join(filter(None, (meaning, notes.hints.get(name))))
              for name, meaning in entry.layers.items()}
    return replace(entry, params=params, layers=layers)
