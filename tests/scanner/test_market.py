import random

import pytest

from teatable.scanner.facts import Lifted, Placed, Touched
from tests.scanner.pads import A, B, C, D, Pads


@pytest.fixture(params=[15, 100, 300])
def pads(request):
    """A has lain on pad 1 for a while."""
    pads = Pads(request.param)
    assert pads.sweep({1: [A]}, 5) == [Placed(A, 1, 0)]
    return pads


def test_a_tag_needs_two_sightings_and_is_dated_from_the_first():
    pads = Pads()
    assert pads.play("a.", pad=1) == []
    assert pads.play("a", pad=1) == [Placed(A, 1, 0)]


@pytest.mark.parametrize("between", ["...", "f" * 30, "p" * 30])
def test_sightings_far_apart_do_not_add_up(between):
    assert Pads().play(f"a{between}" * 5, pad=1) == []


def test_strays_do_not_move_a_tag_even_while_its_own_pad_misses_it(pads):
    for _ in range(10):
        assert pads.sweep({1: [A], 2: [A]}) + pads.sweep({2: [A]}) + pads.sweep({1: [A]}, 3) == []


def test_a_stray_that_is_heard_first_does_not_win():
    pads = Pads()
    assert pads.sweep({1: [A], 2: [A]}, 2) + pads.sweep({2: [A]}, 9) == [Placed(A, 2, 0)]


def test_a_tag_that_two_pads_keep_hearing_settles_on_the_better_one():
    pads, chance = Pads(), random.Random(1)
    facts = pads.sweep({1: [A]}, 2)
    for _ in range(500):
        facts += pads.sweep({1: [A] * (chance.random() < 0.4), 2: [A] * (chance.random() < 0.94)})
    assert [fact.pad for fact in facts] == [1, 2]


def test_a_real_move_is_placed_again(pads):
    moved_at = pads.now
    assert pads.sweep({2: [A]}, 60)[-1] == Placed(A, 2, moved_at)
    assert pads.scanner.lying() == {A: 2}


def test_a_lift_takes_600_ms_and_is_dated_from_the_last_sighting(pads):
    last_at = pads.now - pads.period
    assert pads.sweep({}, 550 // pads.period) == []
    assert pads.sweep({}, 600 // pads.period - 550 // pads.period) == [Lifted(A, last_at)]


def test_one_sighting_undoes_a_lift_but_only_shortly_after(pads):
    pads.sweep({}, 600 // pads.period)
    back_at = pads.now
    assert pads.sweep({1: [A]}) == [Placed(A, 1, back_at)]
    pads.sweep({}, 5000 // pads.period)
    assert pads.sweep({1: [A]}) == []


def test_a_stray_during_a_false_lift_is_not_a_move():
    pads = Pads(300)
    pads.sweep({1: [A]}, 3)
    assert pads.sweep({2: [A]}, 2) + pads.sweep({1: [A]}) == [Lifted(A, 600), Placed(A, 1, 1500)]


@pytest.mark.parametrize("mark", "fpd-")
def test_a_dead_pad_lifts_nothing(pads, mark):
    assert pads.play(mark * 300 + ".a", pad=1) == []


def test_a_tag_leaves_a_dead_pad_for_a_move_but_not_for_strays(pads):
    pads.play("f" * 100, pad=1)
    assert pads.play("aa....." * 5, pad=2) == []
    moved_at = pads.now
    assert pads.play("a" * 6, pad=2) == [Placed(A, 2, moved_at)]


def test_a_touch_lifts_the_tag_first(pads):
    assert pads.scan(0, A) == [Lifted(A, pads.now - pads.period), Touched(A, pads.now)]
    assert pads.sweep({}, 60) == []


def test_a_tag_is_placed_while_its_stay_on_the_counter_runs_out():
    pads = Pads()
    pads.play("a")
    assert pads.sweep({1: [A]}, 2, pads=(0, 1)) == [Placed(A, 1, 100)]
    assert pads.scanner.lying() == {A: 0}
    assert pads.sweep({1: [A]}, 10, pads=(0, 1)) == []
    assert pads.scanner.lying() == {A: 1}


def test_what_changed_during_a_crash_comes_out_as_facts():
    pads, new = Pads(300), "E00401500000000D"
    pads.scanner.restore({A: 1, B: 2, C: 2, "88776655": 77})
    facts = pads.sweep({1: [A, new], 3: [C]}, 10)
    assert [fact for fact in facts if fact.uid != C] == [Placed(new, 1, 0), Lifted(B, 0)]
    assert pads.scanner.lying() == {A: 1, new: 1, C: 3}


def full_column(period=300):
    pads = Pads(period)
    pads.sweep({1: [A, B], 2: [C, D]}, 3)
    return pads


def test_many_tags_that_go_at_once_are_lifting_until_they_are_lifted():
    pads = full_column()
    assert (pads.sweep({}), pads.scanner.lifting) == ([], {A, B, C, D})
    assert (len(pads.sweep({})), pads.scanner.lifting) == (4, set())


@pytest.mark.parametrize(("uids", "status"), [((A, B), "ok"), ((), "fault")])
def test_a_sighting_or_a_failed_pad_ends_lifting(uids, status):
    pads = full_column()
    pads.sweep({})
    assert (pads.scan(1, *uids, status=status), pads.scanner.lifting) == ([], set())


def test_one_empty_pad_is_not_lifting():
    pads = full_column()
    pads.sweep({2: [C, D]})
    assert pads.scanner.lifting == set()
