"""Each starts a scorer with one kind of camera, and gives the address that it prints."""

import threading
import time
from contextlib import contextmanager

from hardware.arrivals import Arrivals
from scorer.box.loop import Devices, MainLoop
from scorer.box.settings.settings import Settings
from scorer.core.rules import Rules
from scorer.store.state_dir import StateDir
from tests.support.mjpeg import camera_app
from tests.support.rtsp import filming, rtsp_server
from tests.support.started import started

_KEY_FRAMES = 150  # ten seconds apart


def _no_entry(folder):
    """As the films are played."""
    (folder / "house.toml").write_text("entry = 0")
    return '[game]\nrules = "house.toml"'


@contextmanager
def phone(folder, projector, lens, farkle):
    projector.start(lens.show)
    with started(folder, farkle=farkle, settings=_no_entry(folder)) as box:
        yield box.printed


@contextmanager
def mjpeg(folder, projector, _lens, farkle):
    with camera_app(projector.frame) as app:
        app.repeating = False
        projector.start(app.show)
        with _streamed(folder, app.url, farkle) as address:
            yield address


@contextmanager
def rtsp(folder, projector, _lens, farkle):
    projector.start(lambda _: None)
    with (
        rtsp_server(folder) as url,
        filming(url, lambda n: (projector.frame, n % _KEY_FRAMES == 0)),
        _streamed(folder, url, farkle) as address,
    ):
        yield address


@contextmanager
def _streamed(folder, url, farkle):
    flags = "--display", "none", "--camera", url
    with started(folder, *flags, command="run", farkle=farkle, settings=_no_entry(folder)) as box:
        yield box.printed


class _Wired(Arrivals):
    def close(self):
        pass


@contextmanager
def local(folder, projector, _lens, _farkle):
    """The yardstick: a camera that hands each frame over in no time."""
    camera = _Wired()
    projector.start(lambda frame: camera.add(lambda: frame, time.monotonic()))
    settings = Settings(board=None, buttons={}, rules=Rules(entry=0), address="127.0.0.1", port=0)
    loop = MainLoop(settings, StateDir(folder / "state"), Devices(open_camera=lambda: camera))
    thread = threading.Thread(target=loop.run)
    thread.start()
    try:
        loop.call(lambda: None).result()
        yield f"{loop.pages.server.url()}welcome#{loop.preferences.secret}"
    finally:
        loop.stop()
        thread.join()


RIGS = {
    "local": local,
    "phone": phone,
    "iphone": phone,
    "lossy": phone,
    "mjpeg": mjpeg,
    "rtsp": rtsp,
}
