"""Text that always fits, dice drawn as dice, and pictures."""

import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import TypeVar

from anyascii import anyascii
from PIL import Image, ImageDraw, ImageFont

from scorer.table.view import Picture
from vision.pips import LAYOUT

T = TypeVar("T")
Ink = str | int
Box = tuple[int, int, int, int]
_FONT = str(Path(__file__).parent / "font" / "DejaVuSansCondensed-Bold.ttf")


@lru_cache(maxsize=40)
def _font(size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(_FONT, size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=512)
def _legible(letter: str) -> str:
    """Latin letters for one that would be drawn as a box, or in a word running the wrong way."""
    drawn, box = (bytes(_font(12).getmask(each)) for each in (letter, "\uffff"))
    if drawn != box and unicodedata.bidirectional(letter) not in ("R", "AL"):
        return letter
    return anyascii(letter).strip(":").replace("_", " ")


class Pen:
    def __init__(self, image: Image.Image, smallest: int) -> None:
        self.image, self._draw, self._smallest = image, ImageDraw.Draw(image), smallest

    def width(self, text: str, size: int) -> int:
        return round(self._draw.textlength("".join(map(_legible, text)), _font(size)))

    def text(
        self, x: int, y: int, text: str, size: int, ink: Ink, room: int, align: str = "l"
    ) -> int:
        """Draws one line centred on `y`, shrunk and then cut to fit `room`. Returns its width."""
        text, least = "".join(map(_legible, text))[:80], max(self._smallest, size * 2 // 3)
        while size > least and self.width(text, size) > room:
            size -= 1
        while len(text) > 1 and self.width(text, size) > room:
            text = text[:-2] + "\u2026"
        self._draw.text((x, y), text, ink, _font(size), anchor=f"{align}m")
        return self.width(text, size)

    def paragraph(self, box: Box, text: str, size: int, ink: Ink) -> None:
        """Centred in `box`, as large as fits up to `size`."""
        left, top, right, bottom = box
        while True:
            lines: list[str] = []
            for word in text[:300].split():
                if lines and self.width(f"{lines[-1]} {word}", size) <= right - left:
                    lines[-1] += f" {word}"
                else:
                    lines.append(word)
            pitch = round(size * 1.15)
            if len(lines) * pitch <= bottom - top or size <= self._smallest:
                break
            size -= 1
        lines = lines[: max((bottom - top) // pitch, 1)]
        for n, line in enumerate(lines):
            y = (top + bottom + (2 * n + 1 - len(lines)) * pitch) // 2
            self.text((left + right) // 2, y, line, size, ink, right - left, "m")

    def box(self, box: Box, ink: Ink, radius: int = 0) -> None:
        self._draw.rounded_rectangle(box, radius, ink)

    def picture(self, picture: Picture, box: Box) -> None:
        image = Image.frombytes("RGB", (picture.width, picture.height), picture.rgb)
        zoom = min((box[2] - box[0]) / image.width, (box[3] - box[1]) / image.height)
        zoom = max(int(zoom), 1) if picture.crisp else zoom
        how = Image.Resampling.NEAREST if picture.crisp else Image.Resampling.BILINEAR
        image = image.resize(
            (max(int(image.width * zoom), 1), max(int(image.height * zoom), 1)), how
        )
        at = (box[0] + box[2] - image.width) // 2, (box[1] + box[3] - image.height) // 2
        self.image.paste(image.convert(self.image.mode), at)


@lru_cache(maxsize=64)
def smooth_die(face: int, side: int, body: str, pip: str, ground: str) -> Image.Image:
    big = side * 4
    image = Image.new("RGB", (big, big), ground)
    draw = ImageDraw.Draw(image)
    draw.rounded_rectangle((0, 0, big - 1, big - 1), big // 6, body)
    for u, v in LAYOUT[face]:
        x, y, radius = big * (0.5 + 0.26 * u), big * (0.5 + 0.26 * v), big * 0.105
        draw.ellipse((x - radius, y - radius, x + radius, y + radius), pip)
    return image.reduce(4)


def window(rows: Sequence[T], focus: int, room: int) -> list[tuple[int, T]]:
    """The rows that fit, with their indexes, scrolled no further than `focus` needs."""
    first = max(focus - room + 1, 0)
    return list(enumerate(rows))[first : first + room]
