"""What a user gets, from the package and from `make install`, in a home folder of their own."""

import hashlib
import os
import re
import shutil
import zipfile
from pathlib import Path

import numpy as np
import pytest
from scipy.io import wavfile
from support import pd
from support.binaries import CLASSES
from support.boxes import BOXES
from support.building import made, shell
from support.checkout import commit_a_copy, lend_build
from support.measure import db, envelope
from support.pd import ROOT, Patch, run_pd
from support.tables import work

ABSTRACTIONS = sorted(path.stem for path in (ROOT / "abstractions").glob("*~.pd"))
EXTRA = ".local/lib/pd/extra"
AWKWARD = "Zoë's mañana 音"


def package(kind="linux"):
    made(f"package-for-{kind}")
    version = re.search(r"VERSION (.*);", (ROOT / "unsampled-meta.pd").read_text())[1]
    processor = shell(ROOT / "scripts/deken-processor", "cc").strip()
    system = {"linux": f"Linux-{processor}-32", "sources": "Sources"}[kind]
    return ROOT / f"build/packages/unsampled[v{version}]({system}).dek"


def unpack(home):
    with zipfile.ZipFile(package()) as archive:
        archive.extractall(home / EXTRA)


def clone_and_install(home):
    """Clones the working tree as it stands, and deletes the clone so that nothing can lean on it."""
    origin, clone = commit_a_copy(home / "origin"), home / "my clone"
    shell("git", "clone", origin.as_uri(), clone)
    lend_build(clone)
    # As sh passes it on, with the ~ unexpanded.
    shell("make", "install", f"objectsdir=~/{EXTRA}", cwd=clone, env={**os.environ, "HOME": str(home)})
    assert shell("git", "status", "--porcelain", cwd=clone) == ""
    shutil.rmtree(clone)
    shutil.rmtree(origin)


def test_the_package_has_its_checksum_and_its_object_list():
    path = package()
    listed = dict(line.split("\t") for line in Path(f"{path}.txt").read_text().splitlines())
    assert Path(f"{path}.sha256").read_text().strip() == hashlib.sha256(path.read_bytes()).hexdigest()
    assert sorted(listed) == sorted(CLASSES + ABSTRACTIONS)
    assert all(len(text) > 10 for text in listed.values())
    assert "unsampled/unsampled-meta.pd" in zipfile.ZipFile(path).namelist()


def test_the_sources_package_holds_all_that_a_build_needs_and_no_binary():
    names = {name.removeprefix("unsampled/") for name in zipfile.ZipFile(package("sources")).namelist()}
    patterns = ("Makefile", "LICENSE", "mk/*.mk", "externals/*/*.[ch]")
    needed = {str(path.relative_to(ROOT)) for pattern in patterns for path in ROOT.glob(pattern)}
    assert needed <= names and not [name for name in names if name.endswith((".o", ".pd_linux"))]


@pytest.mark.parametrize("compiler, processor", [
    ("x86_64-linux-gnu", "amd64"), ("aarch64-linux-gnu", "arm64"), ("i686-linux-gnu", "i386"),
    ("arm-linux-gnueabihf -march=armv7-a", "armv7"), ("arm-linux-gnueabihf -march=armv6", "armv6")])
def test_a_package_names_its_processor_as_deken_does(compiler, processor):
    assert shell(ROOT / "scripts/deken-processor", "clang", "-target", *compiler.split()) == processor + "\n"


def create_everything(folder):
    for prefix in ("unsampled/", ""):
        patch = Patch()
        patch.lines += [] if prefix else ["#X declare -path unsampled;"]
        for name in CLASSES + ABSTRACTIONS:
            patch.add(prefix + name)
        patch.message("; pd quit", patch.add("loadbang"))
        (folder / "create.pd").write_text(patch.text())
        assert run_pd(folder / "create.pd") == []


def open_every_patch(library, folder):
    patch = Patch()
    start = patch.add("loadbang")
    patch.message("; pd dsp 1", start)
    patch.message("; pd quit", patch.add("delay 300", start))
    (folder / "quit.pd").write_text(patch.text())
    examples = [path.relative_to(ROOT) for path in ROOT.glob("examples/**/*.pd")
                if not any(path.parent.glob("*.c"))]
    helps = [path.name for path in ROOT.glob("help/*.pd")]
    assert examples and helps
    for name in examples + helps + ["unsampled-meta.pd"]:
        assert run_pd(folder / "quit.pd", "-open", str(library / name), folder=folder) == [], name


def render_the_film(library, folder):
    shutil.copy(ROOT / "scripts/record.pd", folder)
    console = run_pd(library / "examples/film.pd", "-r", "48000", "-open", "record.pd",
                     "-send", "demo-limit 600; demo-wav symbol film.wav; pd dsp 1", folder=folder)
    assert [line for line in console if not line.startswith(("length:", "seconds:", "written:"))] == []
    rate, sound = wavfile.read(folder / "film.wav")
    sound = sound.mean(axis=1) / 32768
    assert len(sound) > 60 * rate and db(sound) > -40 and np.mean(envelope(sound, 1) > 1e-4) > 0.9


@pytest.mark.parametrize("install", (unpack, clone_and_install))
def test_everything_works_from_a_home_with_an_awkward_name(install, tmp_path, monkeypatch):
    home = tmp_path / AWKWARD
    install(home)
    monkeypatch.setattr(pd, "HOME", home)
    create_everything(home)
    open_every_patch(home / EXTRA / "unsampled", home)
    render_the_film(home / EXTRA / "unsampled", home)


def test_every_patch_opens_from_downloads_even_if_another_version_is_installed(tmp_path, monkeypatch):
    with zipfile.ZipFile(package()) as archive:
        archive.extractall(tmp_path / "Downloads")
    (tmp_path / EXTRA / "unsampled").mkdir(parents=True)
    for name in CLASSES + ABSTRACTIONS:
        (tmp_path / EXTRA / f"unsampled/{name}.pd").write_text("#N canvas 0 0 9 9 12; #X obj 0 0 installed;")
    monkeypatch.setattr(pd, "HOME", tmp_path)
    open_every_patch(tmp_path / "Downloads/unsampled", tmp_path)


def test_a_locale_with_decimal_commas_changes_nothing(tmp_path, monkeypatch):
    def results():
        renders = [work(table, 1, "gain -1.5, print" if table.verdicts else "print", quiet=False)
                   for table in BOXES]
        return [(sound.outlets.tobytes(), sound.console) for sound in renders]

    usual = results()
    shell("localedef", "-i", "de_DE", "-f", "UTF-8", tmp_path / "de_DE.UTF-8")
    monkeypatch.setenv("LOCPATH", str(tmp_path))
    monkeypatch.setenv("LC_ALL", "de_DE.UTF-8")
    assert shell("locale", "decimal_point", env=os.environ) == ",\n"
    assert results() == usual
