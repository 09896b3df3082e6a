"""The 128x64 one-bit screen. Every length is in whole pixels, so that nothing is blurred."""

from math import ceil

from PIL import Image

from scorer.core.phrases import as_dice, dice_count
from scorer.core.words import number, tr
from scorer.screens import content, standings
from scorer.screens.area import Area
from scorer.screens.pen import Pen
from scorer.screens.typefaces import Bitmap
from scorer.view.view import Kind, View

SIZE = (128, 64)
ON, OFF = 255, 0
_LINE, _NARROW = 8, 7  # the height of a line of small type, and the size of its narrow form
_STANDINGS = standings.Lettering(ON, ON, ON, OFF, OFF, margin=1, gutter=3)


def draw(view: View, large: bool) -> Image.Image:
    pen = Pen(Image.new("1", SIZE, OFF), Bitmap())
    _Screen(pen, view, large).draw()
    return pen.image


class _Screen:
    """One view being drawn. `rest` is the part of the screen that is still empty."""

    def __init__(self, pen: Pen, view: View, large: bool) -> None:
        self.pen, self.view, self.large = pen, view, large
        self.rest = pen.whole()

    def draw(self) -> None:
        view = self.view
        if view.picture and view.picture.crisp:
            self._code()
            return
        self._buttons()
        crowded = self._is_crowded()
        if view.hint and not crowded:
            self.pen.text(self.rest.cut_bottom(_LINE), view.hint, ON, "r")
        if view.kind == Kind.MENU and len(self.pen.wrapped(view.warning, _NARROW, SIZE[0])) > 3:
            self.pen.paragraph(self.rest, view.warning, ON, 10)  # until the next press
            return
        self._note(view.warning, lit=True)
        if view.kind == Kind.PASSED:
            self.pen.paragraph(self.rest, view.passed, ON, 22)
            return
        self._note(view.headline, lit=True)
        if not (crowded or view.kind == Kind.QUESTION):
            self._note(view.passed)
        match view.kind:
            case Kind.READY | Kind.WON:
                self._between_turns()
            case Kind.KEEPS if self.large:
                self._large_roll()
            case Kind.KEEPS:
                self._roll()
            case Kind.FARKLE:
                self._farkle()
            case Kind.QUESTION:
                self._question()
            case Kind.MENU:
                self._menu()
            case Kind.PICTURE:
                self._picture()

    def _is_crowded(self) -> bool:
        """Whether the game's view has no line left for a hint."""
        view = self.view
        bands = sum(self._lines(band) for band in (view.warning, view.headline))
        if view.kind == Kind.QUESTION:
            bands += self._lines(view.text) + bool(view.dice) - 4
        return bool(view.scores) and bands > 0

    def _lines(self, text: str) -> int:
        return len(self.pen.wrapped(text, _NARROW, SIZE[0]))

    def _between_turns(self) -> None:
        pen, view, rest = self.pen, self.view, self.rest
        needed = max(ceil(len(view.scores) / 2), 1) * _LINE
        if not view.warning or rest.height >= needed + _LINE - 1:
            self._note(view.text)
        if not self.large and rest.height >= 14 + min(len(view.scores) * 11, 32) + _LINE:
            self._note(view.advice or view.receipt)
        # With no room for a heading, the lit row still says whose turn it is.
        if (spare := rest.height - needed) >= 7:
            header = rest.cut_top(min(spare, max(spare - 16, 14), 20))
            if view.round:
                header.cut_right(pen.text(header, content.short_round(view), ON, "r", _LINE) + 2)
            content.title(pen, header, view, ON)
        standings.draw(pen, rest, content.standings(view), _STANDINGS)

    def _roll(self) -> None:
        pen, view, rest = self.pen, self.view, self.rest
        self._note(view.text)
        if rest.height >= 46 and view.advice:
            self._note(view.advice)
        header = rest.cut_top(14 if rest.height >= 38 else 10)
        header.cut_right(pen.text(header, number(view.total or 0), ON, "r") + 4)
        content.title(pen, header, view, ON)
        if rest.height >= 12:
            row = rest.cut_top(15 if rest.height >= 23 else 12)
            self._dice(row.cut_left(6 * row.height), plain_is_lit=False)
            mine = next((content.score(line) for line in view.scores if line.current), "")
            pen.text(row.inset(0, 2), mine, ON, "r")
        if rest.height >= 3 * _LINE and not view.text:
            self._note(view.receipt)
        if rest.height >= _LINE:
            self._keeps()

    def _keeps(self) -> None:
        pen, view, rest = self.pen, self.view, self.rest
        lines = content.keeps(view, int(rest.height // _LINE))
        pitch = min(rest.height // len(lines), 9)
        for line in lines:
            row, ink = rest.cut_top(pitch), OFF if line.selected else ON
            if line.selected:
                pen.box(row, ON)
            row = row.inset(1)
            star = "*" if line.starred else ""
            keep = f"{star}{as_dice(line.keep.dice)} {number(line.keep.points)}"
            row.cut_left(pen.text(row, keep, ink) + 5)
            left = dice_count(line.keep.next)
            with_risk = left if line.risk is None else f"{left} {number(line.risk, '.0%')}"
            fits = pen.width(with_risk, _NARROW) <= row.width
            pen.text(row, with_risk if fits else left, ink, "r")

    def _large_roll(self) -> None:
        pen, view, rest = self.pen, self.view, self.rest
        self._note(view.text)
        self._dice(rest.cut_top(21 if rest.height >= 35 else 12), plain_is_lit=False)
        total = rest.inset(0, -1 if rest.height >= 22 else 0)
        rest.cut_right(pen.text(total, number(view.total or 0), ON, "r") + 6)
        keep = as_dice(content.selected(view).keep.dice)
        pen.text(rest.middle(rest.width, min(rest.height, 14)), keep, ON)

    def _farkle(self) -> None:
        pen, view, rest = self.pen, self.view, self.rest
        header = rest.cut_top(18 if rest.height >= 44 else 12)
        header.cut_right(pen.text(header, tr("Farkle").upper(), ON, "r") + 4)
        content.title(pen, header, view, ON)
        if view.dice and rest.height >= 23:
            self._dice(rest.cut_top(15))
        pen.paragraph(rest, view.text, ON, 14)

    def _question(self) -> None:
        """The question comes before all else: it is given the lines that it needs."""
        pen, view, rest = self.pen, self.view, self.rest
        spare = rest.height - _LINE * len(pen.wrapped(view.text, _NARROW, rest.width))
        if view.dice and spare >= 12:
            header = rest.cut_top(15 if spare >= 15 and len(view.dice) <= 8 else 12)
            self._dice(header.cut_left(len(view.dice) * header.height + 1))
            if header.width >= 24:
                content.title(pen, header.inset(0, 2), view, ON, "r")
        elif spare >= _LINE:
            content.title(pen, rest.cut_top(min(spare, 12)), view, ON)
        pen.paragraph(rest, view.text, ON, 14)

    def _menu(self) -> None:
        pen, view, rest = self.pen, self.view, self.rest
        place = f"{view.cursor + 1}/{len(view.items)}"
        long = pen.width(view.title, _NARROW) + pen.width(place, _LINE) + 2 > rest.width
        header = rest.cut_top(2 * _LINE if long else 10)
        header.cut_right(pen.text(header, place, ON, "r", _LINE) + 2)
        pen.paragraph(header, view.title, ON, 10, "l")
        pen.box(rest.cut_top(1), ON)
        if view.dice:
            self._dice(rest.cut_top(13).inset(0, 0.5))
        self._note(view.text, leaving=16)
        pitch = 16 if self.large else 11
        for n, row in content.menu_rows(pen, rest, view, pitch):
            if n == view.cursor:
                pen.box(row, ON)
            pen.paragraph(row.inset(2), view.items[n], OFF if n == view.cursor else ON, pitch, "l")

    def _picture(self) -> None:
        if self.view.picture:
            self.pen.picture(self.rest.cut_left(54), self.view.picture)
        self.pen.text(self.rest.cut_top(_LINE).inset(1), self.view.title, ON, "m")
        self.pen.paragraph(self.rest.inset(1), self.view.text, ON, 10)

    def _code(self) -> None:
        """A QR code needs the whole height, so the words go beside it."""
        pen, view, rest = self.pen, self.view, self.rest
        assert view.picture
        pen.picture(rest.cut_left(64), view.picture)
        rest.cut_left(1)
        for label in (view.bank, view.roll):
            self._button(rest.cut_bottom(9), label)
            rest.cut_bottom(1)
        self._note(view.hint)
        pen.paragraph(rest, view.warning or view.title, ON, 10)

    def _buttons(self) -> None:
        """On two lines if the labels need them."""
        pen, view = self.pen, self.view
        brief = view.kind == Kind.QUESTION and len(pen.wrapped(view.text, _LINE, SIZE[0])) <= 2
        size = _LINE if brief and not view.hint else _NARROW
        too_long = pen.width(view.roll, size) + pen.width(view.bank, size) > SIZE[0] - 6
        band = self.rest.cut_bottom(1 + _LINE * (2 if too_long else 1))
        progress = Area(0, band.top + band.height - 2, band.width * view.hold, 2)
        longer_by = pen.width(view.roll, _NARROW) - pen.width(view.bank, _NARROW)
        shift = longer_by // (4 if too_long else 2) if view.bank else 0
        roll = band.cut_left(63 + max(min(shift, 40), -40))
        band.cut_left(2)
        self._button(roll, view.roll)
        self._button(band, view.bank)
        if not view.bank and view.kind in (Kind.READY, Kind.WON):
            pen.text(band, tr("Hold Roll: menu"), ON, "r")
        if view.hold:
            pen.box(Area(0, progress.top, SIZE[0], 2), OFF)
            pen.box(progress, ON)

    def _button(self, area: Area, label: str) -> None:
        if label:
            self.pen.box(area, ON, 2)
            self.pen.paragraph(area.inset(1), label, OFF, _LINE)

    def _note(self, text: str, lit: bool = False, leaving: int = 22) -> None:
        """A line at the bottom, or up to three if it needs them and the screen can spare them."""
        if not text:
            return
        pen, rest = self.pen, self.rest
        needed = len(pen.wrapped(text, _NARROW, rest.width))
        band = rest.cut_bottom(_LINE * max(min(needed, (rest.height - leaving) // _LINE, 3), 1))
        if lit:
            pen.box(band, ON)
        pen.paragraph(band, text, OFF if lit else ON, _LINE)

    def _dice(self, row: Area, plain_is_lit: bool = True) -> None:
        """As high as the row: 12, 15 or 21 pixels, at which the pips fall on whole pixels."""
        pitch = int(row.height)
        for n, face in enumerate(self.view.dice):
            body = Area(row.left + n * pitch, int(row.top), pitch - 1, pitch - 1)
            self.pen.pixel_die(body, face, ON, filled=plain_is_lit != (n in self.view.marked))
