"""Dice in flight, as discs that bounce off the walls and each other.

The paths are simulated. The rolling is then worked backwards from where each die stops, so that it
ends on the face that was chosen for it.
"""

import itertools
import math
import random
from dataclasses import dataclass, field, replace

from scorer.lab.tray import ACROSS, DOWN, RADIUS, Layout
from vision.lab.render.die import Pose

_STEP = 1 / 40  # seconds
_AIRBORNE = 4  # steps for which a thrown die passes over those that lie in the tray
_ROLLING, _SLIDING = 26.0, 110.0  # die edges a second that are lost each second
_BOUNCE = 0.5
_QUARTER = math.pi / 2  # a die turns this far for each edge that it rolls


@dataclass(slots=True)
class _Body:
    pose: Pose  # as it lay or, if thrown, with the face and spin that it will end with
    thrown: bool
    at: complex
    speed: complex = 0j
    path: list[complex] = field(default_factory=list)


class Tumble:
    """Dice released at `start` with about that `velocity`, among those already `lying`.

    Points and velocities are complex numbers: x + yj, in die edges and seconds.
    """

    def __init__(
        self,
        faces: dict[int, int],
        start: complex,
        velocity: complex,
        lying: Layout,
        rng: random.Random,
    ) -> None:
        self._bodies = {key: _Body(p, False, complex(p.x, p.y)) for key, p in lying.items()}
        ahead = velocity / abs(velocity)
        for slot, (key, face) in enumerate(faces.items()):
            in_hand = complex(-(slot // 3), (0, 1, -1)[slot % 3]) * 2 * RADIUS
            scatter = complex(rng.gauss(1, 0.16), rng.gauss(0, 0.22))
            pose = Pose(0, 0, 1, face, rng.uniform(0, math.tau))
            self._bodies[key] = _Body(pose, True, start + in_hand * ahead, velocity * scatter)
        self._steps = self._simulate()
        self.seconds = self._steps * _STEP
        self.end = self.at(self.seconds)
        self.struck = [key for key, pose in lying.items() if self.end[key] != pose]

    def leave_leaning(self, key: int, pose: Pose) -> None:
        """That die stops in this pose, not flat."""
        self._bodies[key].pose = self.end[key] = pose

    def at(self, seconds: float) -> Layout:
        step = seconds / _STEP if seconds < self.seconds else self._steps
        return {key: _pose(body, step) for key, body in self._bodies.items()}

    def _simulate(self) -> int:
        bodies = list(self._bodies.values())
        pairs = list(itertools.combinations(bodies, 2))
        for step in itertools.count():
            for body in bodies:
                body.path.append(body.at)
            if not any(body.speed for body in bodies):
                break
            for body in bodies:
                if body.speed:
                    _advance(body, step >= _AIRBORNE)
            for one, other in pairs:
                touching = abs(one.at - other.at) < 2 * RADIUS - 0.02
                if touching and (step >= _AIRBORNE or (one.thrown and other.thrown)):
                    _collide(one, other)
        return step


def _advance(body: _Body, landed: bool) -> None:
    body.at += body.speed * _STEP
    if not landed:
        return
    pace, loss = abs(body.speed), (_ROLLING if body.thrown else _SLIDING) * _STEP
    speed = body.speed * max(1 - loss / pace, 0)
    x, across = _between_walls(body.at.real, speed.real, ACROSS)
    y, down = _between_walls(body.at.imag, speed.imag, DOWN)
    body.at, body.speed = complex(x, y), complex(across, down)


def _between_walls(place: float, speed: float, length: float) -> tuple[float, float]:
    if place < RADIUS:
        return RADIUS, abs(speed) * _BOUNCE
    if place > length - RADIUS:
        return length - RADIUS, -abs(speed) * _BOUNCE
    return place, speed


def _collide(one: _Body, other: _Body) -> None:
    apart = other.at - one.at or 0.01
    normal = apart / abs(apart)
    closing = ((one.speed - other.speed) * normal.conjugate()).real
    # Never quite nothing, so that dice which overlap go on moving until they do not.
    impulse = normal * max(closing * (1 + _BOUNCE) / 2, 0.01)
    push = normal * (2 * RADIUS - abs(apart)) / 2
    one.at, one.speed = one.at - push, one.speed - impulse
    other.at, other.speed = other.at + push, other.speed + impulse


def _pose(body: _Body, step: float) -> Pose:
    path = body.path[int(step) :]
    heading = path[1] - path[0] if len(path) > 1 else 0j
    at = path[0] + heading * (step % 1)
    if not body.thrown:
        slid = abs(at - body.path[0])
        return replace(body.pose, x=at.real, y=at.imag, spin=body.pose.spin + 0.5 * slid)
    to_go = sum(abs(b - a) for a, b in itertools.pairwise([at, *path[1:]]))
    if not to_go:
        return replace(body.pose, x=at.real, y=at.imag)
    quarters = round(to_go)
    lean = (quarters - to_go) * _QUARTER * heading / (abs(heading) or 1)
    face = (body.pose.face - 1 + quarters) % 6 + 1
    return Pose(at.real, at.imag, 1, face, body.pose.spin + 0.6 * to_go, (lean.real, lean.imag))
