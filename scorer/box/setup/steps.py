"""The pages of set-up. Each follows the live view."""

from collections.abc import Callable
from dataclasses import replace
from enum import IntEnum
from functools import partial

from scorer.box.inbox import Inbox
from scorer.box.setup.surveying import ENOUGH_DICE, Surveying, with_dice_of
from scorer.box.setup.tally import DICE
from scorer.core.phrases import spaced
from scorer.core.words import phrase, tr
from scorer.menu.pages import Item, Page
from scorer.view.view import Thumbnail
from vision.calibrate.calibration import WHOLE, Box, Calibration, Corners
from vision.calibrate.empty import EmptyTray
from vision.calibrate.outline import Outline, spotlit
from vision.calibrate.survey import Remedy, Survey

FACES = (1, 2, 3, 4, 5, 6)
_SIDES = (phrase("none"), phrase("top"), phrase("left"), phrase("right"), phrase("bottom"))
# The step before has said these, and Test my dice will show whether they matter.
_MENTIONED = (Remedy.TOO_SMALL, Remedy.TOO_LARGE, Remedy.TOO_LOW, Remedy.NEAR_WALL)
_STRIP_DICE = 1.8  # the strip's depth
_ROUNDED_STRIP_DICE = 2.4  # a slice of a circle is short, so it must be deeper to hold six


class SetUpStep(IntEnum):
    AIM = 1
    TRAY = 2
    DICE = 3
    STRIP = 4
    CHECK = 5


def numbered(step: int, title: str) -> str:
    """Test my dice comes after the last of these steps."""
    return f"{step:d}/{len(SetUpStep) + 1} {title}"


def picture_of(seen: Survey, calibration: Calibration) -> Thumbnail:
    image = spotlit(seen.preview, calibration)
    return Thumbnail(image.shape[1], image.shape[0], image[..., ::-1].tobytes())


def waiting(title: str, again: Callable[[], Page], leave: Item) -> Page:
    items = (tr("Wait"), again), leave
    return Page(title, items, prompt=True, text=tr("Waiting for the camera"))


def _advice(seen: Survey) -> str:
    return tr(seen.advice) if seen.advice else ""


class Steps:
    """Makes a new calibration. `finish` gets it, or `skip` gets as much as has been confirmed."""

    def __init__(
        self,
        before: Calibration | None,
        inbox: Inbox,
        finish: Callable[[Calibration], Page],
        skip: Callable[[Calibration], None],
    ) -> None:
        self.calibration = Calibration(symbol_face=before.symbol_face if before else None)
        self._inbox, self._finish = inbox, finish
        self._had_one, self._skip, self._empty = before is not None, skip, EmptyTray()
        self._seen: Survey | None = None
        self._outline_choice = self._side = 0
        self._found = Outline()
        self._adjusted = self._focus_failed = self._can_focus = False
        self._logo: int | None = None  # the number that is being asked about
        self._go_to(SetUpStep.AIM)

    # What the camera's thread posts. It may come from a job that has since been replaced.

    def surveyed(self, job: Surveying, seen: Survey, outline: Outline | None) -> None:
        if job is not self.job:
            return
        self._seen, self._can_focus = seen, job.can_focus
        if outline:
            self._found = outline
            self._offer_outline()

    def adjusted(
        self, job: Surveying, floor_level: float | None, focus: float | None, failed: bool
    ) -> None:
        if job is self.job:
            self.calibration = replace(self.calibration, floor_level=floor_level, focus=focus)
            self._adjusted, self._focus_failed = True, failed

    def lose_sight(self) -> None:
        self._seen = None

    def set_tray(self, tray: Box, corners: Corners | None) -> None:
        """A tray outlined on a phone answers the first two steps."""
        self.calibration = self._confirmed.with_tray(tray, corners)
        if self._step <= SetUpStep.DICE:
            self._go_to(SetUpStep.DICE)

    def page(self) -> Page:
        seen = self._seen
        if seen is None:
            return waiting(tr("Set up"), self.page, self._leave)
        if self._logo:
            return self._ask_about_logo(self._logo)
        show = {
            SetUpStep.AIM: self._aim,
            SetUpStep.TRAY: self._tray,
            SetUpStep.DICE: self._dice,
            SetUpStep.STRIP: self._strip,
            SetUpStep.CHECK: self._check,
        }
        title, text, first, second = show[self._step](seen)
        picture = picture_of(seen, self.calibration)
        title = numbered(self._step, title)
        return Page(title, (first, second), prompt=True, text=text, picture=picture)

    # Each step gives its title, its words, and what Roll and Bank do.

    def _aim(self, seen: Survey) -> tuple[str, str, Item, Item]:
        text = _advice(seen) or tr("Get the whole empty tray in view")
        return tr("Aim"), text, (tr("Next"), self._next), self._leave

    def _tray(self, _: Survey) -> tuple[str, str, Item, Item]:
        whole = self._outlines()[self._outline_choice] == Outline()
        text = tr("Watch the whole view?") if whole else tr("Is the outline on the tray?")
        return tr("Tray"), text, (tr("Yes"), self._next), (tr("Change"), self._change_outline)

    def _dice(self, seen: Survey) -> tuple[str, str, Item, Item]:
        refocus: Item = tr("Refocus") if self._can_focus else tr("Retry"), self._refocus
        if self._focus_failed:
            text = tr("Could not focus. Add light, and retry")
            return (
                tr("Dice"),
                text,
                (tr("Go on"), self._do_without_focus),
                (tr("Retry"), self._refocus),
            )
        if len(seen.dice) < ENOUGH_DICE:
            return tr("Dice"), _advice(seen) or tr("Put the dice in the tray"), refocus, self._leave
        if not self._adjusted:
            return (
                tr("Dice"),
                tr("Adjusting to the dice. Hands off"),
                (tr("Wait"), self.page),
                self._leave,
            )
        learn = partial(self._learn_dice, seen)
        if seen.advice:
            return tr("Dice"), _advice(seen), (tr("Go on"), learn), refocus
        if len(seen.dice) != DICE:
            text = tr("I see {count} dice, not six. Is a hand in the way?", count=len(seen.dice))
            return tr("Dice"), text, (tr("Go on"), learn), refocus
        return tr("Dice"), tr("Good: I see all six dice"), (tr("Next"), learn), refocus

    def _strip(self, seen: Survey) -> tuple[str, str, Item, Item]:
        text = tr("A place for keepers: {side}", side=_SIDES[self._side])
        move: Item = tr("Move it"), partial(self._move_strip, seen)
        return tr("Keep strip"), text, (tr("Next"), self._next), move

    def _check(self, seen: Survey) -> tuple[str, str, Item, Item]:
        faces, logos = seen.reading.faces, len(seen.reading.logos)
        missing = [face for face in FACES if face not in faces]
        back: Item = tr("Back"), partial(self._turn_to, SetUpStep.DICE)
        advice = "" if seen.advice in _MENTIONED else _advice(seen)
        if not advice and faces == FACES and not logos:
            return (
                tr("Check"),
                tr("All six read right"),
                (tr("Next"), partial(self._save, None)),
                back,
            )
        if not advice and (len(faces), len(missing), logos) == (5, 1, 1):
            text = tr("I see five faces and a logo")
            return tr("Check"), text, (tr("Next"), partial(self._ask, missing[0])), back
        sights = " ".join([*map(str, faces), *[tr("logo")] * logos]) or tr("no dice")
        text = advice or tr("Show 1 to 6. I see {dice}", dice=sights)
        return (
            tr("Check"),
            text,
            (tr("Go on"), partial(self._save, self.calibration.symbol_face)),
            back,
        )

    def _ask_about_logo(self, face: int) -> Page:
        others = spaced(other for other in FACES if other != face)
        text = tr(
            "I see {dice} and a logo. Does the logo stand for {face}?", dice=others, face=face
        )
        items = (tr("Yes"), partial(self._save, face)), (tr("No"), partial(self._ask, None))
        return Page(numbered(self._step, tr("Logo")), items, prompt=True, text=text)

    # What the buttons do.

    def _next(self) -> Page:
        return self._turn_to(SetUpStep(self._step + 1))

    def _turn_to(self, step: SetUpStep) -> Page:
        self._go_to(step)
        return self.page()

    def _change_outline(self) -> Page:
        self._outline_choice = (self._outline_choice + 1) % len(self._outlines())
        self._offer_outline()
        return self.page()

    def _refocus(self) -> Page:
        self._go_to(SetUpStep.DICE, hunt=True)
        return self.page()

    def _do_without_focus(self) -> Page:
        self._focus_failed = False
        return self.page()

    def _learn_dice(self, seen: Survey) -> Page:
        self.calibration = with_dice_of(seen, self.calibration)
        return self._next()

    def _move_strip(self, seen: Survey) -> Page:
        self._side = (self._side + 1) % len(_SIDES)
        calibration = self.calibration
        left, top, right, bottom = calibration.tray
        depth = _ROUNDED_STRIP_DICE if calibration.rounded else _STRIP_DICE
        across, down = (depth * (calibration.die_px or 0) / n for n in seen.frame_size)
        strips = (
            None,
            (left, top, right, min(top + down, bottom)),
            (left, top, min(left + across, right), bottom),
            (max(right - across, left), top, right, bottom),
            (left, max(bottom - down, top), right, bottom),
        )
        self.calibration = replace(calibration, strip=strips[self._side])
        return self.page()

    def _ask(self, face: int | None) -> Page:
        self._logo = face
        return self.page()

    def _save(self, symbol_face: int | None) -> Page:
        calibration = replace(self.calibration, symbol_face=symbol_face)
        if seen := self._seen:
            calibration = replace(calibration, plane=seen.plane or calibration.plane)
            calibration = self._empty.kept_in(calibration, seen)
        return self._finish(calibration)

    def _go_to(self, step: SetUpStep, hunt: bool = False) -> None:
        self._step, adjust = step, step == SetUpStep.DICE
        if adjust:
            self._adjusted = self._focus_failed = False
            self.calibration = replace(self.calibration, die_px=None)
        self._offer_outline()
        dice = step >= SetUpStep.DICE
        self.job = Surveying(
            self, self._inbox, self._empty, tray=not dice, dice=dice, adjust=adjust, hunt=hunt
        )

    def _outlines(self) -> list[Outline]:
        return [self._found, Outline(self._found.box, not self._found.rounded), Outline()]

    def _offer_outline(self) -> None:
        if self._step == SetUpStep.TRAY:
            outline = self._outlines()[self._outline_choice]
            self.calibration = replace(
                self.calibration, tray=outline.box, rounded=outline.rounded, corners=outline.corners
            )

    @property
    def _leave(self) -> Item:
        label = tr("Cancel") if self._had_one else tr("Skip all")
        return label, lambda: self._skip(self._confirmed)

    @property
    def _confirmed(self) -> Calibration:
        """Without an outline that is only on offer."""
        if self._step == SetUpStep.TRAY:
            return replace(self.calibration, tray=WHOLE, rounded=False, corners=None)
        return self.calibration
