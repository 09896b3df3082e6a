"""The box as the web server sees it."""

from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future
from dataclasses import dataclass

from scorer.box.camera.cameras import Cameras
from scorer.box.camera.recorder import Recorder
from scorer.box.inbox import Inbox
from scorer.box.library import Library
from scorer.box.scorekeeper import Scorekeeper
from scorer.box.settings.preferences import Preferences
from scorer.coach.advice import Coach
from scorer.core.computer import Computer
from scorer.core.rules import Rules
from scorer.core.words import tr
from scorer.menu.console import Console
from scorer.menu.gestures import HOLD
from scorer.referee.referee import Referee
from scorer.store.files.duels import cached
from scorer.store.recordings.recording import Press
from scorer.store.state_dir import StateDir
from scorer.store.tidying import Plan
from scorer.web.snapshot import Controls, Stale
from vision.arrays import Frame
from vision.calibrate.calibration import Box, Corners


@dataclass(frozen=True)
class BoxControls:
    """What a paired browser may do, once its request is on the table's thread."""

    keeper: Scorekeeper
    state: StateDir
    recorder: Recorder
    cameras: Cameras
    preferences: Preferences
    on_press: Callable[[Press], None]
    clock: Callable[[], float]

    @property
    def referee(self) -> Referee:
        return self.keeper.referee

    @property
    def console(self) -> Console:
        return self.keeper.console

    def new_game(
        self, names: Sequence[str], rules: Rules, computers: Mapping[str, Computer] | None = None
    ) -> None:
        self.keeper.new_game(names, rules, computers)

    def resume_game(self, game_id: int) -> None:
        self.keeper.resume_game(game_id)

    def press(self, button: str, held: bool) -> None:
        now = self.clock()
        began = now - HOLD - 0.05 if held else now
        self.on_press(Press(began, button, True))
        self.on_press(Press(now, button, False))

    def save_sheet(self, rules: Rules) -> None:
        self.state.save_sheet(rules)

    def delete_sheet(self, name: str) -> None:
        self.state.delete_sheet(name)

    def tidy(self, plan: Plan) -> None:
        self.keeper.tidy(plan)
        self.recorder.forget()  # what it holds has the players' names

    def set_tray(self, box: Box, corners: Corners | None = None) -> None:
        self.cameras.needed_first_run().set_tray(box, corners)

    def set_language(self, code: str, unless_chosen: bool = False) -> None:
        if not (unless_chosen and self.preferences.language):
            self.preferences.language = code

    def save_turn(self) -> None:
        self.recorder.save_turn(self.keeper.stored().history.state)


class Remote:
    """Safe from any thread: it reads files and values that never change, and posts the rest."""

    def __init__(
        self,
        inbox: Inbox,
        controls: BoxControls,
        library: Library,
        state: StateDir,
        camera_view: Callable[[], Frame | None],
        report_zip: Callable[[], bytes],
    ) -> None:
        self.archive, self.house_rules = library.archive, library.house_rules
        self.camera_view, self.report_zip = camera_view, report_zip
        self.saved_turn = controls.recorder.saved_turn
        self._inbox, self._controls, self.state = inbox, controls, state

    def sheets(self) -> dict[str, Rules]:
        return self.state.sheets()

    def change(self, revision: int | None, action: Callable[[Controls], None]) -> "Future[None]":
        def work() -> None:
            if revision is not None and revision != self._controls.keeper.revision:
                raise Stale(tr("the game has moved on; look again"))
            action(self._controls)

        return self._inbox.call(work)

    def coach_for(self, rules: Rules) -> Coach:
        return Coach(rules, cached(rules, self.state.solved))
