"""What players do without thinking. None of it changes the score.

A quirk is one function, marked with the moment of a turn at which it may happen and the greatest
chance that a player has of it. Players are dealt their quirks from `QUIRKS`.
"""

import cmath
import math
import random
from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Enum, StrEnum, auto

from scorer.core.parsing import Faces
from scorer.core.state import State
from scorer.lab.aiming import Aim, Throwing
from scorer.lab.cues import NoRoll
from scorer.lab.play import Play
from scorer.lab.seats import Sitter
from scorer.lab.tray import place
from vision.lab.render.die import Pose
from vision.lab.room.limbs import Grip


class Keeping(StrEnum):
    """What a player does with the dice that they keep."""

    SLIDE = "slide"  # to the wall, or into the keep strip
    BESIDE = "beside"  # on to the table
    LIFT = "lift"  # out of view
    LEAVE = "leave"  # where they lie, picking up the others
    GRAB = "grab"  # up with all the others, to be sorted in the hand


class When(Enum):
    """The moments of a turn, and the `dice` that a scene then names."""

    HOLDING = auto()  # the dice about to be thrown, which are in the hand
    THINKING = auto()  # the roll, which lies as it fell
    KEPT = auto()  # the dice to be thrown again, which still lie there
    BANKING = auto()  # the dice that are about to be banked
    OVER = auto()  # the turn has ended: the dice that were left over, if Bank was pressed


@dataclass(frozen=True)
class Scene:
    play: Play
    dice: Faces
    state: State
    keeping: Keeping
    others: list[Sitter]  # everybody else at the table
    rng: random.Random
    glance: Callable[[], None]  # the players look at the display

    def any_faces(self, count: int) -> list[int]:
        return [self.rng.randint(1, 6) for _ in range(count)]

    def any_die(self) -> complex:
        (key,) = self.play.tray.pick([self.rng.choice(self.dice)])
        return place(self.play.tray.dice[key])


Act = Callable[[Scene], None]


@dataclass(frozen=True)
class Quirk:
    act: Act
    when: When
    most: float
    slip: bool  # only careless players have it


QUIRKS: dict[str, Quirk] = {}


def quirk(when: When, most: float, slip: bool = False) -> Callable[[Act], Act]:
    def learn(act: Act) -> Act:
        QUIRKS[act.__name__] = Quirk(act, when, most, slip)
        return act

    return learn


def put_aside(play: Play, keeping: Keeping, faces: Faces) -> None:
    if keeping == Keeping.SLIDE:
        play.slide(faces)
    elif keeping == Keeping.BESIDE:
        play.put_beside(faces)
    elif keeping == Keeping.LIFT:
        brisk, play.brisk = play.brisk, False  # the hand has to leave, to put them down somewhere
        play.lift(faces)
        play.brisk = brisk


@quirk(When.HOLDING, most=0.9)
def palm(scene: Scene) -> None:
    """The dice lie in the open palm, over the tray."""
    hand, rng = scene.play.hand, scene.rng
    hand.withdraw()
    size, faces = rng.uniform(1.05, 1.3), scene.any_faces(len(scene.dice))
    for slot, face in zip(rng.sample(range(6), len(faces)), faces, strict=True):
        at = complex(slot % 2 - 0.5, slot // 2) * 1.25 * size + cmath.rect(0.1, rng.uniform(0, 7))
        pose = Pose(at.real, at.imag + 3.8, size, face, rng.gauss(0, 0.3))
        hand.in_palm = hand.in_palm | {slot: pose}
    hand.grip, hand.curl = Grip.PALM, rng.uniform(0, 0.3)
    hand.reach(hand.edge(rng.uniform(7.5, 10), rng.uniform(-2, 2)), height=rng.uniform(1, 4))
    for _ in range(rng.randint(1, 3)):
        hand.wait(rng.uniform(0.4, 0.7), drift=rng.choice([0.01, 0.1, 0.3]))
    hand.grip, hand.in_palm = Grip.GRASP, {}


@quirk(When.HOLDING, most=1)
def shake(scene: Scene) -> None:
    """The fist rattles the dice over the tray."""
    hand, rng = scene.play.hand, scene.rng
    hand.curl, spot = 1, hand.edge(rng.uniform(0, 4), rng.uniform(-2, 2))
    hand.reach(spot, height=3)
    for _ in range(rng.randint(3, 8)):
        hand.reach(spot + cmath.rect(0.8, rng.uniform(0, math.tau)), height=3, seconds=0.1)


@quirk(When.HOLDING, most=0.2)
def feint(scene: Scene) -> None:
    """The hand comes in as if to throw, and goes away again."""
    hand = scene.play.hand
    hand.curl = 1
    hand.reach(hand.edge(scene.rng.uniform(2, 5)), height=1.5)
    hand.wait(scene.rng.uniform(0.1, 0.8))
    hand.withdraw()
    hand.wait(scene.rng.uniform(0.3, 1))


@quirk(When.HOLDING, most=0.04, slip=True)
def fumble(scene: Scene) -> None:
    """One die of several slips out of the hand, and is picked up again."""
    play = scene.play
    if len(scene.dice) > 2:
        play.cast(scene.any_faces(1), Aim(Throwing.DRIBBLE), no_roll=NoRoll.FUMBLE)
        play.pick_up([max(play.tray.dice)])


@quirk(When.THINKING, most=0.4)
def rest(scene: Scene) -> None:
    """The hand lies in the tray, beside the dice or on them."""
    hand, rng = scene.play.hand, scene.rng
    hand.curl = rng.uniform(0, 0.8)
    hand.reach(hand.edge(rng.uniform(2, 7), rng.uniform(-3, 3)), height=0)
    hand.wait(rng.uniform(2, 8), drift=rng.choice([0, 0, 0.1]))
    scene.play.finish()


@quirk(When.THINKING, most=0.6)
def count(scene: Scene) -> None:
    """A finger goes from die to die."""
    hand = scene.play.hand
    hand.grip = Grip.POINT
    for _ in range(scene.rng.randint(1, 3)):
        hand.reach(hand.over(scene.any_die(), scene.rng.uniform(-0.8, 0.5)), height=1.2)
        hand.wait(scene.rng.uniform(0.2, 0.7))
    scene.play.finish()


@quirk(When.THINKING, most=0.7)
def point(scene: Scene) -> None:
    """A neighbour points at a die, and may still be pointing when the player reaches in."""
    rng = scene.rng
    if scene.others:
        who, seconds = rng.choice(scene.others), rng.uniform(1.5, 3.5)
        scene.play.hand.let_neighbour_reach(who, scene.any_die(), seconds, Grip.POINT)
        scene.play.wait(rng.uniform(0.6, 1.5))


@quirk(When.THINKING, most=0.25)
def reach_over(scene: Scene) -> None:
    """Somebody reaches right across the tray, for the crisps."""
    play, rng = scene.play, scene.rng
    if scene.others:
        who, seconds = rng.choice(scene.others), rng.uniform(1, 2.2)
        beyond = play.tray.floor.edge(who.bearing + math.pi + rng.gauss(0, 0.3), -3)
        play.hand.let_neighbour_reach(who, beyond, seconds, Grip.GRASP)
        play.wait(seconds * rng.uniform(0.6, 1.2))


@quirk(When.THINKING, most=0.3)
def other_hand(scene: Scene) -> None:
    """The player's other hand holds the edge of the tray."""
    hand, rng = scene.play.hand, scene.rng
    beside = replace(hand.sitter, bearing=hand.sitter.bearing + rng.choice([-0.6, 0.6]))
    rim = scene.play.tray.floor.edge(beside.bearing, rng.uniform(0, 1.5))
    hand.let_neighbour_reach(beside, rim, rng.uniform(3, 7), Grip.GRASP)


@quirk(When.THINKING, most=0.05)
def lamp(scene: Scene) -> None:
    """Another lamp is switched on or off."""
    hand = scene.play.hand
    hand.light = scene.rng.uniform(0.6, 0.85) if hand.light == 1 else 1


@quirk(When.THINKING, most=0.6)
def sort(scene: Scene) -> None:
    """Equal faces are pushed together."""
    play = scene.play
    play.bring_back(play.tray.pick(scene.dice[:4]), play.anywhere())


@quirk(When.THINKING, most=0.4)
def nudge(scene: Scene) -> None:
    """A die or two are pushed a little way."""
    scene.play.nudge(scene.rng.sample(scene.dice, min(len(scene.dice), scene.rng.randint(1, 2))))


@quirk(When.THINKING, most=0.4)
def dither(scene: Scene) -> None:
    """A die is set aside, and brought back."""
    play = scene.play
    keys = play.tray.pick([scene.rng.choice(scene.state.keeps[0].dice)])
    play.set_aside(keys)
    play.wait(scene.rng.uniform(0.1, 1))
    play.bring_back(keys)


@quirk(When.THINKING, most=0.25)
def put_back(scene: Scene) -> None:
    """Some dice are picked up, and put back with the same faces up."""
    play, rng = scene.play, scene.rng
    faces = rng.sample(scene.dice, rng.randint(1, min(len(scene.dice), 3)))
    play.lift(faces)
    play.wait(rng.uniform(0.1, 1))
    play.put(faces, where_they_were=rng.random() < 0.6)


@quirk(When.THINKING, most=0.1)
def ponder(scene: Scene) -> None:
    """Nothing happens for a good while."""
    scene.play.hand.withdraw()
    scene.play.wait(scene.rng.uniform(4, 15))


@quirk(When.THINKING, most=0.12, slip=True)
def bump(scene: Scene) -> None:
    """A die that is bumped over is turned back, as the players agree that it must be."""
    play, face, to = scene.play, scene.rng.choice(scene.dice), scene.rng.randint(1, 6)
    (key,) = play.tray.pick([face])
    play.bump(face, to)
    play.wait(1.5)
    scene.glance()
    if to != face:
        play.turn(key, face)


@quirk(When.THINKING, most=0.02, slip=True)
def power_cut(scene: Scene) -> None:
    """The box starts again, with the roll lying in the tray."""
    scene.play.restart()
    scene.glance()


@quirk(When.KEPT, most=0.6)
def fidget(scene: Scene) -> None:
    """A kept die is turned over and over."""
    play, rng = scene.play, scene.rng
    if kept := [key for key in play.tray.inside() if key in play.tray.aside]:
        key, brisk = rng.choice(kept), play.brisk
        for face in scene.any_faces(rng.randint(1, 4)):
            play.brisk = rng.random() < 0.7
            play.turn(key, face)
            play.hand.reach(play.hand.tip if play.hand.away else play.hand.over(play.hand.tip, -2))
            play.wait(rng.uniform(0.1, 0.5))
        play.brisk = brisk
        play.finish()


@quirk(When.KEPT, most=0.8)
def rake(scene: Scene) -> None:
    """The dice are pushed together before they are picked up."""
    scene.play.rake(scene.dice)


@quirk(When.BANKING, most=1)
def tidy_up(scene: Scene) -> None:
    """The scoring dice are set aside, although the turn is to be banked."""
    put_aside(scene.play, scene.keeping, scene.dice)


@quirk(When.OVER, most=0.6)
def afterthought(scene: Scene) -> None:
    """The dice that were left are thrown, just to see. That would be a piggyback, if allowed."""
    play = scene.play
    if scene.dice and play.tray.dice and not scene.state.piggyback:
        play.lift(scene.dice)
        play.cast(scene.any_faces(len(scene.dice)), Aim(), no_roll=NoRoll.AFTERTHOUGHT)
        play.wait(scene.rng.uniform(0.5, 1.5))


@quirk(When.OVER, most=0.8)
def handover(scene: Scene) -> None:
    """The keepers that lay outside the tray are tossed back in."""
    play = scene.play
    inside = play.tray.inside()
    if inside and (outside := scene.state.rules.dice - len(inside)):
        play.pick_up([key for key in play.tray.dice if key not in inside])
        _toss_in(scene, outside)


@quirk(When.OVER, most=0.7)
def toss(scene: Scene) -> None:
    """All the dice are gathered, and tossed back into the tray for the next player."""
    scene.play.lift()
    _toss_in(scene, scene.state.rules.dice)


@quirk(When.OVER, most=0.5)
def push(scene: Scene) -> None:
    """The dice are shoved together for the next player, and some turn over."""
    tray, rng = scene.play.tray, scene.rng
    if tray.dice and len(tray.inside()) == len(tray.dice):
        faces = [pose.face for pose in tray.dice.values()]
        scene.play.rake(faces, [rng.choice([face, face, rng.randint(1, 6)]) for face in faces])


@quirk(When.OVER, most=0.3)
def collect(scene: Scene) -> None:
    """Somebody else gathers the dice, and hands them to the next player."""
    scene.play.sit(scene.rng.choice(scene.others or [scene.play.hand.sitter]))
    scene.play.lift()


@quirk(When.OVER, most=1)
def clear(scene: Scene) -> None:
    """The player gathers the dice, and hands them on out of view."""
    scene.play.lift()


def _toss_in(scene: Scene, count: int) -> None:
    way = scene.rng.choice([Throwing.DRIBBLE, Throwing.DRIBBLE, Throwing.HAND])
    scene.play.cast(
        scene.any_faces(count), Aim(way, topple=way == Throwing.HAND), False, NoRoll.TOSS
    )
    scene.play.wait(scene.rng.uniform(0, 1.2))
