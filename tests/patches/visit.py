"""Opens a patch in real Pd, uses it with the mouse as a learner would, and records the loudspeakers."""

import re
import shutil
import tempfile
from itertools import count
from pathlib import Path

import numpy as np
from reference.canvas import HELP, abstraction, read
from reference.library import ENTRIES
from support.measure import RATE
from support.pd import BROKEN, HOME, Patch, Render, run_pd

INSTALLED = HOME / ".local/lib/pd/extra/unsampled"
HELP_PATCHES = sorted(HELP.glob("*-help.pd"))
SIDES = ("left", "right")
KNOBS = {"unsampled.slider": "hsl", "unsampled.option": "tgl", "unsampled.button": "bng",
         "unsampled.repeat": "tgl", "unsampled.out~": "tgl", "unsampled.link": "bng",
         "unsampled.switch~": "hradio", "unsampled.compare~": "unsampled.switch~", "unsampled.step~": "tgl"}


def _centre(box):
    """Of a box, or of the control on a widget's face."""
    left, top, right, bottom = box.edges
    if box.name not in KNOBS:
        return (left + right) // 2, (top + bottom) // 2
    inner = abstraction(box.name)
    x, y = _centre(inner.find(KNOBS[box.name])[0])
    return x + left - inner.face[0], y + top - inner.face[1]


def _stand_ins(folder):
    """Batch mode has neither loudspeakers nor dialogues, so these two take their places."""
    speakers, panel = Patch(), Patch()
    for side in SIDES:
        speakers.add(f"throw~ heard-{side}", speakers.add("inlet~"))
    panel.add("outlet", panel.add("symbol", panel.add("inlet"), panel.add("r chosen-file")))
    (folder / "test.dac~.pd").write_text(speakers.text())
    (folder / "test.savepanel.pd").write_text(panel.text().replace("connect 1 0 2 0", "connect 1 0 2 1"))


def _with_stand_ins(path):
    return path.read_text().replace(" dac~", " test.dac~").replace(" savepanel;", " test.savepanel;")


def _with_seeds(text):
    seeds = count(1)
    boxes = rf"(#X obj \S+ \S+ (?:{'|'.join(ENTRIES)})(?: [^,;]*)?)(?=[,;])"
    return re.sub(boxes, lambda box: box[1] if "-seed" in box[1] else f"{box[1]} -seed {next(seeds)}", text)


class Visit:
    """A plan of clicks, each at a time in seconds. `record` carries it out."""

    def __init__(self, path, spy=("", "")):
        """`spy` replaces a piece of text in the widgets, to bring out what they show."""
        self.path, self.canvas, self.steps, self.spy = path, read(path), [], spy

    def widgets(self, kind):
        """Those in the main window, on its panel of controls, and in the panel's further window."""
        return [box for canvas in self.canvas.walk() for box in canvas.find(f"unsampled.{kind}")]

    def click(self, at, x, y, pull=0, canvas=None):
        """Presses the button, moves `pull` pixels to the right, and lets go."""
        window = "pd-" + (canvas or self.canvas).name.replace(" ", r"\ ")
        moves = ["vis 1"] * bool(canvas) + [f"mouse {x} {y} 1 0"]
        moves += [f"motion {x + pull} {y} 0"] * bool(pull) + [f"mouseup {x + pull} {y} 1"]
        self.steps += [(at, f"{window} {move}") for move in moves]
        return self

    def press(self, box, at=0, pull=0, aside=0):
        x, y = _centre(box)
        canvas = next(inner for inner in self.canvas.walk() if any(other is box for other in inner.boxes))
        panel = next((other for other in self.canvas.boxes if other.inner is canvas and canvas.face), None)
        if panel:
            x, y = x + panel.x, y + panel.y
        return self.click(at, x + aside, y, pull, None if panel or canvas is self.canvas else canvas)

    def listen(self, at=0):
        return self.press(self.widgets("out~")[0], at)

    def message(self, text, at=0):
        """Clicks the message box, the option or the button that sends this."""
        senders = {" ".join(box.words[2:]): box for box in self.widgets("option") + self.widgets("button")}
        senders |= {box.text: box for box in self.canvas.boxes if box.kind == "msg"}
        return self.press(senders[text], at)

    def switch(self, at=0):
        """Moves the patch's switch to its right."""
        return self.press((self.widgets("switch~") + self.widgets("compare~"))[0], at, aside=8)

    def step(self, number, at=0):
        """Ticks one of a lesson's steps, which count from 1."""
        return self.press(self.widgets("step~")[number - 1], at)

    def drag(self, slider, pixels, at=0):
        return self.press(slider, at, pixels)

    def choose_file(self, path):
        """What the save dialogue will answer."""
        self.steps.append((0, "chosen-file symbol " + re.sub(r"[ ,;]", r"\\\g<0>", str(path))))
        return self

    def record(self, seconds, rate=RATE):
        frames = round(seconds * rate)
        recorder = Patch()
        recorder.add("soundfiler", recorder.add("r files"))
        for side in SIDES:
            recorder.add(f"array define heard{side} {frames}")
            bounded = recorder.add(f"min~ {BROKEN}", recorder.add(f"max~ -{BROKEN}",
                                                                  recorder.add(f"catch~ heard-{side}")))
            recorder.add(f"tabwrite~ heard{side}", bounded, recorder.add("r record"))
        recorder.add("qlist", recorder.message("read score.txt, bang", recorder.add("loadbang")))

        # The wait lets the patch load. DSP stays off until something in the patch turns it on.
        steps = [(0, "record bang"), *sorted(self.steps, key=lambda step: step[0]),
                 (seconds + 0.01, "files write -wave -bytes 4 heard.wav heardleft heardright"),
                 (seconds + 0.01, "pd quit")]
        times = [-0.001] + [at for at, _ in steps]
        score = [f"{1000 * (at - before):g} {line};\n" for before, (at, line) in zip(times, steps)]

        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            library = folder / "unsampled"  # which [declare -path] finds before the installed one
            library.mkdir()
            for file in INSTALLED.iterdir():
                if file.suffix == ".pd":
                    (library / file.name).write_text(_with_stand_ins(file).replace(*self.spy))
                else:
                    (library / file.name).symlink_to(file)
            _stand_ins(library)
            patch = folder / self.path.name
            patch.write_text(_with_seeds(_with_stand_ins(self.path)))
            links = [self.path.with_name(f"{box.words[1]}.pd") for box in self.widgets("link")]
            for neighbour in links:
                (folder / neighbour.name).write_text(_with_stand_ins(neighbour))
            for telemetry in self.path.parent.glob("*.txt"):
                shutil.copy(telemetry, folder)
            (folder / "recorder.pd").write_text(recorder.text())
            (folder / "score.txt").write_text("".join(score))
            console = run_pd(folder / "recorder.pd", "-r", str(rate), "-open", str(patch), folder=folder)
            data = (folder / "heard.wav").read_bytes()
        samples = np.frombuffer(data[-8 * frames:], "<f4").reshape(frames, 2).T.astype(float)
        return Render(samples, rate, console)


def tone_hz(samples, rate=RATE):
    """The pitch of a test tone, twenty times a second, from the times at which it rises through zero."""
    rises = np.flatnonzero((samples[:-1] < 0) & (samples[1:] >= 0)) / rate
    return 20 * np.diff(np.interp(np.arange(rises[0], rises[-1], 1 / 20), rises, np.arange(len(rises))))
