"""The player's calls, on the library's own sounds."""

import itertools

import numpy as np
import pytest
from support.boxes import BOXES
from support.measure import db
from support.pd import render, telemetry
from support.player import FULL, KINDS, OK, WRONG, Player, error, library
from support.tables import each

SOURCES = [table for table in BOXES if not table.audio_inlets]


@each(SOURCES)
def test_it_gives_the_samples_that_pd_gives(table):
    rate, blocks, box = 44100, 700, f"{table.name} -seed 1"
    script = [(int(at * rate / 64), message) for at, message in telemetry(table.workout, 1) if at < 1]
    # In Pd a message comes just after the start of its block, which the player's comes at.
    wanted = render(box, blocks * 64 / rate, [(block and (block + 0.01) * 64 / rate, message)
                                              for block, message in script],
                    rate=rate, outlets=max(table.channels, 1)).outlets
    with Player(box, rate) as player:
        pieces, done = [], 0
        for block, message in script:
            pieces.append(player.render(64 * (block - done)))
            player.say(message)
            done = block
        heard = np.hstack(pieces + [player.render(64 * (blocks - done))])
        assert player.complaint() == ""
    assert heard.any() and np.abs(heard - wanted).max() < 1e-6


def test_any_number_of_frames_and_any_reopening_gives_the_same_sound():
    takes = []
    for sizes in ([9000], [1, 0, 63, 64, 65, 7, 800, 8000], [3] * 3000):
        with Player("shore~ -seed 1 -distance 2.5") as player:
            takes.append(np.hstack([player.render(size) for size in sizes]))
    assert db(takes[0]) > -60 and all(np.array_equal(take, takes[0]) for take in takes)


def test_players_at_several_rates_do_not_disturb_each_other():
    def alone(rate):
        with Player("v8~ 3000 -seed 1", rate) as player:
            return player.render(2000)
    with Player("v8~ 3000 -seed 1", 22050) as slow, Player("v8~ 3000 -seed 1", 96000) as fast:
        halves = [player.render(1000) for player in (slow, fast, slow, fast)]
    assert np.array_equal(np.hstack(halves[::2]), alone(22050))
    assert np.array_equal(np.hstack(halves[1::2]), alone(96000)) and halves[0].any()


def test_without_a_seed_no_two_are_alike():
    takes = set()
    for _ in range(4):
        with Player("wind~ 20") as player:
            takes.add(player.render(1000).tobytes())
    assert len(takes) == 4


def test_it_lists_every_sound():
    names = itertools.takewhile(bool, map(library().unsampled_sound_at, itertools.count()))
    assert [name.decode() for name in names] == sorted(table.name for table in BOXES)


@each(BOXES)
def test_it_lists_the_parameters_with_their_units_and_ranges(table):
    with Player(table.name) as player:
        rows = player.parameters()
        assert set(rows) == {row.name for row in table.params + table.verdicts + table.events}
        for row in table.params:
            listed = rows[row.name]
            assert listed.unit.decode() == row.unit
            assert (listed.min, listed.max) == pytest.approx((row.min, row.max))
            assert [listed.choices[i].decode() for i in range(len(row.choices))] == list(row.choices)


def test_the_listed_values_are_those_of_the_box():
    with Player("sand~ -speed 1 2 3 4 -gain -6") as player:
        speed, gain, stone = (player.parameters()[name] for name in ("speed", "gain", "stone"))
        assert (KINDS[speed.kind], speed.values[:speed.count], gain.values[0]) == ("wheels", [1, 2, 3, 4], -6)
        assert (KINDS[stone.kind], stone.count) == ("event", 2)


@each(BOXES)
def test_it_accepts_no_count_that_pd_would_refuse(table):
    with Player(table.name) as player:
        for name, row in player.parameters().items():
            for prefix in ("", "ramp "):
                accepted = [count for count in range(14) if player.send(prefix + name, *[0] * count) == OK]
                player.render(64)
                complaint = player.complaint()
                assert "number" not in complaint or KINDS[row.kind] == "list", complaint
                assert accepted or prefix, name


@pytest.mark.parametrize("name, values, cause", [
    ("rmp", [1], "unknown message 'rmp'; it takes"), ("rpm", [], "'rpm' takes one number, but got 0"),
    ("speed", [1, 2], "one number or four, but got 2"), ("start", [1], "no number"), ("", [], "a name"),
    ("rpm", [np.nan], "NaN"), ("sand 3 gain", [], "perhaps numbers"), ("rpm", [1] * 65, "0 to 64 values"),
    ("solo wings", [], "one of v8"), ("sand rpm", [1], "sand~: unknown message 'rpm'"),
    ("ramp rpm", [1], "a time in ms"), ("ramp start", [1], "cannot be ramped"), ("sand", [], "for that part"),
    ("x" * 300, [], "words")], ids=range(14))
def test_a_wrong_message_is_refused_with_the_cause_and_changes_nothing(name, values, cause):
    with Player("offroad~ -seed 1") as player, Player("offroad~ -seed 1") as untouched:
        assert player.send(name, *values) == WRONG and cause in error()
        assert np.array_equal(player.render(999), untouched.render(999))


@pytest.mark.parametrize("box, message", [
    ("offroad~", "sand gain grains -6"), ("offroad~", "gain v8 -6"), ("offroad~", "solo sand"),
    ("offroad~", "ramp gain v8 -20 10"), ("offroad~", "seed 2"), ("parasail~", "doppler source 5 0 0")])
def test_parts_layers_and_ramps_are_reached(box, message):
    with Player(f"{box} -seed 1") as player, Player(f"{box} -seed 1") as untouched:
        player.say(message)
        if box == "offroad~":
            player.say("speed 9"), untouched.say("speed 9")
        assert not np.array_equal(player.render(24000), untouched.render(24000)) and player.complaint() == ""


@pytest.mark.parametrize("box, ways", [
    ("gearbox~ 9 0.5", [("gear 3",), ("gear", 3)]),
    ("tyres~ 9", [("surface asphalt gravel asphalt snow",), ("surface", 0, 2, 0, 3)])])
def test_a_gear_is_its_own_name_and_each_wheel_has_its_surface(box, ways):
    with Player(f"{box} -seed 1 -{ways[0][0]}") as flagged, Player(f"{box} -seed 1") as usual:
        wanted = flagged.render(4800)
        row = flagged.parameters()[ways[1][0]]
        assert [row.choices[int(i)].decode() for i in row.values[:row.count]] == ways[0][0].split()[1:]
        assert not np.array_equal(wanted, usual.render(4800))
    for way in ways:
        with Player(f"{box} -seed 1") as player:
            assert player.send(*way) == OK and np.array_equal(player.render(4800), wanted)


def test_a_choice_takes_its_name_or_its_index():
    with Player("engine~ -seed 1") as named, Player("engine~ -seed 1") as numbered:
        presets = named.parameters()["preset"]
        other = 1 if presets.values[0] == 0 else 0
        assert named.send(f"preset {presets.choices[other].decode()}") == numbered.send("preset", other) == OK
        assert named.send("preset", 0.5) == named.send("preset steam") == WRONG and "one of" in error()
        heard = named.render(4800)
        assert np.array_equal(heard, numbered.render(4800))
    with Player("engine~ -seed 1") as usual:
        assert not np.array_equal(heard, usual.render(4800))


@pytest.mark.parametrize("box, rate, cause", [
    ("wnid~", 48000, "no sound 'wnid~'; there are"), ("", 48000, "no sound"), ("osc~ 440", 48000, "no sound"),
    ("wind~ -sped 3", 48000, "'sped'"), ("shore~ -sped 3", 48000, "'sped'"), ("wind~", 0, "rate"),
    ("wind~ -channels 4", 48000, "stereo"),
    ("wind~ 3; pd quit", 48000, "cannot hold"), ("gone.pd", 48000, "cannot open the patch 'gone.pd'")])
def test_a_wrong_box_is_refused_with_the_cause_and_is_then_harmless(box, rate, cause):
    player = Player(box, rate)
    assert not player and cause in error()
    assert player.send("speed", 1) == WRONG and not player.render(99).any() and player.parameters() == {}


def test_meters_and_values_can_be_read_back():
    with Player("offroad~ -seed 1") as player:
        assert np.isnan(player.read("v8"))
        for _ in range(2):
            player.say("rpm 99999"), player.say("meter"), player.say("report")
            heard = player.render(24000)
        assert player.read("v8") == pytest.approx(db(heard), abs=3) and player.read("sand") == -100
        assert player.read("rpm") == player.parameters()["rpm"].max


def test_a_sound_that_is_not_rendered_refuses_values_before_events_and_recovers():
    with Player("splash~ -seed 1") as player:
        taken = sum(1 for _ in itertools.takewhile(lambda _: player.send("speed", 0) == OK, range(10**6)))
        assert 10000 < taken < 10**6 and player.send("speed", 0) == FULL and "not being rendered" in error()
        assert player.send("hit", 5) == OK and db(player.render(24000)) > -50
        assert player.send("speed", 0) == OK
