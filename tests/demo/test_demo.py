"""`make demo` and `make play`, in checkouts of their own with awkward names."""

import os
import shutil
import subprocess
import wave

import numpy as np
import pytest
from support.boxes import BOXES
from support.checkout import lend_build
from support.measure import db, part, peak_hz
from support.pd import BATCH, HOME, PD, ROOT, Patch, render

AWKWARD = """Grüße aus "Añil" l'été; a, b $1 $HOME `x` \\n"""
DRIVE = "rpm 1500;\nload 0.8;\nspeed 12.5;\n1000.5;\nrpm 3000;\nspeed 20 20 21.5 21.5;\n999.5;\n"
EARLIER = b"an earlier take"


@pytest.fixture
def checkout(tmp_path):
    """What the script needs, with an earlier WAV file in place."""
    top = tmp_path / AWKWARD
    shutil.copytree(ROOT / "scripts", top / "scripts")
    (top / "build").mkdir()
    (top / "build/home").symlink_to(HOME)
    (top / "build/tables").symlink_to(ROOT / "build/tables")
    (top / "build/demo.wav").write_bytes(EARLIER)
    return top


def run(top, *command, **environment):
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("MAKE")}
    inherited["PD"] = PD
    return subprocess.run(command, cwd=top, capture_output=True, text=True, errors="replace", timeout=300,
                          stdin=subprocess.DEVNULL, env={**inherited, **environment})


def demo(top, text, **environment):
    (top / "drive.txt").write_bytes(text if isinstance(text, bytes) else text.encode())
    return run(top, "scripts/demo", "render", "drive.txt", **environment)


def take(top):
    with wave.open(str(top / "build/demo.wav")) as file:
        assert (file.getnchannels(), file.getframerate()) == (2, 48000)
        return np.frombuffer(file.readframes(file.getnframes()), "<i2").reshape(-1, 2).T / 32768


def assert_it_is_the_drive(top):
    sound = take(top).mean(axis=0)
    assert len(sound) == 2 * 48000 and db(sound) > -35 and abs(sound[-1]) < 0.002
    assert peak_hz(part(sound, 0.3, 1), 90, 110) == pytest.approx(1500 / 15, rel=0.02)
    assert peak_hz(part(sound, 1.3, 2), 180, 220) == pytest.approx(3000 / 15, rel=0.02)


def assert_refused(top, done, *causes):
    assert done.returncode != 0 and all(cause in done.stderr for cause in causes), done.stderr
    assert (top / "build/demo.wav").read_bytes() == EARLIER
    assert sorted(path.name for path in (top / "build").glob("demo*")) == ["demo.wav"]


def test_make_demo_takes_any_name_in_any_folder(tmp_path):
    top = tmp_path / AWKWARD
    shutil.copytree(ROOT, top, ignore=shutil.ignore_patterns(".git", "build", "tests"))
    lend_build(top)
    name = f"-{AWKWARD} $(error no) $(.txt"
    (top / name).write_text(DRIVE)
    decoy = tmp_path / "home/.local/lib/pd/extra/unsampled"  # an installed copy, which must be passed over
    decoy.mkdir(parents=True)
    for box in ("offroad~", "replay", "towav~", "v8~"):
        (decoy / f"{box}.pd").write_text(Patch().text())
    done = run(top, "make", "demo", f"TELEMETRY={name}", HOME=str(tmp_path / "home"))
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.splitlines()[-1] == f"Wrote 2 s to {top}/build/demo.wav"
    assert_it_is_the_drive(top)
    (top / "build/tables").symlink_to(ROOT / "build/tables")
    done = run(top, "make", "demo", "SOUND=wind~ 20", "SECONDS=1.5", "MAKE=make -o build/tables")
    assert (done.returncode, done.stderr) == (0, "") and take(top).shape == (2, 72000)


def test_a_windows_file_in_a_locale_with_decimal_commas_gives_the_same_take(checkout, tmp_path):
    subprocess.run(["localedef", "-i", "de_DE", "-f", "ISO-8859-1", tmp_path / "de_DE"], check=True)
    german = {"LOCPATH": str(tmp_path), "LC_ALL": "de_DE"}
    assert run(checkout, "locale", "decimal_point", **german).stdout == ",\n"
    assert demo(checkout, DRIVE).returncode == 0
    clean = take(checkout)
    done = demo(checkout, "\ufeff" + DRIVE.replace("\n", "\r\n\r\n").rstrip(), **german)
    assert (done.returncode, done.stderr) == (0, "") and np.array_equal(take(checkout), clean)
    assert_it_is_the_drive(checkout)


def test_a_line_that_is_not_understood_is_reported_once_and_the_rest_plays(checkout):
    wrong = "".join(f"gear {frame};\nspeed {frame} 2;\nload high;\n" for frame in range(50))
    done = demo(checkout, DRIVE.replace("rpm", wrong + "rpm"))
    assert done.returncode == 0
    assert [line.split("'")[1] for line in done.stderr.splitlines()] == ["gear", "speed", "load"]
    assert_it_is_the_drive(checkout)


def test_a_long_render_shows_its_progress(checkout):
    assert demo(checkout, "running 0;\n70000;\n").stdout.splitlines()[1:3] == ["  30 of 70 s", "  60 of 70 s"]
    assert take(checkout).shape == (2, 70 * 48000)


@pytest.mark.parametrize("name", ("gone.txt", "scripts"))
def test_a_file_that_cannot_be_read_is_refused(checkout, name):
    assert_refused(checkout, run(checkout, "scripts/demo", "render", name), "cannot read", f"'{name}'")


@pytest.mark.parametrize("text, cause", [
    ("rpm 900;", "at least one wait"), (DRIVE.replace(".", ","), 'comma in line 2: "load 0,8;"'),
    (DRIVE.encode("utf-16"), "UTF-16"), (DRIVE + "21600000;", "6 hours"), (DRIVE + "1e40;", "6 hours")],
    ids=range(5))
def test_a_file_that_cannot_be_played_is_refused_with_the_cause(checkout, text, cause):
    done = demo(checkout, text)
    assert_refused(checkout, done, cause, "'drive.txt'")
    assert " of " not in done.stdout, "it began to render"


def test_a_scene_that_does_not_load_is_an_error(checkout):
    (checkout / "build/home").unlink()
    assert_refused(checkout, demo(checkout, DRIVE), "could not load")


def test_play_opens_the_same_scene_and_sound_comes(checkout):
    (checkout / "pd").write_text(f"""#!/bin/sh
        case "$*" in *-batch*) exec {PD} "$@" ;; esac
        exec {PD} {" ".join(BATCH)} -r 48000 "$@" -open scripts/record.pd \\
            -send "demo-limit 9; demo-wav symbol ../build/demo.wav"
    """)
    (checkout / "pd").chmod(0o755)
    (checkout / "drive.txt").write_text(DRIVE)
    assert run(checkout, "scripts/demo", "play", "drive.txt", PD="./pd").returncode == 0
    assert_it_is_the_drive(checkout)


def test_a_pd_that_does_not_run_is_not_blamed_on_the_file(checkout):
    assert_refused(checkout, demo(checkout, DRIVE, PD="./no-pd"), "no-pd", "Pd ended before")


def sound(top, box, seconds="2", telemetry=""):
    return run(top, "scripts/demo", "render", telemetry, box, seconds)


@pytest.mark.parametrize("box, outlets", [("wind~ 20", 2), ("v8~ 3000", 1), ("shore~ -distance 5", 2)])
def test_a_sound_is_rendered_as_pd_gives_it_and_a_mono_one_goes_to_both_sides(checkout, box, outlets):
    done = sound(checkout, box)
    assert (done.returncode, done.stderr) == (0, "") and take(checkout).shape == (2, 96000)
    wanted = render(f"{box} -seed 1", 1.9, outlets=outlets).outlets
    assert db(wanted) > -45 and np.abs(part(take(checkout), 0, 1.9) - wanted).max() < 1e-4


def test_every_object_and_scene_gives_a_sound(checkout):
    for table in BOXES:
        done = sound(checkout, table.name, "4")
        assert (done.returncode, done.stderr) == (0, "") and take(checkout).any(), table.name
        assert abs(take(checkout).mean()) < 0.01, table.name


def test_telemetry_plays_any_sound_for_its_own_length_or_the_one_given(checkout):
    (checkout / "drive.txt").write_text("rpm 1500;\nload 0.8;\n1000;\nrpm 3000;\n1000;\n")
    assert sound(checkout, "v8~", "", "drive.txt").returncode == 0
    assert_it_is_the_drive(checkout)
    assert sound(checkout, "v8~", "3", "drive.txt").returncode == 0 and take(checkout).shape == (2, 144000)


@pytest.mark.parametrize("box, seconds, cause", [
    ("wnid~", "1", " wind~"), ("wind~; pd quit", "1", "one box"), ("wind~", "1,5", "SECONDS takes"),
    ("wind~", "0.0", "above 0"), ("wind~", "99999", "6 hours"), ("shore~ -gain -100", "1", "silent")])
def test_a_wrong_sound_or_length_is_refused(checkout, box, seconds, cause):
    assert_refused(checkout, sound(checkout, box, seconds), cause)


def test_play_refuses_what_the_demo_refuses(checkout):
    (checkout / "drive.txt").write_text("load 0,5;\n20;\n")
    assert_refused(checkout, run(checkout, "scripts/demo", "play", "drive.txt"), "comma in line 1")
