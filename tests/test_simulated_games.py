"""Whole games by simulated players who know the true score."""

from dataclasses import replace

import pytest

from scorer import Rules
from scorer.core.history import History
from scorer.core.rules import PRESETS
from scorer.demo.rehearsal import FilmedRehearsal, rehearse
from scorer.sim.audit import Audit, Tally
from scorer.sim.camera import Camera
from scorer.sim.habits import Habits, Keeping, Throwing
from scorer.sim.play import Play
from scorer.sim.players import Game
from vision.render.looks import IVORY, LOOKS, Look
from vision.render.style import with_logo

SHORT = Rules(target=300, entry=0)
FILMED = {
    "slide": (Habits(), "low lamp", False),
    "strip": (Habits(forget_roll=1), "green felt", True),
    "rake": (Habits(rake=1), "skin-coloured floor", False),
    "brisk": (Habits(brisk=True, forget_roll=1), "skin-coloured floor", False),
    "leave": (Habits(Keeping.LEAVE, brisk=True), "black felt", False),
    "pour": (Habits(Keeping.LIFT, Throwing.POUR), "black felt", False),
    "upturn": (Habits(Keeping.BESIDE, Throwing.UPTURN), "green felt", False),
}


def reported_games(careless):
    tally = Tally()
    for seed, name in enumerate(2 * list(PRESETS)):
        rehearse(seed, Rules.preset(name, target=4000), tally, careless)
    assert tally.games == 2 * len(PRESETS)
    assert not tally.silent, tally.silent[0]
    return tally


def test_tidy_players_are_scored_rightly_and_seldom_asked():
    tally = reported_games(careless=False)
    assert not tally.unanswerable, tally.unanswerable[0]
    assert tally.questions.total() <= tally.turns / 50


def test_careless_players_are_asked_and_never_silently_mis_scored():
    assert len(reported_games(careless=True).questions) >= 3


def assert_filmed_cleanly(reader, habits, camera, seed, symbol_face=None):
    start, tally = History.begin(["Ann", "Ben"], SHORT), Tally()
    play = Play(seed, strip=camera.calibration.strip is not None)
    table = FilmedRehearsal(start, play, camera, reader, symbol_face)
    game = Game(play, start, [replace(habits, odd_keep=0)] * 2, seed, Audit(table, tally))
    game.play_out()
    print(table.story())
    assert tally == Tally(games=1, turns=game.truth.state.turns)
    assert table.referee.history.state.winner == game.truth.state.winner
    return play


@pytest.mark.parametrize("name", FILMED)
def test_a_filmed_game_reaches_its_winner_with_no_question(reader, name):
    habits, look, strip = FILMED[name]
    camera = Camera(LOOKS[look], strip=strip, table=2 if habits.keeping == Keeping.BESIDE else 0)
    assert_filmed_cleanly(reader, habits, camera, list(FILMED).index(name))


def test_a_game_with_a_logo_on_the_one_reaches_its_winner_with_no_question(reader):
    camera = Camera(Look(dice=with_logo(IVORY, 1)), die_px=40)
    play = assert_filmed_cleanly(reader, Habits(), camera, seed=7, symbol_face=1)
    assert sum(faces.count(1) for _, faces in play.throws) >= 3
