"""One rule says when a game is over and who won, whatever led there."""

import contextlib
import random

import pytest

from scorer import FarkleError, Rules
from scorer.coach import story
from scorer.coach.advice import Coach
from scorer.core.events import Adjusted, Corrected, Joined, Left, Renamed, Retargeted, Rolled
from scorer.core.history import History
from tests.support.games import THOUSAND, from_json, new, play, scored, scores, then, to_json, turn

FIRST_TO_2000 = {"target": 2000, "final_round": False}
SEEDS = range(150)


def bank(points):
    """A turn worth any number of points: one that is played, and at once corrected."""
    return lambda history: then(history, 500, Corrected(history.state.turns, points))


@pytest.fixture
def ann_was_first():
    history = bank(2500)(scored("Ann Ben", 500, 500, "farkle", **FIRST_TO_2000))
    assert history.state.winner == "Ben"
    return history.then(Corrected(0, 2000))


@pytest.mark.parametrize(
    "changes",
    [
        [],
        [Retargeted(2000)],
        [Retargeted(1500)],
        [Retargeted(5000), Retargeted(2000)],
        [Retargeted(2500), Retargeted(2000)],
        [Adjusted("Ben", 50)],
    ],
    ids=str,
)
def test_the_first_to_the_target_keeps_the_win(ann_was_first, changes):
    assert ann_was_first.then(*changes).state.winner == "Ann"


@pytest.mark.parametrize("change", [Retargeted(2500), Adjusted("Ann", -50)], ids=str)
def test_a_winner_who_falls_short_after_all_gives_way(ann_was_first, change):
    assert ann_was_first.then(change).state.winner == "Ben"


def test_of_several_who_reach_a_lowered_target_at_once_the_highest_wins():
    history = scored("Ann Ben", 500, 600, Retargeted(500), final_round=False)
    assert history.state.winner == "Ben"


def test_a_correction_cannot_pass_an_exact_finish_that_was_lowered_since():
    history = scored(
        "Ann Ben", 500, "farkle", 500, Retargeted(3000), target=5000, exact_finish=True
    )
    with pytest.raises(FarkleError, match="Ann would pass the target of 3,000"):
        history.then(Corrected(0, 3000))
    assert history.then(Corrected(0, 2500)).state.winner == "Ann"


def test_someone_who_has_left_wins_the_game_that_should_have_ended():
    history = scored("Ann Ben Cy", 500, 500, 600, Left("Ben"), Joined("Ben"), **FIRST_TO_2000)
    history = history.then(Corrected(1, 2500), Renamed("Ben", "Bo"))
    assert (history.state.winner, history.state.champion.score) == ("Ben", 2500)
    told = story.tell(history, Coach(history.state.rules))
    assert told.chances[-1][told.names.index("Ben")] == 1


def test_a_leader_who_leaves_in_the_final_round_calls_it_off():
    history = scored("Ann Ben Cy", 500, 500, 600, Left("Ben"), Corrected(1, 2500), target=2000)
    assert (history.state.winner, history.state.last_turns) == (None, None)


def test_six_of_a_kind_comes_too_late_if_the_game_should_have_ended():
    history = scored("Ann Ben", 500, Rolled((2,) * 6), six_of_a_kind_wins=True, **FIRST_TO_2000)
    corrected = history.then(Corrected(0, 2000))
    assert (history.state.winner, corrected.state.winner) == ("Ben", "Ann")
    assert corrected.then(Corrected(0, 500)).state.winner == "Ben"


def test_with_no_entry_minimum_anyone_may_piggyback():
    game = play(new(piggyback=True, entry=0), THOUSAND)
    game.roll("152")
    assert (game.player, game.turn_total) == ("Ben", 1150)


def oracle(rules, names, entries):
    """Scores and winner, straight from the manual. An entry is a name and what they did."""
    score, farkles, since = (dict.fromkeys(names, 0) for _ in range(3))
    seated, waiting, first, over = list(names), None, None, False

    def leader():
        return max(seated, key=lambda name: (score[name], -since[name]))

    for number, (name, did) in enumerate(entries):
        if did == "left":
            if not over:
                seated.remove(name)
        elif did == "farkle":
            farkles[name] += 1
            score[name] -= rules.farkle_penalty * (farkles[name] % 3 == 0)
        elif not (rules.exact_finish and score[name] + did > rules.target):
            score[name], farkles[name], since[name] = score[name] + did, 0, number
        if over:
            continue
        if score[leader()] < rules.target:
            waiting = None
        elif rules.exact_finish or not rules.final_round:
            first, over = name, True
        else:
            waiting = set(seated) - {leader()} if waiting is None else waiting - {name}
            over = not waiting
    return score, first or (leader() if over else None)


def random_rules(rng):
    return Rules(
        entry=0,
        target=rng.choice([500, 1000, 1500]),
        final_round=rng.random() < 0.5,
        exact_finish=rng.random() < 0.3,
        farkle_penalty=rng.choice([0, 500]),
    )


def random_game(rng):
    """Turns, leavings and corrections. Gives the game and its entries after each."""
    names = ["Ann", "Ben", "Cy", "Di"][: rng.randint(2, 4)]
    history, entries = History.begin(names, random_rules(rng)), []
    for _ in range(25):
        state, chance = history.state, rng.random()
        did = rng.choice(["farkle", "farkle", 100, 200, 300])
        turns = [at for at, entry in enumerate(entries) if entry[1] != "left"]
        with contextlib.suppress(FarkleError):
            if chance < 0.25 and turns:
                number, farkle = rng.randrange(len(turns)), did == "farkle"
                did = did if farkle else did * rng.choice([1, 5])
                history = history.then(Corrected(number, 0 if farkle else did, farkle))
                entries[turns[number]] = entries[turns[number]][0], did
            elif chance < 0.33:
                history = history.then(Left(name := rng.choice(state.players).name))
                entries.append((name, "left"))
            else:
                history = turn(history, did)
                entries.append((state.player.name, did))
            yield names, history, entries


def result(history):
    state = history.state
    return {player.name: player.score for player in state.everyone}, state.winner


def test_a_corrected_game_ends_as_the_oracle_says_it_would_have():
    winners_who_left = 0
    for seed in SEEDS:
        for names, history, entries in random_game(random.Random(seed)):
            assert result(history) == oracle(history.state.rules, names, entries), seed
        winners_who_left += history.state.champion in history.state.departed
    assert winners_who_left


def test_a_change_that_changes_nothing_leaves_the_game_alone():
    for seed in SEEDS:
        *_, (_, history, _) = random_game(random.Random(seed))
        state = history.state
        name = state.player.name
        for nothing in (Retargeted(state.rules.target), Adjusted(name, 0), Renamed(name, name)):
            assert history.then(nothing).state == state, seed
        assert from_json(to_json(history)).state == state, seed


def test_an_exact_finish_is_never_passed():
    for seed in SEEDS:
        rng = random.Random(seed)
        history = History.begin(["Ann", "Ben"], Rules(entry=0, target=1500, exact_finish=True))
        for _ in range(15):
            points = rng.choice([100, 300, 500, 1000])
            correction = Corrected(rng.randrange(history.state.turns + 1), points)
            step = rng.choice([200, 200, correction, Retargeted(points), Adjusted("Ann", points)])
            with contextlib.suppress(FarkleError):
                history = then(history, step)
            assert max(scores(history).values()) <= history.state.rules.target, seed
