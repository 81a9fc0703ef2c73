"""Where a source's spectrogram lies, and what it shows.

docs/images/NAME.txt has the caption on its first line, and then the telemetry that is rendered."""

from pathlib import Path

from .canvas import ROOT
from .library import Entry


def has_picture(entry: Entry) -> bool:
    return entry.is_source and not entry.is_scene


def picture_path(entry: Entry) -> Path:
    return ROOT / f"docs/images/{entry.name.rstrip('~')}.png"


def showcase(entry: Entry) -> tuple[str, str]:
    """The caption and the telemetry. An object that has no such file shows its workout."""
    path = picture_path(entry).with_suffix(".txt")
    if not path.exists():
        return "every layer at work", entry.workout
    caption, _, script = path.read_text(encoding="utf-8").strip().partition("\n")
    return caption.strip(), script
