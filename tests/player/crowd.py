"""Runs crowd.c."""

from support.building import made, shell
from support.pd import Patch


def assert_the_crowd_is_undisturbed(build, folder, openings):
    patch = Patch()
    held = patch.add("f 1", patch.add("t b", patch.add("r count")))
    patch.connect(patch.add("+ 1", held), held, inlet=1)
    patch.add("s unsampled", patch.message("total $1", held))
    patch.add("dac~", patch.add("helper~"))
    helper = Patch()
    helper.add("outlet~", helper.add("osc~ 440"))
    (folder / "counter.pd").write_text(patch.text())
    (folder / "helper~.pd").write_text(helper.text())
    # ThreadSanitizer cannot start under the address randomisation of newer kernels.
    lines = shell("setarch", "-R", made(f"build/{build}/crowd"), str(openings), folder / "counter.pd")
    counts = {name: int(value) for name, value in map(str.split, lines.splitlines())}
    assert counts["forbidden_calls"] == counts["refusals"] == counts["silent_blocks"] == 0
    assert counts["events_counted"] == counts["events_sent"] > 20
