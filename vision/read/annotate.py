"""Draws what the reader saw."""

import cv2

from vision.arrays import Frame
from vision.read.reading import Die, Reading

_SURE, _UNSURE = (80, 230, 80), (60, 90, 255)


def annotate(image: Frame, reading: Reading) -> Frame:
    drawn = image.copy()
    for die in reading.dice:
        _mark(drawn, die, f"{die.face} {die.doubt or ''}".strip())
    for stray in reading.strays:
        _mark(drawn, stray, "logo" if stray.symbol else "?")
    return drawn


def _mark(image: Frame, die: Die, label: str) -> None:
    colour, radius = _UNSURE if die.doubt else _SURE, round(die.size * 0.8)
    weight, scale = max(round(die.size / 30), 1), max(die.size / 70, 0.5)
    x, y = round(die.x), round(die.y)
    cv2.circle(image, (x, y), radius, colour, weight, cv2.LINE_AA)
    (width, height), _ = cv2.getTextSize(label, cv2.FONT_HERSHEY_SIMPLEX, scale, weight)
    left = max(min(x - width // 2, image.shape[1] - width), 0)
    base = max(y - radius, height + 3)
    cv2.rectangle(image, (left - 2, base - height - 3), (left + width + 2, base + 3), colour, -1)
    cv2.putText(image, label, (left, base), cv2.FONT_HERSHEY_SIMPLEX, scale, (0, 0, 0), weight)
