"""The kiosk running live: a camera thread, a state folder, the box's menu, and the main loop."""

import itertools
import logging
import queue
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from dataclasses import replace
from functools import partial

from hardware.protocols import Camera, HardwareError, Supervisor
from scorer.box.eye import Eye, Focused, Mode, Sight
from scorer.box.first_run import FirstRun
from scorer.box.kiosk import Help, Kiosk
from scorer.box.panel import Panel
from scorer.box.phone import Phone
from scorer.box.preferences import Preferences
from scorer.box.recent import Recent
from scorer.box.settings import COACH_LEVELS, Settings
from scorer.coach.advice import Coach
from scorer.core.errors import FarkleError
from scorer.core.history import History
from scorer.core.rules import PRESETS, Rules
from scorer.store.codec import Saved
from scorer.store.duels import Coaches, cached
from scorer.store.journal import Archive, Journal
from scorer.store.recording import Press, RecordingWriter, Shot
from scorer.store.state_dir import StateDir
from scorer.table.pages import Item, Page, confirm, pick
from scorer.table.view import Kind, View
from scorer.web.snapshot import Controls, Stale
from vision.arrays import Frame
from vision.calibration import Calibration
from vision.events import Rest, TrayEvent
from vision.survey import Survey, outlined

RESTART = 75  # the exit status that asks systemd for a fresh process
_IDLE = 0.1  # seconds between looks at the clock
_HEARTBEAT = 2.0
_log = logging.getLogger(__name__)


class Appliance(Kiosk):
    def __init__(
        self,
        settings: Settings,
        state: StateDir,
        screen: Panel,
        open_camera: Callable[[], Camera] | None,
        power_off: Callable[[], None] | None = None,
    ) -> None:
        journal = Journal(state.games)
        fresh = Saved(History.begin(settings.players, settings.rules))
        super().__init__(journal.resume() or fresh, screen, journal)
        self.archive, self.coaches = Archive(state.games), Coaches(state.solved)
        self.recorder: RecordingWriter | None = None
        self.house_rules = None if settings.rules in map(Rules.preset, PRESETS) else settings.rules
        self.eye = Eye(open_camera, self._post) if open_camera else None
        chosen = {"coach": settings.coach, "phone": settings.phone, "secret": ""}
        self.preferences = Preferences(state, chosen)
        self.phone = Phone(self, self.preferences, settings.address, settings.port)
        self.listeners.append(self.phone.publish)
        self._settings, self._state, self._power_off = settings, state, power_off
        self._inbox: queue.SimpleQueue[Press | Sight | Callable[[], None]] = queue.SimpleQueue()
        self._recent, self._menu_opened_at = Recent(), 0.0
        self._first_run: FirstRun | None = None
        self.has_camera = self.eye is not None
        self._status: int | None = None
        self._load_calibration()

    # Safe from any thread, and from a signal handler.

    def on_button(self, name: str, down: bool) -> None:
        self._inbox.put(Press(time.monotonic(), name, down))

    def stop(self, status: int = 0) -> None:
        self._status = status

    def call(self, work: Callable[[], None]) -> "Future[None]":
        """Runs `work` on the table's thread; done once the result is saved and shown."""
        done: Future[None] = Future()

        def run() -> None:
            if not done.set_running_or_notify_cancel():
                return
            try:
                work()
                self.refresh(time.monotonic())
                done.set_result(None)
            except FarkleError as error:
                done.set_exception(error)

        self._inbox.put(run)
        return done

    def change(self, revision: int | None, action: Callable[[Controls], None]) -> "Future[None]":
        """Changes the game, unless it has moved on from `revision`."""

        def work() -> None:
            if revision is not None and revision != self.revision:
                raise Stale("the game has moved on; look again")
            action(self)
            self.console.page = None

        return self.call(work)

    def camera_view(self) -> Frame | None:
        eye, frame = self.eye, self.eye.frame if self.eye else None
        if eye is None or frame is None:
            return None
        return outlined(frame, eye.calibration.tray, eye.calibration.strip)

    def coach_for(self, rules: Rules) -> Coach:
        return Coach(rules, cached(rules, self._state.solved))

    # The table's thread.

    def run(self, supervisor: Supervisor | None = None) -> int:
        """Plays until `stop`, and returns the exit status."""
        beat_at, ready = 0.0, False
        try:
            self.start()
            while self._status is None:
                now = self.step(_IDLE)
                if supervisor and now >= beat_at:
                    beat_at = now + _HEARTBEAT
                    supervisor.notify("WATCHDOG=1" if ready else "READY=1")
                    ready = True
                    if self.eye and self.eye.needs_restart(now) and self._safe_to_restart():
                        self.stop(RESTART)
            if supervisor:
                supervisor.notify("STOPPING=1")
        finally:
            self.close()
        return self._status

    def start(self) -> None:
        self.refresh(time.monotonic())
        if self.eye:
            self.eye.start()
        if self.preferences["phone"]:
            try:
                self.phone.start()
            except FarkleError as error:
                self.console.page = self.tell("Phone page", str(error))

    def step(self, patience: float) -> float:
        try:
            message = self._inbox.get(timeout=patience)
        except queue.Empty:
            message = None
        now = time.monotonic()
        if message is not None:
            self.receive(message, now)
        if not isinstance(message, Shot):
            if self.camera_trouble(now):
                self.referee.lose_sight(now)
            self._follow_first_run(now)
            if self.preferences.fault and not self.console.page:
                self.console.page = self.tell("Sorry", self.preferences.fault)
                self.preferences.fault = ""
            self.refresh(now)
        return now

    def close(self) -> None:
        self.phone.stop()
        self.coaches.close()
        if self.eye:
            self.eye.stop()
        assert self.journal
        self.journal.close()
        text = self.journal.fault or "The game is saved"
        self.panel.show(View(Kind.QUESTION, "Stopped", text), time.monotonic())

    def camera_trouble(self, now: float) -> str:
        return self.eye.trouble(now) if self.eye else ""

    def help(self) -> Help:
        level = self.preferences["coach"]
        return Help(level != "off", self.coach() if level == "coach" else None)

    def coach(self) -> Coach | None:
        state = self.referee.history.state
        return self.coaches.get(state.rules, len(state.players) == 2)

    def new_game(self, names: Sequence[str], rules: Rules) -> None:
        super().new_game(names, rules)
        self._recent.clear()
        self._recent.mark(self.saved(), time.monotonic())

    def known_names(self) -> tuple[str, ...]:
        try:
            past = [name for game in self.archive.summaries(20) for name in game.scores]
        except FarkleError as error:
            _log.error("%s", error)
            past = []
        return tuple(dict.fromkeys([*past, *self._settings.players]))[:12]

    def menu_items(self) -> list[Item]:
        levels = ((level.title(), level) for level in COACH_LEVELS)
        advice = partial(pick, "Advice", levels, partial(self.preferences.__setitem__, "coach"))
        items: list[Item] = [(f"Advice: {self.preferences['coach']}", advice)]
        if self.phone.offered:
            items.append(("Phone page", self.phone.page))
        if self.eye:
            items += [("Save last turn", self._save_last_turn), ("Calibrate", self._calibrate)]
        if self._power_off:
            off = confirm(
                "Shut down", "Unplug when the green light stops", "Shut down", self._shut_down
            )
            items.append(("Shut down", lambda: off))
        return items

    def _post(self, sight: Sight) -> None:
        self._inbox.put(sight)

    def receive(self, message: Press | Sight | Callable[[], None], now: float) -> None:
        if isinstance(message, Press | Shot):
            self._recent.add(message)
            if self.recorder:
                self.recorder.add(message)
        if isinstance(message, Survey | Focused):
            if self._first_run and isinstance(message, Survey):
                self._first_run.survey = message
            elif self._first_run and isinstance(message, Focused):
                self._first_run.calibration = replace(
                    self._first_run.calibration, focus=message.dioptres
                )
        elif callable(message):
            message()
        elif not isinstance(message, Shot):
            if isinstance(message, Press) and message.down and not self.console.page:
                self._menu_opened_at = message.t
            self.handle(message, now)

    def handle(self, message: Press | TrayEvent, now: float) -> None:
        super().handle(message, now)
        if isinstance(message, Rest) and not self.console.page and self.referee.settled:
            self._recent.mark(self.saved(), now)

    def _safe_to_restart(self) -> bool:
        return not self.console.page and not (self.journal and self.journal.fault)

    def _load_calibration(self) -> None:
        if not self.eye:
            return
        try:
            calibration = self._state.calibration()
        except FarkleError as error:
            _log.error("%s", error)
            self.console.page = self.tell(
                "Sorry", "The calibration is unreadable. Calibrate from the menu"
            )
            return
        if calibration:
            self.eye.calibration = calibration
        else:
            self.console.page = self._calibrate()

    def _calibrate(self) -> Page:
        self._first_run = FirstRun(self._calibrated)
        return self._first_run.page()

    def _calibrated(self, calibration: Calibration | None) -> None:
        assert self.eye
        self._first_run, self.eye.calibration = None, calibration or self.eye.calibration
        self._recent.clear()
        try:
            self._state.save_calibration(self.eye.calibration)
        except OSError as error:
            self.preferences.fault = (
                f"The calibration lasts only until the next start: {error.strerror}"
            )

    def _follow_first_run(self, now: float) -> None:
        if self._first_run and (not self.console.page or self.camera_trouble(now)):
            self._first_run = self.console.page = None  # left by a hold, or there is no camera
        if self._first_run:
            self.console.page = self._first_run.page()
        if self.eye:
            self.eye.mode = self._first_run.mode if self._first_run else Mode.WATCH

    def _save_last_turn(self) -> Page:
        assert self.eye
        folders = (self._state.recordings / f"turn-{n:03}" for n in itertools.count(1))
        folder = next(folder for folder in folders if not folder.exists())
        try:
            self._recent.write(
                folder, self.eye.calibration, self.referee.history.state, self._menu_opened_at
            )
        except OSError as error:
            raise FarkleError(f"not saved: {error.strerror}") from None
        return self.tell("Saved", f"recordings/{folder.name}")

    def _shut_down(self) -> Page:
        assert self._power_off
        try:
            self._power_off()
        except HardwareError as error:
            _log.error("%s", error)
            return self.tell("Sorry", str(error))
        return self.tell("Goodbye", "Unplug when the green light stops")
