"""Simulated evenings.

Simulated players act out eight turns at each table, with two to eight seats. It is rendered, and
watched by the real reader, tracker and referee. The players know the true score, and answer
truthfully. Tidy ones have no quirks and a quiet room. Lively ones have quirks, in any room, and
careless ones also forget presses, lose dice and suffer power cuts. The weights were fitted on
other seeds. A keep that was made inside the hand, where no camera could see it, is counted apart.

The last rows are the curve of questions against silent errors, over all the tables: the box asks
when the chance of a wrong score is above the threshold.
"""

import argparse
from pathlib import Path

import cv2

from benchmarks.report import Report
from scorer.lab.audit import Tally
from scorer.lab.evening import Kind, draw_evening
from scorer.lab.fit import GUESSES
from scorer.lab.trials import Trial
from scorer.referee.disputes import DOUBT
from scorer.referee.signs import WEIGHTS
from vision.infer.signs import Weights

MOST_QUESTIONS = {Kind.TIDY: 1, Kind.LIVELY: None, Kind.CARELESS: 3}  # in 50 turns
THRESHOLDS = (0.005, 0.015, DOUBT, 0.12, 0.3, 1)


def played(trials: list[Trial], weights: Weights = WEIGHTS, doubt: float = DOUBT) -> Tally:
    tally = Tally()
    for trial in trials:
        trial.play(tally, weights, doubt)
    return tally


def main() -> Report:
    parser = argparse.ArgumentParser()
    parser.add_argument("--tables", type=int, default=42, help="of each kind of player")
    parser.add_argument("--first", type=int, default=700_000, help="the first seed")
    parser.add_argument("--tapes", type=Path, default=Path("build/tapes"))
    options, report, everyone = parser.parse_args(), Report(), []
    seeds = range(options.first, options.first + options.tables * len(MOST_QUESTIONS))
    for number, (kind, most) in enumerate(MOST_QUESTIONS.items()):
        trials = [
            Trial(f"{kind}-{seed}", draw_evening(seed, kind), turns=8, tapes=options.tapes)
            for seed in seeds[number :: len(MOST_QUESTIONS)]
        ]
        tally = played(trials)
        report.line(f"{kind} players: turns", tally.turns)
        report.line(f"{kind}: wrong in silence", len(tally.silent), most=0)
        report.line(f"{kind}: a question had no true answer", len(tally.unanswerable), most=0)
        report.line(f"{kind}: a low keep was made out of sight", tally.unseen_keeps)
        report.line(f"{kind}: questions in 50 turns", tally.rate, most=most)
        print(*tally.silent[:2], *tally.unanswerable[:1], sep="\n")
        everyone += trials
    points = {"weights set by hand": played(everyone, GUESSES)}
    for doubt in THRESHOLDS:
        chosen = " (chosen)" * (doubt == DOUBT)
        points[f"fitted, threshold {100 * doubt:g} %{chosen}"] = played(everyone, doubt=doubt)
    for name, tally in points.items():
        report.line(f"{name}: questions in 50 turns", tally.rate)
        report.line(f"{name}: wrong in silence", len(tally.silent))
    return report


if __name__ == "__main__":
    cv2.setNumThreads(1)
    raise SystemExit(main().missed)
