"""siren~: sweeps and tones through a horn."""

import numpy as np
import pytest
from support.measure import db, envelope, part, peak_hz, spectrum
from support.pd import render


def siren(preset, seconds, script=(), **options):
    return render(f"siren~ -preset {preset} -seed 1", seconds, script, **options).mono


@pytest.mark.parametrize("preset, a_minute", [("wail", 12), ("yelp", 200)])
def test_the_sweep_keeps_its_rate_and_its_range(preset, a_minute):
    step, sound = 0.6 / a_minute, siren(preset, 4.2 * 60 / a_minute)
    pitch = np.array([peak_hz(part(sound, k * step, k * step + 0.01), 600, 1800) for k in range(400)])
    repeat = min(range(190, 210), key=lambda lag: np.abs(pitch[100:190] - pitch[100 + lag:190 + lag]).sum())
    assert repeat == pytest.approx(200, abs=2)
    assert 640 < np.percentile(pitch, 5) < 950 and 1400 < np.percentile(pitch, 95) < 2000


def test_the_two_tones_are_a_fourth_apart():
    sound = siren("twotone", 1.5)
    high, low = (peak_hz(part(sound, at, at + 0.5), 360, 630) for at in (0.2, 0.95))
    assert high / low == pytest.approx(4 / 3, rel=0.02)


def test_the_level_changes_as_the_harmonics_cross_the_horns_resonances():
    level = envelope(part(siren("wail", 5), 0.2), 0.02)
    assert level.max() / level.min() > 1.8


@pytest.mark.parametrize("rate", (22050, 48000))
def test_aliases_are_60_db_down_and_there_is_no_dc(rate):
    sound = part(siren("wail", 2.25, rate=rate), 2.1, rate=rate)
    fundamental = peak_hz(sound, 1300, 1700, rate)
    hertz, power = spectrum(sound, rate, 20)
    between = (np.abs(hertz - fundamental * np.round(hertz / fundamental)) > 300) | (hertz < 300)
    assert power[between].max() < 1e-6 * power.max()


def test_a_horn_stops_at_once_and_an_air_raid_siren_runs_down():
    horn, rotor = (siren(preset, 5, [(3, "running 0")]) for preset in ("horn", "airraid"))
    assert db(part(horn, 2, 3)) > -30 and not part(horn, 3.3).any()
    assert db(part(rotor, 2, 3)) - 25 < db(part(rotor, 4, 4.5)) < db(part(rotor, 2, 3)) - 3
