"""A player's hand: how it reaches, carries and lets go, and how long that takes."""

import cmath
import math
from collections.abc import Callable
from dataclasses import replace
from enum import Enum

from scorer.lab.cues import Cue, Instant, Stretch
from scorer.lab.physics import Tumble
from scorer.lab.tray import ACROSS, DOWN, Layout, TrueTray
from vision.lab.render.arm import Arm, Cup
from vision.lab.render.die import Pose

CENTRE = complex(ACROSS / 2, DOWN / 2)
_PACE = 38.0  # die edges a second


class Seat(Enum):
    """The side of the tray, and the way from its centre to there."""

    NEAR = 1j
    FAR = -1j
    LEFT = -1 + 0j
    RIGHT = 1 + 0j

    def edge(self, inward: float = 0.0, along: float = 0.0) -> complex:
        """A point by this seat's wall."""
        half = ACROSS / 2 if self.value.real else DOWN / 2
        return CENTRE + self.value * complex(half - inward, along)


class Hand:
    """Moves dice in a tray, and writes down each stretch of time. Points are x + yj."""

    def __init__(self, tray: TrueTray, cues: list[Cue]) -> None:
        self.now, self.light, self.shift = 0.0, 1.0, 0.0
        self.cup: Cup | None = None
        self._tray, self._cues = tray, cues
        self.sit(Seat.NEAR)

    def sit(self, seat: Seat) -> None:
        self.seat = seat
        self._shoulder = seat.edge(-22, -5)
        self._home = self._tip = seat.edge(-7, -2)
        self._height = 2.0

    @property
    def away(self) -> bool:
        return self._tip == self._home

    def withdraw(self) -> None:
        if not self.away:
            self.reach(self._home, height=2)

    def over(self, spot: complex, cover: float) -> complex:
        """Where the fingertips are when `spot` lies `cover` edges behind them."""
        return spot + cmath.rect(cover, cmath.phase(spot - self._shoulder))

    def reach(
        self,
        tip: complex,
        carrying: Layout | None = None,
        height: float = 0.3,
        seconds: float | None = None,
    ) -> None:
        """Moves the fingertips, and with them these dice to their new poses."""
        seconds = seconds or 0.14 + abs(tip - self._tip) / _PACE
        before, after = dict(self._tray.dice), carrying or {}

        def dice(elapsed: float) -> Layout:
            share = _eased(elapsed / seconds)
            return before | {key: _between(before[key], to, share) for key, to in after.items()}

        self._act(seconds, dice, tip, height, seconds)
        self._tray.dice.update(after)

    def jolt(self, dice: Layout) -> None:
        """Moves dice while the hand stays where it is."""
        self.reach(self._tip, dice, self._height, seconds=0.2)

    def let_fly(self, flight: Tumble, staying: bool) -> None:
        """Follows the dice out, then draws back: to the wall if `staying`, else out of view."""
        beside = {key: pose for key, pose in self._tray.dice.items() if key not in flight.end}
        self._tray.dice.update(flight.end)
        back = self.clear_spot() if staying else self._home
        self._act(max(flight.seconds, 0.4), lambda t: beside | flight.at(t), back, 2, 0.4)

    def wait(self, seconds: float) -> None:
        """A hand that waits in view is never quite still."""
        dice = dict(self._tray.dice)
        drift = 0j if self.away else cmath.rect(0.12, 5 * self.now)
        self._act(seconds, lambda _: dice, self._tip + drift, self._height, seconds)

    def clear_spot(self) -> complex:
        """In view by the player's wall, hiding no die."""
        dice = [complex(pose.x, pose.y) for pose in self._tray.dice.values()]
        for inward in (2.2, 1.2, 0.4):
            for along in (0, -2.5, 2.5):
                tip = self.seat.edge(inward, along)
                ahead = cmath.rect(1, cmath.phase(tip - self._shoulder))
                offsets = [(die - tip) / ahead for die in dice]
                if all(offset.real > 1.2 or abs(offset.imag) > 3.6 for offset in offsets):
                    return tip
        return self.seat.edge(-0.5)

    def _act(
        self,
        seconds: float,
        dice: Callable[[float], Layout],
        tip: complex,
        height: float,
        arrives: float,
    ) -> None:
        start, low, shoulder, hidden = self._tip, self._height, self._shoulder, self._home
        cup, light, shift = self.cup, self.light, self.shift

        def at(elapsed: float) -> Instant:
            share = _eased(min(elapsed / arrives, 1))
            point = start + (tip - start) * share
            if abs(point - hidden) < 0.01:
                return Instant(dice(elapsed), None, light, shift)
            angle = cmath.phase(point - shoulder) + math.pi / 2
            arm = Arm(point.real, point.imag, angle, low + (height - low) * share, cup)
            return Instant(dice(elapsed), arm, light, shift)

        self._cues.append(Stretch(self.now, self.now + seconds, at))
        self.now, self._tip, self._height = self.now + seconds, tip, height


def _eased(share: float) -> float:
    return (1 - math.cos(math.pi * share)) / 2


def _between(start: Pose, end: Pose, share: float) -> Pose:
    """A die that changes its face rolls over an edge on the way."""
    x, y = start.x + (end.x - start.x) * share, start.y + (end.y - start.y) * share
    pose = replace(end, x=x, y=y, spin=start.spin + (end.spin - start.spin) * share)
    if start.face == end.face:
        return pose
    if share < 0.5:
        return replace(pose, face=start.face, tilt=(share * math.pi / 2, 0.0))
    return replace(pose, tilt=((share - 1) * math.pi / 2, 0.0))
