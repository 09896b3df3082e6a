"""How a simulated player handles the dice, what they forget, and when they bank."""

import random
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from scorer.core.keeps import Keep
from scorer.core.state import State
from scorer.lab.aiming import Throwing
from scorer.lab.quirks import QUIRKS, Keeping


@dataclass(frozen=True)
class Habits:
    """The numbers are chances."""

    keeping: Keeping = Keeping.SLIDE
    throwing: Throwing = Throwing.HAND
    brisk: bool = False  # the hand never leaves the tray
    quirks: Mapping[str, float] = field(default_factory=dict)  # by their names in `quirks.py`
    odd_keep: float = 0.05
    whim: float = 0.0  # banks where they would usually roll on, hot dice too, or the reverse
    vary: float = 0.0  # throws in some other way than their own
    quick: float = 0.0  # sweeps dice up in one stroke, a farkle at once, and banks on the way
    knock: float = 0.0  # a throw makes for the keepers, and knocks them over
    twirl: float = 0.0  # a die goes on spinning
    second_thoughts: float = 0.0  # keeps and picks up the rest, but puts them back and banks
    stand_in: float = 0.0  # somebody else plays their turn for them
    reach_across: float = 0.0  # plays a turn from well to one side of their seat
    forget_roll: float = 0.0
    forget_bank: float = 0.0
    double_press: float = 0.0
    press_first: float = 0.0  # presses Roll before moving the dice
    sweep_early: float = 0.0  # sweeps the dice up before pressing Bank
    snatch_farkle: float = 0.0  # sweeps a farkle up before it can be read
    cock: float = 0.0  # a die leans
    escape: float = 0.0  # a die jumps out of the tray
    all_again: float = 0.0  # after either of those, throws all the dice again, not just that one


def tidy(rng: random.Random) -> Habits:
    """Any way of keeping and throwing that shows the keep, with no slips and no idling."""
    return Habits(
        rng.choice([Keeping.SLIDE, Keeping.SLIDE, Keeping.BESIDE, Keeping.LIFT, Keeping.LEAVE]),
        rng.choice([Throwing.HAND, Throwing.HAND, Throwing.POUR, Throwing.UPTURN]),
        brisk=rng.random() < 0.3,
        quirks={"rake": rng.choice([0, 0, 0.5])},
        whim=0.1,
    )


def lively(rng: random.Random) -> Habits:
    """Has about a quarter of the quirks, but makes no slips: nobody would dispute their score."""

    def sometimes(most: float) -> float:
        return rng.uniform(0.2, 1) * most if rng.random() < 0.25 else 0.0

    return replace(
        tidy(rng),
        throwing=rng.choice([Throwing.HAND, Throwing.HAND, Throwing.HAND, *Throwing]),
        quirks={name: sometimes(each.most) for name, each in QUIRKS.items() if not each.slip},
        odd_keep=0.15,
        whim=0.2,
        vary=sometimes(0.5),
        quick=sometimes(1),
        knock=sometimes(0.7),
        twirl=sometimes(0.3),
        second_thoughts=sometimes(0.5),
        forget_roll=rng.choice([0, 1]),
        press_first=sometimes(0.5),
        sweep_early=sometimes(0.8),
    )


def careless(rng: random.Random) -> Habits:
    def sometimes(most: float) -> float:
        return rng.uniform(0, most) if rng.random() < 0.6 else 0.0

    habits = lively(rng)
    slips = {name: sometimes(each.most) for name, each in QUIRKS.items() if each.slip}
    return replace(
        habits,
        keeping=rng.choice([Keeping.SLIDE, *Keeping]),
        brisk=rng.random() < 0.5,
        quirks={**habits.quirks, **slips},
        odd_keep=0.2,
        stand_in=sometimes(0.03),
        reach_across=sometimes(0.08),
        forget_roll=sometimes(1),
        forget_bank=sometimes(0.3),
        double_press=sometimes(0.3),
        snatch_farkle=sometimes(0.15),
        cock=sometimes(0.06),
        escape=sometimes(0.06),
        all_again=rng.choice([0, 0, 1]),
    )


def without_buttons(habits: Habits) -> Habits:
    """Passing the dice on is banking. A cup is poured, since an upturned one needs Roll."""
    throwing = Throwing.POUR if habits.throwing == Throwing.UPTURN else habits.throwing
    return replace(habits, throwing=throwing, forget_roll=1, forget_bank=1, snatch_farkle=0)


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
