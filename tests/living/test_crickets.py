"""crickets~: Dolbear's law, the syllables, and a chorus of individuals."""

import numpy as np
import pytest
from scipy import signal
from support.measure import centroid, db, envelope, onsets, part, peak_hz, share, spectrum
from support.pd import render


def night(flags, seconds=5, script=(), seed=1):
    return render(f"crickets~ -seed {seed} {flags}", seconds, script, outlets=2)


def alone(flags="", seconds=5, seed=1):
    return night(f"-count 1 -echo 0 {flags}", seconds, seed=seed).mid


@pytest.mark.parametrize("species", ("field", "tree"))
@pytest.mark.parametrize("celsius, a_minute", ((12, 54.4), (20, 112), (25, 148), (35, 220)))
def test_chirps_follow_dolbears_law(species, celsius, a_minute):
    chirps = onsets(alone(f"-species {species} -temperature {celsius}", 30), 0.05, 0.05)
    assert 60 / np.diff(chirps).mean() == pytest.approx(a_minute, rel=0.025)


@pytest.mark.parametrize("seed", (1, 2, 3))
def test_a_field_crickets_chirp_is_three_to_five_falling_syllables(seed):
    sound = alone(seed=seed)
    syllables = onsets(sound, 0.05, 0.005)
    chirps = np.split(syllables, 1 + np.flatnonzero(np.diff(syllables) > 0.1))[:-1]
    assert len(chirps) > 5 and all(3 <= len(chirp) <= 5 for chirp in chirps)
    assert 4200 < peak_hz(sound, 1000, 12000, resolution=20) < 5100
    one = part(sound, chirps[0][1], chirps[0][1] + 0.028)
    assert 0.014 < np.ptp(np.flatnonzero(np.abs(one) > 0.1 * one.max())) / 48000 < 0.021
    hertz = np.diff(np.unwrap(np.angle(signal.hilbert(one)))) * 48000 / (2 * np.pi)
    assert 0.92 < part(hertz, 0.011, 0.014).mean() / part(hertz, 0.002, 0.005).mean() < 0.99


def joiners(count, seconds=12):
    """What each further animal adds."""
    sounds = [night(f"-count {n} -echo 0 -solo near", seconds).outlets for n in range(count + 1)]
    return np.diff(sounds, axis=0)


def test_each_animal_has_its_own_pitch_clock_side_and_distance():
    animals = joiners(12)
    mids = animals.mean(axis=1)
    assert np.diff(sorted(centroid(mid) for mid in mids)).min() > 20
    periods = [np.median(np.diff(onsets(mid, 0.1, 0.05))) for mid in mids]
    assert np.ptp(periods) > 0.25 * np.mean(periods)
    balances = [db(left) - db(right) for left, right in animals]
    assert min(balances) < -6 and max(balances) > 6
    assert db(animals[0]) > db(animals[3]) + 4 > db(animals[11]) + 8


def test_the_species_sing_in_their_own_bands():
    field, tree, cicada = (night(f"-species {name}").mid for name in ("field", "tree", "cicada"))
    assert share(field, 3900, 5400) > 0.9 and share(tree, 2300, 3300) > 0.9
    assert share(cicada, 4000, 7000) > 0.8
    assert np.std(envelope(cicada, 0.1)) / np.mean(envelope(cicada, 0.1)) < 0.35, "it drones on"


def test_a_cicadas_ribs_click_100_to_400_times_a_second():
    level = np.abs(signal.hilbert(part(alone("-species cicada"), 3, 4)))
    assert 100 < len(signal.find_peaks(level, prominence=0.03 * level.max(), distance=24)[0]) < 400


def test_a_tree_cricket_is_higher_when_it_is_warm():
    cool, warm = (centroid(alone(f"-species tree -temperature {celsius}")) for celsius in (15, 25))
    assert 1.1 < warm / cool < 1.3


def test_more_animals_fill_the_pauses():
    floors = [np.percentile(envelope(night(f"-count {count}").mid), 10) for count in (2, 12, 200)]
    assert 0 < 2 * floors[0] < floors[1] < floors[2] / 2


def test_the_cold_silences_them():
    sound = night("", 6, [(2, "temperature 6")]).outlets
    assert db(part(sound, 0, 2)) > -36 and not part(sound, 4).any()


def test_the_echo_fills_the_time_after_a_chirp():
    dry, wet = (night(f"-count 1 -echo {echo}").mid for echo in (0, 1))
    at = onsets(dry, 0.05, 0.05)[1] + 0.2
    assert np.abs(part(dry, at, at + 0.05)).max() < 1e-6 and db(part(wet, at, at + 0.05)) > db(wet) - 30


def test_nothing_aliases_at_a_low_rate():
    sound = render("crickets~ -seed 1 -count 1", 3, outlets=2, rate=16000).mid
    hertz, power = spectrum(sound, 16000)
    assert power[(hertz < 3000) | (hertz > 6300)].sum() < 1e-4 * power.sum()
