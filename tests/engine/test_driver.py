"""The engines under what games and patches really send."""

from itertools import permutations

import numpy as np
import pytest
from support.measure import db, envelope, part
from support.pd import render

both = pytest.mark.parametrize("box", ("v8~", "engine~ -preset v8"))


def run(seconds, script=(), flags="", box="v8~", **options):
    """The sound and the rpm."""
    return render(f"{box} -seed 1 {flags}", seconds, script, outlets=2, **options).outlets


def frames(text, start, end):
    return [(at, text) for at in np.arange(start, end, 1 / 60)]


def assert_alike(first, *others):
    assert db(first[0]) > -60
    assert all(np.array_equal(first, other) for other in others)


@both
@pytest.mark.parametrize("event, before, after", [("start", 0, 1), ("stop", 1, 0)])
def test_running_in_every_frame_leaves_a_start_and_a_stop_whole(box, event, before, after):
    old, new = f"running {before}", f"running {after}"
    scripts = ([(0.51, event)],
               [(0.51, event)] + frames(new, 0.51, 2),
               frames(old, 0, 0.49) + frames(new, 0.51, 2) + [(0.51, event)],
               frames(old, 0, 1) + [(0.51, event)] + frames(new, 1.5, 2))
    takes = [run(2, script, f"-{old}", box) for script in scripts]
    assert_alike(*takes)
    assert 100 < part(takes[0][1], 0.7, 0.8).mean() < 500


def test_a_lone_running_undoes_a_stop():
    rpm = run(2, [(0, "running 1"), (0.5, "stop"), (1.5, "running 1")])[1]
    assert not part(rpm, 1.1, 1.49).any() and part(rpm, 1.6) == pytest.approx(750)


@pytest.mark.parametrize("script, signals", [
    ([(0.1, "rpm 0"), (0.5, "start")], None), ([(0.5, "start, rpm 0")], None),
    (frames("rpm 0", 0, 4) + [(0.5, "start")], None), ([(0.5, "start")], {0: np.zeros(5 * 48000)})])
def test_it_starts_from_an_rpm_of_zero(script, signals):
    sound, rpm = run(4, script, signals=signals)
    assert part(rpm, 0.7, 0.95).mean() == pytest.approx(200, rel=0.1)
    assert part(rpm, 3.8) == pytest.approx(750, rel=0.02) and db(part(sound, 3.5)) > -40


def test_after_such_a_start_the_hosts_rpm_counts_again():
    rpm = run(5, [(0, "rpm 0"), (0.1, "start"), (3.5, "rpm 2000"), (4.2, "rpm 0")])[1]
    assert part(rpm, 4, 4.2) == pytest.approx(2000) and not part(rpm, 4.8).any()


@both
def test_a_hosts_rpm_is_cut_only_by_a_limiter_that_it_set(box):
    def stutter_db(script):
        level = envelope(part(run(2, f"rpm 7500, load 1, {script}", box=box)[0], 0.3), 0.02)
        return 20 * np.log10(np.percentile(level, 90) / np.percentile(level, 10))

    assert stutter_db("") < 4 and stutter_db("limiter 6500") > 10


@pytest.mark.parametrize("rpm, flags", [(3000, ""), (750, "-idle 1500"), (750, "-throttle 1")])
def test_a_connected_rpm_wins(rpm, flags):
    script = [(0.5, "throttle 0"), (1, "throttle 0.6")]
    course = run(2, script, flags, signals={0: np.full(3 * 48000, rpm)})[1]
    assert part(course, 0.1) == pytest.approx(rpm)


def test_throttle_is_a_signal_too():
    rpm = run(4, signals={2: np.where(np.arange(5 * 48000) < 48000, 0, 0.5)})[1]
    assert part(rpm, 0, 1) == pytest.approx(750) and 3000 < rpm[-1] < 4500


@both
@pytest.mark.parametrize("earlier", ("", "rpm 2000", "throttle 0.1"))
def test_rpm_wins_over_a_throttle_of_the_same_frame(box, earlier):
    takes = [run(1.5, [(0, earlier), (0.5, ",".join(order))], box=box)
             for order in permutations(("rpm 2000", "throttle 0.8"))]
    assert_alike(*takes)
    assert part(takes[0][1], 1.2) == pytest.approx(2000)


def test_a_stream_of_rpm_wins_over_a_throttle_that_comes_between_its_frames():
    script = frames("rpm 2000", 0, 2) + [(at + 0.007, f"throttle {at / 2}") for at, _ in frames("", 0.1, 2)]
    sound, rpm = run(2, script)
    assert rpm == pytest.approx(2000)
    assert db(part(sound, 1.7)) > db(part(sound, 0.1, 0.4)) + 4, "the pedal stands in for the load"


@pytest.mark.parametrize("messages", [
    ("preset v8", "firing 0 100 400", "banks 0 1 1", "strokes 2"), ("preset vtwin", "firing 0 240 480"),
    ("rpm 2000", "throttle 0.5", "follow throttle"), ("depth 1", "wade 1.2", "start")])
def test_order_matters_neither_in_a_frame_nor_among_flags(messages):
    orders = list(permutations(messages))[::len(messages) // 4 * 2 + 1]
    assert_alike(*(run(0.6, [(0.1, ",".join(order))], box="engine~") for order in orders))
    assert_alike(*(run(0.6, flags="-" + " -".join(order), box="engine~") for order in orders))


@pytest.mark.parametrize("frame, later", [
    ("throttle 0.5", "rpm 2000"), ("rpm 2000, throttle 0.5", "follow idle"),
    ("preset v6, load 0.5, running 1", "strokes 2, pipe 1, stop")])
def test_what_is_resent_unchanged_changes_nothing(frame, later):
    once = run(1, [(0, frame), (0.41, later)], box="engine~")
    assert_alike(once, run(1, frames(frame, 0, 1) + [(0.41, later)], box="engine~"))


def test_a_person_who_clicks_the_same_message_again_is_obeyed():
    rpm = run(5, [(0, "throttle 0.5"), (1, "rpm 2000"), (2, "throttle 0.5"), (4, "rpm 2000")])[1]
    assert part(rpm, 1.9)[0] == rpm[-1] == pytest.approx(2000) and part(rpm, 3.9)[0] > 3500


def test_eight_engines_at_one_rpm_drift_apart():
    grids = np.array([render(f"v8~ 3000 0.8 -seed {seed}", 8).mono for seed in range(24)]).reshape(3, 8, -1)
    assert max(np.abs(np.corrcoef(eight) - np.eye(8)).max() for eight in grids) < 0.3
    assert db(grids.sum(axis=1)) - db(grids) == pytest.approx(9, abs=0.7)


@pytest.mark.parametrize("water, drowns", [
    ("depth 0.75", False), ("depth 0.85", True), ("depth 1.5 1.5 0 0", False), ("depth 1.7 1.7 -5 -5", True),
    ("depth 1, wade 1.2", False), ("depth 0.5, wade 0.4", True), ("roof 0.1", True)])
def test_it_drowns_in_a_quarter_of_a_second_and_runs_down(water, drowns):
    rpm = run(2, [(0.5, water)])[1]
    assert part(rpm, 0, 0.74) == pytest.approx(750)
    assert part(rpm, 1)[0] == pytest.approx(375 if drowns else 750, rel=0.03)
    assert rpm[-1] == (0 if drowns else 750)


def test_single_frames_of_deep_water_do_nothing():
    waves = [(frame / 60, f"depth {int(frame % 6 == 0)}") for frame in range(180)]
    assert_alike(run(3), run(3, waves))


@both
@pytest.mark.parametrize("key", ("start", "running 1"))
def test_drowned_it_starts_only_once_it_is_out_and_never_by_itself(box, key):
    script = [(0, "depth 2"), (1.5, key), (2, "depth 0"), (2.5, "depth 2")]
    takes = [run(4, script + [(3.5, last)], box=box) for last in (f"{key}, depth 0", f"depth 0, {key}")]
    assert_alike(*takes)
    assert not part(takes[0], 1.3, 3.49).any() and part(takes[0][1], 3.7).min() > 100


def test_an_engine_that_is_off_floods_too():
    assert not run(1.5, [(0.1, "depth 2"), (1, "start")], "-running 0").any()
