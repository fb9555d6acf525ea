import random
from itertools import combinations, product

import pytest

from teatable.scanner.facts import Met, Touched
from tests.scanner.pads import A, B, C, Pads

PERIODS = [15, 100, 300]


def test_one_sighting_is_a_touch_even_in_a_partial_scan():
    pads = Pads()
    assert pads.scan(0, A, B, status="partial") == [Touched(A, 0, (B,)), Touched(B, 0, (A,))]
    assert pads.scan(0, B, A) == []


def test_tags_that_first_share_a_scan_later_meet_once():
    pads = Pads()
    pads.scan(0, A)
    assert pads.scan(0, B) == [Touched(B, 0)]
    assert pads.scan(0, A, B, C) == [Touched(C, 0, (A, B)), Met((A, B, C), 0)]
    assert pads.scan(0, A, B, C) == []


def test_tags_meet_anew_in_a_new_stay():
    pads = Pads()
    pads.scan(0, A, B)
    pads.play("a" * 15)
    assert pads.scan(0, B) == [Touched(B, 1500)]
    assert pads.scan(0, A, B) == [Met((A, B), 1500)]


@pytest.mark.parametrize(("period", "misses"), [(15, 60), (100, 9), (300, 4), (305, 4)])
def test_a_flicker_is_not_leaving(period, misses):
    assert Pads(period).play("a" + "." * misses + "a") == [Touched(A, 0)]


@pytest.mark.parametrize("period", [*PERIODS, 200, 297, 320, 400, 500, 700])
def test_a_piece_away_for_a_second_and_a_half_touches_again(period):
    assert len(Pads(period).play("a" + "." * (1500 // period) + "a")) == 2


@pytest.mark.parametrize("period", PERIODS)
def test_it_does_so_whichever_two_lines_of_the_gap_are_spoilt(period):
    scans = 1500 // period
    for places, marks in product(combinations({0, 1, scans // 2, scans - 2, scans - 1}, 2), product("dp-", repeat=2)):
        spoilt = dict(zip(places, marks, strict=True))
        gap = "".join(spoilt.get(at, ".") for at in range(scans))
        assert len(Pads(period).play(f"a{gap}a")) == 2, gap


@pytest.mark.parametrize("period", PERIODS)
@pytest.mark.parametrize("mark", "fpd-")
def test_seconds_of_failed_scans_are_not_absence_and_the_tag_is_still_heard_after(period, mark):
    pads = Pads(period)
    assert pads.play("a." + mark * (4000 // period) + ".a") == [Touched(A, 0)]
    assert pads.scanner.lying() == {A: 0}


def test_recovery_time_between_brief_faults_is_not_absence():
    assert Pads(300).play("a" + "ff." * 8 + "a") == [Touched(A, 0)]


def test_a_restart_is_not_absence():
    pads = Pads(300)
    pads.play("a.--")
    pads.restart()
    assert pads.play("..a") == []


def test_five_misses_end_a_stay_even_between_restarts():
    pads = Pads(300)
    for scans in ("a..", "."):
        pads.play(scans + "--")
        pads.restart()
    assert [fact.uid for fact in pads.play("..a")] == [A]


@pytest.mark.parametrize("jump", [3_600_000, -3_600_000])
def test_a_jump_of_the_hosts_clock_is_not_absence(jump):
    pads = Pads()
    pads.play("a..")
    pads.now += jump
    assert pads.play("..a") == []


def test_a_very_slow_pad_still_lets_go():
    assert len(Pads(1500).play("a...a")) == 2


def test_a_resting_piece_outlasts_ten_minutes_of_dropouts():
    chance = random.Random(1)
    script = chance.choices("a.pd", [84, 12, 2, 2], k=6000)
    assert len(Pads().play(script)) == 1


def test_the_end_of_a_stay_counts_as_a_change_and_a_flicker_does_not():
    pads = Pads()
    pads.play("a")
    before = pads.scanner.changes
    pads.play("a..aa")
    assert pads.scanner.changes == before
    pads.play("." * 10)
    assert pads.scanner.changes > before
    assert pads.scanner.lying() == {}


def test_pieces_still_there_after_a_crash_do_not_touch_again():
    pads = Pads()
    pads.now = 90_000
    pads.scanner.restore({A: 0, B: 0})
    assert pads.play("..") + pads.scan(0, A, B) == []
    assert pads.play("." * 15 + "a") == [Touched(A, 91_700)]
