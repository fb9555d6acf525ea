"""Comparing the final areas with the table."""

from tests.tracker.bubble_tea.aloud import last_turn


def finished(*spent):
    table = last_turn(ben="mango melon anytea green-1")
    table.touch(*spent)
    table.tap("End turn")
    return table


def labels(table):
    return [answer.label for answer in table.summary.questions[0].answers]


def test_a_clean_game_offers_the_check_without_asking_or_being_unsure():
    table = finished("mango", "green-1")
    assert [answer.label for answer in table.summary.doubts[-1].answers] == [
        "They match",
        "Ana's differ",
        "Ben's differ",
    ]
    assert (table.quiet, table.summary.unsure) == (True, False)
    table.reply("They match")
    assert table.summary.doubts == ()


def test_the_wrong_tea_is_put_right_by_one_tap_answers():
    table = finished("mango", "green-1")
    for label in ("Ben's differ", "A tea that was not made", "S milk tea", "A made tea is missing"):
        table.reply(label)
    assert labels(table)[:2] == ["M tea (red, red, green, green)", "S milk tea (green)"]
    for label in ("S tea", "Nothing more"):
        table.reply(label)
    assert (table.game.areas[1].made, table.scores, table.summary.unsure) == (("melon",), [0, 1 + 3], True)
    table.reply("They match")
    assert (table.summary.unsure, len(table.corrections)) == (False, 2)


def test_an_order_moves_from_one_player_to_another():
    table = finished("mango", "green-1")
    for label in ("Ben's differ", "An Order too many", "3-point Order for any", "Nothing more"):
        table.reply(label)
    assert (table.where("anytea"), table.scores) == ("discards:0", [0, 2])
    for label in ("Ana's differ", "An Order is missing", "3-point Order for any"):
        table.reply(label)
    assert table.where("anytea") == "orders:0"


def test_only_what_can_be_wrong_is_offered_and_each_step_can_be_left_or_undone():
    table = finished()
    table.reply("Ana's differ")
    steps = labels(table)
    assert steps == ["A made tea is missing", "An Order too many", "An Order is missing", "Nothing more"]
    table.reply("An Order too many")
    table.reply("None of these")
    assert (labels(table), table.corrections) == (steps, [])
    for _ in range(3):
        table.undo()
    assert (table.quiet, table.summary.unsure) == (True, False)


def test_a_doubt_with_no_true_answer_can_be_left_to_the_last_check():
    table = last_turn(ben="taro red-1 red-2 yellow-1")
    table.touch("red-1")
    table.tap("End turn")
    table.reply("Ben's differ")
    assert table.summary.questions[0].text.startswith("Which tea did Ben make in turn 4?")
    table.reply("None of these")
    assert table.summary.questions[0].text == "What is wrong with Ben's cards on the phone?"


def test_the_check_is_asked_once_a_touch_is_known_to_have_been_forgotten():
    table = last_turn(ben="taro red-1 yellow-1")
    table.touch("taro", "red-1")
    table.tap("End turn")
    table.tap("I did that")
    [question] = table.summary.questions
    assert (question.text.startswith("Some touches were missed."), table.summary.unsure) == (True, True)
    table.reply("They match")
    assert (table.summary.questions, table.summary.unsure, table.scores) == ((), False, [0, 3])
