"""Pictures as phones and camera apps send them."""

import io

import cv2
import numpy as np
from PIL.JpegImagePlugin import JpegImageFile

from hardware.protocols import Frame

_START_OF_SCAN, _END = b"\xff\xda", b"\xff\xd9"


def size_of(jpeg: bytes) -> tuple[int, int] | None:
    """From its header alone. None if it has none."""
    try:
        return JpegImageFile(io.BytesIO(jpeg)).size
    except (SyntaxError, OSError):
        return None


def has_its_end(jpeg: bytes) -> bool:
    return jpeg.rfind(_END) > jpeg.rfind(_START_OF_SCAN)


def decoded(jpeg: bytes) -> Frame | None:
    """Some cameras leave the end marker off every frame."""
    return cv2.imdecode(np.frombuffer(jpeg + _END, np.uint8), cv2.IMREAD_COLOR)
