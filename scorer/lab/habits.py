"""How a simulated player handles the dice, what they forget, and when they bank."""

import random
from dataclasses import dataclass
from enum import StrEnum

from scorer.core.keeps import Keep
from scorer.core.state import State


class Keeping(StrEnum):
    """What a player does with the dice that they keep."""

    SLIDE = "slide"  # to the wall, or into the keep strip
    BESIDE = "beside"  # on to the table
    LIFT = "lift"  # out of view
    LEAVE = "leave"  # where they lie, picking up the others
    GRAB = "grab"  # up with all the others, to be sorted in the hand


class Throwing(StrEnum):
    HAND = "hand"
    POUR = "pour"  # from a cup
    UPTURN = "upturn"  # under a cup, so that no die is seen to roll


@dataclass(frozen=True)
class Habits:
    """The numbers are chances."""

    keeping: Keeping = Keeping.SLIDE
    throwing: Throwing = Throwing.HAND
    brisk: bool = False  # the hand never leaves the tray
    rake: float = 0.0  # pushes the dice together before picking them up
    odd_keep: float = 0.05
    forget_roll: float = 0.0
    forget_bank: float = 0.0
    double_press: float = 0.0
    press_first: float = 0.0  # presses Roll before moving the dice
    sweep_early: float = 0.0  # sweeps the dice up before pressing Bank
    snatch_farkle: float = 0.0  # sweeps a farkle up before it can be read
    bump: float = 0.0
    cock: float = 0.0
    escape: float = 0.0  # a die jumps out, and is thrown after the others
    power_cut: float = 0.0


def tidy(rng: random.Random) -> Habits:
    """Any way of keeping and throwing that shows the keep, with no slips."""
    return Habits(
        rng.choice([Keeping.SLIDE, Keeping.SLIDE, Keeping.BESIDE, Keeping.LIFT, Keeping.LEAVE]),
        rng.choice([Throwing.HAND, Throwing.HAND, Throwing.POUR, Throwing.UPTURN]),
        brisk=rng.random() < 0.3,
        rake=rng.choice([0, 0, 0.5]),
    )


def careless(rng: random.Random) -> Habits:
    def sometimes(most: float) -> float:
        return rng.uniform(0, most) if rng.random() < 0.6 else 0.0

    return Habits(
        rng.choice([Keeping.SLIDE, *Keeping]),
        rng.choice([Throwing.HAND, Throwing.HAND, *Throwing]),
        brisk=rng.random() < 0.5,
        rake=sometimes(0.6),
        odd_keep=0.2,
        forget_roll=sometimes(1),
        forget_bank=sometimes(0.3),
        double_press=sometimes(0.3),
        press_first=sometimes(0.5),
        sweep_early=sometimes(0.8),
        snatch_farkle=sometimes(0.15),
        bump=sometimes(0.12),
        cock=sometimes(0.06),
        escape=sometimes(0.06),
        power_cut=sometimes(0.02),
    )


def would_bank(state: State) -> bool:
    """With three dice or fewer bank at 350, with two above 250, with one always; and bank a win."""
    if state.bank_bar:
        return False
    keep = state.keeps[0]
    total = state.carried + keep.points
    reached = state.player.score + total
    if state.last_turns is not None:
        return reached > state.leader.score
    least = {1: 0, 2: 251, 3: 350}.get(keep.next)
    return reached >= state.rules.target or (least is not None and total >= least)


def usual_keep(state: State) -> Keep:
    """The highest keep if it is worth much; else the one that leaves most dice to throw."""
    best = state.keeps[0]
    if best.dice == state.roll or best.points >= 300:
        return best
    return max(state.keeps, key=lambda keep: (keep.next, keep.points))
