import contextlib
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorer import FarkleError, Game, IllegalMove, InvalidInput
from scorer.core.events import (
    Adjusted,
    Corrected,
    DieFixed,
    Kept,
    Reassigned,
    Renamed,
    Retargeted,
    Rolled,
)
from scorer.core.sheet import score_sheet
from tests.support.games import (
    FARKLE,
    HOUSES,
    THOUSAND,
    any_correction,
    from_json,
    new,
    play,
    scored,
    scores,
    then,
    to_json,
    unruly_game,
)


def test_confirming_a_turn_leaves_a_tie_with_whoever_got_there_first():
    game = scored("Ann Ben", 2500, 2500, Corrected(0, 2500), target=2000)
    assert game.state.winner == "Ann"
    assert then(game, Corrected(0, 2000), Corrected(0, 2500)).state.winner == "Ann"


def test_a_penalty_that_was_never_earned_is_taken_back():
    game = scored("Ann", "farkle", "farkle", "farkle", preset="zilch")
    assert scores(game) == {"Ann": -500}
    game = game.then(Corrected(1, 400))
    assert scores(game) == {"Ann": 400}
    assert [(line.points, line.corrected) for line in score_sheet(game)] == [
        (0, False),
        (400, True),
        (0, False),
    ]


def test_a_penalty_is_earned_by_a_turn_corrected_to_a_farkle():
    game = scored("Ann", "farkle", 400, "farkle", Corrected(1, 0, farkle=True), preset="zilch")
    assert [(line.points, line.farkle) for line in score_sheet(game)] == [
        (0, True),
        (0, True),
        (-500, True),
    ]


def test_a_correction_gives_back_a_last_turn():
    game = scored("Ann Ben Cy", 2500, 2600, Corrected(0, 1500), target=2000)
    assert (game.state.player.name, game.state.last_turns) == ("Cy", {"Cy", "Ann"})
    game = then(game, "farkle")
    assert (game.state.player.name, game.state.winner) == ("Ann", None)
    assert then(game, "farkle").state.winner == "Ben"


def test_a_slip_in_a_correction_does_not_reopen_the_game_for_good():
    game = scored("Ann Ben", 2500, 500, Corrected(0, 255), target=2000)
    assert (game.state.winner, game.state.player.name) == (None, "Ann")
    assert game.then(Corrected(0, 2550)).state.winner == "Ann"


def test_a_first_bank_corrected_away_takes_the_player_off_the_board():
    game = scored("Ann", 500, Corrected(0, 0))
    with pytest.raises(IllegalMove, match="need 500"):
        then(game, 100)


def test_a_turn_already_played_stays_played():
    small = scored("Ann", 500, 100, Corrected(0, 0))
    assert (scores(small), small.state.player.on_board) == ({"Ann": 100}, False)
    late = ("Ann Ben", 500, 500, 600, 3000, Corrected(0, 2000))
    assert scores(scored(*late, target=2000)) == {"Ann": 2600, "Ben": 3500}
    assert scored(*late, target=2000).state.winner == "Ben"
    assert scored(*late, target=2000, final_round=False).state.winner == "Ann"


@pytest.mark.parametrize("confirmed", ["farkle", 0, -500])
def test_a_farkle_that_is_confirmed_stays_one(confirmed):
    game = play(new("Ann", farkle_penalty=500), FARKLE, FARKLE, FARKLE)
    state, sheet = game.history.state, score_sheet(game.history)
    game.correct(3, confirmed)
    assert (game.history.state, score_sheet(game.history)) == (state, sheet)


@pytest.mark.parametrize(
    ("turn", "points", "cause"),
    [
        (1, -37, "not -37"),
        (1, 10**7, "1,000,000"),
        (1, "farkel", "did you mean farkle"),
        (1, 2.5, "whole number"),
        (0, 100, "the turn must be"),
        (2, 100, "no finished turn 2"),
    ],
)
def test_a_senseless_correction_is_refused(turn, points, cause):
    game = play(new(), THOUSAND)
    before = game.history
    with pytest.raises(InvalidInput, match=cause):
        game.correct(turn, points)
    assert game.history is before


def test_the_roll_on_the_table_outlasts_a_correction_unless_its_turn_does_not():
    roll = (1, 1, 2, 3, 4, 6)
    game = scored("Ann Ben", 500, "farkle", Rolled(roll), Kept((1,)), target=2000)
    state = game.then(Corrected(0, 600)).state
    assert (state.roll, state.turn_total) == (roll, 100)
    ended = game.then(Corrected(0, 2500))
    assert (ended.state.roll, ended.state.winner, ended.last_roll) == ((), "Ann", None)
    skipped = scored(
        "Ann Ben", 500, Reassigned("Ann"), Rolled(roll), Corrected(0, 2500), target=2000
    )
    assert (skipped.state.roll, skipped.state.player.name) == ((), "Ben")


def test_a_keep_that_was_chosen_outlasts_a_correction():
    game = play(new("Ann", entry=0), THOUSAND)
    game.roll("152246")
    game.keep("5")
    game.correct(1, 500)
    game.roll("12246")
    assert game.turn_total == 150


def test_a_correction_can_leave_the_roll_no_room_before_an_exact_finish():
    game = scored("Ann", 500, Rolled((1, 2, 2, 3, 5, 6)), target=1000, exact_finish=True)
    assert game.then(Corrected(0, 950)).state.keep.dice == (5,)
    game = scored("Ann", 500, Rolled((1, 2, 2, 3, 4, 6)), target=1000, exact_finish=True)
    assert [line.overshot for line in score_sheet(game.then(Corrected(0, 950)))] == [False, True]
    with pytest.raises(IllegalMove, match="would pass the target"):
        game.then(Corrected(0, 1050))


def test_the_piggyback_on_offer_follows_a_correction():
    game = scored("Ann Ben", 500, 500, piggyback=True)
    assert game.then(Corrected(1, 800)).state.piggyback.points == 800
    assert game.then(Corrected(1, 0, farkle=True)).state.piggyback is None


def test_a_six_of_a_kind_that_never_was_reopens_the_game():
    won = scored("Ann Ben", Rolled((4,) * 6), six_of_a_kind_wins=True)
    assert [(line.outright, line.roll) for line in score_sheet(won)] == [(True, (4,) * 6)]
    state = won.then(Corrected(0, 2000)).state
    assert (state.winner, state.player.name, state.players[0].score) == (None, "Ben", 2000)
    assert won.then(DieFixed(4, 1)).state.turn_total == 2100


def test_a_fixed_die_can_be_undone_and_redone():
    farkle = scored("Ann Ben", Rolled((2, 2, 3, 3, 4, 6)))
    fixed = farkle.then(DieFixed(6, 1))
    assert (fixed.state.player.name, fixed.state.roll) == ("Ann", (1, 2, 2, 3, 3, 4))
    assert (score_sheet(fixed), fixed.last_roll.faces) == ([], fixed.state.roll)
    undone = fixed.undo(fixed.last_step())
    assert (undone.state, undone.last_roll.faces) == (farkle.state, (2, 2, 3, 3, 4, 6))
    assert undone.redo().state == fixed.state
    assert fixed.then(DieFixed(1, 6)).state == farkle.state


def test_a_die_can_be_fixed_after_changes_that_do_not_touch_the_dice():
    game = scored(
        "Ann Ben", 500, Rolled((1, 2, 2, 3, 3, 4)), Renamed("Ben", "Bo"), Corrected(0, 700)
    )
    fixed = game.then(DieFixed(1, 6))
    assert (scores(fixed), fixed.state.ending.name) == ({"Ann": 700, "Bo": 0}, "Bo")
    with pytest.raises(IllegalMove, match="no 5 to fix"):
        game.then(DieFixed(5, 1))
    with pytest.raises(IllegalMove, match="no roll to fix"):
        scored("Ann", 500, DieFixed(1, 5))


def test_a_released_games_correction_only_added_the_difference():
    game = scored("Ann", 500, Adjusted("Ann", 200, turn=0))
    assert [(line.points, line.corrected) for line in score_sheet(game)] == [(700, True)]
    assert [scores(game.then(Corrected(0, n)))["Ann"] for n in (500, 700, 900)] == [500, 700, 900]


def test_a_correction_is_judged_against_the_target_of_its_day():
    game = scored("Ann Ben", 500, 500, Retargeted(5000), Corrected(0, 2500), target=2000)
    assert (game.state.winner, game.state.last_turns) == (None, None)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(
    "rules",
    [
        {"preset": "zilch"},
        {"farkle_penalty": 1000, "negative_scores": False, "final_round": False},
        {"rounds": 4, "farkle_penalty": 500},
    ],
    ids=["zilch", "first there", "rounds"],
)
def test_a_corrected_game_is_the_game_played_that_way(rules, seed):
    rng, results, compared = random.Random(seed), ["farkle", "farkle", 300, 500, 1000], 0
    for _ in range(25):
        turns = rng.choices(results, k=rng.randint(2, 8))
        at, result = rng.randrange(len(turns)), rng.choice(results)
        try:
            wrong = scored("Ann Ben", *turns, target=1500, **rules)
            right = scored("Ann Ben", *turns[:at], result, *turns[at + 1 :], target=1500, **rules)
        except IllegalMove:
            continue
        game = Game.from_json(to_json(wrong))
        game.correct(at + 1, result)
        assert game.history.state.but(ending=None) == right.state.but(ending=None)
        assert [line.total for line in score_sheet(game.history)] == [
            line.total for line in score_sheet(right)
        ]
        compared += 1
    assert compared >= 3


def any_game(test):
    quick = settings(max_examples=30, derandomize=True, deadline=None, database=None)
    return quick(given(st.sampled_from(HOUSES), st.randoms(use_true_random=True))(test))


@any_game
def test_correcting_a_turn_to_what_it_was_changes_nothing(rules, rng):
    game = unruly_game(rng, rules)
    sheet = score_sheet(game)
    for line in sheet:
        if line.turn is not None:
            confirmed = game.then(Corrected(line.turn, line.points, line.farkle))
            assert (confirmed.state, score_sheet(confirmed)) == (game.state, sheet)


@any_game
def test_a_correction_and_its_undo_change_nothing(rules, rng):
    game = unruly_game(rng, rules)
    for correction in (any_correction(rng, game), *(DieFixed(n, 7 - n) for n in range(1, 7))):
        with contextlib.suppress(FarkleError):
            corrected = game.then(correction)
            undone = corrected.undo(corrected.last_step())
            assert (undone.states, score_sheet(undone)) == (game.states, score_sheet(game))
            assert undone.redo() == corrected


@any_game
def test_the_columns_always_add_up_to_the_scores(rules, rng):
    whole = unruly_game(rng, rules)
    assert from_json(to_json(whole)) == whole
    for length in range(len(whole.events) + 1):
        game = whole.cut(length)
        sheet, state = score_sheet(game), game.state
        for player in state.everyone:
            assert sum(line.points for line in sheet if line.player == player.id) == player.score
        assert [line.turn for line in sheet if line.turn is not None] == list(range(state.turns))
        assert state.winner or not state.last_turns or state.player.name in state.last_turns
        assert state.keep in state.keeps if state.roll else state.keep is None
        assert state.winner or state.player.id not in state.had_turn
