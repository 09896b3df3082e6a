"""Scripted play: say what a player does with the dice, then film it or read off the truth."""

import cmath
import itertools
import math
import random
from collections.abc import Iterable
from dataclasses import replace

from scorer.lab.cues import Cue, Restart, TrueReport
from scorer.lab.hand import CENTRE, Hand, Seat
from scorer.lab.physics import Tumble
from scorer.lab.tray import ACROSS, DOWN, Faces, TrueTray, as_faces, gap
from scorer.store.recordings.recording import Press
from vision.infer import reports
from vision.infer.reports import Dice, Report, Stir, Tracked
from vision.lab.render.arm import CUP_RADIUS, Cup, Point
from vision.lab.render.die import Pose
from vision.read.reading import Die, Doubt

_COCKED = 0.74  # radians
_DARK = 0.012  # of the usual light
_IN_PALM = 2.2  # die edges behind the fingertips, where a die is hidden
_PAUSE = 0.5  # seconds after a hand has left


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
        self, seed: int = 0, strip: bool = False, brisk: bool = False, strength: float = 1.0
    ) -> None:
        self.tray, self.brisk, self._strength = TrueTray(strip), brisk, strength
        self.throws: list[tuple[float, tuple[int, ...]]] = []  # when each came to rest
        self._cues: list[Cue] = []
        self._hand = Hand(self.tray, self._cues)
        self._rng, self._ids = random.Random(seed), itertools.count(1)
        self._lifted: dict[int, int] = {}  # faces by id
        self._dark = False
        self._look_afresh()

    @property
    def now(self) -> float:
        return self._hand.now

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
        """From the hand, or poured from a `cup`.

        Any throw may hit a lying die or land in the strip; `strike` and `into_strip` make sure of
        it. With `cocked` the last die ends leaning. `snatched` dice are swept up as they stop.
        """
        hand, thrown = self._hand, {next(self._ids): face for face in as_faces(faces)}
        start, flight = self._aim(thrown, strike, into_strip, cocked)
        hand.cup = Cup.POURING if cup else None
        hand.reach(start + hand.seat.value * 1.5, height=2.5)
        hand.reach(hand.over(start, 0.9), height=1.5, seconds=0.12)
        self._say(Stir.TUMBLING)
        hand.let_fly(flight, self.brisk or snatched)
        hand.cup = None
        self._lifted.clear()
        if flight.struck:
            self._say(reports.Struck(self._tracked(flight.struck)))
        if snatched:
            self._scoop(list(thrown), seconds=0.07)
            self._say(reports.Missed())
            self._finish()
            return
        self.throws.append((self.now, tuple(sorted(thrown.values()))))
        self._say(reports.Thrown(self._tracked(thrown)))
        self._settle()
        hand.wait(_PAUSE)

    def upturn_cup(self, faces: Faces) -> None:
        """Brings a cup down mouth first, and lifts it off the dice. None is seen to roll."""
        hand, rng = self._hand, self._rng
        spots = [(rng.uniform(3, ACROSS - 3), rng.uniform(4.4, DOWN - 2.5)) for _ in range(30)]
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
        hand.wait(_PAUSE)

    # Handling.

    def slide(self, faces: Faces) -> None:
        """To the far wall, one after another. That is into the keep strip, if there is one."""
        self.set_aside(self.tray.pick(faces))

    def set_aside(self, keys: list[int]) -> None:
        for key in keys:
            self._carry(key, self.tray.spot_aside(key))
            self.tray.aside.add(key)
        self._finish(reports.Moved(self._tracked(keys)))

    def slide_back(self, faces: Faces) -> None:
        """From among the keepers to the open floor."""
        self.bring_back(self.tray.pick(faces, aside=True))

    def bring_back(self, keys: list[int], to: Point | None = None) -> None:
        for key in keys:
            self._carry(key, self.tray.spots_near(to or self._anywhere(), [key])[0])
            self.tray.aside.discard(key)
        self._finish(reports.Moved(self._tracked(keys)))

    def put_beside(self, faces: Faces) -> None:
        """Out of the tray and on to the table, where a wide view still shows them."""
        keys = self.tray.pick(faces)
        lifted = reports.Lifted(self._tracked(keys))
        for key in keys:
            self._carry(key, self.tray.spot_beside())
            self.tray.aside.add(key)
        self._finish(lifted)

    def lift(self, faces: Faces | None = None) -> None:
        """Out of view: these dice, or all of them."""
        self.pick_up(list(self.tray.dice) if faces is None else self.tray.pick(faces))

    def pick_up(self, keys: list[int]) -> None:
        if not keys:
            return
        lifted = self._tracked(key for key in keys if key in self.tray.inside())
        self._lifted |= {key: self.tray.dice[key].face for key in keys}
        self._scoop(keys)
        self._finish(reports.Lifted(lifted) if lifted else None)

    def put(self, faces: Faces) -> None:
        """Sets dice down by hand, one at a time."""
        keys = []
        for face in as_faces(faces):
            same = [key for key, showing in self._lifted.items() if showing == face]
            keys.append(same[0] if same else next(self._ids))
            self._lifted.pop(keys[-1], None)
            (spot,) = self.tray.spots_near(self._anywhere(), [], 1)
            self._hand.reach(self._hand.over(complex(*spot), _IN_PALM))
            self.tray.dice[keys[-1]] = Pose(*spot, 1, face, self._rng.uniform(0, math.tau))
            self._hand.wait(0.15)
        self._finish(reports.PutDown(self._tracked(keys)))

    def rake(self, faces: Faces, turning_to: Faces | None = None) -> None:
        """Pushes dice together in one sweep, some in full view. They may end on other faces."""
        hand, dice, keys = self._hand, self.tray.dice, self.tray.pick(faces)
        ends = dict(zip(keys, as_faces(turning_to or faces), strict=True))
        keys.sort(key=lambda key: dice[key].x)
        stops = [(dice[key].x, dice[key].y) for key in keys] + [self._anywhere()]
        for count, stop in enumerate(stops):
            spots = self.tray.spots_near(stop, keys[:count])
            heap = {k: self._moved(k, s, ends[k]) for k, s in zip(keys, spots, strict=False)}
            hand.reach(hand.over(complex(*stop), 0.5), heap)
        self._finish(reports.Moved(self._tracked(keys)))

    def nudge(self, faces: Faces) -> None:
        """Pushes each a little way with a fingertip."""
        keys = self.tray.pick(faces)
        for key in keys:
            self._carry(key, self._close_by(key), cover=-0.3)
        self._finish(reports.Moved(self._tracked(keys)))

    def turn_over(self, faces: Faces, to: Faces) -> None:
        keys = self.tray.pick(faces)
        for key, face in zip(keys, as_faces(to), strict=True):
            self._carry(key, self._close_by(key), face)
        self._finish(reports.Moved(self._tracked(keys)))

    def turn(self, key: int, to: int) -> None:
        self._carry(key, self._close_by(key), to)
        self._finish(reports.Moved(self._tracked([key])))

    def bump(self, face: int, to: int) -> None:
        """A knock on the table, with no hand in view, moves one die and may tip it over."""
        (key,) = self.tray.pick([face])
        self._hand.withdraw()
        self._hand.jolt({key: self._moved(key, self._close_by(key), to)})
        self._finish(reports.Struck(self._tracked([key])))

    # The room and the box.

    def sit(self, seat: Seat) -> None:
        if seat != self._hand.seat:
            self._hand.withdraw()
            self._hand.sit(seat)

    def wait(self, seconds: float) -> None:
        self._hand.wait(seconds)

    def press(self, button: str, held: float = 0.1) -> None:
        """With the other hand, out of view."""
        for down, seconds in ((True, held), (False, 0.2)):
            self._cues.append(Press(self.now, button, down))
            self.wait(seconds)

    def dark(self) -> None:
        self._hand.light = _DARK
        self.wait(2)
        self._say(reports.Blind(reports.Blindness.DARK))
        self._dark = True

    def light(self) -> None:
        self._hand.light, self._dark = 1.0, False
        self._look_afresh()

    def shift_view(self, edges: float = 0.4) -> None:
        """The tray or the camera is knocked sideways."""
        self._hand.shift += edges
        self.wait(_PAUSE)
        self._say(Stir.SHIFTED)
        self._settle()

    def restart(self) -> None:
        """A tracker that starts again numbers the dice from 1."""
        self._hand.withdraw()
        self._cues.append(Restart(self.now))
        renumbered = dict(zip(sorted(self.tray.dice), itertools.count(1)))
        self.tray.dice = {new: self.tray.dice[old] for old, new in renumbered.items()}
        self.tray.aside = {renumbered[old] for old in self.tray.aside}
        self._ids = itertools.count(len(renumbered) + 1)
        self._lifted.clear()
        self._look_afresh()

    # How it is done.

    def _aim(
        self, faces: dict[int, int], strike: bool, into_strip: bool, cocked: bool
    ) -> tuple[complex, Tumble]:
        rng, tray = self._rng, self.tray
        lying = {key: tray.dice[key] for key in tray.inside()}
        for _ in range(500):
            start = self._hand.seat.edge(rng.uniform(1.8, 2.6), rng.uniform(-2, 2))
            target = CENTRE + complex(rng.uniform(-2, 2), rng.uniform(-1, 1))
            velocity = cmath.rect(rng.uniform(10, 21) * self._strength, cmath.phase(target - start))
            if strike:
                velocity *= cmath.rect(1.3, rng.uniform(-0.8, 0.8))
            flight = Tumble(faces, start, velocity, lying, rng)
            hit = any(gap((lying[k].x, lying[k].y), [flight.end[k]]) > 0.5 for k in flight.struck)
            strayed = any(tray.in_strip(flight.end[key]) for key in faces)
            if (hit or not strike) and (strayed or not into_strip):
                if cocked:
                    flight.leave_leaning(max(faces), _lean(flight.end[max(faces)]))
                return start, flight
        raise ValueError("no throw from this seat does that")

    def _scoop(self, keys: list[int], seconds: float | None = None) -> None:
        hand, dice = self._hand, self.tray.dice
        for key in sorted(keys, key=lambda key: dice[key].x):
            hand.reach(hand.over(complex(dice[key].x, dice[key].y), _IN_PALM), seconds=seconds)
            del dice[key]
            self.tray.aside.discard(key)

    def _carry(
        self, key: int, to: Point, face: int | None = None, cover: float | None = None
    ) -> None:
        """The fingers hide anything from a corner of the die to all of it."""
        hand, pose = self._hand, self.tray.dice[key]
        cover = self._rng.uniform(0, _IN_PALM) if cover is None else cover
        hand.reach(hand.over(complex(pose.x, pose.y), cover))
        hand.reach(hand.over(complex(*to), cover), {key: self._moved(key, to, face or pose.face)})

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
        way = cmath.phase(CENTRE - complex(pose.x, pose.y)) + self._rng.uniform(-1, 1)
        spot = pose.x + 0.6 * math.cos(way), pose.y + 0.6 * math.sin(way)
        return self.tray.spots_near(spot, [key])[0]

    def _anywhere(self) -> Point:
        return self._rng.uniform(2.5, ACROSS - 2.5), self._rng.uniform(3.5, DOWN - 2)

    def _finish(self, report: Report | None = None) -> None:
        if not self.brisk:
            self._hand.withdraw()
        if report:
            self._say(report)
        if not self.brisk:
            self._settle()
            self.wait(_PAUSE)

    def _look_afresh(self) -> None:
        self.wait(1.0)
        self._say(reports.Found(self._tracked(self.tray.inside())))
        self._settle()

    def _settle(self) -> None:
        self._say(reports.Settled(self._tracked(self.tray.inside())))

    def _say(self, report: Report) -> None:
        if not self._dark:
            self._cues.append(TrueReport(self.now, report))

    def _tracked(self, keys: Iterable[int]) -> Dice:
        poses = {key: self.tray.dice[key] for key in keys}
        return tuple(Tracked(key, _die(p), self.tray.in_strip(p)) for key, p in poses.items())


def _die(pose: Pose) -> Die:
    return Die(pose.face, pose.x, pose.y, 1, doubt=Doubt.COCKED if any(pose.tilt) else None)


def _lean(pose: Pose) -> Pose:
    """Leaning across the camera's line of sight, so that perspective does not tip it over."""
    way = cmath.phase(complex(pose.x, pose.y) - CENTRE) + math.pi / 2
    return replace(pose, spin=way, tilt=(_COCKED * math.cos(way), _COCKED * math.sin(way)))
