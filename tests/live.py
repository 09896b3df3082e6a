"""An appliance running on its own thread, with a scripted camera."""

import threading
import time
from contextlib import contextmanager
from dataclasses import replace

import cv2

from hardware.standins import MemoryDisplay
from scorer.box.appliance import Appliance
from scorer.box.panel import Panel
from scorer.box.settings import Settings
from scorer.store.state_dir import StateDir
from tests.devices import ScriptedCamera, until
from tests.paths import FIXTURES
from vision.calibration import Calibration


def photo(name):
    return cv2.imread(str(FIXTURES / "turns" / f"{name}.jpg"))


class Live:
    def __init__(self, folder, calibrated=True, frame="empty", supervisor=None, **settings):
        self.state, self.camera, self.display = (
            StateDir(folder),
            ScriptedCamera(frame and photo(frame)),
            MemoryDisplay(),
        )
        if calibrated:
            self.state.save_calibration(Calibration(48))
        chosen = replace(Settings(players=("Ann", "Ben"), address="127.0.0.1", port=0), **settings)
        self.powered_off, self.status = threading.Event(), None
        self.box = Appliance(
            chosen, self.state, Panel(self.display), lambda: self.camera, self.powered_off.set
        )
        self.thread = threading.Thread(
            target=lambda: setattr(self, "status", self.box.run(supervisor))
        )

    view = property(lambda self: self.box.panel.view)
    scores = property(
        lambda self: [player.score for player in self.box.referee.history.state.players]
    )

    def settle(self):
        """Waits until everything sent so far has been handled."""
        self.box.call(lambda: None).result(30)

    def press(self, button, held=0.0):
        self.box.on_button(button, True)
        time.sleep(held)
        self.box.on_button(button, False)
        self.settle()

    def choose(self, *labels):
        for label in map(str, labels):
            for _ in self.view.items:
                if not self.view.items[self.view.cursor].startswith(label):
                    self.press("roll")
            assert self.view.items[self.view.cursor].startswith(label), self.view
            self.press("bank")

    def menu(self, *labels):
        self.press("roll", 0.85)
        self.choose(*labels)

    def throw(self, roll):
        self.camera.frame = photo("empty")
        until(lambda: self.box.rest and not self.box.rest.dice)
        self.camera.frame = photo(roll)
        until(lambda: self.box.rest.dice)
        self.settle()


@contextmanager
def running(folder, **options):
    live = Live(folder, **options)
    live.thread.start()
    try:
        live.settle()
        yield live
    finally:
        live.box.stop()
        live.thread.join()
