"""Copies of the project, for the tests that build it as a user would."""

import shutil

from .building import shell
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


def commit_a_copy(origin):
    """A repository that holds the working tree as it stands."""
    for name in shell("git", "ls-files", "-z", "-co", "--exclude-standard", cwd=ROOT).split("\0"):
        if (ROOT / name).is_file():
            (origin / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, origin / name)
    for command in ("init -b main", "add -A", "-c user.name=test -c user.email=test@localhost commit -m a"):
        shell("git", *command.split(), cwd=origin)
    return origin
