"""`farkle watch`."""

import math
import time
from argparse import Namespace
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import cv2

from scorer.cli.common import die_px_from, report, symbol_face_from
from scorer.core import phrases
from scorer.core.errors import FarkleError, InvalidInput
from scorer.core.parsing import without_passwords
from vision.arrays import Frame
from vision.read.photos import MAX_PIXELS
from vision.track import watch_throws

_SCHEMES = ("http", "https", "rtsp", "rtsps", "rtmp")
_PATIENCE_MS = 10_000  # for a stream to answer, and then for each frame
_USUAL_FPS = 30
_FASTEST_FPS = 60
_MAY_END_EARLY = 0.5  # seconds; containers round their length

Frames = Iterator[tuple[float, Frame]]


def watch(arguments: Namespace) -> None:
    die_px, symbol_face = die_px_from(arguments), symbol_face_from(arguments)
    for throw in watch_throws(_frames(arguments.video), die_px, symbol_face):
        now, faces = throw.time, list(throw.faces)
        values = {"frame": throw.frame, "time": round(now, 2), "sure": throw.sure, "faces": faces}
        line = f"{now:7.2f} s  {phrases.spaced(faces)}"
        report(arguments, values, line if throw.sure else f"{line}  unsure")


def _frames(source: str) -> Frames:
    """A file whose name is a number is still a file."""
    scheme, _, address = source.partition("://")
    if address and scheme.lower() in _SCHEMES:
        timeouts = (cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, cv2.CAP_PROP_READ_TIMEOUT_MSEC)
        options = [number for timeout in timeouts for number in (timeout, _PATIENCE_MS)]
        url = f"{scheme.lower()}://{address}".replace(" ", "%20")
        stream, name = cv2.VideoCapture(url, cv2.CAP_FFMPEG, options), without_passwords(url)
        whole_file = stream.get(cv2.CAP_PROP_FRAME_COUNT) > 0  # which has times of its own
        return _recorded(stream, url, name) if whole_file else _live(stream, name)
    if Path(source).is_file():
        path = str(Path(source).absolute())
        return _recorded(cv2.VideoCapture(path), path, source)
    if source.isdecimal() and len(source) <= 2:
        return _live(cv2.VideoCapture(int(source)), f"camera {source}")
    if address or "@" in source or "=" in source:  # not repeated, since it may hold a password
        raise InvalidInput("no such file; a stream's address starts with http:// or rtsp://")
    raise InvalidInput(f"{source}: no such file")


def _recorded(video: cv2.VideoCapture, source: str, name: str) -> Frames:
    """Frames at the times that the file gives them."""
    fps, count = video.get(cv2.CAP_PROP_FPS), video.get(cv2.CAP_PROP_FRAME_COUNT)
    step = 1 / (fps if fps > 0 else _USUAL_FPS)
    now, frames = -step, 0
    for frame in _decoded(video, name):
        stamp = video.get(cv2.CAP_PROP_POS_MSEC) / 1000
        now, frames = stamp if stamp > now else now + step, frames + 1
        yield now, frame
    if not frames:
        raise InvalidInput(f"{name}: not a video that can be decoded")
    length = count * step
    if max(now, frames * step) < length - _MAY_END_EARLY and not _is_whole(source, now):
        raise InvalidInput(f"{name}: cut short or damaged at {now:.1f} s of {length:.1f} s")


def _is_whole(source: str, last_frame_at: float) -> bool:
    """OpenCV's length counts frames that a trim has hidden, and sound that outlasts the picture."""
    import av

    times: dict[int, list[float]] = defaultdict(list)  # by stream
    try:
        with av.open(source, timeout=_PATIENCE_MS / 1000) as file:
            video = file.streams.video[0]
            length = (file.duration or 0) / av.time_base
            if file.format.name == "avi":  # whose duration FFmpeg fits to the size of the file
                length = video.frames * float(video.time_base or 0)
            for packet in file.demux():
                if packet.dts is not None and not packet.is_discard:
                    times[packet.stream_index].append(float(packet.dts * packet.time_base))
            pictures = times[video.index]
    except av.FFmpegError:
        return False
    if not pictures or last_frame_at < pictures[-1] - pictures[0] - _MAY_END_EARLY:
        return False
    return max(each[-1] for each in times.values()) - pictures[0] >= length - _MAY_END_EARLY


def _live(video: cv2.VideoCapture, name: str) -> Frames:
    """Frames at the times that they arrive. A live source has no end, so an end is a fault."""
    began, now = time.monotonic(), -math.inf
    for frame in _decoded(video, name):
        # Frames that were held up come in a rush, but were not taken in one.
        now = max(time.monotonic() - began, now + 1 / _FASTEST_FPS)
        yield now, frame
    if now < 0:
        raise FarkleError(f"{name}: cannot be opened, or sends no video")
    raise FarkleError(f"{name}: stopped sending video after {now:.1f} s")


def _decoded(video: cv2.VideoCapture, name: str) -> Iterator[Frame]:
    try:
        if video.get(cv2.CAP_PROP_FRAME_WIDTH) * video.get(cv2.CAP_PROP_FRAME_HEIGHT) > MAX_PIXELS:
            raise InvalidInput(f"{name}: more than the limit of {MAX_PIXELS:,} pixels")
        while video.isOpened() and (result := video.read())[0]:
            yield result[1]
    finally:
        video.release()
