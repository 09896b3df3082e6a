"""The whole box on its own threads, in front of scripted play.

Time is the film's: it passes as the camera reads frames, so a busy machine changes nothing.
"""

import threading
import time
from collections import deque
from contextlib import contextmanager, suppress
from dataclasses import replace

from hardware.protocols import FPS, HardwareError
from hardware.standins import MemoryBuzzer, MemoryDisplay, MemorySpeaker
from hardware.stream import Stream
from scorer.box.loop import Devices, MainLoop
from scorer.box.settings.settings import Settings
from scorer.lab.camera import Exposure, FilmCamera
from scorer.lab.play import Play
from scorer.store.recordings.recording import Press
from scorer.store.state_dir import StateDir
from tests.support.devices import until

PATIENCE = 120  # seconds; it only stops a failing test from hanging


class Projector:
    """A camera that shows each frame of `reel` once, and then goes on showing the last."""

    def __init__(self, frame, keep_pace):
        self.frame, self.reel, self.frames_read = frame, deque(), 0
        self.unplugged = self.hung = False
        self._keep_pace = keep_pace

    def read(self):
        self._keep_pace()
        while self.hung:
            time.sleep(0.02)
        if self.unplugged:
            raise HardwareError("unplugged")
        if self.reel:
            self.frame = self.reel.popleft()
        else:
            time.sleep(0.03)
        self.frames_read += 1
        return self.frame

    def close(self):
        pass


class Relay:
    """The real stream driver, sent one of the projector's frames for each that it is asked for."""

    def __init__(self, projector, app):
        self._projector, self._app, self._stream = projector, app, Stream(app.url)
        app.repeating = False

    def read(self):
        self._app.show(self._projector.read())
        return self._stream.read()

    def close(self):
        self._app.repeating = True
        self._stream.close()


class Live:
    """Script the dice on `play`, then `watch`. Buttons are pressed here, or in a browser."""

    def __init__(self, folder, calibrated=True, filming=None, **settings):
        self.state, self.play, self.filming = StateDir(folder), Play(), filming or FilmCamera()
        if calibrated:
            self.state.save_calibration(self.filming.calibration)
        self.camera = Projector(self.film()[-1], self._keep_pace)
        self.display, self.buzzer, self.speaker = MemoryDisplay(), MemoryBuzzer(), MemorySpeaker()
        usual = Settings(players=("Ann", "Ben"), address="127.0.0.1", port=0)
        self.settings = replace(usual, **settings)
        self.powered_off, self.status, self._skipped = threading.Event(), None, 0.0
        self.devices = Devices(
            self.display if self.settings.board else None,
            lambda: self.camera,
            self.buzzer,
            self.speaker,
            self.powered_off.set,
            self.clock,
        )

    view = property(lambda self: self.ask(lambda: self.keeper.view(self.clock())))
    keeper = property(lambda self: self.box.keeper)
    scores = property(lambda self: [p.score for p in self.keeper.referee.history.state.players])

    def clock(self):
        return self.camera.frames_read / FPS + self._skipped

    @contextmanager
    def running(self, supervisor=None):
        self.box = MainLoop(self.settings, self.state, self.devices)
        thread = threading.Thread(target=lambda: setattr(self, "status", self.box.run(supervisor)))
        thread.start()
        try:
            self.ask(lambda: None)
            yield self
        finally:
            self.box.stop()
            thread.join()

    def through(self, app):
        """Has the frames reach the box as a stream from this camera app."""
        self.devices = replace(self.devices, open_camera=lambda: Relay(self.camera, app))
        return self

    def ask(self, work):
        """Runs on the table's thread, after everything sent so far."""
        return self.box.call(work).result(PATIENCE)

    def film(self):
        cues = self.filming.film(self.play.take())
        return [cue.frame for cue in cues if isinstance(cue, Exposure)]

    def watch(self, seconds=0.6):
        """Shows the box what has been scripted, and then a still tray for a while."""
        self.play.wait(seconds)
        self.camera.reel.extend(self.film())
        until(lambda: not self.camera.reel, PATIENCE)
        last = self.camera.frames_read
        until(lambda: self.camera.frames_read > last + 1, PATIENCE)
        self.ask(lambda: None)

    def throw(self, faces):
        """Clears the tray first."""
        self.play.lift()
        self.watch()
        self.play.throw(faces)
        self.watch()

    def skip(self, seconds):
        self.ask(lambda: self._pass(seconds))
        self.ask(lambda: None)

    def press(self, button, held=0.1):
        def tap():
            self.box.press(Press(self.clock(), button, True))
            self._pass(held)
            self.box.press(Press(self.clock(), button, False))

        self.ask(tap)
        self.skip(0.6)

    def choose(self, *labels):
        """Steps to each label with Roll, and selects it with Bank."""
        for label in map(str, labels):
            for _ in self.view.items:
                if self.view.items[self.view.cursor].startswith(label):
                    break
                self.press("roll")
            assert self.view.items[self.view.cursor].startswith(label), self.view
            self.press("bank")

    def menu(self, *labels):
        """A row of the box's own needs no "More" before it."""
        self.press("roll", held=1.0)
        if labels[0] not in self.view.items:
            self.choose("More")
        self.choose(*labels)

    def _pass(self, seconds):
        """Skipped time is no gap in the frames."""
        self._skipped += seconds
        if self.box.camera:
            self.box.camera._tracking.seen_at += seconds

    def _keep_pace(self):
        """Holds the camera back until the table has dealt with the last frame."""
        done = self.box.call(lambda: None)
        while not (self.box.stopping or done.done()):
            with suppress(TimeoutError):
                done.result(0.1)


@contextmanager
def running(folder, **options):
    """A box that has had its first look at the empty tray."""
    with Live(folder, **options).running() as live:
        live.watch(1.0)
        yield live
