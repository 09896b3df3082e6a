"""Whole games by simulated players who know the true score."""

import pytest

from scorer import Rules
from scorer.core.history import History
from scorer.core.rules import PRESETS
from scorer.lab.audit import Audit, Tally
from scorer.lab.camera import FilmCamera
from scorer.lab.habits import Habits
from scorer.lab.play import Play
from scorer.lab.players import ActedGame
from scorer.lab.rehearsal import FilmedRehearsal, rehearse
from tests.support.episodes import RECORDING, taped
from vision.lab.render.looks import IVORY, Look
from vision.lab.render.style import with_logo


def rules(seed):
    return Rules.preset(list(PRESETS)[seed // 2 % len(PRESETS)], target=2000)


@pytest.mark.parametrize("seed", range(1000, 1010))
def test_a_taped_game_is_never_mis_scored_in_silence(reader, seed):
    """Players with an odd seed are careless. Tidy ones are asked nothing."""
    name, tally, careless = f"game-{seed}", Tally(), seed % 2 == 1
    tape = taped(
        name, rehearse(seed, rules(seed), Tally(), careless, reader).tape if RECORDING else None
    )
    table = rehearse(seed, rules(seed), tally, careless, tape=tape)
    assert (tally.games, tally.silent, tally.unanswerable) == (1, [], [])
    assert careless or not tally.questions, table.story()


@pytest.mark.parametrize("careless", [False, True])
def test_doubt_and_noise_bring_questions_and_no_silent_error(careless):
    tally = Tally()
    for seed in range(8):
        rehearse(seed, rules(seed), tally, careless, noise=0.1)
    assert (tally.games, tally.silent) == (8, [])
    assert tally.questions["doubt"] > 0


def test_a_filmed_game_with_a_logo_on_the_one_reaches_its_winner_with_no_question(reader):
    start, tally, play = History.begin(["Ann", "Ben"], Rules(target=300, entry=0)), Tally(), Play(7)
    camera = FilmCamera(Look(dice=with_logo(IVORY, 1)), die_px=40)
    table = FilmedRehearsal(start, play, camera, reader, symbol_face=1)
    game = ActedGame(play, start, [Habits(odd_keep=0)] * 2, 7, Audit(table, tally))
    game.play_out()
    assert tally == Tally(games=1, turns=game.truth.state.turns), table.story()
    assert table.referee.history.state.winner == game.truth.state.winner
    assert sum(faces.count(1) for _, faces in play.throws) >= 3
