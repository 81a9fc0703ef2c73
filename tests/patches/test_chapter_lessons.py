"""What the lessons on the book's chapters say of their steps."""

import numpy as np
import pytest
from reference.canvas import read
from reference.course import LESSONS
from steps import step, unrest
from support.measure import (band_db, centroid, db, envelope, filtered, onsets, part, peak_hz, rhythm_hz,
                             share)
from visit import Visit

STEPPED = [path for path in LESSONS if read(path).find("unsampled.step~")]


def crest_db(sound):
    return 20 * np.log10(np.abs(sound).max()) - db(sound)


@pytest.mark.parametrize("path", STEPPED, ids=lambda path: path.stem)
def test_every_step_sounds_at_a_safe_volume(path):
    visit, turn = Visit(path).listen(), 2
    numbers = range(len(visit.widgets("step~")), 0, -1)  # the first step is ticked already, so it goes last
    for place, number in enumerate(numbers):
        visit.step(number, at=turn * place)
    heard = visit.record(turn * len(numbers))
    assert heard.console == [] and np.abs(heard.outlets).max() < 0.5
    for place in range(len(numbers)):
        loudest = envelope(part(heard.mid, turn * place + 0.03, turn * (place + 1)), 0.2).max(keepdims=True)
        assert -45 < db(loudest) < -16


def test_ramps_take_the_clicks_from_the_beeps():
    switched, ramped = (step("24-pedestrians", number) for number in (2, 3))
    assert rhythm_hz(ramped, 2, 8) == pytest.approx(5, abs=0.1)
    assert band_db(switched, 100, 1500) > band_db(ramped, 100, 1500) + 15


def test_the_line_adds_a_difference_tone_to_the_busy_tone():
    clean, line = (part(step("25-phone-tones", number), 0, 0.35) for number in (3, 4))
    assert peak_hz(line, 50, 440) == pytest.approx(340, abs=2)
    assert band_db(line, 330, 350) > band_db(clean, 330, 350) + 30


def test_each_key_sends_a_row_and_a_column_and_then_rests():
    sound = step("26-dtmf", 4, 4)
    keys = [part(sound, at, at + 0.1) for at in np.arange(0.16, 3.8, 0.25)]
    assert {round(peak_hz(key, 600, 1000)) for key in keys} <= {697, 770, 852, 941}
    assert {round(peak_hz(key, 1100, 1600)) for key in keys} == {1209, 1336, 1477}
    assert not part(sound, 0.3, 0.38).any()


def test_a_fast_alarm_is_one_tone_with_sidebands():
    slow = step("27-alarms", 1)
    assert [round(peak_hz(part(slow, at, at + 0.2), 400, 1000)) for at in (0.42, 0.67)] == [600, 800]
    assert peak_hz(step("27-alarms", 1, pull=200), 400, 1000) == pytest.approx(700, abs=1)


def test_the_siren_keeps_one_level_until_it_has_a_horn():
    clipped, horn = (step("28-police", number, 4) for number in (2, 3))
    assert peak_hz(part(clipped, 1.8, 1.9), 500, 1600) > 1.8 * peak_hz(part(clipped, 3.8, 3.9), 500, 1600)
    assert unrest(clipped, 0.05) < 0.01 and unrest(horn, 0.05) > 0.2


def test_blows_are_alike_under_an_envelope_and_differ_in_a_resonator():
    sines, resonators = (part(filtered(step("29-telephone-bell", number), 600, 700), 0.3, 1.3)
                         for number in (2, 3))
    assert unrest(sines, 0.05) < 0.02 and unrest(resonators, 0.05) > 0.15


def test_the_wood_groans_and_the_hinge_squeaks():
    wood, hinge, ours = (share(step("32-creaking", number), 1000, 5000) for number in (2, 3, 4))
    assert min(hinge, ours) > 3 * wood


def test_the_books_flames_are_all_bass_and_crackles_raise_the_crest():
    lapping, roar, crackles = (step("34-fire", number, 4) for number in (1, 2, 3))
    assert share(lapping, 0, 100) > 0.85 and share(roar, 0, 100) < 0.5
    assert crest_db(crackles) > 20 > crest_db(roar) + 3


def test_the_bubbles_have_the_pitches_of_drips_and_rise():
    def pitches(number):
        sound = step("35-bubbles", number)
        return np.array([peak_hz(part(sound, at, at + 0.2), 200, 3000) for at in np.arange(0.2, 1.7, 0.333)])
    alike, sized, rising, ours = map(pitches, (1, 2, 3, 4))
    assert alike == pytest.approx(400, abs=5) and sized.max() > 1.3 * sized.min()
    assert ours == pytest.approx(sized, rel=0.2) and all(rising > 1.03 * sized)


def test_a_crowd_of_bubbles_is_brighter_and_steadier_than_three_voices():
    few, crowd = (step("36-running-water", number) for number in (2, 3))
    assert share(few, 2000, 8000) < 0.1 < 0.3 < share(crowd, 2000, 8000)
    assert unrest(crowd, 0.05) < 0.6 * unrest(few, 0.05)


def test_half_full_the_pipe_has_risen_less_than_an_octave_and_the_straight_line_more_than_two():
    straight, pipe = (peak_hz(part(step("37-pouring", number, 3), 2.45, 2.65), 300, 5000, resolution=20)
                      for number in (2, 3))
    assert straight == pytest.approx(2560, rel=0.08) and pipe == pytest.approx(916, rel=0.08)


def test_far_drops_steady_the_rain():
    assert len(onsets(step("38-rain", 1, 5), gap=0.001)) == pytest.approx(60, abs=20)
    near, both = (step("38-rain", number) for number in (2, 3))
    assert unrest(both, 0.02) < 0.5 * unrest(near, 0.02) and centroid(both) < 0.7 * centroid(near)


def test_the_books_hum_beats_and_the_arc_pulses_with_the_steady_one():
    beating, steady, arc = (step("39-electricity", number, 2.5) for number in (1, 2, 3))
    assert unrest(filtered(beating, 80, 120), 0.1) > 0.2 and unrest(steady, 0.1) < 0.01
    assert peak_hz(steady, 20, 1000) == pytest.approx(100, abs=0.2)
    assert rhythm_hz(filtered(arc, 3000, 10000), 30, 150) == pytest.approx(100, abs=0.5)


def test_claps_break_up_the_swell():
    swell, claps = (step("40-thunder", number, 3) for number in (2, 3))
    assert unrest(claps, 0.1) > 2 * unrest(swell, 0.1)


def test_the_contacts_bounce_ever_sooner():
    one, bounces = (np.diff(part(step("42-switches", number, 1), 0.45, 0.55), 10) for number in (2, 3))
    times = onsets(bounces, 0.15, 0.0005)
    assert len(onsets(one, 0.15, 0.0005)) == 1
    assert 1000 * (times - times[0]) == pytest.approx([0, 2, 3.4, 4.4], abs=0.1)


def test_tick_and_tock_differ_and_the_case_rings_below_them():
    bare, cased = (step("43-clocks", number) for number in (2, 3))
    beats = [centroid(filtered(part(bare, at, at + 0.3), 2500, 5000)) for at in (0.3, 0.8)]
    assert sorted(beats) == pytest.approx([3245, 3988], rel=0.05)
    assert share(bare, 200, 1000) < 0.1 and share(cased, 200, 1000) > 0.3


def test_the_motor_spins_up_to_six_pulses_in_each_of_150_turns():
    sound = step("44-motors", 1)
    early, late = (peak_hz(part(sound, at, at + 0.1), 100, 1000) for at in (0.1, 1.75))
    assert early < 500 and late == pytest.approx(900, rel=0.02)


def test_the_fans_tone_is_at_the_blade_rate_and_most_of_its_power_is_air():
    blades, both = (step("46-fans", number) for number in (1, 3))
    assert peak_hz(both, 20, 2000) == pytest.approx(100, abs=0.5)
    assert share(blades, 300, 5000) < 0.1 and share(both, 300, 5000) > 0.5


def test_the_jets_roar_gains_on_its_whine_only_by_lighthills_law():
    def growth(number):
        idle, full = (part(step("47-jet-engine", number, 3, pull), 2) for pull in (-200, 200))
        return band_db(full, 50, 800) - band_db(idle, 50, 800)
    assert abs(growth(2)) < 1 and growth(3) == pytest.approx(80 * np.log10(1 / 0.4), abs=3)


def test_both_helicopters_swish_at_the_blade_rate():
    for number in (3, 4):
        swish = filtered(step("48-helicopter", number, 4), 500, 2000)
        assert db(swish) > -50 and rhythm_hz(swish, 3, 16) == pytest.approx(10.8, abs=0.2)


def test_a_heel_lands_suddenly_and_leaves_a_silence():
    swell, heel = (part(step("49-footsteps", number, 1.5), 0.44) for number in (1, 2))
    assert db(part(swell, 0, 0.05)) < db(swell) - 6 and db(part(heel, 0, 0.05)) > db(heel) + 4
    assert np.abs(part(heel, 0.32, 0.5)).max() < 1e-4


def test_the_cricket_chirps_by_dolbears_law():
    for pull, celsius in ((0, 20), (200, 35)):
        gaps = np.diff(onsets(step("50-insects", 2, pull=pull), gap=0.1)[1:])
        assert 60 / gaps.mean() == pytest.approx(7.2 * celsius - 32, rel=0.02)


def test_a_trill_repeats_its_note_and_a_grammar_does_not():
    def endings(number):
        sound = step("51-birds", number, 4)
        notes = [part(sound, at, at + 0.02) for at in np.arange(0.21, 3.9, 0.5)]
        return [centroid(note) for note in notes if np.abs(note).max() > 1e-3]
    assert np.ptp(endings(2)) < 50 and np.ptp(endings(3)) > 500


def test_a_shot_is_a_short_push_and_only_its_place_gives_it_a_tail():
    shock, burst, placed = (part(step("53-guns", number, 3), 1.9) for number in (1, 2, 3))
    assert np.sum(shock > 1e-4) == pytest.approx(24, abs=2)  # 0.5 ms
    assert np.abs(part(burst, 0.3, 0.6)).max() < 1e-4 < 0.01 < np.abs(part(placed, 0.3, 0.6)).max()


def test_the_roar_darkens_and_debris_comes_down_after_it():
    roar, debris = (step("54-explosions", number) for number in (2, 3))
    assert centroid(part(roar, 1.5)) < 0.5 * centroid(part(roar, 0, 0.3))
    assert band_db(part(debris, 1.5), 1500, 3000) > band_db(part(roar, 1.5), 1500, 3000) + 10
