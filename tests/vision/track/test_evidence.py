"""What the tracker hands to the referee, before anything is made of it."""

import cmath
import random

import cv2
import numpy as np
import pytest

from scorer.lab import quirks
from scorer.lab.camera import FilmCamera
from scorer.lab.play import Play
from scorer.lab.seats import Seat
from vision.infer.episode import Episode
from vision.infer.reports import Found, Settled
from vision.lab.render.die import Pose
from vision.lab.render.looks import LOOKS
from vision.lab.render.tray import TrayPainter
from vision.track import Tracker


def observe(reader, play, camera=None, spoil=lambda now, frame: frame):
    camera = camera or FilmCamera(die_px=24)
    tracker = Tracker(reader, camera.calibration)
    frames = camera.frames(play.take())
    return [seen for now, frame in frames for seen in tracker.observe(spoil(now, frame), now)]


def episodes(seen):
    return [each for each in seen if isinstance(each, Episode)]


def faces(report):
    return sorted(one.die.face for one in report.dice)


@pytest.mark.parametrize("seat", Seat)
def test_the_arm_of_a_throw_comes_from_the_thrower_s_seat(reader, seat):
    play = Play(1)
    play.sit(seat)
    play.throw("25")
    looks = [look for episode in episodes(observe(reader, play)) for look in episode.looks]
    arms = [complex(*look.arm) for look in looks if look.arm]
    assert len(arms) >= 3
    assert all(abs(arm - cmath.rect(1, seat.value.bearing)) < 0.75 for arm in arms)
    assert max(seen.speed for look in looks for seen in look.moving if seen.clear) > 5


def test_a_head_s_shadow_is_no_hand_and_loses_no_dice(reader):
    play, camera = Play(2), FilmCamera()
    play.throw("123456")
    thrown = play.now
    play.wait(2)

    def shaded(now, frame):
        middle = round(250 * (now - thrown)) - 100, 180
        light = cv2.circle(np.full_like(frame, 255), middle, 130, (115, 115, 115), cv2.FILLED)
        return cv2.multiply(frame, light, scale=1 / 255) if now > thrown else frame

    later = [e for e in episodes(observe(reader, play, camera, shaded)) if e.looks[-1].t > thrown]
    assert not any(look.hand or look.moving for e in later for look in e.looks if look.t > thrown)
    assert all(stay.visible and not stay.new for e in later for stay in e.stays)


@pytest.mark.parametrize("seed", range(2))
def test_dice_in_an_open_palm_are_not_dice_at_rest(reader, seed):
    play = Play(seed)
    quirks.palm(quirks.Scene(play, "123456", None, None, [], random.Random(seed), None))
    play.hand.withdraw()
    play.wait(1)
    seen = observe(reader, play)
    assert any(look.hand for episode in episodes(seen) for look in episode.looks)
    assert all(stay.aloft > 0.5 for episode in episodes(seen) for stay in episode.stays)
    assert not any(each.dice for each in seen if isinstance(each, Settled))


def test_a_hand_that_rests_on_a_die_stays_a_hand(reader):
    play = Play(0)
    play.throw("3")
    (pose,) = play.tray.dice.values()
    play.hand.reach(play.hand.over(complex(pose.x, pose.y), 4), height=0)
    play.hand.wait(6, drift=0)
    play.hand.withdraw()
    play.wait(1)
    stays = [stay for episode in episodes(observe(reader, play)) for stay in episode.stays]
    assert len({stay.id for stay in stays}) == 1
    assert any(stay.hidden for stay in stays)
    assert all(stay.vacant_since is None for stay in stays)


def test_dice_by_a_hand_that_never_keeps_still_are_reported_before_it_takes_them(reader):
    play = Play(0, brisk=True)
    play.put("246")
    for n in range(8):
        play.hand.reach(play.hand.edge(1.5 + n % 2), seconds=0.3)
    taken = play.now
    play.lift()
    play.hand.withdraw()
    play.wait(1)
    early = [episode for episode in episodes(observe(reader, play)) if episode.looks[-1].t < taken]
    assert sorted(s.die.face for e in early for s in e.stays if s.new) == [2, 4, 6]


def test_a_picture_of_a_die_is_floor_once_a_whole_set_has_been_thrown(reader):
    play, camera = Play(3), FilmCamera()
    play.throw("223346")
    play.wait(1)
    painter = TrayPainter(camera.size, 32, LOOKS["green felt"], camera.calibration.tray)
    corner = painter.paint([Pose(50, 50, 32, 5, 0)])[25:75, 25:75]

    def printed(_, frame):
        frame = frame.copy()
        frame[25:75, 25:75] = corner
        return frame

    first, *_, last = observe(reader, play, camera, printed)
    assert isinstance(first, Found)
    assert (faces(first), faces(last)) == ([5], [2, 2, 3, 3, 4, 6])


def test_a_camera_s_own_small_picture_serves(reader):
    play, camera = Play(0), FilmCamera(die_px=40)
    play.throw("146")
    tracker, seen = Tracker(reader, camera.calibration), []
    for now, frame in camera.frames(play.take()):
        small = cv2.resize(frame, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
        seen += tracker.observe(frame, now, small)
    assert faces(seen[-1]) == [1, 4, 6]
