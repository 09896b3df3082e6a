import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import cv2
import numpy as np
import pytest

import vision
from tests.support.paths import FIXTURES, ROOT

PHOTO, FACES = FIXTURES / "turns" / "123456.jpg", (1, 2, 3, 4, 5, 6)


def test_a_path_a_string_and_an_array_read_alike_from_any_thread():
    with ThreadPoolExecutor(3) as pool:
        readings = list(pool.map(vision.read_dice, [PHOTO, str(PHOTO), cv2.imread(str(PHOTO))]))
    assert [(reading.faces, reading.sure) for reading in readings] == [(FACES, True)] * 3


def test_a_large_photo_is_reported_in_its_own_pixels(tmp_path):
    cv2.imwrite(str(tmp_path / "big.jpg"), cv2.resize(cv2.imread(str(PHOTO)), None, fx=7, fy=7))
    small, big = vision.read_dice(PHOTO), vision.read_dice(tmp_path / "big.jpg", 48 * 7)
    assert sorted(die.x / 7 for die in big.dice) == pytest.approx([d.x for d in small.dice], abs=3)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((None,), "BGR image, not NoneType"),
        ((np.zeros((9, 9), np.uint8),), r"shape \(9, 9\)"),
        ((ROOT / "LICENSE",), "LICENSE: not a JPEG"),
        ((PHOTO, 0), "at least 12 pixels"),
        ((PHOTO, float("nan")), "at least 12 pixels"),
        ((PHOTO, 48, 7), "from 1 to 6"),
    ],
)
def test_bad_input_is_refused_with_its_cause(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        vision.read_dice(*arguments)


def test_importing_vision_does_not_load_opencv():
    script = "import sys, vision; sys.exit('cv2' in sys.modules or 'numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], cwd=ROOT).returncode == 0
