"""Players with habits, who know the true score and answer the box's questions honestly."""

import random
from collections import Counter
from dataclasses import dataclass, field
from typing import Protocol

from scorer.core import events
from scorer.core.history import History
from scorer.core.keeps import Keep
from scorer.core.rules import Rules
from scorer.core.state import State
from scorer.sim.world import Move, World
from scorer.table.referee import Referee
from scorer.table.situation import Answer, Question


@dataclass(frozen=True)
class Habits:
    """`keepers` is slide, lift, leave, strip, or grab (all six at once). The rest are chances."""

    keepers: str = "slide"
    forget_roll: float = 0.0
    forget_bank: float = 0.0
    double_press: float = 0.0
    press_first: float = 0.0  # presses Roll before moving the dice
    no_pause: float = 0.0  # picks up and throws in one movement
    sweep_early: float = 0.0  # sweeps the dice up before pressing Bank
    snatch_farkle: float = 0.0  # sweeps a farkle up before it can be read
    bump: float = 0.0
    drop_singly: float = 0.0
    escape: float = 0.0  # a die jumps out
    overlook: float = 0.0  # and nobody misses it
    wrong_thrower: float = 0.0
    odd_keep: float = 0.1


def tidy(keepers: str) -> Habits:
    return Habits(keepers, odd_keep=0.05)


def careless(rng: random.Random, strip: bool) -> Habits:
    def sometimes(most: float) -> float:
        return rng.uniform(0, most) if rng.random() < 0.6 else 0.0

    return Habits(
        "strip"
        if strip
        else rng.choice(["slide", "slide", "lift", "lift", "leave", "leave", "grab"]),
        forget_roll=sometimes(1),
        forget_bank=sometimes(0.3),
        double_press=sometimes(0.3),
        press_first=sometimes(0.5),
        no_pause=sometimes(0.6),
        sweep_early=sometimes(0.8),
        snatch_farkle=sometimes(0.15),
        bump=sometimes(0.12),
        drop_singly=sometimes(0.2),
        escape=sometimes(0.06),
        overlook=0.1,
        wrong_thrower=sometimes(0.004),
        odd_keep=0.2,
    )


class Box(Protocol):
    """The box as players meet it."""

    @property
    def referee(self) -> Referee: ...
    def do(self, move: Move) -> None: ...
    def press(self, button: str) -> None: ...
    def wait(self, seconds: float) -> None: ...


@dataclass
class Tally:
    games: int = 0
    turns: int = 0
    questions: Counter[str] = field(default_factory=Counter)
    # Turns scored wrong, by cause. "silent" must not occur; the others no camera could tell.
    wrong: Counter[str] = field(default_factory=Counter)
    by_hand: int = 0  # turns that had to be put right after a question with no true answer


def folk_banks(state: State, keep: Keep) -> bool:
    """With three dice or fewer bank at 350, with two above 250, with one always; and bank a win."""
    total = state.carried + keep.points
    reached = state.player.score + total
    if total < state.least_bank:
        return False
    if state.last_turns is not None:
        return reached > state.leader.score
    least = {1: 0, 2: 251, 3: 350}.get(keep.next)
    return reached >= state.rules.target or (least is not None and total >= least)


class Evening:
    """One game. After a wrong turn the box is put right, so that each is counted once."""

    def __init__(self, box: Box, world: World, habits: list[Habits], tally: Tally) -> None:
        self.truth = box.referee.history
        self._box, self._world, self._habits, self._tally = box, world, habits, tally
        self._rng, self._rules = world.rng, self.truth.state.rules
        self._excuse = ""
        self._bank_owed = False
        self._complete = True  # no die of the throw is still to come

    def play(self) -> None:
        while not self.truth.state.winner:
            self._turn()
        self._tally.games += 1

    def _chance(self, habit: str) -> bool:
        return bool(self._rng.random() < getattr(self._habit, habit))

    def _turn(self) -> None:
        self._habit = self._habits[self.truth.state.seat]
        if (
            not self._bank_owed
            and self._chance("wrong_thrower")
            and self.truth.state.last_turns is None
        ):
            players = self.truth.state.players
            self.truth = self.truth.then(
                events.Reassigned(players[(self.truth.state.seat + 1) % len(players)].name)
            )
            self._excuse = "J: the wrong person threw"
        turn, hand = self.truth.state.turns, list(range(self._rules.dice))
        while self.truth.state.turns == turn and not self.truth.state.winner:
            rolled = self._throw(hand)
            if self.truth.state.roll:
                hand = self._decide(rolled)
        self._tally.turns += 1
        if not self._bank_owed:
            self._compare()

    def _throw(self, hand: list[int]) -> dict[int, int]:
        world, state = self._world, self.truth.state
        faces = {key: self._rng.randint(1, 6) for key in hand}
        escaped = hand[-1] if len(hand) > 1 and self._chance("escape") else None
        lost = escaped is not None and not world.strip and self._chance("overlook")
        bigger = [keep for keep in state.keeps if keep.next == len(hand) - 1]
        after = self.truth.then(events.Rolled(tuple(sorted(faces.values()))))
        lying = tuple(key for key in hand if key in world.dice)
        if lying and not self._chance("no_pause"):
            self._do(Move(lift=lying))
            lying = ()
        landing = world.landing(faces, lying)
        idle = all(faces[hand[-1]] not in keep.dice for keep in after.state.keeps)
        if lost and bigger and idle:
            self._excuse, batches = "an escaped die that nobody missed", [hand[:-1]]
        elif escaped is not None:
            batches = [hand[:-1], hand[-1:]]
        else:
            batches = [[key] for key in hand] if self._chance("drop_singly") else [hand]
        snatched = (
            len(batches) == 1
            and not after.state.roll
            and not self._bank_owed
            and self._chance("snatch_farkle")
        )
        self.truth = after
        for batch in batches:
            self._complete = batch is batches[-1]
            self._box.do(Move(lying, throw={key: landing[key] for key in batch}, snatched=snatched))
            lying = ()
            if escaped is not None:
                self._box.wait(self._rng.uniform(0.5, 3))
            self._answer()
        self._box.wait(1.6)
        self._answer()
        self._bank_owed = False
        return faces

    def _decide(self, rolled: dict[int, int]) -> list[int]:
        """Banks, or keeps and returns the dice to throw next."""
        state = self.truth.state
        if self._chance("bump"):
            key = self._rng.choice(list(rolled))
            face = self._rng.choice([rolled[key], self._rng.randint(1, 6)])
            if key in self._world.dice and (moved := self._world.nudged(key, face)):
                self._do(Move(place=moved), patient=True)
        if folk_banks(state, state.keeps[0]):
            self._bank()
            return []
        keep = self._choose(state)
        left, keepers = list(keep.dice), []
        for key, face in rolled.items():
            if face in left:
                left.remove(face)
                keepers.append(key)
        others = [key for key in rolled if key not in keepers]
        presses = not self._chance("forget_roll")
        if presses and (not others or self._chance("press_first")):
            presses = False
            self._press("roll")
        if others:
            self._set_aside(keepers, others, keep)
        self.truth = self.truth.then(events.Kept(keep.dice))
        if presses:
            self._press("roll")
        return others or list(range(self._rules.dice))

    def _choose(self, state: State) -> Keep:
        if self._chance("odd_keep"):
            return self._rng.choice(state.keeps)
        best = state.keeps[0]
        if best.dice == state.roll or best.points >= 300:
            return best
        return max(state.keeps, key=lambda keep: (keep.next, keep.points))

    def _set_aside(self, keepers: list[int], others: list[int], keep: Keep) -> None:
        style, state = self._habit.keepers, self.truth.state
        unseen = style == "grab" or any(key not in self._world.dice for key in keepers)
        # Lifting either half of a roll in which both halves score looks the same.
        twin = style == "lift" and len(keepers) == len(others)
        turned = sorted(self._world.dice[k].face for k in keepers if k in self._world.dice) != list(
            keep.dice
        )
        if (unseen or twin) and any(
            k.next == keep.next and k.points > keep.points for k in state.keeps
        ):
            self._excuse = self._excuse or "B: which keeper left the tray"
        if turned and style in ("slide", "strip"):  # a keeper that was bumped is turned back first
            style = "lift"
        if style in ("slide", "strip"):
            self._do(Move(place=self._world.aside(keepers)))
        else:
            self._do(
                Move(
                    lift=tuple({"lift": keepers, "leave": others, "grab": keepers + others}[style])
                )
            )

    def _bank(self) -> None:
        self.truth = self.truth.then(events.Banked(self.truth.state.keeps[0].dice))
        if self._chance("sweep_early"):
            self._do(Move(lift=tuple(self._world.dice)))
        if self._chance("forget_bank") and not self.truth.state.winner:
            self._bank_owed = True
        else:
            self._press("bank")

    def _do(self, move: Move, patient: bool = False) -> None:
        self._box.do(move)
        self._box.wait(1.6 if patient else 0.3)
        self._answer()

    def _press(self, button: str) -> None:
        self._box.press(button)
        if self._chance("double_press"):
            self._box.press(button)
        self._answer()

    def _answer(self) -> None:
        for _ in range(6):
            question = self._box.referee.question
            if question is None:
                return
            self._tally.questions[question.case] += 1
            presses = self._true_path(question)
            if presses is None and not self._complete:
                return  # they throw the missing die instead
            if presses is None:
                self._excuse = self._excuse or "asked"
                presses = self._any_path(question)
            for button in presses:
                self._box.wait(0.7)
                self._box.press(button)
            self._box.wait(0.7)

    def _true_path(self, question: Question) -> list[str] | None:
        for button, answer in (("roll", question.roll), ("bank", question.bank)):
            if answer.then:
                if (rest := self._true_path(answer.then)) is not None:
                    return [button, *rest]
            elif self._is_true(answer):
                return [button]
        return None

    def _any_path(self, question: Question) -> list[str]:
        return ["roll", *(self._any_path(question.roll.then) if question.roll.then else [])]

    def _is_true(self, answer: Answer) -> bool:
        assert answer.outcome
        if answer.by_hand or not self._complete:
            return False
        history = self._box.referee.history.cut(answer.outcome.length).then(*answer.outcome.events)
        return _position(history) == _position(self.truth)

    def _compare(self) -> None:
        referee = self._box.referee
        if _position(referee.history) != _position(self.truth):
            if self._excuse == "asked":
                self._tally.by_hand += 1
            else:
                self._tally.wrong[self._excuse or "silent"] += 1
            referee.rewrite(self.truth, "")
        self._excuse = ""


def _position(history: History) -> tuple[object, ...]:
    state = history.state
    scores = tuple(player.score for player in state.players)
    return scores, state.seat, state.carried, state.roll, state.winner


def new_game(rng: random.Random, rules: Rules) -> History:
    return History.begin(["Ann", "Ben", "Cy", "Dee"][: rng.randint(2, 4)], rules)
