"""One tray under one camera, drawn again and again as its dice move."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

import cv2
import numpy as np

from vision.arrays import Array, Frame, Random
from vision.calibration import Box
from vision.render.die import Pose, Sprite, draw_die
from vision.render.hand import draw_hand
from vision.render.optics import to_frame
from vision.render.scene import cast_shadows, paste
from vision.render.style import Light, Style, plain_style
from vision.render.texture import bgr, multiply, noise

FELT, WOOD, SKIN = bgr(0.24, 0.37, 0.1), bgr(0.16, 0.28, 0.45), bgr(0.52, 0.64, 0.86)
IVORY = plain_style(bgr(0.9, 0.96, 0.98), bgr(0.08, 0.07, 0.07))
_LIGHT = Light(np.array([-0.35, -0.45, 0.82], np.float32), 0.62, 0.42)
_WALL = 0.4  # die edges


class TrayPainter:
    def __init__(
        self,
        size: tuple[int, int],
        die_px: float,
        style: Style = IVORY,
        felt: Array = FELT,
        strip: Box | None = None,
        grain: float = 0.035,
    ) -> None:
        self.size, self.die_px, self._style = size, die_px, style
        rng, shape, wall = np.random.default_rng(0), size[::-1], round(die_px * _WALL)
        canvas = np.tile(WOOD, (*shape, 1))
        multiply(canvas, 1 + noise(rng, shape, 60, 3) * grain * 2)
        floor = canvas[wall:-wall, wall:-wall]
        floor[:] = felt
        if strip:
            left, top, right, bottom = (np.array(strip) * (size * 2)).astype(int)
            canvas[
                max(top, wall) : min(bottom, shape[0] - wall),
                max(left, wall) : min(right, shape[1] - wall),
            ] *= 0.7
        inside = cv2.blur(
            np.ones(floor.shape[:2], np.float32), (wall * 2,) * 2, borderType=cv2.BORDER_CONSTANT
        )
        multiply(floor, (0.4 + 0.6 * inside) * (1 + noise(rng, floor.shape, 1.5) * grain))
        self._empty = canvas
        self._sprite = lru_cache(maxsize=16)(self._draw_die)

    def paint(
        self, dice: Sequence[Pose], hand: tuple[float, float] | None = None, light: float = 1.0
    ) -> Frame:
        """`hand` is where its fingertips are; it reaches in from the bottom."""
        canvas = self._empty.copy()
        sprites = [self._sprite(pose) for pose in dice]
        if sprites:
            cast_shadows(canvas, sprites, _LIGHT, self.die_px, 0.5, 0.2)
        for sprite in sprites:
            paste(canvas, sprite)
        if hand:
            draw_hand(canvas, np.array(hand), 0.0, self.die_px, SKIN)
        return cv2.GaussianBlur(to_frame(canvas * np.float32(light)), (3, 3), 0.5)

    def _draw_die(self, pose: Pose) -> Sprite:
        height = 1.6 * max(self.size)  # of the camera, in pixels
        lean = (pose.x - self.size[0] / 2) / height, (pose.y - self.size[1] / 2) / height
        seen = replace(pose, tilt=(pose.tilt[0] + lean[0], pose.tilt[1] + lean[1]))
        return draw_die(seen, self._style, _LIGHT, np.random.default_rng(pose.face))


def sample_frame(faces: Sequence[int], rng: Random) -> Frame:
    """A 1280x720 frame with up to six dice of 70 pixels."""
    places = [(260 + n % 3 * 380, 220 + n // 3 * 280) for n in range(len(faces))]
    poses = [
        Pose(x + rng.uniform(-90, 90), y + rng.uniform(-70, 70), 70, face, rng.uniform(0, math.tau))
        for face, (x, y) in zip(faces, places, strict=True)
    ]
    return TrayPainter((1280, 720), 70).paint(poses)
