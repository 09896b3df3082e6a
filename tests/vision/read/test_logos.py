import math

import cv2
import pytest

from tests.vision.read.kinds import LOGOS, legible_scenes
from vision.lab.render import logo
from vision.lab.render.die import Pose
from vision.lab.render.looks import IVORY, Look
from vision.lab.render.style import with_logo
from vision.lab.render.texture import bgr
from vision.lab.render.tray import TrayPainter
from vision.read.reading import Doubt

STENCILS = {
    "star": logo.star(),
    "1": logo.writing("1"),
}


def throw(faces, logo_on=1, stencil=STENCILS["star"]):
    style = with_logo(IVORY, logo_on, logo.printed(stencil, bgr(0.1, 0.1, 0.6)))
    poses = [Pose(80 + 90 * n, 90 + 70 * (n % 2), 50, face, n) for n, face in enumerate(faces)]
    return TrayPainter((620, 260), 50, Look(dice=style)).paint(poses)


@pytest.mark.parametrize("name", STENCILS)
def test_a_logo_counts_as_the_face_given_and_otherwise_as_nothing(reader, name):
    image = throw((1, 2, 1, 4, 5, 6), 1, STENCILS[name])
    told, untold = reader.read(image, 50, symbol_face=1), reader.read(image, 50)
    assert (told.faces, told.sure) == ((1, 1, 2, 4, 5, 6), True)
    assert [die.symbol for die in told.dice] == [True, False, True, False, False, False]
    assert (untold.faces, untold.sure) == ((2, 4, 5, 6), False)
    assert told.dice[0].chances[1] > 0.95
    assert untold.logos[0].chances[1:] == pytest.approx([1 / 6] * 6, abs=0.05)
    assert [die.doubt for die in untold.logos] == [Doubt.SYMBOL] * 2


@pytest.mark.parametrize("text", ["6", "F", "?", "FARKLE", "HOT DICE"])
def test_fine_or_looped_print_is_never_sure_as_pips(reader, text):
    reading = reader.read(throw((1,) * 6, 1, logo.writing(text)), 50)
    assert all(die.doubt for die in reading.dice)
    assert len(reading.dice + reading.strays) == 6


def test_the_scale_is_found_from_logos_alone(reader):
    assert reader.read(throw((6, 6), logo_on=6), symbol_face=6).faces == (6, 6)


def test_no_random_logo_is_surely_pips_and_most_are_known(reader):
    logos, found = 0, []
    for scene in legible_scenes(LOGOS, 15):
        reading = reader.read(scene.image, 44)
        for pose in (die.pose for die in scene.dice if die.logo):
            things = reading.dice + reading.strays
            found += [die for die in things if math.hypot(die.x - pose.x, die.y - pose.y) < 20][:1]
            logos += 1
    assert all(die.symbol or die.doubt for die in found)
    assert sum(die.symbol for die in found) >= 0.85 * logos > 0


def test_the_command_names_the_option_and_obeys_it(farkle, tmp_path):
    photo = tmp_path / "logo.png"
    cv2.imwrite(str(photo), throw((1, 5, 3)))
    assert (
        "a die shows a logo: say what it counts as with --symbol-face N"
        in farkle("read", photo).out
    )
    (untold,) = farkle("read", photo, "--json").json
    assert (untold["sure"], untold["logos"], len(untold["dice"])) == (False, 1, 2)
    (told,) = farkle("read", photo, "--json", "--symbol-face", 1).json
    assert (told["sure"], told["why"]) == (True, [])
    assert [(die["face"], die["symbol"]) for die in told["dice"]] == [
        (1, True),
        (5, False),
        (3, False),
    ]
    refused = farkle("read", photo, "--symbol-face", 7)
    assert refused.status
    assert "--symbol-face" in refused.err


def test_a_logo_is_doubted_as_a_face_that_several_dice_show_in_pips(reader):
    reading = reader.read(throw((1, 6, 6, 6)), 50, symbol_face=6)
    assert [die.doubt for die in reading.dice] == [Doubt.SYMBOL, None, None, None]
