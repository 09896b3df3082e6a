"""Pictures as phones and camera apps send them."""

import io
import warnings

import cv2
import numpy as np
from PIL import Image

from hardware.protocols import Frame

MAX_PIXELS = 4096 * 3072


def size_of(jpeg: bytes) -> tuple[int, int] | None:
    """From its header alone. None unless it is a whole JPEG."""
    try:
        with warnings.catch_warnings(action="ignore"):  # of a size that the caller will refuse
            width, height = Image.open(io.BytesIO(jpeg), formats=["JPEG"]).size
    except Image.DecompressionBombError:
        return MAX_PIXELS, MAX_PIXELS
    except OSError:
        return None
    return (width, height) if jpeg.rfind(b"\xff\xd9") > jpeg.rfind(b"\xff\xda") else None


def decoded(jpeg: bytes) -> Frame | None:
    return cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR)
