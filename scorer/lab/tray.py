"""The simulated tray and the dice that lie in it. Lengths are in die edges, from its far left."""

import itertools
import math
from collections.abc import Iterable, Iterator

from vision.lab.render.arm import Point
from vision.lab.render.die import Pose

ACROSS, DOWN = 13.0, 9.0  # the floor
STRIP_DEPTH = 2.0  # along the far wall
RADIUS = 0.64  # dice collide as discs

Layout = dict[int, Pose]  # by each die's id
Faces = str | Iterable[int]  # "115" or (1, 1, 5)


def as_faces(faces: Faces) -> list[int]:
    return [int(face) for face in faces]


def on_the_floor(x: float, y: float) -> bool:
    return RADIUS <= x <= ACROSS - RADIUS and RADIUS <= y <= DOWN - RADIUS


def gap(spot: Point, dice: Iterable[Pose]) -> float:
    """How far the nearest die's centre is."""
    return min((math.hypot(spot[0] - die.x, spot[1] - die.y) for die in dice), default=math.inf)


class TrueTray:
    """Knows where each die lies, which were set aside, and where there is room."""

    def __init__(self, strip: bool = False) -> None:
        self.strip = strip
        self.dice: Layout = {}  # includes those on the table beside it
        self.aside: set[int] = set()

    def in_strip(self, pose: Pose) -> bool:
        return self.strip and pose.y < STRIP_DEPTH

    def inside(self) -> list[int]:
        return [key for key, pose in self.dice.items() if pose.x > 0]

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

    def spot_aside(self, moving: int) -> Point:
        """A free place in the row along the far wall, which is also where the keep strip is."""
        row = ((1 + step / 4, y) for y in (0.9, 1.4) for step in range(45))
        return self._first_free(row, self._all_but([moving]))

    def spot_beside(self) -> Point:
        """A free place on the table, outside the left wall."""
        return self._first_free(((-1.4, 1 + step / 2) for step in range(16)), self._all_but([]))

    def spots_near(self, centre: Point, moving: list[int], count: int = 0) -> list[Point]:
        """A free place outside the keep strip for each die, as close to `centre` as they fit."""
        taken, spots = self._all_but(moving), []
        nearest = STRIP_DEPTH + RADIUS if self.strip else 0
        for _ in range(count or len(moving)):
            around = (s for s in _spiral(centre) if on_the_floor(*s) and s[1] > nearest)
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
