"""Whole games by simulated players who know the true score."""

import pytest

from scorer import Rules
from scorer.core.history import History
from scorer.lab.audit import Audit, Tally
from scorer.lab.camera import FilmCamera
from scorer.lab.evening import Kind, Seating, draw_evening
from scorer.lab.habits import Habits
from scorer.lab.play import Play
from scorer.lab.players import ActedGame
from scorer.lab.rehearsal import FilmedRehearsal
from scorer.lab.trials import Trial
from vision.lab.render.looks import IVORY, Look
from vision.lab.render.style import with_logo


@pytest.mark.parametrize("kind", Kind)
def test_a_box_that_is_told_every_deed_is_never_wrong_in_silence(kind):
    tally = Tally()
    for seed in range(1000, 1008):
        Trial(f"seed {seed}", draw_evening(seed, kind), turns=12).play(tally)
    assert tally.turns > 80
    assert (tally.silent, tally.unanswerable) == ([], [])
    assert kind != Kind.TIDY or not tally.questions


def test_four_players_who_never_press_a_button_are_asked_only_about_the_last_turn():
    tally, evening = Tally(), draw_evening(1000, Kind.BUTTONLESS, 4, Seating.SQUARE)
    Trial("square", evening, rules=Rules(target=4000)).play(tally)
    assert (tally.games, tally.silent, set(tally.questions) - {"bank"}) == (1, [], set())


def test_a_filmed_game_with_a_logo_on_the_one_reaches_its_winner_with_no_question(reader):
    start, tally, play = History.begin(["Ann", "Ben"], Rules(target=300, entry=0)), Tally(), Play(7)
    camera = FilmCamera(Look(dice=with_logo(IVORY, 1)), die_px=40)
    table = FilmedRehearsal(start, play, camera, reader, symbol_face=1)
    game = ActedGame(play, start, [Habits(odd_keep=0)] * 2, 7, Audit(table, tally))
    game.play_out()
    assert tally == Tally(games=1, turns=game.truth.state.turns), table.story()
    assert table.referee.history.state.winner == game.truth.state.winner
    assert sum(faces.count(1) for _, faces in play.throws) >= 3
