"""One die, lying in one place."""

import math
from dataclasses import replace

import cv2

from vision.infer.episode import SAME_PLACE, SUDDEN
from vision.read.reading import Die, Doubt
from vision.track.floor import Foreground
from vision.track.picture import FINE, Located, Picture

REST = 0.12  # seconds; a die that lies still this long has stopped
_HALF = round(0.38 * FINE)  # of the patch that shows the top face
_SEARCH = 3  # fine pixels that a die may creep between frames
_ALIKE = 0.87  # correlation; noise costs a few hundredths, and a finger or a turn far more


class Track:
    """A die from when it stops in a place until it is known to have left. Times are in seconds.

    It outlives being hidden. A die that moves is a new track, and an account joins the two.
    """

    def __init__(
        self, die: Die, picture: Picture, bare_at: float, since: float, now: float
    ) -> None:
        self.die = die
        self.told: Die | None = None  # as it was last reported; None for a new arrival
        self.id = 0  # given when it is first reported
        self.bare_at = bare_at  # when its place was last seen empty
        self.since = since  # when it was first seen here
        self.still_since = since
        self.seen_at = now
        self.visible = True
        self.handled = False  # something large has been at it since it was last reported
        self.touched = False  # ... or since it was last seen
        self.vacant_since: float | None = None  # its place has been in plain view, without it
        self.aloft = 0.0
        self._patch = picture.patch(die, _HALF)

    @property
    def x(self) -> float:
        return self.die.x

    @property
    def y(self) -> float:
        return self.die.y

    @property
    def sudden(self) -> bool:
        """Whether the die lies where there was bare floor a moment before."""
        return self.since - self.bare_at < SUDDEN

    @property
    def rested(self) -> bool:
        return self.seen_at - self.still_since >= REST

    @property
    def crept(self) -> bool:
        """Whether a hand has pushed the die, so slowly that it never went missing."""
        moved = self.told is not None and apart(self, self.told, self.die.size) > SAME_PLACE
        return moved and self.handled

    def look(self, picture: Picture, now: float) -> None:
        """Checks whether the die is still there, by comparing patches."""
        around = picture.patch(self, _HALF + _SEARCH)
        fits = cv2.matchTemplate(around, self._patch, cv2.TM_CCOEFF_NORMED)
        _, best, _, (column, row) = cv2.minMaxLoc(fits)
        self.visible = bool(best > _ALIKE)
        if self.visible:
            across, down = column - _SEARCH, row - _SEARCH
            self.shift(across * picture.grid.cell_px[0] / 2, down * picture.grid.cell_px[1] / 2)
            if math.hypot(across, down) >= 2:
                self.still_since = now
            self._seen(now)

    def note(self, picture: Picture, scene: Foreground, now: float) -> None:
        """Records what the scene shows at the die's place."""
        grid = picture.grid
        hidden = grid.share(scene.covered, self) > 0.3 or grid.share(scene.reaching, self) > 0.1
        near = (hidden and scene.has_hand) or grid.share(scene.reaching, self, 1.2) > 0
        self.handled |= near
        if self.visible:
            self.aloft = min(
                self.aloft if self.since < now - 0.1 else 1, grid.share(scene.palm, self, 2)
            )
            return
        self.touched |= near
        # A die that comes out from under a hand may look different for a frame or two.
        occupied = self.touched and grid.share(scene.loose, self) > 0.6
        if self.vacant_since is None and not hidden and not occupied:
            self.vacant_since = now

    def found_again(self, die: Die, picture: Picture, now: float) -> None:
        """The reader has seen the die here. A doubtful reading does not undo a sure one.

        Nor has a leaning die fallen flat if it has not stirred: alone, its lean shows less.
        """
        still_leans = self.die.doubt == Doubt.COCKED and self.visible
        if self.told and (still_leans or (die.doubt and not self.die.doubt)):
            die = replace(self.die, x=die.x, y=die.y)
        if not self.visible and not self.touched:
            self.still_since = now
        self.die, self._patch, self.visible = die, picture.patch(die, _HALF), True
        self._seen(now)

    def displaced(self, now: float) -> None:
        """The die is known not to be here, whatever may cover the place."""
        self.visible = False
        if self.vacant_since is None:
            self.vacant_since = now

    def could_be(self, die: Die) -> bool:
        agree = die.face == self.die.face or bool(die.doubt or self.die.doubt)
        return agree and apart(self, die, die.size) < SAME_PLACE

    def shift(self, across: float, down: float) -> None:
        if across or down:
            self.die = replace(self.die, x=self.x + across, y=self.y + down)

    def _seen(self, now: float) -> None:
        self.seen_at, self.vacant_since, self.touched = now, None, False


def unchanged(place: Located, before: Picture, after: Picture) -> bool:
    """Whether what lies at the place is the same in both pictures, but for a tremble."""
    around, patch = before.patch(place, _HALF + 1), after.patch(place, _HALF)
    return bool(cv2.matchTemplate(around, patch, cv2.TM_CCOEFF_NORMED).max() > _ALIKE)


def apart(one: Located, other: Located, die_px: float) -> float:
    """In die edges."""
    return math.hypot(one.x - other.x, one.y - other.y) / die_px
