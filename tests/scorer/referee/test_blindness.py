"""What the referee does about a time in which the camera could not see."""

import pytest

from scorer.referee.verdicts import Topic
from tests.support.table import Table
from vision.infer.reports import Blind, Blindness, Found, Stir

FROZEN = Blind(Blindness.FROZEN)


def topic(table):
    return table.referee.question and table.referee.question.topic


def sight_returns(table):
    return table.send(Found(tuple(table.dice))).wait(2)


def test_each_cause_has_its_own_warning_until_sight_returns():
    table = Table(entry=0)
    assert len({table.send(Blind(cause)).view.warning for cause in Blindness}) == len(Blindness)
    assert sight_returns(table).view.warning == ""


def test_nothing_is_banked_on_trust():
    table = Table(entry=0).throw("152344").send(FROZEN).wait(5).bank()
    assert (topic(table), table.scores) == (Topic.UNSEEN, [0, 0])
    assert table.wait(1).bank().scores == [150, 0]


def test_the_question_goes_away_if_the_dice_lie_as_before():
    table = sight_returns(Table(entry=0).throw("152344").send(FROZEN).bank().wait(20))
    assert (topic(table), table.scores) == (None, [150, 0])


def test_a_missed_roll_can_be_entered_and_is_then_trusted():
    table = Table(entry=0).throw("152344").send(FROZEN).bank()
    table.referee.enter((1, 1, 1, 3))
    assert table.wait(1).bank().scores == [1150, 0]


@pytest.mark.parametrize(("lifted", "thrown"), [("2344", ""), ("2344", "23"), ("44", "44")])
def test_a_long_time_in_which_the_dice_changed_is_asked_about(lifted, thrown):
    table = Table(entry=0).throw("152344").send(FROZEN).wait(12)
    table.take(lifted)
    table.new(thrown)
    assert topic(sight_returns(table)) == Topic.UNSEEN


def after_the_dark(table, lifted, thrown):
    table.send(Blind(Blindness.DARK)).wait(8).take(lifted)
    table.new(thrown)
    return sight_returns(table)


def enter(table, faces):
    table.referee.enter(tuple(map(int, faces)))
    return table.wait(2)


def test_a_roll_that_is_entered_accounts_for_the_dice_that_lie_there():
    table = enter(after_the_dark(Table(), "", "123456"), "123456")
    assert (topic(table), table.bank().scores) == (None, [1500, 0])


def test_an_entered_farkle_and_its_keepers_are_not_offered_to_the_next_player():
    table = enter(after_the_dark(Table().throw("111234").lift("234"), "", "346"), "346")
    assert (topic(table), table.state.player.name, table.state.roll) == (None, "Ben", ())


def test_if_other_dice_lie_there_than_were_entered_it_asks_for_the_next_roll():
    table = enter(after_the_dark(Table(), "", "111155"), "111234")
    assert topic(table) == Topic.UNSEEN
    assert (enter(table, "155").view.total, topic(table)) == (1200, None)


@pytest.mark.parametrize("restart", [False, True])
def test_a_roll_entered_in_the_dark_is_not_counted_again_in_the_light(restart):
    table = enter(Table().send(Blind(Blindness.DARK)).wait(8), "123456")
    table.new("123456")
    table = table.restart().wait(2) if restart else sight_returns(table)
    assert (topic(table), table.bank().scores) == (None, [1500, 0])


@pytest.mark.parametrize("lifted", ["111234", "234"])
def test_dice_that_went_while_the_box_was_off_are_asked_about(lifted):
    assert topic(Table().throw("111234").restart(lifted)) == Topic.UNSEEN


def test_a_throw_as_the_light_goes_does_not_explain_a_long_darkness():
    table = Table().throw("111234").lift("234").send(Stir.TUMBLING)
    assert topic(after_the_dark(table, "111", "555236")) == Topic.UNSEEN


def test_bank_asks_even_if_no_roll_was_seen_before_the_dark():
    assert topic(Table().send(FROZEN).wait(5).bank()) == Topic.UNSEEN


def test_a_camera_that_slips_for_good_brings_a_question_before_the_keypad():
    table = Table(entry=0).throw("152344").roll().send(Blind(Blindness.LOST)).wait(5).roll()
    assert topic(table) == Topic.UNSEEN
    assert table.roll().choose("4 dice", *"1113").bank().scores == [1150, 0]


def test_a_whole_turn_may_pass_unseen_in_an_empty_tray():
    assert topic(sight_returns(Table(entry=0).send(FROZEN).wait(12))) == Topic.UNSEEN


def test_dice_picked_up_in_a_moment_of_blindness_need_no_question():
    table = Table(entry=0).throw("152344").send(FROZEN).wait(1)
    table.take("2344")
    assert (sight_returns(table).throw("1236").view.total, table.asked) == (250, 0)


def test_bank_waits_out_a_blink():
    table = Table(entry=0).throw("152344").send(Stir.BLINK).bank()
    assert table.scores == [0, 0]
    assert (table.send(Stir.CLEAR).scores, table.asked) == ([150, 0], 0)


def test_a_throw_in_a_blink_is_not_banked_over():
    table = Table(entry=0).throw("152344").lift("2344").send(Stir.BLINK).bank().throw("1113")
    assert (topic(table), table.scores) == (Topic.BANK_ANYWAY, [0, 0])


def test_a_bank_that_waited_is_asked_about_if_the_blink_lasts():
    assert (
        topic(Table(entry=0).throw("152344").send(Stir.BLINK).bank().send(FROZEN)) == Topic.UNSEEN
    )


def test_a_bank_during_a_freeze_that_came_to_light_later_is_taken_back():
    table = Table(entry=0).throw("152344").wait(3).bank().send(Blind(Blindness.FROZEN, lasted=2))
    assert (topic(table), table.scores) == (Topic.UNSEEN, [0, 0])
    assert (sight_returns(table).scores, topic(table)) == ([150, 0], None)


def test_a_bank_from_before_a_freeze_stands():
    table = Table(entry=0).throw("152344").bank().wait(3).send(Blind(Blindness.FROZEN, lasted=2))
    assert (topic(table), table.scores) == (None, [150, 0])
