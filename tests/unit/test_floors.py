"""Each floor of externals/ includes only what lies below it."""

import re

import pytest
from support.pd import ROOT

EXTERNALS = ROOT / "externals"
BELOW = {"dsp": set(), "models": {"dsp"}, "core": {"dsp"}, "pd": {"dsp", "core"},
         "files": {"dsp", "core", "pd"}}
BELOW_A_FAMILY = {"dsp", "models", "core"}
TALK_TO_PD = {"pd", "files"}


@pytest.mark.parametrize("floor", sorted({path.parent.name for path in EXTERNALS.glob("*/*.[ch]")}))
def test_a_floor_includes_only_what_it_may(floor):
    allowed = {floor} | BELOW.get(floor, BELOW_A_FAMILY)
    includes = [(path, name) for path in (EXTERNALS / floor).glob("*.[ch]")
                for name in re.findall(r'^#\s*include\s*["<](.*)[">]', path.read_text(), re.MULTILINE)]
    assert includes
    for path, name in includes:
        if name == "m_pd.h":
            assert floor in TALK_TO_PD, f"{path.name} includes {name}"
        elif (path.parent / name).exists():
            assert (path.parent / name).resolve().parent.name in allowed, f"{path.name} includes {name}"
