"""How soon the box answers a button

The running box banks 40 times with the voice on and 40 with it off, while its camera's thread reads
dice and 20 phones watch. Each time is from the button's release, so saving is included.
"""

import os
import queue
import socket
import statistics
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

import numpy as np
from PIL import Image

from benchmarks.report import Report, megabytes
from hardware.speech import Espeak
from hardware.standins import MemoryDisplay
from scorer.box.loop import Devices, MainLoop
from scorer.box.settings.settings import Settings
from scorer.core.rules import Rules
from scorer.store.state_dir import StateDir
from scorer.web.snapshot import Controls
from vision.arrays import Frame
from vision.calibrate.calibration import Calibration
from vision.lab.render.tray import sample_frame
from vision.read.reader import Reader

PHONES = 20
BANKS = 40
PLAYERS = ("A", "B", "C")
SETTINGS = Settings(
    phone=True, address="127.0.0.1", port=0, coach="coach", voice="turns", players=PLAYERS
)


@dataclass
class SignallingDisplay(MemoryDisplay):
    shown: threading.Event = field(default_factory=threading.Event)

    def show(self, image: Image.Image) -> None:
        self.shown.set()


class AlwaysReading:
    """A camera whose thread never leaves the reader: the worst case for the buttons."""

    def __init__(self) -> None:
        self._reader = Reader()
        self._frame = sample_frame([1, 2, 3, 4, 5, 5], np.random.default_rng(0))

    def read(self) -> Frame:
        self._reader.read(self._frame, 70)
        return self._frame

    def close(self) -> None:
        pass


class Loudspeaker:
    """A pipe that ALSA plays into. It notes when each call first makes a sound."""

    def __init__(self, path: Path) -> None:
        os.mkfifo(path)
        self.device = f"file:FILE={path},FORMAT=raw"
        self.onsets: queue.SimpleQueue[float] = queue.SimpleQueue()
        self._path = path
        threading.Thread(target=self._listen, daemon=True).start()

    def _listen(self) -> None:
        while True:
            with self._path.open("rb", buffering=0) as pipe:
                silent = True
                while chunk := pipe.read(4096):
                    if silent and any(chunk):
                        self.onsets.put(time.perf_counter())
                        silent = False


@contextmanager
def running(loop: MainLoop) -> Iterator[MainLoop]:
    thread = threading.Thread(target=loop.run)
    thread.start()
    try:
        loop.call(lambda: None).result()
        yield loop
    finally:
        loop.stop()
        thread.join()


def buttons_speech_and_phones(report: Report, state: StateDir) -> None:
    state.save_calibration(Calibration(70))
    display, loudspeaker = SignallingDisplay(), Loudspeaker(state.folder / "speaker")
    speaker = Espeak(loudspeaker.device)
    devices = Devices(display, AlwaysReading, speaker=speaker)
    with closing(speaker), running(MainLoop(SETTINGS, state, devices)) as box:
        time.sleep(2)
        assert box.pages.server
        address = "127.0.0.1", box.pages.server.port
        phones = [socket.create_connection(address, 5) for _ in range(PHONES)]
        for phone in phones:
            phone.sendall(b"GET /api/events HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n")
        on_screen: dict[str, list[float]] = {"turns": [], "off": []}
        on_phones, aloud = [], []
        for number in range(2 * BANKS):
            level = "off" if number % 2 else "turns"
            box.call(partial(setattr, box.preferences, "voice", level))
            box.remote.change(None, partial(throw_three_ones, number)).result()
            time.sleep(0.3)
            box.on_button("bank", True)
            time.sleep(0.05)
            display.shown.clear()
            began = time.perf_counter()
            box.on_button("bank", False)
            assert display.shown.wait(5)
            on_screen[level].append(1000 * (time.perf_counter() - began))
            for phone in phones:
                wait_for(phone, f"P{number} banks".encode())
            on_phones.append(1000 * (time.perf_counter() - began))
            if level == "turns":
                aloud.append(1000 * (loudspeaker.onsets.get(timeout=5) - began))
        for phone in phones:
            phone.close()
    speaking, silent = map(statistics.median, on_screen.values())
    report.line(f"Bank to screen, saved, during reads: median of {BANKS}", speaking, "ms")
    report.line("  worst", max(on_screen["turns"]), "ms", 50)
    report.line("  more than with the voice off", speaking - silent, "ms", 5)
    report.line("Bank to its call's first sound at ALSA: median", statistics.median(aloud), "ms")
    report.line("  worst", max(aloud), "ms", 150)
    report.line(f"Bank to the last of {PHONES} phones: worst", max(on_phones), "ms", 200)
    report.line("memory with the phones, camera and coach: peak", megabytes("VmHWM"), "MB", 200)


def throw_three_ones(number: int, table: Controls) -> None:
    table.new_game([f"P{number}", "B", "C"], Rules())
    table.referee.enter((1, 1, 1, 2, 3, 4))


def wait_for(phone: socket.socket, words: bytes) -> None:
    seen = b""
    while words not in seen:
        seen = seen[-len(words) :] + phone.recv(1 << 16)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(dir=".") as scratch:  # on the disk, as /tmp may be memory
        results = Report()
        buttons_speech_and_phones(results, StateDir(Path(scratch).absolute()))
    raise SystemExit(results.missed)
