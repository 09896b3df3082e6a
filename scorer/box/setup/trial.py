"""Test my dice: the player throws, and the box says how often it was sure and what to change."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from hardware.protocols import Camera
from scorer.box.camera.tray_camera import hold_still
from scorer.box.inbox import Inbox
from scorer.box.setup.findings import Diagnosis, findings
from scorer.box.setup.steps import picture_of
from scorer.box.setup.tally import DICE, TrialTally, TrialThrow
from scorer.core.phrases import sentences
from scorer.core.words import tr, trn
from scorer.menu.pages import Item, Page
from vision.arrays import Frame
from vision.calibrate.calibration import Calibration
from vision.calibrate.survey import Remedy, Survey, survey
from vision.infer.reports import Blind, Found, Report, Settled
from vision.read.reader import Reader
from vision.read.reading import Doubt
from vision.track import Tracker

THROWS = 20
_BAD_PICTURE = (Remedy.DARK, Remedy.GLARE, Remedy.BLURRED)
Heard = Callable[[list[Report], Survey | None, float], None]


class Trial:
    """The pages. They count throws until there are enough or Bank is pressed, then give advice."""

    def __init__(
        self, calibration: Calibration, inbox: Inbox, leave: Callable[[], None], title: str
    ) -> None:
        self.calibration, self.tally = calibration, TrialTally()
        self.job = Watching(calibration, lambda *news: inbox.post(partial(self.hear, *news)))
        self.findings: list[Diagnosis] | None = None  # None while the player is throwing
        self._leave, self._title = leave, title
        self._shown = 0

    def hear(self, reports: list[Report], view: Survey | None, now: float) -> None:
        if self.findings is not None:
            return
        for report in reports:
            self.tally.hear(report, now)
        if view:
            self.tally.look(view)
            if len(self.tally.throws) >= THROWS:
                self._stop()

    def page(self) -> Page:
        if self.findings is not None:
            return self._result(self.findings)
        throws, views = self.tally.throws, self.tally.views
        advice = views[-1].advice if views else None
        warning = tr(advice) if advice and advice in _BAD_PICTURE else None
        if not throws:
            text = warning or tr(
                "Throw all six dice, {times} times. Nothing is scored", times=THROWS
            )
            return Page(
                self._title, (("", self.page), (tr("Skip"), self._leave)), prompt=True, text=text
            )
        last = throws[-1]
        dice = sorted(
            (die for die in last.dice.values() if die.doubt != Doubt.SYMBOL), key=lambda d: d.face
        )
        return Page(
            tr("{done} of {all}", done=len(throws), all=THROWS),
            (
                (tr("Read right") if last.misread else tr("Misread"), self._dispute),
                (tr("Stop"), self._stop),
            ),
            prompt=True,
            text=warning or sentences(_verdict(last), tr("Throw again")),
            dice=tuple(die.face for die in dice),
            marked=tuple(n for n, die in enumerate(dice) if die.doubt),
        )

    def _result(self, found: list[Diagnosis]) -> Page:
        """The score, and then a page for each thing to change."""
        throws = self.tally.throws
        sure = sum(throw.sure for throw in throws)
        wrong = sum(throw.sure and throw.misread for throw in throws)
        more: Item = (tr("Advice") if self._shown == 0 else tr("More"), self._turn_page)
        items = (
            more if self._shown < len(found) else (tr("Done"), self._leave),
            (tr("Again"), self._again),
        )
        if self._shown == 0:
            text = trn(
                "Sure of {sure} of {count} throw",
                "Sure of {sure} of {count} throws",
                len(throws),
                sure=sure,
            )
            if wrong:
                text = tr("{result}, but wrong about {wrong}", result=text, wrong=wrong)
            if not found:
                text = sentences(text, tr("Nothing to change"))
            return Page(tr("Result"), items, prompt=True, text=text)
        finding, picture = found[self._shown - 1], None
        if finding.place:
            marked = replace(self.calibration, strip=finding.place)
            picture = picture_of(self.tally.views[-1], marked)
        title = f"{tr('Advice')} {self._shown}/{len(found)}"
        return Page(title, items, prompt=True, text=finding.text, picture=picture)

    def _dispute(self) -> Page:
        last = self.tally.throws[-1]
        last.misread = not last.misread
        return self.page()

    def _stop(self) -> Page:
        self.findings, self._shown = findings(self.tally, self.calibration), 0
        return self.page()

    def _turn_page(self) -> Page:
        self._shown += 1
        return self.page()

    def _again(self) -> Page:
        self.tally, self.findings = TrialTally(), None
        return self.page()


def _verdict(throw: TrialThrow) -> str:
    if throw.misread:
        return tr("Noted as misread")
    if len(throw.dice) != DICE:
        return trn("I saw {count} die", "I saw {count} dice", len(throw.dice))
    if not throw.sure:
        return tr("Not sure")
    logos = sum(die.doubt == Doubt.SYMBOL for die in throw.dice.values())
    with_logos = trn("Sure, and a logo on {count} die", "Sure, and a logo on {count} dice", logos)
    return with_logos if logos else tr("Sure")


class Watching:
    """The camera's job: a tracker of its own, whose reports the game never hears."""

    def __init__(self, calibration: Calibration, heard: Heard) -> None:
        self._calibration, self._heard = calibration, heard

    def begin(self, camera: Camera, reader: Reader) -> None:
        hold_still(camera, self._calibration)
        self._reader, self._tracker = reader, Tracker(reader, self._calibration)

    def see(self, frame: Frame, now: float) -> None:
        if reports := self._tracker.see(frame, now):
            at_rest = isinstance(reports[-1], Found | Settled | Blind)
            view = survey(frame, self._calibration, self._reader) if at_rest else None
            self._heard(reports, view, now)
