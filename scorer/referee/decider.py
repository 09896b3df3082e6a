"""Keeps the few likeliest histories of the table, and ranks them by the signs against each.

Every report and every press goes to each history. One may branch: an episode has several accounts,
and dice between turns may be a roll or only handed over. Histories that come to the same are
merged, and the unlikely ones are dropped. `disputes` says when those that are left need a player.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from scorer.referee import transitions
from scorer.referee.hearing import hear, put_down
from scorer.referee.memory import Button, Evidence
from scorer.referee.position import Phase, Position
from scorer.referee.scoring import advance, answered
from scorer.referee.verdicts import Patience, Reply
from vision.infer.accounts import Account, explain
from vision.infer.episode import Episode
from vision.infer.signs import Weights, cost

_SPREAD = 9.0  # a history that is dearer than the likeliest by this is dropped
_MOST = 10  # histories
_MOST_ALIKE = 3  # of those, with the same game and differing only in how the dice lie
_MOST_TRIALS = 30  # accounts that are tried on the game, over all the histories


def after_episode(
    histories: Iterable[Position], episode: Episode, weights: Weights
) -> Iterator[Position]:
    explained: dict[object, list[Account]] = {}
    trials: list[tuple[float, Position, Account]] = []
    for position in histories:
        past = position.past if position.game.roll else replace(position.past, cup=None)
        key = (
            tuple(past.ids.items()),
            past.held,
            past.covered,
            past.cup,
            id(past.unfinished),
            id(past.charged or None),
        )
        if key not in explained:
            explained[key] = explain(episode, past, weights)
        trials += [(position.cost + each.cost, position, each) for each in explained[key]]
    trials.sort(key=lambda trial: trial[0])
    return (_taken_as_true(position, account) for _, position, account in trials[:_MOST_TRIALS])


def after_press(position: Position, button: Button) -> Position:
    """A history with a question of its own is not the one on show, so this is no answer to it."""
    game, phase, waiting = position.game, position.phase, position.question
    if button == Button.ROLL:
        placed = phase == Phase.WAIT and position.throws[0].evidence == Evidence.PLACED
        signs = {"roll_after_farkle": phase == Phase.FARKLE, "roll_for_placed": placed}
        position = position.charged(signs)
    elif waiting:
        position = position.charged({"bank_over_dice": waiting.patience == Patience.ROLL})
    elif phase == Phase.FARKLE:
        position = position.charged({"bank_after_farkle": 1})
    elif not game.roll:
        position = position.charged({"bank_in_vain": 1})
    elif game.bank_bar:
        position = position.charged({"bank_too_little": 1})
    else:
        position = position.charged({"bank_after_roll": phase == Phase.ARMED})
    if phase == Phase.ASK:
        return position
    return (transitions.ROLL if button == Button.ROLL else transitions.BANK)[phase](position)


def after_answer(histories: Sequence[Position], reply: Reply) -> list[Position]:
    """To the likeliest history's question. It answers every other that asks the same, and leaves
    standing those that never needed to ask but agree with it."""
    asked = histories[0]
    assert asked.question
    after = [
        answered(position, answer)
        for position in histories
        if position.question and position.question.topic == asked.question.topic
        if position.throws[0].faces == asked.throws[0].faces
        for answer in position.question.answers
        if answer.reply == reply
    ]
    return after + [each for each in histories if not each.question and each.same_dice(after[0])]


def likeliest(histories: Iterable[Position], weights: Weights) -> tuple[Position, ...]:
    """With their waiting throws worked through; the likeliest first, and costs counted from it."""
    worked = (after for position in histories for after in advance(position))
    priced = sorted(((cost(p.signs, weights), p) for p in worked), key=lambda each: each[0])
    kept: dict[object, Position] = {}
    alike: Counter[object] = Counter()
    for price, position in priced:
        if len(kept) == _MOST or price > priced[0][0] + _SPREAD:
            break
        game, table = _game(position), _table(position)
        if (game, table) not in kept and alike[game] < _MOST_ALIKE:
            kept[game, table] = replace(position, cost=price - priced[0][0])
            alike[game] += 1
    return tuple(kept.values())


def _taken_as_true(position: Position, account: Account) -> Position:
    position = replace(position.charged(account.signs), past=account.past)
    for deed in account.deeds:
        position = hear(position, deed)
    if not account.throw:
        position = put_down(position)
    return position.charged(
        {"too_many_dice": len(position.tray.present) > position.game.rules.dice}
    )


def _game(position: Position) -> object:
    game, waiting = position.game, tuple((t.faces, t.evidence) for t in position.throws)
    return game.turns, game.seat, game.players, game.carried, game.roll, waiting


def _table(position: Position) -> object:
    tray, past = position.tray, position.past
    places = frozenset((piece.face, piece.place) for piece in tray.roll)
    return position.phase, places, tray.shown, frozenset(past.ids), past.cup, not past.unfinished
