"""The pictures in a video file or at a URL. No error repeats the URL, which may hold a password."""

import math
import time
from collections.abc import Callable, Iterator
from functools import partial
from http.client import HTTPException
from typing import Any, NamedTuple
from urllib.error import HTTPError

from hardware import jpeg, mjpeg
from hardware.arrivals import Decode
from hardware.protocols import MAX_PIXELS, Frame, NoVideo, VideoFault, has_a_cameras_shape

PATIENCE = 4.0  # seconds of silence
_KEY_FRAME = 45.0  # seconds; some cameras send one only twice a minute
_SKIP_WHEN_BEHIND = 0.7  # seconds
_MAY_END_EARLY = 0.5  # seconds; containers round their length
_UNSTAMPED = ("h264", "hevc", "mjpeg", "mpjpeg")  # FFmpeg makes up their times
_LIVE = {"rtsp_flags": "prefer_tcp", "analyzeduration": "100000", "fpsprobesize": "0"}
_MESSAGES = {
    VideoFault.NO_ANSWER: "nothing answers; start the camera app, and check the address",
    VideoFault.PASSWORD: "it wants a name and password; put name:password@ before the host",
    VideoFault.NO_SUCH_VIDEO: "no video at that path; copy it from the camera app",
    VideoFault.WEB_PAGE: "a web page is at that path; a video's often ends in /video",
    VideoFault.STILL: "one photo is at that path; a video's often ends in /video",
    VideoFault.NO_PICTURE: "not a video that can be decoded",
    VideoFault.TOO_LARGE: "the video is too large; choose 1280x720 in the camera app",
    VideoFault.LATE: "the video comes too slowly; choose 1280x720 in the camera app",
    VideoFault.STOPPED: "stopped sending video",
}


class Picture(NamedTuple):
    stamp: float | None  # seconds, on the source's own clock
    decode: Decode
    size: int  # the bytes that it holds until it is decoded


def no_video(fault: VideoFault) -> NoVideo:
    return NoVideo(fault, _MESSAGES[fault])


class Video:
    """Iterate over it, once. Only a whole file just ends; all else ends with `NoVideo`.

    `lateness` says by how many seconds a picture with this stamp has been held up.
    """

    def __init__(
        self,
        source: str,
        most_pixels: int = MAX_PIXELS,
        lateness: Callable[[float], float] = lambda _: 0,
    ) -> None:
        self.wanted = True  # any thread may clear it, to end the video
        self._source, self._most_pixels, self._lateness = source, most_pixels, lateness
        self._is_file = "://" not in source
        self._silence = VideoFault.NO_PICTURE if self._is_file else VideoFault.NO_ANSWER
        self._picture_at = self._failing_since = math.inf

    def __iter__(self) -> Iterator[Picture]:
        try:
            if self._source.startswith(("http://", "https://")):
                yield from self._over_http()
            yield from self._through_ffmpeg()
        except HTTPError as error:
            error.close()
            raise no_video(_fault_of(error.code)) from None
        except (OSError, HTTPException, ValueError):
            raise no_video(self._silence) from None

    def _over_http(self) -> Iterator[Picture]:
        """It ends with no picture if what is there is for FFmpeg."""
        with mjpeg.opened(self._source, PATIENCE) as response:
            kind = response.headers.get_content_type()
            if kind == "text/html":
                raise no_video(VideoFault.WEB_PAGE)
            if kind.startswith("image/") and response.length is not None:
                raise no_video(VideoFault.STILL)
            if not kind.startswith("multipart/"):
                return
            self._has_answered()
            for stamp, data in mjpeg.parts(response, partial(self._goes_on, PATIENCE)):
                if size := jpeg.size_of(data):
                    self._has_picture(*size)
                    yield Picture(stamp, partial(self._decoded, data), len(data))

    def _decoded(self, data: bytes) -> Frame | None:
        """On the reader's thread. A header may be sound, and the rest not."""
        frame, now = jpeg.decoded(data), time.monotonic()
        self._failing_since = min(self._failing_since, now) if frame is None else math.inf
        if now > self._failing_since + PATIENCE:
            raise no_video(VideoFault.NO_PICTURE)
        return frame

    def _through_ffmpeg(self) -> Iterator[Picture]:
        import av  # only such a video pays for a second FFmpeg

        options = {} if self._is_file else _LIVE
        try:
            with av.open(self._source, options=options, timeout=PATIENCE) as container:
                if not container.streams.video:
                    raise av.InvalidDataError(0, "sound only")
                if container.format.name.startswith("image2") and not self._is_file:
                    raise no_video(VideoFault.STILL)
                self._has_answered()
                if self._is_file or container.duration:
                    yield from self._recorded(container)
                else:
                    yield from self._live(container)
        except (av.HTTPUnauthorizedError, av.HTTPForbiddenError):
            raise no_video(VideoFault.PASSWORD) from None
        except (av.HTTPClientError, av.InvalidDataError):
            raise no_video(self._silence if self._is_file else VideoFault.NO_SUCH_VIDEO) from None
        except av.FFmpegError:
            raise no_video(self._silence) from None

    def _live(self, container: Any) -> Iterator[Picture]:
        """Each picture needs those before it, so catching up means skipping to a key frame."""
        in_step, stamped = False, container.format.name not in _UNSTAMPED
        for packet in container.demux(video=0):
            if not self._goes_on(_KEY_FRAME):
                break
            timed = stamped and packet.pts is not None
            behind = self._lateness(float(packet.pts * packet.time_base)) if timed else 0
            in_step = (in_step or packet.is_keyframe) and behind < _SKIP_WHEN_BEHIND
            frames = _frames_in(packet) if in_step else None
            in_step = frames is not None
            for frame in frames or ():
                yield self._picture(frame, frame.time if stamped else None)
        raise no_video(self._silence)

    def _recorded(self, container: Any) -> Iterator[Picture]:
        """Times count from the first picture. A trim may hide some, and sound may outlast them."""
        video = container.streams.video[0]
        length, step = _length_of(container), 1 / float(video.guessed_rate or 30)
        first, now, sound_until = None, -step, -math.inf
        for packet in container.demux():
            if not self.wanted:
                return
            if packet.stream.type == "audio" and packet.dts is not None:
                sound_until = float(packet.dts * packet.time_base)
            frames = _frames_in(packet) if packet.stream is video else None
            for frame in frames or ():
                first = (frame.time or 0) if first is None else first
                stamp = (frame.time or 0) - first
                now = stamp if stamp > now else now + step
                yield self._picture(frame, now)
        if first is None:
            raise no_video(VideoFault.NO_PICTURE)
        if max(now + step + max(first, 0), sound_until) < length - _MAY_END_EARLY:
            cause = f"cut short or damaged at {now:.1f} s of {length:.1f} s"
            raise NoVideo(VideoFault.CUT_SHORT, cause)

    def _picture(self, frame: Any, stamp: float | None) -> Picture:
        self._has_picture(frame.width, frame.height)
        size = sum(plane.buffer_size for plane in frame.planes)
        return Picture(stamp, partial(frame.to_ndarray, format="bgr24"), size)

    def _has_answered(self) -> None:
        self._silence, self._picture_at = VideoFault.NO_PICTURE, time.monotonic()

    def _has_picture(self, width: int, height: int) -> None:
        if width * height > self._most_pixels:
            raise no_video(VideoFault.TOO_LARGE)
        if not has_a_cameras_shape(width, height):
            raise no_video(VideoFault.NO_PICTURE)
        self._silence, self._picture_at = VideoFault.STOPPED, math.inf

    def _goes_on(self, patience: float) -> bool:
        """For whenever bytes come. The time that the reader takes over a picture is not counted."""
        self._picture_at = min(self._picture_at, now := time.monotonic())
        if now > self._picture_at + patience:
            raise no_video(VideoFault.NO_PICTURE)
        return self.wanted


def _frames_in(packet: Any) -> list[Any] | None:
    """None if it is damaged."""
    import av

    try:
        return list(packet.decode())
    except av.InvalidDataError:
        return None


def _length_of(container: Any) -> float:
    video = container.streams.video[0]
    if container.format.name == "avi":  # whose duration FFmpeg fits to the size of the file
        return float(video.frames * (video.time_base or 0))
    return float(container.duration or 0) / 1e6


def _fault_of(status: int) -> VideoFault:
    if status in (401, 403):
        return VideoFault.PASSWORD
    return VideoFault.NO_SUCH_VIDEO if status < 500 else VideoFault.NO_ANSWER
