"""A tray with dice in it. What a hand does to them is a `Move`, which a camera can film."""

import math
import random
from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass, field, replace

from vision.calibration import Box, Calibration
from vision.render.die import Pose

ACROSS, DOWN = 14.0, 10.0  # die edges
STRIP: Box = (0.0, 0.0, 1.0, 0.22)
_TUMBLE_FRAMES = 7
_HAND_SPEED = 2.6  # die edges a frame
_COCKED = 0.74  # radians

Layout = dict[int, Pose]  # by which die it is; in die edges
Moment = tuple[list[Pose], tuple[float, float] | None]  # the dice, and the hand's fingertips


@dataclass(frozen=True)
class Move:
    """One visit of a hand. Dice that it neither lifts, places nor throws stay where they are."""

    lift: tuple[int, ...] = ()
    place: Layout = field(default_factory=dict)
    throw: Layout = field(default_factory=dict)
    snatched: bool = False  # the thrown dice are picked up again before they can be read


class World:
    def __init__(self, rng: random.Random, strip: bool = False) -> None:
        self.dice: Layout = {}
        self.rng, self.strip = rng, strip

    def calibration(self, die_px: float) -> Calibration:
        return Calibration(die_px, strip=STRIP if self.strip else None)

    def in_strip(self, pose: Pose) -> bool:
        return self.strip and pose.y < STRIP[3] * DOWN

    def landing(self, faces: dict[int, int], leaving: Sequence[int] = ()) -> Layout:
        """Free places on the felt for these dice."""
        taken = [pose for key, pose in self.dice.items() if key not in (*faces, *leaving)]
        layout: Layout = {}
        while len(layout) < len(faces):
            x, y = self.rng.uniform(1.4, ACROSS - 1.4), self.rng.uniform(3.2, DOWN - 1.6)
            if all(math.hypot(x - p.x, y - p.y) > 1.45 for p in (*taken, *layout.values())):
                key = list(faces)[len(layout)]
                layout[key] = Pose(x, y, 1, faces[key], self.rng.uniform(0, math.tau))
        return layout

    def aside(self, keys: Sequence[int]) -> Layout:
        """Places in a row along the far wall, which is also where the keep strip is."""
        slots = [2 + 1.6 * n for n in range(7)]
        free = [
            x for x in slots if all(p.y > 2.4 or abs(p.x - x) > 1.3 for p in self.dice.values())
        ]
        spin = self.rng.uniform(-0.2, 0.2)
        return {
            k: Pose(x, 1.3, 1, self.dice[k].face, spin) for k, x in zip(keys, free, strict=False)
        }

    def nudged(self, key: int, face: int) -> Layout:
        pose, others = self.dice[key], [p for k, p in self.dice.items() if k != key]
        for _ in range(30):
            heading = self.rng.uniform(0, math.tau)
            x, y = pose.x + 0.7 * math.cos(heading), pose.y + 0.7 * math.sin(heading)
            moved = Pose(x, y, 1, face, heading)
            inside = 1.2 < x < ACROSS - 1.2 and 1.2 < y < DOWN - 1.2
            clear = all(math.hypot(x - p.x, y - p.y) > 1.45 for p in others)
            if inside and clear and self.in_strip(moved) == self.in_strip(pose):
                return {key: moved}
        return {}

    def do(self, move: Move) -> None:
        staying = {key: pose for key, pose in self.dice.items() if key not in move.lift}
        self.dice = staying | move.place | ({} if move.snatched else move.throw)

    def film(self, move: Move) -> Iterator[Moment]:
        """Does the move, one frame at a time."""
        hand = (ACROSS / 2, DOWN + 1)
        handled = [*move.lift, *move.place, *(key for key in move.throw if key in self.dice)]
        for key in dict.fromkeys(handled):
            if key in self.dice:
                hand = yield from self._reach(hand, self.dice[key])
                del self.dice[key]
            if key in move.place:
                hand = yield from self._reach(hand, move.place[key])
                self.dice[key] = move.place[key]
        if move.throw:
            hand = yield from self._glide(hand, (ACROSS / 2, DOWN - 1.2))
            yield from self._tumble(move.throw, hand)
            hand = (ACROSS / 2, DOWN + 1)
            self.dice |= move.throw
            for key in move.throw if move.snatched else ():
                hand = yield from self._reach(hand, self.dice[key])
                del self.dice[key]
        yield from self._glide(hand, (hand[0], DOWN + 1))
        yield list(self.dice.values()), None

    def _reach(
        self, hand: tuple[float, float], pose: Pose
    ) -> Generator[Moment, None, tuple[float, float]]:
        return self._glide(hand, (pose.x, pose.y - 1.6))

    def _glide(
        self, start: tuple[float, float], end: tuple[float, float]
    ) -> Generator[Moment, None, tuple[float, float]]:
        frames = math.ceil(math.dist(start, end) / _HAND_SPEED)
        for frame in range(1, frames + 1):
            x, y = (a + (b - a) * frame / frames for a, b in zip(start, end, strict=True))
            yield list(self.dice.values()), (x, y)
        return end

    def _tumble(self, landing: Layout, hand: tuple[float, float]) -> Iterator[Moment]:
        for frame in range(1, _TUMBLE_FRAMES):
            left = (1 - frame / _TUMBLE_FRAMES) ** 1.5
            flying = [
                Pose(
                    pose.x + (hand[0] - pose.x) * left,
                    pose.y + (hand[1] - pose.y) * left,
                    1,
                    self.rng.randint(1, 6),
                    pose.spin + 6 * left,
                    (self.rng.uniform(-0.7, 0.7), self.rng.uniform(-0.7, 0.7)),
                )
                for pose in landing.values()
            ]
            yield [*self.dice.values(), *flying], (hand[0], hand[1] + frame) if frame < 3 else None


def in_pixels(moment: Moment, die_px: float) -> Moment:
    dice, hand = moment
    poses = [replace(pose, x=pose.x * die_px, y=pose.y * die_px, size=die_px) for pose in dice]
    return poses, hand and (hand[0] * die_px, hand[1] * die_px)


def frame_size(die_px: float) -> tuple[int, int]:
    return round(ACROSS * die_px), round(DOWN * die_px)


def cocked(pose: Pose) -> Pose:
    """Leaning across the camera's line of sight, so that perspective does not tip it over."""
    way = math.atan2(pose.y - DOWN / 2, pose.x - ACROSS / 2) + math.pi / 2
    return replace(pose, spin=way, tilt=(_COCKED * math.cos(way), _COCKED * math.sin(way)))
