"""The camera over the tray, during play."""

import logging
import math
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace

from hardware.capture import Capture
from hardware.protocols import Adjustable, Camera
from scorer.box.camera.camera_thread import CameraJob, CameraThread
from scorer.box.camera.pace import Workload
from scorer.box.camera.recorder import Recorder
from scorer.box.inbox import Inbox
from scorer.box.scorekeeper import Scorekeeper
from scorer.core.errors import FarkleError
from scorer.core.words import tr
from scorer.formats.notation import NewerRelease
from scorer.menu.pages import Item, Page, tell
from scorer.store.recordings.recording import Press, Shot
from scorer.store.state_dir import StateDir
from scorer.view.faults import disk_trouble
from vision.arrays import Frame
from vision.calibrate.calibration import Calibration
from vision.infer.episode import Observation
from vision.infer.reports import Blind, Blindness, Found, Settled
from vision.read.reader import Reader
from vision.track import Tracker

_OVERDUE = 2.0  # seconds without a frame to look at
_log = logging.getLogger(__name__)


class TrayCamera:
    """Owns the calibration, and brings the tracker's reports to the scorekeeper and recorder.

    Other threads may read `frame`, `busy` and `calibration`, which are replaced and never changed.
    """

    def __init__(
        self,
        open_camera: Callable[[], Camera],
        state: StateDir,
        keeper: Scorekeeper,
        recorder: Recorder,
        inbox: Inbox,
    ) -> None:
        self._state, self._keeper, self._recorder, self._inbox = state, keeper, recorder, inbox
        stored = self._stored_calibration()
        self.calibrated = stored is not None
        self._tracking = _Tracking(stored or Calibration(), self._deliver, inbox.clock)
        self._games_begun = keeper.games_begun
        self._menu_opened_at = 0.0
        self.thread = CameraThread(open_camera, self._tracking, inbox.clock)

    @property
    def calibration(self) -> Calibration:
        return self._tracking.calibration

    @property
    def frame(self) -> Frame | None:
        """As the calibration knows it, even if the camera has been knocked since."""
        tracking, frame = self._tracking, self.thread.frame
        view = tracking.view if self.thread.job is tracking and frame is not None else None
        return frame if view is None else view

    @property
    def busy(self) -> bool:
        """Something in the tray has yet to come to rest."""
        return self._tracking.busy

    def lend(self, job: CameraJob | None) -> None:
        """Gives the frames to another job, or with None to play again."""
        if job:
            self._tracking.seen_at = math.inf
        self.thread.job = job or self._tracking

    def recalibrate(self, calibration: Calibration) -> None:
        """Stores it, and tracks afresh."""
        self._tracking = self.thread.job = _Tracking(calibration, self._deliver, self._inbox.clock)
        self.calibrated = True
        self._recorder.forget()
        self._store_calibration()

    def follow(self, now: float) -> None:
        """Called on every pass of the loop."""
        keeper, trouble = self._keeper, self.thread.trouble
        keeper.camera_trouble, tracking = trouble or "", self._tracking
        self.thread.release_presses()
        keeper.too_slow = tracking.pace.too_slow
        overdue = self.thread.job is tracking and now > tracking.seen_at + _OVERDUE
        if (trouble or overdue) and not tracking.lost_sight.is_set():
            tracking.lost_sight.set()
            keeper.handle(Blind(Blindness.MISSING), now)
        if (face := keeper.referee.symbol_face) and face != self.calibration.symbol_face:
            self._tracking.calibration = replace(self.calibration, symbol_face=face)
            self._store_calibration()
        if keeper.games_begun != self._games_begun:
            self._games_begun = keeper.games_begun
            self._recorder.forget()
            self._recorder.mark(keeper.stored(), self.calibration)

    def record(self, press: Press) -> None:
        """At its true time, as the frames are."""
        press = replace(press, t=press.t - self.thread.presses.delay)
        self._recorder.add(press)
        if press.down and not self._keeper.console.page:
            self._menu_opened_at = press.t

    def menu_items(self) -> list[Item]:
        return [(tr("Save last turn"), self._save_last_turn)]

    def receive(self, shot: Shot, reports: list[Observation]) -> None:
        keeper, now = self._keeper, self._inbox.clock()
        self._recorder.add(shot)
        for report in reports:
            keeper.handle(report, now)
            if isinstance(report, Found | Settled):
                keeper.close_ups.take(shot.jpeg, report.dice)
        at_rest = bool(reports) and isinstance(reports[-1], Found | Settled)
        if at_rest and keeper.referee.settled and not keeper.console.page:
            self._recorder.mark(keeper.stored(), self.calibration)

    def _deliver(self, shot: Future[Shot], reports: list[Observation]) -> None:
        self._inbox.post(lambda: self.receive(shot.result(), reports))

    def _save_last_turn(self) -> Page:
        """Leaves out the presses that opened the menu and asked for this."""
        state = self._keeper.stored().history.state
        folder = self._recorder.save_turn(state, presses_until=self._menu_opened_at)
        return tell(tr("Saved"), f"recordings/{folder.name}")

    def _stored_calibration(self) -> Calibration | None:
        try:
            return self._state.calibration()
        except FarkleError as error:
            _log.error("%s", error)
            self._keeper.tell(
                tr("Sorry"), tr("The calibration is unreadable. Calibrate from the menu")
            )
            return Calibration()

    def _store_calibration(self) -> None:
        try:
            self._state.save_calibration(self.calibration)
        except (OSError, NewerRelease) as error:
            cause = disk_trouble(error) if isinstance(error, OSError) else tr("upgrade needed")
            self._keeper.tell(
                tr("Sorry"),
                tr("The calibration lasts only until the next start: {cause}", cause=cause),
            )


def hold_still(camera: Camera, calibration: Calibration) -> None:
    """Gives the camera the focus and the exposure that set-up found."""
    if isinstance(camera, Adjustable):
        camera.hold(calibration.tray, calibration.focus, calibration.floor_level)


class _Tracking:
    """The camera's job during play."""

    def __init__(
        self,
        calibration: Calibration,
        deliver: Callable[[Future[Shot], list[Observation]], None],
        clock: Callable[[], float],
    ) -> None:
        self.calibration = calibration
        self.busy = False
        self.seen_at = math.inf
        self.lost_sight = threading.Event()
        self.pace = Workload()
        self._deliver, self._clock = deliver, clock
        self._packer = ThreadPoolExecutor(1, "jpeg")
        self._shot: Future[Shot] | None = None
        self._tracker: Tracker | None = None
        self._pi: Capture | None = None

    @property
    def view(self) -> Frame | None:
        """The last frame, steadied. That can cost a warp, so it is made only when asked for."""
        return self._tracker.view if self._tracker else None

    def begin(self, camera: Camera, reader: Reader) -> None:
        hold_still(camera, self.calibration)
        self._pi = camera if isinstance(camera, Capture) else None
        if self._tracker:
            self.lost_sight.set()
        else:
            self._tracker = Tracker(reader, self.calibration)

    def see(self, frame: Frame, now: float) -> None:
        tracker = self._tracker
        assert tracker
        self.seen_at = began = self._clock()
        if self.lost_sight.is_set():
            self.lost_sight.clear()
            tracker.lose_sight()
        tracker.symbol_face = self.calibration.symbol_face
        reports = tracker.observe(frame, now, self._pi.small if self._pi else None)
        if reports or tracker.busy:  # in a replay a frame stays in view, so still ones can go
            view = tracker.view
            self._deliver(self._packed(frame if view is None else view, now), reports)
            self.pace.took(self._clock() - began)
        self.busy = tracker.busy

    def _packed(self, frame: Frame, now: float) -> Future[Shot]:
        """On another core, since it is a quarter of the work. One at a time, to bound memory."""
        if self._shot:
            self._shot.result()
        self._shot = self._packer.submit(Shot.of, frame, now, quality=85)
        return self._shot
