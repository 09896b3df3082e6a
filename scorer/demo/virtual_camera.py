"""The virtual table's camera: it shows scripted play at life speed, and a still tray between."""

import queue
import time
from collections.abc import Callable, Iterator

import cv2

from scorer.lab.camera import Exposure, FilmCamera
from scorer.lab.cues import Cue, Instant, Restart
from scorer.store.recordings.recording import Press
from vision.arrays import Frame

DIE_PX = 48
FPS = 24


class VirtualCamera:
    """The box reads it on the camera's thread; any other thread may call `show`.

    Its `clock` is the film's, so a busy computer slows play down and loses none of it.
    At a cut in the film it calls `look_afresh`, and shows the old picture once more.
    """

    def __init__(
        self, press: Callable[[str, bool], None], look_afresh: Callable[[], None], speed: float
    ) -> None:
        self.lens = FilmCamera(die_px=DIE_PX, strip=True, fps=FPS, noise=0)
        self.light = 1.0
        self.idle = True  # all the play so far has been shown
        self.closed = False
        self._press, self._look_afresh, self._speed = press, look_afresh, speed
        self._waiting: queue.SimpleQueue[list[Cue]] = queue.SimpleQueue()
        self._film: Iterator[Exposure | Press | Restart] | None = None
        self._picture = self._frame = self.lens.paint(Instant({}))
        self._made_from = self._picture, self.light
        self._frames, self._due = 0, 0.0

    def clock(self) -> float:
        return self._frames / FPS

    def show(self, cues: list[Cue]) -> None:
        """To be called only while idle."""
        self.idle = False
        self._waiting.put(cues)

    def read(self) -> Frame:
        time.sleep(max(self._due - time.monotonic(), 0))
        self._due = time.monotonic() + 1 / (FPS * self._speed if self._film else FPS)
        self._frames += 1
        self.closed = False
        self._advance()
        picture, light = self._made_from
        if picture is not self._picture or light != self.light:
            self._made_from = picture, light = self._picture, self.light
            self._frame = cv2.convertScaleAbs(picture, alpha=light)
        return self._frame

    def close(self) -> None:
        self.closed = True

    def _advance(self) -> None:
        if self._film is None and not self._waiting.empty():
            self._film = self.lens.film(self._waiting.get())
        if self._film is None:
            return
        for cue in self._film:
            if isinstance(cue, Exposure):
                self._picture = cue.frame
                return
            if isinstance(cue, Restart):
                self._look_afresh()
                return
            self._press(cue.button, cue.down)
        self._film = None
        self.idle = True
