"""Capture on a thread of its own, for a camera that would lose frames while its reader works."""

import queue
from collections.abc import Callable, Sequence
from concurrent.futures import Future, wait
from contextlib import closing
from functools import partial
from typing import Any, TypeVar

from hardware.arrivals import Receiver
from hardware.picamera import PiCamera
from hardware.protocols import Box, Frame, HardwareError, NoFocus

T = TypeVar("T")


class Capture(Receiver):
    """Only its own thread touches the camera. Adjustments are made there, between two frames."""

    def __init__(self, camera: PiCamera) -> None:
        self.small: Frame | None = None  # the frame last read, at half its width and height
        self._camera = camera
        self._adjustments: queue.SimpleQueue[tuple[Callable[[], Any], Future[Any]]]
        self._adjustments = queue.SimpleQueue()
        super().__init__()

    def meter(self, tray: Box, dice: Sequence[Box]) -> float:
        return self._adjust(lambda: self._camera.meter(tray, dice))

    def find_focus(self, dice: Sequence[Box]) -> float | None:
        return self._adjust(lambda: self._camera.find_focus(dice))

    def hold(self, tray: Box, focus: float | None, floor_level: float | None) -> None:
        self._adjust(lambda: self._camera.hold(tray, focus, floor_level))

    def _adjust(self, adjustment: Callable[[], T]) -> T:
        done: Future[T] = Future()
        self._adjustments.put((adjustment, done))
        while not wait([done], timeout=0.1).done:
            if self._failure:
                raise self._failure
        return done.result()

    def _taken(self, frame: Frame, small: Frame) -> Frame:
        self.small = small
        return frame

    def _receive(self) -> None:
        with closing(self._camera):
            while self._open:
                if self._adjustments.empty():
                    frame, small = self._camera.read_with_small()
                    self.add(partial(self._taken, frame, small), None, frame.nbytes + small.nbytes)
                    continue
                adjustment, done = self._adjustments.get()
                try:
                    done.set_result(adjustment())
                except (HardwareError, NoFocus) as error:
                    done.set_exception(error)
