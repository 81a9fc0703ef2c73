"""The running game, with SDL writing its sound to a file at the pace of a sound card."""

import contextlib
import os
import signal
import subprocess
import time

import numpy as np
import pytest
from film.drive import FRAME_SECONDS, GAME, PARTS, RECORDING, Drive
from support.measure import RATE, envelope, octave_db, part

PATIENCE_SECONDS = 120
BYTES_PER_SECOND = RATE * 2 * 4
WIDTH, HEIGHT = 960, 540  # of the window


@contextlib.contextmanager
def playing(program, folder, *options, **environment):
    """Runs the game, and then closes it as the window's button would. It must have had no complaint."""
    environment = {**os.environ, "SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "disk",
                   "SDL_DISKAUDIOFILE": str(folder / "sound.raw"), **environment}
    with open(folder / "errors.txt", "w") as errors:
        game = subprocess.Popen([program, *options], env=environment, stderr=errors)

    def wait_for(condition):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not condition():
            assert game.poll() is None, "the game has ended"
            assert time.monotonic() < deadline, "it never happened"
            time.sleep(0.02)

    try:
        yield wait_for
        game.send_signal(signal.SIGTERM)
        game.wait(PATIENCE_SECONDS)
    finally:
        game.kill()
        print((folder / "errors.txt").read_text())
    assert game.returncode == 0
    complaints = (folder / "errors.txt").read_text()
    assert "ThreadSanitizer" not in complaints and "error" not in complaints and "create" not in complaints


def seconds_heard(folder):
    return (folder / "sound.raw").stat().st_size / BYTES_PER_SECOND


def seconds_driven(text):
    return text.count("\n20;") * FRAME_SECONDS


def test_a_stalled_game_leaves_the_sound_running_and_no_thread_races(tmp_path):
    """The game records into a pipe. While that is full, its thread is stuck in a write."""
    os.mkfifo(tmp_path / "pipe")
    pipe = os.open(tmp_path / "pipe", os.O_RDWR | os.O_NONBLOCK)
    received = bytearray()

    def drain():
        with contextlib.suppress(BlockingIOError):
            received.extend(os.read(pipe, 1 << 20))
        return seconds_driven(received.decode())

    with playing(f"{GAME}-tsan", tmp_path, "--autopilot", "--record", tmp_path / "pipe") as wait_for:
        wait_for(lambda: drain() > 5)
        with contextlib.suppress(BlockingIOError):
            while True:
                os.write(pipe, b"\n")
        stalled_at = seconds_heard(tmp_path)
        wait_for(lambda: seconds_heard(tmp_path) > stalled_at + 1.2)
        before_the_stall = drain()
        wait_for(lambda: drain() > before_the_stall + 0.5)
    os.close(pipe)

    sound = np.fromfile(tmp_path / "sound.raw", "<f4")[::2].astype(float)
    stalled = part(sound, stalled_at + 0.1, stalled_at + 1.1)
    played = Drive(received.decode())
    held = Drive("\n20;".join(received.decode().split("\n20;")[:round(before_the_stall / FRAME_SECONDS)]))
    expected = part(held.hear(0, before_the_stall + 1.1).outlets[0], before_the_stall + 0.1)
    for hertz in (63, 125, 250):
        assert octave_db(stalled, hertz) == pytest.approx(octave_db(expected, hertz), abs=4)
    assert envelope(stalled, 0.05).min() > 0.25 * envelope(stalled, 0.05).mean()
    blocks = stalled[:len(stalled) // 64 * 64].reshape(-1, 64)
    assert len(np.unique(blocks, axis=0)) == len(blocks), "no buffer is played twice"

    assert list(played.times("start")) == list(Drive(RECORDING.read_text()).times("start"))


@contextlib.contextmanager
def display(folder):
    reading, writing = os.pipe()
    options = ["-displayfd", str(writing), "-screen", "0", f"{WIDTH}x{HEIGHT}x24", "-fbdir", folder]
    server = subprocess.Popen(["Xvfb", "-noreset", *options], pass_fds=[writing], stderr=subprocess.DEVNULL)
    os.close(writing)
    try:
        with open(reading) as number:
            yield f":{int(number.readline())}"
    finally:
        server.terminate()
        server.wait()


def lit_meters(folder):
    """The parts whose bars show on the screen."""
    screen = np.fromfile(folder / "Xvfb_screen0", np.uint8)[-4 * WIDTH * HEIGHT:].reshape(HEIGHT, WIDTH, 4)
    return {name for row, name in enumerate(PARTS) if screen[64 + 16 * row, 110, :3].min() == 255}


def test_the_keyboard_drives_and_the_meters_follow(tmp_path):
    record = tmp_path / "drive.txt"
    record.touch()

    def latest(name):
        whole_lines = record.read_text().rpartition("\n")[0].splitlines()
        return [float(line[:-1].split()[1]) for line in whole_lines if line.startswith(f"{name} ")][-1]

    with display(tmp_path) as screen:
        def keys(*words):
            subprocess.run(["xdotool", *words], env={**os.environ, "DISPLAY": screen}, check=True, timeout=60)

        with playing(GAME, tmp_path, "--record", record, SDL_VIDEODRIVER="x11", DISPLAY=screen,
                     SDL_RENDER_DRIVER="software", SDL_FRAMEBUFFER_ACCELERATION="0") as wait_for:
            wait_for(lambda: seconds_driven(record.read_text()) > 0.2)
            wait_for(lambda: lit_meters(tmp_path) - {"drone"} == {"shore"})
            keys("search", "--name", "beach-drive", "windowfocus", "--sync", "keydown", "Up")
            wait_for(lambda: latest("airspeed") > 6)
            wait_for(lambda: lit_meters(tmp_path) >= {"v8", "sand"})
            keys("keydown", "Left")
            wait_for(lambda: latest("heading") < -10)
            keys("keyup", "Left", "keyup", "Up", "keydown", "Down")
            wait_for(lambda: latest("airspeed") < 0.2)

    drive = Drive(record.read_text())
    assert list(drive.chapters) == ["keyboard"]
    assert len(drive.times("start")) == 1 and len(drive.times("pulse")) > 4
