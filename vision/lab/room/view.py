"""How a camera that may lean sees the flat floor. All places are in pixels."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Frame
from vision.calibrate.calibration import Point


@dataclass(frozen=True)
class View:
    size: tuple[int, int]
    lean: float = 0.0  # radians, over the side of the tray that is lowest in the picture

    @property
    def distance(self) -> float:
        return 1.6 * max(self.size)

    def nearness(self, y: float) -> float:
        """How much larger things look in this row of the upright picture than in its middle."""
        return 1 / (1 - (y - self.size[1] / 2) * math.sin(self.lean) / self.distance)

    def place(self, x: float, y: float) -> Point:
        """Where it shows what an upright camera shows at x, y."""
        middle_x, middle_y, scale = self.size[0] / 2, self.size[1] / 2, self.nearness(y)
        return (
            middle_x + (x - middle_x) * scale,
            middle_y + (y - middle_y) * scale * math.cos(self.lean),
        )

    def upright(self, x: float, y: float) -> Point:
        """The reverse of `place`."""
        middle_x, middle_y = self.size[0] / 2, self.size[1] / 2
        scale = 1 + (y - middle_y) * math.tan(self.lean) / self.distance
        return (
            middle_x + (x - middle_x) / scale,
            middle_y + (y - middle_y) / scale / math.cos(self.lean),
        )

    def tilt(self, x: float, y: float) -> Point:
        """How a die that lies flat there seems to lean."""
        across, down = x - self.size[0] / 2, y - self.size[1] / 2
        return across / self.distance, down / self.distance - self.lean

    def of(self, upright: Frame) -> Frame:
        if not self.lean:
            return upright
        corners = [(x, y) for x in (0, self.size[0]) for y in (0, self.size[1])]
        seen = [self.place(*corner) for corner in corners]
        matrix = cv2.getPerspectiveTransform(*np.array([corners, seen], np.float32))
        return cv2.warpPerspective(upright, matrix, self.size, borderMode=cv2.BORDER_REPLICATE)
