"""spark~: sparks, arcs and hum."""

import numpy as np
import pytest
from support.measure import centroid, db, envelope, filtered, onsets, part, peak_hz, rhythm_hz
from support.pd import render


def electric(script, seconds=6, **options):
    return render("spark~ -seed 1", seconds, script, **options).mono


@pytest.mark.parametrize("mains", (50, 60))
def test_it_hums_steadily_at_multiples_of_twice_the_mains(mains):
    sound, lines = electric(f"hum 1, mains {mains}"), 2 * mains * np.arange(1, 9)
    assert [peak_hz(sound, hz - mains, hz + mains) for hz in lines] == pytest.approx(lines, rel=0.001)
    assert np.ptp(20 * np.log10(envelope(part(sound, 0.1), 0.1))) < 1


@pytest.mark.parametrize("mains", (50, 60))
@pytest.mark.parametrize("arc", (0.2, 1))
def test_the_hiss_of_an_arc_pulses_at_twice_the_mains(mains, arc):
    hiss = filtered(electric(f"arc {arc}, mains {mains}"), 2000, 12000)
    assert rhythm_hz(hiss, 30, 500) == pytest.approx(2 * mains, rel=0.001)


def test_a_weak_arc_is_quieter_and_sputters():
    weak, strong = electric("arc 0.1"), electric("arc 1")
    spread = [np.std(20 * np.log10(envelope(part(sound, 0.1), 0.02))) for sound in (weak, strong)]
    assert db(strong) > db(weak) + 12 and spread[0] > 1.5 * spread[1]


def test_an_arc_is_lower_when_it_is_louder():
    pieces = electric("arc 1").reshape(60, -1)
    assert np.corrcoef([db(piece) for piece in pieces], [centroid(piece) for piece in pieces])[0, 1] < -0.5


def test_a_spark_is_a_wave_of_under_a_fifth_of_a_millisecond_and_strikes_again():
    sound = electric([(0.1, "bang")], 1, rate=192000)
    start = np.flatnonzero(np.abs(sound) > 0.5 * np.abs(sound).max())[0]
    wave = sound[start - 20:start + 80]
    assert wave.min() < -0.3 * wave.max() and 20e-6 < (wave.argmin() - wave.argmax()) / 192000 < 200e-6
    assert len(onsets(sound, 0.2, 0.001, 192000)) > 1 and not part(sound, 0.6, rate=192000).any()
