"""Drawn evenings must hold the habits that they claim, and their truth must be true."""

import cmath
import math
from dataclasses import replace

import numpy as np
import pytest

from scorer import Rules
from scorer.core import events
from scorer.lab.aiming import Aim, Throwing
from scorer.lab.camera import Exposure, FilmCamera
from scorer.lab.cues import Instant, NoRoll, Stretch, TrueReport
from scorer.lab.evening import Kind, Seating, draw_evening
from scorer.lab.habits import Habits
from scorer.lab.play import Play
from scorer.lab.players import Onlooker
from scorer.lab.quirks import QUIRKS, Keeping
from scorer.lab.room import LAMPLIGHT, Room
from scorer.store.recordings.recording import Press
from vision.infer import reports


class Witness(Onlooker):
    """Acts out some turns, and notes what it is told."""

    def __init__(self, evening, turns=6):
        self.play, self.changes, self.endings = evening.play(), [], []
        self.game = evening.game(self.play, evening.start(Rules(entry=0)), self)
        for _ in range(turns):
            self.game.play_turn()
        self.cues = self.play.take()
        self.truths = [cue for cue in self.cues if isinstance(cue, TrueReport)]

    def happened(self, truth):
        lying = sorted(pose.face for pose in self.play.tray.dice.values())
        self.changes.append((self.play.now, truth.events[-1], lying))

    def turn_over(self, truth):
        self.endings.append(truth)

    def moments(self):
        stretches = (cue for cue in self.cues if isinstance(cue, Stretch))
        return [s.at(t) for s in stretches for t in np.arange(0, s.end - s.t, 0.5)]

    def reported(self, kind):
        return [truth for truth in self.truths if isinstance(truth.report, kind)]


def with_habits(**habits):
    return replace(draw_evening(1, Kind.TIDY, players=2), habits=(Habits(**habits),) * 2)


@pytest.mark.parametrize("kind", Kind)
@pytest.mark.parametrize("seed", range(4))
def test_the_true_reports_account_for_every_die_in_order_of_time(kind, seed):
    seen, faces = Witness(draw_evening(seed, kind)), {}
    for report in (truth.report for truth in seen.truths):
        told = {one.id: one.die.face for one in getattr(report, "dice", ())}
        if isinstance(report, reports.Settled):
            assert told == faces
        elif isinstance(report, reports.Lifted):
            faces = {key: face for key, face in faces.items() if key not in told}
        else:
            faces = told if isinstance(report, reports.Found) else faces | told
    times = [cue.t for cue in seen.cues]
    assert times == sorted(times)


@pytest.mark.parametrize("name", QUIRKS)
def test_a_quirk_shows_in_the_picture_and_every_roll_still_lies_in_the_tray(name):
    keeping = Keeping.BESIDE if name == "handover" else Keeping.SLIDE
    seen, calm = (Witness(with_habits(keeping=keeping, quirks={name: p})) for p in (1, 0))
    assert seen.moments() != calm.moments()
    for _, event, lying in seen.changes:
        if isinstance(event, events.Rolled):
            assert all(lying.count(face) >= event.faces.count(face) for face in event.faces)


@pytest.mark.parametrize(
    ("habits", "why"),
    [
        ({"quirks": {"toss": 1}}, NoRoll.TOSS),
        ({"quirks": {"afterthought": 1}}, NoRoll.AFTERTHOUGHT),
        ({"quirks": {"fumble": 1}}, NoRoll.FUMBLE),
        ({"cock": 1, "all_again": 1}, NoRoll.SPOILED),
    ],
)
def test_a_throw_that_is_no_roll_says_why_and_stays_out_of_the_game(habits, why):
    seen = Witness(with_habits(**habits))
    throws = seen.reported(reports.Thrown)
    rolls = [event for _, event, _ in seen.changes if isinstance(event, events.Rolled)]
    assert {throw.no_roll for throw in throws} == {None, why}
    assert len([throw for throw in throws if not throw.no_roll]) >= len(rolls)
    assert len(throws) > len(rolls)


def test_with_no_buttons_a_banked_turn_is_over_once_the_next_throw_has_landed():
    seen = Witness(draw_evening(2, Kind.BUTTONLESS), turns=10)
    assert any(isinstance(event, events.Banked) for _, event, _ in seen.changes)
    assert not any(isinstance(cue, Press) for cue in seen.cues)
    assert {type(truth.events[-1]) for truth in seen.endings} == {events.Rolled}


def test_each_arm_comes_from_its_own_side_and_people_can_change_seats():
    evening = draw_evening(5, Kind.BUTTONLESS, players=4, seating=Seating.SQUARE)
    arms = [moment.arm for moment in Witness(evening).moments() if moment.arm]
    for seat in evening.seats:
        ways = [cmath.rect(1, a.angle + a.bend + math.pi / 2) for a in arms if a.who == seat.who]
        assert abs(cmath.phase(sum(ways) / cmath.rect(1, seat.bearing))) < 0.5
    moved = Witness(replace(evening, moves=1), turns=1).game.seats
    assert sum(new != old for new, old in zip(moved, evening.seats, strict=True)) == 2


def test_a_throw_can_knock_a_keeper_over_lose_a_die_or_come_from_no_hand():
    play = Play()
    play.throw("111")
    play.take()
    play.cast("234", Aim(Throwing.DROP, topple=True, escape=True))
    faces = [pose.face for pose in play.tray.dice.values()]
    assert faces[:3] != [1, 1, 1] and faces[3:] == [2, 3]
    assert not any(cue.at(0.1).arm for cue in play.take() if isinstance(cue, Stretch))


@pytest.mark.parametrize(
    "room",
    [Room(LAMPLIGHT), Room(lean=0.5), Room(head=1), Room(ringing=0.1), Room(skid=0.3)],
    ids=["lamplight", "lean", "head", "ringing", "skid"],
)
def test_a_room_changes_the_picture_and_the_dice_can_still_be_read(room, reader):
    play = Play()
    play.throw("15")
    play.lift()
    play.throw("123456")
    cues = play.take()
    plain, filmed = (
        [frame for _, frame in FilmCamera(fps=4, table=1.5, ends=1, room=each).frames(cues)]
        for each in (Room(), room)
    )
    assert not np.array_equal(plain, filmed)
    assert reader.read(filmed[-1], 32).faces == (1, 2, 3, 4, 5, 6)


def test_a_leaning_camera_knows_where_it_shows_a_place(reader):
    camera, play = FilmCamera(table=1.5, ends=1, room=Room(lean=0.5)), Play()
    play.throw("3")
    (seen,) = reader.read(camera.paint(Instant(play.tray.dice)), 32).dice
    (die,) = play.tray.dice.values()
    assert camera.in_edges(seen.x, seen.y) == pytest.approx((die.x, die.y), abs=0.2)


def test_a_still_spell_that_nobody_watches_is_left_out_but_for_its_ends():
    play = Play()
    play.wait(9)
    play.throw("15")
    film = FilmCamera(fps=10).film(play.take(), watching=lambda: False)
    times = [each.t for each in film if isinstance(each, Exposure)]
    assert [t for t in times if 0.4 < t < 10.15] == [0.5, 10.0, 10.1]
