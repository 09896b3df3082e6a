"""A network camera: mediamtx serves RTSP on 127.0.0.1, and PyAV sends it H.264."""

import shutil
import socket
import subprocess
import threading
import time
from contextlib import contextmanager, suppress
from fractions import Fraction

import av

from tests.support.devices import until

MEDIAMTX = shutil.which("mediamtx")
_SETTINGS = """
logLevel: error
rtspAddress: 127.0.0.1:{port}
rtspTransports: [tcp]
rtmp: false
hls: false
webrtc: false
srt: false
authInternalUsers:
  - {{user: me, pass: hunter2, permissions: [action: publish, action: read]}}
paths:
  tray:
"""


@contextmanager
def rtsp_server(folder):
    """Gives the address of its one stream."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    (folder / "mediamtx.yml").write_text(_SETTINGS.format(port=port))

    def listening():
        with suppress(ConnectionError), socket.create_connection(("127.0.0.1", port)):
            return True

    with subprocess.Popen([MEDIAMTX, "mediamtx.yml"], cwd=folder) as server:
        try:
            until(listening)
            yield f"rtsp://me:hunter2@127.0.0.1:{port}/tray"
        finally:
            server.kill()


@contextmanager
def filming(url, frame_at, fps=15):
    """`frame_at(n)` gives a frame and whether it is to be a key frame. No others are."""
    stopped, began = threading.Event(), threading.Event()
    height, width, _ = frame_at(0)[0].shape

    def film():
        with av.open(url, "w", format="rtsp", options={"rtsp_transport": "tcp"}) as camera:
            options = {"preset": "ultrafast", "tune": "zerolatency", "g": "9999", "forced-idr": "1"}
            video = camera.add_stream("libx264", fps, options, width=width, height=height)
            start, n = time.monotonic(), 0
            while not stopped.wait(max(start + n / fps - time.monotonic(), 0)):
                pixels, key = frame_at(n)
                picture = av.VideoFrame.from_ndarray(pixels, "bgr24")
                picture.pts, picture.time_base = n, Fraction(1, fps)
                picture.pict_type = av.video.frame.PictureType["I" if key else "NONE"]
                camera.mux(video.encode(picture))
                n += 1
                if n == fps:
                    began.set()

    thread = threading.Thread(target=film)
    thread.start()
    try:
        assert began.wait(60)
        yield
    finally:
        stopped.set()
        thread.join()
