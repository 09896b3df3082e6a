"""Colour screens of any size and shape, from a 240x240 panel to a television.

Lengths are in units that make the shorter side 240 long, or 300 on a screen with the pixels to
show more. Bands are cut from the edges in order of importance, and the rest goes to the subject.
"""

from math import ceil

from PIL import Image

from scorer.core.phrases import as_dice, dice_count, sentences
from scorer.core.words import number, tr
from scorer.screens import content, standings
from scorer.screens.area import Area
from scorer.screens.palette import BLACK, BLUE, GOLD, GREEN, GROUND, ORANGE, PANEL, QUIET, RED, TEXT
from scorer.screens.pen import Pen
from scorer.screens.typefaces import Smooth
from scorer.view.view import KeepLine, Kind, View

_FINE_SCREEN = 480  # pixels on the shorter side
_ROOM_FOR_A_SIDEBAR = 480
_NOTE = 22
_STANDINGS = standings.Lettering(QUIET, GOLD, PANEL, TEXT, GOLD, margin=4, gutter=10)


def draw(view: View, size: tuple[int, int], large: bool) -> Image.Image:
    scale = min(size) / (300 if min(size) >= _FINE_SCREEN else 240)
    pen = Pen(Image.new("RGB", size, GROUND), Smooth(max(round(12 * scale), 8)), scale)
    _Screen(pen, view, large).draw()
    return pen.image


class _Screen:
    """One view being drawn. `rest` is the part of the screen that is still empty."""

    def __init__(self, pen: Pen, view: View, large: bool) -> None:
        self.pen, self.view, self.large = pen, view, large
        self.rest = pen.whole()

    def draw(self) -> None:
        view = self.view
        self._buttons(self.rest.cut_bottom(40 if view.kind == Kind.QUESTION else 28))
        if view.hint:
            self.pen.text(self.rest.cut_bottom(16).inset(4), view.hint, QUIET, "r")
        self._note(view.warning, TEXT, RED)
        if view.kind != Kind.PASSED:
            self._note(view.passed, TEXT, BLUE)
        match view.kind:
            case Kind.PASSED:
                self.pen.box(self.rest, BLUE)
                self.pen.paragraph(self.rest.inset(8, 4), view.passed, TEXT, 64)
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

    def _between_turns(self) -> None:
        pen, view, rest = self.pen, self.view, self.rest
        self._note(view.headline, BLACK, ORANGE)
        few, won = len(view.scores) <= 4, view.kind == Kind.WON
        text, receipt = view.text, "" if self.large else view.receipt
        if text and receipt and self._fits_a_line(sentences(receipt, text)):
            text, receipt = sentences(receipt, text), ""
        self._note(text, TEXT)
        if view.headline and not few:
            receipt = ""
        if receipt or view.advice:
            self._footnote(rest.cut_bottom(18).inset(4), receipt)
        header = rest.cut_top(rest.height * (0.34 if few else 0.27))
        pen.box(header, GOLD if won else GROUND)
        if view.round and not won:
            wide = max(pen.width(tr("Round"), pen.sizes(0)[0]), 42)
            corner = header.cut_right(wide + 2).middle(wide, 40)
            pen.text(corner.cut_top(14), tr("Round"), QUIET, "m")
            pen.text(corner, str(view.round), QUIET, "m")
        content.title(pen, header.inset(4), view, GROUND if won else TEXT, "m" if won else "l")
        if view.dice:  # the throw that ended the game
            self._dice(rest.cut_top(rest.height / 5), TEXT)
        standings.draw(pen, rest.inset(0, 2), content.standings(view), _STANDINGS)

    def _roll(self) -> None:
        pen, view, rest = self.pen, self.view, self.rest
        self._note(view.headline, BLACK, ORANGE)
        self._scores_in_passing()
        header = rest.cut_top(rest.height / 5).inset(4)
        total = header.grid(2, 1)[1].inset(0, -3)
        header.cut_right(pen.text(total, number(view.total or 0), GOLD, "r") + 8)
        content.title(pen, header, view, TEXT)
        only_keep = len(view.keeps) == 1  # then the words can have the room of the others
        self._note("" if only_keep else view.text, TEXT)
        footer = rest.cut_bottom(18).inset(4)
        self._dice(rest.cut_top(min(rest.width / 6, rest.height * 0.42)), GOLD, QUIET)
        room = max(int(rest.height / 19), 1)
        shown = content.keeps(view, room)
        pitch = min(rest.height / len(shown), 30)
        self._keeps(rest.cut_top(pitch * len(shown)), shown)
        if only_keep:
            pen.paragraph(rest.inset(4), view.text, TEXT, 32)
        if hidden := len(view.keeps) - len(shown):
            footer.cut_right(pen.text(footer, f"+{hidden}", QUIET, "r") + 6)
        if view.round:
            crowded = view.advice or (view.receipt and footer.width < 280)
            label = content.short_round(view) if crowded else tr("Round {round}", round=view.round)
            footer.cut_left(pen.text(footer, label, QUIET) + 8)
        self._footnote(footer, view.receipt)

    def _large_roll(self) -> None:
        pen, view, rest = self.pen, self.view, self.rest
        self._note(view.headline, BLACK, ORANGE)
        self._note(view.text, TEXT)
        height = rest.height
        pen.text(rest.cut_bottom(height * 0.38).inset(4, -4), number(view.total or 0), GOLD, "m")
        keep = tr("Keep {dice}", dice=as_dice(content.selected(view).keep.dice))
        pen.text(rest.cut_bottom(height * 0.18).inset(4), keep, TEXT, "m")
        self._dice(rest, GOLD, QUIET)

    def _farkle(self) -> None:
        pen, view, rest = self.pen, self.view, self.rest
        self._note(view.headline, BLACK, ORANGE)
        if not self.large:
            self._scores_in_passing()
        height = rest.height
        content.title(pen, rest.cut_top(height * 0.2).inset(4), view, TEXT, "m")
        if view.dice:
            self._dice(rest.cut_top(height * 0.26), TEXT)
        pen.paragraph(rest.cut_bottom(height * 0.24).inset(4), view.text, TEXT, 30)
        pen.box(rest, RED)
        pen.text(rest.inset(6), tr("Farkle").upper(), TEXT, "m")

    def _question(self) -> None:
        pen, view, rest = self.pen, self.view, self.rest
        self._note(view.headline, BLACK, ORANGE)
        header = rest.cut_top(34)
        pen.box(header, GOLD)
        content.title(pen, header.inset(5), view, GROUND)
        if view.dice:
            row = rest.cut_top(rest.height * (0.52 if view.picture else 0.38))
            if view.picture:  # the camera's own, of the dice in doubt
                wide = row.height * view.picture.width / view.picture.height
                pen.picture(row.cut_right(min(wide, row.width * 0.45)).inset(3, 3), view.picture)
            self._dice(row, RED)
        pen.paragraph(rest.inset(6, 2), view.text, TEXT, 44)

    def _menu(self) -> None:
        pen, view, rest = self.pen, self.view, self.rest
        header = rest.cut_top(30)
        pen.box(header, PANEL)
        header = header.inset(5)
        place = f"{view.cursor + 1}/{len(view.items)}"
        header.cut_right(pen.text(header.inset(0, 6), place, QUIET, "r") + 8)
        pen.paragraph(header, view.title, TEXT, header.height, "l")
        if view.dice:
            self._dice(rest.cut_top(40), RED)
        self._note(view.text, QUIET)
        pitch = 38 if self.large else 26
        for n, row in content.menu_rows(pen, rest, view, pitch):
            if n == view.cursor:
                pen.box(row.inset(0, 0.5), GOLD, 5)
            ink = GROUND if n == view.cursor else TEXT
            pen.paragraph(row.inset(7), view.items[n], ink, pitch + 2, "l")

    def _picture(self) -> None:
        pen, view, rest = self.pen, self.view, self.rest
        pen.text(rest.cut_top(22).inset(3), view.title, GOLD, "m")
        self._note(view.text, TEXT)
        if view.picture:
            pen.picture(rest, view.picture)

    def _buttons(self, band: Area) -> None:
        pen, view = self.pen, self.view
        labels = view.roll, view.bank
        held = (
            (tr("Hold: menu"), tr("Hold: undo"))
            if view.kind in (Kind.READY, Kind.WON)
            else ("", "")
        )
        for cell, label, hold, ink in zip(
            band.grid(2, 1), labels, held, (GREEN, BLUE), strict=True
        ):
            pen.box(cell.inset(1, 1), ink if label else PANEL, 5)
            cell = cell.inset(4, 1)
            beside = max(self._widest_word(hold) + 1, 36 if cell.width < 180 else 70)
            if not label:
                pen.text(cell.inset(0, 4), hold, QUIET, "m")
            elif hold and not view.hold and self._widest_word(label) + 4 <= cell.width - beside:
                corner = cell.cut_right(beside)
                pen.paragraph(corner.inset(0, -1.5), hold, TEXT, 14)
                pen.paragraph(cell.inset(2, -1), label, TEXT, 24)
            else:
                pen.paragraph(cell.inset(0, -1), label, TEXT, 24)
        pen.box(Area(band.left, band.top, band.width * view.hold, 4), GOLD)

    def _widest_word(self, text: str) -> float:
        return max(self.pen.width(word, self.pen.sizes(0)[0]) for word in text.split(" "))

    def _note(self, text: str, ink: str, ground: str = GROUND) -> None:
        """A line at the bottom, or more if the words would be too small on one."""
        if not text:
            return
        pen = self.pen
        needed = len(pen.wrapped(text, pen.sizes(0)[0], self.rest.width - 8))
        lines = 1 if self._fits_a_line(text) else min(max(needed, 2), 4)
        band = self.rest.cut_bottom(_NOTE * (0.3 + 0.7 * lines))
        pen.box(band, ground)
        pen.paragraph(band.inset(4), text, ink, _NOTE)

    def _fits_a_line(self, text: str) -> bool:
        return self.pen.width(text, self.pen.sizes(_NOTE * 0.75)[0]) <= self.rest.width - 8

    def _footnote(self, band: Area, receipt: str) -> None:
        """The coach's advice, and the receipt if there is room for it too."""
        pen = self.pen
        if self.view.advice:
            band.cut_right(pen.text(band, self.view.advice, GOLD, "r") + 8)
        if pen.width(receipt, pen.sizes(0)[0]) <= band.width:
            pen.text(band, receipt, QUIET, "m")

    def _scores_in_passing(self) -> None:
        """Everyone, beside the roll, if there is room. If not, the mover and the best others."""
        pen, view, rest = self.pen, self.view, self.rest
        if rest.width >= _ROOM_FOR_A_SIDEBAR:
            sidebar = rest.cut_right(rest.width * 0.36)
            pen.box(sidebar.cut_left(5).inset(2, 4), PANEL)
            sidebar = sidebar.middle(sidebar.width - 4, min(sidebar.height, 80 * len(view.scores)))
            standings.draw(pen, sidebar, view.scores, _STANDINGS)
        elif view.scores and not view.warning:
            lines = sorted(view.scores, key=lambda line: (not line.current, -line.score))
            cells = rest.cut_bottom(19).grid(min(int(rest.width / 120), len(lines)) or 1, 1)
            size = pen.sizes(19)[0]
            scores = max(pen.width(content.score(line), size) for line in lines)
            names = pen.names([line.name for line in lines], size, cells[0].width - scores - 13)
            for line, name, cell in zip(lines, names, cells, strict=False):
                cell = cell.inset(4)
                cell.cut_left(pen.text(cell, name, QUIET, "l", size) + 5)
                pen.text(cell, content.score(line), TEXT, "l", size)

    def _keeps(self, area: Area, lines: list[KeepLine]) -> None:
        """A table: the coach's star, the dice, their points, what is left to roll, its risk."""
        pen, rows = self.pen, area.grid(1, len(lines))
        table = [
            (
                "\u2605" if line.starred else "",
                as_dice(line.keep.dice),
                number(line.keep.points),
                dice_count(line.keep.next),
                "" if line.risk is None else number(line.risk, ".0%"),
            )
            for line in lines
        ]
        widest = [max(column, key=len) for column in zip(*table, strict=True)]
        size = pen.size_for(["  ".join(widest)], rows[0].inset(3, 0.5))
        widths = [pen.width(text, size) + 1 for text in widest]
        gap = (area.width - 6 - sum(widths)) / 3
        for line, (star, dice, *figures), row in zip(lines, table, rows, strict=True):
            ink = GROUND if line.selected else TEXT
            if line.selected:
                pen.box(row, GOLD, 4)
            row = row.inset(3)
            pen.text(row.cut_left(widths[0]), star, ink, "l", size)
            pen.text(row.cut_left(widths[1]), dice, ink, "l", size)
            for figure, width in zip(figures, widths[2:], strict=True):
                pen.text(row.cut_left(width + gap), figure, ink, "r", size)

    def _dice(self, area: Area, marked: str, plain: str = TEXT) -> None:
        """In one row or two, whichever makes them larger."""
        dice = self.view.dice

        def pitch_in(rows: int) -> float:
            return min(area.width / ceil(len(dice) / rows), area.height / rows)

        rows = max((1, 2), key=pitch_in)
        pitch, across = pitch_in(rows), ceil(len(dice) / rows)
        block = area.middle(pitch * across, pitch * rows)
        for n, face in enumerate(dice):
            row, column = divmod(n, across)
            cell = Area(block.left + column * pitch, block.top + row * pitch, pitch, pitch)
            body = marked if n in self.view.marked else plain
            pips = TEXT if body == RED else BLACK
            self.pen.die(cell.inset(pitch * 0.06, pitch * 0.06), face, body, pips)
