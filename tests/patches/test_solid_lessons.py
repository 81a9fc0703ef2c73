"""What the lessons on solid~ say of the book's method and of the external."""

import numpy as np
import pytest
from support.measure import db, filtered, onsets, part, peak_hz, rhythm_hz, share
from support.pd import ROOT
from visit import Visit


def both(name, seconds):
    """The external and the book's patch."""
    path = ROOT / f"examples/course/{name}.pd"
    sounds = [visit.listen(at=0.1).record(seconds).mid for visit in (Visit(path), Visit(path).switch())]
    assert all(-45 < db(sound) < -16 and np.abs(sound).max() < 0.5 for sound in sounds)
    return sounds


def test_the_books_ball_has_the_timing_and_no_click():
    ours, book = both("30-bouncing", 2)
    gaps = np.diff(onsets(book, 0.02, 0.05)[1:5])
    assert gaps[1:] / gaps[:-1] == pytest.approx([0.9, 0.9], abs=0.02)
    assert share(book, 0, 300) > 0.85 and share(ours, 300, 20000) > 0.6


def test_the_books_can_is_a_chord_and_ours_throbs():
    ours, book = both("31-rolling", 8)
    assert sum(share(book, 0.96 * hertz, 1.04 * hertz) for hertz in (359, 426, 1748, 3000)) > 0.6
    assert rhythm_hz(ours, 1, 20) == pytest.approx(4.4, abs=0.15)


def test_the_books_buzz_lasts_as_long_as_its_tone():
    ours, book = both("33-boing", 2)

    def buzz_lost(sound):
        early, late = (db(part(filtered(sound, 2000, 8000), at, at + 0.1)) - db(part(sound, at, at + 0.1))
                       for at in (0.2, 1.1))
        return early - late

    assert peak_hz(ours, 40, 200) == pytest.approx(82, abs=1)
    assert buzz_lost(book) < 4 and buzz_lost(ours) > 12
