"""traffic~, with the road~ that it is ruled by, and the road game among the examples."""

import numpy as np
import pytest
from support.measure import band_db, db, envelope, part, peak_hz
from support.pd import ROOT, render


def traffic(script, seconds, flags="-flow 0", **options):
    return render(f"traffic~ -seed 1 {flags}", seconds, script, outlets=2, **options)


def orders(script, seconds):
    """What road~ tells the voices, as words."""
    listen = "@pd-subject obj 0 0 r told, @pd-subject obj 0 0 print, @pd-subject connect 5 0 6 0"
    run = render("road~ -seed 1 -cars told", seconds, f"{listen}, {script}", rate=6000, quiet=False)
    return [line.split()[1:] for line in run.console]


@pytest.mark.parametrize("speed", (10, 25, 50))
def test_a_pass_is_nearest_3_s_later_goes_from_left_to_right_and_ends(speed):
    sound = traffic([(1, f"pass {speed}")], 12.5)
    left, right = sound.outlets
    level = envelope(sound.mid, 0.1) ** 4
    assert 0.05 + 0.1 * np.average(np.arange(len(level)), weights=level) == pytest.approx(4, abs=0.2)
    assert db(part(left, 2, 3)) > db(part(right, 2, 3)) + 6
    assert db(part(right, 5, 6)) > db(part(left, 5, 6)) + 6
    assert not part(left, 0, 1).any() and not part(left, 12).any()


def test_the_pitch_drops_as_it_passes():
    sound = traffic("vehicle sports, cars solo engine, pass 30", 6).mid
    coming = peak_hz(part(sound, 1, 1.8), 100, 400, resolution=2)
    ratio = (343 - 30) / (343 + 30)
    going = peak_hz(part(sound, 4.3, 5.1), 0.9 * ratio * coming, 1.1 * ratio * coming, resolution=2)
    assert going / coming == pytest.approx(ratio, rel=0.02)


def test_twice_as_far_is_6_db_less_and_a_wet_road_hisses():
    near, far, wet = (part(traffic(f"pass 10, {script}", 4).mid, 2.8, 3.3)
                      for script in ("distance 10", "distance 20", "distance 10, wet 1"))
    assert db(near) - db(far) == pytest.approx(6, abs=1)
    assert band_db(wet, 3000, 9000) > band_db(near, 3000, 9000) + 6


@pytest.mark.parametrize("flow", (5, 50))
def test_flow_is_cars_a_minute_of_all_kinds_in_both_lanes(flow):
    told = orders(f"flow {flow}, speed 20", 200 * 60 / flow)
    vehicles = [words[2] for words in told if words[1] == "preset"]
    speeds = np.array([float(words[3]) for words in told if words[2] == "velocity"])
    assert len(vehicles) == pytest.approx(200, rel=0.18) and len(set(vehicles)) == 6
    assert np.abs(speeds).mean() == pytest.approx(20, rel=0.05) and 0.35 < np.mean(speeds > 0) < 0.65


def test_every_voice_that_is_switched_on_is_switched_off():
    told = orders("flow 60, ramp flow 0 60000", 80)
    for voice in range(10):
        switches = [words[2] for words in told if words[:2] == [str(voice), "switch"]]
        assert switches == ["1", "0"] * (len(switches) // 2)
    assert len(told) > 100


def test_many_cars_together_stay_below_full_scale():
    script = [(0.1 * step, "pass 70") for step in range(30)]
    sound = traffic(script, 5, "-flow 60 -speed 70 -distance 2 -vehicle lorry").outlets
    assert db(sound) > -20 and np.abs(sound).max() < 0.99


def test_the_road_game_drives_and_its_camera_changes_what_is_heard(tmp_path):
    text = (ROOT / "examples/road.pd").read_text().replace(" dac~", " pd.out~")
    (tmp_path / "pd.out~.pd").write_text("#N canvas 0 0 99 99 12; #X obj 0 0 inlet~; #X obj 50 0 inlet~; "
                                         "#X obj 0 50 send~ heard; #X connect 0 0 2 0;")
    (tmp_path / "game.pd").write_text(text)
    drive, inside, outside = (line.split(r"\;", 1)[1].rsplit(";", 1)[0].split(", f ")[0]
                              for line in text.splitlines() if line.startswith("#X msg"))

    def heard(camera, more=""):
        lines = [line.split(maxsplit=1) for line in f"{drive} \\; {camera}".split(r"\;")]
        sent = [f"@{name} {each}" for name, rest in lines for each in rest.split(r"\,") if name != "pd"]
        return render("receive~ heard", 6, f"@pd open game.pd {tmp_path}, {', '.join(sent)}, {more}").mono

    assert band_db(heard(outside), 2000, 8000) > band_db(heard(inside), 2000, 8000) + 4
    others = envelope(heard(outside, "@player gain -100"), 0.25)
    assert others.max() > 0.02 and others.max() > 3 * others[2]
