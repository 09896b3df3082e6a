"""Passing the dice on is banking, and dice that are tossed back or thrown again are no new roll."""

import pytest

from scorer.referee.verdicts import Topic
from tests.support.table import Table
from vision.read.reading import Doubt

ANN, BEN, CY = 0, 120, 240


def topic(table):
    return table.referee.question and table.referee.question.topic


def seated(seats=(ANN, BEN, CY), **rules):
    """Each has banked 600 from their seat, and Ann has the dice."""
    table = Table(["Ann", "Ben", "Cy"][: len(seats)], **rules)
    for seat in seats:
        table.sit(seat).throw("666234").bank().sweep()
    return table.sit(seats[0])


def passed(first="111234", then="555236", **rules):
    return Table(**rules).sit(ANN).throw(first).sweep().sit(BEN).throw(then)


@pytest.mark.parametrize(("first", "points"), [("111234", 1000), ("123456", 1500)])
def test_a_throw_from_another_seat_banks_the_last_turn(first, points):
    table = passed(first)
    assert (table.scores, table.view.title, table.view.total) == ([points, 0], "Ben", 500)
    assert (table.asked, table.view.passed) == (0, f"Ann banks {points:,}. Ben's throw")


def test_one_press_takes_it_back_and_hot_dice_go_on():
    table = passed("123456").hold("bank")
    assert (table.scores, table.view.title, table.view.total) == ([0, 0], "Ann", 2000)


def test_with_no_hot_dice_taking_it_back_asks_what_the_throw_was():
    table = passed().hold("bank")
    assert (table.scores, topic(table)) == ([0, 0], Topic.TURN_OVER)
    assert (table.answer("I am throwing again").view.title, table.view.total) == ("Ann", 500)


def test_a_pass_with_too_little_to_bank_is_asked_about():
    assert topic(passed("152344")) == Topic.TURN_OVER


def test_the_same_arm_goes_on_with_hot_dice():
    table = seated().throw("123456").sweep().throw("555236")
    assert (table.view.title, table.view.total, table.asked) == ("Ann", 2000, 0)


@pytest.mark.parametrize("arm", [0, 10, None])
def test_neighbours_whose_arms_cannot_be_told_apart_are_asked(arm):
    table = seated((0, 10, CY)).throw("123456").sweep().sit(arm).throw("555236")
    assert (topic(table), table.scores) == (Topic.TURN_OVER, [600, 600, 600])


def test_one_stray_arm_does_not_move_a_seat():
    table = seated().throw("111234").lift("234").sit(BEN).throw("155").sweep()
    assert table.sit(ANN).throw("555236").scores == [600, 600, 600]


@pytest.mark.parametrize("tossed", ["223346", "111234"])
def test_dice_tossed_back_for_the_next_player_are_no_roll(tossed):
    table = seated().throw("111234").bank().sweep().throw(tossed)
    assert table.view.text == "If you threw these, press Roll"
    table.sweep().sit(BEN).throw("555236").bank()
    assert (table.scores, table.asked) == ([1600, 1100, 600], 0)


def test_a_toss_is_found_out_even_before_the_next_seat_is_known():
    table = Table().sit(ANN).throw("111234").bank().sweep().throw("152344")
    table.sweep().sit(BEN).throw("555236").bank()
    assert (table.scores, table.asked) == ([1000, 500], 0)


def test_one_person_may_throw_for_everyone():
    table = Table().sit(ANN).throw("111234").bank().sweep().throw("555236")
    assert table.view.total == 500
    table.bank().sweep().throw("223346").sweep().throw("666234").bank()
    assert (table.scores, table.asked) == ([1000, 1100], 0)


def test_a_throw_out_of_turn_is_asked_about():
    table = seated().sit(BEN).throw("555236")
    assert table.view.text == "Is this Ann's throw?"
    assert table.answer("No, Ben's").bank().scores == [600, 1100, 600]


def test_the_turn_is_not_offered_to_one_who_has_had_their_last():
    table = seated(target=1500).throw("111234").bank().sweep().sit(BEN).throw("223346").sweep()
    assert (topic(table.sit(ANN).throw("555236")), table.view.title) == (None, "Cy")


def test_a_question_that_the_seats_raised_outlasts_a_restart():
    assert topic(seated().sit(BEN).throw("555236").restart()) == Topic.WHOSE
    table = seated().throw("123456").roll().sweep().sit(BEN).throw("223346")
    assert (topic(table), topic(table.restart())) == (Topic.TURN_OVER, Topic.TURN_OVER)


def test_the_box_follows_when_people_change_seats():
    table = seated().sit(BEN).throw("111234").answer("Yes").bank().sweep()
    table.sit(ANN).throw("555236").roll().answer("Yes").bank().sweep()
    table.sit(CY).throw("666234").sweep()
    assert table.sit(BEN).throw("111234").scores == [1600, 1100, 1200]


def test_seats_outlast_a_new_game_with_the_same_names():
    table = seated()
    table.keeper.new_game(["Cy", "Ann", "Ben"], table.state.rules)
    assert table.sit(ANN).throw("555236").view.text == "Is this Cy's throw?"


def test_the_last_turn_of_a_game_is_asked_about_if_it_is_left_lying():
    table = passed(then="111156", target=1000).wait(16).wait(1)
    assert (topic(table), table.bank().state.winner) == (Topic.BANK, "Ben")
    assert topic(passed(then="111156").wait(60)) is None


def test_that_question_gives_way_to_a_throw():
    table = passed(then="111236", target=1000).wait(16).lift("236").throw("155")
    assert (topic(table), table.view.total) == (None, 1200)


def test_all_the_dice_thrown_again_after_one_leaned():
    table = Table().sit(ANN).throw("223461", Doubt.COCKED).sweep().throw("111234")
    assert (table.answer("I am throwing again").view.title, table.view.total) == ("Ann", 1000)
    table = Table().throw("111234").lift("234").throw("236", Doubt.COCKED)
    assert (table.lift("236").throw("155").view.total, topic(table)) == (1200, None)


def test_a_die_that_fell_on_the_floor_makes_no_silent_farkle():
    table = Table().sit(ANN).throw("111534").sweep().throw("23").sweep().throw("155").wait(2)
    assert topic(table) == Topic.AGAIN
    assert (table.roll().view.title, table.view.total) == ("Ann", 1200)


@pytest.mark.parametrize(("faces", "doubt"), [("11234", None), ("112346", Doubt.COCKED)])
def test_throwing_again_is_about_the_throw_that_waits_and_not_the_roll_before(faces, doubt):
    table = Table().throw("223466").sweep().throw(faces, doubt).wait(5).menu("Throw again")
    assert (table.sweep().throw("111234").bank().scores, table.state.turns) == ([0, 1000], 2)
    table = Table().throw("111234").lift("234").throw(faces[-3:-1], doubt).wait(5)
    assert table.menu("Throw again").lift(faces[-3:-1]).throw("155").view.total == 1200
