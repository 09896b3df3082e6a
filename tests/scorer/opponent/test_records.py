"""What computers and games alone leave in the records."""

import pytest

from scorer import Rules
from scorer.coach.records import Alone, Results, records
from scorer.core.computer import Computer, Level
from scorer.core.events import Adjusted, Automated, Banked, Left, Rolled
from scorer.core.history import History
from scorer.formats.codec import Saved
from scorer.store.games.journal import Journal
from scorer.store.state_dir import StateDir

RULES = Rules(target=1000, final_round=False)
WIN = Rolled((1, 1, 1, 2, 3, 4)), Banked((1, 1, 1))
FARKLE = Rolled((2, 2, 3, 3, 4, 6))


def game(names, *happened, real_dice=False, **levels):
    seats = {name: Computer(Level(level), real_dice) for name, level in levels.items()}
    return History.begin(names.split(), RULES, seats).then(*happened)


def test_wins_against_each_level_are_kept_apart_and_computers_have_no_record():
    players, _ = records(
        [
            game("Ann Ben", *WIN),
            game("Ann Hal", *WIN, Hal="casual"),
            game("Ann Hal", FARKLE, *WIN, Hal="casual"),
            game("Ann Rob Hal", *WIN, Rob="expert", Hal="steady"),
        ]
    )
    assert list(players) == ["Ann", "Ben"]
    assert (players["Ann"].games, players["Ann"].wins) == (1, 1)
    assert players["Ann"].against == {"casual": Results(2, 1), "expert": Results(1, 1)}


def test_what_a_computer_does_in_somebodys_seat_is_not_theirs():
    players, _ = records([game("Ann Ben", FARKLE, FARKLE, Automated("Ann", Level.STEADY), *WIN)])
    ann, ben = players.values()
    assert (ann.turns, ann.best_turn, ann.wins, ann.against) == (1, 0, 0, {})
    assert ben.against == {"steady": Results(1, 0)}


@pytest.mark.parametrize(("real_dice", "thrown"), [(False, 6), (True, 12)])
def test_only_real_dice_are_tested_for_fairness(real_dice, thrown):
    _, dice = records([game("Ann Hal", FARKLE, *WIN, real_dice=real_dice, Hal="casual")])
    assert sum(dice.counts) == thrown


def test_a_game_alone_is_no_win_but_may_be_a_best():
    games = [
        game("Ann", FARKLE, FARKLE, *WIN),
        game("Ann Ben", Left("Ben"), FARKLE, *WIN),
        game("Ann", Adjusted("Ann", 1000)),
        game("Ann", FARKLE),
        History.begin(["Ann"], Rules(rounds=1)).then(*WIN),
    ]
    (ann,) = records(games)[0].values()
    assert (ann.games, ann.wins, ann.alone) == (0, 0, [Alone("House rules", 1000, 3, 2)])


def test_stats_tells_a_game_alone_against_par_and_the_best(farkle, tmp_path):
    journal = Journal(StateDir(tmp_path).games)
    for history in (
        game("Ann Hal", *WIN, Hal="expert"),
        game("Ann", FARKLE, *WIN),
        game("Ann", *WIN),
    ):
        journal.begin_game()
        journal.save(Saved(history))
    journal.close()
    told = " ".join(farkle("stats", "--state-dir", tmp_path).out.split())
    assert "against expert 1 1 alone 2 - House rules to 1,000, fewest turns 1" in told
    assert "Done in 1 turn! A new best! Par is" in told
