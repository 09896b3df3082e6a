"""A USB or laptop camera, through OpenCV."""

import platform
import sys
import time
from functools import partial
from pathlib import Path

import cv2

from hardware.arrivals import Receiver
from hardware.protocols import FPS, Frame, NoVideo, VideoFault

_MJPG = cv2.VideoWriter.fourcc(*"MJPG")  # uncompressed 720p is too much for USB 2
# V4L2 offers a size by the format, and DirectShow forgets the format when it is given a size.
_WISHES = (
    (cv2.CAP_PROP_FOURCC, _MJPG),
    (cv2.CAP_PROP_FRAME_WIDTH, 1280),
    (cv2.CAP_PROP_FRAME_HEIGHT, 720),
    (cv2.CAP_PROP_FPS, FPS),
    (cv2.CAP_PROP_FOURCC, _MJPG),
)
_FIXES = {
    "darwin": "allow this terminal in System Settings, Privacy & Security, Camera",
    "win32": "close programs that use it, and allow desktop apps in Settings, Privacy, Camera",
}
WEBCAM_FIX = _FIXES.get(sys.platform, "check its cable, and group video")
_LINUX_NODES = Path("/sys/class/video4linux")
_BUILT_IN = ("platform", "vchiq-bus")  # the buses of a Pi's camera port, image processor and codecs
_USUAL_NUMBERS = range(8)
_NO_SUCH_NUMBER = 99
_NAP = 0.005  # seconds


def numbers() -> list[int]:
    """Those that may be webcams. A Pi 5 gives the first eight to its own camera port."""
    if not _LINUX_NODES.is_dir():
        return list(_USUAL_NUMBERS)
    return sorted(
        int(node.name.removeprefix("video"))
        for node in _LINUX_NODES.glob("video*")
        if (node / "device" / "subsystem").resolve().name not in _BUILT_IN
    )


def ask_permission() -> None:
    """Call it on the main thread: on any other, a Mac cannot show its question.

    OpenCV asks before it looks for the device, so no camera is switched on.
    """
    if platform.system() == "Darwin":
        cv2.VideoCapture(_NO_SUCH_NUMBER, cv2.CAP_AVFOUNDATION).release()


class Webcam(Receiver):
    """The camera with this number, or at this path under /dev.

    The driver keeps all its buffers, since with one it may miss every other frame. They are
    emptied as they fill, so none goes stale.
    """

    def __init__(self, device: int | str) -> None:
        self._device = device
        super().__init__()

    def _receive(self) -> None:
        capture = cv2.VideoCapture(self._device)
        try:
            if not capture.isOpened():
                raise NoVideo(VideoFault.NO_WEBCAM, f"no webcam at {self._device}; {WEBCAM_FIX}")
            for wish in _WISHES:
                capture.set(*wish)
            self._film(capture)
        finally:
            capture.release()

    def _film(self, capture: cv2.VideoCapture) -> None:
        """Frames beyond the rate asked for are dropped undecoded."""
        due, last, stamped = 0.0, 0.0, True
        while self._open and capture.grab():
            if time.monotonic() < due:
                time.sleep(_NAP)  # DirectShow's grab() does not wait for a frame
                continue
            due = time.monotonic() + 0.7 / FPS
            decoded, frame = capture.retrieve()
            if not decoded:
                break
            stamp = capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
            stamped, last = stamped and stamp > last, stamp  # some drivers give a constant
            self.add(partial(_as_it_is, frame), stamp if stamped else None, frame.nbytes)
        raise NoVideo(VideoFault.STOPPED, "the webcam stopped; check its cable")


def _as_it_is(frame: Frame) -> Frame:
    return frame
