"""Pictures as phones and camera apps send them."""

import io

import cv2
import numpy as np
from PIL.JpegImagePlugin import JpegImageFile

from hardware.protocols import Frame

MAX_PIXELS = 4096 * 3072


def size_of(jpeg: bytes) -> tuple[int, int] | None:
    """From its header alone. None unless it is a whole JPEG."""
    try:
        width, height = JpegImageFile(io.BytesIO(jpeg)).size
    except (SyntaxError, OSError):
        return None
    return (width, height) if jpeg.rfind(b"\xff\xd9") > jpeg.rfind(b"\xff\xda") else None


def decoded(jpeg: bytes) -> Frame | None:
    return cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR)
