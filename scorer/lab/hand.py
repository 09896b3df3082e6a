"""A player's hand: how it reaches, carries and lets go, and how long that takes."""

import cmath
import math
import random
from collections.abc import Callable
from dataclasses import replace

from scorer.lab.cues import Cue, Instant, Stretch
from scorer.lab.physics import Tumble, between
from scorer.lab.seats import Seat, Sitter
from scorer.lab.tray import Layout, TrueTray, place
from scorer.store.recordings.recording import Press
from vision.lab.render.arm import Arm
from vision.lab.room.limbs import Cup, Grip

_OUT_OF_VIEW = 8.0  # die edges beyond the wall
_ARM = 22.0  # from the wall to the shoulder


class Hand:
    """Moves dice in a tray, and writes down each stretch of time. Points are x + yj.

    `cup`, `grip`, `curl` and `in_palm` say how it is to look by the end of its next move.
    """

    def __init__(self, tray: TrueTray, cues: list[Cue], seed: int) -> None:
        self.now, self.light, self.shift = 0.0, 1.0, 0.0
        self.cup: Cup | None = None
        self.grip, self.curl = Grip.GRASP, 0.3
        self.in_palm: Layout = {}  # placed as if the fingertips were at 0 and pointed up
        self._tray, self._cues, self._rng = tray, cues, random.Random(seed)
        self._presses: list[Press] = []  # still to come
        self._neighbour: Callable[[float], Arm | None] = lambda _: None
        self.sit(Seat.NEAR.value)

    def sit(self, sitter: Sitter) -> None:
        self.sitter = sitter
        self._take_up_position()

    @property
    def away(self) -> bool:
        return self.tip == self._home

    @property
    def tip(self) -> complex:
        return complex(self._arm.x, self._arm.y)

    def edge(self, inward: float = 0.0, along: float = 0.0) -> complex:
        """A point by the wall over which the arm comes."""
        return self._tray.floor.edge(self._bearing, inward, along)

    def withdraw(self) -> None:
        if not self.away:
            self.reach(self._home, height=2)
            self._take_up_position()

    def over(self, spot: complex, cover: float) -> complex:
        """Where the fingertips are when `spot` lies `cover` edges behind them."""
        return spot + cmath.rect(cover, cmath.phase(spot - self._shoulder))

    def reach(
        self,
        tip: complex,
        carrying: Layout | None = None,
        height: float = 0.3,
        seconds: float | None = None,
        grab: bool = False,
    ) -> None:
        """Moves the fingertips, and with them these dice to their new poses."""
        seconds = seconds or 0.14 + abs(tip - self.tip) / self.sitter.pace
        before, after = dict(self._tray.dice), carrying or {}

        def dice(elapsed: float) -> Layout:
            share = _eased(elapsed / seconds)
            return before | {key: between(before[key], to, share) for key, to in after.items()}

        bend = 0.6 * self._arm.bend + self._rng.gauss(0, 1.2 * self.sitter.sway)
        arm = self._moving(tip, height, seconds, bend=min(max(bend, -0.6), 0.6))
        self._act(seconds, dice, arm, grab=grab)
        self._tray.dice.update(after)

    def jolt(self, dice: Layout) -> None:
        """Moves dice while the hand stays where it is."""
        self.reach(self.tip, dice, self._arm.height, seconds=0.2)

    def let_fly(self, flight: Tumble, staying: bool, linger: float = 0.0) -> None:
        """Opens, lingers, and draws back: to the wall if `staying`, else out of view."""
        end, self.curl = flight.end, 0.1
        beside = {key: pose for key, pose in self._tray.dice.items() if key not in end}
        self._tray.dice.update(end)
        back = self._home if self.away or not staying else self.clear_spot()
        arm = self._moving(back, 2, 0.4, after=linger)
        seconds = max(flight.seconds, linger + 0.4)
        self._act(seconds, lambda t: beside | flight.at(t), arm, thud=True)
        self.curl = 0.3
        if self.away:
            self._take_up_position()

    def wait(self, seconds: float, drift: float = 0.12) -> None:
        """A hand that waits in view is seldom quite still."""
        dice = dict(self._tray.dice)
        tip = self.tip + (0 if self.away else cmath.rect(drift, 5 * self.now))
        self._act(seconds, lambda _: dice, self._moving(tip, self._arm.height, seconds))

    def press(self, button: str, after: float, held: float) -> None:
        """With the other hand, whatever this one is doing by then."""
        t = self.now + after
        self._presses += [Press(t, button, True), Press(t + held, button, False)]
        self._presses.sort(key=lambda press: press.t)

    def let_neighbour_reach(self, who: Sitter, to: complex, seconds: float, grip: Grip) -> None:
        """Somebody else's hand goes there and back, whatever this one does meanwhile."""
        began, floor, earlier = self.now, self._tray.floor, self._neighbour
        home, shoulder = floor.edge(who.bearing, -_OUT_OF_VIEW), floor.edge(who.bearing, -_ARM, -4)
        wag = 0.3 if grip == Grip.POINT else 0.03
        if earlier(began):
            return

        def neighbour(t: float) -> Arm | None:
            age = t - began
            if not 0 < age < seconds:
                return None
            share = _eased(min(age, seconds - age, 0.45) / 0.45)
            tip = home + (to - home) * share + cmath.rect(wag * share, 6 * age)
            angle = cmath.phase(tip - shoulder) + math.pi / 2
            return Arm(tip.real, tip.imag, angle, 1.8, grip=grip, who=who.who)

        self._neighbour = neighbour

    def clear_spot(self) -> complex:
        """In view by the player's wall, hiding no die."""
        dice = [place(pose) for pose in self._tray.dice.values()]
        for inward in (2.2, 1.2, 0.4):
            for along in (0, -2.5, 2.5):
                tip = self.edge(inward, along)
                ahead = cmath.rect(1, cmath.phase(tip - self._shoulder))
                offsets = [(die - tip) / ahead for die in dice]
                if all(offset.real > 1.2 or abs(offset.imag) > 4.2 for offset in offsets):
                    return tip
        return self.edge(-0.5)

    def _take_up_position(self) -> None:
        """Out of view, ready to come in by a slightly different way."""
        sitter = self.sitter
        left = self._rng.random() < sitter.left_handed
        self._bearing = sitter.bearing + self._rng.gauss(0, sitter.sway)
        side = 1 if left else -1
        self._shoulder, self._home = self.edge(-_ARM, 5 * side), self.edge(-_OUT_OF_VIEW, 2 * side)
        self._arm = Arm(self._home.real, self._home.imag, height=2, who=sitter.who, left=left)

    def _moving(
        self, tip: complex, height: float, seconds: float, after: float = 0, bend: float = 0
    ) -> Callable[[float], Arm | None]:
        """The arm at each moment of a move, which has then been made."""
        start, origin, shoulder, hidden = self._arm, self.tip, self._shoulder, self._home
        end = replace(start, x=tip.real, y=tip.imag, height=height, bend=bend or start.bend)
        end = self._arm = replace(end, cup=self.cup, grip=self.grip, curl=self.curl)
        arc = self._rng.gauss(0, self.sitter.sway / 2)

        def arm(elapsed: float) -> Arm | None:
            share = _eased(min(max(elapsed - after, 0) / seconds, 1))
            point = origin + (tip - origin) * complex(share, arc * math.sin(math.pi * share))
            if abs(point - hidden) < 0.01:
                return None
            curled = min(elapsed / 0.2, 1)
            return replace(
                end,
                x=point.real,
                y=point.imag,
                angle=cmath.phase(point - shoulder) + math.pi / 2,
                height=start.height + (end.height - start.height) * share,
                curl=start.curl + (end.curl - start.curl) * curled,
                bend=start.bend + (end.bend - start.bend) * share,
            )

        return arm

    def _act(
        self,
        seconds: float,
        dice: Callable[[float], Layout],
        arm: Callable[[float], Arm | None],
        thud: bool = False,
        grab: bool = False,
    ) -> None:
        began, end, neighbour = self.now, self.now + seconds, self._neighbour
        light, shift, in_palm = self.light, self.shift, self.in_palm

        def since(t: float) -> Callable[[float], Instant]:
            def at(elapsed: float) -> Instant:
                age = t - began + elapsed
                own = arm(age)
                held = _held(in_palm, own) if own else {}
                return Instant(dice(age), own, light, shift, neighbour(t + elapsed), held)

            return at

        while self.now < end:
            due = bool(self._presses) and self._presses[0].t < end
            until = max(self._presses[0].t, self.now) if due else end
            if until > self.now:
                self._cues.append(Stretch(self.now, until, since(self.now), thud, grab))
                self.now, thud, grab = until, False, False
            if due:
                self._cues.append(self._presses.pop(0))


def _held(dice: Layout, arm: Arm) -> Layout:
    tip, turn = complex(arm.x, arm.y), cmath.rect(1, arm.angle)
    places = {key: tip + place(pose) * turn for key, pose in dice.items()}
    return {
        key: replace(dice[key], x=at.real, y=at.imag, spin=dice[key].spin + arm.angle)
        for key, at in places.items()
    }


def _eased(share: float) -> float:
    return (1 - math.cos(math.pi * share)) / 2
