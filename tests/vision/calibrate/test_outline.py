"""Finding the tray, in rendered views."""

import numpy as np
import pytest

from scorer.lab.camera import FilmCamera
from scorer.lab.play import Play
from tests.support.trays import SHAPES, fits, tray_view
from vision.calibrate.calibration import Calibration
from vision.calibrate.outline import Outline, find_tray
from vision.calibrate.shapes import depth, floor_of
from vision.lab.render.backdrop import draw_surface
from vision.lab.render.optics import to_frame


@pytest.mark.parametrize("floor", ["felt", "wood"])
@pytest.mark.parametrize("shape", SHAPES)
def test_a_tray_is_found_on_a_wooden_table(shape, floor):
    for seed in range(3):
        frame, inside, rim = tray_view(shape, floor, seed)
        outline = find_tray(frame)
        assert fits(np.array(outline.box), inside, rim)
        assert outline.rounded == (shape != "square")


def test_dice_and_a_taped_strip_do_not_cut_the_floor_short():
    camera, play = FilmCamera(strip=True, table=3, fps=1), Play(strip=True)
    play.throw("123456")
    play.wait(2)
    *_, (_, frame) = camera.frames(play.take())
    assert find_tray(frame).box == pytest.approx(camera.calibration.tray, abs=0.06)


@pytest.mark.parametrize("surface", ["felt", "wood"])
def test_with_no_tray_the_whole_view_is_offered(surface):
    for seed in range(4):
        table = to_frame(draw_surface(np.random.default_rng(seed), (180, 320), surface))
        assert find_tray(table) == Outline()


def test_the_corners_around_a_round_tray_are_table():
    box = (0.2, 0.1, 0.8, 0.9)
    floors = [floor_of(Calibration(tray=box, rounded=r), (100, 100)) for r in (False, True)]
    assert [depth(floor, 25, 15) > 0 for floor in floors] == [True, False]
    assert depth(floors[1], 21, 50) > 0


def test_the_strip_follows_a_corrected_outline():
    before = Calibration(tray=(0.2, 0.2, 0.8, 1.0), strip=(0.2, 0.2, 0.8, 0.4))
    assert before.with_tray((0.1, 0.0, 0.9, 0.4)).strip == pytest.approx((0.1, 0.0, 0.9, 0.1))
