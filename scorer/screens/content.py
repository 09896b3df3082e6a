"""Choices that the colour and one-bit screens share: what is shown when not everything can be."""

from collections.abc import Sequence

from scorer.core.words import number, tr
from scorer.screens.area import Area
from scorer.screens.pen import Ink, Pen
from scorer.view.view import KeepLine, Kind, ScoreLine, View


def score(line: ScoreLine) -> str:
    """A dash until the player is on the board."""
    return number(line.score) if line.on_board or line.score else "\u2013"


def standings(view: View) -> Sequence[ScoreLine]:
    """In order of play, so that names keep their places; in order of merit once it is over."""
    if view.kind == Kind.WON:
        return sorted(view.scores, key=lambda line: (not line.current, -line.score))
    return view.scores


def title(pen: Pen, area: Area, view: View, ink: Ink, align: str = "l") -> None:
    """As large as fits. A player's name is cut rather than made tiny, but stays distinct."""
    names = [line.name for line in view.scores]
    if view.title not in names:
        pen.text(area, view.title, ink, align)
        return
    size = max(pen.size_for([view.title], area), pen.sizes(min(area.height * 0.7, 24))[0])
    pen.text(area, pen.names(names, size, area.width)[names.index(view.title)], ink, align, size)


def selected(view: View) -> KeepLine:
    return next(line for line in view.keeps if line.selected)


def keeps(view: View, room: int) -> list[KeepLine]:
    """The first few, in their order, but always the selected one and then the coach's."""
    wanted = sorted(view.keeps, key=lambda line: (not line.selected, not line.starred))
    return [line for line in view.keeps if line in wanted[: max(room, 1)]]


def short_round(view: View) -> str:
    return tr("R{round}", round=view.round)


def menu_rows(pen: Pen, area: Area, view: View, pitch: float) -> list[tuple[int, Area]]:
    """The items that fit, scrolled so that the next after the cursor is in sight.

    One that is too long gets two rows: under the cursor, as soon as its type would be small.
    """
    room = max(int(area.height // pitch), 1)
    pitch, cursor, count = area.height // room, view.cursor, len(view.items)

    def rows(n: int) -> int:
        size = pen.sizes(pitch * 0.7 if n == cursor else 0)[0]
        return 2 if room > 1 and pen.width(view.items[n], size) > area.width - 14 else 1

    shown = [cursor]
    for side in (range(cursor + 1, count)[:1], range(cursor - 1, -1, -1), range(cursor + 2, count)):
        for n in side:
            if sum(map(rows, [*shown, n])) > room or not {n - 1, n + 1} & set(shown):
                break
            shown.append(n)
    return [(n, area.cut_top(pitch * rows(n))) for n in sorted(shown)]
