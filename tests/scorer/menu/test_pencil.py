"""What a pencil can do, with two buttons."""

import pytest

from tests.support.table import Table
from vision.read.reading import Doubt


@pytest.mark.parametrize("second", ["135", "234"], ids=["a roll", "a farkle"])
def test_throwing_again_is_the_first_row_and_the_earlier_keep_stands(second):
    table = Table().throw("111234").lift("234").throw(second).hold("roll").bank()
    assert "Ann throws again" in table.calls[-1]
    assert table.lift(second).throw("556").bank().scores == [1100, 0]


def test_a_whole_turn_is_written_down_and_called_as_any_other():
    table = Table().menu("Correct", "Write down", "+500", "+100", "Done")
    assert (table.scores, table.calls) == ([600, 0], ["Ann banks 600", "Ben is next"])
    table.menu("Correct", "Write down", "+100", "Done")
    assert table.view.warning == "Need 500 to bank, not 100"
    assert table.choose("A farkle").calls[-2:] == ["Farkle", "Ann is next"]
    assert table.view.receipt == "Ben farkled"
    assert table.hold("bank").view.text == "Ben farkled. Take it back?"


def test_a_skipped_turn_is_no_farkle():
    table = Table().menu("Players", "Skip Ann")
    assert (table.view.title, table.calls) == ("Ben", ["Ann misses a turn", "Ben is next"])
    assert table.menu("Correct", "Correct a turn").view.items[0] == "Round 1, Ann: skipped"


def test_one_die_each_settles_who_starts_and_is_no_part_of_the_game():
    table = Table(["Ann", "Ben", "Cy"]).menu("Players", "Who starts", "One die each")
    assert table.throw("5").throw("2").view.title == "Cy: throw one die"
    assert (table.choose(5).view.title, table.view.text) == (
        "Ann: throw one die",
        "A tie: once more",
    )
    table.sweep().throw("1").lift("1").throw("4")
    assert (table.view.title, table.calls) == ("Cy", ["The turn went to Cy", "Cy is next"])
    assert (table.sweep().throw("111234").bank().scores, table.asked) == ([0, 0, 1000], 0)
    assert table.menu("Players", "Who starts").view.warning == "The game has begun"


def test_a_throw_entered_in_mid_turn_is_never_cut_short_at_the_likeliest_count():
    table = Table()
    table.keeper.has_camera = False
    table.roll().choose(6, 6, 6, 2, 3, 4).roll().roll()
    assert (table.view.title, table.view.items[:2]) == ("How many dice?", ("3 dice", "6 dice"))
    assert table.choose("6 dice", 1, 1, 2, 3, 4).state.roll == (2, 3, 4, 6, 6, 6)
    assert table.choose(6).view.text == "Is this Ben's throw?"
    assert (table.bank().scores, table.state.roll) == ([600, 0], (1, 1, 2, 3, 4, 6))


def test_an_answer_pressed_just_as_the_question_appears_is_not_dropped_unseen():
    table = Table().throw("111234", Doubt.COCKED)
    while not table.referee.question:
        table.wait(0.1)
    assert table.roll().view.warning == "Too soon: press again"
    assert (table.roll().view.warning, table.view.total) == ("", 1000)


def test_answers_that_have_no_button_are_the_first_rows_of_the_menu():
    table = Table().throw("111234").sweep().throw("555236").wait(5)
    further = table.view.answers[2:]
    assert (further[0], table.view.hint) == ("I am throwing again", "Hold Roll: more answers")
    assert table.hold("roll").view.items[: len(further) + 1] == (*further, "Throw again")
    assert (table.bank().view.title, table.view.total, table.scores) == ("Ann", 500, [0, 0])


def test_an_answer_that_opens_a_page_is_not_called_too_soon():
    view = Table().throw("111234", Doubt.COCKED).wait(5).bank().view
    assert (view.title, view.warning) == ("Die 1 of 6", "")
