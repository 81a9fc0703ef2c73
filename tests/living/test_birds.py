"""birds~: species with their own range and grammar, near and far, and no pattern."""

from functools import lru_cache
from itertools import combinations

import numpy as np
import pytest
from scipy import signal
from support.measure import centroid, db, envelope, onsets, part, share
from support.pd import render

RATE = 24000
APART = 8  # seconds between calls, which is more than the longest song

# The band in Hz, and the notes in a second of song.
SPECIES = {"blackbird": (1300, 3600, 3, 10), "robin": (2400, 8800, 4, 18), "chaffinch": (2000, 7800, 8, 17),
           "wren": (3200, 8800, 13, 28), "tit": (3000, 6800, 4, 7.5), "sparrow": (2500, 5600, 1.8, 6),
           "cuckoo": (480, 800, 1.4, 3), "dove": (400, 680, 1.7, 3), "owl": (600, 1050, 0.6, 1.4)}


@lru_cache(maxsize=None)
def songs(species, count=6):
    script = [(APART * n, "call") for n in range(count)]
    box = f"birds~ -seed 1 -activity 0 -echo 0 -species {species}"
    sound = render(box, APART * count, script, outlets=2, rate=RATE).mid
    return [np.trim_zeros(np.where(np.abs(song) > 1e-9, song, 0)) for song in np.split(sound, count)]


@pytest.mark.parametrize("species", SPECIES)
def test_a_species_keeps_its_range_and_tempo(species):
    low, high, slowest, fastest = SPECIES[species]
    for song in songs(species):
        assert share(song, low, high, RATE) > 0.8
        assert slowest < len(onsets(song, 0.02, 0.005, RATE)) * RATE / len(song) < fastest


@pytest.mark.parametrize("species", SPECIES)
def test_no_phrase_repeats_exactly(species):
    """The notes of any two songs differ in number, or by more than 5 ms in time."""
    rhythms = [onsets(song, 0.02, 0.005, RATE) for song in songs(species)]
    for one, other in combinations(rhythms, 2):
        assert len(one) != len(other) or np.ptp(one - other) > 0.005


def test_a_chaffinch_steps_down_and_a_blackbird_ends_high_and_quiet():
    for song in songs("chaffinch"):
        assert centroid(song[:RATE // 3], RATE) > 1.15 * centroid(song[-RATE // 2:], RATE)
    starts, ends = (np.concatenate([song[where] for song in songs("blackbird")])
                    for where in (slice(RATE // 2), slice(-RATE // 10, None)))
    assert share(starts, 3600, 9000, RATE) < 0.02 < share(ends, 3600, 9000, RATE)
    assert db(ends) < db(starts) - 3


def test_a_cuckoo_falls_by_about_a_third():
    song = songs("cuckoo")[0]
    high, low = (part(song, at, at + 0.12, RATE) for at in onsets(song, 0.05, 0.05, RATE)[:2])
    assert 1.15 < centroid(high, RATE) / centroid(low, RATE) < 1.33


def test_a_call_sounds_at_once_and_cuts_the_last_one_short():
    sound = render("birds~ -seed 1 -activity 0 -species wren", 2, [(1, "call")], outlets=2).mid
    assert 1 < onsets(sound, 0.02)[0] < 1.03
    once, twice = (render("birds~ -seed 1 -activity 0 -species wren", 1.3, [(at, "call") for at in times],
                          outlets=2).mid for times in ([0], [0, 1]))
    assert db(part(twice - once, 1)) > db(once) - 10


def test_activity_sets_how_much_of_the_time_is_song():
    def filled(activity):
        sound = render(f"birds~ -seed 1 -echo 0 -activity {activity}", 120, outlets=2, rate=RATE).mid
        return np.mean(envelope(sound, 0.25, RATE) > 1e-5)

    quiet, usual, dawn = map(filled, (0.2, 0.5, 1))
    assert 0 < quiet < 0.2 and 0.45 < usual < 0.85 and dawn > 0.97


@lru_cache(maxsize=None)
def ten_minutes():
    return render("birds~ -seed 1", 600, outlets=2, rate=RATE).outlets


def test_ten_minutes_show_no_pattern():
    level = np.sqrt(envelope(ten_minutes().mean(axis=0), 0.02, RATE))
    level -= level.mean()
    likeness = signal.correlate(level, level)[len(level) - 1:] / (level @ level)
    assert likeness[50 * 8:].max() < 0.15
    minutes = [db(minute) for minute in np.split(ten_minutes(), 10, axis=1)]
    assert np.ptp(minutes) < 10, "and it neither dies out nor builds up"


def test_birds_are_near_and_far_and_on_both_sides():
    left, right = (envelope(side, 1, RATE) for side in ten_minutes())
    heard = np.hypot(left, right) > 1e-3
    left, right = left[heard], right[heard]
    assert np.ptp(np.percentile(20 * np.log10(np.hypot(left, right)), [10, 95])) > 15
    assert np.mean(left > 2 * right) > 0.05 and np.mean(right > 2 * left) > 0.05
