"""Scripted play: say what a player does with the dice, then film it or read off the truth."""

import cmath
import itertools
import math
import random
from collections.abc import Iterable

from scorer.lab.aiming import COCKED, Aim, Throwing, flight_for
from scorer.lab.cues import Cue, NoRoll, Restart, TrueReport
from scorer.lab.hand import Hand
from scorer.lab.seats import Seat, Sitter
from scorer.lab.tray import Faces, Floor, Layout, TrueTray, as_faces, gap, place
from vision.calibrate.calibration import Point
from vision.infer import reports
from vision.infer.reports import Dice, Report, Stir, Tracked
from vision.lab.render.die import Pose
from vision.lab.room.limbs import CUP_RADIUS, Cup, Grip
from vision.read.reading import Die, Doubt

_DARK = 0.012  # of the usual light
_IN_PALM = 2.4  # die edges behind the fingertips, where a die is hidden
_FIST = 0.9


class Play:
    """What players do at one tray. Dice are named by their faces.

    >>> play = Play(seed=1)
    >>> play.throw("111234")
    >>> play.slide("111")
    >>> play.press("roll")
    >>> [faces for _, faces in play.throws]
    [(1, 1, 1, 2, 3, 4)]

    The hand leaves after each deed, unless `brisk` is set: then it stays in view.
    """

    def __init__(
        self, seed: int = 0, strip: bool = False, brisk: bool = False, floor: Floor | None = None
    ) -> None:
        self.tray, self.brisk = TrueTray(strip, floor or Floor()), brisk
        self.throws: list[tuple[float, tuple[int, ...]]] = []  # when each came to rest
        self._cues: list[Cue] = []
        self.hand = Hand(self.tray, self._cues, seed)
        self._rng, self._ids = random.Random(seed), itertools.count(1)
        self._lifted: Layout = {}  # as they last lay
        self._dark = False
        self._look_afresh()

    @property
    def now(self) -> float:
        return self.hand.now

    def take(self) -> list[Cue]:
        """What has happened since this was last called."""
        cues = self._cues.copy()
        self._cues.clear()
        return cues

    # Throwing.

    def throw(
        self,
        faces: Faces,
        *,
        cup: bool = False,
        strike: bool = False,
        into_strip: bool = False,
        cocked: bool = False,
        snatched: bool = False,
    ) -> None:
        """From the hand, or poured from a `cup`. With `cocked` the last die ends leaning."""
        way = Throwing.POUR if cup else Throwing.HAND
        self.cast(faces, Aim(way, strike, into_strip, lean=COCKED * cocked), snatched)

    def cast(
        self, faces: Faces, aim: Aim, snatched: bool = False, no_roll: NoRoll | None = None
    ) -> None:
        """Any kind of throw in which dice roll. `snatched` dice are swept up as they stop."""
        hand, thrown = self.hand, {next(self._ids): face for face in as_faces(faces)}
        if aim.way == Throwing.DROP:
            hand.withdraw()
        flight = flight_for(aim, thrown, self.tray, hand, self._rng)
        linger = self._wind_up(aim.way, flight.start)
        self._say(Stir.TUMBLING)
        hand.let_fly(flight, self.brisk or snatched, linger)
        hand.cup = None
        self._lifted.clear()
        if aim.escape:
            del self.tray.dice[thrown.popitem()[0]]
        if flight.struck:
            self._say(reports.Struck(self._tracked(flight.struck)))
        if snatched or not thrown:
            self._scoop(list(thrown), seconds=0.07)
            self._say(reports.Missed(), no_roll)
            self.finish()
            return
        self.throws.append((self.now, tuple(sorted(thrown.values()))))
        self._say(reports.Thrown(self._tracked(thrown)), no_roll)
        self._settle()
        hand.wait(hand.sitter.pause)

    def upturn_cup(self, faces: Faces) -> None:
        """Brings a cup down mouth first, and lifts it off the dice. None is seen to roll."""
        hand, rng, floor = self.hand, self._rng, self.tray.floor
        spots = [
            (rng.uniform(3, floor.across - 3), rng.uniform(4.4, floor.down - 2.5))
            for _ in range(30)
        ]
        x, y = max(spots, key=lambda spot: min(gap(spot, self.tray.dice.values()), CUP_RADIUS + 1))
        hand.withdraw()
        hand.cup = Cup.UPTURNED
        hand.reach(complex(x, y), height=3)
        hand.reach(complex(x, y), height=1, seconds=0.1)
        under = self._lay(as_faces(faces), (x, y))
        hand.wait(0.4)
        hand.withdraw()
        hand.cup = None
        self.throws.append((self.now, tuple(sorted(as_faces(faces)))))
        self._say(reports.Uncovered(self._tracked(under)))
        self._settle()
        hand.wait(hand.sitter.pause)

    # Handling.

    def slide(self, faces: Faces) -> None:
        """To the wall, one after another. That is into the keep strip, if there is one."""
        self.set_aside(self.tray.pick(faces))

    def set_aside(self, keys: list[int]) -> None:
        for key in keys:
            self._carry(key, self.tray.spot_aside(key, self.hand.sitter.wall))
            self.tray.aside.add(key)
        self.finish(reports.Moved(self._tracked(keys)))

    def slide_back(self, faces: Faces) -> None:
        """From among the keepers to the open floor."""
        self.bring_back(self.tray.pick(faces, aside=True))

    def bring_back(self, keys: list[int], to: Point | None = None) -> None:
        for key in keys:
            self._carry(key, self.tray.spots_near(to or self.anywhere(), [key])[0])
            self.tray.aside.discard(key)
        self.finish(reports.Moved(self._tracked(keys)))

    def put_beside(self, faces: Faces) -> None:
        """Out of the tray and on to the table, where a wide view still shows them."""
        keys = self.tray.pick(faces)
        lifted = reports.Lifted(self._tracked(keys))
        for key in keys:
            self._carry(key, self.tray.spot_beside(right=self.hand.sitter.wall.real > 0))
            self.tray.aside.add(key)
        self.finish(lifted)

    def lift(self, faces: Faces | None = None, quickly: bool = False) -> None:
        """Out of view: these dice, or all of them. `quickly` is in one stroke."""
        self.pick_up(list(self.tray.dice) if faces is None else self.tray.pick(faces), quickly)

    def pick_up(self, keys: list[int], quickly: bool = False) -> None:
        if not keys:
            return
        lifted = self._tracked(key for key in keys if key in self.tray.inside())
        self._lifted |= {key: self.tray.dice[key] for key in keys}
        self._scoop(keys, 0.1 if quickly else None)
        self.finish(reports.Lifted(lifted) if lifted else None)

    def put(self, faces: Faces, where_they_were: bool = False) -> None:
        """Sets dice down by hand, one at a time."""
        keys = []
        for face in as_faces(faces):
            same = [key for key, pose in self._lifted.items() if pose.face == face]
            keys.append(same[-1] if same else next(self._ids))
            was = self._lifted.pop(keys[-1], None)
            near = (was.x, was.y) if was and where_they_were else self.anywhere()
            (spot,) = self.tray.spots_near(near, [], 1)
            self.hand.reach(self.hand.over(complex(*spot), _IN_PALM))
            self.tray.dice[keys[-1]] = Pose(*spot, 1, face, self._rng.uniform(0, math.tau))
            self.hand.wait(0.15)
        self.finish(reports.PutDown(self._tracked(keys)))

    def rake(self, faces: Faces, turning_to: Faces | None = None) -> None:
        """Pushes dice together in one sweep, some in full view. They may end on other faces."""
        hand, dice, keys = self.hand, self.tray.dice, self.tray.pick(faces)
        ends = dict(zip(keys, as_faces(turning_to or faces), strict=True))
        keys.sort(key=lambda key: dice[key].x)
        stops = [(dice[key].x, dice[key].y) for key in keys] + [self.anywhere()]
        for count, stop in enumerate(stops):
            spots = self.tray.spots_near(stop, keys[:count])
            heap = {k: self._moved(k, s, ends[k]) for k, s in zip(keys, spots, strict=False)}
            hand.reach(hand.over(complex(*stop), 0.5), heap, grab=count == 1)
        self.finish(reports.Moved(self._tracked(keys)))

    def nudge(self, faces: Faces) -> None:
        """Pushes each a little way with a fingertip."""
        keys = self.tray.pick(faces)
        for key in keys:
            self._carry(key, self._close_by(key), cover=-0.3)
        self.finish(reports.Moved(self._tracked(keys)))

    def turn_over(self, faces: Faces, to: Faces) -> None:
        keys = self.tray.pick(faces)
        for key, face in zip(keys, as_faces(to), strict=True):
            self._carry(key, self._close_by(key), face)
        self.finish(reports.Moved(self._tracked(keys)))

    def turn(self, key: int, to: int) -> None:
        self._carry(key, self._close_by(key), to)
        self.finish(reports.Moved(self._tracked([key])))

    def bump(self, face: int, to: int) -> None:
        """A knock on the table, with no hand in view, moves one die and may tip it over."""
        (key,) = self.tray.pick([face])
        self.hand.withdraw()
        self.hand.jolt({key: self._moved(key, self._close_by(key), to)})
        self.finish(reports.Struck(self._tracked([key])))

    def finish(self, report: Report | None = None) -> None:
        """Ends a deed or a gesture: the hand leaves, unless it is brisk."""
        if not self.brisk:
            self.hand.withdraw()
        self.hand.grip, self.hand.curl = Grip.GRASP, 0.3
        if report:
            self._say(report)
        if not self.brisk:
            self._settle()
            self.wait(self.hand.sitter.pause)

    def anywhere(self) -> Point:
        floor = self.tray.floor
        return self._rng.uniform(2.5, floor.across - 2.5), self._rng.uniform(3.5, floor.down - 2)

    # The room and the box.

    def sit(self, seat: Seat | Sitter) -> None:
        sitter = seat.value if isinstance(seat, Seat) else seat
        if sitter != self.hand.sitter:
            self.hand.withdraw()
            self.hand.sit(sitter)

    def wait(self, seconds: float) -> None:
        self.hand.wait(seconds)

    def press(self, button: str, held: float = 0.1) -> None:
        """With the other hand, out of view."""
        self.hand.press(button, 0, held)
        self.wait(held + 0.2)

    def dark(self) -> None:
        self.hand.light = _DARK
        self.wait(2)
        self._say(reports.Blind(reports.Blindness.DARK))
        self._dark = True

    def light(self) -> None:
        self.hand.light, self._dark = 1.0, False
        self._look_afresh()

    def shift_view(self, edges: float = 0.4) -> None:
        """The tray or the camera is knocked sideways."""
        self.hand.shift += edges
        self.wait(0.5)
        self._say(Stir.SHIFTED)
        self._settle()

    def restart(self) -> None:
        """A tracker that starts again numbers the dice from 1."""
        self.hand.withdraw()
        self._cues.append(Restart(self.now))
        renumbered = dict(zip(sorted(self.tray.dice), itertools.count(1)))
        self.tray.dice = {new: self.tray.dice[old] for old, new in renumbered.items()}
        self.tray.aside = {renumbered[old] for old in self.tray.aside}
        self._ids = itertools.count(len(renumbered) + 1)
        self._lifted.clear()
        self._look_afresh()

    # How it is done.

    def _wind_up(self, way: Throwing, start: complex) -> float:
        """Brings the hand to where it lets go. Returns the seconds for which it will stay there."""
        hand = self.hand
        hand.cup = Cup.POURING if way == Throwing.POUR else None
        hand.curl = 0.5 if hand.cup else _FIST
        if way == Throwing.DRIBBLE:
            hand.reach(hand.over(start, 0.8), height=0.4)
            return self._rng.uniform(0.15, 0.6)
        if way != Throwing.DROP:
            hand.reach(hand.over(start, -1.5), height=2.5)
            hand.reach(hand.over(start, 0.9), height=1.5, seconds=0.12)
        return self._rng.uniform(0, 2 * hand.sitter.sway)

    def _scoop(self, keys: list[int], seconds: float | None = None) -> None:
        hand, dice, left = self.hand, self.tray.dice, list(keys)
        while left:
            key = min(left, key=lambda key: abs(place(dice[key]) - hand.tip))
            hand.curl = 0.35 + 0.45 * (1 - len(left) / len(keys))
            tip, first = hand.over(place(dice[key]), _IN_PALM), len(left) == len(keys)
            hand.reach(tip, seconds=None if hand.away else seconds, grab=first)
            left.remove(key)
            del dice[key]
            self.tray.aside.discard(key)
        hand.curl = _FIST

    def _carry(
        self, key: int, to: Point, face: int | None = None, cover: float | None = None
    ) -> None:
        """The fingers hide anything from a corner of the die to all of it."""
        hand, pose = self.hand, self.tray.dice[key]
        cover = self._rng.uniform(0, _IN_PALM) if cover is None else cover
        hand.grip, hand.curl = (Grip.POINT, 1) if cover < 0.4 else (Grip.PINCH, 0.5)
        hand.reach(hand.over(place(pose), cover))
        hand.reach(hand.over(complex(*to), cover), {key: self._moved(key, to, face or pose.face)})
        hand.grip, hand.curl = Grip.GRASP, 0.3

    def _moved(self, key: int, to: Point, face: int) -> Pose:
        return Pose(*to, 1, face, self.tray.dice[key].spin + self._rng.uniform(-0.3, 0.3))

    def _lay(self, faces: list[int], centre: Point) -> list[int]:
        spots = self.tray.spots_near(centre, [], len(faces))
        laid = {
            next(self._ids): Pose(*spot, 1, face, self._rng.uniform(0, math.tau))
            for spot, face in zip(spots, faces, strict=True)
        }
        self.tray.dice |= laid
        self._lifted.clear()
        return list(laid)

    def _close_by(self, key: int) -> Point:
        pose = self.tray.dice[key]
        way = cmath.phase(self.tray.floor.centre - place(pose)) + self._rng.uniform(-1, 1)
        spot = pose.x + 0.6 * math.cos(way), pose.y + 0.6 * math.sin(way)
        return self.tray.spots_near(spot, [key])[0]

    def _look_afresh(self) -> None:
        self.wait(1.0)
        self._say(reports.Found(self._tracked(self.tray.inside())))
        self._settle()

    def _settle(self) -> None:
        self._say(reports.Settled(self._tracked(self.tray.inside())))

    def _say(self, report: Report, no_roll: NoRoll | None = None) -> None:
        if not self._dark:
            self._cues.append(TrueReport(self.now, report, self.hand.sitter, no_roll))

    def _tracked(self, keys: Iterable[int]) -> Dice:
        poses = {key: self.tray.dice[key] for key in keys}
        return tuple(Tracked(key, _die(p), self.tray.in_strip(p)) for key, p in poses.items())


def _die(pose: Pose) -> Die:
    return Die(pose.face, pose.x, pose.y, 1, doubt=Doubt.COCKED if any(pose.tilt) else None)
