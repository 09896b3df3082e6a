"""What the welcome may ask of the box."""

from concurrent.futures import Future
from dataclasses import dataclass
from typing import Protocol

from scorer.core.errors import FarkleError
from vision.arrays import Frame


class Occupied(FarkleError):
    """The box has a camera already, and this frame is not from it."""


class AnotherPhone(Occupied):
    """That camera is a phone too."""


@dataclass(frozen=True)
class CameraStatus:
    camera: str  # its kind
    address: str  # a stream's, with its passwords hidden
    trying: bool  # another address has been given, and has shown no picture yet
    trouble: str  # with that one, or else with the camera; a sentence for `tr`
    pi: bool  # the settings name a Pi's camera, so that is a choice
    picture: bool
    setting_up: bool
    check_due: bool  # it is a phone, which may have been propped up anew since it was set up
    welcomed: bool


class CameraDesk(Protocol):
    """The box's cameras, for any thread. A refusal is a `FarkleError`."""

    def status(self) -> CameraStatus: ...

    def choose(self, source: str) -> "Future[None]":
        """As `--camera` takes it. It may wait for the previews to close."""

    def set_up(self) -> "Future[None]": ...
    def check(self) -> "Future[None]": ...
    def leave_set_up(self) -> "Future[None]": ...
    def keep_camera(self) -> "Future[None]": ...
    def finish_welcome(self) -> "Future[None]": ...

    def webcams(self) -> tuple[dict[int, Frame], bool]:
        """The newest picture of each by its number, and whether more may yet be found."""

    def receive(self, jpeg: bytes, stamp: float, sender: str, claim: str) -> None: ...
