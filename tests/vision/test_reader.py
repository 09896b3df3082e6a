import json

import cv2
import numpy as np
import pytest

from tests.paths import FIXTURES
from tests.vision.kinds import FAULTS, KINDS
from vision import pips
from vision.lean import cocked
from vision.networks import WEIGHTS, Networks
from vision.reading import Die, Doubt


def scene(name):
    faces = json.loads((FIXTURES / "scenes" / "faces.json").read_text())[name]
    return cv2.imread(str(FIXTURES / "scenes" / f"{name}.jpg")), tuple(map(int, faces))


@pytest.mark.parametrize("name", [name for name in KINDS if name not in FAULTS])
def test_each_kind_is_read_exactly(reader, name):
    image, faces = scene(name)
    assert reader.read(image, 44).faces == faces


@pytest.mark.parametrize("name", FAULTS)
def test_each_fault_makes_the_tray_unsure_and_is_named(reader, name):
    reading = reader.read(scene(name)[0], 44)
    assert not reading.sure
    assert name == "symbol" or name in [die.doubt for die in reading.dice]


@pytest.mark.parametrize("zoom", [0.7, 1, 4])
def test_the_scale_is_found(reader, zoom):
    image, faces = scene("white")
    reading = reader.read(cv2.resize(image, None, fx=zoom, fy=zoom))
    assert (reading.faces, reading.sure) == (faces, True)
    assert reading.dice[0].size == pytest.approx(44 * zoom, rel=0.15)
    assert all(die.runner_up not in (0, die.face) for die in reading.dice)


def test_no_die_is_sure_without_the_second_witness(reader, monkeypatch):
    monkeypatch.setattr(Networks, "pips", lambda *_: np.zeros((0, 2)))
    assert {die.doubt for die in reader.read(scene("white")[0], 44).dice} == {Doubt.UNCLEAR}


def test_pips_must_form_the_pattern_not_just_the_number():
    skewed = np.array(pips.LAYOUT[6]) @ np.array([[0.22, 0.1], [-0.05, 0.2]])
    assert pips.fits(skewed, 6)
    assert not pips.fits(np.array([[-0.25, 0], [0, 0.25], [0.25, -0.1]]), 3)
    assert not pips.fits(np.array([[0.25, 0.25]]), 1)


def test_perspective_is_not_a_cocked_die():
    dice = [Die(1, 100 * n, 60 * (n % 2), 40) for n in range(6)]
    tilts = [np.array([die.x - 250, die.y]) / 500 for die in dice]
    assert cocked(dice, tilts) == []
    tilts[2] = tilts[2] + np.array([0, 0.5])
    assert cocked(dice, tilts) == [2]


@pytest.mark.parametrize("shape", [(1, 1, 3), (3, 900, 3), (200, 200, 3)])
def test_blank_and_tiny_images_hold_no_dice(reader, shape):
    assert (
        reader.read(np.zeros(shape, np.uint8)).dice
        == reader.read(np.zeros(shape, np.uint8), 40).dice
        == ()
    )


def test_the_weights_are_under_2_mb():
    assert 0 < sum(path.stat().st_size for path in WEIGHTS.glob("*.onnx")) < 2_000_000


@pytest.mark.parametrize(
    ("tier", "exact", "sure", "silent"), [("plain", 0.985, 0.95, 2), ("hard", 0.88, 0.7, 13)]
)
def test_real_photos(reader, real_dice, tier, exact, sure, silent):
    """The allowance for silent misses is explained in docs/reader.md: most are wrong labels."""
    labels = [json.loads(line) for line in (real_dice / "photos.jsonl").read_text().splitlines()]
    results = []
    for label in (label for label in labels if label["tier"] == tier):
        reading = reader.read(cv2.imread(str(real_dice / label["file"])), label["die_px"])
        results.append((list(reading.faces) == label["faces"], reading.sure))
    assert np.mean([right for right, _ in results]) >= exact
    assert np.mean([certain for _, certain in results]) >= sure
    assert results.count((False, True)) <= silent
