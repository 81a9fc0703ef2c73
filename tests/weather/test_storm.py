"""weather~, the scene storm~, and the example that plays it from cues."""

import functools

import numpy as np
import pytest
from support.measure import band_db, db, envelope, part
from support.pd import ROOT, Patch, render, run_pd

RATE = 16000


@functools.cache
def storm(script, seconds=20):
    return render("storm~ -seed 1", seconds, script, outlets=2, rate=RATE).outlets


def weather(script):
    """The wind speed and the rate of rain."""
    return render("weather~ -seed 1", 0.3, script, outlets=2).outlets[:, -1]


def test_the_weather_goes_from_a_dry_breeze_to_a_storm_with_a_cloudburst():
    speeds, rates = np.transpose([weather(f"intensity {each}") for each in (0, 0.15, 0.5, 1)])
    assert 4 < speeds[0] < 6 and 24 < speeds[-1] < 33 and np.diff(speeds).min() > 0
    assert rates[0] == rates[1] == 0 and 2 < rates[2] < 10 and rates[3] > 40


def test_a_given_speed_or_rate_holds_until_it_is_handed_back():
    assert list(weather("intensity 1, speed 3, rate 0")) == [3, 0]
    assert list(weather([(0, "intensity 1, speed 3, rate 0"), (0.1, "speed -1, rate -1")])) == \
        list(weather("intensity 1"))
    assert storm("intensity 1, solo rain", 1).any() and not storm("intensity 1, rate 0, solo rain", 1).any()


@pytest.mark.parametrize("shelter", ("none", "hut", "car"))
def test_it_gains_4_db_from_0_1_to_0_55_and_again_to_1(shelter):
    levels = [db(storm(f"intensity {each}, shelter {shelter}")) for each in (0.1, 0.55, 1)]
    assert np.diff(levels).min() > 4


def test_a_breeze_has_far_thunder_and_no_rain_and_the_storm_has_it_overhead():
    far, near = (storm(f"intensity {each}, solo thunder")[0] for each in (0.1, 1))
    assert db(far) > -55 and db(near) > db(far) + 12 and not storm("intensity 0.1, solo rain", 2).any()
    assert band_db(near, 1000, 8000, RATE) - db(near) > band_db(far, 1000, 8000, RATE) - db(far) + 10


def test_the_rain_comes_in_sheets_with_the_gusts():
    wind, rain = (np.log(envelope(storm(f"intensity 0.7, solo {name}", 60).mean(axis=0), 0.5, RATE))
                  for name in ("wind", "rain"))
    assert np.corrcoef(wind, rain)[0, 1] > 0.5 and 8.69 * rain.std() > 1


@pytest.mark.parametrize("shelter, roof", (("hut", "tin"), ("car", "car")))
def test_a_shelter_has_the_rain_on_its_roof_and_the_rest_behind_a_wall(shelter, roof):
    def heard(name, more):
        return storm(f"intensity 0.8, solo {name}, {more}", 3)

    assert np.array_equal(heard("rain", f"shelter {shelter}"), heard("rain", f"surface {roof}"))
    assert not np.array_equal(heard("rain", f"shelter {shelter}"), heard("rain", "shelter none"))
    for name in ("wind", "thunder"):
        inside, outside = heard(name, f"shelter {shelter}"), heard(name, "shelter none")
        assert db(outside) - 14 < db(inside) < db(outside) - 4
        assert np.array_equal(heard(name, f"shelter {shelter}, open 1"), outside)


def test_the_example_builds_and_passes_in_90_seconds(tmp_path):
    """The patch itself, with a recorder in the place of its dac~."""
    for name in ("storm.pd", "storm.txt"):
        text = (ROOT / "examples" / name).read_text()
        (tmp_path / name).write_text(text.replace("dac~", "recorder").replace("empty start", "start start")
                                     .replace("-gain", "-seed 1 -gain"))
    recorder = Patch()
    recorder.add("tabwrite~ tape", recorder.add("inlet~"), recorder.add("r start"))
    recorder.add("inlet~")
    recorder.add(f"array define tape {92 * RATE}")
    end = recorder.add("delay 92000", recorder.add("r start"))
    recorder.message("; files write -wave -bytes 4 tape.wav tape; pd quit", end)
    recorder.add("soundfiler", recorder.add("r files"))
    (tmp_path / "recorder.pd").write_text(recorder.text())
    assert run_pd(tmp_path / "storm.pd", "-r", str(RATE), "-send", "start bang") == []
    sound = np.frombuffer((tmp_path / "tape.wav").read_bytes()[-4 * 92 * RATE:], "<f4").astype(float)
    start, height, end = (db(part(sound, at, at + 8, RATE)) for at in (2, 36, 78))
    assert height > -24 and height > max(start, end) + 12 and min(start, end) > -50
    assert np.abs(part(sound, 90.5, rate=RATE)).max() < 1e-5
