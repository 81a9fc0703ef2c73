"""The packed add-on in a new project, in the Godot that GODOT= names or that is on PATH."""

import json
import os
import shutil
import subprocess
import zipfile

import numpy as np
import pytest
from scipy.io import wavfile
from support.boxes import BOXES
from support.building import shell
from support.measure import db, part, peak_hz
from support.pd import ROOT

GODOT = shutil.which(os.environ.get("GODOT") or "godot")
RATE = 44100  # Godot's

pytestmark = pytest.mark.skipif(not GODOT, reason="no Godot 4: put `godot` on PATH, or set GODOT=")


def godot(project, *options):
    done = subprocess.run([os.path.abspath(GODOT), "--headless", "--path", project, *options], text=True,
                          capture_output=True, timeout=300, env={**os.environ, "HOME": str(project.parent)})
    assert done.returncode == 0, done.stderr
    return done.stdout.splitlines(), [line for line in done.stderr.splitlines() if "ERROR" in line]


def new_project(folder):
    project = shutil.copytree(ROOT / "godot/demo", folder / "my game")
    shell("make", "godot-addon", "GODOT_SYSTEMS=linux", f"godot.pack={folder}/pack", cwd=ROOT)
    zipfile.ZipFile(folder / "pack/unsampled-godot.zip").extractall(project)
    for script in (ROOT / "tests/godot").glob("*.gd"):
        shutil.copy(script, project)
    (project / ".godot").mkdir()  # as the editor leaves it
    (project / ".godot/extension_list.cfg").write_text("res://addons/unsampled/unsampled.gdextension\n")
    return project


def check_the_stream(project):
    lines, errors = godot(project, "--script", "stream.gd")
    [seen] = [json.loads(line[5:]) for line in lines if line.startswith("seen ")]
    kind, hint = seen["properties"]["wade"]
    assert (kind, [float(end) for end in hint.split(",")[:2]], hint[-8:]) == ("float", [0.1, 10], "suffix:m")
    assert seen["properties"]["view"] == ["String", "inside,outside"]
    assert seen["properties"]["slip"][0] == "Vector4" and seen["one_for_all"]
    assert seen["sounds_that_play"] == sorted(table.name for table in BOXES)

    assert [line.split()[0] for line in seen["saved"].splitlines()] == ["sound", "preset", "rpm", "firing"]
    assert seen["loaded"] == ["engine~", "single", 2000, [0, 270]] and seen["choices"] == ["2", "snow", True]

    for name, rpm in (("set_before", 1500), ("set_after", 3000), ("scaled", 4500), ("after_a_pause", 2000)):
        assert peak_hz(np.array(seen[name]), rpm / 16, rpm / 14, RATE) == pytest.approx(rpm / 15, rel=0.015)
        assert db(np.array(seen[name])) > -40
    assert seen["answers"] == [True, True, False, False] and np.abs(seen["stopped"]).max() < 1e-3
    assert seen["outlives_its_stream"] == 22050 and not seen["wrong_sound_plays"]
    assert len(errors) == 3
    assert "'rmp'" in errors[0] and "send() takes" in errors[1] and "'wnid~'" in errors[2]


def check_the_drive(project):
    lines, errors = godot(project, "--script", "drive.gd")
    assert errors == []
    times, speeds = np.array([line.split()[1:] for line in lines if line.startswith("at ")], float).T
    car, rain = (wavfile.read(project / f"{name}.wav")[1].mean(axis=1) / 32768 for name in ("car", "rain"))
    assert speeds[-1] > 12.5
    [per_metre] = [float(line.split()[1]) for line in lines if line.startswith("firings_per_metre")]
    for speed in (9, 10.5, 12):  # in first gear, once the torque converter has stopped slipping
        at, firing_hz = times[np.argmax(speeds > speed)], per_metre * speed
        heard = part(car, at - 0.15, at + 0.15, RATE)
        assert peak_hz(heard, 0.8 * firing_hz, 1.2 * firing_hz, RATE) == pytest.approx(firing_hz, rel=0.05)
        assert db(heard) > -45
    assert db(part(rain, 4, 4.8, RATE)) > db(part(rain, 0.1, 0.6, RATE)) + 6  # by the AnimationPlayer


def test_its_properties_play_and_the_pitch_follows_a_vehicle(tmp_path):
    project = new_project(tmp_path)
    check_the_stream(project)
    check_the_drive(project)
