"""The 320x240 and 240x240 screens."""

from PIL import Image

from scorer.screens.pen import Pen, smooth_die, window
from scorer.table.view import Kind, View

GROUND, PANEL, TEXT, QUIET = "#0b1410", "#24382e", "#ffffff", "#a9bcb1"
GOLD, GREEN, RED, BLUE = "#ffd23f", "#1c7c45", "#c62828", "#1f5fb0"
_HEADER, _STATUS, _BUTTONS = 42, 190, 213  # where each band ends or starts
_KEEP_ROWS = 4


def draw(view: View, size: tuple[int, int]) -> Image.Image:
    pen = Pen(Image.new("RGB", size, GROUND), 12)
    _BODIES[view.kind](pen, view)
    if view.warning:
        pen.box((0, _STATUS, size[0], _BUTTONS - 2), RED)
        pen.text(size[0] // 2, _STATUS + 11, view.warning, 17, TEXT, size[0] - 6, "m")
    half = size[0] // 2
    for left, label, ink in ((0, view.roll, GREEN), (half + 1, view.bank, BLUE)):
        pen.box((left, _BUTTONS, left + half - 2, 239), ink if label else PANEL, 5)
        pen.text(left + half // 2, _BUTTONS + 13, label, 20, TEXT, half - 8, "m")
    if view.hold:
        pen.box((0, _BUTTONS - 3, int(size[0] * view.hold), _BUTTONS + 1), GOLD)
    return pen.image


def _header(pen: Pen, title: str, aside: str = "", ground: str = GROUND, ink: str = TEXT) -> None:
    width = pen.image.width
    pen.box((0, 0, width, _HEADER - 3), ground)
    used = pen.text(width - 4, 20, aside, 40, GOLD, width * 3 // 5, "r")
    pen.text(5, 20, title, 30, ink, width - used - 16)


def _dice(pen: Pen, view: View, top: int, marked: str, plain: str = TEXT, most: int = 42) -> None:
    pitch = min(pen.image.width // max(len(view.dice), 6), most + 8)
    side = min(pitch - 4, most)
    left = (pen.image.width - pitch * len(view.dice) + pitch - side) // 2
    for n, face in enumerate(view.dice):
        body = marked if n in view.marked else plain
        die = smooth_die(face, side, body, TEXT if body == RED else "#000000", GROUND)
        pen.image.paste(die, (left + n * pitch, top + (most - side) // 2))


def _keeps(pen: Pen, view: View) -> None:
    width = pen.image.width
    _header(pen, view.title, f"{view.total:,}")
    _dice(pen, view, _HEADER, GOLD, QUIET)
    chosen = next(n for n, line in enumerate(view.keeps) if line.selected)
    rows = window(view.keeps, chosen, _KEEP_ROWS)
    if star := [(n, k) for n, k in enumerate(view.keeps) if k.starred and (n, k) not in rows]:
        rows[0 if rows[-1][1].selected else -1] = star[0]
    size = 19 if width > 240 else 16
    for row, (_, line) in enumerate(rows):
        y, keep, ink = 97 + row * 21, line.keep, GROUND if line.selected else TEXT
        if line.selected:
            pen.box((0, y - 10, width - 1, y + 10), GOLD, 4)
        dice = (" " if width > 240 else "").join(map(str, keep.dice))
        pen.text(2, y, "\u2605" * line.starred, size - 2, ink, 20)
        pen.text(size + 1, y, dice, size, ink, int(width * 0.3))
        pen.text(int(width * 0.56), y, f"{keep.points:,}", size, ink, int(width * 0.2), "r")
        left = "hot" if keep.dice == view.dice else f"{keep.next} left"
        pen.text(int(width * 0.6), y, left, size - 2, ink, int(width * 0.2))
        if line.risk is not None:
            pen.text(width - 4, y, f"{line.risk:.0%}", size - 1, ink, int(width * 0.18), "r")
    more = len(view.keeps) - len(rows)
    used = pen.text(width - 3, 180, f"+{more}" * bool(more), 15, QUIET, 40, "r")
    if view.advice:
        used += pen.text(width - 6 - used, 180, view.advice, 16, GOLD, width * 3 // 5, "r")
    pen.text(3, 180, view.text, 17, TEXT, width - used - 12)
    _score_strip(pen, view)


def _score_strip(pen: Pen, view: View) -> None:
    """The mover, then as many of the others as fit, the highest first."""
    shown = sorted(view.scores, key=lambda line: (not line.current, -line.score))
    shown = shown[: 3 if pen.image.width > 240 else 2]
    pitch = pen.image.width // len(shown)
    for n, line in enumerate(shown):
        score, ink = f"{line.score:,}" if line.on_board or line.score else "\u2013", QUIET
        used = pen.text(
            n * pitch + 3, _STATUS + 11, line.name, 15, ink, pitch - pen.width(score, 17) - 14
        )
        pen.text(n * pitch + used + 8, _STATUS + 11, score, 17, TEXT, pitch)


def _scoreboard(pen: Pen, view: View) -> None:
    width, won = pen.image.width, view.kind == Kind.WON
    _header(pen, view.title, ground=GOLD if won else GROUND, ink=GROUND if won else TEXT)
    columns = 1 if len(view.scores) <= 4 else 2
    rows = -(-len(view.scores) // columns)
    pitch, span = min(120 // rows, 42), width // columns
    size = pitch * 3 // 4 if columns == 1 else 18
    for n, line in enumerate(view.scores):
        left, y = n // rows * span, _HEADER + 2 + n % rows * pitch + pitch // 2
        if line.current:
            pen.box((left, y - pitch // 2 + 1, left + span - 2, y + pitch // 2 - 1), PANEL, 5)
        score = f"{line.score:,}" if line.on_board or line.score else "\u2013"
        used = pen.text(left + span - 7, y, score, size, GOLD, span // 2, "r")
        pen.text(left + 6, y, line.name, size, TEXT if line.current else QUIET, span - used - 18)
    pen.text(width // 2, 177, view.text, 22, TEXT, width - 8, "m")
    hint = view.advice or "Hold: menu  |  Hold: undo"
    pen.text(width // 2, _STATUS + 11, hint, 15, GOLD if view.advice else QUIET, width, "m")


def _farkle(pen: Pen, view: View) -> None:
    width = pen.image.width
    _header(pen, view.title)
    _dice(pen, view, _HEADER, TEXT)
    pen.box((0, 92, width, 150), RED)
    pen.text(width // 2, 121, "FARKLE", 48, TEXT, width - 10, "m")
    pen.paragraph((4, 152, width - 4, _STATUS), view.text, 22, TEXT)
    _score_strip(pen, view)


def _question(pen: Pen, view: View) -> None:
    _header(pen, view.title, ground=GOLD, ink=GROUND)
    _dice(pen, view, _HEADER + 4, RED)
    top = _HEADER + (50 if view.dice else 2)
    pen.paragraph((6, top, pen.image.width - 6, _STATUS), view.text, 30, TEXT)


def _menu(pen: Pen, view: View) -> None:
    width = pen.image.width
    pen.box((0, 0, width, 33), PANEL)
    used = pen.text(width - 4, 17, f"{view.cursor + 1}/{len(view.items)}", 15, QUIET, 60, "r")
    pen.text(5, 17, view.title, 24, TEXT, width - used - 14)
    _dice(pen, view, 37, TEXT, most=32)
    top = 72 if view.dice else 38
    room = ((_STATUS if view.warning else _BUTTONS) - top) // 28
    for row, (n, label) in enumerate(
        window(view.items, min(view.cursor + 1, len(view.items) - 1), room)
    ):
        y = top + 14 + row * 28
        if n == view.cursor:
            pen.box((0, y - 13, width - 1, y + 13), GOLD, 5)
        pen.text(8, y, label, 22, GROUND if n == view.cursor else TEXT, width - 14)


def _picture(pen: Pen, view: View) -> None:
    width = pen.image.width
    pen.text(width // 2, 12, view.title, 19, GOLD, width - 6, "m")
    if view.picture:
        pen.picture(view.picture, (0, 24, width, 174))
    pen.paragraph((3, 175, width - 3, _BUTTONS - 1), view.text, 17, TEXT)


_BODIES = {
    Kind.READY: _scoreboard,
    Kind.WON: _scoreboard,
    Kind.KEEPS: _keeps,
    Kind.FARKLE: _farkle,
    Kind.QUESTION: _question,
    Kind.MENU: _menu,
    Kind.PICTURE: _picture,
}
