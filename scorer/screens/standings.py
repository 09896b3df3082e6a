"""Every player's name and score, as large as an area allows."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

from scorer.screens import content
from scorer.screens.area import Area
from scorer.screens.pen import Ink, Pen
from scorer.view.view import ScoreLine

_WHOLE_NAME = 7  # letters; type is not made smaller for the sake of a longer name


@dataclass(frozen=True)
class Lettering:
    name: Ink
    score: Ink
    band: Ink  # behind the player whose turn it is
    name_on_band: Ink
    score_on_band: Ink
    margin: float
    gutter: float


@dataclass(frozen=True)
class _Place:
    whole: Area
    name: Area
    score: Area


@dataclass(frozen=True)
class _Layout:
    places: list[_Place]
    name_size: int
    score_size: int
    aligned: str  # a letter for the name, and one for the score
    merit: float


def draw(pen: Pen, area: Area, lines: Sequence[ScoreLine], style: Lettering) -> None:
    """Tries a list, two columns, and tiles with the name over the score, and draws the largest."""
    if not lines:
        return
    names = [line.name[:_WHOLE_NAME] for line in lines]
    widest = max((content.score(line) for line in lines), key=len)
    layouts = [_rows(pen, area, names, widest, style, columns) for columns in (1, 2)]
    layouts += [_tiles(pen, area, names, widest, style, columns) for columns in (2, 3, 4)]
    best = max(layouts, key=lambda layout: layout.merit)
    labels = pen.names([line.name for line in lines], best.name_size, best.places[0].name.width)
    for line, label, place in zip(lines, labels, best.places, strict=False):
        inks = style.name, style.score
        if line.current:
            pen.box(place.whole, style.band, style.margin)
            inks = style.name_on_band, style.score_on_band
        pen.text(place.name, label, inks[0], best.aligned[0], best.name_size)
        pen.text(place.score, content.score(line), inks[1], best.aligned[1], best.score_size)


def _rows(
    pen: Pen, area: Area, names: list[str], score: str, style: Lettering, columns: int
) -> _Layout:
    cells = area.inset(-style.gutter / 2).grid(columns, ceil(len(names) / columns))
    cells = [cell.inset(style.gutter / 2) for cell in cells]
    size = pen.size_for([name + score for name in names], cells[0].inset(2 * style.margin))
    places = []
    for cell in cells:
        name = cell.inset(style.margin)
        places.append(_Place(cell, name, name.cut_right(pen.width(score, size) + style.margin)))
    # Rows too low for the smallest type would overlap, whatever size they claim.
    return _Layout(places, size, size, "lr", min(size, pen.pixels(cells[0].height)))


def _tiles(
    pen: Pen, area: Area, names: list[str], score: str, style: Lettering, columns: int
) -> _Layout:
    places = []
    for row in area.grid(1, ceil(len(names) / columns)):
        for cell in row.grid(columns, 1):
            below = cell.inset(style.margin, style.margin / 2)
            places.append(_Place(cell, below.cut_top(below.height * 0.45), below))
    name_size = pen.size_for(names, places[0].name)
    score_size = pen.size_for([score], places[0].score.inset(style.gutter / 3))
    merit = min((name_size + score_size) / 2, pen.pixels(places[0].name.height))
    return _Layout(places, name_size, score_size, "mm", merit)
