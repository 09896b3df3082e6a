"""Looks over the camera's view during set-up, and says what to change."""

import math
import statistics
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property

from vision.arrays import Frame
from vision.calibrate.calibration import Box, Calibration
from vision.calibrate.shapes import depth, floor_of
from vision.calibrate.walls import near_wall_hides_dice
from vision.read import inputs, trouble
from vision.read.plane import ENOUGH_DICE, Plane
from vision.read.reader import Reader
from vision.read.reading import Die, Doubt, Reading, Trouble

SMALLEST_DIE_PX = 28
_FEWEST_DICE_ACROSS = 5
_GLARE = 0.04  # the share of the tray that is burnt out
_SOFT = 0.065  # the spread of the usual die's edges; the reader goes by the sharpest die
_STEEPEST = math.radians(48)  # 40 degrees, and the error of measuring them
_PREVIEW_WIDTH = 240
_MARGIN = 0.08  # of the frame, which is read beyond the outline
_OVERHANG = 0.7  # die edges by which the top of a die by the wall may seem to be past it


class Remedy(StrEnum):
    """Each fits beside the picture on the smallest display."""

    DARK = "Too dark: add a lamp"
    GLARE = "Glare: move the lamp to one side"
    BLURRED = "Blurred: focus, or raise the camera"
    TOO_SMALL = "Move the camera closer"
    TOO_LARGE = "Move the camera further away"
    LEANING = "Lay the dice flat"
    TOO_LOW = "The camera is too low: raise it"
    NEAR_WALL = "The near wall hides dice: raise the camera"
    UNCLEAR = "Unclear: check the focus and the lamp"


FOR_TROUBLE = {
    Trouble.DARK: Remedy.DARK,
    Trouble.BLOWN: Remedy.GLARE,
    Trouble.BLURRED: Remedy.BLURRED,
}


@dataclass(frozen=True)
class Survey:
    """One look at the tray."""

    view: Frame  # to find the tray by, if it moves
    frame_size: tuple[int, int]
    reading: Reading
    advice: Remedy | None

    @cached_property
    def preview(self) -> Frame:
        return shrunk(self.view, _PREVIEW_WIDTH)

    @property
    def dice(self) -> tuple[Die, ...]:
        """Those with a logo on top are included."""
        return self.reading.dice + self.reading.logos

    @property
    def die_px(self) -> float | None:
        return statistics.median(die.size for die in self.dice) if self.dice else None

    @property
    def plane(self) -> Plane | None:
        return Plane.under(self.dice) if len(self.dice) >= ENOUGH_DICE else None

    def boxes(self) -> list[Box]:
        """Around everything that looks like a die, read or not."""
        width, height = self.frame_size
        return [
            (
                max((die.x - die.size / 2) / width, 0),
                max((die.y - die.size / 2) / height, 0),
                min((die.x + die.size / 2) / width, 1),
                min((die.y + die.size / 2) / height, 1),
            )
            for die in self.reading.dice + self.reading.strays
        ]


def survey(frame: Frame, calibration: Calibration, reader: Reader | None = None) -> Survey:
    """Without a reader, only the light is looked at. What lies outside the tray is ignored."""
    height, width = frame.shape[:2]
    reading = _read_tray(frame, calibration, reader) if reader else Reading()
    seen = Survey(shrunk(frame, 2 * _PREVIEW_WIDTH), (width, height), reading, None)
    brightest, burnt = trouble.exposure(part(frame, calibration.tray))
    if brightest < trouble.BLACK:
        return replace(seen, advice=Remedy.DARK)
    if burnt > _GLARE:
        return replace(seen, advice=Remedy.GLARE)
    advice = _advice_on_lean(frame, seen, calibration) or _advice_on_dice(frame, seen)
    return replace(seen, advice=advice)


def part(frame: Frame, box: Box) -> Frame:
    """At least one pixel."""
    height, width = frame.shape[:2]
    left, top = min(int(box[0] * width), width - 1), min(int(box[1] * height), height - 1)
    return frame[top : int(box[3] * height) + 1, left : int(box[2] * width) + 1]


def shrunk(frame: Frame, width: int) -> Frame:
    """To that width, but never to more than four times as high."""
    height = min(max(width * frame.shape[0] // frame.shape[1], 1), 4 * width)
    return inputs.shrink(frame, width, height)


def _read_tray(frame: Frame, calibration: Calibration, reader: Reader) -> Reading:
    height, width = frame.shape[:2]
    left, top, right, bottom = calibration.tray
    left, top = max(left - _MARGIN, 0), max(top - _MARGIN, 0)
    image = part(frame, (left, top, right + _MARGIN, bottom + _MARGIN))
    floor = floor_of(calibration, (width, height))
    reading = reader.read(image, calibration.die_px, calibration.symbol_face)

    def inside(dice: tuple[Die, ...]) -> tuple[Die, ...]:
        placed = (replace(d, x=d.x + int(left * width), y=d.y + int(top * height)) for d in dice)
        return tuple(die for die in placed if depth(floor, die.x, die.y) > -_OVERHANG * die.size)

    return replace(reading, dice=inside(reading.dice), strays=inside(reading.strays))


def _advice_on_lean(frame: Frame, seen: Survey, calibration: Calibration) -> Remedy | None:
    plane, floor = seen.plane, floor_of(calibration, seen.frame_size)
    if not plane or not seen.die_px or seen.reading.trouble:
        return None
    if plane.slant(*floor.mean(axis=0)) > _STEEPEST:
        return Remedy.TOO_LOW
    return Remedy.NEAR_WALL if near_wall_hides_dice(frame, floor, plane, seen.die_px) else None


def _advice_on_dice(frame: Frame, seen: Survey) -> Remedy | None:
    reading, die_px = seen.reading, seen.die_px
    things = reading.dice + reading.strays
    doubts = {die.doubt for die in things} - {None, Doubt.SYMBOL}
    if things and reading.trouble:
        return FOR_TROUBLE[reading.trouble]
    if things and statistics.median(trouble.blur(frame, die) for die in things) > _SOFT:
        return Remedy.BLURRED
    if die_px and die_px < SMALLEST_DIE_PX:
        return Remedy.TOO_SMALL
    if die_px and die_px * _FEWEST_DICE_ACROSS > min(seen.frame_size):
        return Remedy.TOO_LARGE
    if Doubt.COCKED in doubts:
        return Remedy.LEANING
    return Remedy.UNCLEAR if doubts else None
