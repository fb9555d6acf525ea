"""Legal games that one forgotten touch would turn into another legal game, with another score."""

import pytest

from tests.tracker.bubble_tea.aloud import both_layouts, last_turn

CLOSE_CALL = "One missed touch could have changed Ben's score."
FOUR_REDS = "red-1 red-2 red-3 red-4"


def finished(layout, holds, touches):
    table = last_turn(layout, ben=holds)
    table.touch(*touches.split())
    table.tap("End turn")
    assert (table.summary.phase, table.quiet) == ("over", True)
    return table


@both_layouts
@pytest.mark.parametrize(
    ("holds", "touches"),
    [
        pytest.param("melon taro red-1 red-2", "red-1 red-2", id="one more pearl would pay for another tea"),
        pytest.param("melon peach red-1 red-2", "melon red-1 red-2", id="the tea could be payment for a better one"),
        pytest.param(f"mango anytea {FOUR_REDS}", "mango red-1 red-2", id="an Order could be in the swap"),
    ],
)
def test_the_result_is_unsure_until_checked_and_nothing_is_asked(layout, holds, touches):
    table = finished(layout, holds, touches)
    assert (table.summary.unsure, table.summary.doubts[-1].text.startswith(CLOSE_CALL)) == (True, True)
    table.reply("They match")
    assert (table.summary.unsure, table.summary.doubts) == (False, ())


@both_layouts
@pytest.mark.parametrize(
    ("holds", "touches"),
    [
        pytest.param(f"mango melon {FOUR_REDS}", "mango red-1 red-2", id="the tea could only pay for a worse one"),
        pytest.param("melon red-1 red-2", "red-1 red-2", id="no other tea is held"),
        pytest.param("mango anytea red-1 red-2", "mango red-1 red-2", id="the pearl limit was not reached"),
        pytest.param(f"mango order8 {FOUR_REDS}", "mango red-1 red-2", id="the Order scores nothing"),
    ],
)
def test_the_result_is_sure_when_no_one_touch_is_likely_to_change_it(layout, holds, touches):
    table = finished(layout, holds, touches)
    assert (table.summary.unsure, CLOSE_CALL in table.summary.doubts[-1].text) == (False, False)
