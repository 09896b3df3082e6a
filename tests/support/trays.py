"""Rendered views of trays of several shapes, on a table.

`python -m tests.support.trays` counts how many are found, among views that the tests do not use.
"""

import cv2
import numpy as np

from vision.calibrate.outline import find_tray
from vision.lab.render.backdrop import draw_surface
from vision.lab.render.optics import to_frame

SIZE = 640, 360
_SIDES = {"square": 4, "six-sided": 6, "eight-sided": 8, "round": 64}
SHAPES = tuple(_SIDES)


def tray_view(shape, floor, seed):
    """A frame of a tray with wooden walls on a wooden table, and the boxes of its floor and rim."""
    rng, rows_columns = np.random.default_rng(seed), SIZE[::-1]
    sides, radius = _SIDES[shape], rng.uniform(115, 150)
    angles = (np.arange(sides) + 0.5) / sides * 2 * np.pi + rng.uniform(-0.03, 0.03)
    corners = np.stack([np.cos(angles), np.sin(angles)], axis=1)
    corners *= (1.9, 1.35) if shape == "square" else 1
    centre = np.array(SIZE) / 2 + rng.uniform(-1, 1, 2) * (40, 8)
    canvas, boxes = draw_surface(rng, rows_columns, "wood"), []
    for kind, reach in (("wood", radius + 14), (floor, radius)):
        points = (centre + corners * reach).astype(np.int32)
        mask = cv2.fillConvexPoly(np.zeros(rows_columns, np.float32), points, 1)
        surface = draw_surface(rng, rows_columns, kind)
        if boxes:  # the walls shade the floor
            surface = surface * (0.4 + 0.6 * cv2.blur(mask, (15, 15)))[..., None]
        canvas = np.where(mask[..., None] > 0, surface, canvas)
        boxes.append(np.concatenate([points.min(axis=0), points.max(axis=0)]) / (SIZE * 2))
    lamp = np.linspace(1.0, rng.uniform(0.6, 1), SIZE[0], dtype=np.float32)[None, :, None]
    frame = to_frame(canvas * lamp + rng.normal(0, 0.008, canvas.shape).astype(np.float32))
    return cv2.GaussianBlur(frame, (3, 3), 0.7), boxes[1], boxes[0]


def fits(box, floor, rim, slack=0.03):
    """Whether an outline takes in all of the floor, and nothing beyond the rim."""
    outward = np.array([-1, -1, 1, 1])
    return bool(((box - floor) * outward > -slack).all() and ((rim - box) * outward > -slack).all())


if __name__ == "__main__":
    for floor in ("felt", "wood"):
        right = 0
        for seed, shape in enumerate(SHAPES * 10, 2000):
            frame, inside, rim = tray_view(shape, floor, seed)
            found = find_tray(frame)
            right += fits(np.array(found.box), inside, rim) and found.rounded == (shape != "square")
        print(f"{floor}: {right} of {len(SHAPES) * 10}")
