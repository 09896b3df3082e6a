"""A long evening.

A running box is shown one short rendered game ten times over, and its memory is measured. It then
saves a turn and zips it. Last, the box's start is timed with a few games stored, and with 10,000.
"""

import multiprocessing
import tempfile
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path

from benchmarks.box import PLAYERS, SETTINGS, running
from benchmarks.report import Report, median_ms, megabytes, seconds
from hardware.standins import MemoryDisplay
from scorer.box.loop import Devices, MainLoop
from scorer.core.history import History
from scorer.core.rules import Rules
from scorer.formats.codec import Saved
from scorer.lab.camera import Exposure, FilmCamera
from scorer.lab.play import Play
from scorer.store.games import database
from scorer.store.games.journal import Journal
from scorer.store.recordings.recording import (
    Press,
    Recording,
    RecordingWriter,
    Shot,
    read_recording,
)
from scorer.store.state_dir import StateDir
from vision.arrays import Frame

GAMES = 10
STORED_GAMES = 10_000


def film_a_game(folder: Path) -> None:
    """Two turns to a winner, with frames of about a Pi camera's size."""
    play, camera = Play(), FilmCamera(die_px=72, table=2)
    play.throw("111346")
    play.slide("111")
    play.press("roll")
    play.lift("346")
    play.throw("125")
    play.press("bank")
    play.lift()
    play.throw("223466")
    play.lift()
    writer = RecordingWriter(folder, camera.calibration, Saved(History.begin(PLAYERS, Rules())))
    for cue in camera.film(play.take()):
        if isinstance(cue, Exposure):
            writer.add(Shot.of(cue.frame, cue.t))
        elif isinstance(cue, Press):
            writer.add(cue)


class TenGames:
    """A camera that shows one recorded game ten times, and presses its buttons on its clock."""

    def __init__(self, recording: Recording) -> None:
        self.now = 0.0
        self.memory: list[float] = []  # after each game
        self.finished = threading.Event()
        self._recording = recording
        self._frames: Iterator[Frame] = iter(())

    def begin(self, box: MainLoop) -> None:
        self._frames = self._film(box)

    def read(self) -> Frame:
        return next(self._frames)

    def close(self) -> None:
        pass

    def _film(self, box: MainLoop) -> Iterator[Frame]:
        for _ in range(GAMES):
            box.call(partial(box.keeper.new_game, PLAYERS[:2], Rules(target=1000))).result()
            began = self.now + 1
            for event in self._recording.events:
                box.call(lambda: None).result()  # the film must not run ahead of the table
                self.now = began + event.t
                if isinstance(event, Press):
                    box.call(partial(box.press, replace(event, t=self.now))).result()
                else:
                    frame = event.load()
                    yield frame
            self.memory.append(megabytes())
        self.finished.set()
        while True:
            time.sleep(0.1)
            yield frame


def ten_games(report: Report, state: StateDir) -> None:
    # The renderer needs more memory than the box, so it gets a process of its own.
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as elsewhere:
        elsewhere.submit(film_a_game, state.folder / "film").result()
    recording = read_recording(state.folder / "film")
    state.save_calibration(recording.calibration)
    camera = TenGames(recording)
    devices = Devices(MemoryDisplay(), lambda: camera, clock=lambda: camera.now)
    box = MainLoop(SETTINGS, state, devices)
    camera.begin(box)
    with running(box):
        assert camera.finished.wait(1200)
        playing = megabytes("VmHWM")
        box.remote.change(None, lambda table: table.save_turn()).result()
        zipped = len(box.remote.report_zip()) / 2**20
    won = sum(game.winner is not None for game in box.library.archive.summaries())
    report.line(f"filmed games that did not reach their winner, of {GAMES}", GAMES - won, "", 0)
    report.line("peak memory while playing them", playing, "MB", 200)
    growth = camera.memory[-1] - camera.memory[2]
    report.line("growth in memory from the third game to the last", growth, "MB", 5)
    report.line(f"peak memory while zipping a {zipped:.0f} MB turn", megabytes("VmHWM"), "MB", 200)


def start_up(report: Report, state: StateDir) -> None:
    def resume() -> None:
        assert Journal(state.games).resume()

    few = median_ms(resume)
    with database.opened(state.games) as games, games.transaction():
        last = games.row(max(games.contents().games))
        for copy in range(last.id + 1, STORED_GAMES + 1):
            games.put(replace(last, id=copy))
        games.set_contents(games.contents().with_games(range(1, STORED_GAMES + 1)))
    report.line(f"resuming with {last.id} stored games", few, "ms")
    copying = seconds(resume)
    # This grows with the file, because every page of it is checked for damage.
    report.line(f"resuming with {STORED_GAMES:,} stored games", median_ms(resume), "ms", 100)
    report.line("the same, when the weekly spare copy is due", copying * 1000, "ms")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(dir=".") as scratch:
        results, stored = Report(), StateDir(Path(scratch).absolute())
        ten_games(results, stored)
        start_up(results, stored)
    raise SystemExit(results.missed)
