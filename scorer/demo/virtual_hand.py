"""The hand at the virtual table, in step with the running box."""

import random
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from scorer.box.latest import Latest
from scorer.box.loop import MainLoop
from scorer.core.errors import IllegalMove
from scorer.core.keeps import Keep
from scorer.core.parsing import Faces
from scorer.core.words import tr
from scorer.demo.virtual_camera import VirtualCamera
from scorer.demo.visitor import Visitor, asked_for, passes_to
from scorer.lab.cues import Restart
from scorer.lab.play import Play
from scorer.web.snapshot import Snapshot
from vision.calibrate.calibration import Point

_SETTLING = 3.0  # seconds for which the hand waits for the box to finish looking


@dataclass(frozen=True)
class Handle:
    """A die that a visitor can take hold of. `x` and `y` are shares of the picture."""

    id: int
    face: int
    x: float
    y: float
    kept: bool


class VirtualHand:
    """Does one thing at a time, and returns when the box has seen it.

    Whatever else changes the game, such as an undo, the hand then makes the tray agree.
    """

    def __init__(
        self, loop: MainLoop, latest: Latest, camera: VirtualCamera, rng: random.Random
    ) -> None:
        self.camera = camera
        self.visitor = Visitor(Play(rng.getrandbits(32), strip=True), rng)
        self.handles: tuple[Handle, ...] = ()
        self.autoplay = self.throwing = self._leaning = False
        self._loop, self._latest, self._busy = loop, latest, threading.Lock()
        self._agreed: object = None  # the game that the tray was last known to show

    @property
    def counts(self) -> list[int]:
        """How many dice Throw would throw; then how many would take a piggyback."""
        return [1] if self._leaning else asked_for(self._latest.snapshot)

    @property
    def passes_to(self) -> str | None:
        """Who would throw next, if the turn were banked by passing the dice on."""
        return None if self._leaning else passes_to(self._latest.snapshot)

    @property
    def at_rest(self) -> bool:
        return not self._busy.locked() and self._agreed == _shown(self._latest.snapshot)

    def throw(self, count: int | None = None, cocked: bool = False) -> None:
        with self._throwing() as table:
            self.visitor.throw(table, count, cocked)

    def throw_faces(self, faces: Faces) -> None:
        with self._throwing() as table:
            self.visitor.throw_faces(table, faces)

    def pass_the_dice(self) -> None:
        with self._throwing() as table:
            self.visitor.pass_the_dice(table)

    def keep_face(self, face: int) -> None:
        with self._keeping():
            self.visitor.keep_face(face)

    def move(self, key: int, to: Point | None = None) -> None:
        with self._keeping():
            self.visitor.move(key, to)

    def attend(self, stopped: threading.Event) -> None:
        """Keeps the tray in step with the game, and plays by itself when asked to."""
        while not stopped.wait(0.1):
            self.autoplay &= not self._latest.snapshot.history.state.winner
            with suppress(IllegalMove):  # it waits for the visitor to close the menu
                if self.autoplay:
                    with self._throwing() as table:
                        self.visitor.take_a_step(table)
                elif not self._busy.locked() and not self.at_rest:
                    with self._busy:
                        self._follow()

    @contextmanager
    def _throwing(self) -> Iterator[Snapshot]:
        with self._busy:
            self.throwing = True
            try:
                yield self._follow()
                self._agreed = _shown(self._perform())
            finally:
                self.throwing = False

    @contextmanager
    def _keeping(self) -> Iterator[None]:
        """The keep follows the dice, even one that was chosen with a button."""
        with self._busy:
            before = self._follow()
            if not self.visitor.movable(before):
                raise IllegalMove(tr("there is no roll on the table to keep dice from"))
            yield
            table = self._perform()
            if table.history is before.history:
                if keep := self.visitor.keep_shown(table):
                    self._on_table(lambda: self._select(keep))
                self._agreed = _shown(self._latest.snapshot)

    def _select(self, keep: Keep) -> None:
        referee = self._loop.keeper.referee
        if keep != referee.selection and keep in referee.history.state.keeps:
            referee.choose(keep)

    def _follow(self) -> Snapshot:
        table = self._seen()
        while (wanted := _shown(table)) != self._agreed:
            self.visitor.follow(table)
            self._agreed, table = wanted, self._perform()
        return table

    def _perform(self) -> Snapshot:
        tray, cues = self.visitor.play.tray, self.visitor.play.take()
        cut = any(isinstance(cue, Restart) for cue in cues)
        self.handles = tuple(each for each in self.handles if each.id in tray.dice and not cut)
        self.camera.show(cues)
        self._wait_for(lambda: self.camera.idle)
        table = self._seen()
        self.handles = tuple(map(self._handle, self.visitor.movable(table)))
        self._leaning = bool(self.visitor.leaning(table))
        return table

    def _seen(self) -> Snapshot:
        camera, clock = self._loop.camera, self.camera.clock
        until = clock() + _SETTLING
        self._wait_for(lambda: not (camera and camera.busy) or clock() > until)
        self._on_table(lambda: None)  # behind the tracker's reports in the inbox
        return self._latest.snapshot

    def _on_table(self, work: Callable[[], None]) -> None:
        self._wait_for(self._loop.call(work).done)

    def _wait_for(self, done: Callable[[], bool]) -> None:
        while not done():
            if self.camera.closed:
                raise IllegalMove(tr("the camera has stopped"))
            time.sleep(0.01)

    def _handle(self, key: int) -> Handle:
        tray, lens = self.visitor.play.tray, self.camera.lens
        pose = tray.dice[key]
        x, y = lens.in_pixels(pose.x, pose.y)
        return Handle(key, pose.face, x / lens.size[0], y / lens.size[1], key in tray.aside)


def _shown(table: Snapshot) -> object:
    view = table.view
    return view.kind, view.dice, view.marked
