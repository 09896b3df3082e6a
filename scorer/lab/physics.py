"""Dice in flight, as discs that bounce off the walls and each other.

The paths are simulated. The rolling is then worked backwards from where each die stops, so that it
ends on the face that was chosen for it.
"""

import cmath
import itertools
import math
import random
from dataclasses import dataclass, field, replace

from scorer.lab.tray import RADIUS, Floor, Layout, place
from vision.lab.render.die import Pose

_STEP = 1 / 40  # seconds
_AIRBORNE = 4  # steps for which a thrown die passes over those that lie in the tray
_SLIDING = 110.0  # the die edges a second that a struck die loses each second
_BOUNCE = 0.5
_QUARTER = math.pi / 2  # a die turns this far for each edge that it rolls


@dataclass(slots=True)
class _Body:
    pose: Pose  # as it lay or, if thrown, with the face and spin that it will end with
    thrown: bool
    at: complex
    speed: complex = 0j
    lands: int = 0  # the step
    escapes: bool = False  # no wall stops it
    twirls: int = 0  # the steps for which it spins on a corner, once it has stopped travelling
    tips_to: int = 0  # the face that a knock turns it to
    path: list[complex] = field(default_factory=list)


class Tumble:
    """Dice released at `start` with about that `velocity`, among those already `lying`.

    Points and velocities are complex numbers: x + yj, in die edges and seconds. With `escape`, the
    last die flies out of the tray and out of sight.
    """

    def __init__(
        self,
        faces: dict[int, int],
        start: complex,
        velocity: complex,
        lying: Layout,
        floor: Floor,
        rng: random.Random,
        escape: bool = False,
    ) -> None:
        self.start, self._floor = start, floor
        self._bodies = {key: _Body(pose, False, place(pose)) for key, pose in lying.items()}
        ahead = velocity / abs(velocity)
        for slot, (key, face) in enumerate(faces.items()):
            at = start + complex(-(slot // 3), (0, 1, -1)[slot % 3]) * 2 * RADIUS * ahead
            speed = velocity * complex(rng.gauss(1, 0.16), rng.gauss(0, 0.22))
            pose = Pose(0, 0, 1, face, rng.uniform(0, math.tau))
            self._bodies[key] = _Body(pose, True, at, speed, _AIRBORNE)
        if escape:
            body = self._bodies[max(faces)]
            body.speed, body.escapes = 30 * ahead, True
        self._steps = self._simulate()
        self.struck = [key for key, pose in lying.items() if self.end[key] != pose]

    @property
    def seconds(self) -> float:
        return self._steps * _STEP

    @property
    def end(self) -> Layout:
        return self.at(self.seconds)

    def slid(self, key: int) -> float:
        path = self._bodies[key].path
        return abs(path[-1] - path[0])

    def leave_leaning(self, key: int, pose: Pose) -> None:
        """That die stops in this pose, not flat."""
        self._bodies[key].pose = pose

    def tip(self, key: int, to: int) -> None:
        """That die, which was struck, rolls over on to this face."""
        self._bodies[key].tips_to = to

    def twirl(self, key: int, seconds: float) -> None:
        """That die goes on spinning for so long after all have stopped travelling."""
        more = round(seconds / _STEP)
        self._bodies[key].twirls, self._steps = more, self._steps + more
        for body in self._bodies.values():
            body.path += body.path[-1:] * more

    def at(self, seconds: float) -> Layout:
        step = seconds / _STEP if seconds < self.seconds else self._steps
        return {key: _pose(body, step) for key, body in self._bodies.items()}

    def _simulate(self) -> int:
        bodies = list(self._bodies.values())
        pairs = list(itertools.combinations([body for body in bodies if not body.escapes], 2))
        for step in itertools.count():
            for body in bodies:
                body.path.append(body.at)
            if not any(body.speed for body in bodies):
                break
            for body in bodies:
                if body.speed:
                    self._advance(body, step)
            for one, other in pairs:
                level = step >= max(one.lands, other.lands) or (one.thrown and other.thrown)
                if level and abs(one.at - other.at) < 2 * RADIUS - 0.02:
                    _collide(one, other)
        return step

    def _advance(self, body: _Body, step: int) -> None:
        floor = self._floor
        body.at += body.speed * _STEP
        if body.escapes:
            body.speed *= floor.holds(body.at.real, body.at.imag, -7)
            return
        if step < body.lands:
            inbound = ((floor.centre - body.at) / body.speed).real > 0
            body.lands += inbound and not floor.holds(body.at.real, body.at.imag, 0)
            return
        pace, loss = abs(body.speed), (floor.friction if body.thrown else _SLIDING) * _STEP
        speed = body.speed * max(1 - loss / pace, 0)
        x, across = _between_walls(body.at.real, speed.real, floor.across)
        y, down = _between_walls(body.at.imag, speed.imag, floor.down)
        body.at, body.speed = complex(x, y), complex(across, down)


def between(start: Pose, end: Pose, share: float) -> Pose:
    """A die that changes its face rolls over an edge on the way."""
    x, y = start.x + (end.x - start.x) * share, start.y + (end.y - start.y) * share
    pose = replace(end, x=x, y=y, spin=start.spin + (end.spin - start.spin) * share)
    if start.face == end.face or share >= 1:
        return pose
    if share < 0.5:
        return replace(pose, face=start.face, tilt=(share * _QUARTER, 0.0))
    return replace(pose, tilt=((share - 1) * _QUARTER, 0.0))


def _between_walls(at: float, speed: float, length: float) -> tuple[float, float]:
    if at < RADIUS:
        return RADIUS, abs(speed) * _BOUNCE
    if at > length - RADIUS:
        return length - RADIUS, -abs(speed) * _BOUNCE
    return at, speed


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
    to_go = sum(abs(b - a) for a, b in itertools.pairwise([at, *path[1:]]))
    if not body.thrown:
        slid = abs(at - body.path[0])
        pose = replace(body.pose, x=at.real, y=at.imag, spin=body.pose.spin + 0.5 * slid)
        if body.tips_to and slid:
            return between(pose, replace(pose, face=body.tips_to), slid / (slid + to_go))
        return pose
    if not to_go:
        pose, left = replace(body.pose, x=at.real, y=at.imag), len(body.path) - 1 - step
        if not body.twirls or left <= 0:
            return pose
        lean = cmath.rect(min(left / 8, 0.7), 0.6 * left)
        return replace(pose, spin=pose.spin + 0.6 * left, tilt=(lean.real, lean.imag))
    quarters = round(to_go)
    lean = (quarters - to_go) * _QUARTER * heading / (abs(heading) or 1)
    face = (body.pose.face - 1 + quarters) % 6 + 1
    size = 1 + 0.025 * min(max(body.lands - step, 0), 8)  # in the air it is nearer to the camera
    return Pose(at.real, at.imag, size, face, body.pose.spin + 0.6 * to_go, (lean.real, lean.imag))
