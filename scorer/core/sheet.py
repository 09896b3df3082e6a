"""The score sheet: a game's finished turns as corrected, under the players' present names."""

from dataclasses import dataclass

from scorer.core import events, rewriting
from scorer.core.history import History
from scorer.core.parsing import Faces


@dataclass(slots=True)
class Line:
    """One entry in a player's column. `State.everyone` lists the columns."""

    turn: int | None  # counted from 0; None for an adjustment that belongs to no turn
    name: str
    points: int
    farkle: bool = False
    corrected: bool = False
    total: int = 0
    player: int = 0  # their id
    round: int = 1
    overshot: bool = False  # lost to an exact finish
    outright: bool = False  # won the game by six of a kind
    roll: Faces = ()  # the turn's last, if it is known
    skipped: bool = False


def score_sheet(history: History) -> list[Line]:
    names = {player.id: player.name for player in history.state.everyone}
    as_played = _as_played(history)
    lines: list[Line] = []
    turns: dict[int | None, Line] = {}
    for before, event, after in history.rescored:
        if type(event) is events.Adjusted:
            player = before.players[before.seat_of(event.name)].id
            line = turns.get(event.turn)
            if line and line.player == player:
                line.points += event.points
                line.farkle, line.corrected = False, True
            else:
                lines.append(
                    Line(None, names[player], event.points, False, True, 0, player, before.round)
                )
        if after.turns > before.turns and (end := after.ending):
            outcome = max(end.points, 0), end.farkle
            line = Line(
                before.turns,
                names[end.player],
                end.points,
                end.farkle,
                corrected=as_played.get(before.turns, outcome) != outcome,
                player=end.player,
                round=end.round,
                overshot=end.overshot,
                outright=end.outright,
                roll=end.roll,
                skipped=end.skipped,
            )
            lines.append(line)
            turns[line.turn] = line
    totals = dict.fromkeys(names, 0)
    for line in lines:
        line.total = totals[line.player] = totals[line.player] + line.points
    return lines


def _as_played(history: History) -> dict[int, tuple[int, bool]]:
    """What each corrected turn banked when it was played, and whether it was a farkle."""
    if history.rescored is history.played:
        return {}
    corrected = rewriting.corrections(history.played)
    return {
        before.turns: (max(after.ending.points, 0), after.ending.farkle)
        for before, _, after in history.played
        if after.turns > before.turns and after.ending and before.turns in corrected
    }
