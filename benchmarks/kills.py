"""Killing the box while it saves.

A process makes moves as fast as it can save them, and is killed at a random moment. Every move that
it had displayed must be there when it starts again. This tests the program, not the memory card:
no power is cut.
"""

import os
import random
import signal
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from benchmarks.report import Report
from scorer.box.outputs.output import Moment
from scorer.box.scorekeeper import Scorekeeper
from scorer.core import events
from scorer.core.history import History
from scorer.core.rules import Rules
from scorer.formats.codec import Saved
from scorer.store.games.journal import Journal

KILLS = 200


@dataclass
class Witness:
    """An output that tells the parent process, one byte each, about everything that it is shown."""

    pipe: int
    warning: str = ""

    def present(self, moment: Moment) -> None:
        os.write(self.pipe, b".")


def events_lost(kills: int, folder: Path) -> int:
    rng, path, stored, lost = random.Random(0), folder / "games.sqlite", 0, 0
    for _ in range(kills):
        reading, writing = os.pipe()
        if (child := os.fork()) == 0:
            try:
                _play(path, writing)
            finally:
                os._exit(1)
        os.close(writing)
        with os.fdopen(reading, "rb") as pipe:
            shown = len(pipe.read(1))
            time.sleep(rng.uniform(0, 0.03))
            os.kill(child, signal.SIGKILL)
            shown += len(pipe.read())
        assert os.waitpid(child, 0)[1] == signal.SIGKILL and shown
        journal = Journal(path)
        saved = journal.resume()
        assert not journal.news, "a kill must not pass for damage"
        now = len(saved.history.events) if saved else 0
        lost, stored = lost + max(stored + shown - now, 0), now
    return lost


def _play(path: Path, pipe: int) -> None:
    journal = Journal(path)
    start = journal.resume() or Saved(History.begin(["Ann"], Rules(target=1_000_000)))
    keeper = Scorekeeper(start, [Witness(pipe)], journal)
    while True:
        keeper.referee.play(events.Adjusted("Ann", 50))
        keeper.refresh(0)


if __name__ == "__main__":
    report, kills = Report(), int(sys.argv[1]) if sys.argv[1:] else KILLS
    with tempfile.TemporaryDirectory(dir=".") as scratch:
        missing = events_lost(kills, Path(scratch))
    report.line("kills", kills)
    report.line("moves that were displayed and then lost", missing, most=0)
    raise SystemExit(report.missed)
