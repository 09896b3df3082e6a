"""Looks over the camera's view during set-up, and says what to change."""

import statistics
from dataclasses import dataclass

import cv2
import numpy as np

from vision import inputs
from vision.arrays import Frame
from vision.calibration import WHOLE, Box
from vision.reader import Reader
from vision.reading import Doubt, Reading

SMALLEST_DIE_PX = 30
_FEWEST_DICE_ACROSS = 5
_PREVIEW_WIDTH = 240


@dataclass(frozen=True)
class Survey:
    preview: Frame
    frame_size: tuple[int, int]
    tray: Box
    reading: Reading
    die_px: float | None
    advice: str  # empty when there is nothing to change


def survey(frame: Frame, reader: Reader | None) -> Survey:
    """Without a reader, only the light and the tray are looked at."""
    height, width = frame.shape[:2]
    preview = inputs.shrink(frame, _PREVIEW_WIDTH, max(_PREVIEW_WIDTH * height // width, 1))
    reading = reader.read(frame) if reader else Reading()
    die_px = statistics.median(die.size for die in reading.dice) if reading.dice else None
    advice = ""
    if np.percentile(preview, 99.8) < (50 if reader else 15):
        advice = "Too dark: add a lamp"
    elif (preview.min(axis=2) > 250).mean() > 0.06:
        advice = "Glare: move the lamp to one side"
    elif die_px and die_px < SMALLEST_DIE_PX:
        advice = "Move the camera closer"
    elif die_px and die_px * _FEWEST_DICE_ACROSS > min(height, width):
        advice = "Move the camera further away"
    elif any(die.doubt == Doubt.COCKED for die in reading.dice):
        advice = "Point the camera straight down"
    elif reading.dice and not reading.sure:
        advice = "Unclear: check the focus and the light"
    return Survey(preview, (width, height), find_tray(preview), reading, die_px, advice)


def find_tray(preview: Frame) -> Box:
    """The stretch of one colour around the middle of the view; failing that, all of it."""
    height, width = preview.shape[:2]
    colours = cv2.cvtColor(cv2.medianBlur(preview, 5), cv2.COLOR_BGR2LAB).astype(np.float32)
    middle = np.s_[height // 3 : 2 * height // 3 + 1, width // 3 : 2 * width // 3]
    floor = np.median(colours[middle].reshape(-1, 3), axis=0)
    alike = np.linalg.norm((colours - floor) * (0.4, 1, 1), axis=2) < 16  # shade matters least
    _, labels, boxes, _ = cv2.connectedComponentsWithStats(alike.astype(np.uint8), connectivity=4)
    label = np.bincount(labels[middle].ravel(), alike[middle].ravel()).argmax()
    left, top, across, down, area = (int(number) for number in boxes[label])
    if area < 0.15 * alike.size:
        return WHOLE
    return left / width, top / height, (left + across) / width, (top + down) / height


def outlined(image: Frame, tray: Box, strip: Box | None) -> Frame:
    drawn, (height, width) = image.copy(), image.shape[:2]
    for box, colour in ((tray, (63, 210, 255)), (strip, (255, 200, 80))):
        if box:
            left, top, right, bottom = (np.array(box) * ((width - 1, height - 1) * 2)).astype(int)
            cv2.rectangle(drawn, (left, top), (right, bottom), colour, 2)
    return drawn
