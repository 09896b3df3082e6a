"""Simulated players against the referee, as tray events."""

from benchmarks.report import Report
from scorer.box.rehearsal import rehearse
from scorer.core.rules import PRESETS, Rules
from scorer.sim.players import Tally
from vision.reader import Reader


def simulate(games: int, target: int, reader: Reader | None) -> Report:
    """That many games of tidy players, and as many of careless ones."""
    report = Report()
    for neat in (True, False):
        tally = Tally()
        for seed in range(games):
            rules = Rules.preset(list(PRESETS)[seed % len(PRESETS)], target=target)
            rehearse(5000 + seed + games * neat, rules, tally, neat, reader)
        print(f"{'tidy' if neat else 'careless'} players: {tally}")
        rate = 50 * tally.questions.total() / tally.turns
        report.line("  silent mis-scores", tally.wrong["silent"], "", 0)
        report.line("  questions in 50 turns", rate, "", 1 if neat else None)
    return report


if __name__ == "__main__":
    raise SystemExit(simulate(1000, 10_000, None).missed)
