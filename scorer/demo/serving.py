"""`farkle demo`: the virtual table, served to a browser on this computer."""

import secrets
import tempfile
import threading
import webbrowser
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from hardware import gpio
from scorer.box.devices import on_signal
from scorer.demo.page import DemoPage
from scorer.demo.virtual_table import SETTINGS, VirtualBox
from scorer.web.api import Api
from scorer.web.server import WebServer


@contextmanager
def opened(
    port: int, webcam: int | None = None, seed: int | None = None, speed: float = 1.0
) -> Iterator[tuple[VirtualBox, str]]:
    """A box and its address; `box.loop.run()` plays it. Nothing is kept afterwards."""
    with tempfile.TemporaryDirectory(prefix="farkle-demo-") as folder:
        box, stopped = VirtualBox(Path(folder), webcam, seed, speed), threading.Event()
        api = Api(box.table, secrets.token_urlsafe(12))
        page = DemoPage(box, api.secret, Path(folder))
        routes = [*page.routes(), *api.routes("/scores")]
        server = WebServer(api, routes, "127.0.0.1", port)
        box.loop.watch(server)
        box.loop.step(0)
        if box.hand:
            threading.Thread(target=box.hand.attend, args=[stopped], daemon=True).start()
        try:
            with gpio.buttons(SETTINGS.buttons, box.pins, box.loop.on_button):
                yield box, f"http://127.0.0.1:{server.port}/"
        finally:
            stopped.set()
            server.stop()
            box.pins.close()


def serve(port: int, webcam: int | None, open_browser: bool) -> int:
    with opened(port, webcam) as (box, url), on_signal(box.loop.stop):
        print(f"The virtual table is at {url} (Ctrl-C stops it)", flush=True)
        if open_browser:
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
        return box.loop.run()
