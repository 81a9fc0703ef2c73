"""Spares a test that runs make in a copy of the project from compiling the whole library again."""

import shutil

from .pd import ROOT


def lend_build(top):
    """Gives a copy this build's products, each newer than what it is made from. One object is left out, so
    that make still has to compile and link there."""
    left_out = min(ROOT.glob("externals/*/*~.c"), key=lambda path: path.stat().st_size).stem
    for pattern in ("build/kind", "externals/*/*.o", "*.pd_linux"):
        for path in ROOT.glob(pattern):
            copy = top / path.relative_to(ROOT)
            copy.unlink(missing_ok=True)
            if path.stem != left_out:
                copy.parent.mkdir(exist_ok=True)
                shutil.copy(path, copy)
