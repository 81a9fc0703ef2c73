"""The whole vehicle: its routing, its rules for water, and its mix."""

import numpy as np
import pytest
from drives import racing_log, rally_log
from scipy import signal
from support.measure import RATE, db, part, peak_hz
from support.pd import render

DRIVING = "rpm 2400, load 0.5, speed 10, damper 0.4, active 1"


def car(seconds, script=(), flags="", **options):
    return render(f"offroad~ -seed 1 {flags}", seconds, script, outlets=2, **options)


def printed(script, flags=""):
    """The errors that a script causes, and every line of `print` after it."""
    console = car(0.01, [(0, script), (0.005, "print")], flags, quiet=False).console
    return [line for line in console if "error" in line], [line for line in console if "error" not in line]


def test_with_no_messages_it_idles():
    sound = car(4)
    assert peak_hz(part(sound.mid, 1), 40, 60) == pytest.approx(750 / 15, rel=0.04)
    assert db(sound.outlets) > -40
    assert np.array_equal(sound.outlets, car(4, "solo v8").outlets)


def test_throttle_and_speed_alone_make_a_car():
    def level(name, script):
        return db(part(car(3, script, f"-solo {name}").outlets, 2))

    for name in ("v8", "sand", "earwind"):
        assert level(name, "throttle 0.7, speed 20") > level(name, "throttle 0.05, speed 5") + 4
        assert level(name, "throttle 0.7, speed 20") > -40


def test_the_wind_follows_the_wheels_until_an_airspeed_is_given():
    wind = car(1, "airspeed 15.5", "-solo earwind").outlets
    assert wind.any()
    for script in ("speed 15.5", "speed -15.5", "speed 10 10 21 21", "speed 3, airspeed 15.5, speed 40"):
        assert np.array_equal(car(1, script, "-solo earwind").outlets, wind)


@pytest.mark.parametrize("name, event", [("sand", "stone 0 1"), ("absbrake", "pulse 0"), ("splash", "hit 5")])
def test_an_event_reaches_its_part(name, event):
    sound = car(1, [(0.5, event)], f"-solo {name}").outlets
    assert not part(sound, 0, 0.49).any() and db(part(sound, 0.5, 0.6)) > -50


@pytest.mark.parametrize("water, drowns", [
    ("depth 0.75", False), ("depth 0.85", True), ("depth 1.5 1.5 0 0", False), ("depth 1.7 1.7 0 0", True),
    ("depth 1.7 1.7 -5 -5", True), ("wade 1.2, depth 1", False), ("depth 0.5, wade 0.4", True),
    ("roof 0.1", True), ("depth 1e40", False)])
def test_the_engine_stops_in_water_deeper_than_wade(water, drowns):
    engine = car(4, [(0, DRIVING), (1, water), (2, DRIVING)], "-solo v8").outlets
    assert db(part(engine, 1, 1.2)) > -40, "it runs down"
    assert part(engine, 3).any() != drowns


@pytest.mark.parametrize("start", ("start", "running 1"))
def test_it_starts_again_on_land_and_not_before(start):
    script = [(0.5, "depth 2, roof 1"), (2, "roof 0"), (3, start), (5, "depth 0"), (6, start)]
    engine = car(10, script, "-solo v8").mid
    assert not part(engine, 2.5, 5.9).any()
    assert peak_hz(part(engine, 9), 40, 70) == pytest.approx(750 / 15, rel=0.15)


@pytest.mark.parametrize("first, second", [("start", "depth 0"), ("running 1", "depth 0")])
def test_it_starts_in_the_frame_in_which_it_leaves_the_water(first, second):
    one, other = (car(4, [(0, "depth 2"), (1.5, frame)], "-solo v8").mid
                  for frame in (f"{first}, {second}", f"{second}, {first}"))
    assert not part(one, 1.3, 1.49).any() and db(part(one, 3.5)) > -40 and np.array_equal(one, other)


@pytest.mark.parametrize("first, second", [("-depth 1", "-wade 1.2"), ("-start", "-seed 3")])
def test_the_order_of_its_flags_does_not_matter(first, second):
    one, other = (car(3, flags=flags).mid for flags in (f"{first} {second}", f"{second} {first}"))
    assert db(part(one, 2.5)) > -40 and np.array_equal(one, other)
    assert (first == "-start") == car(1, flags=f"{first} {second} -v8 solo starter").mid.any()


def test_drowning_takes_a_quarter_of_a_second():
    def runs_after(seconds):
        return part(car(3, [(0.5, "depth 1"), (0.5 + seconds, "depth 0")], "-solo v8").mid, 2.5).any()

    assert runs_after(1 / 60) and runs_after(0.2) and not runs_after(0.3)


@pytest.mark.parametrize("name", ("sand", "earwind"))
def test_with_all_wheels_locked_it_slides_on_and_slows(name):
    sound = car(12, [(0, "speed 25"), (1, "speed 0, slip 1")], f"-solo {name}").outlets
    rolling, sliding, later = (db(part(sound, at, at + 0.5)) for at in (0.5, 1.1, 3.5))
    assert sliding > rolling - 4 and later < sliding - 3 and not part(sound, 11).any()


def test_from_outside_the_wind_in_the_drivers_ears_is_not_heard():
    inside, outside, wind = (car(1, "throttle 0.5, speed 25", flags).outlets
                             for flags in ("", "-view outside", "-solo earwind"))
    assert db(wind) > -35 and np.abs(inside - wind - outside).max() < 1e-6
    assert np.array_equal(car(1, "view inside, throttle 0.5, speed 25", "-view outside").outlets, inside)


@pytest.mark.parametrize("name", ("sand", "suspension"))
def test_ground_sound_fades_over_60_cm_of_roof(name):
    dry, *wet = (db(car(1, f"{DRIVING}, roof {roof}", f"-solo {name}").outlets) for roof in (0, 0.3, 0.54))
    assert np.array(wet) - dry == pytest.approx([-6, -20], abs=0.1)


def test_sunk_it_is_silent_even_when_it_touches_the_bottom():
    bottom = "contact 1, accel 80, damper 3, stone 1 1, hit 9, pulse 2, start"
    sound = car(4, [(0, DRIVING), (1, "contact 0, depth 3, roof 0.6"), (2.5, bottom)]).outlets
    assert part(sound, 0, 1).any() and not part(sound, 1.2).any()


def test_parked_with_the_engine_off_it_is_exactly_silent():
    assert not car(1, flags="-running 0").outlets.any()


def test_its_own_parameters_behave_like_any_other():
    def facts(lines):
        return {line.partition(":")[0] for line in lines}

    assert {"  wade 0.8 (m, 0.1 to 10)", "  roof 0 (m, 0 to 100)"} <= facts(printed("")[1])
    for errors, lines in (printed("wade 1e20, roof -3"), printed("", "-roof -3 -wade 1e20"),
                          printed("wade 10, wade 1e40, roof 1e40")):
        assert errors == [] and {"  wade 10 (m, 0.1 to 10)", "  roof 0 (m, 0 to 100)"} <= facts(lines)


@pytest.mark.parametrize("name", ("roof", "wade", "speed", "depth", "contact", "radius", "running",
                                  "airspeed", "slip", "rpm"))
def test_wrong_values_get_one_error_however_many_parts_take_them(name):
    for wrong in ("", "deep", "2 2", "2 2 2 deep", "2 2 2 2 2"):
        [error], lines = printed(f"{name} {wrong}")
        assert f"'{name}' takes one number" in error and lines == printed("")[1]


def half_octaves(sound):
    """The power in each half octave from 40 Hz up, in each 43 ms."""
    hertz, _, power = signal.spectrogram(sound, RATE, "hann", 2048, 1024)
    return np.add.reduceat(power, np.searchsorted(hertz, 40 * 2 ** np.arange(0, 8.5, 0.5)))


@pytest.mark.parametrize("log", (rally_log, racing_log))
def test_the_mix_is_balanced(log):
    whole = car(13, log(13))
    assert -28 < db(whole.outlets) < -10 and db(whole.mid) > db(whole.outlets) - 3
    assert np.abs(whole.outlets).max() < 1 and np.mean(np.abs(whole.outlets) > 0.7) < 1e-4
    least_shares = {"v8": 0.9, "sand": 0.3, "earwind": 0.2, "absbrake": 0.02, "suspension": 0.005}
    for name, least in least_shares.items():
        alone = car(13, log(13), f"-solo {name}").mid
        leads_a_band = (half_octaves(alone) > half_octaves(whole.mid - alone)).any(axis=0)
        assert leads_a_band.mean() > least, name


def test_water_is_heard_over_a_vehicle_that_fords():
    script = [(0, "rpm 2200, load 0.5, speed 6"), (1, "depth 0.25")]
    for name, seconds in (("splash", 0.4), ("wheelwater", 2)):
        whole, alone = (part(car(3, script, flags).outlets, 1, 1 + seconds)
                        for flags in ("", f"-solo {name}"))
        assert -12 < db(alone) - db(whole) < -1
