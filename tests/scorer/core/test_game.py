import json

import pytest

from scorer import Game, IllegalMove, InvalidInput
from scorer.core import events
from tests.support.games import FARKLE, STRAIGHT, THOUSAND, new, play


def test_dice_combine_only_within_a_roll():
    game = new()
    game.roll("552346")
    game.roll("5234")
    assert game.turn_total == 150


def test_hot_dice_roll_on_and_a_farkle_loses_the_turn():
    game = new()
    game.roll(STRAIGHT)
    assert game.dice_to_roll == 6
    game.roll(FARKLE)
    assert (game.player, game.scores) == ("Ben", {"Ann": 0, "Ben": 0})


def test_the_first_bank_must_reach_the_entry():
    game = new("Ann")
    game.roll("123346")
    with pytest.raises(IllegalMove, match="need 500"):
        game.bank()
    game.roll("44423")
    assert game.bank() == 500


def test_a_player_penalised_back_to_zero_stays_on_the_board():
    game = play(new("Ann", farkle_penalty=1000), THOUSAND, FARKLE, FARKLE, FARKLE)
    assert game.scores == {"Ann": 0}
    assert play(game, "523346").scores == {"Ann": 50}


def test_the_penalty_falls_off_the_board_too_and_its_count_restarts():
    game = new("Ann", farkle_penalty=500)
    assert [play(game, FARKLE).scores["Ann"] for _ in range(6)] == [0, 0, -500, -500, -500, -1000]


def test_a_tie_goes_to_whoever_got_there_first_whatever_the_names():
    for names in ("Zed Amy", "Amy Zed"):
        assert play(new(names, target=1000), THOUSAND, THOUSAND).winner == names[:3]


def test_everyone_else_gets_exactly_one_last_turn():
    game = play(new("Ann Ben Cy", target=1000), FARKLE, THOUSAND, STRAIGHT)
    assert (game.winner, game.player) == (None, "Ann")
    assert play(game, FARKLE).winner == "Cy"
    with pytest.raises(IllegalMove, match="over"):
        game.roll(THOUSAND)


def test_ways_to_win_at_once():
    assert play(new(target=1000, final_round=False), THOUSAND).winner == "Ann"
    game = new(six_of_a_kind_wins=True)
    game.roll("222222")
    assert game.winner == "Ann"


def test_piggyback_is_for_players_on_the_board():
    game = play(new(piggyback=True), THOUSAND)
    with pytest.raises(IllegalMove, match="roll 6 dice"):
        game.roll("123")
    assert play(game, THOUSAND, "123").scores == {"Ann": 2100, "Ben": 1000}


@pytest.mark.parametrize(("leaver", "player"), [("Ann", "Ben"), ("Ben", "Cy"), ("Cy", "Ben")])
def test_leaving_costs_nobody_a_turn(leaver, player):
    game = play(new("Ann Ben Cy"), FARKLE)
    game.leave(leaver)
    game.join("Dee")
    assert game.player == player


@pytest.mark.parametrize(
    "names", [[], ["Ann", "ann"], [" "], ["x" * 25], ["a\0"], list("abcdefghi"), "Ann"]
)
def test_bad_players(names):
    with pytest.raises(InvalidInput):
        Game(names)


def test_a_saved_game_goes_on_and_undoes_move_for_move():
    game, seen = new("Ann Ben", target=5000), []
    moves = [
        lambda: game.roll("111523"),
        lambda: game.keep("111"),
        lambda: game.roll("523"),
        lambda: game.roll("14"),
        game.bank,
        lambda: game.join("Gus"),
        lambda: game.correct(1, "farkle"),
        lambda: game.leave("ben"),
    ]
    for move in moves:
        seen.append(game.history.state)
        move()
    loaded = Game.from_json(game.to_json())
    assert (loaded.history, json.loads(game.to_json())["version"]) == (game.history, 4)
    for state in reversed(seen):
        loaded.undo()
        assert loaded.history.state == state
    with pytest.raises(IllegalMove, match="nothing to undo"):
        loaded.undo()


@pytest.mark.parametrize("text", ["", "[]", "{}", '{"version": 99}', b"\xff"])
def test_what_is_not_a_saved_game_is_refused(text):
    with pytest.raises(InvalidInput, match="saved game"):
        Game.from_json(text)


def test_a_roll_of_no_such_face_cannot_be_made():
    with pytest.raises(InvalidInput, match="9 is not a face"):
        events.Rolled((1, 9))
