"""Simulated players against the referee, as tray events and through rendered frames."""

from benchmarks.report import Report
from scorer.box.rehearsal import rehearse
from scorer.core.rules import PRESETS, Rules
from scorer.sim.players import Tally
from vision.reader import Reader

report = Report()
for title, games, target, reader in (
    ("events", 1000, 10_000, None),
    ("frames", 10, 2000, Reader()),
):
    for neat in (True, False):
        tally = Tally()
        for seed in range(games):
            rules = Rules.preset(list(PRESETS)[seed % len(PRESETS)], target=target)
            rehearse(5000 + seed + games * neat, rules, tally, neat, reader)
        print(f"{'tidy' if neat else 'careless'} players, as {title}: {tally}")
        report.line("  silent mis-scores", tally.wrong["silent"], "", 0)
        report.line(
            "  questions in 50 turns",
            50 * tally.questions.total() / tally.turns,
            "",
            1 if neat else None,
        )
raise SystemExit(report.missed)
