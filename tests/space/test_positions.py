"""doppler~ under what games and patches really send."""

import numpy as np
import pytest
from placing import HZ, SOUND_MPS, along_y, cents, place, reports, splatter_db
from scipy.ndimage import median_filter
from support.measure import RATE, db, envelope, part

EITHER = pytest.mark.parametrize("name", ("source", "listener"))
VELOCITY = {"source": "velocity", "listener": "motion"}
FLAT = "-near 400 -far 500"  # the level does not depend on the distance


def closing(name, mps):
    """The pitch when the source or the listener comes nearer at this speed."""
    return HZ * (SOUND_MPS / (SOUND_MPS - mps) if name == "source" else 1 + mps / SOUND_MPS)


def stepped(where, physics_hz):
    return lambda t: where(np.floor(t * physics_hz + 1e-6) / physics_hz)


def with_velocity(script, name, mps):
    return script + [(at, f"{VELOCITY[name]} 0 {mps(at)} 0") for at, _ in script]


def without(script, start, end):
    return [(at, text) for at, text in script if not start < at < end]


def assert_steady(samples, hertz, within):
    level = envelope(samples)
    assert np.abs(cents(samples, hertz)).max() < within and level.min() > 0.9 * level.max()


@EITHER
@pytest.mark.parametrize("stated", (False, True))
@pytest.mark.parametrize("physics_hz, drawn_hz, mps",
                         [(50, 144, 50), (30, 120, 30), (50, 60, 50), (10, 60, 40)])
def test_a_position_that_is_sent_again_in_every_drawn_frame(name, physics_hz, drawn_hz, mps, stated):
    script = reports(name, stepped(along_y(240, -mps), physics_hz), 4, drawn_hz)
    script = with_velocity(script, name, lambda t: -mps) if stated else script
    assert_steady(part(place(FLAT, 4, script).mid, 1.5), closing(name, mps), 10)


def test_with_a_listener_that_moves_at_another_rate():
    script = (reports("source", stepped(along_y(300, -50), 50), 4, 144)
              + reports("listener", stepped(along_y(0, 20), 30), 4, 120))
    assert_steady(part(place(FLAT, 4, script).mid, 1.7), HZ * (SOUND_MPS + 20) / (SOUND_MPS - 50), 10)


def test_only_the_last_position_of_a_frame_counts():
    once = reports("source", along_y(90, -30), 2, 61.3)
    twice = [pair for at, text in once for pair in ((at, "source 0 0 0"), (at, text), (at, text))]
    sound = place("", 2, once).outlets
    assert sound.any() and np.allclose(place("", 2, twice).outlets, sound, atol=1e-5)


@pytest.mark.parametrize("late, other, frames", [
    ("source", "", 1), ("source", "", 12), ("source", "-listener 0 0 0", 12),
    ("listener", "-source 0 0 0", 1), ("listener", "-source 0 0 0", 5), ("listener", "", 5)])
def test_a_first_position_that_is_late_gives_no_burst(late, other, frames):
    sound = place(other, 1.5, [(frames / 60, f"{late} 0 200 0")]).outlets
    assert np.abs(sound).max() < 1.1 * np.abs(part(sound, 1)).max() and -60 < db(part(sound, 1)) < -55


def test_with_no_position_it_sounds_at_the_listener():
    assert db(part(place("", 0.5).mid, 0.32)) == pytest.approx(-12.04, abs=0.1)


def test_with_both_positions_it_sounds_at_once():
    sound = place("-source 0 1 0 -listener 0 0 0", 0.1).mid
    assert db(part(sound, 0.015, 0.035)) == pytest.approx(-12.04, abs=0.1)


def test_what_sounded_before_the_first_position_still_arrives():
    click = np.eye(1, RATE, 1000)[0]
    sound = place(FLAT, 1, [(0.1, "source 0 100 0")], click).mid
    assert np.abs(sound).argmax() / RATE == pytest.approx(1000 / RATE + 100 / SOUND_MPS, abs=0.003)


@EITHER
@pytest.mark.parametrize("mps, off_seconds", [(40, 2), (1, 2), (40, 0.15)])
def test_positions_that_come_while_dsp_is_off_end_in_a_crossfade(name, mps, off_seconds):
    script = reports(name, along_y(220, -mps), 5) + [(1.5, "@pd dsp 0"), (1.5 + off_seconds, "@pd dsp 1")]
    sound = place(FLAT, 5, script)
    assert_steady(part(sound.mid, 1.56, 2.9), closing(name, mps), 3)
    assert splatter_db(sound, end=2.9) < -60


@EITHER
@pytest.mark.parametrize("frame_hz, jitter", [(60, 0), (60, 0.003), (30, 0.003), (144, 0.001)])
@pytest.mark.parametrize("stated", (False, True))
def test_it_runs_on_through_240_ms_without_positions(name, frame_hz, jitter, stated):
    script = reports(name, along_y(160, -40), 3, frame_hz, jitter)
    script = without(with_velocity(script, name, lambda t: -40) if stated else script, 1.51, 1.75)
    assert_steady(part(place(FLAT, 3, script).mid, 1.2), closing(name, 40), 30 if jitter else 3)


@pytest.mark.parametrize("apart", (0, 0.001))
def test_positions_that_were_held_up_and_come_in_a_rush(apart):
    script = [(1.74 + (at - 1.74) * 60 * apart if 1.5 < at < 1.74 else at, text)
              for at, text in reports("source", along_y(160, -40), 3)]
    assert_steady(part(place(FLAT, 3, script).mid, 1.2), closing("source", 40), 30)


def test_one_wild_position_is_not_heard():
    script = reports("source", lambda t: (0, 0 if t == 1.5 else 160 - 40 * t, 0), 3)
    assert_steady(part(place(FLAT, 3, script).mid, 1.2), closing("source", 40), 3)


@EITHER
@pytest.mark.parametrize("seconds", (0.2, 1))
def test_a_game_that_hangs_goes_on_at_the_same_pitch(name, seconds):
    script = [(at + seconds * (at > 1), text) for at, text in reports(name, along_y(120, -40), 2.5)]
    assert_steady(part(place(FLAT, 2.8, script).mid, 1.12 + seconds, 2.5), closing(name, 40), 3)


@EITHER
@pytest.mark.parametrize("says_so", (True, False))
@pytest.mark.parametrize("mps", (1.5, 40))
def test_a_thing_that_stops_comes_to_rest_where_it_was_last(name, says_so, mps):
    ahead = 1 if name == "source" else -1
    script = reports(name, lambda t: (0, ahead * (2 + mps * max(1 - t, 0)), 0), 2 if says_so else 1.01)
    sound = place("", 2, script).mid
    assert db(part(sound, 1.7)) == pytest.approx(-18.06, abs=0.1)
    assert envelope(sound).max() < 1.3 * envelope(part(sound, 1.7)).max()
    assert median_filter(cents(part(sound, 0.9)), 7).min() > -15 and np.abs(cents(part(sound, 1.6))).max() < 1


@pytest.mark.parametrize("physics_hz, drawn_hz", [(60, 60), (50, 144), (30, 120)])
@pytest.mark.parametrize("mps", (10, 100))
def test_a_thing_that_sets_off_reaches_its_pitch_and_no_more(physics_hz, drawn_hz, mps):
    where = stepped(lambda t: (0, 200 - mps * max(t - 1, 0), 0), physics_hz)
    script = reports("listener", where, 2.5, drawn_hz)
    assert_steady(part(place(FLAT, 2.5, script).mid, 1.45), closing("listener", mps), 8)


def test_a_number_box_that_is_dragged_never_goes_too_near():
    times = 0.5 + np.cumsum(np.random.default_rng(1).uniform(0.01, 0.06, 19))
    script = [(at, f"source 0 {20 - i} 0") for i, at in enumerate(times)]
    sound = place("-source 0 21 0 -near 0.1", 2.5, script)
    assert envelope(sound.mid).max() < 1.3 * envelope(part(sound.mid, 2)).min() and splatter_db(sound) < -60
    assert np.abs(cents(part(sound.mid, times[-1] + 0.5))).max() < 1


@pytest.mark.parametrize("jitter", (0, 0.003))
def test_velocity_removes_the_lag(jitter):
    script = reports("source", lambda t: (0, 200 - 30 * max(t - 1, 0), 0), 3, jitter=jitter)
    pitch = cents(part(place(FLAT, 3, with_velocity(script, "source", lambda t: -30 * (t > 0.99))).mid, 0.7))
    halfway = 0.735 + np.argmax(pitch > 79) / 100
    assert halfway == pytest.approx(1 + 200 / SOUND_MPS, abs=0.03)
    assert np.abs(pitch[100:] - 158.4).max() < 15 and pitch[150:].std() < 1.5


def test_velocity_alone_carries_a_source_past_and_can_do_so_again():
    sound = place("-far 100", 9, [(at, "source -150 10 0, velocity 60 0 0") for at in (0, 4.5)]).mid
    for start in (0, 4.5):
        assert envelope(part(sound, start, start + 4.5)).argmax() / 100 == pytest.approx(2.54, abs=0.03)


def test_positions_win_over_a_wrong_velocity():
    script = with_velocity(reports("source", along_y(160, -40), 3), "source", lambda t: -10)
    assert_steady(part(place(FLAT, 3, script).mid, 1.2), closing("source", 40), 3)


def test_a_paused_game_stands_whatever_its_velocity():
    script = reports("source", lambda t: (0, 90 - 40 * (min(t, 1) + max(t - 2, 0)), 0), 3)
    sound = place(FLAT, 3, with_velocity(script, "source", lambda t: -40)).mid
    assert_steady(part(sound, 1.1, 2), HZ, 1)
    assert_steady(part(sound, 2.25), closing("source", 40), 30)


def test_a_first_velocity_in_mid_flight_leaves_the_pitch():
    script = reports("source", along_y(160, -40), 3) + [(1.5, "velocity 0 -40 0")]
    assert_steady(part(place(FLAT, 3, script).mid, 1.56), closing("source", 40), 3)


@pytest.mark.parametrize("stated", ([], ["velocity"], ["motion"], ["velocity", "motion"]))
def test_a_chase_keeps_its_distance(stated):
    script = reports("source", along_y(10, 40), 2) + reports("listener", along_y(0, 40), 2)
    sound = part(place("", 2, script + [(0, f"{name} 0 40 0") for name in stated]).mid, 1)
    assert db(sound) == pytest.approx(-12.04 - 20 * np.log10(10 * SOUND_MPS / (SOUND_MPS + 40)), abs=1)
    assert_steady(sound, HZ, 1)


@EITHER
def test_a_ramp_has_its_doppler_shift_and_ends_without_a_crossfade(name):
    sound = place(FLAT, 3, [(0.5, f"{name} 0 65 0, ramp {name} 0 5 0 1500")]).mid
    assert_steady(part(sound, 1.1, 1.95), closing(name, 40), 1)
    pitch = cents(part(sound, 1.9))
    assert np.diff(pitch).max() < 0.5 and abs(pitch[55:]).max() < 1


def test_seed_keeps_the_places_and_the_velocity():
    sound = place(f"{FLAT} -source 0 100 0 -velocity 0 -40 0", 2, [(0.5, "seed 1")]).mid
    assert_steady(part(sound, 1), closing("source", 40), 1)
