"""The running box."""

import logging
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from functools import partial
from typing import TypeVar

from hardware.protocols import Buzzer, Camera, Display, Speaker, Supervisor
from scorer import languages
from scorer.box import shutdown
from scorer.box.advice import Coaching, best_coach
from scorer.box.attendant import Attendant, LastPlayed, trusted_date
from scorer.box.camera import bug_report
from scorer.box.camera.bug_report import RecentLog
from scorer.box.camera.cameras import Cameras
from scorer.box.camera.recorder import Recorder
from scorer.box.camera.tray_camera import TrayCamera
from scorer.box.inbox import Inbox
from scorer.box.library import Library
from scorer.box.outputs.buzzer import Beeper
from scorer.box.outputs.output import Output
from scorer.box.outputs.pages import Pairing, WebPages
from scorer.box.outputs.panel import Panel
from scorer.box.outputs.voice import Voice
from scorer.box.remote import BoxControls, Remote
from scorer.box.scorekeeper import Scorekeeper
from scorer.box.settings import choices
from scorer.box.settings.preferences import Preferences
from scorer.box.settings.settings import Settings
from scorer.box.setup import SetUp
from scorer.coach.advice import Coach
from scorer.core.errors import FarkleError
from scorer.core.history import History
from scorer.core.state import State
from scorer.core.words import again, speaking, tr
from scorer.formats.codec import Saved
from scorer.menu import lock
from scorer.store.files.duels import Coaches
from scorer.store.games.journal import Journal
from scorer.store.recordings import bundle
from scorer.store.recordings.recording import Press
from scorer.store.state_dir import StateDir
from scorer.view.view import Kind, View
from scorer.web.snapshot import Server, Snapshot
from vision.arrays import Frame
from vision.calibrate.calibration import Calibration, corners_of
from vision.calibrate.outline import outlined

T = TypeVar("T")
RESTART = 75  # the exit status that asks systemd for a fresh process
_IDLE = 0.1  # seconds between looks at the clock
_HEARTBEAT = 2.0


@dataclass(frozen=True)
class Devices:
    """What the box has. Any of them may be missing. Buttons come in by `MainLoop.on_button`."""

    display: Display | None = None
    open_camera: Callable[[], Camera] | None = None
    buzzer: Buzzer | None = None
    speaker: Speaker | None = None
    power_off: Callable[[], None] | None = None
    clock: Callable[[], float] = time.monotonic
    calendar: Callable[[], float | None] = trusted_date


class MainLoop:
    """Holds the parts of the box, and runs them all on one thread, the table's.

    Each pass does one piece of work from the inbox (a press, the tracker's reports, a phone's
    request), lets the camera and set-up catch up, and has the scorekeeper save and present.
    Other threads may use `on_button`, `call`, `stop` and `remote`.
    """

    def __init__(
        self,
        settings: Settings,
        state: StateDir,
        devices: Devices,
        preferences: Preferences | None = None,
        *,
        serves_pages: bool = True,
        saves_turns: bool = True,
        offers_set_up: bool = True,
    ) -> None:
        self.settings, self.state, self.clock = settings, state, devices.clock
        self.preferences = preferences or Preferences(state, settings)
        self.recorder = Recorder(state.recordings)
        self.log = RecentLog()
        self.pages = WebPages(self._complete)
        self.panel: Panel | None = None
        self._journal, self._coaches = Journal(state.games), Coaches(state.solved)
        self._inbox = Inbox(self.clock, self._refresh)
        self._status: int | None = None

        if devices.display:
            self.panel = Panel(
                devices.display, settings.dim_after, lambda: self.preferences.large_type
            )
        with self._in_its_language():  # for any news of damage
            game = self._journal.resume() or Saved(History.begin(settings.players, settings.rules))
        self.library = Library(state, settings.house_rules, settings.players)
        self.keeper = Scorekeeper(
            game,
            self._outputs(devices),
            self._journal,
            self.library,
            self._advise,
            self._coach_for,
            self._lock() if settings.public else None,
        )
        self.cameras = Cameras(
            settings,
            self.preferences,
            devices.open_camera,
            lambda opener: TrayCamera(opener, state, self.keeper, self.recorder, self._inbox),
            self.keeper,
            self._inbox,
        )
        controls = BoxControls(
            self.keeper,
            state,
            self.recorder,
            self.cameras,
            self.preferences,
            self.press,
            self.clock,
        )
        self.remote = Remote(
            self._inbox, controls, self.library, state, self._camera_view, self._report_zip
        )
        self.pairing = None
        if serves_pages:
            self.pairing = Pairing(
                self.pages, self.remote, self.cameras, self.preferences, state, settings
            )
        self._fill_menu(devices, saves_turns, offers_set_up)
        last_played = LastPlayed(state.folder / "last-played", devices.calendar, self.clock())
        self._attendant = Attendant(self.keeper, settings.rules, last_played)

    @property
    def camera(self) -> TrayCamera | None:
        return self.cameras.camera

    @property
    def set_up(self) -> SetUp | None:
        return self.cameras.first_run

    # Safe from any thread. `stop` is safe in a signal handler too.

    def on_button(self, name: str, down: bool) -> None:
        self.cameras.when_seen(
            lambda: self._inbox.post(partial(self.press, Press(self.clock(), name, down))),
            ends_a_press=not down,
        )

    def call(self, work: Callable[[], T]) -> "Future[T]":
        """Runs `work` on the table's thread; done once the result is saved and shown."""
        return self._inbox.call(work)

    def stop(self, status: int = 0) -> None:
        self._status = status

    @property
    def stopping(self) -> bool:
        return self._status is not None

    def calibration(self) -> Calibration:
        """The one in use, or during set-up the one being made."""
        return set_up.calibration if (set_up := self.set_up) else Calibration()

    def _camera_view(self) -> Frame | None:
        if not (camera := self.camera) or (frame := camera.frame) is None:
            return None
        return outlined(frame, self.calibration())

    def _report_zip(self) -> bytes:
        settings = replace(self.cameras.in_force, owner_code="")
        extras = bug_report.extras(
            settings, self.calibration(), self.log.text(), self.preferences.secret
        )
        return bundle.pack(self.recorder.last_saved(), extras)

    # The table's thread.

    def watch(self, server: Server) -> None:
        """Publishes to a server that the caller has started, and will stop."""
        self.pages.server = server

    def run(self, supervisor: Supervisor | None = None) -> int:
        """Plays until `stop`, and returns the exit status."""
        try:
            self.start()
            if supervisor:
                supervisor.notify("READY=1")
            beat_at = time.monotonic() + _HEARTBEAT
            while self._status is None:
                self.step(_IDLE)
                if supervisor and time.monotonic() >= beat_at:
                    beat_at = time.monotonic() + _HEARTBEAT
                    supervisor.notify("WATCHDOG=1")
                    if self._needs_restart():
                        self.stop(RESTART)
            if supervisor:
                supervisor.notify("STOPPING=1")
        finally:
            self.close()
        return self._status

    def start(self) -> None:
        logging.getLogger().addHandler(self.log)
        with self._in_its_language():  # any notice about the stored files comes before set-up
            self.keeper.refresh(self.clock())
        self._refresh()
        if self.camera:
            self.camera.thread.start()
        if self.pairing and not self.settings.board:
            self.pairing.start()  # nobody could see a notice, so a failure ends the program
        elif self.pairing and self.pairing.wanted:
            try:
                self.pairing.start()
            except FarkleError as error:
                self.keeper.tell(tr("Phone page"), str(error))
        self._refresh()
        if self.pairing:
            self.pairing.print_address()  # only now has the server a game to answer with

    def step(self, patience: float) -> None:
        with self._in_its_language():
            self._inbox.work(patience)
        self._refresh()

    def press(self, press: Press) -> None:
        console = self.keeper.console
        # A replay has no page that stands by, and a recording must not give the owner's code away.
        unrecorded = console.standby or (console.page and console.page.key == lock.KEY)
        if self.camera and not unrecorded:
            self.camera.record(press)
        self.keeper.handle(press, self.clock())

    def close(self) -> None:
        if self.pairing:
            self.pairing.stop()
        self._coaches.close()
        self.cameras.close(1 if self._status is None else self._status)
        self._journal.close()
        if self.panel:
            with self._in_its_language():
                text = again(self._journal.fault) or tr("The game is saved")
                self.panel.show(View(Kind.QUESTION, tr("Stopped"), text), self.clock())
        logging.getLogger().removeHandler(self.log)

    def _in_its_language(self) -> AbstractContextManager[None]:
        return speaking(languages.load(self.preferences.language))

    def _refresh(self) -> None:
        now = self.clock()
        with self._in_its_language():
            if self.camera and self.set_up:
                self.camera.follow(now)
                self.set_up.follow()
            if self.preferences.fault:
                self.keeper.tell(tr("Sorry"), self.preferences.fault)
                self.preferences.fault = ""
            if not self.recorder.whole_evening:
                self._attendant.follow(now)
            self.keeper.refresh(now)

    def _outputs(self, devices: Devices) -> list[Output]:
        """Sound comes first, because it only has to be started; the panel takes its time."""
        outputs: list[Output] = []
        if devices.speaker:
            outputs.append(Voice(devices.speaker, lambda: self.preferences.voice))
        if devices.buzzer:
            outputs.append(Beeper(devices.buzzer))
        if self.panel:
            outputs.append(self.panel)
        if self.settings.public:  # the calls would put guests' names into a bug report
            return [*outputs, self.pages]
        return [*outputs, self.pages, self.log]

    def _fill_menu(self, devices: Devices, saves_turns: bool, offers_set_up: bool) -> None:
        menus = self.keeper.menus
        has_speaker, has_panel = devices.speaker is not None, self.panel is not None
        menus.append(partial(choices.menu_items, self.preferences, has_speaker, has_panel))
        if self.pairing:
            menus.append(self.pairing.menu_items)
        if saves_turns:
            menus.append(lambda: self.camera.menu_items() if self.camera else [])
        if offers_set_up:
            menus.append(lambda: self.set_up.menu_items() if self.set_up else [])
        if devices.power_off:
            menus.append(partial(shutdown.menu_items, devices.power_off, lambda: self.stopping))

    def _lock(self) -> lock.Lock:
        remember = partial(setattr, self.preferences, "wrong_codes")
        return lock.Lock(
            self.settings.owner_code, self.clock, self.preferences.wrong_codes, remember
        )

    def _advise(self, state: State) -> Coaching:
        return Coaching.at(self.preferences.coach, state, self._coaches)

    def _coach_for(self, state: State) -> Coach | None:
        return best_coach(self.preferences.coach, state, self._coaches)

    def _complete(self, snapshot: Snapshot) -> Snapshot:
        seen = self.calibration()
        corners = None if seen.rounded else seen.corners or corners_of(seen.tray)
        return replace(snapshot, tray=seen.tray, corners=corners) if self.camera else snapshot

    def _needs_restart(self) -> bool:
        """libcamera may find a lost camera only in a new process. A stream needs no such help."""
        if not self.camera or self.cameras.in_force.camera in ("stream", "phone"):
            return False
        nothing_to_lose = not self.keeper.console.page and not self._journal.fault
        return self.camera.thread.gone_for_long and nothing_to_lose
