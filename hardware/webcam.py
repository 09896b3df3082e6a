"""A USB or laptop camera, through OpenCV."""

import sys
import time
from functools import partial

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
                continue
            due = time.monotonic() + 0.7 / FPS
            decoded, frame = capture.retrieve()
            if not decoded:
                break
            stamp = capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
            stamped, last = stamped and stamp > last, stamp  # some drivers give a constant
            self.add(partial(_as_it_is, frame), stamp if stamped else None)
        raise NoVideo(VideoFault.STOPPED, "the webcam stopped; check its cable")


def _as_it_is(frame: Frame) -> Frame:
    return frame
