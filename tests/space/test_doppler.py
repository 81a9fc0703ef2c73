"""doppler~ against the physics of sound in open air."""

import numpy as np
import pytest
from placing import HZ, SOUND_MPS, along_y, cents, place, reports, splatter_db
from support.measure import RATE, band_db, db, part, peak_hz, spectrum


@pytest.mark.parametrize("rate", (44100, 96000))
@pytest.mark.parametrize("source_mps, listener_mps",
                         [(-30, 0), (30, 0), (0, 30), (0, -30), (-30, 30), (30, 30)])
def test_pitch_follows_theory(source_mps, listener_mps, rate):
    script = reports("source", along_y(190, source_mps), 3) + reports("listener", along_y(0, listener_mps), 3)
    heard = peak_hz(part(place("-near 300", 3, script, rate=rate).mid, 1.5, rate=rate), 700, 1400, rate)
    assert abs(1200 * np.log2(heard / (HZ * (SOUND_MPS + listener_mps) / (SOUND_MPS + source_mps)))) < 0.5


def test_a_change_of_speed_is_heard_when_its_sound_arrives():
    script = reports("source", lambda t: (0, 200 - 30 * max(t - 1, 0), 0), 3)
    pitch = cents(part(place("-near 300", 3, script).mid, 0.7))
    halfway = 0.73 + np.argmax(pitch > 79) / 100
    assert halfway == pytest.approx(1 + 200 / SOUND_MPS + 0.16, abs=0.03)


@pytest.mark.parametrize("name", ("source", "listener"))
@pytest.mark.parametrize("frame_hz", (30, 50, 60, 120))
def test_the_frame_rate_leaves_no_sidebands(name, frame_hz):
    sound = place("-near 300", 3, reports(name, along_y(120, -30), 3, frame_hz), hertz=4000)
    hertz, power = spectrum(part(sound.mid, 1), resolution=2)
    assert 10 * np.log10(power[np.abs(hertz - hertz[power.argmax()]) > 15].max() / power.max()) < -60


@pytest.mark.parametrize("frame_hz", (9, 30, 60, 120))
def test_jitter_does_not_make_it_warble(frame_hz):
    sound = place("-near 300", 6, reports("source", along_y(200, -30), 6, frame_hz, jitter=0.003))
    pitch = cents(part(sound.mid, 1.5), HZ * SOUND_MPS / (SOUND_MPS - 30))
    assert abs(pitch.mean()) < 0.3 and pitch.std() < (1.5 if frame_hz >= 30 else 3)


def test_far_from_the_origin_it_is_as_steady():
    script = [(0, "listener 0 20000 0")] + reports("source", along_y(20120, -30), 3)
    pitch = cents(part(place("-near 300", 3, script).mid, 1), HZ * SOUND_MPS / (SOUND_MPS - 30))
    assert np.abs(pitch).max() < 0.5


def test_sound_takes_its_time():
    click = np.zeros(RATE)
    click[4800] = 1
    for metres in (0, 10, 200):
        arrival = np.abs(place(f"-source 0 {metres} 0", 1, sound=click).mid).argmax() - 4800
        assert 0 <= arrival - metres / SOUND_MPS * RATE <= 64 + 6


def test_level_falls_6_db_for_each_doubling_beyond_near():
    levels = [db(part(place(f"-near 2 -source 0 {metres} 0", 1, hertz=200).mid, 0.5))
              for metres in (0, 1, 2, 4, 8, 128)]
    assert levels == pytest.approx(-12.04 - 6.02 * np.array([0, 0, 0, 1, 2, 6]), abs=0.1)


@pytest.mark.parametrize("metres, hertz", [(10, 14000), (30, 7800), (100, 4000), (300, 2000)])
def test_the_air_is_3_db_down(metres, hertz):
    low, high = (db(part(place(f"-far 500 -source 0 {metres} 0", 1.2, hertz=tone).mid, 1))
                 for tone in (100, hertz))
    cubic_loss_db = 1.5 if hertz > 10000 else 0.2  # at most, from reading between two frames
    assert -3.3 - cubic_loss_db < high - low < -2.5


@pytest.mark.parametrize("flags, side", [
    ("-source 5 0 0", 1), ("-source -5 0 0", -1), ("-source 0 5 0", 0), ("-source 0 0 5", 0),
    ("-source 0 5 0 -heading 90", -1), ("-source 0 5 0 -heading -450", 1), ("-listener 1 0 0 -near 50", -1)])
def test_direction_gives_the_pan(flags, side):
    left, right = place(flags, 0.3).outlets
    assert db(right) - db(left) == pytest.approx(14.5 * side, abs=2 if side else 0.01)


def test_the_head_turns_the_short_way():
    left, right = part(place("-source 5 0 0 -heading 359", 1, [(0.5, "heading 1")]).outlets, 0.4)
    assert np.abs(left).max() < 0.2 * np.abs(right).max()


def test_it_fades_out_towards_far_and_is_silent_beyond():
    sound = place("-far 60 -near 30", 3, reports("source", along_y(20, 30), 3))
    assert part(sound.mid, 1.5, 1.6).any() and not part(sound.outlets, 1.8).any() and splatter_db(sound) < -70


def test_far_is_held_to_its_value_at_creation():
    assert place("-far 1000 -source 0 700 0", 2.5).mid.any()
    assert not place("-far 100 -source 0 150 0", 1, "far 1000").outlets.any()


@pytest.mark.parametrize("far", (10, 300))
def test_nothing_old_is_heard_when_it_comes_back_into_range(far):
    time = np.arange(3 * RATE) / RATE
    tones = 0.5 * np.sin(2 * np.pi * time * np.where(time < 1.5, 400, HZ))
    script = [(at, f"source 0 {share * far} 0") for at, share in ((0, 0.7), (1, 3), (2, 0.7))]
    sound = place(f"-near 300 -far {far}", 3, script, tones)
    back = part(sound.mid, 1.9)
    assert band_db(back, 300, 500) < db(back) - 70 and splatter_db(sound) < -70


@pytest.mark.parametrize("streaming", (False, True))
@pytest.mark.parametrize("name, metres", [("source", 80), ("listener", -80), ("source", 14)])
def test_a_teleport_crossfades(name, metres, streaming):
    start = np.sign(metres) * 10
    script = reports(name, lambda t: (0, start if t < 1 else metres, 0), 2, 60 if streaming else 1)
    sound = place("-near 100", 2, script)
    assert np.abs(cents(part(sound.mid, 1.07))).max() < 0.5 and splatter_db(sound) < -70
    assert band_db(part(sound.mid, 0.5, 1.5), 0, 0.95 * HZ) < db(sound.mid) - 35


@pytest.mark.parametrize("mps", (0, -30, 30))
def test_after_a_teleport_the_pitch_is_that_of_the_new_motion(mps):
    script = reports("source", lambda t: (0, 50 - 30 * t if t < 1 else 100 + mps * (t - 1), 0), 2)
    sound = place("-near 200", 2, script)
    assert np.abs(cents(part(sound.mid, 1.07), HZ * SOUND_MPS / (SOUND_MPS + mps))).max() < 3


@pytest.mark.parametrize("name", ("source", "listener"))
@pytest.mark.parametrize("where", [along_y(30, -30), along_y(340, -343), along_y(900, -1000),
                                   lambda t: (0, 250 - 200 * t * t, 0)])
def test_a_pass_through_the_head_at_any_speed_stays_bounded(name, where):
    sound = place("", 3, reports(name, where, 2) + [(2, f"{name} 0 0 0")])
    assert np.abs(sound.outlets).max() < 0.6
    assert db(part(sound.mid, 2.5)) == pytest.approx(-12.04, abs=0.1)


def test_wild_positions_stay_bounded_in_the_smallest_memory():
    rng = np.random.default_rng(1)
    script = [(at, "{} {} {} {}".format(rng.choice(["source", "listener"]), *rng.normal(0, 0.4, 3)))
              for at in rng.uniform(0, 2, 1500)]
    assert 0.1 < np.abs(place("-far 1", 2, script).outlets).max() < 0.6
