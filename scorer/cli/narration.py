"""What `farkle play` and `replay` say of a game."""

from collections.abc import Iterator
from typing import Any

from scorer.core.history import History
from scorer.core.phrases import outcome, sentences, spaced
from scorer.core.sheet import Line, score_sheet
from scorer.core.state import BankBar, Ending, State
from scorer.core.words import number, phrase, tr, trn


def standing(state: State) -> tuple[dict[str, Any], str]:
    """How the game stands, as JSON values and in words."""
    dice = state.keep.next if state.keep else state.rules.dice
    values: dict[str, Any] = {
        "player": state.player.name,
        "turn_total": state.turn_total,
        "dice_to_roll": dice,
        "scores": state.scores,
        "winner": state.winner,
    }
    if state.drawn:
        values |= {"winner": None, "drawn": True}
    elif state.tied:
        values |= {"tied": state.tied}
    if state.winner:
        said = outcome(state.winner, state.tied, state.drawn)
    else:
        said = trn(
            "{name}: {points} this turn, {count} die to roll",
            "{name}: {points} this turn, {count} dice to roll",
            dice,
            name=state.player.name,
            points=state.turn_total,
        )
    scores = ", ".join(f"{name} {number(score)}" for name, score in state.scores.items())
    return values, sentences(said, scores)


def news(before: State, after: State) -> Iterator[str]:
    """What a move has brought about, beyond the scores."""
    return (f"  {line}" for line in _news(before, after))


def _news(before: State, after: State) -> Iterator[str]:
    if after.ending and after.turns > before.turns:
        yield tr("Turn {turn}: {event}", turn=after.turns, event=_ending(after.ending))
    if after.winner:
        return
    if after.roll and after.bank_bar is BankBar.HOT_DICE:
        yield tr("Hot dice must be rolled")
    if after.turns == before.turns and after.last_turns == before.last_turns:
        return
    name = after.player.name
    if after.rules.rounds:
        yield tr("Round {round} of {rounds}", round=after.round, rounds=after.rules.rounds)
    if after.last_turns and after.leader != after.player:
        yield tr("Last turn: {name} must beat {points}", name=name, points=after.leader.score)
    if after.room is not None:
        yield tr("{name} needs exactly {points}", name=name, points=after.room)


def fate_of_the_roll(before: State, after: State) -> str:
    """Empty unless a correction has taken the roll off the table."""
    if not before.roll or after.roll:
        return ""
    if after.winner:
        why = tr("the game was already over")
    elif after.turns > before.turns:
        why = tr("every keep now passes the target")
    else:
        why = tr("it is {name}'s turn", name=after.player.name)
    sentence = phrase("{name}'s roll {dice} does not count: {why}. Undo brings it back.")
    return tr(sentence, name=before.player.name, dice=spaced(before.roll), why=why)


def sheet_rows(history: History) -> Iterator[str]:
    row = "{:>4}  {:>5}  {:<24}{:>10}{:>10}  {}".format
    yield row(tr("turn"), tr("round"), tr("player"), tr("points"), tr("total"), "").rstrip()
    gone = {player.id for player in history.state.departed}
    for line in score_sheet(history):
        turn = "" if line.turn is None else line.turn + 1
        notes = ", ".join(_notes(line, line.player in gone))
        figures = number(line.points), number(line.total)
        yield row(turn, line.round, line.name, *figures, notes).rstrip()


def _notes(line: Line, left: bool) -> list[str]:
    marks = {
        tr("farkle"): line.farkle,
        tr("overshot"): line.overshot,
        tr("six of a kind"): line.outright,
        tr("skipped"): line.skipped,
        tr("corrected"): line.corrected,
        tr("has left"): left,
    }
    return [mark for mark, applies in marks.items() if applies]


def _ending(ending: Ending) -> str:
    name, points = ending.name, abs(ending.points)
    if ending.outright:
        return tr("{name} rolls six {face}s", name=name, face=ending.roll[0])
    if ending.overshot:
        return tr("every keep passes the target, so {name} scores nothing", name=name)
    if ending.skipped:
        return tr("{name} misses a turn", name=name)
    if not ending.farkle and not points:
        return tr("{name} scores nothing", name=name)
    if not ending.farkle:
        return tr("{name} banks {points}", name=name, points=points)
    if points:
        return tr("Farkle: nothing scores, and {name} loses {points}", name=name, points=points)
    return tr("Farkle: nothing scores for {name}", name=name)
