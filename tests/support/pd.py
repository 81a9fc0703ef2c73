"""Renders a box through real Pd, from the staged install."""

import os
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

import numpy as np

ROOT = Path(__file__).resolve().parents[2]
HOME = Path(os.environ.get("UNSAMPLED_HOME", ROOT / "build/home"))
PD = os.environ.get("UNSAMPLED_PD", "pd")
BATCH = "-nogui -noprefs -nosound -nomidi -nrt -stderr -batch".split()

# The recorder stores NaN and infinity as this, because tabwrite~ alone would store them as silence.
BROKEN = 100000


@dataclass
class Render:
    outlets: np.ndarray  # outlet, frame
    rate: int
    console: list

    @property
    def mono(self):
        """The first outlet of a mono object."""
        return self.outlets[0]

    @property
    def mid(self):
        """The mean of a stereo object's two outlets."""
        return self.outlets[:2].mean(axis=0)


class Patch:
    """The text of a patch, built one box at a time."""

    def __init__(self):
        self.lines, self.count = [], 0

    def add(self, text, *sources, kind="obj"):
        """Adds a box, with each source connected to its left inlet."""
        text = text.replace(";", r" \; ").replace(",", r" \, ").replace("$", r"\$")
        box = self._place([f"#X {kind} {10 * self.count} {30 * self.count} {text};"])
        for source in sources:
            self.connect(source, box)
        return box

    def message(self, text, *sources):
        return self.add(text, *sources, kind="msg")

    def subpatch(self, name, inner):
        return self._place([f"#N canvas 0 0 400 300 {name} 0;", *inner.lines, f"#X restore 10 10 pd {name};"])

    def connect(self, source, sink, outlet=0, inlet=0):
        self.lines.append(f"#X connect {source} {outlet} {sink} {inlet};")

    def text(self):
        return "\n".join(["#N canvas 0 0 400 300 12;", *self.lines, ""])

    def _place(self, lines):
        self.lines += lines
        self.count += 1
        return self.count - 1


def run_pd(patch, *options, folder=None):
    """Runs a patch file to its own `pd quit`, and returns the lines of the console."""
    done = subprocess.run([PD, *BATCH, *options, "-open", str(patch)], cwd=folder, capture_output=True,
                          text=True, timeout=600, env={**os.environ, "HOME": str(HOME)}, errors="replace")
    assert done.returncode == 0, f"Pd ended with {done.returncode}: {done.stderr}"
    return [line for line in done.stderr.splitlines() if "biggest amplitude" not in line]  # soundfiler's


def timeline(script):
    """A script as (seconds, message) pairs. It may be such pairs, or text like "rpm 900, load 1"."""
    pairs = [(0, script)] if isinstance(script, str) else sorted(script, key=lambda pair: pair[0])
    return [(at, message.strip()) for at, text in pairs for message in text.split(",") if message.strip()]


def telemetry(text, seconds=None):
    """Telemetry text as a script. With `seconds` it is looped to fill them, if it has any waits."""
    script, now = [], 0.0
    lines = [line.strip() for line in text.split(";") if line.strip()]
    while True:
        for line in lines:
            if line[0].isdigit():
                now += float(line) / 1000
            else:
                script.append((now, line))
        if seconds is None or now == 0 or now >= seconds:
            return script


def _subject(box, outlets, signals, block):
    """The box under test, in a subpatch with its own block size. `in0` and `in1` reach its inlets."""
    inner = Patch()
    subject = inner.add(box, inner.add("r in0"))
    for inlet in signals:
        inner.connect(inner.add("inlet~"), subject, inlet=inlet)
    for outlet in range(outlets):
        inner.connect(subject, inner.add("outlet~"), outlet=outlet)
    inner.connect(inner.add("r block"), inner.add(f"switch~ {block}"))
    return inner, subject


def render(box, seconds, script=(), *, outlets=1, rate=48000, block=64, signals=None, quiet=True, company=0):
    """Records the first `outlets` outlets of `box`.

    A script's messages go to the left inlet; those at time 0 arrive before DSP starts. One that begins
    with @ goes to a receiver instead: "@in1 0.5" to the second inlet, "@pd dsp 0" to Pd, "@block 0" to the
    subpatch's switch~. `block` is that switch~'s arguments. `signals` maps inlets to arrays of samples.
    With `quiet`, the console must stay empty and the output finite. `company` is how many more such boxes
    are created before the one that is recorded.
    """
    signals, frames, script = signals or {}, round(seconds * rate), timeline(script)
    inner, subject = _subject(box, outlets, signals, block)
    for inlet in (1, 2, 3):
        if any(message.startswith(f"@in{inlet} ") for _, message in script):
            inner.connect(inner.add(f"r in{inlet}"), subject, inlet=inlet)

    patch = Patch()
    patch.add("declare -path unsampled")
    patch.lines.insert(0, "#X declare -path unsampled;")
    for _ in range(company):
        patch.add(box)
    subpatch = patch.subpatch("subject", inner)
    go = patch.add("r go")
    patch.add("soundfiler", patch.add("r files"))
    for index, inlet in enumerate(signals):
        patch.add(f"array define signal{inlet} {len(signals[inlet])}")
        patch.connect(patch.add(f"tabplay~ signal{inlet}", go), subpatch, inlet=index)
    for outlet in range(outlets):
        patch.add(f"array define out{outlet} {frames}")
        floor = patch.add(f"max~ -{BROKEN}")
        patch.connect(subpatch, floor, outlet=outlet)
        patch.add(f"tabwrite~ out{outlet}", patch.add(f"min~ {BROKEN}", floor), go)
    patch.add("qlist", patch.message("read score.txt, bang", patch.add("loadbang")))

    arrays = " ".join(f"out{outlet}" for outlet in range(outlets))
    score = [f"files read -raw 0 1 4 l signal{inlet}.raw signal{inlet}" for inlet in signals] + ["block 1"]
    end = seconds + 130 / rate
    steps = [pair for pair in script if pair[0] == 0] + [(0, "@go bang"), (0, "@pd dsp 1")]
    steps += [pair for pair in script if 0 < pair[0] < end]
    steps += [(end, f"@files write -wave -bytes 4 out.wav {arrays}"), (end, "@pd quit")]
    now = 0.0
    for at, message in steps:
        wait = float(np.float32((at - now) * 1000))
        now += wait / 1000
        line = message[1:] if message[0] == "@" else f"in0 {message}"
        score.append(f"{wait:.9g} {line}" if wait > 1e-4 else line)

    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "render.pd").write_text(patch.text())
        (folder / "score.txt").write_text(";\n".join(score) + ";\n")
        for inlet, samples in signals.items():
            np.asarray(samples, "<f4").tofile(folder / f"signal{inlet}.raw")
        console = run_pd(folder / "render.pd", "-r", str(rate))
        data = (folder / "out.wav").read_bytes()
    samples = np.frombuffer(data[-4 * frames * outlets:], "<f4").reshape(frames, outlets).T.astype(float)
    if quiet:
        assert console == []
        assert np.abs(samples).max() < BROKEN, "NaN or infinity in the output"
    return Render(samples, rate, console)
