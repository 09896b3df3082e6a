"""The running box: button latency, phones, memory over ten games, and start-up."""

import random
import socket
import sqlite3
import statistics
import tempfile
import threading
import time
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

import numpy as np
from PIL import Image

from benchmarks.report import Report, median_ms, megabytes
from hardware.standins import MemoryDisplay
from scorer.box.appliance import Appliance
from scorer.box.panel import Panel
from scorer.box.rehearsal import FrameBox
from scorer.box.replay import Replay
from scorer.box.settings import Settings
from scorer.core.rules import Rules
from scorer.sim.players import Evening, Tally, tidy
from scorer.sim.world import Move, World, frame_size
from scorer.store.journal import Journal
from scorer.store.recording import Shot
from scorer.store.state_dir import StateDir
from scorer.web.snapshot import Controls
from vision.arrays import Frame
from vision.calibration import Calibration
from vision.reader import Reader
from vision.render.tray import TrayPainter, sample_frame
from vision.watcher import Watcher

PHONES = 20
SETTINGS = Settings(phone=True, address="127.0.0.1", port=0, coach="coach", players=("A", "B", "C"))


@dataclass
class SignallingDisplay(MemoryDisplay):
    shown: threading.Event = field(default_factory=threading.Event)

    def show(self, image: Image.Image) -> None:
        self.shown.set()


class AlwaysReading:
    """A camera whose thread never leaves the reader: the worst case for the buttons."""

    def __init__(self) -> None:
        self._reader, self._frame = (
            Reader(),
            sample_frame([1, 2, 3, 4, 5, 5], np.random.default_rng(0)),
        )

    def read(self) -> Frame:
        self._reader.read(self._frame, 70)
        return self._frame

    def focus(self, dioptres: float | None) -> float | None:
        return None

    def close(self) -> None:
        pass


def buttons_and_phones(report: Report, state: StateDir) -> None:
    state.save_calibration(Calibration(70))
    display = SignallingDisplay()
    box = Appliance(SETTINGS, state, Panel(display), AlwaysReading)
    thread = threading.Thread(target=box.run)
    thread.start()
    time.sleep(2)
    assert box.phone.server
    phones = [
        socket.create_connection(("127.0.0.1", box.phone.server.port), 5) for _ in range(PHONES)
    ]
    for phone in phones:
        phone.sendall(b"GET /api/events HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n")
    on_screen, on_phones = [], []
    for bank in range(1, 41):
        box.change(None, partial(throw_a_straight, bank)).result()
        time.sleep(0.6)
        box.on_button("bank", True)
        time.sleep(0.05)
        display.shown.clear()
        began = time.perf_counter()
        box.on_button("bank", False)
        display.shown.wait(2)
        on_screen.append(time.perf_counter() - began)
        for phone in phones:
            seen = b""
            while f"P{bank} banks".encode() not in seen:
                seen = seen[-20:] + phone.recv(1 << 16)
        on_phones.append(time.perf_counter() - began)
    report.line(
        "Bank to screen, saved, during reads: median of 40",
        statistics.median(on_screen) * 1000,
        "ms",
    )
    report.line("  worst", max(on_screen) * 1000, "ms", 50)
    report.line(f"Bank to the last of {PHONES} phones: worst", max(on_phones) * 1000, "ms", 200)
    report.line("memory with the phones, camera and coach: peak", megabytes("VmHWM"), "MB", 200)
    for phone in phones:
        phone.close()
    box.stop()
    thread.join()


def throw_a_straight(number: int, table: Controls) -> None:
    table.new_game([f"P{number}", "B", "C"], Rules())
    table.referee.enter((1, 2, 3, 4, 5, 6))


class Remembering(Replay):
    """Feeds the box's recent history too, as its camera thread would."""

    def show(self, frame: Frame, now: float) -> None:
        assert isinstance(self.kiosk, Appliance)
        self.kiosk.receive(Shot.of(frame, now), now)
        super().show(frame, now)


def ten_games(report: Report, state: StateDir) -> None:
    box, world = Appliance(SETTINGS, state, Panel(MemoryDisplay()), None), World(random.Random(0))
    box.has_camera = True
    box.start()
    replay = Remembering(box, Watcher(Reader(), world.calibration(32)))
    table, used = FrameBox(replay, world, TrayPainter(frame_size(32), 32)), []
    for _ in range(10):
        table.do(Move(lift=tuple(world.dice)))
        box.new_game(["A", "B", "C"], Rules(target=1500))
        Evening(table, world, [tidy("slide")] * 3, Tally()).play()
        used.append(megabytes())
    box.close()
    report.line("memory after ten rendered games", used[-1], "MB", 200)
    report.line("  growth from the third game to the tenth", used[-1] - used[2], "MB", 5)


def start_up(report: Report, state: StateDir) -> None:
    def resume() -> None:
        with closing(Journal(state.games)) as journal:
            assert journal.resume()

    few = median_ms(resume)
    with closing(sqlite3.connect(state.games)) as database, database:
        (last,) = database.execute("SELECT max(id) FROM games").fetchone()
        for copy in range(last + 1, 10_001):
            columns = "started, start, at_table, scores, winner"
            database.execute(
                f"INSERT INTO games SELECT ?, {columns} FROM games WHERE id = ?", (copy, last)
            )
            database.execute(
                "INSERT INTO events SELECT ?, number, event FROM events WHERE game = ?",
                (copy, last),
            )
    report.line(f"resuming with {last} stored games", few, "ms")
    report.line("resuming with 10,000", median_ms(resume), "ms", round(2 * few, 2))


with tempfile.TemporaryDirectory(dir=".") as scratch:
    results = Report()
    buttons_and_phones(results, StateDir(Path(scratch) / "buttons"))
    ten_games(results, StateDir(Path(scratch) / "games"))
    start_up(results, StateDir(Path(scratch) / "games"))
raise SystemExit(results.missed)
