"""Set-up and Test my dice as a part of the running box."""

from dataclasses import replace

from scorer.box.camera.camera_thread import CameraTrouble
from scorer.box.camera.tray_camera import TrayCamera
from scorer.box.inbox import Inbox
from scorer.box.scorekeeper import Scorekeeper
from scorer.box.setup import one_throw
from scorer.box.setup.one_throw import OneThrow
from scorer.box.setup.steps import SetUpStep, Steps, numbered
from scorer.box.setup.trial import Trial
from scorer.core.errors import FarkleError
from scorer.core.words import phrase, tr
from scorer.menu.pages import Item, Page
from vision.calibrate.calibration import Box, Calibration, Corners

_TEST = phrase("Test my dice")
_Task = Steps | OneThrow | Trial


class SetUp:
    """Shows the pages of set-up, the check or Test my dice, and keeps their frames from the game.

    It opens by itself on a box with no calibration. While the camera has failed it stands aside, so
    that a game can be played by hand, and it comes back with the camera.
    """

    def __init__(self, camera: TrayCamera, keeper: Scorekeeper, inbox: Inbox) -> None:
        self._camera, self._keeper, self._inbox = camera, keeper, inbox
        self.checked = not camera.calibrated  # set-up or the check has run, or is running
        self._task: _Task | None = None if camera.calibrated else self._steps()
        self._showing = False
        self._game = keeper.referee.history, keeper.referee.question

    @property
    def calibration(self) -> Calibration:
        """The one being made, or else the one in use. Any thread may read it."""
        task = self._task
        return task.calibration if task else self._camera.calibration

    @property
    def calibrating(self) -> bool:
        return isinstance(self._task, Steps | OneThrow)

    def start_over(self) -> None:
        """Set-up opens as soon as the camera has a picture."""
        self._task, self.checked = self._steps(), True

    def check(self) -> None:
        """Likewise, the check with one throw."""
        self._task, self.checked = self._one_throw(), True

    def leave(self) -> None:
        if self._showing:
            self._keeper.console.close()
        self.put_off()

    def menu_items(self) -> list[Item]:
        return [
            (tr(one_throw.TITLE), lambda: self._begin(self._one_throw())),
            (tr("Calibrate"), lambda: self._begin(self._steps())),
            (tr(_TEST), lambda: self._begin(self._trial())),
        ]

    def set_tray(self, tray: Box, corners: Corners | None = None) -> None:
        """The outline, as corrected on a phone."""
        if isinstance(self._task, Steps | OneThrow):
            self._task.set_tray(tray, corners)
            return
        calibration = self._camera.calibration
        if self._keeper.console.blind:  # then it was drawn on a picture unlike the stored one
            calibration = replace(calibration, view=None)
        self._camera.recalibrate(calibration.with_tray(tray, corners))
        if self._task:
            self._task = self._trial()

    def put_off(self) -> None:
        """Gives the camera back to the game. An unfinished set-up returns at the next start."""
        if self._task:
            self._keeper.referee.overlook()
        self._task, self._showing = None, False

    def follow(self) -> None:
        """Called on every pass of the loop."""
        console, referee = self._keeper.console, self._keeper.referee
        game = referee.history, referee.question
        if self._showing and not console.page:
            self._showing = False
            if game == self._game:  # left by holding Bank, not closed by a change to the game
                self.put_off()
        self._game = game
        self._camera.lend(self._task.job if self._task else None)
        if not self._task:
            return
        if self._camera_failed:
            if self._showing:
                console.close()
            self._showing = False
            if isinstance(self._task, Steps | OneThrow):
                self._task.lose_sight()
        elif self._showing or not console.page:
            console.open(self._task.page())
            self._showing = True

    @property
    def _camera_failed(self) -> bool:
        return self._camera.thread.trouble not in (None, CameraTrouble.STARTING)

    def _steps(self) -> Steps:
        before = self._camera.calibration if self._camera.calibrated else None
        return Steps(before, self._inbox, self._finish, self._skip)

    def _one_throw(self) -> Steps | OneThrow:
        def in_full() -> Page:
            return self._begin(self._steps())

        def finish(calibration: Calibration) -> None:
            self._camera.recalibrate(calibration)
            self.put_off()

        if not self._camera.calibrated:
            return self._steps()
        return OneThrow(self._camera.calibration, self._inbox, finish, self.put_off, in_full)

    def _trial(self, title: str = _TEST) -> Trial:
        return Trial(self._camera.calibration, self._inbox, self.put_off, title)

    def _begin(self, task: _Task) -> Page:
        if self._camera_failed:
            raise FarkleError(tr(self._camera.thread.trouble or ""))
        self._task, self._showing, self.checked = task, True, True
        return task.page()

    def _finish(self, calibration: Calibration) -> Page:
        """Stores it first, so that nothing is lost if the trial is left half done."""
        self._keeper.referee.overlook()  # or it would put back a logo's old number
        self._camera.recalibrate(calibration)
        self._task = self._trial(numbered(len(SetUpStep) + 1, tr(_TEST)))
        self._camera.lend(self._task.job)
        return self._task.page()

    def _skip(self, so_far: Calibration) -> None:
        if not self._camera.calibrated:
            self._camera.recalibrate(so_far)
        self.put_off()
