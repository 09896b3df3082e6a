"""Ways of handling dice: as the plain truth, and rendered for the real tracker.

If only the filmed ones fail, look at `vision/`.
"""

import pytest

from scorer import Rules
from scorer.core import events
from scorer.core.history import History
from scorer.lab.camera import FilmCamera
from scorer.lab.play import Play
from scorer.lab.rehearsal import FilmedRehearsal, Rehearsal
from scorer.lab.seats import Seat
from scorer.referee.memory import Button
from scorer.referee.verdicts import Topic
from vision.lab.render.looks import LOOKS


@pytest.fixture(params=["truth", "filmed"])
def sit_down(request, reader):
    tables = []

    def start(look="green felt", strip=False, brisk=False, **camera):
        history, play = History.begin(["Ann", "Ben"], Rules()), Play(0, strip, brisk)
        if request.param == "truth":
            tables.append(Rehearsal(history, play))
        else:
            lens = FilmCamera(LOOKS[look], strip=strip, **camera)
            tables.append(FilmedRehearsal(history, play, lens, reader))
        return tables[-1], play

    yield start
    print(tables[0].story())


def scores(table):
    return [player.score for player in table.referee.history.state.players]


def bank(table):
    table.play.wait(1)
    table.play.press("bank")
    return scores(table)


def answer(table, button):
    assert table.referee.question
    table.play.wait(1)
    table.play.press(button)


def assert_banks(table, points):
    assert (bank(table), table.questions) == ([points, 0], 0)


@pytest.mark.parametrize("gather", [Play.rake, Play.nudge])
def test_leftovers_pushed_together_after_roll_are_no_throw(sit_down, gather):
    table, play = sit_down()
    play.throw("111234")
    play.slide("111")
    play.press("roll")
    gather(play, "234")
    play.lift("234")
    play.throw("155")
    assert_banks(table, 1200)


def test_one_die_raked_after_roll_is_no_throw(sit_down):
    table, play = sit_down()
    play.throw("111552")
    play.slide("11155")
    play.press("roll")
    play.rake("2")
    play.lift("2")
    play.throw("1")
    assert_banks(table, 1200)


def test_leftovers_put_back_after_roll_are_no_farkle(sit_down):
    table, play = sit_down()
    play.throw("111234")
    play.lift("234")
    play.press("roll")
    play.put("234")
    assert_banks(table, 1000)


def test_leftovers_put_back_just_as_they_lay_are_no_farkle(sit_down):
    table, play = sit_down()
    play.throw("666234")
    play.slide("666")
    play.press("roll")
    play.lift("234")
    play.wait(1)
    play.put("234", where_they_were=True)
    assert_banks(table, 600)


def test_keepers_put_back_after_roll_do_not_score_twice(sit_down):
    table, play = sit_down()
    play.throw("111234")
    play.lift("111")
    play.press("roll")
    play.lift("234")
    play.put("111")
    if bank(table) == [0, 0]:  # three 1s could have been thrown out of sight, so it may ask
        assert table.referee.question.topic == Topic.SCORE
        answer(table, Button.BANK)
    assert scores(table) == [1000, 0]


def test_keepers_slid_in_pairs_after_roll_are_no_throw(sit_down):
    table, play = sit_down()
    play.throw("666134")
    play.lift("34")
    play.press("roll")
    play.slide("66")
    play.slide("61")
    play.throw("15")
    assert_banks(table, 850)


def test_leftovers_turned_over_after_roll_are_no_farkle(sit_down):
    table, play = sit_down()
    play.throw("111534")
    play.press("roll")
    play.turn_over("34", "62")
    play.lift("62")
    play.throw("15")
    assert_banks(table, 1200)


def test_hot_dice_raked_together_score_only_when_thrown(sit_down):
    table, play = sit_down()
    play.throw("111555")
    play.press("roll")
    play.rake("111555", turning_to="141625")
    play.lift()
    play.throw("523466")
    rolls = [e.faces for e in table.referee.history.events if isinstance(e, events.Rolled)]
    assert rolls == [(1, 1, 1, 5, 5, 5), (2, 3, 4, 5, 6, 6)]
    assert bank(table) == [2550, 0]


def test_a_keeper_tossed_back_much_later_does_not_cancel_a_farkle(sit_down):
    table, play = sit_down()
    play.throw("111534")
    play.lift()
    play.throw("23")
    play.wait(15)
    play.throw("5")
    play.wait(2)
    state = table.referee.history.state
    assert (state.player.name, state.ending.farkle, state.roll) == ("Ben", True, ())
    assert scores(table) == [0, 0]


def test_a_farkle_from_a_cup_that_is_swept_up_does_not_give_ann_bens_throw(sit_down):
    table, play = sit_down()
    play.upturn_cup("223466")
    play.wait(1)
    play.lift()
    play.sit(Seat.FAR)
    play.upturn_cup("111234")
    play.wait(1)
    assert table.referee.question.dice == (2, 2, 3, 4, 6, 6)
    answer(table, Button.ROLL)
    play.wait(1)
    play.press("roll")
    assert bank(table) == [0, 1000]


def test_dice_put_back_from_the_strip_do_not_join_a_throw(sit_down):
    table, play = sit_down(strip=True)
    play.throw("123346")
    play.slide("133")
    play.lift("246")
    play.throw("346")
    play.slide_back("33")
    play.wait(2)
    state = table.referee.history.state
    assert (state.player.name, state.roll) == ("Ann", (1, 2, 3, 3, 4, 6))
    assert (table.referee.position.question.topic, table.referee.selection.next) == (Topic.COUNT, 5)


def test_a_throw_in_the_dark_among_old_dice_is_asked_about_whole(sit_down):
    table, play = sit_down()
    play.throw("111234")
    bank(table)
    play.dark()
    play.lift()
    play.throw("555126")
    play.light()
    play.wait(2)
    assert sorted(table.referee.question.dice) == [1, 2, 5, 5, 5, 6]
    answer(table, Button.ROLL)
    assert bank(table) == [1000, 600]


def test_a_triple_slid_aside_one_die_at_a_time_draws_no_complaint(sit_down):
    table, play = sit_down()
    play.throw("222146")
    for _ in range(3):
        play.slide("2")
        play.wait(1)
        assert table.snapshot().view.text == ""
    assert (table.referee.selection.dice, table.questions) == ((2, 2, 2), 0)


def test_a_question_outlasts_a_change_of_name(sit_down):
    table, play = sit_down()
    play.throw("111234")
    play.slide("111")
    play.press("roll")
    play.lift("234")
    play.throw("236", cocked=True)
    play.wait(2)
    question = table.referee.question
    table.referee.play(events.Renamed("Ben", "Benedict"))
    play.wait(1)
    assert question
    assert table.referee.question == question
    assert bank(table) == [0, 0]


def test_throws_behind_a_question_outlast_a_restart(sit_down):
    table, play = sit_down()
    play.throw("666234")
    play.lift()
    play.throw("111234")
    assert table.referee.question
    play.slide("111")
    play.lift("234")
    play.throw("236")
    play.lift()
    play.restart()
    answer(table, Button.BANK)
    assert (table.referee.history.state.player.name, bank(table)) == ("Ann", [600, 0])


@pytest.mark.parametrize("look", LOOKS)
def test_keepers_that_are_struck_are_not_taken_for_thrown(sit_down, look):
    table, play = sit_down(look)
    play.throw("115234")
    play.slide("11")
    play.lift("5234")
    play.throw("1146", strike=True)
    state = table.referee.history.state
    assert (state.carried, state.roll, table.questions) == (200, (1, 1, 4, 6), 0)


def test_a_die_that_rolls_into_the_strip_is_part_of_its_throw(sit_down):
    table, play = sit_down(strip=True)
    play.throw("111234", into_strip=True)
    play.slide("111")
    play.lift("234")
    play.throw("155", into_strip=True)
    assert_banks(table, 1200)


@pytest.mark.parametrize(("look", "seat"), list(zip(LOOKS, Seat, strict=True)))
def test_a_hand_that_never_leaves_keeps_and_throws_in_one_movement(sit_down, look, seat):
    table, play = sit_down(look, brisk=True)
    play.sit(seat)
    play.throw("115234")
    play.slide("5")
    play.lift("11234")
    play.throw("55526")
    assert_banks(table, 550)


def test_dice_seen_in_flight_are_thrown_though_they_show_faces_just_picked_up(sit_down):
    table, play = sit_down(strip=True, brisk=True)
    play.throw("111534")
    play.lift()
    play.throw("15")
    assert_banks(table, 1200)


def test_a_keeper_slid_back_from_the_strip_is_no_throw(sit_down):
    table, play = sit_down(strip=True)
    play.throw("111346")
    play.slide("11")
    play.slide_back("1")
    assert (table.referee.selection.dice, table.referee.settled) == ((1,), True)
    assert_banks(table, 1000)


def test_the_dice_overrule_a_roll_press_that_came_first(sit_down):
    table, play = sit_down()
    play.throw("115234")
    play.press("roll")
    play.slide("11")
    play.lift("5234")
    play.throw("5236")
    state = table.referee.history.state
    assert (state.carried, state.roll, table.questions) == (200, (2, 3, 5, 6), 0)


def test_dice_poured_from_a_cup_need_no_press(sit_down):
    table, play = sit_down("black felt", table=2)
    play.throw("111234", cup=True)
    play.put_beside("111")
    play.lift("234")
    play.throw("155", cup=True)
    assert_banks(table, 1200)


def test_dice_from_an_upturned_cup_count_with_roll_before_or_after(sit_down):
    table, play = sit_down("skin-coloured floor")
    play.upturn_cup("111234")
    play.wait(1)
    assert table.referee.history.state.roll == ()
    play.press("roll")
    play.slide("111")
    play.press("roll")
    play.lift("234")
    play.upturn_cup("155")
    assert_banks(table, 1200)


@pytest.mark.parametrize("camera", [{"fps": 7.5}, {"dropped": 0.35}], ids=["slow", "dropping"])
def test_a_slow_board_scores_the_same(sit_down, camera):
    table, play = sit_down(**camera)
    play.throw("111234")
    play.slide("111")
    play.lift("234")
    play.throw("155")
    assert_banks(table, 1200)


def test_a_view_that_shifts_is_no_throw(sit_down):
    table, play = sit_down(table=2)
    play.throw("111555")
    play.press("roll")
    play.shift_view()
    assert_banks(table, 2500)
