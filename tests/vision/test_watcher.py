import json
import random
import statistics
from unittest import mock

import cv2
import numpy as np
import pytest

from scorer.sim.world import Move, World, frame_size, in_pixels
from vision.calibration import Calibration
from vision.events import Change, Rest, Stir
from vision.render.texture import bgr
from vision.render.tray import FELT, TrayPainter
from vision.survey import survey
from vision.watcher import Watcher

DIE_PX, ROLL = 36, dict(enumerate([1, 2, 3, 4, 5, 5]))


class Film:
    def __init__(self, reader, calibration=None, felt=FELT):
        self.world, self.painter = (
            World(random.Random(1), strip=True),
            TrayPainter(frame_size(DIE_PX), DIE_PX, felt=felt),
        )
        self.reader = mock.Mock(wraps=reader)
        self.watcher, self.frames = (
            Watcher(self.reader, calibration or self.world.calibration(DIE_PX)),
            [],
        )
        self.show([self.still()] * 8)

    def still(self, hand=None):
        return self.painter.paint(*in_pixels((list(self.world.dice.values()), hand), DIE_PX))

    def show(self, frames):
        events = []
        for frame in frames:
            events += self.watcher.see(frame, len(self.frames) / 15)
            self.frames.append(frame)
        return events

    def do(self, move):
        frames = [
            self.painter.paint(*in_pixels(moment, DIE_PX)) for moment in self.world.film(move)
        ]
        return self.show(frames + frames[-1:] * 10)

    def throw(self):
        return self.do(Move(throw=self.world.landing(ROLL)))


def faces(seen):
    return sorted(each.die.face for each in seen)


@pytest.mark.parametrize("calibration", [None, Calibration()], ids=["calibrated", "uncalibrated"])
def test_a_throw_then_a_slide_then_a_lift(reader, calibration):
    film = Film(reader, calibration)
    *stirs, rest = film.throw()
    assert (Stir.TUMBLING in stirs, faces(rest.thrown)) == (True, [1, 2, 3, 4, 5, 5])
    hand, rest = film.do(Move(place=film.world.aside([0])))
    (moved,) = (seen for seen in rest.dice if seen.change == Change.MOVED)
    assert (hand, rest.thrown, moved.die.face, moved.in_strip) == (
        Stir.HAND,
        (),
        1,
        calibration is None,
    )
    assert faces(film.do(Move(lift=(1, 2)))[-1].gone) == [2, 3]


def test_flicker_drift_noise_and_soft_shadows_never_run_the_reader(reader):
    film, rng = Film(reader), np.random.default_rng(0)
    film.throw()
    still, reads = film.still().astype(np.float32), film.reader.read.call_count
    across = np.arange(still.shape[1])[None, :, None]
    shadows = (1 - 0.3 * np.exp(-(((across - 12 * n) / 120) ** 2)) for n in range(-20, 40))
    lit = (still * shadow * (1 - n / 300 + 0.05 * (n % 2)) for n, shadow in enumerate(shadows))
    assert (
        film.show(np.clip(f + rng.normal(0, 3, f.shape), 0, 255).astype(np.uint8) for f in lit)
        == []
    )
    assert film.reader.read.call_count == reads


def test_nothing_is_reported_while_a_hand_rests_on_the_dice(reader):
    film = Film(reader)
    film.throw()
    die = film.world.dice[0]
    assert film.show([film.still(hand=(die.x, die.y - 0.3))] * 30) == [Stir.HAND]
    (rest,) = film.show([film.still()] * 10)
    assert (rest.gone, rest.thrown) == ((), ())


def test_a_snatched_throw_is_reported_as_missed(reader):
    film = Film(reader)
    assert film.do(Move(throw=film.world.landing(ROLL), snatched=True))[-1].missed


def test_darkness_is_not_an_empty_tray_and_dark_felt_is_not_darkness(reader):
    film = Film(reader)
    film.throw()
    assert film.show([film.still() // 25] * 20) == [Stir.DARK]
    (rest,) = film.show([film.still()] * 10)
    assert (rest.anew, len(rest.dice), rest.thrown) == (True, 6, ())
    black = Film(reader, Calibration(DIE_PX, (0.2, 0.2, 0.8, 0.8)), felt=bgr(0.04, 0.04, 0.04))
    black.throw()
    assert Stir.DARK not in black.do(Move(lift=tuple(ROLL)))


def test_a_shifted_tray_is_no_throw(reader):
    film = Film(reader)
    film.throw()
    events = film.show([np.roll(film.still(), (14, 20), (0, 1))] * 12)
    (rest,) = (event for event in events if isinstance(event, Rest))
    assert (Stir.SHIFTED in events, rest.anew, rest.thrown) == (True, True, ())


def test_the_survey_finds_the_tray_and_says_what_to_change(reader):
    film = Film(reader)
    film.throw()
    frame = cv2.copyMakeBorder(
        film.still(), 40, 40, 126, 126, cv2.BORDER_CONSTANT, value=(190, 190, 190)
    )
    seen = survey(frame, reader)
    assert (seen.advice, round(seen.die_px / DIE_PX, 1)) == ("", 1)
    assert seen.tray == pytest.approx((0.19, 0.13, 0.81, 0.87), abs=0.04)
    assert survey(frame // 8, reader).advice.startswith("Too dark")
    assert survey(
        cv2.circle(frame.copy(), (60, 200), 130, (255,) * 3, -1), reader
    ).advice.startswith("Glare")
    assert (
        survey(cv2.resize(frame, None, fx=0.7, fy=0.7), reader).advice == "Move the camera closer"
    )


def test_watch_a_video(reader, farkle, tmp_path):
    film = Film(reader)
    film.throw()
    film.do(Move(lift=(0, 1, 2, 3, 4)))
    video = cv2.VideoWriter(
        str(tmp_path / "a.avi"), cv2.VideoWriter.fourcc(*"MJPG"), 15, film.painter.size
    )
    for frame in film.frames:
        video.write(frame)
    video.release()
    (line,) = farkle("watch", tmp_path / "a.avi", "--json").json
    assert (line["faces"], line["sure"], line["time"]) == (
        [1, 2, 3, 4, 5, 5],
        True,
        round(line["frame"] / 15, 2),
    )
    (tmp_path / "a.avi").write_text("no video")
    assert "a.avi: not a video" in farkle("watch", tmp_path / "a.avi").err


def test_real_videos(farkle, real_dice):
    delays = []
    for video in map(json.loads, (real_dice / "videos.jsonl").read_text().splitlines()):
        lines = farkle(
            "watch", real_dice / video["file"], "--die-px", video["die_px"], "--json"
        ).json
        assert [(line["faces"], line["sure"]) for line in lines] == [
            (t["faces"], True) for t in video["throws"]
        ]
        delays += [
            (a["frame"] - b["rest_frame"]) / video["fps"]
            for a, b in zip(lines, video["throws"], strict=True)
        ]
    assert statistics.median(delays) <= 0.35


def test_a_game_composed_from_real_dice(farkle, real_dice):
    (line,) = farkle(
        "replay", real_dice / "game", "--players", "Ann,Ben", "--die-px", 34, "--json"
    ).json
    assert (line["scores"], line["questions"]) == ({"Ann": 2350, "Ben": 1500}, 0)
