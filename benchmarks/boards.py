"""Films as each Raspberry Pi would see them

These are estimates: no Pi was used. `python -m benchmarks.boards FOLDER` plays rendered films,
scaled to 1280 pixels, through the whole box. Each frame's CPU time is multiplied by the board's
slowdown, frames wait in the camera's queue meanwhile, and those that wait too long are lost. The
camera's thread and the table's are charged to one core.

The slowdown is a weighted mean for networks, arrays and plain Python, each from a published time on
a Pi against the same job on this computer; `benchmarks/yardstick.py` gives the sources. The three
are printed, and the truth may lie anywhere between them.
"""

import math
import statistics
import tempfile
import time
from argparse import ArgumentParser
from collections import Counter, deque
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

import cv2

from benchmarks.film import Film
from benchmarks.report import Report
from benchmarks.yardstick import PUBLISHED, Yardstick
from hardware.arrivals import BACKLOG
from hardware.exposure import Meter
from hardware.protocols import FPS
from hardware.standins import MemoryDisplay, MemorySpeaker
from scorer.box.loop import Devices, MainLoop
from scorer.box.settings.settings import Settings
from scorer.core.rules import Rules
from scorer.store.state_dir import StateDir
from vision.read.reader import Reader

_LAST_WORD = 8.0  # seconds after the film, for any question that is still due


class SlowClock:
    """Stands still, except during `charge`, when it runs at a multiple of the CPU time used."""

    def __init__(self, now: float) -> None:
        self.now, self._rate, self._since = now, 0.0, 0.0

    def __call__(self) -> float:
        return self.now + self._rate * (time.thread_time() - self._since)

    def charge(self, slowdown: float, work: Callable[[], None]) -> None:
        self._rate, self._since = slowdown, time.thread_time()
        work()
        self.now, self._rate = self(), 0.0


@dataclass
class Tally:
    verdicts: Counter[str] = field(default_factory=Counter)
    frames: int = 0
    lost: int = 0
    behind: list[float] = field(default_factory=list)  # seconds, as each throw comes to rest


def play(film: Film, slowdown: float, state: StateDir, tally: Tally) -> str:
    """Returns "clean", "asked" or "wrong"."""
    state.save_calibration(film.calibration)
    clock = SlowClock(film.start)
    settings = Settings(players=tuple(film.truth["scores"]), rules=Rules(entry=0))
    devices = Devices(MemoryDisplay(), lambda: film, speaker=MemorySpeaker(), clock=clock)
    box = MainLoop(settings, state, devices, serves_pages=False)
    assert box.camera
    job, meter = box.camera.thread.job, Meter(film.calibration.tray, None)
    rests = deque(throw["t"] for throw in film.truth["throws"])

    def look() -> None:
        meter.correction(frame)
        job.see(frame, taken_at)

    job.begin(film, Reader())
    box.step(0)
    taken_at = film.start
    while taken_at < film.end + _LAST_WORD:
        film.wind_to(taken_at)
        frame, clock.now = film.read(), max(clock.now, taken_at)
        while film.presses and film.presses[0].t < taken_at:  # held until their frames are seen
            box.press(film.presses.popleft())
        clock.charge(slowdown, look)
        clock.charge(slowdown, lambda: box.step(0))
        if rests and rests[0] <= taken_at:
            tally.behind.append(clock.now - rests.popleft())
        lost = max(math.ceil((clock.now - BACKLOG - taken_at) * FPS) - 1, 0)
        taken_at += (1 + lost) / FPS
        tally.frames, tally.lost = tally.frames + 1 + lost, tally.lost + lost
    game, asked = box.keeper.referee.history.state, box.keeper.questions
    in_hand = game.carried or box.keeper.referee.selection
    box.close()
    scores = {player.name: player.score for player in game.players}
    right = (scores, game.player.name) == (film.truth["scores"], film.truth["player"])
    return "asked" if asked else "clean" if right and not in_hand else "wrong"


def main() -> int:
    parser = ArgumentParser(prog="python -m benchmarks.boards")
    parser.add_argument("folder", type=Path, help="holds a folder for each film")
    parser.add_argument("--only", default="*", help="a pattern of names")
    parser.add_argument("--board", action="append", choices=PUBLISHED, help="default: all")
    parser.add_argument("--margin", type=float, default=1, help="makes each board this much slower")
    arguments = parser.parse_args()
    films = sorted(path.parent for path in arguments.folder.glob(f"{arguments.only}/truth.json"))
    if not films:
        parser.error(f"no films in {arguments.folder}")
    cv2.setNumThreads(1)
    yardstick, report = Yardstick(), Report()
    for board in arguments.board or PUBLISHED:
        tally = Tally()
        for folder in films:
            yardstick.measure()
            slowdown = yardstick.slowdown(board) * arguments.margin
            with tempfile.TemporaryDirectory() as scratch:
                verdict = play(Film(folder), slowdown, StateDir(Path(scratch)), tally)
            tally.verdicts[verdict] += 1
            if verdict != "clean":
                print(f"  {verdict}: {folder.name}", flush=True)
        report.line(f"{board}: times slower than this computer", slowdown, "x")
        for kind, times in yardstick.slowdowns(board).items():
            report.line(f"{board}: the same by {kind} alone", times, "x")
        report.line(f"{board}: frames lost", 100 * tally.lost / tally.frames, "%")
        report.line(f"{board}: median delay of a throw", statistics.median(tally.behind), "s")
        report.line(f"{board}: longest delay of a throw", max(tally.behind), "s", 1)
        report.line(f"{board}: clean films of {len(films)}", tally.verdicts["clean"])
        report.line(f"{board}: films wrong with no question", tally.verdicts["wrong"], "", 0)
    return report.missed


if __name__ == "__main__":
    raise SystemExit(main())
