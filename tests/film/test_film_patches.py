"""The film's patches are laid out for a person to read."""

import pytest
from patches.layout import crossings, outside, overlaps
from reference.canvas import read
from support.pd import ROOT


@pytest.mark.parametrize("name", ["film.pd", "beach-drive/beach~.pd"])
def test_nothing_is_covered_or_cut_off(name):
    for canvas in read(ROOT / "examples" / name).walk():
        assert (outside(canvas), overlaps(canvas), crossings(canvas)) == ([], [], []), canvas.name
