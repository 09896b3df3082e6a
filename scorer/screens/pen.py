"""Drawing into areas: text that always fits and may hold dice, boxes, dice and pictures."""

import re
from collections.abc import Sequence
from functools import lru_cache

from PIL import Image, ImageDraw

from scorer.core.phrases import FACES
from scorer.screens import shorten
from scorer.screens.area import Area
from scorer.screens.palette import BLACK, TEXT
from scorer.screens.typefaces import PIXEL_DICE, Font, Typeface
from scorer.view.view import Thumbnail
from vision.read.pips import LAYOUT

Ink = str | int
_LONGEST_LINE, _LONGEST_PARAGRAPH = 100, 300  # letters; no screen holds more
_WORD = re.compile(r"[\S\xa0\u202f]+")  # French keeps "10 000" and "quoi ?" together
_DIE = re.compile(f"([{FACES}])")


class Pen:
    """Areas are in a layout's own units, each `scale` pixels long. Font sizes are in pixels."""

    def __init__(self, image: Image.Image, typeface: Typeface, scale: float = 1) -> None:
        self.image, self._typeface, self._scale = image, typeface, scale
        self._draw = ImageDraw.Draw(image)

    def whole(self) -> Area:
        return Area(0, 0, self.image.width / self._scale, self.image.height / self._scale)

    def pixels(self, length: float) -> float:
        return length * self._scale

    def sizes(self, height: float) -> list[int]:
        return self._typeface.sizes(self.pixels(height))

    def width(self, text: str, size: int) -> float:
        return sum(self._advance(run, size) for run in self._runs(text)) / self._scale

    def size_for(self, texts: Sequence[str], area: Area) -> int:
        """The largest size at which each text fits the area, or else the smallest."""
        sizes = self.sizes(area.height)
        fitting = (s for s in sizes if all(self.width(text, s) <= area.width for text in texts))
        return next(fitting, sizes[-1])

    def names(self, names: Sequence[str], size: int, room: float) -> list[str]:
        legible = ["".join(self._runs(name)) for name in names]
        return shorten.distinct(legible, lambda text: self.width(text, size) <= room)

    def text(self, area: Area, text: str, ink: Ink, align: str = "l", size: int = 0) -> float:
        """One line, as large as fits unless `size` is given. Returns its width.

        `align` is "l", "m" or "r".
        """
        text = "".join(self._runs(text))[:_LONGEST_LINE]
        if not text:
            return 0
        size = size or self.size_for([text], area)
        text = shorten.elided(text, lambda shorter: self.width(shorter, size) <= area.width + 0.01)
        width = self.width(text, size)
        left = area.left + (area.width - width) * {"l": 0, "m": 0.5, "r": 1}[align]
        baseline = (area.top + area.height / 2) * self._scale + size * 0.33 + 0.2
        x, y = left * self._scale, round(baseline)
        if y < size and not text.isascii():  # the top edge must not cost a capital its accent
            y = max(y, -int(self._typeface.font(text, size).getbbox(text, anchor="ls")[1]))
        for run in self._runs(text):
            if run in FACES:
                self._die_among_letters(round(x) + 1, y, FACES.index(run) + 1, size, ink)
            else:
                self._draw.text((round(x), y), run, ink, self._typeface.font(run, size), "ls")
            x += self._advance(run, size)
        return width

    def wrapped(self, text: str, size: int, room: float) -> list[str]:
        lines: list[str] = []
        for word in _WORD.findall(text[:_LONGEST_PARAGRAPH]):
            if lines and self.width(f"{lines[-1]} {word}", size) <= room:
                lines[-1] += f" {word}"
            else:
                lines.append(word)
        return lines

    def paragraph(self, area: Area, text: str, ink: Ink, tallest: float, align: str = "m") -> None:
        """As large as fits the area, on lines up to `tallest` high."""
        for size in self.sizes(min(tallest, area.height)):
            lines = self.wrapped(text, size, area.width)
            pitch = self._typeface.pitch(size) / self._scale
            room = max(int(area.height / pitch), 1)
            if len(lines) <= room and all(self.width(line, size) <= area.width for line in lines):
                break
        lines = [*lines[: room - 1], " ".join(lines[room - 1 :])][: len(lines)]
        rest = area.middle(area.width, pitch * len(lines))
        for line in lines:
            self.text(rest.cut_top(pitch), line, ink, align, size)

    def box(self, area: Area, ink: Ink, radius: float = 0) -> None:
        left, top, right, bottom = self._edges(area)
        if right <= left or bottom <= top:
            return
        rounding = min(round(radius * self._scale), min(right - left, bottom - top) // 3)
        corners = left, top, right - 1, bottom - 1
        if rounding:
            self._draw.rounded_rectangle(corners, rounding, ink)
        else:
            self._draw.rectangle(corners, ink)

    def die(self, area: Area, face: int, body: str, pips: str) -> None:
        die = _smooth_die(face, max(int(area.width * self._scale), 1), body, pips)
        self.image.paste(die, self._edges(area)[:2], die)

    def pixel_die(self, body: Area, face: int, ink: int, filled: bool = True) -> None:
        """For one-bit screens, with a side that is in `PIXEL_DICE`."""
        pip, step = PIXEL_DICE[int(body.width)]
        self.box(body, ink, 1 if body.width > 7 else 0)
        if not filled:
            self.box(body.inset(1, 1), 255 - ink)
        centre = body.middle(pip, pip)
        for u, v in LAYOUT.get(face, ()):
            spot = Area(centre.left + u * step, centre.top + v * step, pip, pip)
            self.box(spot, 255 - ink if filled else ink, 1)

    def picture(self, area: Area, picture: Thumbnail) -> None:
        left, top, right, bottom = self._edges(area)
        image = Image.frombytes("RGB", (picture.width, picture.height), picture.rgb)
        zoom = min((right - left) / image.width, (bottom - top) / image.height)
        how = Image.Resampling.BILINEAR
        if picture.crisp:
            zoom, how = max(int(zoom), 1), Image.Resampling.NEAREST
        width, height = (max(int(side * zoom), 1) for side in image.size)
        at = (left + right - width) // 2, (top + bottom - height) // 2
        self.image.paste(image.resize((width, height), how).convert(self.image.mode), at)

    def _runs(self, text: str) -> list[str]:
        """Each die by itself, and the letters between them as they can be drawn."""
        runs = (run if run in FACES else self._typeface.legible(run) for run in _DIE.split(text))
        return [run for run in runs if run]

    def _advance(self, run: str, size: int) -> float:
        if run in FACES:
            return self._typeface.die_side(size) + 1 + size // 10
        return _length(run, self._typeface.font(run, size))

    def _die_among_letters(self, left: int, baseline: int, face: int, size: int, ink: Ink) -> None:
        side = self._typeface.die_side(size)
        top = baseline - round(size * 0.36 + side / 2)
        if isinstance(ink, int):
            self.pixel_die(Area(left - 1, top, side, side), face, ink)
        else:
            die = _smooth_die(face, side, TEXT, BLACK)
            self.image.paste(die, (left, top), die)

    def _edges(self, area: Area) -> tuple[int, int, int, int]:
        edges = area.left, area.top, area.left + area.width, area.top + area.height
        left, top, right, bottom = (int(edge * self._scale + 0.5) for edge in edges)
        return left, top, right, bottom


@lru_cache(maxsize=2048)
def _length(text: str, font: Font) -> float:
    return font.getlength(text)


@lru_cache(maxsize=64)
def _smooth_die(face: int, side: int, body: str, pips: str) -> Image.Image:
    finer = 4 if side < 100 else 2
    big = side * finer
    image = Image.new("RGBA", (big, big))
    draw = ImageDraw.Draw(image)
    draw.rounded_rectangle((0, 0, big - 1, big - 1), big // 6, body)
    for u, v in LAYOUT.get(face, ()):
        x, y, radius = big * (0.5 + 0.26 * u), big * (0.5 + 0.26 * v), big * 0.105
        draw.ellipse((x - radius, y - radius, x + radius, y + radius), pips)
    return image.reduce(finer)
