"""What the class on engines says of each of its steps."""

import pytest
from steps import step, unrest
from support.measure import band_db, centroid, db, part, peak_hz, rhythm_hz


def line_db(sound, hertz):
    return band_db(sound, hertz - 4, hertz + 4, resolution=1)


def test_four_cylinders_fire_four_times_in_a_cycle_and_noise_makes_them_differ():
    one, four, rough = (step("45a-pulses", number) for number in (1, 2, 3))
    assert rhythm_hz(one, 5, 15) == pytest.approx(10, abs=0.2)
    assert peak_hz(four, 5, 500) == pytest.approx(40, abs=0.2)
    assert unrest(four, 0.025) < 0.01 and unrest(rough, 0.025) > 0.1


def test_half_orders_come_with_a_weak_cylinder_or_uneven_gaps():
    even, weak, twin = (step("45b-orders", number) for number in (2, 3, 4))
    assert line_db(even, 60) < line_db(even, 80) - 60
    assert all(line_db(sound, 60) > line_db(sound, 80) - 20 for sound in (weak, twin))


def test_the_pipe_lifts_odd_multiples_of_its_resonance_and_the_silencer_takes_the_treble():
    bare, piped, silenced = (step("45d-pipes", number) for number in (1, 2, 3))
    first, second, third = (line_db(piped, hertz) - line_db(bare, hertz) for hertz in (60, 120, 180))
    assert min(first, third) > second + 8
    assert centroid(silenced) < 0.8 * centroid(piped)


def test_load_changes_only_the_level_at_first_and_then_the_brightness_too():
    def brightening(number):
        light, heavy = (part(step("45e-load", number, 1, pull), 0.3) for pull in (-200, 200))
        assert db(heavy) > db(light) + 8
        return centroid(heavy) / centroid(light)
    assert brightening(1) == pytest.approx(1, abs=0.02) and brightening(2) > 2


def test_both_starters_chug_at_the_rate_of_the_compressions():
    assert peak_hz(step("45f-starter", 1), 100, 2000) == pytest.approx(533, abs=1)
    for number in (3, 4):
        assert rhythm_hz(step("45f-starter", number, 4), 3, 10) == pytest.approx(6.67, abs=0.4)


def test_the_pitch_follows_the_road_in_one_gear_and_drops_at_a_shift():
    def change(number):
        sound = step("45g-gears", number, 5)
        return peak_hz(part(sound, 4.6, 4.85), 50, 130) / peak_hz(part(sound, 4.2, 4.45), 50, 210)
    assert change(1) == pytest.approx(1.09, abs=0.06) and change(2) == pytest.approx(0.61, abs=0.05)
