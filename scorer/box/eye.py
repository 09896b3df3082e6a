"""The camera's thread: frames in, messages out, and a camera that fails is opened again."""

import logging
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto

from hardware.protocols import Camera, HardwareError
from scorer.store.recording import Shot
from vision.arrays import Frame
from vision.calibration import Calibration
from vision.events import TrayEvent
from vision.reader import Reader
from vision.survey import Survey, survey
from vision.watcher import Watcher

STALLED = 3.0  # seconds without a frame
RETRY = 2.0
_GIVE_UP = 45.0
_BETWEEN_SURVEYS = 0.25
_log = logging.getLogger(__name__)


class Mode(Enum):
    WATCH = auto()
    AIM = auto()
    MEASURE = auto()


@dataclass(frozen=True)
class Focused:
    dioptres: float | None


Sight = TrayEvent | Shot | Survey | Focused


class Eye:
    def __init__(self, open_camera: Callable[[], Camera], post: Callable[[Sight], None]) -> None:
        self.calibration = Calibration()
        self.mode = Mode.WATCH
        self.frame: Frame | None = None
        self.busy = False  # something in the tray has yet to come to rest
        self._open_camera, self._post = open_camera, post
        self._stop = threading.Event()
        self._thread = threading.Thread(target=self._run, name="camera", daemon=True)
        self._fault = ""
        self._alive_at: float | None = None
        self._has_worked = False

    def start(self) -> None:
        self._alive_at = time.monotonic() + 3 * STALLED  # libcamera is slow to load
        self._thread.start()

    def stop(self) -> None:
        self._stop.set()
        if self._thread.is_alive():
            self._thread.join(STALLED)

    def trouble(self, now: float) -> str:
        """A few words for the display, or nothing."""
        stalled = self._alive_at is not None and now - self._alive_at > STALLED
        return self._fault or ("Camera stalled" if stalled else "")

    def needs_restart(self, now: float) -> bool:
        """A camera that worked has stayed away. libcamera may only find it in a new process."""
        return self._has_worked and self._alive_at is not None and now - self._alive_at > _GIVE_UP

    def _run(self) -> None:
        reader = Reader()
        while not self._stop.is_set():
            camera = None
            try:
                camera = self._open_camera()
                self._look(camera, reader)
            except Exception as error:  # shown to the player; the game goes on by hand
                if not self._fault:
                    _log.error("%s", error, exc_info=not isinstance(error, HardwareError))
                self._fault, self.frame = "Camera lost" if self._has_worked else "No camera", None
            finally:
                if camera:
                    camera.close()
            self._stop.wait(RETRY)

    def _look(self, camera: Camera, reader: Reader) -> None:
        setting, surveyed_at = None, 0.0
        while not self._stop.is_set():
            if setting != (self.mode, self.calibration):
                mode, calibration = setting = self.mode, self.calibration
                watcher = Watcher(reader, calibration)
                if mode == Mode.MEASURE:
                    self._alive_at = time.monotonic() + 3 * STALLED
                    self._post(Focused(camera.focus(None)))
                elif calibration.focus is not None:
                    camera.focus(calibration.focus)
            self.frame = frame = camera.read()
            self._alive_at = now = time.monotonic()
            self._fault, self._has_worked = "", True
            if mode == Mode.WATCH:
                events = watcher.see(frame, now)
                self.busy = watcher.busy
                if events or self.busy:  # a frame stays in view, so still ones are not kept
                    self._post(Shot.of(frame, now))
                for event in events:
                    self._post(event)
            elif now - surveyed_at > _BETWEEN_SURVEYS:
                self._alive_at = now + STALLED
                self._post(survey(frame, reader if mode == Mode.MEASURE else None))
                surveyed_at = time.monotonic()
