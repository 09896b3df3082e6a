"""What many games say about each player, and about the dice."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from scorer.core import events, names
from scorer.core.history import History
from scorer.core.sheet import score_sheet

ENOUGH_DICE = 120  # twenty of each face; fewer would show only grossly loaded dice
SUSPICIOUS = 0.01


@dataclass
class Record:
    games: int = 0
    wins: int = 0
    turns: int = 0
    farkles: int = 0
    best_turn: int = 0


@dataclass(frozen=True)
class Fairness:
    counts: list[int]
    chi_square: float | None
    p_value: float | None
    verdict: str


def records(games: Iterable[History]) -> tuple[dict[str, Record], Fairness]:
    """By name, as last spelled. A finished game counts for all who stayed, or left after a turn."""
    players: dict[str, Record] = defaultdict(Record)
    spelled: dict[str, str] = {}
    faces: Counter[int] = Counter()
    for game in games:
        state = game.state
        turns = [line for line in score_sheet(game) if line.turn is not None]
        finished = list(state.scores) if state.winner else []
        took_part = {names.key(name): name for name in (*finished, *(t.name for t in turns))}
        spelled |= took_part
        if state.winner:
            for key in took_part:
                players[key].games += 1
            players[names.key(state.winner)].wins += 1
        for line in turns:
            record = players[names.key(line.name)]
            record.turns += 1
            record.farkles += line.farkle
            record.best_turn = max(record.best_turn, line.points)
        rolls = (event for _, event, _ in game.played if isinstance(event, events.Rolled))
        faces.update(face for roll in rolls for face in roll.faces)
    by_name = {name: players[key] for key, name in spelled.items()}
    return by_name, fairness([faces[face] for face in range(1, 7)])


def fairness(counts: list[int]) -> Fairness:
    thrown = sum(counts)
    if thrown < ENOUGH_DICE:
        return Fairness(
            counts, None, None, f"Too few to tell: {thrown} of {ENOUGH_DICE} dice needed"
        )
    x = sum((count - thrown / 6) ** 2 for count in counts) / (thrown / 6)
    # The chi-square tail for five degrees of freedom has this closed form.
    p = math.erfc(math.sqrt(x / 2)) + math.sqrt(2 * x / math.pi) * math.exp(-x / 2) * (1 + x / 3)
    if p >= SUSPICIOUS:
        return Fairness(counts, x, p, f"No sign of unfair dice in {thrown:,} thrown")
    rarity = 10 ** min(int(-math.log10(max(p, 1e-9))), 6)
    verdict = f"These dice look uneven in {thrown:,} thrown: fair dice would "
    return Fairness(counts, x, p, verdict + f"less than once in {rarity:,} tries")
