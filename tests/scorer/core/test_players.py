import pytest

from scorer import IllegalMove, InvalidInput
from scorer.core.events import (
    Corrected,
    Joined,
    Left,
    Reassigned,
    Renamed,
    Reseated,
    Retargeted,
    Rolled,
)
from scorer.core.sheet import score_sheet
from tests.support.games import scored, scores, then

ROLL = Rolled((1, 2, 2, 3, 4, 6))


def rounds(history):
    """Who played in each round, as initials."""
    rows = {}
    for line in score_sheet(history):
        rows[line.round] = rows.get(line.round, "") + line.name[0]
    assert list(rows) == list(range(1, len(rows) + 1))
    return " ".join(rows.values())


def test_someone_who_joins_starts_in_that_round():
    game = scored("Ann Ben", *[500] * 7, Joined("Gus"), 500, 600)
    assert (rounds(game), game.state.round) == ("AB AB AB ABG", 5)
    assert score_sheet(game)[-1].total == 600


@pytest.mark.parametrize(
    ("seat", "order"), [(0, "ABCG ABCG"), (1, "ABC AGBC A"), (2, "ABGC ABGC"), (None, "ABCG ABCG")]
)
def test_joining_at_any_seat_costs_nobody_a_turn(seat, order):
    assert rounds(scored("Ann Ben Cy", 500, Joined("Gus", seat), *[500] * 7)) == order


def test_someone_who_leaves_keeps_their_column():
    game = scored("Ann Eli", *[500] * 8, Left("Eli"), 500, Corrected(1, 700))
    assert [(p.name, p.score) for p in game.state.departed] == [("Eli", 2200)]
    assert rounds(game) == "AE AE AE AE A"


def test_a_name_that_is_taken_over_does_not_bring_its_score():
    game = scored("Sam Sam_B", 1000, 500, Left("Sam"), Renamed("Sam_B", "Sam"), 500)
    assert scores(game) == {"Sam": 1000}
    assert [(line.player, line.total) for line in score_sheet(game)] == [
        (0, 1000),
        (1, 500),
        (1, 1000),
    ]
    assert scores(game.then(Corrected(0, 5000))) == {"Sam": 1000}


@pytest.mark.parametrize("name", ["Ann", "Ben", "Cy", "Dee"])
@pytest.mark.parametrize("seat", range(4))
def test_moving_seat_costs_nobody_a_turn_and_leaves_the_roll_alone(name, seat):
    game = scored("Ann Ben Cy Dee", 500, 500, ROLL, Reseated(name, seat))
    assert (game.state.players[seat].name, game.state.player.name) == (name, "Cy")
    game = then(game, Rolled((2, 2, 3, 4, 6)), *[500] * 5)
    first, second = rounds(game).split()
    assert (first, second in "".join(p.name[0] for p in game.state.players) * 2) == ("ABCD", True)


def test_before_the_first_throw_the_first_seat_starts():
    assert scored("Ann Ben Cy", Reseated("Cy", 0)).state.player.name == "Cy"
    assert scored("Ann Ben", Joined("Cy", 0)).state.player.name == "Cy"
    with pytest.raises(InvalidInput, match="no seat 3"):
        scored("Ann Ben", Reseated("Ann", 2))


def test_whoever_is_chosen_to_start_opens_every_round():
    game = scored("Ann Ben Cy", Reassigned("Ben"), *[500] * 6, rounds=2)
    assert (rounds(game), game.state.winner) == ("BCA BCA", "Ben")


def test_the_target_can_be_changed_keeping_the_scores():
    game = scored("Ann Ben Cy", 2500, 500)
    lowered = game.then(Retargeted(2000))
    assert (scores(lowered), lowered.state.last_turns) == (scores(game), {"Ben", "Cy"})
    assert lowered.then(Retargeted(3000)).state.last_turns is None
    won = then(lowered, 500, 500)
    assert (won.state.winner, won.then(Retargeted(5000)).state.winner) == ("Ann", None)


def test_a_leader_finishes_the_turn_in_which_the_target_is_lowered():
    game = scored("Ann Ben", 2500, 500, ROLL, Retargeted(2000))
    assert (game.state.roll, game.state.last_turns) == (ROLL.faces, {"Ann", "Ben"})


@pytest.mark.parametrize(
    ("rules", "target", "cause"),
    [({"rounds": 5}, 5000, "no target"), ({"exact_finish": True}, 1000, "Ann is past 1,000")],
)
def test_a_target_that_cannot_be_played_to_is_refused(rules, target, cause):
    with pytest.raises(IllegalMove, match=cause):
        scored("Ann Ben", 2000, Retargeted(target), **rules)


@pytest.mark.parametrize(("winning_turn", "anns"), [(1, 600), (0, 2000)], ids=["lost", "won"])
def test_one_who_left_stands_for_a_seated_namesake_only_as_the_winner(winning_turn, anns):
    steps = 500, 500, Left("Ann"), Joined("Ann"), "farkle", 600, Corrected(winning_turn, 2000)
    state = scored("Ann Ben", *steps, target=2000, final_round=False).state
    assert [player.name for player in state.contenders] == ["Ben", "Ann", "Ann"]
    assert state.scores["Ann"] == anns
