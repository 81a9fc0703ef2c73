"""What the library holds: each object and scene with its tables, by family."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from support.boxes import BOXES

from .canvas import HELP, ROOT, read

SCENES, TOOLS = "scenes", "tools"  # listed after the families, which are folders of externals/


@dataclass
class Param:
    name: str
    unit: str
    meaning: str
    shape: str  # number, wheels, point or list
    inlet: str  # signal, message or none
    min: float
    max: float
    default: float
    whole: bool
    choices: list[str]
    borrowed: bool = False  # by a scene, which may start its part at another value than the default


@dataclass
class Argument:
    name: str
    unit: str
    min: float
    max: float


@dataclass
class Event:
    name: str
    meaning: str
    arguments: list[Argument]


@dataclass
class Entry:
    """An object or a scene."""

    name: str
    family: str
    purpose: str  # a scene's is in its help patch
    channels: int
    audio_inlets: int
    control_outlets: list[str]
    params: list[Param]
    tuning: list[Param]
    events: list[Event]
    layers: dict[str, str]  # or a scene's parts, each with what it is
    members: list[str]  # the boxes in a scene
    workout: str
    news: list[str]  # the name and the meaning of what it sends to a receiver, if anything

    @property
    def is_scene(self) -> bool:
        return self.family == SCENES

    @property
    def is_source(self) -> bool:
        return self.channels > 0 and not self.audio_inlets


def help_path(name: str) -> Path:
    return HELP / f"{name}-help.pd"


def _params(rows: list[Any]) -> list[Param]:
    return [Param(row.name, row.unit, row.meaning, row.shape, row.inlet, row.min, row.max, row.default,
                  row.whole, row.choices) for row in rows]


def _object(table: Any, family: str) -> Entry:
    events = [Event(row.name, row.meaning, [Argument(a.name, a.unit, a.min, a.max) for a in row.arguments])
              for row in table.events]
    return Entry(table.name, family, table.purpose, table.channels, table.audio_inlets, table.control_outlets,
                 _params(table.params), _params(table.verdicts), events,
                 {row.name: row.meaning for row in table.layers}, [], table.workout,
                 getattr(table, "news", []))


def _scene(table: Any) -> Entry:
    """Its main quantity comes first, then its own parameters, then those for which a part has an inlet."""
    own = {row.name for row in table.params if hasattr(row, "is_own")}
    rows = sorted(_params(table.params),
                  key=lambda row: (row.name != table.main, row.name not in own, not row.inlet))
    params = [replace(row, inlet="signal" * (row.name == table.main), borrowed=row.name not in own)
              for row in rows]
    purposes = {part.name: part.purpose for part in table.objects if not getattr(part, "is_scene", False)}
    return replace(_object(table, SCENES), purpose="", params=params,
                   members=[part.name for part in table.objects],
                   layers={part: purposes.get(f"{part}~", "") for part in table.sources})


def _entry(table: Any) -> Entry:
    if table.is_scene:
        return _scene(table)
    return _object(table, next(ROOT.glob(f"externals/*/{table.name}.c")).parent.name)


ENTRIES = {table.name: _entry(table) for table in sorted(BOXES, key=lambda table: str(table.name)[:-1])}


def families() -> dict[str, list[str]]:
    """The names in each family, then the scenes, and last what has a help patch but no table."""
    folders = sorted({entry.family for entry in ENTRIES.values()} - {SCENES})
    helped = sorted(path.name.removesuffix("-help.pd") for path in HELP.glob("*-help.pd"))
    listed = {family: [name for name, entry in ENTRIES.items() if entry.family == family]
              for family in (*folders, SCENES)}
    return {**listed, TOOLS: [name for name in helped if name not in ENTRIES]}


def purpose_of(name: str) -> str:
    """From its table, or else from the title of its help patch."""
    if name in ENTRIES and ENTRIES[name].purpose:
        return ENTRIES[name].purpose
    return read(help_path(name)).boxes[1].text.removeprefix("- ")
