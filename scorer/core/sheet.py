"""The score sheet: a game's finished turns, under the players' present names."""

from dataclasses import dataclass, replace

from scorer.core import events
from scorer.core.history import History


@dataclass(frozen=True)
class Line:
    turn: int | None  # counted from 0; None for an adjustment that belongs to no turn
    name: str
    points: int
    farkle: bool = False
    corrected: bool = False
    total: int = 0


def score_sheet(history: History) -> list[Line]:
    lines: list[Line] = []
    for before, event, after in history.steps():
        if after.turns > before.turns and after.ending:
            ending = after.ending
            lines.append(Line(before.turns, ending.name, ending.points, ending.farkle))
        elif isinstance(event, events.Renamed):
            to = after.players[before.seat_of(event.name)].name
            lines = [replace(line, name=to) if line.name == event.name else line for line in lines]
        elif isinstance(event, events.Adjusted) and event.turn is None:
            lines.append(Line(None, event.name, event.points, corrected=True))
        elif isinstance(event, events.Adjusted):
            lines = [
                Line(line.turn, line.name, line.points + event.points, corrected=True)
                if line.turn == event.turn
                else line
                for line in lines
            ]
        elif isinstance(event, events.Joined):  # someone who comes back starts from nothing
            name = after.players[-1].name
            if earlier := sum(line.points for line in lines if line.name == name):
                lines.append(Line(None, name, -earlier, corrected=True))
    totals: dict[str, int] = {}
    for index, line in enumerate(lines):
        totals[line.name] = totals.get(line.name, 0) + line.points
        lines[index] = replace(line, total=totals[line.name])
    return lines
