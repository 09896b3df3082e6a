import cv2
import numpy as np
import pytest

from benchmarks.spoiled import SPOILERS
from vision.lab.render.die import Pose
from vision.lab.render.tray import TrayPainter
from vision.read.reading import Die, Reading, Trouble
from vision.read.trouble import trouble_with

FACES = (1, 2, 3, 4, 5, 6)
POSES = [Pose(80 + 90 * n, 90 + 70 * (n % 2), 50, face, n) for n, face in enumerate(FACES)]
TRAY = TrayPainter((620, 260), 50).paint(POSES)


@pytest.mark.parametrize("die_px", [50, None])
@pytest.mark.parametrize(
    ("image", "trouble"),
    [
        (np.zeros_like(TRAY), Trouble.DARK),
        (np.random.default_rng(0).integers(0, 14, TRAY.shape, np.uint8), Trouble.DARK),
        (TRAY // 10, Trouble.DARK),
        (np.full_like(TRAY, 255), Trouble.BLOWN),
        (cv2.convertScaleAbs(TRAY, alpha=5), Trouble.BLOWN),
        (cv2.GaussianBlur(TRAY, (0, 0), 5), Trouble.BLURRED),
    ],
    ids=["black", "grain", "gloom", "white", "blown", "soft"],
)
def test_a_bad_picture_is_unsure_and_says_why(reader, image, trouble, die_px):
    reading = reader.read(image, die_px)
    assert (reading.sure, reading.trouble) == (False, trouble)


def test_a_picture_too_blurred_to_show_any_dice_is_not_surely_empty(reader):
    fog = cv2.GaussianBlur(TRAY, (0, 0), 12)
    assert reader.read(fog, 50).trouble == Trouble.BLURRED
    assert not reader.read(fog).sure


def test_black_felt_is_surely_empty_only_if_something_shows_that_the_light_is_good(reader):
    empty = np.full_like(TRAY, (90, 130, 170))
    empty[20:-20, 20:-20] = np.random.default_rng(0).normal(25, 2, (220, 580, 1))
    with_walls = reader.read(empty, 50)
    assert (with_walls.faces, with_walls.sure) == ((), True)
    assert reader.read(empty[40:-40, 40:-40], 50).trouble == Trouble.DARK
    assert reader.read((empty * (0.2, 0.4, 0.8)).astype(np.uint8)).trouble == Trouble.DARK


def test_the_edge_of_a_blurred_picture_is_not_taken_for_a_sharp_die():
    soft, cut = cv2.GaussianBlur(TRAY, (0, 0), 5)[:, 65:], Die(1, 15, 90, 50)
    assert trouble_with(soft, Reading((cut,)), 50) == Trouble.BLURRED


def test_a_vivid_floor_that_clips_one_colour_is_not_blown(reader):
    scarlet = TRAY.copy()
    scarlet[scarlet[..., 1] > scarlet[..., 2] * 1.5] = 30, 30, 255
    assert (scarlet[..., 2] == 255).mean() > 0.5
    reading = reader.read(scarlet, 50)
    assert (reading.faces, reading.trouble) == (FACES, None)


@pytest.mark.parametrize("name", SPOILERS)
def test_a_spoiled_picture_is_right_or_unsure(reader, name):
    spoiled = SPOILERS[name](TRAY, 50, np.random.default_rng(0))
    reading = reader.read(np.clip(spoiled, 0, 255).astype(np.uint8), 50)
    assert reading.faces == FACES or not reading.sure


def test_the_command_says_why(farkle, tmp_path):
    cv2.imwrite(str(tmp_path / "night.png"), np.zeros_like(TRAY))
    assert "unsure: the picture is too dark" in farkle("read", tmp_path / "night.png").out
    (line,) = farkle("read", tmp_path / "night.png", "--json").json
    assert (line["sure"], line["trouble"]) == (False, "dark")
