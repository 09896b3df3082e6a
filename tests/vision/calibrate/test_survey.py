"""What set-up says about one rendered view."""

import cv2
import pytest

from vision.calibrate.calibration import Calibration
from vision.calibrate.survey import Remedy, survey
from vision.lab.render.die import Pose
from vision.lab.render.tray import TrayPainter


def view(die_px=40):
    poses = [Pose(90 + 100 * n, 80 + 70 * n, die_px, face, n) for n, face in enumerate((2, 3, 5))]
    return TrayPainter((400, 300), die_px).paint(poses)


@pytest.mark.parametrize(
    ("frame", "advice"),
    [
        (view, None),
        (lambda: view() // 8, Remedy.DARK),
        (lambda: cv2.circle(view(), (310, 80), 55, (255, 255, 255), -1), Remedy.GLARE),
        (lambda: cv2.GaussianBlur(view(), (0, 0), 3.5), Remedy.BLURRED),
        (lambda: view(22), Remedy.TOO_SMALL),
        (lambda: view(68), Remedy.TOO_LARGE),
    ],
)
def test_it_says_what_to_change(reader, frame, advice):
    assert survey(frame(), Calibration(), reader).advice == advice


def test_what_lies_outside_the_tray_is_ignored(reader):
    frame = cv2.circle(view(), (50, 250), 45, (255, 255, 255), -1)
    seen = survey(frame, Calibration(tray=(0.36, 0.3, 1.0, 1.0)), reader)
    assert (seen.reading.faces, seen.advice) == ((3, 5), None)
    assert (seen.dice[0].x, seen.dice[0].y) == pytest.approx((190, 150), abs=4)
