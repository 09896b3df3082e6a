"""The simulated tray and the dice that lie in it. Lengths are in die edges, from its far left."""

import cmath
import itertools
import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from vision.calibrate.calibration import Point
from vision.lab.render.die import Pose

STRIP_DEPTH = 2.0  # along the far wall
RADIUS = 0.64  # dice collide as discs

Layout = dict[int, Pose]  # by each die's id
Faces = str | Iterable[int]  # "115" or (1, 1, 5)


@dataclass(frozen=True)
class Floor:
    """The inside of a tray. Points are x + yj."""

    across: float = 13.0
    down: float = 9.0
    friction: float = 26.0  # the die edges a second that a rolling die loses each second

    @property
    def centre(self) -> complex:
        return complex(self.across, self.down) / 2

    def holds(self, x: float, y: float, margin: float = RADIUS) -> bool:
        return margin <= x <= self.across - margin and margin <= y <= self.down - margin

    def edge(self, bearing: float, inward: float = 0.0, along: float = 0.0) -> complex:
        """A point by the wall that lies on this bearing from the centre."""
        way = cmath.rect(1, bearing)
        half = 0.5 / max(abs(way.real) / self.across, abs(way.imag) / self.down)
        return self.centre + way * complex(half - inward, along)


def as_faces(faces: Faces) -> list[int]:
    return [int(face) for face in faces]


def place(pose: Pose) -> complex:
    return complex(pose.x, pose.y)


def gap(spot: Point, dice: Iterable[Pose]) -> float:
    """How far the nearest die's centre is."""
    return min((math.hypot(spot[0] - die.x, spot[1] - die.y) for die in dice), default=math.inf)


class TrueTray:
    """Knows where each die lies, which were set aside, and where there is room."""

    def __init__(self, strip: bool, floor: Floor) -> None:
        self.strip, self.floor = strip, floor
        self.dice: Layout = {}  # includes those on the table beside it
        self.aside: set[int] = set()

    def in_strip(self, pose: Pose) -> bool:
        return self.strip and pose.y < STRIP_DEPTH

    def inside(self) -> list[int]:
        return [key for key, pose in self.dice.items() if self.floor.holds(pose.x, pose.y, 0)]

    def pick(self, faces: Faces, aside: bool = False) -> list[int]:
        """The dice that a player would mean by these faces: the newest that are not set aside."""
        choice = sorted(self.dice, key=lambda key: ((key in self.aside) != aside, -key))
        picked = []
        for face in as_faces(faces):
            showing = [key for key in choice if self.dice[key].face == face]
            if not showing:
                raise ValueError(f"no {face} lies in the tray")
            choice.remove(showing[0])
            picked.append(showing[0])
        return picked

    def spot_aside(self, moving: int, wall: complex = -1j) -> Point:
        """A free place in a row along the wall that lies that way. The keep strip comes first."""
        floor, wall = self.floor, -1j if self.strip else wall
        length = floor.down if wall.real else floor.across
        places = (
            floor.edge(cmath.phase(wall), inward, 1 + step / 4 - length / 2)
            for inward in (0.9, 1.4, 2.3, 3.6)
            for step in range(int(4 * length) - 7)
        )
        return self._first_free(((at.real, at.imag) for at in places), self._all_but([moving]))

    def spot_beside(self, right: bool = False) -> Point:
        """A free place on the table, outside the left wall or the right."""
        x = self.floor.across + 1.4 if right else -1.4
        return self._first_free(((x, 1 + step / 2) for step in range(40)), self._all_but([]))

    def spots_near(self, centre: Point, moving: list[int], count: int = 0) -> list[Point]:
        """A free place outside the keep strip for each die, as close to `centre` as they fit."""
        taken, spots = self._all_but(moving), []
        nearest = STRIP_DEPTH + RADIUS if self.strip else 0
        for _ in range(count or len(moving)):
            around = (s for s in _spiral(centre) if self.floor.holds(*s) and s[1] > nearest)
            spots.append(self._first_free(around, taken))
            taken.append(Pose(*spots[-1], 1, 1))
        return spots

    def _all_but(self, keys: list[int]) -> list[Pose]:
        return [pose for key, pose in self.dice.items() if key not in keys]

    @staticmethod
    def _first_free(spots: Iterable[Point], taken: list[Pose]) -> Point:
        return next(spot for spot in spots if gap(spot, taken) > 2 * RADIUS + 0.05)


def _spiral(centre: Point) -> Iterator[Point]:
    for step in itertools.count():
        radius, angle = 0.2 * math.sqrt(step), 2.4 * step
        yield centre[0] + radius * math.cos(angle), centre[1] + radius * math.sin(angle)
