"""Where to put the lamp.

The same 50 rendered throws of glossy dice are read under each lamp in turn. Angles are from
straight overhead.
"""

import math
from collections import Counter
from dataclasses import dataclass, replace

import cv2
import numpy as np

from benchmarks.report import Report
from vision.arrays import Array, Frame, Random
from vision.lab.render import optics
from vision.lab.render.die import Pose, draw_die
from vision.lab.render.looks import LOOKS
from vision.lab.render.scene import cast_shadows, paste
from vision.lab.render.style import Light, random_style
from vision.lab.render.texture import multiply, noise
from vision.read.reader import Reader

THROWS = 50
_SEED = 15
# The build guide's rig, in pixels: 16 mm dice, a tray of 240 by 170 mm and a camera 300 mm up.
_DIE, _TRAY, _CAMERA_HEIGHT, _LAMP_DISTANCE = 40, np.array([600, 425]), 750, 1250
DICE = {"opaque": ("white", "coloured", "black"), "translucent": ("translucent",)}


@dataclass(frozen=True)
class Lamp:
    """One lamp, to the side of the tray by `degrees` from straight overhead."""

    degrees: float
    shaded: bool
    exposure: float = 1.0

    def light_on(self, x: float, y: float) -> Light:
        """As a camera above that place sees it. The floor is equally bright at every angle."""
        slant = math.radians(self.degrees)
        lamp = _LAMP_DISTANCE * np.array([-math.sin(slant), 0, math.cos(slant)])
        toward = lamp - (*((x, y) - _TRAY / 2), 0)
        direction = Pose(x, y, _DIE, 1, tilt=_tilt(x, y)).rotation() @ toward
        unit = (direction / np.linalg.norm(direction)).astype(np.float32)
        ambient, sharpness = (0.6, 15) if self.shaded else (0.2, 100)
        return Light(unit, ambient, (0.9 - ambient) / math.cos(slant), sharpness)


def _tilt(x: float, y: float) -> tuple[float, float]:
    across, down = np.arctan(((x, y) - _TRAY / 2) / _CAMERA_HEIGHT)
    return across, down


def _throw(rng: Random) -> list[Pose]:
    poses: list[Pose] = []
    while len(poses) < 6:
        x, y = rng.uniform(_DIE, _TRAY - _DIE)
        if all(math.dist((x, y), (pose.x, pose.y)) > 1.3 * _DIE for pose in poses):
            face, spin = int(rng.integers(1, 7)), rng.uniform(0, math.tau)
            poses.append(Pose(x, y, _DIE, face, spin, _tilt(x, y)))
    return poses


def photograph(lamp: Lamp, dice: str, number: int) -> tuple[Frame, tuple[int, ...]]:
    """The throw of this number, and its faces."""
    rng = np.random.default_rng([_SEED, number])
    poses = _throw(rng)
    style = replace(random_style(rng, DICE[dice][number % len(DICE[dice])]), gloss=1)
    canvas: Array = np.tile(LOOKS["green felt"].floor, (*_TRAY[::-1], 1))
    multiply(canvas, 1 + noise(rng, canvas.shape, 1.5) * 0.035)
    sprites = [draw_die(pose, style, lamp.light_on(pose.x, pose.y), rng) for pose in poses]
    depth, blur = (0.35, 0.3) if lamp.shaded else (0.8, 0.03)
    cast_shadows(canvas, sprites, lamp.light_on(*_TRAY / 2), _DIE, depth, blur)
    for sprite in sprites:
        paste(canvas, sprite)
    canvas = cv2.GaussianBlur(canvas, (0, 0), 0.7) * np.float32(lamp.exposure)
    grain = rng.standard_normal(canvas.shape, np.float32) * np.float32(2 / 255)
    return optics.to_frame(canvas + grain), tuple(sorted(pose.face for pose in poses))


def outcomes(reader: Reader, lamp: Lamp, dice: str) -> Counter[str]:
    tally: Counter[str] = Counter()
    for number in range(THROWS):
        image, faces = photograph(lamp, dice, number)
        reading = reader.read(image, _DIE)
        tally["asks" if not reading.sure else "right" if reading.faces == faces else "wrong"] += 1
    return tally


if __name__ == "__main__":
    shipped, report, wrong = Reader(), Report(), 0
    lamps = [Lamp(degrees, shaded) for shaded in (True, False) for degrees in (0, 45, 70)]
    lamps += [Lamp(45, True, exposure) for exposure in (0.1, 0.25, 2, 4)]
    for each in lamps:
        kind = "shaded" if each.shaded else "bare"
        lamp = f"{kind} lamp at {each.degrees} degrees, exposure x {each.exposure:g}"
        for name in DICE:
            tally = outcomes(shipped, each, name)
            report.line(f"{lamp}, {name}: asks", 100 * tally["asks"] / THROWS, "%")
            wrong += tally["wrong"]
    report.line(f"sure and wrong, of {len(lamps) * len(DICE) * THROWS:,}", wrong, most=0)
    raise SystemExit(report.missed)
