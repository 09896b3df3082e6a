"""The picture that set-up keeps, for a tray that moves while the box is off."""

import base64
from dataclasses import replace

import cv2
import numpy as np

from vision.arrays import Frame
from vision.calibrate.calibration import Calibration


def with_view(calibration: Calibration, small: Frame, frame_size: tuple[int, int]) -> Calibration:
    grey = cv2.cvtColor(small, cv2.COLOR_BGR2GRAY)
    jpeg = cv2.imencode(".jpg", grey, [cv2.IMWRITE_JPEG_QUALITY, 80])[1].tobytes()
    return replace(calibration, frame_size=frame_size, view=base64.b64encode(jpeg).decode())


def stored_view(calibration: Calibration) -> Frame | None:
    """At the size of the calibration's frames. Raises `ValueError` if it is no picture."""
    return _decoded(calibration.view, calibration.frame_size)


def stored_empty(calibration: Calibration) -> Frame | None:
    """The same view in colour, with no dice in the tray."""
    return _decoded(calibration.empty, calibration.frame_size)


def _decoded(text: str | None, size: tuple[int, int] | None) -> Frame | None:
    if not text or not size:
        return None
    jpeg = np.frombuffer(base64.b64decode(text, validate=True), np.uint8)
    small = cv2.imdecode(jpeg, cv2.IMREAD_COLOR)
    if small is None:
        raise ValueError("view must be a JPEG in base 64")
    return cv2.resize(small, size)
