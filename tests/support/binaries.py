"""What built binaries offer and need."""

from .building import shell
from .pd import ROOT

CLASSES = sorted({path.stem for pattern in ("*/*~.c", "pd/scene*.c", "files/replay.c")
                  for path in (ROOT / "externals").glob(pattern)})


def binaries(folder, extension):
    """Each object's binary, with the name of its setup function."""
    return [(folder / f"{name}.{extension}", name.replace("~", "_tilde") + "_setup") for name in CLASSES]


def symbols(path):
    """The names that an ELF binary exports, and those that it must import, with their versions."""
    rows = [line.split() for line in shell("readelf", "--dyn-syms", "--wide", path).splitlines()]
    rows = [row for row in rows if len(row) > 7 and row[4] == "GLOBAL"]
    return {row[7] for row in rows if row[6] != "UND"}, {row[7] for row in rows if row[6] == "UND"}
