"""The camera's thread, which looks at the frames. A real camera captures them on another."""

import atexit
import logging
import math
import os
import threading
import time
from collections.abc import Callable
from contextlib import closing
from enum import StrEnum
from typing import Protocol

from hardware.phone import PhoneCamera
from hardware.protocols import Camera, HardwareError, NoVideo, Timed, VideoFault
from scorer.box.camera.presses import HeldPresses
from scorer.core.words import phrase
from vision.arrays import Frame
from vision.read.reader import Reader

STALLED = 3.0  # seconds without a frame
RETRY = 2.0
GIVE_UP = 45.0
_SLOWEST_START = 60.0  # picamera2 alone can take 15 s to load from a card
_SLOWEST_JOB = 15.0  # finding the focus takes several seconds
_GLANCE = 0.1  # seconds for which a timed camera is waited for at a time
_log = logging.getLogger(__name__)


class CameraTrouble(StrEnum):
    """Each value is a sentence for `tr`."""

    STARTING = phrase("Starting the camera")
    MISSING = phrase("No camera. Check its cable")
    LOST = phrase("Camera lost. Check its cable or its app")
    STALLED = phrase("Camera stalled. Check its cable or its app")
    NO_PHONE = phrase("No picture from the phone. Wake it, and open its camera page")
    NO_WEBCAM = phrase("No webcam. Plug it in, and allow this program to use it")
    NO_ANSWER = phrase("The camera does not answer. Start its app, and check the address")
    PASSWORD = phrase("The camera wants a password. Put name:password@ after the //")
    NO_SUCH_VIDEO = phrase("No video at that address. Copy all of it from the camera app")
    WEB_PAGE = phrase("That address is a web page. Try it with /video at the end")
    STILL = phrase("That address is one photo. Use the video's, which often ends in /video")
    NO_PICTURE = phrase("The camera sends no picture. Choose MJPEG or H.264 in its app")
    TOO_LARGE = phrase("The video is too large. Choose 1280x720 in the camera app")
    LATE = phrase("The video comes too slowly. Choose 1280x720 in the camera app")


_NOT_REACHED = {
    VideoFault.NO_WEBCAM: CameraTrouble.NO_WEBCAM,
    VideoFault.NO_ANSWER: CameraTrouble.NO_ANSWER,
}
_WRONG = {
    VideoFault.PASSWORD: CameraTrouble.PASSWORD,
    VideoFault.NO_SUCH_VIDEO: CameraTrouble.NO_SUCH_VIDEO,
    VideoFault.WEB_PAGE: CameraTrouble.WEB_PAGE,
    VideoFault.STILL: CameraTrouble.STILL,
    VideoFault.NO_PICTURE: CameraTrouble.NO_PICTURE,
    VideoFault.TOO_LARGE: CameraTrouble.TOO_LARGE,
    VideoFault.LATE: CameraTrouble.LATE,
}


class CameraJob(Protocol):
    """A use for the frames: following play, or a step of set-up. It runs on the camera's thread."""

    def begin(self, camera: Camera, reader: Reader) -> None:
        """Called when the job gets the camera, and again whenever the camera is reopened."""

    def see(self, frame: Frame, now: float) -> None:
        """`now` is when the frame was captured, by the box's clock. Its size may change."""


class CameraThread:
    """Gives every frame to `job`, which may be replaced at any time. Reopens a failed camera."""

    def __init__(
        self, open_camera: Callable[[], Camera], job: CameraJob, clock: Callable[[], float]
    ) -> None:
        self.job = job
        self.frame: Frame | None = None  # the newest; never written to
        self.on_trial = False  # until it has given a frame, it is not reopened
        self.presses = HeldPresses()
        self._open_camera, self._clock = open_camera, clock
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, name="camera", daemon=True)
        self._fault: CameraTrouble | None = None
        self._started_at = self._deadline = float("inf")
        self._frame_at: float | None = None
        self._is_phone = False
        self._seen_until = math.inf  # the capture of the last frame seen, if the camera is timed

    def start(self) -> None:
        self._started_at = time.monotonic()
        self._allow(_SLOWEST_START)
        self._thread.start()

    def stop(self, exit_status: int) -> None:
        """A thread that is still inside OpenCV or libcamera would abort Python's own shutdown.

        So if this one is stuck, the process ends with `exit_status` just before that shutdown.
        """
        self._stopping.set()
        if self._thread.is_alive():
            self._thread.join(STALLED)
        if self._thread.is_alive():
            _log.warning("the camera did not stop in time")
            atexit.register(self._exit_if_stuck, exit_status)

    def dismiss(self) -> None:
        """Has it stop, without waiting for that."""
        self._stopping.set()

    def release_presses(self) -> None:
        """Those that need wait no longer. Any thread may call it."""
        self.presses.release(math.inf if self.trouble else self._seen_until)

    @property
    def trouble(self) -> CameraTrouble | None:
        now = time.monotonic()
        if self._fault:
            return self._fault
        if now > self._deadline:
            return CameraTrouble.NO_PHONE if self._is_phone else CameraTrouble.STALLED
        if self._frame_at is None and now > self._started_at + STALLED:
            return CameraTrouble.NO_PHONE if self._is_phone else CameraTrouble.STARTING
        return None

    @property
    def gone_for_long(self) -> bool:
        """The camera worked, and has now stayed away for `GIVE_UP` seconds."""
        return self._frame_at is not None and time.monotonic() > self._frame_at + GIVE_UP

    def _run(self) -> None:
        reader = Reader()
        while not self._stopping.is_set():
            try:
                with closing(self._open_camera()) as camera:
                    self._feed(camera, reader)
            except Exception as error:  # shown to the player; the game goes on by hand
                trouble = self._trouble_of(error)
                if trouble != self._fault:
                    _log.error("%s", error, exc_info=not isinstance(error, HardwareError))
                self._fault, self.frame = trouble, None
            self._seen_until = math.inf
            self.release_presses()
            if self.on_trial and self._frame_at is None:
                return
            self._stopping.wait(RETRY)

    def _feed(self, camera: Camera, reader: Reader) -> None:
        timed = camera if isinstance(camera, Timed) else None
        job, self._is_phone = None, isinstance(camera, PhoneCamera)
        while not self._stopping.is_set():
            if job is not self.job:
                job, deadline = self.job, self._deadline
                self._allow(_SLOWEST_JOB)
                job.begin(camera, reader)
                self._deadline = deadline
                if not timed and self._frame_at is not None:
                    self._allow(STALLED)
            self.release_presses()
            if timed and not timed.wait(_GLANCE):
                continue
            self.frame = frame = camera.read()
            self._allow(_SLOWEST_JOB)
            self._frame_at = time.monotonic()
            age = self._frame_at - timed.captured_at if timed else 0.0
            job.see(frame, self._clock() - age)
            self._seen_until = timed.captured_at if timed else math.inf
            self._fault = None
            self._allow(STALLED)

    def _trouble_of(self, error: Exception) -> CameraTrouble:
        """An address that has worked is not in doubt."""
        usual = CameraTrouble.MISSING if self._frame_at is None else CameraTrouble.LOST
        named = _WRONG | (_NOT_REACHED if self._frame_at is None else {})
        return named.get(error.fault, usual) if isinstance(error, NoVideo) else usual

    def _allow(self, seconds: float) -> None:
        self._deadline = time.monotonic() + seconds

    def _exit_if_stuck(self, status: int) -> None:
        if self._thread.is_alive():
            os._exit(status)
