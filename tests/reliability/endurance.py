"""The runs that are too long for `make test`. `make endurance` runs them, and shows their figures."""

import os
import time

import numpy as np
from support.boxes import BOXES
from support.measure import db, envelope, spectrum
from support.rig import Rig, opening
from support.tables import each

HOURS = float(os.environ.get("UNSAMPLED_HOURS", 24))

# Weather changes over minutes, so a fair sample of it is long.
TAKES, TAKE_SECONDS = 20, 60

# How far the mean of the old takes may lie from that of the new ones: the least that is always allowed, and
# the most, however much the takes differ by chance. Pitch is in cents, and the rest in dB.
BOUNDS = {"pitch": (3, 50), "level": (0.2, 1.5), "band": (0.3, 2), "modulation": (0.3, 2)}

CENTS = np.arange(0, 10800, 10.0)  # above 20 Hz


def features(rig):
    """Of one take of the workout: its spectrum, and its level, bands and depths of modulation in dB."""
    sound = rig.work(TAKE_SECONDS)[0].astype(float)
    found = {"level": db(sound)}
    for speed, seconds in (("slow", 0.5), ("fast", 0.01)):
        level = envelope(sound, seconds)
        found[f"modulation {speed}"] = 20 * np.log10(0.01 + np.std(level) / np.mean(level))
    if rig.table.channels:
        hertz, power = spectrum(sound, resolution=2)
        below = np.interp(20 * 2 ** (CENTS / 1200), hertz, np.cumsum(power))
        found["spectrum"] = 10 * np.log10((below[5:] - below[:-5]) / power.sum() + 1e-6)
        for low in (25, 100, 400, 1600):
            band = power[(hertz >= low) & (hertz < 4 * low)].sum()
            found[f"band {low}"] = 10 * np.log10(band + 1e-4 * power.sum())
    return found


def shift_cents(levels, usual):
    """How far the usual spectrum has to move to fit this one best, up to an octave."""
    cents, shifts = CENTS[:len(usual)], np.arange(-1200, 1201)
    return shifts[np.argmin([np.var(levels - np.interp(cents - shift, cents, usual)) for shift in shifts])]


def takes(table, seed, age_seconds, count):
    with Rig(table, f"-seed {seed}") as rig:
        for _ in range(1 + round(age_seconds / TAKE_SECONDS)):
            rig.work(TAKE_SECONDS)
        found = [features(rig) for _ in range(count)]
        assert rig.console() == []
    return found


@each(BOXES)
def test_after_a_day_it_has_the_pitch_level_and_modulation_of_a_new_one(table):
    new = [take for seed in range(1, TAKES + 1) for take in takes(table, seed, 0, 1)]
    old = takes(table, 1, HOURS * 3600, TAKES)
    if table.channels:
        usual = np.mean([take["spectrum"] for take in new], axis=0)
        for take in new + old:
            take["pitch"] = shift_cents(take.pop("spectrum"), usual)
    changes = {}
    for name in new[0]:
        before, after = (np.array([take[name] for take in group]) for group in (new, old))
        # What stays with a seed, such as the phase between two tones, does not average out over takes.
        lasting = max(before.var(ddof=1) - after.var(ddof=1), 0)
        by_chance = 4 * np.sqrt((before.var(ddof=1) + after.var(ddof=1)) / TAKES + lasting)
        least, most = BOUNDS[name.split()[0]]
        changes[name] = after.mean() - before.mean(), min(least + by_chance, most)
    print(f"\n{table.name}:", ", ".join(f"{name} {change:+.2f} of {limit:.2f}"
                                        for name, (change, limit) in changes.items()))
    assert [name for name, (change, limit) in changes.items() if not abs(change) < limit] == []


@each(BOXES)
def test_show_the_time_that_a_crowd_takes(table):
    """Asserts no time, since that depends on the machine."""
    def nanoseconds_each(count):
        with Rig(table) as rig:
            rig.send("@pd-crowd obj 0 0 r crowd")
            for box in range(1, count + 1):
                rig.send(f"@pd-crowd obj 0 0 {table.name}", f"@pd-crowd connect 0 0 {box} 0")
            rig.send("@pd-crowd loadbang", *[f"@crowd {text}" for text in opening(table)])
            rig.run(0.1)
            assert rig.console() == []
            laps = []
            for _ in range(5):
                start = time.process_time()
                rig.run(0.1)
                laps.append(time.process_time() - start)
        return min(laps) / (count + 1) / 4800 * 1e9

    few, many = nanoseconds_each(100), nanoseconds_each(1000)
    print(f"\n{table.name}: {few:.1f} ns a sample among 100, {many:.1f} among 1000, ratio {many / few:.2f}")
