"""Checks a referee against what simulated players know, and answers its questions for them."""

import copy
import itertools
from collections import Counter
from dataclasses import dataclass, field
from typing import Protocol

from scorer.core.history import History
from scorer.lab.play import Play
from scorer.lab.players import Onlooker
from scorer.referee.memory import Button
from scorer.referee.referee import Referee
from scorer.referee.verdicts import Patience

_READING = 0.8  # seconds that a player takes to read the display
_LONGEST_ANSWER = 3  # presses

Position = tuple[object, ...]


class Scoring(Protocol):
    """A box that is watching some play."""

    play: Play

    @property
    def referee(self) -> Referee: ...
    def pause(self, seconds: float) -> None: ...
    def press(self, button: str) -> None: ...
    def put_right(self, truth: History) -> None: ...
    def story(self, since: float = 0.0) -> str: ...


@dataclass
class Tally:
    """How some games went. Each turn that was scored wrongly is counted once, under its cause."""

    games: int = 0
    turns: int = 0
    questions: Counter[str] = field(default_factory=Counter)  # by topic
    unseen_keeps: int = 0  # a low keep, made out of sight, was taken for a higher one
    unanswerable: list[str] = field(default_factory=list)  # it asked, and no answer was true
    silent: list[str] = field(default_factory=list)  # it did not ask. Each is the turn's story


class Audit(Onlooker):
    """After a wrong turn the box is put right, so that the rest of the game still tests it."""

    def __init__(self, box: Scoring, tally: Tally, name: str = "") -> None:
        self._box, self._tally, self._name = box, tally, name
        self._unseen_keep = self._unanswerable = False
        self._turn_began = 0.0

    def glance(self, *truths: History) -> None:
        box, positions = self._box, [position(truth) for truth in truths]
        for _ in range(2 * _LONGEST_ANSWER):
            if self._unanswerable:  # players would go to the menu; here the turn is given up
                return
            if question := box.referee.question:
                self._tally.questions[question.topic] += 1
                button = _true_answer(box.referee, positions)
                self._unanswerable |= button is None
            elif _wants_roll(box.referee) and position(box.referee.history) not in positions:
                self._tally.questions["press Roll to count them"] += 1
                button = Button.ROLL
            else:
                return
            if button:
                box.pause(_READING)
                box.press(button)
                box.pause(_READING)

    def banked(self, unbanked: History, truth: History) -> None:
        """If the press brought a question about the roll instead, it is made again afterwards."""
        asked = self._box.referee.question is not None
        self.glance(unbanked, truth)
        if asked and position(self._box.referee.history) == position(unbanked):
            self._box.press(Button.BANK)

    def keep_unseen(self) -> None:
        self._unseen_keep = True

    def turn_over(self, truth: History) -> None:
        box, tally = self._box, self._tally
        if position(box.referee.history) != position(truth):
            box.pause(2)  # players wait for a box that is slow
            self.glance(truth)
        got = position(box.referee.history)
        if got != position(truth):
            heading = f"{self._name}, turn {truth.state.turns}: {got} should be {position(truth)}"
            story = f"{heading}\n{box.story(self._turn_began)}"
            if self._unseen_keep:
                tally.unseen_keeps += 1
            elif self._unanswerable or _complains(box.referee):
                tally.unanswerable.append(story)
            else:
                tally.silent.append(story)
            box.put_right(truth)
        if truth.state.winner:
            tally.games += 1
            tally.turns += truth.state.turns
        self._unseen_keep = self._unanswerable = False
        self._turn_began = box.play.now


def position(history: History) -> Position:
    """The scores, whose turn it is, their points so far, the roll on the table, and the winner."""
    state = history.state
    scores = tuple(player.score for player in state.players)
    return scores, state.seat, state.carried, state.roll, state.winner


def _wants_roll(referee: Referee) -> bool:
    """Whether the display says that some dice count only once Roll is pressed."""
    waiting = referee.position.question
    return waiting is not None and waiting.patience == Patience.ROLL


def _complains(referee: Referee) -> bool:
    """Whether a throw waits unscored, with the display saying that its count is wrong."""
    return bool(referee.position.throws and referee.position.refusal)


def _true_answer(referee: Referee, positions: list[Position]) -> Button | None:
    """The first of the fewest presses that lead to a true position, tried on a copy."""
    for length in range(1, _LONGEST_ANSWER + 1):
        for buttons in itertools.product(Button, repeat=length):
            if _after(referee, buttons) in positions:
                return buttons[0]
    return None


def _after(referee: Referee, answers: tuple[Button, ...]) -> Position | None:
    """None unless these presses answer every question, and do nothing else."""
    trial = copy.copy(referee)
    for button in answers:
        if trial.question is None:
            return None
        now = trial.position.now + _READING
        trial.press(button, now, now)
    return None if trial.question else position(trial.history)
