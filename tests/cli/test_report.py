from rich.console import Console

from teatable.cli.report import report
from tests.tracker.bubble_tea.aloud import last_turn


def test_an_unsure_result_says_what_to_check():
    table = last_turn(ben="melon taro red-1 red-2")
    table.touch("red-1", "red-2")
    table.tap("End turn")
    console = Console(width=200, record=True)
    console.print(report("Bubble Tea", table.summary))
    printed = console.export_text()
    assert "Worth a check: One missed touch could have changed Ben's score." in printed
    assert "still open" not in printed
