"""The real box on mock pins, with a rendered tray for its camera or a webcam."""

import random
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from hardware import gpio
from hardware.standins import MemoryDisplay
from hardware.webcam import Webcam
from scorer.box.latest import Latest
from scorer.box.loop import Devices, MainLoop
from scorer.box.settings import Settings
from scorer.core.errors import IllegalMove
from scorer.core.rules import Rules
from scorer.sim.play import Play
from scorer.sim.virtual import VirtualCamera
from scorer.sim.visitor import Visitor, asked_for
from scorer.store.state_dir import StateDir
from scorer.web.snapshot import Snapshot
from vision.calibration import Calibration

SETTINGS = Settings(
    players=("Ann", "Ben"), rules=Rules(name="short game", target=2000, entry=0), dim_after=0
)
_SETTLING = 3.0  # seconds for which the hand waits for the box to finish looking
_GENTLY = 0.7  # so that most dice stop short of the keep strip


@dataclass(frozen=True)
class Handle:
    """A die that a visitor can take hold of. `x` and `y` are shares of the picture."""

    id: int
    face: int
    x: float
    y: float
    kept: bool


class VirtualBox:
    """A box with no hardware. `loop.run()` plays it; all else is safe from any thread."""

    def __init__(self, folder: Path, webcam: int | None, seed: int | None, speed: float) -> None:
        self.pins, self.display = gpio.mock_pins(), MemoryDisplay()
        self.hand: VirtualHand | None = None
        state = StateDir(folder)
        if webcam is None:
            camera = VirtualCamera(self.push, speed)
            state.save_calibration(camera.lens.calibration)
            devices = Devices(self.display, lambda: camera, clock=camera.clock)
            self.hand = VirtualHand(self, camera, random.Random(seed))
        else:
            state.save_calibration(Calibration())
            devices = Devices(self.display, partial(Webcam, webcam))
        # Nothing is stored here, so no turn can be saved, and a drawn tray needs no calibration.
        self.loop = MainLoop(
            SETTINGS,
            state,
            devices,
            serves_pages=False,
            saves_turns=False,
            offers_set_up=self.hand is None,
        )
        self.latest = Latest(self.loop.keeper)
        self.loop.keeper.outputs.append(self.latest)

    def push(self, button: str, down: bool) -> None:
        pin = self.pins.pin(SETTINGS.buttons[button])
        if down:
            pin.drive_low()
        else:
            pin.drive_high()

    def open_menu(self) -> None:
        self.loop.remote.change(None, lambda controls: controls.press("roll", held=True))


class VirtualHand:
    """Does one thing at a time, each when the box has seen the last."""

    def __init__(self, box: VirtualBox, camera: VirtualCamera, rng: random.Random) -> None:
        self.camera = camera
        self.handles: tuple[Handle, ...] = ()
        self.autoplay = False
        self._box, self._busy = box, threading.Lock()
        play = Play(rng.getrandbits(32), strip=True, strength=_GENTLY)
        self.visitor = Visitor(play, rng)

    @property
    def counts(self) -> list[int]:
        """How many dice the display asks for."""
        return asked_for(self._box.latest.snapshot)

    def do(self, deed: Callable[[Visitor, Snapshot], None]) -> None:
        """Returns when it has been done, and the box has seen it."""
        with self._busy:
            deed(self.visitor, self._seen())
            dice = self.visitor.play.tray.dice
            self.handles = tuple(handle for handle in self.handles if handle.id in dice)
            self.camera.show(self.visitor.play.take())
            self._wait_for(lambda: self.camera.idle)
            self.handles = tuple(self._handle(key) for key in sorted(dice))
            self._seen()

    def play_itself(self, stopped: threading.Event) -> None:
        while not stopped.wait(0.1):
            table = self._box.latest.snapshot if self.autoplay else None
            if table and table.history.state.winner:
                self.autoplay = False
            elif table:
                with suppress(IllegalMove):  # it waits for the visitor to close the menu
                    self.do(Visitor.take_a_step)

    def _seen(self) -> Snapshot:
        loop, clock = self._box.loop, self.camera.clock
        until = clock() + _SETTLING
        self._wait_for(lambda: not (loop.camera and loop.camera.busy) or clock() > until)
        self._wait_for(loop.call(lambda: None).done)  # behind the tracker's reports in the inbox
        return self._box.latest.snapshot

    def _wait_for(self, done: Callable[[], bool]) -> None:
        while not done():
            if self.camera.closed:
                raise IllegalMove("the camera has stopped")
            time.sleep(0.01)

    def _handle(self, key: int) -> Handle:
        tray, lens = self.visitor.play.tray, self.camera.lens
        pose = tray.dice[key]
        x, y = lens.in_pixels(pose.x, pose.y)
        return Handle(key, pose.face, x / lens.size[0], y / lens.size[1], key in tray.aside)
