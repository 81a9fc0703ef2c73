"""The player with a patch of the user's."""

import numpy as np
from support.pd import Patch
from support.player import OK, WRONG, Player, error


def saved(folder, name, patch):
    folder.mkdir(exist_ok=True)
    (folder / name).write_text(patch.text())
    return folder / name


def test_an_abstraction_gets_its_arguments_and_messages_and_finds_its_neighbours(tmp_path):
    inner, outer = Patch(), Patch()
    inner.add("outlet~", inner.add("wind~ -seed 1", inner.add("inlet")))
    outer.add("outlet~", outer.add("*~ $1", outer.add("shore~", outer.add("inlet"))))
    saved(tmp_path / "my sounds, v2.pdx", "shore~.pd", inner)
    path = saved(tmp_path / "my sounds, v2.pdx", "print.pd", outer)
    with Player(f"{path} 0.5") as own, Player("wind~ -seed 1") as plain:
        assert own.send("speed", 20) == plain.send("speed", 20) == OK and own.send("speed") == WRONG
        heard = own.render(4800)
        assert heard.any() and np.array_equal(heard, plain.render(4800)[[0, 0]] / 2)
        assert own.send("sped", 1) == OK and own.complaint() == ""
        own.render(64)
        assert "unknown message 'sped'" in own.complaint() and own.complaint() == ""


def test_a_whole_patch_plays_through_dac_and_gets_messages_by_its_receives(tmp_path):
    patch = Patch()
    patch.add("dac~", patch.add("sig~", patch.add("r level")))
    patch.add("clone unsampled/offroad~ 2", patch.add("r cars"))
    patch.message("; pd dsp 1", patch.add("loadbang"))
    with Player(saved(tmp_path, "game.pd", patch), 22050) as player:
        assert player.send("level", 0.25) == player.send("cars all rpm", 900) == OK
        assert (player.render(100) == [[0.25], [0]]).all() and player.complaint() == ""
        assert player.send("lvl", 1) == WRONG and "no [receive lvl]" in error() and " level" in error()


def test_every_event_arrives_and_in_order_with_the_values(tmp_path):
    """Each `add` adds the value that came just before it."""
    patch = Patch()
    held, total = patch.add("f", patch.add("r add")), patch.add("+")
    patch.connect(patch.add("r value"), held, inlet=1)
    patch.connect(held, total)
    patch.connect(total, total, inlet=1)
    patch.add("s unsampled", patch.message("sum $1", total))
    with Player(saved(tmp_path, "sum.pd", patch)) as player:
        for _ in range(5):  # round the queue several times
            assert all(player.send("value", i % 100) == player.send("add") == OK for i in range(5000))
            player.render(64)
        assert player.read("sum") == 5 * 50 * 4950


def test_a_box_that_cannot_be_made_is_named(tmp_path):
    patch = Patch()
    patch.add("wnid~ 3")
    assert not Player(saved(tmp_path, "broken.pd", patch)) and "wnid~ 3" in error()
    patch = Patch()
    patch.add("loop")
    assert not Player(saved(tmp_path, "loop.pd", patch)) and "loop" in error()
