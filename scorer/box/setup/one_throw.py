"""The short set-up, for a camera that has been propped up anew over the same tray."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from scorer.box.inbox import Inbox
from scorer.box.setup.steps import picture_of, waiting
from scorer.box.setup.surveying import Surveying, with_dice_of
from scorer.box.setup.tally import DICE
from scorer.core.words import phrase, tr
from scorer.menu.pages import Item, Page
from vision.calibrate.calibration import WHOLE, Box, Calibration, Corners
from vision.calibrate.empty import EmptyTray
from vision.calibrate.outline import Outline
from vision.calibrate.survey import Survey

TITLE = phrase("Camera check")


class OneThrow:
    """Finds the tray again, learns the dice from one throw, and asks if it has read them right.

    The keep strip and a logo's number stay as they were, and so does a choice of the whole view.
    """

    def __init__(
        self,
        before: Calibration,
        inbox: Inbox,
        finish: Callable[[Calibration], None],
        leave: Callable[[], None],
        in_full: Callable[[], Page],
    ) -> None:
        self.calibration = replace(before, die_px=None, plane=None, view=None, empty=None)
        self._finish, self._leave, self._in_full = finish, leave, in_full
        self._seen: Survey | None = None
        self._adjusted, self._empty = False, EmptyTray()
        self._finds_tray = before.tray != WHOLE
        self.job = Surveying(self, inbox, self._empty, tray=True, dice=True, adjust=True)

    def surveyed(self, job: Surveying, seen: Survey, outline: Outline | None) -> None:
        self._seen = seen
        if outline and self._finds_tray:
            moved = self.calibration.with_tray(outline.box, outline.corners)
            self.calibration = replace(moved, rounded=outline.rounded)

    def adjusted(
        self, job: Surveying, floor_level: float | None, focus: float | None, failed: bool
    ) -> None:
        focus = self.calibration.focus if failed else focus
        self.calibration = replace(self.calibration, floor_level=floor_level, focus=focus)
        self._adjusted = True

    def lose_sight(self) -> None:
        self._seen = None

    def set_tray(self, tray: Box, corners: Corners | None) -> None:
        self.calibration, self._finds_tray = self.calibration.with_tray(tray, corners), False

    def page(self) -> Page:
        skip: Item = tr("Skip"), self._leave
        if (seen := self._seen) is None:
            return waiting(tr(TITLE), self.page, skip)
        advice, keep = tr(seen.advice) if seen.advice else "", partial(self._keep, seen)
        items: tuple[Item, Item]
        if len(seen.dice) != DICE or not self._adjusted:
            text = advice or tr("Throw all six dice. Nothing is scored")
            items = (tr("Wait"), self.page), skip
        elif advice:
            text, items = advice, ((tr("Go on"), keep), (tr("Set up"), self._in_full))
        else:
            faces = [*map(str, seen.reading.faces), *[tr("logo")] * len(seen.reading.logos)]
            text = tr("I see {dice}. Is that right?", dice=" ".join(faces))
            items = (tr("Yes"), keep), (tr("No"), self._in_full)
        picture = picture_of(seen, self.calibration)
        return Page(tr(TITLE), items, prompt=True, text=text, picture=picture)

    def _keep(self, seen: Survey) -> None:
        self._finish(self._empty.kept_in(with_dice_of(seen, self.calibration), seen))
