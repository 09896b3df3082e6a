"""The simulator must do the hard things that it claims to, or tests built on it prove little."""

import itertools
import math
import random

import numpy as np
import pytest

from scorer import Rules
from scorer.core import events
from scorer.core.history import History
from scorer.lab import habits
from scorer.lab.audit import Audit, Tally
from scorer.lab.camera import FilmCamera
from scorer.lab.cues import Instant, Stretch
from scorer.lab.play import Play
from scorer.lab.players import ActedGame
from scorer.lab.rehearsal import Rehearsal
from scorer.lab.seats import Seat
from vision.lab.render.arm import Arm
from vision.lab.render.looks import LOOKS


def moments(play):
    stretches = [cue for cue in play.take() if isinstance(cue, Stretch)]
    return [s.at(t) for s in stretches for t in np.arange(0, s.end - s.t, 1 / 15)]


@pytest.mark.parametrize("seat", Seat)
def test_thrown_dice_roll_then_rest_flat_and_apart_on_the_chosen_faces(seat):
    for seed in range(25):
        play = Play(seed)
        play.sit(seat)
        play.throw("115234")
        seen = {moment.dice[1].face for moment in moments(play) if moment.dice}
        dice = list(play.tray.dice.values())
        assert len(seen) > 1
        assert [die.face for die in dice] == [1, 1, 5, 2, 3, 4]
        assert all(play.tray.floor.holds(die.x, die.y) and not any(die.tilt) for die in dice)
        pairs = itertools.combinations(dice, 2)
        assert min(math.hypot(a.x - b.x, a.y - b.y) for a, b in pairs) > 1.2


def test_a_throw_can_strike_a_keeper_and_land_in_the_strip():
    play = Play(strip=True)
    play.throw("111234")
    play.slide("111")
    play.lift("234")
    keepers = dict(play.tray.dice)
    play.throw("155", strike=True, into_strip=True)
    after = play.tray.dice
    assert any(math.hypot(after[k].x - p.x, after[k].y - p.y) > 0.5 for k, p in keepers.items())
    assert any(play.tray.in_strip(pose) for key, pose in after.items() if key not in keepers)


@pytest.mark.parametrize("brisk", [True, False])
def test_only_a_brisk_hand_stays_in_view(brisk):
    play = Play(brisk=brisk)
    play.throw("111234")
    play.take()
    play.slide("111")
    play.lift("234")
    play.throw("155")
    assert all(moment.arm for moment in moments(play)) == brisk


def test_no_die_is_seen_to_move_under_an_upturned_cup():
    play = Play()
    play.upturn_cup("111234")
    seen = [moment.dice for moment in moments(play) if moment.dice]
    assert all(dice == seen[0] for dice in seen)


def test_one_floor_has_the_colour_of_the_hand():
    camera = FilmCamera(LOOKS["skin-coloured floor"])
    x, y = map(round, camera.in_pixels(6, 6))
    bare, covered = (camera.paint(Instant({}, arm))[y, x] for arm in (None, Arm(6, 2)))
    assert 0 < np.abs(bare.astype(int) - covered).max() < 20


def test_a_seed_gives_one_film_and_a_camera_can_drop_its_frames():
    def film(dropped):
        play = Play(3)
        play.throw("15")
        return dict(FilmCamera(dropped=dropped).frames(play.take()))

    whole, gappy = film(0), film(0.4)
    assert 0.4 < len(gappy) / len(whole) < 0.8
    assert all(np.array_equal(frame, whole[t]) for t, frame in gappy.items())


def test_a_die_that_is_not_there_cannot_be_handled():
    play = Play()
    play.throw("15")
    with pytest.raises(ValueError, match="no 1 lies"):
        play.slide("11")


def test_the_audit_notices_a_silent_mis_score_once():
    start = History.begin(["Ann", "Ben"], Rules(target=1500))
    table, tally = Rehearsal(start, Play()), Tally()
    players = [habits.tidy(random.Random(0))] * 2
    game = ActedGame(table.play, start, players, onlooker=Audit(table, tally))
    game.play_turn()
    table.referee.play(events.Adjusted("Ben", 50))
    game.play_out()
    assert (len(tally.silent), tally.games) == (1, 1)
