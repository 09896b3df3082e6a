"""What may be printed or woven on the floor of a tray."""

import string
from enum import StrEnum

import cv2
import numpy as np

from vision.arrays import Array, Random
from vision.lab.render.texture import any_colour, blend


class Pattern(StrEnum):
    PLAIN = "plain"
    PRINT = "print"  # the inside of a game's lid: lines of text, and round pictures
    CHECKS = "checks"


def decorate(floor: Array, pattern: Pattern, die_px: float, rng: Random) -> None:
    if pattern == Pattern.PRINT:
        _text(floor, die_px, rng)
        _roundels(floor, die_px, rng)
    elif pattern == Pattern.CHECKS:
        _checks(floor, die_px, rng)


def _text(floor: Array, die_px: float, rng: Random) -> None:
    ink = np.zeros(floor.shape[:2], np.uint8)
    tall = die_px * rng.uniform(0.22, 0.55)
    letters = list(string.ascii_lowercase + "0150 " * 2 + " " * 4)
    for y in np.arange(die_px, len(ink) * rng.uniform(0.4, 1), tall * rng.uniform(1.6, 2.6)):
        line = "".join(rng.choice(letters, rng.integers(20, 70)))
        weight = 1 + int(tall > 14)
        cv2.putText(
            ink, line, (round(die_px / 2), round(y)), 0, tall / 24, 255, weight, cv2.LINE_AA
        )
    colour = any_colour(rng) * 0.3 if floor.mean() > 0.4 else 1 - any_colour(rng) * 0.3
    blend(floor, colour, ink / np.float32(255))


def _roundels(floor: Array, die_px: float, rng: Random) -> None:
    ys, xs = np.indices(floor.shape[:2], np.float32)
    for _ in range(rng.integers(1, 6)):
        x, y = rng.uniform(0.1, 0.9, 2) * floor.shape[1::-1]
        radius, distance = die_px * rng.uniform(0.4, 1.3), np.hypot(xs - x, ys - y)
        for share in (1, rng.uniform(0.2, 0.6)):
            blend(floor, any_colour(rng), np.clip(radius * share - distance, 0, 1))


def _checks(floor: Array, die_px: float, rng: Random) -> None:
    ys, xs = np.indices(floor.shape[:2], np.float32)
    angle, pitch = rng.normal(0, 0.3), die_px * rng.uniform(0.35, 1.6)
    dye = any_colour(rng) * 0.75
    for turned in (angle, angle + np.pi / 2):
        wave = np.sin((xs * np.cos(turned) + ys * np.sin(turned)) * np.pi / pitch)
        blend(floor, dye, np.clip(wave * pitch / 3 + 0.5, 0, 1) * 0.5)
