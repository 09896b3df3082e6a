"""A computer's turn at the table, one step at a time and slowly enough to follow."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from scorer.coach.advice import Coach
from scorer.core import events
from scorer.core.history import History
from scorer.core.keeps import Keep
from scorer.core.parsing import Faces
from scorer.core.state import State
from scorer.opponent.levels import Choice, choose, is_exact
from scorer.opponent.play import next_move, to_throw
from scorer.referee.memory import Button
from scorer.referee.position import Phase
from scorer.referee.referee import Referee
from vision.infer.accounts import explain
from vision.infer.episode import Episode
from vision.infer.reports import Report, Stir, Uncovered

# In seconds. A pause also lasts for as long as the call before it.
BEFORE_A_TURN = 3.5
AFTER_A_STEP = 2.0
BEFORE_A_REAL_BANK = 5.0  # time to notice a misread die
HURRIED = 0.4
_BETWEEN_TAPS = 0.8  # at most, for someone who taps to hurry it
_TAPS_RUN_ON = 2.5  # at most, after its turn has ended


@dataclass(frozen=True)
class Drew:
    player: str
    dice: Faces


@dataclass(frozen=True)
class Keeps:
    player: str
    keep: Keep


@dataclass(frozen=True)
class WillBank:
    player: str


@dataclass(frozen=True)
class WantsThrow:
    """A person is to throw real dice for it."""

    player: str
    count: int


@dataclass(frozen=True)
class Estimates:
    """An expert has no exact solution of this game."""

    player: str


Remark = Drew | Keeps | WillBank | WantsThrow | Estimates


class Show:
    """Plays every computer seat through the referee. It never waits: `coach_for` may give None."""

    def __init__(
        self, referee: Referee, seed: int, coach_for: Callable[[State], Coach | None]
    ) -> None:
        self._referee, self._coach_for = referee, coach_for
        self.begin(seed)

    def begin(self, seed: int) -> None:
        """Another game is on the table."""
        self.seed = seed
        self.choice: Choice | None = None  # what it has decided, and not yet done
        self.exact: bool | None = None  # whether an expert's last choice was solved exactly
        self._seen: History | None = None
        self._due = 0.0
        self._changed_at = self._tapped_at = -math.inf
        self._hurried = False
        self._has_said_it_estimates = False

    @property
    def playing(self) -> bool:
        """It is a computer's turn, and the players have no question to answer."""
        state = self._referee.history.state
        return bool(state.player.computer) and not (state.winner or self._referee.question)

    @property
    def wants_dice(self) -> bool:
        """Whether a throw would be welcome now, as far as computers are concerned."""
        drawing = self._referee.history.state.player.draws
        return not (self.playing and (drawing or self._referee.phase == Phase.CHOOSE))

    def takes(self, button: Button, now: float) -> bool:
        """Whether a press is the show's. With real dice, Roll may have a throw to vouch for."""
        bank = button == Button.BANK and self._referee.phase != Phase.FARKLE
        return not self.wants_dice or (self.playing and bank) or self._taps_run_on(now)

    def hurry(self, now: float) -> None:
        """Brings on the next step. Once its dice are out, the rest of the turn is quick too."""
        self._follow(now)
        self._due = self._tapped_at = now
        self._hurried = bool(self._referee.history.state.roll)

    def wait_until(self, then: float) -> None:
        """Lets a call be heard to its end, unless somebody is in a hurry."""
        if not self._hurried:
            self._due = max(self._due, then)

    def foresee(self, report: Episode | Report, now: float) -> None:
        """Banks now if it means to, and dice are coming: nobody may gamble its turn away."""
        if not (self.choice and self.choice.bank and self._referee.phase == Phase.CHOOSE):
            return
        past = self._referee.position.past
        seen = explain(report, past)[0].throw if isinstance(report, Episode) else report
        if seen is Stir.TUMBLING or isinstance(seen, Uncovered):
            self._referee.press(Button.BANK, now, now)

    def tick(self, now: float, paused: bool) -> list[Remark]:
        """Takes a step, if one is due. What it says comes before what the referee then tells."""
        self._follow(now)
        state = self._referee.history.state
        if paused or not self.playing or self._referee.phase in (Phase.WAIT, Phase.BANKING):
            self._due = max(self._due, now + AFTER_A_STEP)
            return []
        if not (coach := self._coach_for(state)):
            return []
        if not state.player.draws:
            return self._direct(coach, now)
        remarks = self._draw(coach, now) if now >= self._due else []
        history = self._referee.history
        if history.state.roll and not (self.choice or history.locked):
            self.choice = choose(history.state, coach, bank_takes_best=True)
        return remarks

    def _draw(self, coach: Coach, now: float) -> list[Remark]:
        state = self._referee.history.state
        if remarks := self._exactness(state, coach):
            return remarks
        move = next_move(self._referee.history, coach, self.seed, bank_takes_best=True)
        self._referee.move(move, now)
        self._follow(now)
        if isinstance(move, events.Rolled):
            return [Drew(state.player.name, move.faces)]
        if isinstance(move, events.Kept):
            return [Keeps(state.player.name, state.find_keep(move.faces))]
        return []

    def _direct(self, coach: Coach, now: float) -> list[Remark]:
        """With real dice it presses the buttons, and the referee follows the tray as ever."""
        referee, state = self._referee, self._referee.history.state
        name = state.player.name
        if not state.roll:
            if self.choice:
                return []
            self.choice = choose(state, coach)
            return [*self._exactness(state, coach), WantsThrow(name, to_throw(state, self.choice))]
        if referee.phase != Phase.CHOOSE:
            return []
        decided = self.choice
        self.choice = choice = decided or choose(state, coach, bank_takes_best=True)
        assert choice.keep
        if choice.bank:
            if now >= self._due:
                referee.press(Button.BANK, now, now)
            return [] if decided else [WillBank(name)]
        referee.choose(choice.keep)
        referee.press(Button.ROLL, now, now)
        if not referee.history.locked:  # presses are ignored just after a question
            return []
        return [Keeps(name, choice.keep), WantsThrow(name, choice.keep.next)]

    def _exactness(self, state: State, coach: Coach) -> list[Remark]:
        self.exact = is_exact(state, coach)
        if self.exact is not False or self._has_said_it_estimates:
            return []
        self._has_said_it_estimates = True
        return [Estimates(state.player.name)]

    def _taps_run_on(self, now: float) -> bool:
        """Taps that were meant to hurry it must not answer a question, or hide who won."""
        history = self._referee.history
        tapping = now < min(self._tapped_at + _BETWEEN_TAPS, self._changed_at + _TAPS_RUN_ON)
        return tapping and bool(history.events) and history.by_computer(len(history.events) - 1)

    def _follow(self, now: float) -> None:
        """Whatever has changed the game, the next step waits until that has been taken in."""
        history = self._referee.history
        if history is self._seen:
            return
        state, self._seen, self.choice = history.state, history, None
        if not state.roll:
            pause, self._hurried, self.exact = BEFORE_A_TURN, False, None
        elif not state.player.draws:
            pause = BEFORE_A_REAL_BANK
        else:
            pause = HURRIED if self._hurried else AFTER_A_STEP
        self._changed_at, self._due = now, now + pause
