"""What the box needs from each device."""

from collections.abc import Callable, Sequence
from enum import Enum, auto
from typing import Any, Protocol, runtime_checkable

from numpy.typing import NDArray
from PIL import Image

FPS = 15  # frames a second, asked of every camera
MAX_PIXELS = 4096 * 3072  # in a frame
Frame = NDArray[Any]  # 8-bit BGR
Box = tuple[float, float, float, float]  # left, top, right, bottom, as shares of the frame
OnButton = Callable[[str, bool], None]  # name, and whether it went down; must only enqueue
Beeps = tuple[float, float, int]  # seconds on, seconds off, times


def has_a_cameras_shape(width: int, height: int) -> bool:
    """A sliver of a picture shows no tray, and grows huge when it is scaled to a given width."""
    return min(width, height) >= 32 and max(width, height) <= 4 * min(width, height)


class HardwareError(Exception):
    """A device is missing or has failed. The message names it, and the fix where one is known."""


class VideoFault(Enum):
    """Why a webcam, a stream or a file gives no video."""

    NO_WEBCAM = auto()
    NO_ANSWER = auto()
    PASSWORD = auto()
    NO_SUCH_VIDEO = auto()
    WEB_PAGE = auto()
    STILL = auto()
    NO_PICTURE = auto()
    TOO_LARGE = auto()
    LATE = auto()
    STOPPED = auto()
    CUT_SHORT = auto()


class NoVideo(HardwareError):
    def __init__(self, fault: VideoFault, message: str) -> None:
        super().__init__(message)
        self.fault = fault


class NoFocus(Exception):
    """The camera works, but its lens found nothing sharp."""


class Camera(Protocol):
    def read(self) -> Frame:
        """Waits for the next frame, or raises HardwareError."""

    def close(self) -> None: ...


@runtime_checkable
class Timed(Protocol):
    """A camera whose frames take a while to reach us, and which knows when each was captured."""

    captured_at: float  # of the frame last read, by `time.monotonic`; it always rises

    def wait(self, seconds: float) -> bool:
        """Whether there is a frame to read, after that long at most. Raises HardwareError."""


@runtime_checkable
class Adjustable(Protocol):
    """A camera whose exposure and focus are ours to set. Webcams and streams see to their own."""

    def meter(self, tray: Box, dice: Sequence[Box]) -> float:
        """Exposes for the dice in these boxes, and returns the tray's grey level."""

    def find_focus(self, dice: Sequence[Box]) -> float | None:
        """In dioptres, or None if the lens has no motor. Raises NoFocus."""

    def hold(self, tray: Box, focus: float | None, floor_level: float | None) -> None:
        """Keeps to what those two found, whatever the light does."""


class Display(Protocol):
    @property
    def size(self) -> tuple[int, int]: ...
    def show(self, image: Image.Image) -> None: ...
    def dim(self, dimmed: bool) -> None: ...
    def close(self) -> None: ...


class Buzzer(Protocol):
    def beep(self, beeps: Beeps) -> None: ...


class Speaker(Protocol):
    fault: str  # why something could not be said; empty until then

    def say(self, text: str, language: str = "en", loud: bool = False) -> None:
        """Cuts off whatever is being said, and returns at once."""

    def close(self) -> None: ...


class Supervisor(Protocol):
    def notify(self, message: str) -> None: ...
