"""Kills a playing kiosk at random moments, and checks that what it last displayed was saved."""

import os
import random
import signal
import tempfile
import time
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from PIL import Image

from hardware.standins import MemoryDisplay
from scorer.box.kiosk import Kiosk
from scorer.box.panel import Panel
from scorer.core import events
from scorer.core.history import History
from scorer.core.rules import Rules
from scorer.store.codec import Saved
from scorer.store.journal import Journal
from scorer.table import corrections


@dataclass
class Witness(MemoryDisplay):
    """Tells the parent, one byte each, about every image that reaches the display."""

    pipe: int = -1

    def show(self, image: Image.Image) -> None:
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
        with closing(Journal(path)) as journal:
            saved = journal.resume()
        now = len(saved.history.events) if saved else 0
        lost, stored = lost + max(stored + shown - now, 0), now
    return lost


def _play(path: Path, pipe: int) -> None:
    journal = Journal(path)
    start = journal.resume() or Saved(History.begin(["Ann"], Rules(target=1_000_000)))
    kiosk = Kiosk(start, Panel(Witness(pipe=pipe)), journal)
    while True:
        corrections.play(kiosk.referee, events.Adjusted("Ann", 50), "")
        kiosk.refresh(0)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(dir=".") as scratch:
        missing = events_lost(200, Path(scratch))
    print(f"200 kills: {missing} confirmed events lost")
    raise SystemExit(bool(missing))
