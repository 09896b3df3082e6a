"""`farkle play` with computers, and alone."""

import pytest

from scorer.cli import computers


@pytest.fixture
def play(farkle):
    def play(options, *lines):
        typed = "\n".join(lines).encode()
        run = farkle("play", "--json", "--target", 2000, *options.split(), stdin=typed)
        return run.status, run.json, run.err

    return play


def test_computers_alone_play_the_game_that_their_seed_gives(play):
    seats = "--computer Ann=casual --computer ben=Expert --seed"
    (status, states, _), again, other = (play(f"{seats} {seed}") for seed in (1, 1, 2))
    assert status == 0
    assert [bool(state["winner"]) for state in states] == [False] * (len(states) - 1) + [True]
    assert states == again[1] != other[1]


def test_expert_does_not_wait_for_a_solution_but_uses_one(play, farkle):
    seats = "--computer Ann=expert --seed 1 --target 1000 --no-final-round"
    assert play(seats)[1][0]["computer"]["exact"] is False
    farkle("advise", "--target", 1000, "--no-final-round")
    assert play(seats)[1][0]["computer"]["exact"] is True


def test_undo_goes_back_to_the_persons_move_and_the_same_dice_follow(play):
    lines = "roll 111234", "bank", "undo", "roll 223"
    _, states, _ = play("--computer Ben=steady --seed 4", *lines)
    _, banked, undone, lost = (n for n, state in enumerate(states) if "computer" not in state)
    assert (states[undone]["player"], states[undone]["turn_total"]) == ("Ann", 1000)
    first, second = states[banked + 1 : undone], states[lost + 1 :]
    assert [state["computer"] for state in first] == [state["computer"] for state in second] != []


def test_with_real_dice_it_only_chooses(play):
    lines = "roll 155236", "bank", "roll 11123"
    _, states, error = play("--computer Ann=steady --real-dice", *lines)
    moves = [(s["computer"]["action"], s["computer"]["dice"]) for s in states if "computer" in s]
    assert moves == [("keep", [1]), ("bank", [1, 1, 1])]
    assert "Ann is a computer" in error
    assert states[-1]["scores"] == {"Ann": 1100, "Ben": 0}


def test_a_game_that_cannot_end_is_given_up(play, monkeypatch):
    monkeypatch.setattr(computers, "_MOST_TURNS", 2)
    status, _, error = play("--players A --computer A=casual --seed 1 --target 20000")
    assert (status, error) == (1, "farkle: nobody has won in 2 turns\n")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--computer Zed=expert", "'Zed' is not one of the players"),
        ("--computer Ben=hard", "valid: casual, steady, expert"),
        ("--computer Ben", "NAME=LEVEL"),
        ("--computer Ben=casual --seed x", "--seed must be a whole number"),
        ("--real-dice", "needs a --computer"),
    ],
)
def test_a_bad_seat_is_refused_with_its_cause(play, options, cause):
    status, states, error = play(options)
    assert (status, states) == (1, [])
    assert cause in error


def test_a_game_alone_ends_with_its_turns_against_par(play):
    _, states, _ = play("--players Ann", "roll 111234", "bank", "roll 111234", "bank")
    alone = states[-1]["alone"]
    assert (alone["turns"], alone["par"], alone["points_left"]) == (2, 4.25, 0)
