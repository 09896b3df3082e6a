"""Redraws the rendered fixtures and the golden images: `make fixtures`. Look before committing."""

import shutil

import cv2

from scorer.lab.camera import FilmCamera
from scorer.lab.cues import Instant
from scorer.lab.play import Play
from tests.scorer.box.test_end_to_end import TURNS, play_turns
from tests.support.paths import FIXTURES, GOLDEN
from tests.support.views import save_small, write_goldens
from vision.read.reader import Reader


def afresh(folder):
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    return folder


def turns():
    folder, camera = afresh(FIXTURES / "turns"), FilmCamera(die_px=48)
    cv2.imwrite(str(folder / "empty.jpg"), camera.paint(Instant({})))
    for seed, (roll, _, _) in enumerate(TURNS):
        play = Play(seed)
        play.throw(roll)
        cv2.imwrite(str(folder / f"{roll}.jpg"), camera.paint(Instant(play.tray.dice)))


def goldens(reader):
    afresh(GOLDEN)
    write_goldens()
    for number, (_, image) in enumerate(play_turns(reader)):
        save_small(image, GOLDEN / f"turns-{number}.png")


if __name__ == "__main__":
    turns()
    goldens(Reader())
