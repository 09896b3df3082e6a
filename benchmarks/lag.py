"""Lag behind a camera that sends too much

A sender on the same machine queues 4K MJPEG at 30 frames a second, and never skips one.
"""

import itertools
import socket
import threading
import time
from contextlib import closing, suppress
from statistics import mean

import cv2
import numpy as np

from benchmarks.report import Report
from hardware.stream import Stream
from vision.calibrate.calibration import Calibration
from vision.lab.render.tray import sample_frame
from vision.read.reader import Reader
from vision.track import Tracker

_FPS, _SECONDS = 30, 12
_SHADES, _SHADE = 25, 10  # a corner's grey counts half seconds, since the frames carry no time
_HEAD = b"HTTP/1.0 200 OK\r\nContent-Type: multipart/x-mixed-replace; boundary=f\r\n\r\n"


def _parts() -> list[bytes]:
    frame = cv2.resize(sample_frame(range(1, 7), np.random.default_rng(0)), (3840, 2160))
    parts = []
    for shade in range(_SHADES):
        frame[:16, :16] = shade * _SHADE
        jpeg = cv2.imencode(".jpg", frame)[1].tobytes()
        parts.append(b"--f\r\nContent-Length: %d\r\n\r\n%b\r\n" % (len(jpeg), jpeg))
    return parts


def _send(listener: socket.socket, parts: list[bytes], began: float) -> None:
    """It never skips a frame, however late."""
    with listener.accept()[0] as link, suppress(ConnectionError):
        link.sendall(_HEAD)
        for n in itertools.count():
            time.sleep(max(began + n / _FPS - time.monotonic(), 0))
            link.sendall(parts[min(2 * n // _FPS, _SHADES - 1)])


def main() -> int:
    parts, tracker, lags = _parts(), Tracker(Reader(), Calibration(die_px=210)), []
    with socket.create_server(("127.0.0.1", 0)) as listener:
        began = time.monotonic()
        threading.Thread(target=_send, args=[listener, parts, began], daemon=True).start()
        with closing(Stream(f"http://127.0.0.1:{listener.getsockname()[1]}/")) as stream:
            while time.monotonic() < began + _SECONDS:
                frame = stream.read()
                tracker.see(frame, stream.captured_at)
                sent = round(frame[:16, :16].mean() / _SHADE) / 2 + 0.25
                lags.append(time.monotonic() - began - sent)
    report = Report()
    report.line("4K at 30 fps: frames looked at each second", len(lags) / _SECONDS)
    report.line("4K at 30 fps: lag in the last half", mean(lags[len(lags) // 2 :]), "s", 1)
    return report.missed


if __name__ == "__main__":
    raise SystemExit(main())
