"""Opens the camera that the settings name, or whatever `farkle watch` is given."""

import math
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from pathlib import Path

from hardware import webcam
from hardware.capture import Capture
from hardware.picamera import PiCamera
from hardware.protocols import Camera, Frame, HardwareError
from hardware.stream import Stream
from hardware.video import Video
from scorer.box.camera.address import stream_url
from scorer.box.settings.settings import Settings
from scorer.core.errors import FarkleError, InvalidInput
from scorer.core.parsing import without_passwords
from vision.read.photos import MAX_PIXELS

Opener = Callable[[], Camera]
Frames = Iterator[tuple[float, Frame]]
_FASTEST_FPS = 60


def camera_opener(settings: Settings) -> Opener | None:
    """For the main thread. None also for a phone, whose frames come by themselves."""
    if settings.camera == "usb":
        webcam.ask_permission()
    openers: dict[str, Opener] = {
        "pi": lambda: Capture(PiCamera(settings.mains_hz)),
        "usb": partial(webcam.Webcam, settings.camera_device),
        "stream": partial(Stream, str(settings.camera_device)),
    }
    return openers.get(settings.camera)


def frames_of(source: str) -> Frames:
    """Of a file, a stream or a webcam's number, each with its seconds since the first."""
    if Path(source).is_file():  # even if its name is a number
        name, frames = source, _of_video(str(Path(source).absolute()))
    elif source.isdecimal() and len(source) <= 2:
        name, frames = f"camera {source}", _of_webcam(int(source))
    elif url := stream_url(source):
        name, frames = without_passwords(url), _of_video(url)
    elif any(mark in source for mark in ("://", "@", "=")):  # it may hold a password
        raise InvalidInput("no such file; a stream's address starts with http:// or rtsp://")
    else:
        raise InvalidInput(f"{source}: no such file")
    began = None
    try:
        for now, frame in frames:
            began = now if began is None else began
            yield round(now - began, 6), frame  # so that a file always gives the same times
    except HardwareError as error:
        raise FarkleError(f"{name}: {error}") from None


def _of_video(source: str) -> Frames:
    """No frame is dropped. Those that were held up come in a rush, but were not taken in one."""
    now, stamp = -math.inf, None
    for picture in Video(source, MAX_PIXELS):
        if stamp is not None and picture.stamp is not None and picture.stamp > stamp:
            now += picture.stamp - stamp
        else:
            now = max(time.monotonic(), now + 1 / _FASTEST_FPS)
        stamp = picture.stamp
        if (frame := picture.decode()) is not None:
            yield now, frame


def _of_webcam(number: int) -> Frames:
    webcam.ask_permission()
    with closing(webcam.Webcam(number)) as camera:
        while True:
            frame = camera.read()
            yield camera.captured_at, frame
