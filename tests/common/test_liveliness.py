"""Sounds spend no headroom on what nobody hears, and never play the same samples twice."""

import numpy as np
from scipy import signal
from support.boxes import BOXES
from support.measure import envelope, part, share
from support.pd import telemetry
from support.rig import Rig, opening
from support.tables import each, each_row

SOURCES = [table for table in BOXES if table.channels and not table.audio_inlets]

# Two stretches are the same if their difference is below this share of their RMS.
SAME = 0.01


def played(table, seconds, script):
    with Rig(table) as rig:
        return rig.run(seconds, script)[:table.channels].astype(float)


@each(SOURCES)
def test_less_than_a_fifth_of_the_power_lies_below_35_hz(table):
    """In the workout, with each choice in turn, and as it is created, unless it is silent then."""
    workout = telemetry(table.workout, 8)
    scripts = {"workout": workout, "defaults": []}
    for row in table.params:
        others = [(at, text) for at, text in workout if text.split()[0] != row.name]
        scripts.update({f"{row.name} {name}": [(0, f"{row.name} {name}")] + others for name in row.choices})
    sounds = {name: played(table, 8, script)[0] for name, script in scripts.items()}
    lows = {name: share(np.pad(sound, 4800), 0, 35) for name, sound in sounds.items()
            if name == "workout" or np.abs(sound).max() > 1e-3}
    assert {name: round(low, 2) for name, low in lows.items() if low >= 0.2} == {}


def best_match(piece, sound):
    """The least difference between a piece and any stretch of the sound, as a share of the piece's RMS."""
    energies = np.cumsum(np.concatenate([[0], sound**2]))
    stretches = energies[len(piece):] - energies[:-len(piece)]
    differences = stretches - 2 * signal.correlate(sound, piece, "valid") + piece @ piece
    return np.sqrt(max(differences.min(), 0) / (piece @ piece))


@each(SOURCES)
def test_the_sharpest_onset_of_the_workout_never_comes_again(table):
    """This covers the events that a level sets off, and those that come by themselves."""
    sound = played(table, 12, telemetry(table.workout, 12))[0]
    start = 0.01 * np.argmax(np.diff(envelope(part(sound, 0.05, 6)))) + 0.05
    piece = part(sound, start, start + 0.1)
    assert piece.any() and best_match(piece, part(sound, start + 0.1)) > SAME


@each_row("events", SOURCES)
def test_no_two_events_are_the_same_samples(table, row):
    """An event's own sound is what it adds to a render with the same seed. Of three, the first may differ
    merely by being the first. Some events sound by themselves, and others need the workout's levels."""
    message = " ".join([row.name] + [f"{(each.min + each.max) / 2:g}" for each in row.arguments])
    names, times = [event.name for event in table.events], (0.4, 3.4, 6.4)
    heard = False
    for levels in ([], [(0, text) for text in opening(table) if text.split()[0] not in names]):
        one, two, three = (played(table, 9.4, levels + [(at, message) for at in times[:count]])[0]
                           for count in (1, 2, 3))
        second, third = part(two - one, 3.4, 6.4), part(three - two, 6.4, 9.4)
        assert not second.any() or np.linalg.norm(second - third) > SAME * np.linalg.norm(second)
        heard |= one.any()
    assert heard
