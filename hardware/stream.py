"""The video at a URL, such as a phone's camera app or a network camera serves."""

import ssl
import time
from collections.abc import Iterator
from functools import partial
from http.client import HTTPException, HTTPMessage, HTTPResponse, parse_headers
from typing import Any
from urllib import request
from urllib.error import HTTPError
from urllib.parse import unquote, urlsplit

from hardware import jpeg
from hardware.arrivals import Receiver
from hardware.protocols import NoVideo, VideoFault

PATIENCE = 4.0  # seconds of silence
_FIRST_PICTURE = 45.0  # seconds; some cameras send a key frame only twice a minute
_SKIP_WHEN_BEHIND = 0.7  # seconds
_LARGEST_PART = 16 * 2**20
_MESSAGES = {
    VideoFault.NO_ANSWER: "nothing answers at {}; start the camera app, and check the address",
    VideoFault.PASSWORD: "{} wants a name and password; put name:password@ before the host",
    VideoFault.NO_SUCH_VIDEO: "{} has no video at that path; copy it from the camera app",
    VideoFault.WEB_PAGE: "{} gives a web page at that path; a video's often ends in /video",
    VideoFault.STILL: "{} gives one photo at that path; a video's often ends in /video",
    VideoFault.TOO_LARGE: "the video at {} is larger than 4K; choose 1280x720 in the camera app",
    VideoFault.LATE: "the video at {} comes too slowly; choose 1280x720 in the camera app",
    VideoFault.STOPPED: "the video at {} stopped",
}
_UNSTAMPED = ("h264", "hevc", "mjpeg", "mpjpeg")  # FFmpeg makes up their times
_FFMPEG = {"rtsp_flags": "prefer_tcp", "analyzeduration": "100000", "fpsprobesize": "0"}


class Stream(Receiver):
    """Each frame has its own size. No error repeats the address, which may hold a password.

    MJPEG over HTTP is read here, because FFmpeg drops the times that its parts carry and cannot
    say what a wrong address gave. All else goes through PyAV.
    """

    def __init__(self, url: str) -> None:
        self._url = url
        self._silence = VideoFault.NO_ANSWER  # until something has answered
        super().__init__()

    def _receive(self) -> None:
        try:
            if not (self._url.startswith("http") and self._receive_http()):
                self._receive_packets()
        except HTTPError as error:
            error.close()
            raise self._no_video(_fault_of(error.code)) from None
        except (OSError, HTTPException, ValueError):
            raise self._no_video(self._silence) from None
        raise self._no_video(VideoFault.STOPPED)

    def _receive_http(self) -> bool:
        """False if what is there is for FFmpeg."""
        with _opened(self._url) as response:
            kind = response.headers.get_content_type()
            if kind == "text/html":
                raise self._no_video(VideoFault.WEB_PAGE)
            if kind.startswith("image/") and response.length is not None:
                raise self._no_video(VideoFault.STILL)
            if not kind.startswith("multipart/"):
                return False
            self._silence = VideoFault.STOPPED
            for headers, picture in _parts(response):
                if not self._open:
                    break
                if size := jpeg.size_of(picture):
                    self._check_size(*size)
                    stamp = _seconds(headers.get("X-Timestamp", ""))
                    self.add(partial(jpeg.decoded, picture), stamp)
        return True

    def _receive_packets(self) -> None:
        import av  # only such a stream pays for a second FFmpeg

        try:
            with av.open(self._url, options=_FFMPEG, timeout=PATIENCE) as container:
                if not container.streams.video:
                    raise self._no_video(VideoFault.NO_SUCH_VIDEO)
                if container.format.name.startswith("image2"):
                    raise self._no_video(VideoFault.STILL)
                self._silence = VideoFault.STOPPED
                stamped = container.format.name not in _UNSTAMPED
                self._decode(container.demux(video=0), stamped)
        except (av.HTTPUnauthorizedError, av.HTTPForbiddenError):
            raise self._no_video(VideoFault.PASSWORD) from None
        except (av.HTTPClientError, av.InvalidDataError):
            raise self._no_video(VideoFault.NO_SUCH_VIDEO) from None
        except av.FFmpegError:
            raise self._no_video(self._silence) from None

    def _decode(self, packets: Iterator[Any], stamped: bool) -> None:
        """Each picture needs those before it, so catching up means skipping to a key frame."""
        import av

        in_step, picture_at = False, time.monotonic()
        for packet in packets:
            if not self._open or time.monotonic() > picture_at + _FIRST_PICTURE:
                return
            timed = stamped and packet.pts is not None
            behind = self.lateness(float(packet.pts * packet.time_base)) if timed else 0
            in_step = (in_step or packet.is_keyframe) and behind < _SKIP_WHEN_BEHIND
            try:
                pictures = packet.decode() if in_step else []
            except av.InvalidDataError:
                pictures, in_step = [], False
            for picture in pictures:
                self._check_size(picture.width, picture.height)
                picture_at = time.monotonic()
                as_frame = partial(picture.to_ndarray, format="bgr24")
                self.add(as_frame, picture.time if stamped else None)

    def _check_size(self, width: int, height: int) -> None:
        if width * height > jpeg.MAX_PIXELS:
            raise self._no_video(VideoFault.TOO_LARGE)

    def _stay_late(self) -> None:
        """Only hanging up empties the sender's queue."""
        raise self._no_video(VideoFault.LATE)

    def _no_video(self, fault: VideoFault) -> NoVideo:
        return NoVideo(fault, _MESSAGES[fault].format(without_password(self._url)))


def without_password(url: str) -> str:
    """Only the scheme and the host: cameras also take passwords in the path and the query."""
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}"


def _fault_of(status: int) -> VideoFault:
    if status in (401, 403):
        return VideoFault.PASSWORD
    return VideoFault.NO_SUCH_VIDEO if status < 500 else VideoFault.NO_ANSWER


def _opened(url: str) -> HTTPResponse:
    """A camera at home signs its own certificate, and is not behind the computer's proxy."""
    parts, passwords = urlsplit(url), request.HTTPPasswordMgrWithDefaultRealm()
    if parts.username:
        name, password = unquote(parts.username), unquote(parts.password or "")
        passwords.add_password(None, without_password(url), name, password)
    unchecked = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    unchecked.check_hostname, unchecked.verify_mode = False, ssl.CERT_NONE
    opener = request.build_opener(
        request.ProxyHandler({}),
        request.HTTPSHandler(context=unchecked),
        request.HTTPBasicAuthHandler(passwords),
        request.HTTPDigestAuthHandler(passwords),
    )
    plain = parts._replace(netloc=parts.netloc.rpartition("@")[2]).geturl()
    response: HTTPResponse = opener.open(plain, timeout=PATIENCE)
    return response


def _parts(response: HTTPResponse) -> Iterator[tuple[HTTPMessage, bytes]]:
    """Cameras are careless with a boundary's dashes, and some give no length."""
    boundary = (response.headers.get_boundary() or "").strip("-").encode()
    lines = iter(partial(response.readline, _LARGEST_PART), b"")

    def up_to_boundary() -> bytes:
        data = bytearray()
        for line in lines:
            data += line
            if b"--" in line and line.rstrip().endswith(boundary or b"--"):
                return bytes(data)
            if len(data) > _LARGEST_PART:
                break
        raise HTTPException("no further part")

    up_to_boundary()
    while True:
        headers = parse_headers(response)
        if length := int(headers["Content-Length"] or 0):
            yield headers, response.read(min(length, _LARGEST_PART))
            up_to_boundary()
        else:
            yield headers, up_to_boundary()


def _seconds(stamp: str) -> float | None:
    """As mjpg-streamer and its kin write it. A whole number may be in any unit, or a count."""
    whole, _, fraction = stamp.strip().partition(".")
    return float(stamp) or None if whole.isdecimal() and fraction.isdecimal() else None
