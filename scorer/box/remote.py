"""The box as the web server sees it."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future
from typing import TYPE_CHECKING

from scorer.box import bug_report
from scorer.coach.advice import Coach
from scorer.core.errors import FarkleError
from scorer.core.rules import Rules
from scorer.menu.gestures import HOLD
from scorer.referee.referee import Referee
from scorer.store import bundle
from scorer.store.duels import cached
from scorer.store.recording import Press
from scorer.web.snapshot import Controls, Stale
from vision.arrays import Frame
from vision.calibration import Box
from vision.outline import outlined

if TYPE_CHECKING:
    from scorer.box.loop import MainLoop


class Remote:
    """Safe from any thread: it reads files and values that never change, and posts the rest."""

    def __init__(self, loop: "MainLoop") -> None:
        self.archive = loop.library.archive
        self.house_rules = loop.library.house_rules
        self._loop = loop

    def sheets(self) -> dict[str, Rules]:
        return self._loop.state.sheets()

    def change(self, revision: int | None, action: Callable[[Controls], None]) -> "Future[None]":
        def work() -> None:
            if revision is not None and revision != self._loop.keeper.revision:
                raise Stale("the game has moved on; look again")
            action(_Controls(self._loop))

        return self._loop.call(work)

    def camera_view(self) -> Frame | None:
        camera = self._loop.camera
        if camera is None or (frame := camera.frame) is None:
            return None
        return outlined(frame, self._loop.calibration())

    def coach_for(self, rules: Rules) -> Coach:
        return Coach(rules, cached(rules, self._loop.state.solved))

    def report_zip(self) -> bytes:
        loop = self._loop
        extras = bug_report.extras(
            loop.settings, loop.calibration(), loop.log.text(), loop.preferences["secret"]
        )
        return bundle.pack(loop.recorder.last_saved(), extras)


class _Controls:
    """What a paired browser may do, once its request is on the table's thread."""

    def __init__(self, loop: "MainLoop") -> None:
        self._loop = loop

    @property
    def referee(self) -> Referee:
        return self._loop.keeper.referee

    def new_game(self, names: Sequence[str], rules: Rules) -> None:
        self._loop.keeper.new_game(names, rules)

    def resume_game(self, game_id: int) -> None:
        self._loop.keeper.resume_game(game_id)

    def press(self, button: str, held: bool) -> None:
        now = self._loop.clock()
        began = now - HOLD - 0.05 if held else now
        self._loop.press(Press(began, button, True))
        self._loop.press(Press(now, button, False))

    def save_sheet(self, rules: Rules) -> None:
        self._loop.state.save_sheet(rules)

    def set_tray(self, box: Box) -> None:
        if not self._loop.set_up:
            raise FarkleError("this box has no camera")
        self._loop.set_up.set_tray(box)

    def save_turn(self) -> None:
        self._loop.recorder.save_turn(self.referee.history.state)
