"""When the likely histories differ in how a turn ended, the players say which is true.

Most doubts are settled by what happens next, so a turn is asked about only once it is about to be
written down. A farkle that is in grave doubt is asked about at once.
"""

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from scorer.core import events
from scorer.core.errors import FarkleError
from scorer.core.history import History
from scorer.core.parsing import Faces
from scorer.referee.position import Phase, Position
from scorer.referee.scoring import at_rest
from scorer.referee.verdicts import Answer, Believe, EnterByHand, Question, Reply, Result, Topic

DOUBT = 0.04  # the chance of writing a wrong score, above which the box asks
_GRAVE = 0.3
_NEITHER = Answer(Reply.NEITHER, EnterByHand())

Histories = Sequence[Position]  # the likeliest first


def on_show(histories: Histories, doubt: float) -> Position:
    """The likeliest history, or the game as far as it is agreed, with a question about the rest."""
    lead = histories[0]
    agreed = min(fork(lead.history, other.history) for other in histories)
    for turn in range(lead.history.states[agreed].turns, lead.game.turns + 1):
        chances = _chances(histories, turn)
        mine = result(lead.history, turn)
        if len(chances) == 1 or (lead.phase == Phase.ASK and not mine):
            continue
        if _is_due(lead, turn, chances, doubt) and 1 - chances[mine] > doubt:
            return _asking(histories, turn, chances)
        if _is_written(lead, turn):
            histories = [each for each in histories if result(each.history, turn) == mine]
    return replace(lead, rivals=tuple(histories))


def believed(histories: Histories, answer: Believe) -> list[Position]:
    turn, so = answer.turn, answer.so
    return [each for each in histories if (result(each.history, turn) == answer.result) == so]


def written_down(shown: Position, written: events.Written) -> Position:
    """The disputed turn as a player has written it, and then the play that has gone on since."""
    lead, turn = shown.rivals[0], shown.game.turns
    history = shown.history.then(written)
    if result(lead.history, turn):
        with suppress(FarkleError):
            later = lead.history.events[_start(lead.history, turn + 1) :]
            return at_rest(replace(lead, history=history.replay(later), led=False))
    return at_rest(replace(lead, history=history, throws=(), tray=lead.tray.afresh(()), led=False))


def result(history: History, turn: int) -> Result | None:
    """How that turn, counted from 0, ended; None if it has not."""
    if history.state.turns <= turn:
        return None
    ending = history.states[_start(history, turn + 1)].ending
    assert ending
    return Result(ending.points, ending.farkle)


def fork(one: History, other: History) -> int:
    """How many events the two have in common."""
    shared = min(len(one.events), len(other.events))
    at = next((n for n in range(shared, 0, -1) if one.states[n] is other.states[n]), 0)
    return next((n for n in range(at, shared) if one.events[n] != other.events[n]), shared)


def _chances(histories: Histories, turn: int) -> dict[Result | None, float]:
    """Of each way in which the turn may have ended, the likeliest first."""
    odds: dict[Result | None, float] = {}
    for position in histories:
        ended = result(position.history, turn)
        odds[ended] = odds.get(ended, 0) + math.exp(-position.cost)
    total = sum(odds.values())
    return {ended: odds[ended] / total for ended in sorted(odds, key=lambda each: -odds[each])}


def _is_written(lead: Position, turn: int) -> bool:
    """A farkle is only on show until the next player's dice come."""
    mine, game = result(lead.history, turn), lead.game
    moved_on = game.turns > turn + 1 or game.roll or game.winner or game.player.draws
    return bool(mine and (mine.points > 0 or moved_on))


def _is_due(lead: Position, turn: int, chances: dict[Result | None, float], doubt: float) -> bool:
    banked = sum(chance for each, chance in chances.items() if each and each.points > 0)
    mine = result(lead.history, turn)
    at_stake = mine and lead.history.states[_start(lead.history, turn + 1) - 1].roll
    grave = bool(at_stake) and 1 - chances[mine] > _GRAVE
    return _is_written(lead, turn) or banked > doubt or grave


def _asking(histories: Histories, turn: int, chances: dict[Result | None, float]) -> Position:
    lead, (first, second, *rest) = histories[0], chances
    shown, other = (
        next(p.history for p in histories if result(p.history, turn) == each)
        for each in ((first, second) if first else (second, first))
    )
    dice = _first_roll_apart(shown, other) or _first_roll_apart(other, shown)
    if first and second:
        pair = sorted((first, second), key=lambda each: -each.points)
        roll, bank, *more = (
            Answer(Reply.SCORED, Believe(turn, each)) for each in (*pair, *filter(None, rest[:1]))
        )
        question = Question(Topic.SCORE, roll, bank, dice, more=(*more, _NEITHER))
    else:
        yes = Believe(turn, next(filter(None, chances)))
        no = Answer(Reply.NO, replace(yes, so=False))
        question = Question(Topic.ENDED, no, Answer(Reply.YES, yes), dice, more=(_NEITHER,))
    history = lead.history
    agreed = min(fork(history, other.history) for other in histories)
    history = history.cut(max(agreed, _start(history, turn)))
    return replace(
        lead,
        history=history,
        phase=Phase.ASK,
        question=question,
        throws=(),
        rivals=tuple(histories),
        receipt=None,
        refusal=None,
    )


def _start(history: History, turn: int) -> int:
    """The number of events before that turn."""
    at = len(history.events)
    while at and history.states[at - 1].turns >= turn:
        at -= 1
    return at


def _first_roll_apart(history: History, other: History) -> Faces:
    later = history.events[fork(history, other) :]
    return next((event.faces for event in later if isinstance(event, events.Rolled)), ())
