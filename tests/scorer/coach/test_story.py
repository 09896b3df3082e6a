import random

import pytest

from scorer import Rules
from scorer.coach import duel
from scorer.coach.advice import Coach
from scorer.coach.records import fairness, records
from scorer.coach.story import tell
from scorer.core.events import Adjusted, Corrected, DieFixed, Joined, Left, Renamed, Rolled
from tests.support.games import HOUSES, coached_game, scored, unruly_game


def told(history):
    return tell(history, Coach(history.state.rules))


def test_luck_and_skill_account_for_the_whole_game():
    rules = Rules(target=2000)
    coach = Coach(rules, duel.solve(rules))
    story = tell(coached_game(random.Random(3), coach, "AB"), coach)
    assert story.exact
    assert story.plays["A"].skill == story.plays["B"].skill == pytest.approx(0, abs=1e-9)
    swing = story.chances[-1][0] - story.chances[0][0]
    assert story.plays["A"].luck - story.plays["B"].luck == pytest.approx(swing, abs=1e-3)


def test_the_story_uses_a_new_name_and_the_sheets_rounds():
    story = told(
        scored("Ann Ben", Rolled((1, 1, 1, 1, 5, 6)), Rolled((2,)), Renamed("Ann", "Annie"))
    )
    assert story.plays["Annie"].costliest.startswith("Round 1, roll 1 1 1 1 5 6")
    assert story.plays["Annie"].costliest.endswith("rolled 1 die on 1,150; better to bank")
    assert story.turning_text == "Round 1: Annie farkles"


@pytest.mark.parametrize("change", [Corrected(1, 2400), Adjusted("Ben", 500, turn=1)])
def test_the_story_ends_on_the_winner_as_corrected(change):
    game = scored("Ann Ben", 2000, 1900, target=2000)
    assert told(game).chances[-1] == [1, 0]
    assert told(game.then(change)).chances[-1] == [0, 1]


def test_the_graph_of_a_corrected_game_is_that_of_the_game_played_that_way():
    corrected, played = (
        scored("Ann Ben", 500, 600, 700, Corrected(0, 3000)),
        scored("Ann Ben", 3000, 600, 700),
    )
    assert told(corrected).chances == told(played).chances
    assert told(corrected).turning_text == "Round 1: Ann banks 3,000"
    assert records([corrected])[0] == records([played])[0]


def test_a_line_runs_only_while_its_player_is_seated():
    story = told(scored("Ann Eli", 500, 500, Joined("Gus"), 500, 500, 500, Left("Eli"), 500))
    assert story.names == ["Ann", "Gus", "Eli"]
    assert (story.spans, story.rounds) == ([(0, 6), (3, 6), (0, 5)], [0, 1, 1, 2, 2, 2, 3])


def test_two_players_of_one_name_are_told_apart():
    story = told(scored("Sam Bo", 1000, 500, Left("Sam"), Renamed("Bo", "Sam"), 500))
    assert story.names == list(story.plays) == ["Sam", "Sam (left)"]


def test_a_win_on_the_first_throw_has_a_story():
    story = told(scored("Ann Ben", Rolled((1,) * 6), six_ones_win=True))
    assert (story.chances[-1], story.turning_text) == ([1, 0], "Round 1: Ann rolls six of a kind")


@pytest.mark.parametrize("rules", HOUSES)
def test_any_game_has_a_story_that_ends_as_it_stands(rules):
    coach = Coach(rules)
    for seed in range(3):
        game = unruly_game(random.Random(seed), rules)
        story = tell(game, coach)
        assert len(story.chances) == len(story.rounds) == game.state.turns + 1
        assert [sum(row) for row in story.chances] == pytest.approx([1] * len(story.chances))
        if game.state.winner:
            assert story.chances[-1][story.names.index(game.state.winner)] == 1


def test_someone_who_left_has_played_that_game():
    players, _ = records([scored("Ann Eli", 500, 600, Left("Eli"), 1500, target=2000)])
    assert (players["Eli"].games, players["Eli"].wins, players["Eli"].best_turn) == (1, 0, 600)


def test_a_fixed_die_is_counted_as_what_it_was():
    _, dice = records([scored("Ann", Rolled((2, 2, 3, 3, 4, 6)), DieFixed(6, 1))])
    assert dice.counts == [1, 2, 2, 1, 0, 0]


def test_fairness_is_told_in_plain_words():
    assert fairness([5, 0, 0, 0, 0, 9]).p_value is None
    assert fairness([100] * 6).verdict == "No sign of unfair dice in 600 thrown"
    loaded = fairness([130, 70, 100, 100, 100, 100])
    assert (loaded.chi_square, round(loaded.p_value, 5)) == (18, 0.00295)
    assert "look uneven. In 600 thrown, 1 came up most and 2 least" in loaded.verdict
