import math
from dataclasses import replace

import cv2
import numpy as np
import pytest

from benchmarks.photos import labelled
from tests.vision.read.kinds import BLANK, FAULTS, FLYING, KINDS, WASHERS, faces_of, scenes
from vision.lab.render.tray import sample_frame
from vision.read import examination, patches, pips
from vision.read.lean import cocked
from vision.read.networks import WEIGHTS, Networks
from vision.read.reading import Die, Doubt, Spot

FACES = (1, 2, 3, 4, 5, 6)


@pytest.fixture(scope="module")
def tray():
    return sample_frame(FACES, np.random.default_rng(0))


def test_the_kinds_of_scene_are_mostly_read_exactly_and_never_silently_wrong(reader):
    wrong = [
        (name, reading.sure)
        for name, recipe in KINDS.items()
        for scene in scenes(recipe, 2)
        if (reading := reader.read(scene.image, 44)).faces != faces_of(scene)
    ]
    assert len(wrong) <= 0.2 * 2 * len(KINDS), wrong
    assert not [name for name, sure in wrong if sure]


@pytest.mark.parametrize("name", ["low-camera", "in-line", "cup", "red-pips"])
def test_dice_under_a_low_camera_in_a_cup_or_with_red_pips_are_read(reader, name):
    for scene in scenes(KINDS[name], 4):
        assert reader.read(scene.image, 44).faces == faces_of(scene)


def test_a_disc_with_a_hole_is_seldom_a_die_and_never_a_sure_one(reader):
    drawn = list(scenes(WASHERS, 6))
    dice = [die for scene in drawn for die in reader.read(scene.image, 44).dice]
    assert len(dice) <= 0.1 * sum(len(scene.solids) for scene in drawn)
    assert all(die.doubt for die in dice)


@pytest.mark.parametrize("name", FAULTS)
def test_each_fault_is_named(reader, name):
    readings = (reader.read(scene.image, 44) for scene in scenes(FAULTS[name], 10))
    assert name in (die.doubt for reading in readings for die in reading.dice)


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


def test_a_face_read_without_its_surroundings_is_named_but_stays_in_doubt(reader, tray):
    networks = Networks()
    for die in reader.read(tray, 70).dice:
        drowned = Die(7 - die.face, die.x + 8, die.y, die.size, 0.3, doubt=Doubt.UNCLEAR)
        finding = examination.Finding(drowned, 0.5, corroborated=False)
        again = examination.seen_alone(networks, tray, finding).die
        assert (again.face, again.doubt) == (die.face, Doubt.UNCLEAR)


def test_skipping_the_bare_floor_loses_no_die(reader, tray, monkeypatch):
    quick = reader.read(tray, 70)
    monkeypatch.setattr(patches, "_WORTHWHILE", -1)
    places = [[(die.x, die.y) for die in each.dice] for each in (quick, reader.read(tray, 70))]
    assert quick.faces == FACES
    assert np.allclose(*places, atol=1.5)


@pytest.mark.parametrize("zoom", [0.35, 1, 2.5])
def test_the_scale_is_found(reader, tray, zoom):
    reading = reader.read(cv2.resize(tray, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA))
    assert (reading.faces, reading.sure) == (FACES, True)
    assert reading.dice[0].size == pytest.approx(70 * zoom, rel=0.15)
    assert all(die.runner_up not in (0, die.face) for die in reading.dice)


def test_no_die_is_sure_without_the_second_witness(reader, tray, monkeypatch):
    monkeypatch.setattr(pips, "locate", lambda *_: np.zeros((0, 2)))
    reading = reader.read(tray, 70)
    assert [die.doubt for die in reading.dice + reading.strays] == [Doubt.UNCLEAR] * 6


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
        ("", "hard", 0.955, 0.83),
        ("more", "hard", 0.9, 0.53),
        ("more", "none", 0.9, 0.08),
        ("further", "plain", 0.94, 0.89),
    ],
)
def test_real_photos(reader, folder, tier, exact, sure):
    results = []
    for photo in labelled(tier, folder):
        roughly = round(1.1 ** round(math.log(photo.die_px, 1.1)))  # to within 5 %, as documented
        reading = reader.read(photo.image(), roughly)
        results.append((reading.faces == photo.faces, reading.sure))
    assert np.mean([right for right, _ in results]) >= exact
    assert np.mean([certain for _, certain in results]) >= sure
    assert (False, True) not in results
