"""Checks a referee against what simulated players know, and answers its questions for them."""

import copy
from collections import Counter
from dataclasses import dataclass, field
from typing import Protocol

from scorer.core.history import History
from scorer.lab.play import Play
from scorer.lab.players import Onlooker
from scorer.referee.memory import Button
from scorer.referee.position import Phase
from scorer.referee.referee import Referee
from scorer.referee.verdicts import Patience, Question, Reply

_READING = 0.8  # seconds that a player takes to read the display
_LONGEST_ANSWER = 3  # presses

Standing = tuple[object, ...]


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
    by_hand: int = 0  # of those, the ones whose true answer was to enter a roll or the turn
    unseen_keeps: int = 0  # a low keep, made out of sight, was taken for a higher one
    unanswerable: list[str] = field(default_factory=list)  # it asked, and no answer was true
    silent: list[str] = field(default_factory=list)  # it did not ask. Each is the turn's story

    @property
    def rate(self) -> float:
        """Questions in 50 turns."""
        return 50 * self.questions.total() / self.turns


class Audit(Onlooker):
    """After a wrong turn the box is put right, so that the rest of the game still tests it."""

    def __init__(self, box: Scoring, tally: Tally, name: str = "") -> None:
        self._box, self._tally, self._name = box, tally, name
        self._unseen_keep = self._unanswerable = self._waited = False
        self._turn_began, self._turns = 0.0, 0

    def glance(self, *truths: History) -> None:
        box, standings = self._box, [standing(truth) for truth in truths]
        for _ in range(2 * _LONGEST_ANSWER):
            self.consider(box.referee, standings)
            if self._unanswerable:  # players would go to the menu; here the turn is given up
                return
            if question := box.referee.question:
                self._tally.questions[question.topic] += 1
                box.pause(_READING)
                self._answer(question, truths[-1], standings)
            elif _wants_roll(box.referee) and standing(box.referee.history) not in standings:
                self._tally.questions["press Roll to count them"] += 1
                box.pause(_READING)
                box.press(Button.ROLL)
            else:
                return
            box.pause(_READING)

    def consider(self, referee: Referee, standings: list[Standing]) -> None:
        """Called before any answer is given, with what would be true."""

    def banked(self, unbanked: History, truth: History) -> None:
        """If the press brought a question about the roll instead, it is made again afterwards."""
        asked = self._box.referee.question is not None
        self.glance(unbanked, truth)
        if asked and standing(self._box.referee.history) == standing(unbanked):
            self._box.press(Button.BANK)

    def _answer(self, question: Question, truth: History, standings: list[Standing]) -> None:
        referee = self._box.referee
        if referee.question != question:
            return
        if (index := _true_answer(referee, standings)) is not None:
            referee.answer(index)
        elif _true_by_hand(referee, truth):
            self._tally.by_hand += 1
            self._box.put_right(truth)
        else:
            self._unanswerable = True

    def keep_unseen(self) -> None:
        self._unseen_keep = True

    def turn_over(self, truth: History) -> None:
        box, tally = self._box, self._tally
        if standing(box.referee.history) != standing(truth):
            box.pause(2)  # players wait for a box that is slow
            self.glance(truth)
        got = standing(box.referee.history)
        game = box.referee.history.state
        on_show = game.turns < truth.state.turns or box.referee.phase == Phase.FARKLE
        if got != standing(truth) and on_show and not (self._waited or truth.state.winner):
            self._waited = True  # the box has yet to write that turn down, and may ask first
            return
        if got != standing(truth):
            heading = f"{self._name}, turn {truth.state.turns}: {got} should be {standing(truth)}"
            story = f"{heading}\n{box.story(self._turn_began)}"
            if self._unseen_keep:
                tally.unseen_keeps += 1
            elif self._unanswerable or _complains(box.referee):
                tally.unanswerable.append(story)
            else:
                tally.silent.append(story)
            box.put_right(truth)
        tally.games += truth.state.winner is not None
        tally.turns += truth.state.turns - self._turns
        self._turns = truth.state.turns
        self._unseen_keep = self._unanswerable = self._waited = False
        self._turn_began = box.play.now


def standing(history: History) -> Standing:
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


def _true_answer(referee: Referee, standings: list[Standing]) -> int | None:
    """The first of the fewest answers that lead to a true position, tried on copies."""
    trials: list[tuple[int | None, Referee]] = [(None, referee)]
    for _ in range(_LONGEST_ANSWER):
        trials = [
            (index if first is None else first, _answered(trial, index))
            for first, trial in trials
            if trial.question
            for index in range(len(trial.question.answers))
        ]
        for first, trial in trials:
            if not trial.question and standing(trial.history) in standings:
                return first
    return None


def _true_by_hand(referee: Referee, truth: History) -> bool:
    """Whether an answer leads to entering a roll or a turn, with all earlier turns right."""
    trials = [referee]
    for _ in range(_LONGEST_ANSWER):
        for trial in trials:
            assert trial.question
            game, replies = trial.history.state, {a.reply for a in trial.question.answers}
            begun = next((s for s in truth.states if s.turns == game.turns), None)
            if (
                replies & {Reply.ENTER_ROLL, Reply.NEITHER}
                and begun
                and begun.scores == game.scores
            ):
                return True
        after = (_answered(t, index) for t in trials for index in range(2))
        trials = [trial for trial in after if trial.question]
    return False


def _answered(referee: Referee, index: int) -> Referee:
    trial = copy.copy(referee)
    trial.take_happenings()
    trial.answer(index)
    return trial
