"""The geometry of a leaning camera, against a pinhole camera worked out here."""

import math

import cv2
import numpy as np
import pytest

from vision.calibrate.calibration import Calibration, box_around
from vision.calibrate.outline import find_tray
from vision.calibrate.shapes import depth, floor_of, strip_of
from vision.calibrate.walls import near_wall_hides_dice
from vision.read.plane import Plane
from vision.read.reading import Die

SIZE, FOCAL, DISTANCE = (960, 540), 800, 20  # lengths on the table are in die edges
FLOOR = np.array([(-7, 5), (7, 5), (7, -5), (-7, -5)])


def project(degrees, x, y, z=0):
    """The pixel, and the size there of one die edge."""
    sin, cos = math.sin(math.radians(degrees)), math.cos(math.radians(degrees))
    size = FOCAL / (DISTANCE + y * sin - z * cos)
    return SIZE[0] / 2 + x * size, SIZE[1] / 2 - (y * cos + z * sin) * size, size


def die_at(degrees, x, y, cocked=0.0):
    u, v, size = project(degrees, x, y)
    across, down = (math.atan(n / FOCAL) for n in (u - SIZE[0] / 2, v - SIZE[1] / 2))
    return Die(1, u, v, size, tilt=(across + cocked, down - math.radians(degrees)))


def plane_at(degrees):
    dice = [die_at(degrees, x, y) for x, y in ((-5, 3), (4, 4), (0, 0), (5, -3), (-3, -4))]
    return Plane.under([*dice, die_at(degrees, 2, 2, cocked=0.7)])


def outline(degrees, z=0, grown=0):
    return np.array([project(degrees, *(p + grown * np.sign(p)), z)[:2] for p in FLOOR], np.float32)


def picture(degrees, wall):
    frame, rim = np.full((*SIZE[::-1], 3), 200, np.uint8), np.zeros(SIZE[::-1], np.uint8)
    cv2.fillConvexPoly(frame, outline(degrees, wall).astype(np.int32), (30, 50, 80))
    cv2.fillConvexPoly(frame, outline(degrees).astype(np.int32), (50, 130, 30))
    for grown, colour in ((0.5, 1), (0, 0)):
        cv2.fillConvexPoly(rim, outline(degrees, wall, grown).astype(np.int32), colour)
    frame[rim > 0] = 60, 100, 150
    return frame


@pytest.mark.parametrize("degrees", [0, 20, 40])
def test_the_dice_give_away_the_lean_and_their_sizes_though_one_is_cocked(degrees):
    plane, middle = plane_at(degrees), project(degrees, 0, 0)
    assert math.degrees(plane.slant(*middle[:2])) == pytest.approx(degrees, abs=2)
    for corner in FLOOR:
        x, y, size = project(degrees, *corner)
        assert middle[2] * plane.scale(x, y, middle[:2]) == pytest.approx(size, rel=0.04)


def test_a_leaning_tray_is_outlined_by_its_corners():
    found = find_tray(picture(35, wall=0.5))
    assert np.abs(np.array(found.corners) * SIZE - outline(35)).max() < 45
    assert find_tray(picture(0, wall=0.5)).corners is None


def test_the_table_and_the_strip_follow_slanting_walls():
    corners = ((0.3, 0.2), (0.7, 0.2), (0.9, 0.8), (0.1, 0.8))
    calibration = Calibration(tray=box_around(corners), strip=(0.1, 0.2, 0.2, 0.8), corners=corners)
    floor, strip = floor_of(calibration, (100, 100)), strip_of(calibration, (100, 100))
    assert [depth(floor, x, 22) > 0 for x in (15, 32)] == [False, True]
    assert [depth(strip, x, 22) > 0 for x in (15, 32, 45)] == [False, True, False]


@pytest.mark.parametrize(
    "corners", [((0, 0), (0, 1), (1, 1), (1, 0)), ((0, 0), (1, 1), (1, 0), (0, 1))]
)
def test_corners_that_outline_no_tray_are_refused(corners):
    with pytest.raises(ValueError, match="clockwise"):
        box_around(corners)


@pytest.mark.parametrize("at_the_rim", [False, True])
@pytest.mark.parametrize(
    ("degrees", "wall", "hidden"), [(38, 2.4, True), (38, 1.0, False), (15, 2.4, False)]
)
def test_a_near_wall_that_hides_dice_is_noticed(degrees, wall, hidden, at_the_rim):
    drawn = outline(degrees, wall, 0.5) if at_the_rim else outline(degrees)
    assert near_wall_hides_dice(picture(degrees, wall), drawn, plane_at(degrees), 40) == hidden
