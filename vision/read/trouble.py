"""Judges whether a picture is too dark, blown or blurred to trust, whatever was read in it."""

import math

import cv2

from vision.arrays import Array, Frame
from vision.read import inputs
from vision.read.reading import Die, Reading, Trouble

BLACK = 20  # no brighter than this anywhere; black felt in good light is brighter
GLOOM = 45  # the same, with dice in view: some of them may be lost
DIM = 100  # in grey, with no dice in view: nothing shows that the light would do for one
BLOWN = 0.27  # the share of the picture that is burnt out
BLURRED = 0.052  # the spread of an edge, in die edges

_SAMPLES = 12_000
_DICE_JUDGED = 3
_REBLUR = 1.5  # pixels
_FAINT_EDGE = 20


def trouble_with(image: Frame, reading: Reading, die_px: float | None) -> Trouble | None:
    things = reading.dice + reading.strays
    brightest, burnt = exposure(image)
    if brightest < GLOOM or (not things and _lightest(image) < DIM):
        return Trouble.DARK
    if burnt > BLOWN:
        return Trouble.BLOWN
    whole = [die for die in things if _clear_of_the_edge(image, die)]
    if whole:  # one sharp die shows that the lens is not at fault
        blurred = all(blur(image, die) > BLURRED for die in whole[:_DICE_JUDGED])
    else:
        blurred = blur_of_all(image, die_px) > BLURRED
    return Trouble.BLURRED if blurred else None


def exposure(image: Frame) -> tuple[int, float]:
    """The level of the brightest parts, hot pixels aside, and the share that is burnt out."""
    blue, green, red = cv2.split(_sampled(image))
    lower, higher = cv2.min(blue, green), cv2.max(blue, green)
    # A vivid floor clips one colour in good light, so it takes two to burn a pixel out.
    brightest, second = cv2.max(higher, red), cv2.max(lower, cv2.min(higher, red))
    return int(cv2.blur(brightest, (2, 2)).max()), float((second >= 253).mean())


def blur(image: Frame, die: Die) -> float:
    """How far the die's sharpest edge is spread, as a share of its width."""
    return _softness(inputs.close_up(image, die.x, die.y, die.size, inputs.turn(0))[10:-10, 10:-10])


def blur_of_all(image: Frame, die_px: float | None) -> float:
    zoom = inputs.CLOSE_UP_DIE_PX / max(die_px or min(image.shape[:2]) / 10, inputs.CLOSE_UP_DIE_PX)
    height, width = (max(round(side * zoom), 1) for side in image.shape[:2])
    return _softness(inputs.shrink(image, width, height))


def _lightest(image: Frame) -> int:
    return int(cv2.blur(cv2.cvtColor(_sampled(image), cv2.COLOR_BGR2GRAY), (2, 2)).max())


def _sampled(image: Frame) -> Frame:
    step = max(round(math.sqrt(image.shape[0] * image.shape[1] / _SAMPLES)), 1)
    size = max(image.shape[1] // step, 1), max(image.shape[0] // step, 1)
    return cv2.resize(image, size, interpolation=cv2.INTER_NEAREST)


def _clear_of_the_edge(image: Frame, die: Die) -> bool:
    """The picture's own edge is always sharp."""
    return min(die.x, die.y, image.shape[1] - die.x, image.shape[0] - die.y) > 0.6 * die.size


def _softness(picture: Frame) -> float:
    """For a picture at the scale of a close-up. A soft edge loses little by more blur."""
    before = _steepest(picture)
    if before < _FAINT_EDGE:
        return 0
    after = _steepest(cv2.GaussianBlur(picture, (0, 0), _REBLUR))
    return _REBLUR * after / math.sqrt(max(before**2 - after**2, 1)) / inputs.CLOSE_UP_DIE_PX


def _steepest(picture: Array) -> float:
    across, down = (cv2.Sobel(picture, cv2.CV_32F, n, 1 - n) for n in (0, 1))
    return float(cv2.magnitude(across, down).max())
