"""Chooses among the accounts of an episode, by trying each of them on the game.

An account that breaks the rules costs more. If the cheapest accounts all come to the same score,
that stands. If not, the likeliest throw is asked about, and each account is followed on as a rival.
A later episode may leave only one of them standing, and then the question goes away.
"""

from dataclasses import replace
from typing import NamedTuple

from scorer.core.keeps import holds
from scorer.referee.hearing import arrival_of, arrived, hear, put_down
from scorer.referee.memory import Evidence
from scorer.referee.position import Position, Rival
from scorer.referee.scoring import GUARD
from scorer.referee.verdicts import Topic
from vision.infer import costs
from vision.infer.accounts import explain
from vision.infer.episode import Episode
from vision.infer.reports import Blind, Found, Missed, Report, Thrown, Uncovered

_MOST_RIVALS = 4


class _Trial(NamedTuple):
    cost: float
    score: object  # all that would be scored, or be waiting to be
    throw: Thrown | Uncovered | Missed | None
    ready: Position  # after all but the throw
    end: Position


def see(position: Position, report: Episode | Report) -> Position:
    def follow(rival: Rival) -> Rival:
        cost, true = _weighed(replace(rival.true, now=position.now), report)
        asked = _weighed(replace(rival.asked, now=position.now), report)[1]
        return Rival(rival.cost + cost, replace(true, rivals=()), replace(asked, rivals=()))

    seen = _weighed(replace(position, rivals=()), report)[1]
    if not position.rivals or not seen.throws or isinstance(report, Blind | Found):
        return seen
    rivals = [follow(rival) for rival in position.rivals]
    least = min(rival.cost for rival in rivals)
    standing = tuple(rival for rival in rivals if rival.cost < least + costs.CLOSE)
    if len(standing) == 1:
        return _adopted(position, standing[0].true)
    if standing[0] is rivals[0]:
        return replace(seen, rivals=standing)
    return _adopted(position, standing[0].asked, standing)


def denied(position: Position) -> Position | None:
    """If Bank would now say No to the first rival, what comes of the next."""
    others, question = position.rivals[1:], position.question
    if not others or not question or question.topic not in (Topic.THROWN, Topic.KEEP):
        return None
    unsure = position.throws[0].evidence in (Evidence.UNSURE, Evidence.UNSURE_KEEP)
    return _adopted(position, others[0].asked, others) if unsure else None


def _adopted(position: Position, other: Position, rivals: tuple[Rival, ...] = ()) -> Position:
    now, news, rivals = position.now, position.news + other.news, rivals if rivals[1:] else ()
    return replace(other, now=now, news=news, deaf_until=now + GUARD, rivals=rivals)


def _weighed(position: Position, report: Episode | Report) -> tuple[float, Position]:
    """The least that the report costs, and what follows from it."""
    if not isinstance(report, Episode):
        return 0, hear(position, report)
    trials = _trials(replace(position, news=()), report)
    least = min(trial.cost for trial in trials)
    by_score: dict[object, _Trial] = {}
    for trial in sorted(trials, key=lambda trial: (not trial.throw, trial.cost)):
        if trial.cost < least + costs.CLOSE:
            by_score.setdefault(trial.score, trial)
    close = list(by_score.values())[:_MOST_RIVALS]
    rivals = tuple(Rival(trial.cost, trial.end, _doubted(trial, close)) for trial in close)
    lead = rivals[0].asked
    open_ones = rivals if rivals[1:] and lead.throws else ()
    return least, replace(lead, news=position.news + lead.news, rivals=open_ones)


def _trials(position: Position, episode: Episode) -> list[_Trial]:
    trials: list[_Trial] = []
    past = position.past if position.game.roll else replace(position.past, cup=None)
    for account in explain(episode, past):
        if any(trial.cost + costs.CLOSE < account.cost for trial in trials):
            break
        ready, throw = replace(position, past=account.past), account.throw
        for deed in account.deeds[: -1 if throw else None]:
            ready = hear(ready, deed)
        end = vouched = hear(ready, throw) if throw else put_down(ready)
        if isinstance(throw, Uncovered):  # with Roll or without, it is the same throw
            vouched = hear(ready, Thrown(throw.dice))
        cost = account.cost + costs.AGAINST_THE_RULES * _faults(position, vouched, bool(throw))
        game, waiting = vouched.game, tuple(each.faces for each in vouched.throws)
        score = game.turns, game.players, game.carried, game.roll, waiting
        trials.append(_Trial(cost, score, throw, ready, end))
    return trials


def _faults(before: Position, after: Position, thrown: bool) -> int:
    game, question = after.game, after.question
    faults = 2 * (len(after.tray.present) > game.rules.dice)
    if after.throws == before.throws or len(after.throws) != 1 or not question:
        return faults
    if after.throws[0].evidence == Evidence.MISSED and game.roll:
        return faults + (not any(holds(keep.dice, after.throws[0].stayed) for keep in game.keeps))
    finished_by_hand = not thrown and bool(before.throws)
    return faults + (question.misfit is not None) + finished_by_hand


def _doubted(trial: _Trial, close: list[_Trial]) -> Position:
    """With its throw as one that a player must vouch for, unless nothing else is close."""
    throw, others = trial.throw, [other.throw for other in close if other is not trial]
    if not others or not isinstance(throw, Thrown | Uncovered):
        return trial.end
    if isinstance(throw, Uncovered) and trial.end.throws and not any(others):
        return trial.end  # it waits for Roll in any case
    differences = {one for other in others for one in {*throw.dice} ^ {*getattr(other, "dice", ())}}
    if differences and all(one.die.doubt and one in throw.dice for one in differences):
        return trial.end  # and so do these dice, for a better look
    evidence = Evidence.UNSURE if differences else Evidence.UNSURE_KEEP
    return arrived(trial.ready, replace(arrival_of(trial.ready, throw), evidence=evidence))
