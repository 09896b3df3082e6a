"""Asks the reader for dice. Its finder is given the small picture, and only a die the full one."""

from collections.abc import Sequence

from vision.read.reader import Reader
from vision.read.reading import Die, Spot
from vision.steady.view import View
from vision.track.bounds import Bounds
from vision.track.picture import FINE, Picture, apart

_CONTEXT = 1.5  # die edges that the finder is shown each way from a place


class Search:
    def __init__(self, reader: Reader, bounds: Bounds) -> None:
        self.symbol_face: int | None = None
        self._reader, self._bounds = reader, bounds

    def read(self, view: View, spots: Sequence[Spot], strays: bool = False) -> list[Die]:
        """The dice at these spots and, if asked for, the die-like things that cannot be read."""
        if not spots:
            return []
        flat = self._bounds.plane.tilt if self._bounds.plane else None
        reading = self._reader.examine(view.frame, spots, self.symbol_face, flat=flat)
        dice = [*reading.dice, *(reading.strays if strays else reading.logos)]
        return [die for die in dice if not self._bounds.is_side_of_an_outsider(die)]

    def at(self, picture: Picture, places: Sequence[Spot]) -> list[Spot]:
        """What the finder makes of these places."""
        if not places:
            return []
        columns, rows = zip(*(picture.grid.cell(place, 2) for place in places), strict=True)
        spare = round(_CONTEXT * FINE)
        within = min(columns) - spare, min(rows) - spare, max(columns) + spare, max(rows) + spare
        spots = self._find(picture, within, places[0].x, places[0].y)
        return [s for s in spots if any(apart(s, place, s.size) < 0.6 for place in places)]

    def everywhere(self, picture: Picture) -> list[Spot]:
        return self._find(picture, None, *self._bounds.middle)

    def _find(
        self, picture: Picture, within: tuple[int, int, int, int] | None, x: float, y: float
    ) -> list[Spot]:
        grid, zoom = picture.grid, picture.grid.cell_px[0] / 2
        found = self._reader.find(picture.fine, self._bounds.die_px_at(x, y) / zoom, within)
        spots = [Spot(*grid.place(s.x, s.y, 2), s.size * zoom, s.score) for s in found]
        return [spot for spot in spots if self._bounds.holds(spot)]
