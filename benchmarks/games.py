"""Simulated players against the referee, with no pixels.

`python -m benchmarks.games --story SEED` prints all that happened in one game.
"""

import argparse
from pathlib import Path

from benchmarks.report import Report
from scorer.core.rules import PRESETS, Rules
from scorer.lab.audit import Tally
from scorer.lab.rehearsal import FilmedRehearsal, rehearse
from scorer.lab.tapes import read_tape, write_tape
from vision.read.reader import Reader


def main(games: int, target: int, reader: Reader | None) -> bool:
    """Players are careless in games with an odd seed. Returns whether a target was missed."""
    parser = argparse.ArgumentParser()
    parser.add_argument("--games", type=int, default=games, help="of each kind of player")
    parser.add_argument("--first", type=int, default=700_000, help="the first seed")
    parser.add_argument("--story", type=int, metavar="SEED", help="tell one game, and stop")
    parser.add_argument("--noise", type=float, default=0.0, help="the chance of each fault")
    parser.add_argument("--tapes", type=Path, help="keep the episodes here, and film no game twice")
    options = parser.parse_args()

    def play(seed: int, tally: Tally) -> str:
        rules = Rules.preset(list(PRESETS)[seed // 2 % len(PRESETS)], target=target)
        path = options.tapes and options.tapes / f"game-{seed}.jsonl.gz"
        tape = read_tape(path) if path and path.exists() else None
        table = rehearse(seed, rules, tally, seed % 2 == 1, reader, tape, options.noise)
        if path and isinstance(table, FilmedRehearsal):
            write_tape(path, table.tape)
        return table.story() if options.story is not None else ""

    if options.story is not None:
        print(play(options.story, Tally()))
        return False
    tidy, careless = Tally(), Tally()
    for seed in range(options.first, options.first + 2 * options.games):
        play(seed, careless if seed % 2 else tidy)
    report = Report()
    _summarise(report, "Tidy", tidy, most_questions=None if options.noise else 1)
    _summarise(report, "Careless", careless, most_questions=None)
    return report.missed


def _summarise(report: Report, players: str, tally: Tally, most_questions: int | None) -> None:
    print(f"{players} players: {tally.games:,} games, {tally.turns:,} turns")
    report.line("  turns mis-scored in silence", len(tally.silent), "", 0)
    report.line("  turns with a question that had no true answer", len(tally.unanswerable))
    report.line("  turns with a low keep made out of sight", tally.unseen_keeps)
    rate = 50 * tally.questions.total() / tally.turns
    report.line("  questions in 50 turns", rate, "", most_questions)
    for topic, count in tally.questions.most_common():
        print(f"    {topic}: {count:,}")
    for story in tally.silent[:3] + tally.unanswerable[:1]:
        print(story)


if __name__ == "__main__":
    raise SystemExit(main(150, 10_000, None))
