"""The two objects that scenes are built with, on their own."""

import numpy as np
import pytest
from support.measure import db, part
from support.pd import render

INPUTS = {inlet: np.full(50000, level) for inlet, level in enumerate((0.1, 0.2, 0.4))}
MIXER = "scenemix~ -mono -6 0.25 -stereo 0"


def mix(script=(), signals=INPUTS):
    return render(MIXER, 1, script, outlets=2, signals=signals).outlets


def test_each_part_has_its_level_and_pan():
    mono = 0.1 * 10 ** (-6 / 20) * np.array([np.cos(np.pi / 8), np.sin(np.pi / 8)])
    assert mix()[:, -1] == pytest.approx(mono + [0.2, 0.4], abs=1e-4)
    assert mix("solo mono")[:, -1] == pytest.approx(mono, abs=1e-4)


@pytest.mark.parametrize("message", ("fade 0", "gain -100"))
def test_a_change_glides_and_arrives(message):
    sound = mix([(0.5, message)])
    assert db(part(sound, 0.4, 0.5)) > -10 and not part(sound, 0.7).any()
    assert np.abs(np.diff(part(sound, 0.4))).max() < 0.001


def test_the_sum_stays_below_full_scale():
    assert 0.9 < mix(signals={inlet: 20 * samples for inlet, samples in INPUTS.items()}).max() < 0.99


@pytest.mark.parametrize("box", ["sceneroute x~ early -a", "sceneroute x~ -a b[3]", "sceneroute x~ -a b 1 2",
                                 "scenemix~ -a 1 2 3", "scenemix~ a"])
def test_a_wrong_box_gets_one_error(box):
    [error] = render("sig~ 0", 0.01, f"@pd-subject obj 0 0 {box}", quiet=False).console
    assert box.split()[0] in error and "'the box' takes" in error


def test_a_muted_part_leaves_the_mix_and_comes_back():
    assert mix("mute mono 1")[:, -1] == pytest.approx([0.2, 0.4])
    assert np.array_equal(mix("mute mono 1, mute mono 0"), mix())


# A scene on the grammar of release 0.1: listed messages, a rule, and a parameter of its own.
FERRY = """#N canvas 0 0 400 300 12; #X obj 0 0 inlet;
#X obj 0 0 sceneroute ferry~ =rules tide 0 5 1 m -surf distance waves -boat throttle waves[1];
#X obj 0 0 print rules; #X obj 0 0 surf~; #X obj 0 0 outboard~; #X obj 0 0 scenemix~ -surf 0 -boat -6 0.3;
#X obj 0 0 outlet~; #X connect 0 0 1 0; #X connect 1 0 2 0; #X connect 1 1 3 0; #X connect 1 2 4 0;
#X connect 1 3 5 0; #X connect 3 0 5 0; #X connect 3 1 5 1; #X connect 4 0 5 2; #X connect 5 0 6 0;"""


def test_a_box_that_lists_its_messages_routes_only_those(tmp_path):
    (tmp_path / "ferry~.pd").write_text(FERRY)
    script = [(0.1, "tide 9, waves 0.2, ramp throttle 1 100, idle 900"), (0.3, "print")]
    sound = render(f"{tmp_path}/ferry~ -seed 1 -tide 2", 0.5, script, quiet=False)
    lines = [" ".join(line.split()[:4]).partition(" (")[0] for line in sound.console]
    assert lines[:4] == ["rules: tide 1", "rules: tide 2", "rules: tide 5", "error: ferry~: unknown message"]
    assert lines.count("waves 0.2") == 2 and {"throttle 1", "idle 1300"} <= set(lines) and sound.mono.any()


def test_trim_adds_to_a_parts_level_and_width_mixes_the_sides():
    def mixed(script):
        sound = render("scenemix~ -one -6", 0.01, script, outlets=2, signals={0: np.full(999, 0.5)})
        return sound.outlets[:, -1]

    assert mixed("trim one -6") == pytest.approx([0.5 * 10**-0.6, 0], abs=1e-4)
    assert mixed("trim one 6, width 0") == pytest.approx([0.25, 0.25], abs=1e-4)
