"""The lessons show what they say."""

import numpy as np
import pytest
from reference.canvas import read
from reference.course import COURSE, LESSONS, course_index
from scipy import signal
from scipy.io import wavfile
from support.measure import RATE, band_db, centroid, db, envelope, onsets, part
from visit import Visit, tone_hz


def lesson(name):
    return Visit(next(path for path in LESSONS if name in path.stem))


def slider(visit, name):
    return next(box for box in visit.canvas.find("unsampled.slider") if box.words[2] == name)


def test_the_lessons_are_chained_and_end_with_something_to_try():
    for index, path in enumerate(LESSONS):
        canvas = read(path)
        neighbours = LESSONS[max(index - 1, 0):index] + LESSONS[index + 1:index + 2]
        links = sorted(canvas.find("unsampled.link"), key=lambda link: link.x)
        assert [link.words[1] for link in links] == [near.stem for near in (*neighbours, COURSE)]
        assert any("Try this" in box.words for box in canvas.find("cnv"))


def test_the_index_leads_to_every_lesson():
    assert [link.words[1] for link in read(COURSE).find("unsampled.link")] == [path.stem for path in LESSONS]
    assert COURSE.read_text() == course_index(LESSONS), "run `make reference`"


def test_a_lesson_takes_the_place_of_the_index():
    visit = Visit(COURSE)
    visit.steps += [(0.05, f"pd-{path.name} vis 1") for path in (COURSE, LESSONS[0])]
    console = visit.press(visit.widgets("link")[0]).record(0.1).console
    assert console and all(f"{COURSE.name}: no such object" in line for line in console)


def test_the_test_rig_stays_between_200_and_400_hz():
    pitch = tone_hz(lesson("test-rig").listen().record(11).mono)
    assert 199 < pitch.min() < 215 and 280 < pitch.max() < 401


def fault(row, seconds):
    """Both sides of the original, and then of the mended version."""
    visit = lesson("faults")
    [chooser] = visit.canvas.find("vradio")
    side = int(chooser.words[1])
    visit.click(0, chooser.x + side // 2, chooser.y + side * row + side // 2).listen().switch(at=2 + seconds)
    heard = visit.record(2.2 + 2 * seconds).outlets
    return part(heard, 2, 2 + seconds), part(heard, 2.2 + seconds)


def test_the_original_has_no_lag_between_its_sides():
    original, mended = fault(0, 5)
    assert np.abs(tone_hz(original[0])[:90] - tone_hz(original[1])[:90]).max() < 1
    left, right = tone_hz(mended[0]), tone_hz(mended[1])
    assert np.abs(left[:70] - right[18:88]).max() < 3 < np.abs(left[:70] - right[:70]).max()  # 0.9 s


@pytest.mark.parametrize("row, seconds, least, most", [(1, 1, 30, 42), (2, 12, 4, 10), (5, 10, 14, 20)],
                         ids=("polarity", "sample rate", "level"))
def test_mending_a_fault_brings_back_what_it_lost(row, seconds, least, most):
    original, mended = fault(row, seconds)
    assert least < db(mended) - db(original) < most


def test_one_low_pass_gives_a_rougher_gust_than_two():
    original, mended = (np.diff(tone_hz(heard[0])).std() for heard in fault(3, 5))
    assert mended > 2 * original


def test_unbounded_squalls_tear_holes_in_the_whistle():
    levels = (envelope(heard[0], 0.05) for heard in fault(4, 8))
    original, mended = (np.percentile(level, 90) / np.percentile(level, 10) for level in levels)
    assert original > 5 * mended


def test_the_burble_is_in_one_bank_and_in_unequal_pipes_but_not_in_equal_ones():
    visit = lesson("v8-burble").listen()
    for at, step in enumerate(("balance -1, mismatch 0", "balance 0, mismatch 0", "balance 0, mismatch 1")):
        visit.message(step, at=3 * at)
    heard = visit.record(9).mono
    steps = (part(heard, at + 1, at + 3) for at in (0, 3, 6))
    one, equal, unequal = (band_db(step, 54, 106) - band_db(step, 154, 166) for step in steps)
    assert min(one, unequal) > equal + 40


def test_the_level_holds_and_the_edge_dies_away():
    def fall(solo):
        heard = lesson("levels-and-edges").message(solo).listen().record(3).mid
        return db(part(heard, 0.2, 0.6)) - 10 * np.log10(np.mean(part(heard, 2.5) ** 2) + 1e-20)
    assert abs(fall("solo level")) < 4 and fall("solo edge") > 15


def test_one_wheel_times_four_is_6_db_above_four_wheels():
    heard = lesson("four-voices").listen().switch(at=5).record(10).mono
    assert db(part(heard, 1, 5)) - db(part(heard, 6)) == pytest.approx(6, abs=1.5)


def test_the_cured_knock_is_lower_and_quieter():
    def knock(*cures):
        visit = lesson("tuning")
        for text in ("solo knock", *cures):
            visit.message(text)
        return visit.listen().record(3).mid
    lower, quieter, shorter = "pitch knock -2", "gain knock -3", "length knock 0.7"
    assert centroid(knock(lower)) < 0.6 * centroid(knock())
    assert db(knock(quieter)) < db(knock()) - 5 and db(knock(shorter)) < db(knock()) - 2


def saved(visit, path, seconds, rate=RATE):
    """Presses record. Returns the file's samples, and what the loudspeakers got."""
    [record] = visit.canvas.find("bng")
    heard = visit.choose_file(path).press(record).record(seconds, rate)
    file_rate, samples = wavfile.read(path)
    assert heard.console == [] and file_rate == rate
    return samples.T / 2**31, heard.outlets


def likeness(piece, whole):
    """The best correlation of a piece with any stretch of the whole. Differences weigh the treble in."""
    piece, whole = np.diff(piece), np.diff(whole)
    energies = signal.fftconvolve(whole**2, np.ones(len(piece)), "valid") + 1e-12
    return (signal.correlate(whole, piece, "valid") / np.sqrt(energies * (piece @ piece))).max()


@pytest.mark.parametrize("rate", (44100, 96000))
def test_the_saved_file_holds_the_splash_that_was_heard(tmp_path, rate):
    samples, heard = saved(lesson("save-a-wav"), tmp_path / "my splash, take 1.wav", 4, rate)
    assert samples.shape == (2, 3 * rate) and not np.array_equal(*samples)
    assert likeness(samples[0, rate // 10:], heard[0]) > 0.999  # after the loudspeakers have faded in
    assert onsets(samples[0], rate=rate)[0] < 0.1


@pytest.mark.parametrize("rate", (44100, 48000))
def test_the_loop_has_no_seam_unless_the_fade_is_taken_away(tmp_path, rate):
    def join(visit):
        """How well the 10 ms around the join match an unbroken stretch of the live sound."""
        loop, heard = saved(visit, tmp_path / "loop.wav", 10, rate)
        assert len(loop) == 4 * rate and abs(db(loop[:rate]) - db(loop[rate:])) < 6
        assert likeness(heard[0, 6 * rate:], np.tile(loop, 2)) > 0.99999  # it is played as saved
        return likeness(np.roll(loop, rate // 200)[:rate // 100], heard[0, :4 * rate])
    cut = lesson("seamless-loop")
    assert join(lesson("seamless-loop")) > 0.999
    assert join(cut.drag(slider(cut, "fade"), -200)) < 0.9
