"""Finds a throw that does what the script asks of it."""

import cmath
import math
import random
from dataclasses import dataclass, replace
from enum import StrEnum

from scorer.lab.hand import Hand
from scorer.lab.physics import Tumble
from scorer.lab.tray import RADIUS, STRIP_DEPTH, TrueTray, place

COCKED = 0.74  # radians
_TRIES = 500


class Throwing(StrEnum):
    HAND = "hand"
    POUR = "pour"  # from a cup
    UPTURN = "upturn"  # under a cup, so that no die is seen to roll
    DRIBBLE = "dribble"  # gently, off a hand that is held low and lingers
    DROP = "drop"  # from outside the picture, so that no hand is seen


@dataclass(frozen=True)
class Aim:
    """Any throw may hit a lying die or land in the strip; these make sure of it, or rule it out."""

    way: Throwing = Throwing.HAND
    strike: bool = False
    into_strip: bool = False
    clear: bool = False  # it stops short of the strip, and hits nothing
    topple: bool = False  # it makes for a lying die, and knocks over those that it hits hard
    escape: bool = False  # the last die leaves the tray
    lean: float = 0.0  # the radians by which the last die ends leaning
    twirl: float = 0.0  # the seconds for which the first die goes on spinning


def flight_for(
    aim: Aim, faces: dict[int, int], tray: TrueTray, hand: Hand, rng: random.Random
) -> Tumble:
    flight = _found(aim, faces, tray, hand, rng)
    if aim.topple:
        for key in (key for key in flight.struck if flight.slid(key) > 0.5):
            up = tray.dice[key].face
            flight.tip(key, rng.choice([face for face in range(1, 7) if face not in (up, 7 - up)]))
    if aim.lean:
        # Across the camera's line of sight, so that perspective does not tip it over.
        pose = flight.end[max(faces)]
        way = cmath.phase(place(pose) - tray.floor.centre) + math.pi / 2
        tilt = aim.lean * math.cos(way), aim.lean * math.sin(way)
        flight.leave_leaning(max(faces), replace(pose, spin=way, tilt=tilt))
    if aim.twirl:
        flight.twirl(min(faces), aim.twirl)
    return flight


def _found(
    aim: Aim, faces: dict[int, int], tray: TrueTray, hand: Hand, rng: random.Random
) -> Tumble:
    floor, lying = tray.floor, {key: tray.dice[key] for key in tray.inside()}
    for attempt in range(_TRIES):
        start, speed = _release(aim.way, hand, rng)
        if (
            aim.clear and attempt > 20
        ):  # there is no clear way from the wall, so the hand reaches in
            x, y = rng.uniform(2, floor.across - 2), rng.uniform(STRIP_DEPTH + 2, floor.down - 2)
            start, speed = complex(x, y), rng.uniform(7, 12)
        target = floor.centre + complex(rng.uniform(-2, 2), rng.uniform(-1, 1))
        if hunting := aim.topple and lying and attempt < 8:
            target, speed = place(rng.choice(list(lying.values()))), max(speed * 1.3, 20)
        velocity = cmath.rect(speed, cmath.phase(target - start))
        if aim.strike:
            velocity *= cmath.rect(1.3, rng.uniform(-0.8, 0.8))
        flight = Tumble(faces, start, velocity, lying, floor, rng, aim.escape)
        end = flight.end
        hit = any(flight.slid(key) > 0.5 for key in flight.struck)
        strayed = any(tray.in_strip(end[key]) for key in faces)
        short = all(end[key].y > STRIP_DEPTH + RADIUS for key in faces) and not flight.struck
        wishes = [(aim.strike or hunting, hit), (aim.into_strip, strayed), (aim.clear, short)]
        if all(met for wanted, met in wishes if wanted):
            return flight
    raise ValueError("no throw from this seat does that")


def _release(way: Throwing, hand: Hand, rng: random.Random) -> tuple[complex, float]:
    """Where the dice leave the hand, and how fast."""
    if way == Throwing.DRIBBLE:
        return hand.edge(rng.uniform(2.8, 4.2), rng.uniform(-2, 2)), rng.uniform(4, 9)
    if way == Throwing.DROP:
        return hand.edge(-4.5, rng.uniform(-2, 2)), rng.uniform(17, 25)
    start = hand.edge(rng.uniform(1.8, 2.6), rng.uniform(-2, 2))
    return start, rng.uniform(10, 21) * hand.sitter.strength
