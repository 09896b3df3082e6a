"""What a pencil can do: write a turn down, skip a player, and let a roll not count."""

import pytest

from scorer import FarkleError, Game, IllegalMove, Rules
from scorer.coach.advice import Coach
from scorer.coach.records import records
from scorer.core import events
from scorer.core.computer import Computer, Level
from scorer.core.history import History
from scorer.core.sheet import score_sheet
from scorer.opponent.play import next_move
from tests.support.games import FARKLE, THOUSAND, new, play


def test_a_written_turn_replaces_the_rolls_and_is_undone_to_them():
    game = new()
    game.roll(THOUSAND)
    game.turn("1,450")
    assert (game.scores, game.player, game.turn_total) == ({"Ann": 1450, "Ben": 0}, "Ben", 0)
    game.undo()
    assert (game.scores["Ann"], game.turn_total) == (0, 1000)


@pytest.mark.parametrize(
    ("rules", "points", "refusal"),
    [
        ({}, 450, "need 500 to bank, not 450"),
        ({"entry": 0, "min_bank": 300}, 250, "need 300"),
        ({}, -50, "from 0 to"),
        ({"exact_finish": True, "target": 1000}, 1050, "would pass the target"),
        ({"exact_finish": True, "target": 1050}, 1025, "a multiple of 50"),
    ],
)
def test_a_written_turn_is_held_to_the_rules(rules, points, refusal):
    with pytest.raises(FarkleError, match=refusal):
        new(**rules).turn(points)


def test_no_correction_makes_an_exact_finish_impossible():
    game = play(new(exact_finish=True, target=1050), THOUSAND)
    for change in (events.Corrected(0, 1025), events.Adjusted("Ann", 25)):
        with pytest.raises(FarkleError, match="a multiple of 50"):
            game.history.then(change)


def test_a_skip_is_no_farkle_and_no_turn_in_the_records():
    game = new("Ann", farkle_penalty=500, dead_throw_penalty=100)
    game.turn("farkle")
    game.turn("Farkle")
    game.skip()
    assert game.scores == {"Ann": 0}
    game.turn("farkle")
    assert game.scores == {"Ann": -500}
    assert [line.skipped for line in score_sheet(game.history)] == [False, False, True, False]
    assert records([game.history])[0]["Ann"].turns == 3


def test_a_skip_uses_up_a_last_turn_but_never_loses_a_roll():
    game = play(new(target=1000), THOUSAND)
    game.roll(THOUSAND)
    with pytest.raises(IllegalMove, match="Ben has already thrown"):
        game.skip()
    game.again()
    game.skip()
    assert game.winner == "Ann"


def test_again_keeps_the_keep_before_it():
    game = new()
    game.roll("115234")
    game.keep("15")
    game.roll("2346")
    game.again()
    assert (game.player, game.turn_total, game.dice_to_roll) == ("Ann", 150, 4)
    with pytest.raises(IllegalMove, match="no roll to throw again"):
        game.again()
    with pytest.raises(IllegalMove, match="roll 4 dice, not 5"):
        game.roll("11123")
    game.roll("1112")
    game = Game.from_json(game.to_json())
    assert game.turn_total == 1150
    game.undo()
    game.undo()
    assert (game.player, game.turns) == ("Ben", 1)


@pytest.mark.parametrize("roll", [FARKLE, "333333"])
def test_again_takes_back_the_roll_that_ended_the_game(roll):
    game = play(new(target=1000, six_of_a_kind_wins=True, dead_throw_penalty=100), THOUSAND)
    game.roll(roll)
    assert game.winner
    game.again()
    assert (game.winner, game.player, game.scores) == (None, "Ben", {"Ann": 1000, "Ben": 0})
    assert sum(records([play(game, "123456").history])[1].counts) == 12


def test_a_banked_roll_is_not_thrown_again():
    with pytest.raises(IllegalMove, match="no roll to throw again"):
        play(new(), THOUSAND).again()


def test_again_reaches_past_a_computer_which_then_draws_the_same_dice():
    def computer_plays(history):
        while history.state.player.draws:
            history = history.then(next_move(history, Coach(Rules()), seed=4))
        return history

    farkle = events.Rolled((2, 2, 3, 4, 6, 6))
    start = History.begin(["Ann", "Bot"], Rules(), {"Bot": Computer(Level.CASUAL)})
    first = computer_plays(start.then(farkle))
    again = first.then(events.Rethrown())
    assert again.state == start.state
    assert computer_plays(again.then(farkle)).state == first.state


@pytest.mark.parametrize(
    ("rules", "rolls", "total"),
    [
        ({}, ["222346", "234"], 1000),
        ({}, ["111234", "134"], 1100),
        ({}, ["222346", "134", "25"], 1150),
        ({}, ["222346", "234", "23"], 2000),
        ({"preset": "doubling"}, ["444236", "445"], 1650),
        ({"split_sets": False}, ["111234", "134"], 1000),
        ({"four_of_a_kind": 0}, ["222346", "234"], 0),
        ({}, ["222346", "115", "223466"], 0),
        ({}, ["552346", "5234", "523"], 200),
        ({"extend_sets": False}, ["222346", "234"], 0),
    ],
)
def test_later_dice_join_a_kept_set(rules, rolls, total):
    game = new(**{"extend_sets": True} | rules)
    for roll in rolls:
        game.roll(roll)
    assert game.turn_total == total


def test_a_set_is_left_for_a_piggyback_and_not_for_a_fresh_turn():
    game = play(new(extend_sets=True, piggyback=True, entry=0), "222346")
    game.roll("234")
    assert game.turn_total == 1000
    game.again()
    assert game.roll(FARKLE) == ()


def test_a_tie_is_named_and_nobody_wins_with_nothing():
    assert play(new(target=1000), THOUSAND, THOUSAND).tied == ("Ben",)
    nothing = play(new(rounds=1), FARKLE, FARKLE)
    assert (nothing.winner, nothing.tied, nothing.drawn) == (None, (), True)
