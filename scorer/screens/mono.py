"""The 128x64 one-bit screen. What has no room of its own shares a line, the most urgent first."""

from PIL import Image

from scorer.screens.pen import Pen, window
from scorer.table.view import Kind, View
from vision.pips import LAYOUT

SIZE = (128, 64)
ON, OFF = 255, 0


def draw(view: View) -> Image.Image:
    pen = Pen(Image.new("1", SIZE, OFF), 9)
    _BODIES[view.kind](pen, view)
    if view.kind == Kind.PICTURE:
        return pen.image
    if view.warning:
        pen.box((0, 43, 127, 52), ON)
        pen.text(64, 48, view.warning, 9, OFF, 128, "m")
    split = 64 + max(min((pen.width(view.roll, 9) - pen.width(view.bank, 9)) // 2, 14), -14)
    for left, right, label in ((0, split - 2, view.roll), (split + 1, 127, view.bank)):
        if label:
            pen.box((left, 54, right, 63), ON)
            pen.text((left + right + 1) // 2, 59, label, 9, OFF, right - left + 1, "m")
    if view.hold:
        pen.box((0, 52, int(127 * view.hold), 53), ON)
    return pen.image


def _dice(pen: Pen, view: View, top: int, plain_is_lit: bool = True) -> None:
    for n, face in enumerate(view.dice[:8]):
        left, lit = n * 15, plain_is_lit != (n in view.marked)
        pen.box((left, top, left + 13, top + 13), ON, 1)
        if not lit:
            pen.box((left + 1, top + 1, left + 12, top + 12), OFF)
        for u, v in LAYOUT[face]:
            x, y = left + 6 + 3 * u, top + 6 + 3 * v
            pen.box((x, y, x + 1, y + 1), OFF if lit else ON)


def _keeps(pen: Pen, view: View) -> None:
    used = pen.text(128, 8, f"{view.total:,}", 17, ON, 70, "r")
    pen.text(0, 7, view.title, 13, ON, 124 - used)
    _dice(pen, view, 17, plain_is_lit=False)
    mine = next(line for line in view.scores if line.current)
    pen.text(128, 24, f"{mine.score}" if mine.on_board or mine.score else "\u2013", 10, ON, 37, "r")
    lines = sorted(view.keeps, key=lambda line: (not line.selected, not line.starred))
    note = view.text or view.advice.replace("about ", "~")
    if view.text and view.advice and view.text.startswith("Kept"):
        note = view.advice.replace("about ", "~")
    if len(lines) > 1 and lines[1].starred and note.startswith("\u2605"):
        note = note.replace("\u2605", f"\u2605{''.join(map(str, lines[1].keep.dice))} ")
    for y, line in zip((37, 48), lines[: 1 if note else 2], strict=False):
        keep, mark = line.keep, "\u25b8" * line.selected + "\u2605" * line.starred
        risk = "" if line.risk is None else f" {line.risk:.0%}"
        left = "hot" if keep.dice == view.dice else f"{keep.next}d"
        used = pen.text(128, y, left + risk, 9, ON, 50, "r")
        pen.text(0, y, f"{mark}{''.join(map(str, keep.dice))}={keep.points}", 9, ON, 125 - used)
    pen.text(0, 48, note, 9, ON, 128)


def _scoreboard(pen: Pen, view: View) -> None:
    used = pen.text(128, 7, view.advice.replace("about ", "~"), 9, ON, 55, "r")
    pen.text(0, 7, view.title, 15, ON, 126 - used)
    shown = view.scores
    if len(shown) > 4:
        shown = tuple(sorted(shown, key=lambda line: (not line.current, -line.score))[:4])
    span = 128 if len(shown) <= 2 else 62
    for n, line in enumerate(shown):
        left, y, size = n // 2 * 66, 23 + n % 2 * 12, 11 if span == 128 else 9
        score = f"{line.score}" if line.on_board or line.score else "\u2013"
        used = pen.text(left + span, y, score, size, ON, 50, "r")
        pen.text(left, y, line.name, size, ON, span - used - 2)
    pen.text(0, 48, view.text, 9, ON, 128)


def _farkle(pen: Pen, view: View) -> None:
    used = pen.text(128, 8, "FARKLE", 17, ON, 80, "r")
    pen.text(0, 8, view.title, 12, ON, 124 - used)
    _dice(pen, view, 18)
    pen.paragraph((0, 33, 128, 53), view.text, 10, ON)


def _question(pen: Pen, view: View) -> None:
    if view.dice:
        _dice(pen, view, 0)
        pen.text(128, 7, "?", 16, ON, 20, "r")
    else:
        pen.text(0, 6, view.title, 12, ON, 128)
    pen.paragraph((0, 14, 128, 43 if view.warning else 54), view.text, 13, ON)


def _menu(pen: Pen, view: View) -> None:
    if view.dice:
        _dice(pen, view, 0)
    else:
        pen.text(0, 6, view.title, 11, ON, 98)
    pen.text(128, 6, f"{view.cursor + 1}/{len(view.items)}", 9, ON, 32, "r")
    room = 2 if view.warning else 3
    for row, (n, label) in enumerate(
        window(view.items, min(view.cursor + 1, len(view.items) - 1), room)
    ):
        y = 21 + row * 13
        if n == view.cursor:
            pen.box((0, y - 6, 127, y + 5), ON)
        pen.text(2, y, label, 10, OFF if n == view.cursor else ON, 125)


def _picture(pen: Pen, view: View) -> None:
    """A QR code needs the whole height, so the words go beside it."""
    if view.picture:
        pen.picture(view.picture, (0, 0, 64, 64) if view.picture.crisp else (0, 0, 56, 42))
    if view.picture and view.picture.crisp:
        pen.paragraph((66, 0, 128, 40), view.title, 10, ON)
        labels = ((66, 43, 127, 52), view.roll), ((66, 54, 127, 63), view.bank)
    else:
        pen.paragraph((58, 0, 128, 53), view.warning or view.text, 9, ON)
        labels = ((0, 54, 62, 63), view.roll), ((65, 54, 127, 63), view.bank)
    for box, label in labels:
        pen.box(box, ON)
        pen.text((box[0] + box[2]) // 2, box[1] + 5, label, 9, OFF, 62, "m")


_BODIES = {
    Kind.READY: _scoreboard,
    Kind.WON: _scoreboard,
    Kind.KEEPS: _keeps,
    Kind.FARKLE: _farkle,
    Kind.QUESTION: _question,
    Kind.MENU: _menu,
    Kind.PICTURE: _picture,
}
