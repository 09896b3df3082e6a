"""Steadying the view, and knowing when there is none, on rendered frames."""

import base64
from dataclasses import replace

import cv2
import numpy as np
import pytest

from vision.calibrate.calibration import WHOLE, Calibration
from vision.infer.reports import Blind, Blindness, Found, Reread, Settled, Stir
from vision.lab.render.die import Pose
from vision.lab.render.looks import LOOKS
from vision.lab.render.tray import TrayPainter
from vision.read import inputs
from vision.read.reader import Reader
from vision.read.reading import Doubt
from vision.steady import Sight
from vision.steady.remembered import with_view
from vision.track import Tracker

SIZE, DIE_PX = (640, 400), 28
CALIBRATION = Calibration(DIE_PX, (0.22, 0.2, 0.78, 0.8))
DICE = [Pose(230 + 60 * n, 150 + 35 * n, DIE_PX, face, n) for n, face in enumerate((2, 3, 5))]
NOISE = np.random.default_rng(0).integers(0, 4, (3, *SIZE[::-1], 3), np.uint8)


def tray(look="green felt", dice=DICE):
    return TrayPainter(SIZE, DIE_PX, LOOKS[look], CALIBRATION.tray).paint(dice)


def knocked(frame, across=0, down=0, degrees=0, zoom=1):
    motion = cv2.getRotationMatrix2D((SIZE[0] / 2, SIZE[1] / 2), degrees, zoom)
    motion[:, 2] += across, down
    return cv2.warpAffine(frame, motion, SIZE, borderMode=cv2.BORDER_REFLECT)


def settled_on(frame, first=None, calibration=CALIBRATION):
    """The last glimpse of a second of this frame."""
    sight = Sight(calibration)
    if first is not None:
        sight.of(first, 0)
    return [sight.of(frame + np.uint8(n % 2), n / 15) for n in range(1, 16)][-1]


def dice_have_moved(frame, original):
    """In pixels, at most."""
    distances = []
    for die in DICE:
        patch = cv2.getRectSubPix(original, (DIE_PX, DIE_PX), (die.x, die.y))
        corner = cv2.minMaxLoc(cv2.matchTemplate(frame, patch, cv2.TM_SQDIFF))[2]
        distances.append(np.hypot(*np.add(corner, (DIE_PX - 1) / 2) - (die.x, die.y)))
    return max(distances)


MISHAPS = {
    "a nudge": lambda frame: knocked(frame, 6, -4),
    "two dice sideways and 6 degrees round": lambda frame: knocked(frame, 56, 15, 6),
    "along the long walls": lambda frame: knocked(frame, -70),
    "closer": lambda frame: knocked(frame, zoom=1.1),
    "turned 25 degrees": lambda frame: knocked(frame, degrees=25),
    "twice the size": lambda frame: cv2.resize(frame, None, fx=2, fy=2),
    "a wider shape": lambda frame: frame[20:-20],
    "upright": lambda frame: cv2.rotate(frame, cv2.ROTATE_90_COUNTERCLOCKWISE),
    "upright and squeezed": lambda f: cv2.resize(cv2.rotate(f, cv2.ROTATE_90_CLOCKWISE), SIZE),
}


@pytest.mark.parametrize("look", ["green felt", "black felt"])
@pytest.mark.parametrize("mishap", MISHAPS)
def test_the_dice_are_put_back_where_they_were(look, mishap):
    before = tray(look).clip(0, 254)
    glimpse = settled_on(MISHAPS[mishap](before), before)
    assert glimpse.fault is None
    assert dice_have_moved(glimpse.view.frame, before) < 3


def test_a_tray_that_moved_while_the_box_was_off_is_found():
    before = tray().clip(0, 254)
    calibration = with_view(CALIBRATION, inputs.shrink(tray(dice=[]), 480, 300), SIZE)
    glimpse = settled_on(knocked(before, 50, 20, -8), calibration=calibration)
    assert glimpse.fault is None
    assert dice_have_moved(glimpse.view.frame, before) < 3


def test_an_arm_over_one_wall_does_not_move_the_tray():
    reaching = cv2.line(tray().clip(0, 254), (0, 260), (260, 200), (110, 140, 200), 4 * DIE_PX)
    glimpse = settled_on(reaching, tray())
    assert glimpse.fault is None
    assert cv2.absdiff(glimpse.view.frame, reaching).max() <= 1


def watch(reader, *stretches, calibration=CALIBRATION):
    """Each stretch is seconds, a frame, and whether a sensor's noise is on it."""
    tracker, reports, count = Tracker(reader, calibration), [], 0
    for seconds, frame, noisy in stretches:
        for _ in range(round(seconds * 10)):
            count += 1
            seen = cv2.add(frame, NOISE[count % 3] if noisy else NOISE[0])
            reports += tracker.see(seen, count / 10)
    kinds = Blind | Found | Stir
    return ["found" if isinstance(r, Found) else r for r in reports if isinstance(r, kinds)]


FAULTS = {
    Blindness.DARK: lambda frame: (frame // 40, True),
    Blindness.BLURRED: lambda frame: (cv2.GaussianBlur(frame, (0, 0), 3), True),
    Blindness.FROZEN: lambda frame: (frame, False),
    Blindness.LOST: lambda frame: (np.full_like(frame, 120), True),
    Blindness.OUT_OF_VIEW: lambda frame: (knocked(frame, down=125), True),
}


@pytest.mark.parametrize("cause", FAULTS)
def test_a_fault_that_lasts_is_named(reader, cause):
    good = 1.2, tray(), True
    reports = watch(reader, good, (2, *FAULTS[cause](tray())), good)
    assert [r for r in reports if r != Stir.SHIFTED] == ["found", Stir.BLINK, Blind(cause), "found"]


@pytest.mark.parametrize("cause", [Blindness.DARK, Blindness.BLURRED, Blindness.FROZEN])
def test_a_short_fault_is_only_a_blink(reader, cause):
    good = 1.2, tray(), True
    assert watch(reader, good, (1, *FAULTS[cause](tray())), good) == ["found", "blink", "clear"]


def test_glimpses_between_faults_do_not_add_up_to_sight(reader):
    dark, glimpse = (1, tray() // 40, True), (0.1, tray(), True)
    assert Blind(Blindness.DARK) in watch(reader, (1, tray(), True), dark, glimpse, dark)


def test_a_codec_that_repeats_a_still_tray_is_not_frozen(reader):
    assert watch(reader, (0.4, tray(), True), (5, tray(), False)) == ["found"]


WHOLE_VIEW = replace(CALIBRATION, tray=WHOLE)
PLAIN_TABLE = cv2.copyMakeBorder(
    tray()[110:-110, 180:-180], 110, 110, 180, 180, cv2.BORDER_REPLICATE
)


@pytest.mark.parametrize("table", [tray(), PLAIN_TABLE], ids=["a tray", "a plain table"])
def test_with_no_outline_a_view_of_the_wall_is_lost_until_dice_are_seen(reader, table):
    wall, elsewhere = np.full_like(table, 120), cv2.flip(table, 0)
    stretches = (1, table, True), (3, wall, True), (3, elsewhere, True)
    reports = watch(reader, *stretches, calibration=WHOLE_VIEW)
    assert reports == ["found", Stir.BLINK, Blind(Blindness.LOST), "found"]


JUMPS = {
    "dice have gone": tray(dice=DICE[:1]),
    "a die has come": tray(dice=[*DICE, Pose(400, 130, DIE_PX, 6, 0)]),
    "an arm covers them": cv2.line(tray(), (0, 130), (330, 210), (110, 140, 200), 5 * DIE_PX),
}


@pytest.mark.parametrize("noisy", [False, True], ids=["repeated exactly", "with fresh noise"])
@pytest.mark.parametrize("jump", JUMPS)
def test_a_freeze_that_passed_for_a_still_tray_shows_when_it_ends(reader, jump, noisy):
    reports = watch(reader, (0.4, tray(), True), (5, tray(), noisy), (1, JUMPS[jump], noisy))
    assert reports == ["found", Blind(Blindness.FROZEN, pytest.approx(5.8, abs=0.4)), "found"]


def test_what_set_up_saw_in_the_empty_tray_is_no_die(reader):
    printed = with_view(CALIBRATION, tray(dice=DICE[:1]), SIZE)
    empty = base64.b64encode(cv2.imencode(".jpg", tray(dice=DICE[:1]) // 5 * 4)[1]).decode()
    tracker = Tracker(reader, replace(printed, empty=empty))
    found, *_ = (r for n in range(5) for r in tracker.see(cv2.add(tray(), NOISE[n % 3]), n / 10))
    assert [one.die.face for one in found.dice] == [3, 5]


CLEAN = tray()


class Fussy(Reader):
    """Doubts every die in a noisy picture, whatever the shipped weights can cope with."""

    def examine(self, image, *arguments, **options):
        reading = super().examine(image, *arguments, **options)
        if cv2.subtract(image, CLEAN, dtype=cv2.CV_16S).std() < 1.5:
            return reading
        return replace(reading, dice=tuple(replace(d, doubt=Doubt.UNCLEAR) for d in reading.dice))


def test_many_frames_make_plain_what_noise_leaves_unclear():
    tracker, rng, said = Tracker(Fussy(), CALIBRATION), np.random.default_rng(1), []
    for count in range(20):
        noise = rng.integers(-5, 6, CLEAN.shape, np.int16)
        said += tracker.see(cv2.add(CLEAN, noise, dtype=cv2.CV_8U), count / 15)
    assert [type(report) for report in said] == [Found, Reread, Settled]
    assert [one.die.doubt for one in said[0].dice] == [Doubt.UNCLEAR] * 3
    assert [(one.die.face, one.die.doubt) for one in said[2].dice] == [(d.face, None) for d in DICE]
