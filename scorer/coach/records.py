"""What many games say about each player, and about the dice."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from scorer.coach import solo
from scorer.core import events, names, sheet_names
from scorer.core.computer import Level
from scorer.core.history import History
from scorer.core.rules import Rules
from scorer.core.sheet import Line, score_sheet
from scorer.core.state import Player, State
from scorer.core.words import tr

ENOUGH_DICE = 120  # twenty of each face; fewer would show only grossly loaded dice
SUSPICIOUS = 0.01


@dataclass
class Results:
    games: int = 0
    wins: int = 0


@dataclass
class Alone:
    """One player's finished races on one set of rules."""

    sheet: str
    target: int
    games: int = 0
    best: int | None = None  # the fewest turns


@dataclass
class Record(Results):
    """Its own games and wins are those among people."""

    turns: int = 0
    farkles: int = 0
    best_turn: int = 0
    against: dict[Level, Results] = field(default_factory=dict)  # by the strongest at the table
    alone: list[Alone] = field(default_factory=list)


@dataclass(frozen=True)
class Fairness:
    counts: list[int]
    chi_square: float | None
    p_value: float | None
    verdict: str


def records(games: Iterable[History]) -> tuple[dict[str, Record], Fairness]:
    """Of people, by name as last spelled. What a computer did in their seat is not theirs."""
    players: dict[str, Record] = defaultdict(Record)
    races: dict[tuple[str, Rules], Alone] = {}
    spelled: dict[str, str] = {}
    faces: Counter[int] = Counter()
    for game in games:
        state, moves = game.state, [s for s in game.played if isinstance(s[1], events.Move)]
        for before, event, _ in moves:
            if isinstance(event, events.Rolled) and not before.player.draws:
                faces.update(event.faces)
        if not (state.winner or state.rounds_done):
            continue  # it never got past its first round, so it was only a trial
        automated = {before.turns for before, _, _ in moves if before.player.computer}
        turns = [line for line in score_sheet(game) if line.turn is not None and not line.skipped]
        for line in (line for line in turns if line.turn not in automated):
            spelled[key := names.key(line.name)] = line.name
            _count_turn(players[key], line)
        computers = _computers([*state.players, *(before.player for before, _, _ in moves)])
        for key, name in _finishers(state, turns, computers).items():
            spelled[key], record = name, players[key]
            if solo.is_alone(state):
                _count_race(record, races.setdefault((key, state.rules), _race(state.rules)), game)
            elif not solo.has_no_rival(state):
                level = max(computers.values(), key=list(Level).index, default=None)
                results = record.against.setdefault(level, Results()) if level else record
                results.games += 1
                results.wins += key == names.key(state.winner or "") and not state.drawn
    by_name = {name: players[key] for key, name in spelled.items()}
    return by_name, fairness([faces[face] for face in range(1, 7)])


def _computers(players: Iterable[Player]) -> dict[int, Level]:
    return {player.id: player.computer.level for player in players if player.computer}


def _finishers(state: State, turns: list[Line], computers: dict[int, Level]) -> dict[str, str]:
    """The people for whom a finished game counts: all who stayed, or left after a turn."""
    took_part = {line.player for line in turns} | {player.id for player in state.players}
    people = (p for p in state.everyone if state.winner and p.id in took_part - set(computers))
    return {names.key(player.name): player.name for player in people}


def _count_turn(record: Record, line: Line) -> None:
    record.turns += 1
    record.farkles += line.farkle
    record.best_turn = max(record.best_turn, line.points)


def _race(rules: Rules) -> Alone:
    return Alone(sheet_names.title(sheet_names.called(rules)), rules.target)


def _count_race(record: Record, race: Alone, game: History) -> None:
    if not race.games:
        record.alone.append(race)
    race.games += 1
    race.best = min(filter(None, [race.best, solo.finished_in(game)]), default=None)


def fairness(counts: list[int]) -> Fairness:
    thrown = sum(counts)
    if thrown < ENOUGH_DICE:
        verdict = tr(
            "Too few to tell: {thrown} of {enough} dice needed", thrown=thrown, enough=ENOUGH_DICE
        )
        return Fairness(counts, None, None, verdict)
    x = sum((count - thrown / 6) ** 2 for count in counts) / (thrown / 6)
    # The chi-square tail for five degrees of freedom has this closed form.
    p = math.erfc(math.sqrt(x / 2)) + math.sqrt(2 * x / math.pi) * math.exp(-x / 2) * (1 + x / 3)
    if p >= SUSPICIOUS:
        return Fairness(
            counts, x, p, tr("No sign of unfair dice in {thrown} thrown", thrown=thrown)
        )
    verdict = tr(
        "These dice look uneven. In {thrown} thrown, {most} came up most and {least} least,"
        " by more than luck is likely to explain",
        thrown=thrown,
        most=counts.index(max(counts)) + 1,
        least=counts.index(min(counts)) + 1,
    )
    return Fairness(counts, x, p, verdict)
