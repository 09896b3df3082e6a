"""The public way to read one picture."""

import os
import threading
from functools import cache

from vision.arrays import Frame
from vision.read import photos
from vision.read.reader import Reader
from vision.read.reading import Reading

_reader = cache(Reader)
_one_at_a_time = threading.Lock()


def read_dice(
    image: str | os.PathLike[str] | Frame,
    die_px: float | None = None,
    symbol_face: int | None = None,
) -> Reading:
    """Reads the dice in a photo's file, or in an 8-bit BGR array.

    `die_px` is a die's rough edge in pixels, and is found if not given. A face with a logo counts
    as `symbol_face`. Bad input raises ValueError, and a file that cannot be opened OSError.
    """
    zoom = 1.0
    if isinstance(image, str | os.PathLike):
        with open(image, "rb") as source:
            try:
                image, zoom = photos.decode(source, die_px)
            except ValueError as error:
                raise ValueError(f"{source.name}: {error}") from None
    with _one_at_a_time:
        return photos.enlarged(_reader().read(image, die_px and die_px / zoom, symbol_face), zoom)
