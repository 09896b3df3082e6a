"""Long games, and many of them.

Two scripted players play one very long game, whose story is then worked out as it is for Past
games. Then thousands of ordinary games are stored and exported. Times are processor time.
"""

import random
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from benchmarks.report import Report
from scorer.coach import story
from scorer.coach.advice import Coach
from scorer.core import events, moves
from scorer.core.history import History
from scorer.core.rules import Rules
from scorer.formats.codec import Saved
from scorer.store.games.archive import Archive
from scorer.store.games.journal import Journal
from scorer.web.exports import csv_parts

TURNS, GAMES, DISTINCT_GAMES = 2000, 5000, 250
MOST_FOR_STORY, MOST_FOR_CSV = 2.6, 9.4  # seconds


def played(rng: random.Random, rules: Rules, turns: int = TURNS) -> History:
    """Two players who keep the most, and bank from 350 with three dice left or fewer."""
    start = History.begin(["Ann", "Ben"], rules)
    state, happened = start.state, []
    while not state.winner and state.turns < turns:
        keep = state.keep
        step: list[events.Move] = []
        if keep and keep.next <= 3 and state.turn_total >= max(350, state.least_bank):
            step.append(events.Banked(keep.dice))
        else:
            if keep:
                step.append(events.Kept(keep.dice))
            faces = rng.choices(range(1, 7), k=keep.next if keep else rules.dice)
            step.append(events.Rolled(tuple(sorted(faces))))
        for event in step:
            state = moves.apply(state, event)
        happened += step
    return start.then(*happened)


def processor_seconds(work: Callable[[], object]) -> float:
    began = time.process_time()
    work()
    return time.process_time() - began


def main() -> bool:
    report, rng = Report(), random.Random(0)
    long = played(rng, Rules(target=1_000_000))
    taken = processor_seconds(lambda: story.tell(long, Coach(long.state.rules)))
    report.line(
        f"telling the story of a {long.state.turns:,}-turn game", taken, "s", MOST_FOR_STORY
    )
    taken = processor_seconds(lambda: long.then(events.Corrected(0, 1234)))
    report.line("correcting the first turn of that game", taken * 1000, "ms")

    games = [played(rng, Rules()) for _ in range(DISTINCT_GAMES)]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "games.sqlite"
        journal = Journal(path)
        for number in range(GAMES):
            journal.begin_game()
            journal.save(Saved(games[number % DISTINCT_GAMES]))
        journal.close()
        parts = csv_parts(Archive(path), for_excel=False)
        taken = processor_seconds(lambda: sum(map(len, parts)))
    report.line(f"exporting {GAMES:,} games as CSV", taken, "s", MOST_FOR_CSV)
    return report.missed


if __name__ == "__main__":
    raise SystemExit(main())
