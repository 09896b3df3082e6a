"""Games with no buttons.

Four simulated players at a square table play to 10,000, and touch a button only to answer a
question. It is rendered, and watched by the real reader, tracker and referee. A game is good if
every score is true and it needed three questions or fewer. In the other games two of the players
sit side by side, or people change seats before one turn in ten.
"""

import argparse
from pathlib import Path

import cv2

from benchmarks.report import Report
from scorer.core.rules import Rules
from scorer.lab.audit import Tally
from scorer.lab.evening import Kind, Seating, draw_evening
from scorer.lab.trials import Trial

TABLES = {
    "square": (Seating.SQUARE, 0.0),
    "side by side": (Seating.SIDE_BY_SIDE, 0.0),
    "changing seats": (Seating.SQUARE, 0.1),
}


def main() -> Report:
    parser = argparse.ArgumentParser()
    parser.add_argument("--games", type=int, default=10, help="at the square table")
    parser.add_argument("--others", type=int, default=2, help="games at each other table")
    parser.add_argument("--first", type=int, default=800_000, help="the first seed")
    parser.add_argument("--tapes", type=Path, default=Path("build/tapes"))
    options, report = parser.parse_args(), Report()
    for number, (name, (seating, moves)) in enumerate(TABLES.items()):
        first, tallies = options.first + 1000 * number, []
        for seed in range(first, first + (options.others if number else options.games)):
            evening = draw_evening(seed, Kind.BUTTONLESS, 4, seating, moves=moves)
            tallies.append(Tally())
            Trial(f"seats-{seed}", evening, rules=Rules(), tapes=options.tapes).play(tallies[-1])
            print(seed, dict(tallies[-1].questions), *tallies[-1].silent, flush=True)
        report.line(f"{name}: games", len(tallies))
        report.line(f"{name}: turns", sum(tally.turns for tally in tallies))
        report.line(f"{name}: wrong in silence", sum(len(t.silent) for t in tallies), most=0)
        report.line(f"{name}: a low keep out of sight", sum(t.unseen_keeps for t in tallies))
        report.line(f"{name}: questions", sum(tally.questions.total() for tally in tallies))
        if not number:
            report.line(f"{name}: good games", sum(map(good, tallies)), least=len(tallies))
    return report


def good(tally: Tally) -> bool:
    wrong = tally.silent or tally.unanswerable or tally.unseen_keeps
    return not wrong and tally.questions.total() <= 3


if __name__ == "__main__":
    cv2.setNumThreads(1)
    raise SystemExit(main().missed)
