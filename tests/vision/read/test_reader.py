from dataclasses import replace

import cv2
import numpy as np
import pytest

from benchmarks.photos import labelled, outcomes
from benchmarks.spoiled import striped
from tests.vision.read.kinds import (
    BLANK,
    FAULTS,
    FLYING,
    KINDS,
    PRINTED,
    WASHERS,
    faces_of,
    legible_scenes,
    scenes,
)
from vision.lab.render.die import Pose
from vision.lab.render.tray import TrayPainter, sample_frame
from vision.read import pips
from vision.read.lean import cocked
from vision.read.networks import WEIGHTS
from vision.read.reading import Die, Spot

FACES = (1, 2, 3, 4, 5, 6)


@pytest.fixture(scope="module")
def tray():
    return sample_frame(FACES, np.random.default_rng(0))


@pytest.mark.parametrize("name", KINDS)
def test_each_kind_of_scene_is_read_exactly_or_for_the_hardest_is_unsure(reader, name):
    for scene in legible_scenes(KINDS[name], 2):
        reading = reader.read(scene.image, 44)
        excused = name in ("marbled", "translucent") and not reading.sure
        assert reading.faces == faces_of(scene) or excused


@pytest.mark.parametrize("name", PRINTED)
def test_a_printed_floor_yields_no_dice(reader, name):
    for scene in scenes(replace(KINDS[name], count=0), 3):
        assert reader.read(scene.image, 44).dice == ()


def test_six_dice_in_two_rows_are_not_one_large_six(reader):
    poses = [Pose(95 + 98 * (n % 2), 165 + 90 * (n // 2), 40, n + 1, n) for n in range(6)]
    assert reader.read(TrayPainter((288, 512), 40).paint(poses)).faces == FACES


def test_a_die_is_sure_by_its_chances_which_fall_as_its_pips_fade(reader, tray):
    clear = reader.read(tray, 70).dice
    blurred = reader.read(cv2.GaussianBlur(tray, (0, 0), 8), 70)
    faded = blurred.dice + blurred.strays
    for die in clear + faded:
        assert (len(die.chances), sum(die.chances)) == (7, pytest.approx(1))
    assert min(die.chances[die.face] for die in clear) > 0.99
    assert {die.doubt for die in clear} == {None}
    doubtful = [die for die in faded if max(die.chances[1:]) < 0.7]
    assert doubtful
    assert all(die.doubt for die in doubtful)


def test_a_die_made_without_chances_is_certain():
    assert Die(4, 0, 0, 40).chances == (0, 0, 0, 0, 1, 0, 0)


def test_a_disc_with_a_hole_is_seldom_a_die_and_never_a_sure_one(reader):
    drawn = list(scenes(WASHERS, 6))
    dice = [die for scene in drawn for die in reader.read(scene.image, 44).dice]
    assert len(dice) <= 0.1 * sum(len(scene.solids) for scene in drawn)
    assert all(die.doubt for die in dice)


@pytest.mark.parametrize("name", FAULTS)
def test_each_fault_is_named(reader, name):
    readings = (reader.read(scene.image, 44) for scene in scenes(FAULTS[name], 10))
    assert name in (die.doubt for reading in readings for die in reading.dice)


@pytest.mark.xfail(strict=True, reason="most stacks look like one die fewer")
def test_a_picture_with_a_stack_is_unsure(reader):
    assert not any(reader.read(scene.image, 44).sure for scene in scenes(FAULTS["stacked"], 5))


@pytest.mark.parametrize("recipe", [BLANK, FLYING], ids=["blank", "flying"])
def test_a_face_with_nothing_to_read_is_not_a_sure_logo(reader, recipe):
    readings = [reader.read(scene.image, 44, symbol_face=1) for scene in scenes(recipe, 6)]
    assert not [die for reading in readings for die in reading.dice if die.symbol and not die.doubt]


def test_part_of_a_frame_is_searched_and_given_spots_are_examined(reader, tray):
    spots = reader.find(tray, 70, within=(-50, 360, 830, 9000))
    assert reader.examine(tray, spots).faces == (4, 5)
    assert reader.find(tray, 70, within=(2000, 0, 3000, 100)) == []
    bare_floor = Spot(450, 360, 70, 1.0)
    assert reader.examine(tray, [bare_floor]) == reader.examine(tray, [])


def test_skipping_the_bare_floor_loses_no_die(reader, tray):
    grain = np.random.default_rng(0).normal(0, 25, tray.shape)  # leaves no floor bare
    grainy = cv2.add(tray, grain, dtype=cv2.CV_8U)
    quick, whole = reader.read(tray, 70), reader.read(grainy, 70)
    assert quick.faces == FACES
    assert np.allclose(*([(d.x, d.y) for d in each.dice] for each in (quick, whole)), atol=3)


@pytest.mark.parametrize("zoom", [0.35, 1, 2.5])
def test_the_scale_is_found(reader, tray, zoom):
    reading = reader.read(cv2.resize(tray, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA))
    assert (reading.faces, reading.sure) == (FACES, True)
    assert reading.dice[0].size == pytest.approx(70 * zoom, rel=0.15)
    assert all(die.runner_up not in (0, die.face) for die in reading.dice)


def test_pips_must_form_the_pattern_not_just_the_number():
    skewed = np.array(pips.LAYOUT[6]) @ np.array([[0.22, 0.1], [-0.05, 0.2]])
    assert pips.fits(skewed, 6)
    assert not pips.fits(np.array([[-0.25, 0], [0, 0.25], [0.25, -0.1]]), 3)
    assert not pips.fits(np.array([[0.25, 0.25]]), 1)


def test_perspective_is_not_a_cocked_die():
    dice = [Die(1, 100 * n, 60 * (n % 2), 40) for n in range(6)]
    dice = [replace(die, tilt=((die.x - 250) / 500, die.y / 500)) for die in dice]
    assert cocked(dice) == []
    dice[2] = replace(dice[2], tilt=(-0.1, 0.5))
    assert cocked(dice) == [2]


def test_of_two_dice_one_is_cocked_if_they_tilt_apart_as_perspective_cannot_make_them():
    left = Die(1, 0, 0, 40, tilt=(-0.1, 0))
    assert cocked([left, Die(1, 500, 0, 40, tilt=(0.65, 0))]) == []
    assert cocked([left, Die(1, 500, 0, 40, tilt=(0, 0.65))]) == [1]


def test_where_the_floor_is_known_cocked_is_judged_against_it():
    dice = [Die(1, 0, 0, 40, tilt=(0, -0.8)), Die(1, 99, 0, 40, tilt=(0, -0.1))]
    assert cocked(dice, lambda x, y: (0, -0.75)) == [1]


@pytest.mark.parametrize("shape", [(1, 1, 3), (3, 900, 3), (200, 200, 3)])
def test_blank_and_tiny_images_hold_no_dice(reader, shape):
    assert (
        reader.read(np.zeros(shape, np.uint8)).dice
        == reader.read(np.zeros(shape, np.uint8), 40).dice
        == ()
    )


def test_the_weights_are_under_3_mb():
    assert 0 < sum(path.stat().st_size for path in WEIGHTS.glob("*.onnx")) < 3_000_000


@pytest.mark.usefixtures("real_dice")
@pytest.mark.parametrize(
    ("folder", "tier", "exact", "sure"),
    [
        ("", "plain", 0.994, 0.96),
        ("", "hard", 0.96, 0.83),
        ("more", "hard", 0.92, 0.65),
        ("more", "none", 0.9, 0.4),
        ("further", None, 0.9, 0.8),
        ("print", None, 1, 0),
    ],
)
def test_real_photos(reader, folder, tier, exact, sure):
    photos = labelled(tier, folder)
    tally = outcomes(reader, photos, size_given=True)
    assert tally["exact"] >= exact * len(photos)
    assert tally["sure"] >= sure * len(photos)
    assert tally["silent"] == 0


@pytest.mark.usefixtures("real_dice")
@pytest.mark.xfail(strict=True, reason="dice are lost under narrow bars of hard shadow")
def test_no_real_photo_under_bars_of_shadow_is_sure_and_wrong(reader):
    for seed, photo in enumerate(labelled("plain")):
        spoiled = striped(1.5, photo.image(), photo.die_px, np.random.default_rng(seed))
        reading = reader.read(spoiled.astype(np.uint8), photo.die_px)
        assert reading.faces == photo.faces or not reading.sure
