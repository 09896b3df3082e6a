"""The two typefaces, and what becomes of letters that they lack."""

import gzip
import io
import unicodedata
from functools import lru_cache
from pathlib import Path
from typing import Protocol

from anyascii import anyascii
from PIL import ImageFont

Font = ImageFont.FreeTypeFont
_FOLDER = Path(__file__).parent / "font"
_SMOOTH = "DejaVuSansCondensed-Bold.ttf"
# By size: a Latin font, then one with Greek and Cyrillic, each with the only size that it opens at.
_BITMAPS = {
    7: (("helvR08.pcf.gz", 8), ("5x8.pcf.gz", 8)),  # narrow, for a line that 8 makes too long
    8: (("5x8.pcf.gz", 8), ("5x8.pcf.gz", 8)),
    10: (("helvR10.pcf.gz", 10), ("6x10.pcf.gz", 10)),
    12: (("helvB12.pcf.gz", 12), ("7x13B.pcf.gz", 13)),
    14: (("helvB14.pcf.gz", 14), ("7x13B.pcf.gz", 13)),
    18: (("helvB18.pcf.gz", 18), ("9x15B.pcf.gz", 15)),
    24: (("helvB24.pcf.gz", 24), ("9x15B.pcf.gz", 15)),
}
# By the side of a die, the side of a pip and the step between pips, so that all are whole pixels.
PIXEL_DICE = {7: (1, 2), 9: (1, 3), 11: (1, 3), 14: (2, 4), 20: (4, 5)}


class Typeface(Protocol):
    def sizes(self, height: float) -> list[int]:
        """The sizes worth trying on a line that is `height` pixels high, the largest first."""

    def pitch(self, size: int) -> float:
        """Pixels from one line of a paragraph to the next."""

    def legible(self, text: str) -> str:
        """With Latin letters in place of any that cannot be drawn."""

    def font(self, text: str, size: int) -> Font: ...

    def die_side(self, size: int) -> int:
        """In pixels, of a die that stands among letters of this size."""


class Smooth:
    """Scales to any size, for screens with shades of grey."""

    def __init__(self, smallest: int) -> None:
        self._smallest = smallest

    def sizes(self, height: float) -> list[int]:
        sizes = [max(int(height * 0.86), self._smallest)]
        while sizes[-1] > self._smallest:
            sizes.append(max(int(sizes[-1] * 0.94), self._smallest))
        return sizes

    def pitch(self, size: int) -> float:
        return size * 1.15

    def legible(self, text: str) -> str:
        return "".join(c if _draws(_SMOOTH, 12, c) else _in_latin(c) for c in text)

    def font(self, text: str, size: int) -> Font:
        return _open(_SMOOTH, size)

    def die_side(self, size: int) -> int:
        return round(size * 1.08)


class Bitmap:
    """Drawn pixel by pixel at each of a few sizes, so that it is crisp on a one-bit screen."""

    def sizes(self, height: float) -> list[int]:
        return [size for size in reversed(_BITMAPS) if size <= max(height, min(_BITMAPS))]

    def pitch(self, size: int) -> float:
        return max(size, 8)

    def legible(self, text: str) -> str:
        return "".join(map(_legible_in_bitmaps, text))

    def font(self, text: str, size: int) -> Font:
        latin, wider = _BITMAPS[size]
        return _open(*latin) if all(_draws(*latin, c) for c in text) else _open(*wider)

    def die_side(self, size: int) -> int:
        return max(side for side in PIXEL_DICE if side <= size)


@lru_cache(maxsize=512)
def _legible_in_bitmaps(letter: str) -> str:
    latin, wider = zip(*_BITMAPS.values(), strict=True)
    fonts = wider if letter.isalpha() and not _draws(*latin[0], letter) else latin + wider
    return letter if all(_draws(*font, letter) for font in fonts) else _in_latin(letter)


@lru_cache(maxsize=64)
def _open(name: str, size: int) -> Font:
    path = _FOLDER / name
    # FreeType can read gzip, but would unpack the file again for every letter.
    source = io.BytesIO(gzip.decompress(path.read_bytes())) if path.suffix == ".gz" else str(path)
    return ImageFont.truetype(source, size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=2048)
def _draws(name: str, size: int, letter: str) -> bool:
    """False for a letter that would be drawn as a box, or in a word running the wrong way."""
    if letter.isascii():
        return letter.isprintable()
    drawn, box = (bytes(_open(name, size).getmask(each)) for each in (letter, "\uffff"))
    return drawn != box and unicodedata.bidirectional(letter) not in ("R", "AL")


def _in_latin(letter: str) -> str:
    return " " if letter.isspace() else anyascii(letter).strip(":").replace("_", " ")
