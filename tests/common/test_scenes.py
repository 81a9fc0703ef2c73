"""What every scene does."""

import re

import numpy as np
import pytest
from support.boxes import SCENE_TABLES
from support.measure import centroid, db
from support.pd import ROOT, render
from support.tables import BY_NAME, SCENES

each_scene = pytest.mark.parametrize("name", SCENES)


def scene(box, script=(), **options):
    return render(box, 4, script, outlets=2, **options)


@each_scene
def test_seed_and_gain_are_messages_and_flags(name):
    by_flag = scene(f"{name} -seed 3 -gain -6").outlets
    assert np.array_equal(by_flag, scene(name, "seed 3, gain -6").outlets)
    assert db(scene(name, "seed 3").outlets) == pytest.approx(db(by_flag) + 6, abs=0.05)
    assert not np.array_equal(by_flag, scene(name, "seed 4, gain -6").outlets)


@each_scene
def test_pitch_reaches_every_part(name):
    lower, usual = (centroid(scene(f"{name} -seed 1", script).mid) for script in ("pitch -12", ()))
    assert lower < 0.85 * usual


@each_scene
def test_every_block_size_gives_the_same_samples(name):
    usual, *others = (scene(f"{name} -seed 1", block=block).outlets for block in (64, 1, 256))
    assert usual.any() and all(np.abs(other - usual).max() < 1e-6 for other in others)


@each_scene
@pytest.mark.parametrize("wrong", ("nonsense 1", "solo nonsense", "gain nonsense 1", "gain", "seed",
                                   "print 1"))
def test_a_wrong_message_gets_one_error_and_changes_nothing(name, wrong):
    sound = scene(f"{name} -seed 1", wrong, quiet=False)
    [error] = sound.console
    assert error.startswith(f"error: {name}: ") and f"'{wrong.split()[0]}'" in error
    assert np.array_equal(sound.outlets, scene(f"{name} -seed 1").outlets)


def test_a_parts_name_addresses_that_part():
    alone = scene("windscene~ -seed 1 -solo rush").outlets
    for script in ("rush gain -6", "gain rush -6"):
        quieter = scene("windscene~ -seed 1 -solo rush", script).outlets
        assert db(quieter) == pytest.approx(db(alone) - 6, abs=0.01)
    assert np.array_equal(scene("windscene~ -seed 1 -solo rush", "leaves gain -6").outlets, alone)


def printed_by_part(name, script):
    """What `print` shows of each part after a script: its object, and its values by name."""
    parts = {}
    for line in render(name, 0.01, f"{script}, print", outlets=2, quiet=False).console:
        assert not line.startswith("error")
        words = line.replace(":", "").split()
        if line.startswith(f"{name}, part "):
            values = parts[words[-1]] = {}
        elif parts and words[0] in BY_NAME:
            values["object"] = words[0]
        elif parts and len(words) > 1:  # not the heading of a scene within it
            values[words[0]] = words[1]
    return parts


@each_scene
def test_every_parameter_reaches_every_starred_part_that_has_it(name):
    text = (ROOT / f"abstractions/{name}.pd").read_text()
    starred = dict(re.findall(r" [-+](\w+) \*((?: !?\w+)*)", text))
    [own] = [[row.name for row in table.params if hasattr(row, "is_own")]
             for table in SCENE_TABLES if table.name == name]
    assert starred
    for part, values in printed_by_part(name, "").items():
        if part not in starred:
            continue
        for row in (row for row in BY_NAME[values["object"]].params if not row.choices and not row.may_refuse
                    and row.name not in own and f"!{row.name}" not in starred[part].split()):
            other = f"{row.min if float(values[row.name]) != row.min else row.min + 1:g}"
            message = " ".join([row.name] + [other] * (3 if row.shape == "point" else 1))
            assert printed_by_part(name, message)[part][row.name] == other


@each_scene
def test_two_copies_are_independent(name):
    alone = scene(f"{name} -seed 1").outlets
    beside_another = scene(f"clone -x {name} 2 -seed 1", "1 gain -100, 1 pitch 5, 1 seed 9").outlets
    assert alone.any() and np.array_equal(beside_another, alone)


@each_scene
def test_sixteen_run_under_clone_and_all_differ(name):
    one, sixteen = (scene(f"clone {name} {count} -gain -20").outlets for count in (1, 16))
    assert db(sixteen) > db(one) + 6 and db(sixteen - 16 * one) > db(sixteen) - 20


@each_scene
def test_meter_tells_the_level_of_each_part(name):
    listen = "@pd-subject obj 0 0 r levels, @pd-subject obj 0 0 print, @pd-subject connect 6 0 7 0"
    script = [(0, f"{listen}, meter levels"), (4, "meter levels")]
    levels = dict(line.split()[1:] for line in scene(f"{name} -seed 1 -gain -3", script, quiet=False).console)
    assert max(map(float, levels.values())) > -50
    for part, level in levels.items():
        alone = scene(f"{name} -seed 1 -gain -3 -solo {part}").outlets
        assert float(level) == pytest.approx(max(db(alone), -100) if alone.any() else -100, abs=0.1)
