"""The real box on mock pins, with a rendered tray for its camera or a webcam."""

import random
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from hardware import gpio
from hardware.standins import MemoryDisplay
from hardware.webcam import Webcam
from scorer.box.camera.camera_thread import STALLED
from scorer.box.latest import Latest
from scorer.box.loop import Devices, MainLoop
from scorer.box.settings.settings import Settings
from scorer.core.errors import IllegalMove
from scorer.core.rules import Rules
from scorer.core.words import tr
from scorer.demo.virtual_camera import VirtualCamera
from scorer.demo.virtual_hand import VirtualHand
from scorer.store.state_dir import StateDir
from scorer.web.snapshot import Controls, Table
from vision.calibrate.calibration import Calibration

SETTINGS = Settings(
    players=("Ann", "Ben"), rules=Rules(name="short game", target=2000, entry=0), dim_after=0
)


class VirtualBox:
    """A box with no hardware. `loop.run()` plays it; all else is safe from any thread."""

    def __init__(self, folder: Path, webcam: int | None, seed: int | None, speed: float) -> None:
        self.pins, self.display = gpio.mock_pins(), MemoryDisplay()
        state = StateDir(folder)
        camera = VirtualCamera(self.push, self._look_afresh, speed) if webcam is None else None
        if camera:
            state.save_calibration(camera.lens.calibration)
            devices = Devices(self.display, lambda: camera, clock=camera.clock)
        else:
            state.save_calibration(Calibration())
            devices = Devices(self.display, partial(Webcam, webcam or 0))
        # Nothing is stored here, so no turn can be saved, and a drawn tray needs no calibration.
        self.loop = MainLoop(
            SETTINGS,
            state,
            devices,
            serves_pages=False,
            saves_turns=False,
            offers_set_up=camera is None,
        )
        self.latest = Latest(self.loop.keeper)
        self.loop.keeper.outputs.append(self.latest)
        self.hand = camera and VirtualHand(self.loop, self.latest, camera, random.Random(seed))
        self.table: Table = Umpired(self.loop.remote, self.hand) if self.hand else self.loop.remote

    def push(self, button: str, down: bool) -> None:
        pin = self.pins.pin(SETTINGS.buttons[button])
        if down:
            pin.drive_low()
        else:
            pin.drive_high()

    def _look_afresh(self) -> None:
        def forget() -> None:
            assert self.loop.camera
            self.loop.keeper.referee.overlook()
            self.loop.camera.recalibrate(self.loop.camera.calibration)

        with suppress(TimeoutError):  # the box has stopped
            self.loop.call(forget).result(STALLED)


class Umpired:
    """The box as the pages may change it: not while dice are on their way to the tray."""

    def __init__(self, table: Table, hand: VirtualHand) -> None:
        self._table, self._hand = table, hand

    def __getattr__(self, name: str) -> Any:
        return getattr(self._table, name)

    def change(self, revision: int | None, action: Callable[[Controls], None]) -> "Future[None]":
        def unless_throwing(controls: Controls) -> None:
            self._hand.autoplay = False
            if self._hand.throwing:
                raise IllegalMove(tr("wait until the dice have been thrown"))
            action(controls)

        return self._table.change(revision, unless_throwing)
