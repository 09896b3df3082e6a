"""A USB or laptop camera, through OpenCV."""

import time

import cv2

from hardware.picamera import FPS
from hardware.protocols import Frame, HardwareError


class Webcam:
    def __init__(self, device: int | str) -> None:
        self._capture = cv2.VideoCapture(device)
        self._due = 0.0
        if not self._capture.isOpened():
            raise HardwareError(f"no webcam at {device}; check its cable, and group video")
        # Uncompressed 720p is too much for USB 2, and a queue would make frames stale.
        self._capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
        self._capture.set(cv2.CAP_PROP_FRAME_WIDTH, 1280)
        self._capture.set(cv2.CAP_PROP_FRAME_HEIGHT, 720)
        self._capture.set(cv2.CAP_PROP_FPS, FPS)
        self._capture.set(cv2.CAP_PROP_BUFFERSIZE, 1)

    def read(self) -> Frame:
        """Frames beyond the rate asked for are dropped undecoded."""
        while self._capture.grab():
            if time.monotonic() >= self._due:
                self._due = time.monotonic() + 0.8 / FPS
                decoded, frame = self._capture.retrieve()
                if decoded:
                    return frame
                break
        raise HardwareError("the webcam stopped; check its cable")

    def focus(self, dioptres: float | None) -> float | None:
        return None

    def close(self) -> None:
        self._capture.release()
