"""One die, lying in one place."""

import math
from dataclasses import replace

import cv2

from vision.arrays import Array, Frame
from vision.infer.episode import SAME_PLACE, SUDDEN
from vision.read.reading import Die, Doubt
from vision.track.bounds import Bounds
from vision.track.foreground import Foreground
from vision.track.picture import FINE, Located, Picture, apart, light_of

REST = 0.12  # seconds; a die that lies still this long has stopped
_HALF = round(0.38 * FINE)  # of the patch that shows the top face
_SEARCH = 3  # fine pixels that a die may creep between frames
_ALIKE = 0.87  # correlation; noise costs a few hundredths, and a finger or a turn far more
_KEPT = 0.62  # the share of a face's contrast that a shadow leaves, at least


class Track:
    """A die from when it stops in a place until it is known to have left. Times are in seconds.

    It outlives being hidden. A die that moves is a new track, and an account joins the two.
    """

    def __init__(
        self, die: Die, picture: Picture, aloft: float, bare_at: float, since: float, now: float
    ) -> None:
        self.die = die
        self.told: Die | None = None  # as it was last reported; None for a new arrival
        self.id = 0  # given when it is first reported
        self.bare_at = bare_at  # when its place was last seen empty
        self.since = since  # when it was first seen here
        self.still_since = since
        self.seen_at = now
        self.visible = True
        self.handled = False  # a hand has been at it since it was last reported
        self.touched = False  # ... or since it was last seen
        self.vacant_since: float | None = None  # its place has been in plain view, without it
        self.aloft = aloft  # the chance that it lies on a hand, by the clearest look so far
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
    def lain(self) -> float:
        return self.seen_at - self.still_since

    @property
    def crept(self) -> bool:
        """Whether a hand has pushed the die, so slowly that it never went missing."""
        moved = self.told is not None and apart(self, self.told, self.die.size) > SAME_PLACE
        return moved and self.handled

    def look(self, picture: Picture, scene: Foreground, moving: Array, now: float) -> None:
        """Checks whether the die is still there, by comparing patches."""
        grid = picture.grid
        if self.visible and not (
            grid.share(moving, self, 0.6) or grid.share(scene.hand, self, 0.8)
        ):
            return self._seen(now)
        around = picture.patch(self, _HALF + _SEARCH)
        fits = cv2.matchTemplate(around, self._patch, cv2.TM_CCOEFF_NORMED)
        _, best, _, (column, row) = cv2.minMaxLoc(fits)
        untouched = self.visible and not (self.die.doubt or grid.share(scene.hand, self))
        self.visible = bool(best > _ALIKE)
        if self.visible:
            across, down = column - _SEARCH, row - _SEARCH
            self.shift(across * grid.cell_px[0] / 2, down * grid.cell_px[1] / 2)
            if math.hypot(across, down) >= 2:
                self.still_since = now
            self._seen(now)
        elif untouched and _relit(self._patch, around[_SEARCH:-_SEARCH, _SEARCH:-_SEARCH]):
            self._seen(now)

    def note(self, scene: Foreground, bounds: Bounds, now: float) -> None:
        """Records what the scene shows at the die's place."""
        share = scene.grid.share
        near = scene.has_hand and share(scene.hand, self, 1) > 0
        self.handled |= near
        if self.visible:
            if self.aloft:
                self.aloft = min(self.aloft, chance_aloft(self.die, scene, bounds))
            return
        self.touched |= near
        # At the edge of a shadow, or of a hand, a die looks different though it lies as it did.
        occupied = any(apart(self, spot, spot.size) < SAME_PLACE for spot in scene.spots)
        if self.vacant_since is None and share(scene.hand, self) < 0.1 and not occupied:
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
        self.die, self._patch = die, picture.patch(die, _HALF)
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
        self.seen_at, self.visible, self.vacant_since, self.touched = now, True, None, False


def unchanged(place: Located, before: Picture, after: Picture) -> bool:
    """Whether what lies at the place is the same in both pictures, but for a tremble."""
    around, patch = before.patch(place, _HALF + 1), after.patch(place, _HALF)
    alike = cv2.matchTemplate(around, patch, cv2.TM_CCOEFF_NORMED).max() > _ALIKE
    return bool(alike) or (_relit(around[1:-1, 1:-1], patch) and _relit(patch, around[1:-1, 1:-1]))


def _relit(patch: Frame, later: Frame) -> bool:
    """A shadow's edge adds a line to a die, but leaves every pip as it was."""
    old, new = (cv2.Laplacian(light_of(each), cv2.CV_32F).ravel() for each in (patch, later))
    return bool(old @ new > _KEPT * (old @ old))


def chance_aloft(die: Die, scene: Foreground, bounds: Bounds) -> float:
    """A die on a hand has the hand all round it, and is nearer to the camera."""
    if not scene.has_hand or not scene.grid.share(scene.hand, die, 1):
        return 0.0
    around = scene.grid.share(scene.hand, die, 0.8)
    odds = math.exp(10 * (around - 0.65)) * (die.size / bounds.usual_size(die)) ** 24
    return odds / (1 + odds)
