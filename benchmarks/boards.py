"""Films through the whole box, as each Raspberry Pi would see them.

    python -m benchmarks.boards FOLDER

Each frame's CPU time is multiplied by the board's slowdown, and the frames that arrive meanwhile
are lost, as they are on a Pi. The camera's thread and the table's are charged to one core; only
the packing of frames for the recorder is left to another.
"""

import math
import statistics
import tempfile
import time
from argparse import ArgumentParser
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

import cv2

from benchmarks.film import Film
from benchmarks.yardstick import PUBLISHED, Yardstick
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
    slowdowns: list[float] = field(default_factory=list)
    gaps: list[float] = field(default_factory=list)  # seconds between frames, while dice move
    warnings: Counter[str] = field(default_factory=Counter)  # films in which each was shown


def play(film: Film, board_ms: float, yardstick: Yardstick, state: StateDir, tally: Tally) -> str:
    """Returns "clean", "asked" or "wrong"."""
    state.save_calibration(film.calibration)
    clock = SlowClock(film.start)
    settings = Settings(players=tuple(film.truth["scores"]), rules=Rules(entry=0))
    devices = Devices(MemoryDisplay(), lambda: film, speaker=MemorySpeaker(), clock=clock)
    box = MainLoop(settings, state, devices, serves_pages=False)
    assert box.camera
    job, meter, warnings = box.camera.thread.job, Meter(film.calibration.tray, None), set()

    def look() -> None:
        frame = film.read()
        meter.correction(frame)
        job.see(frame, taken_at)

    job.begin(film, Reader())
    box.step(0)
    measured_at = taken_at = film.start
    while taken_at < film.end + _LAST_WORD:
        if taken_at > measured_at + 2:
            measured_at = taken_at
            yardstick.measure()
        slowdown = yardstick.slowdown(board_ms)
        film.wind_to(taken_at)
        clock.now = taken_at
        clock.charge(slowdown, look)
        while film.presses and film.presses[0].t < clock.now:  # these beat the frame's reports
            box.press(film.presses.popleft())
        clock.charge(slowdown, lambda: box.step(0))
        gap = (math.floor((clock.now - taken_at) * FPS) + 1) / FPS
        taken_at += gap
        tally.slowdowns.append(slowdown)
        tally.gaps += [gap] if box.camera.busy else []
        warnings.add(box.keeper.view(clock.now).warning)
    tally.warnings.update(filter(None, warnings))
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
    yardstick, any_wrong = Yardstick(), False
    for board in arguments.board or PUBLISHED:
        tally, board_ms = Tally(), PUBLISHED[board] * arguments.margin
        for folder in films:
            with tempfile.TemporaryDirectory() as scratch:
                verdict = play(Film(folder), board_ms, yardstick, StateDir(Path(scratch)), tally)
            tally.verdicts[verdict] += 1
            if verdict != "clean":
                print(f"  {verdict}: {folder.name}", flush=True)
        counts = ", ".join(f"{tally.verdicts[kind]} {kind}" for kind in ("clean", "asked", "wrong"))
        print(
            f"{board}, {statistics.median(tally.slowdowns):.1f} times slower: {counts}.",
            f"While dice move it sees {1 / statistics.mean(tally.gaps):.1f} frames a second,",
            f"with gaps of up to {max(tally.gaps):.2f} s.",
            *(f'It said "{text}" in {count} films.' for text, count in tally.warnings.items()),
            flush=True,
        )
        any_wrong |= tally.verdicts["wrong"] > 0
    print(f"SqueezeNet took {statistics.median(yardstick.times):.1f} ms here.")
    return any_wrong


if __name__ == "__main__":
    raise SystemExit(main())
