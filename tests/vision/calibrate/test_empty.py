"""The picture of the empty tray that set-up keeps."""

import base64

import cv2
import numpy as np
import pytest

from scorer.lab.camera import FilmCamera
from scorer.lab.cues import Instant
from vision.calibrate.calibration import Calibration
from vision.calibrate.empty import EmptyTray
from vision.calibrate.survey import survey
from vision.lab.render.die import Pose


@pytest.fixture(scope="module")
def views():
    def with_dice(count, row):
        poses = {n: Pose(2 + 1.8 * n, row, 1, n + 1, n) for n in range(count)}
        return camera.paint(Instant(poses))

    camera = FilmCamera(die_px=40)
    empty = with_dice(0, 0)
    return {
        "empty": empty,
        "dim": cv2.convertScaleAbs(empty, alpha=0.7),
        "hand": cv2.circle(empty.copy(), (200, 80), 60, (130, 160, 220), cv2.FILLED),
        "one die": with_dice(1, 2),
        "elsewhere": with_dice(6, 2),
        "dice": with_dice(6, 7),
    }


@pytest.mark.parametrize(
    ("before", "kept"),
    [
        (["elsewhere", "empty", "hand"], "empty"),
        (["dim"], "dim"),
        (["dice"], None),
        (["elsewhere", "one die", "hand"], None),
    ],
)
def test_only_a_view_that_lacks_the_dice_and_nothing_else_is_kept(views, reader, before, kept):
    tray, calibration = EmptyTray(), Calibration(40)
    for name in before:
        for _ in range(2):
            tray.look(views[name], survey(views[name], calibration))
    empty = tray.kept_in(calibration, survey(views["dice"], calibration, reader)).empty
    assert bool(empty) == bool(kept)
    if kept:
        picture = cv2.imdecode(np.frombuffer(base64.b64decode(empty), np.uint8), cv2.IMREAD_COLOR)
        assert cv2.absdiff(picture, views[kept]).mean() < 3
