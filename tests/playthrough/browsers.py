"""Opens the camera page in a real WebKit and a real Firefox, each with its own test picture.

apt install webkit2gtk-driver gstreamer1.0-plugins-bad xvfb firefox-esr
python -m tests.playthrough.browsers webkit firefox
"""

import json
import os
import signal
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from contextlib import contextmanager, suppress
from pathlib import Path
from unittest import mock

from tests.scorer.web.served import serving
from tests.support.devices import until

_SECONDS, _LEAST_FPS = 8, 10
_FIREFOX = {
    "media.navigator.streams.fake": True,
    "media.navigator.permission.disabled": True,
    "network.proxy.type": 1,  # so that it calls no other host
    "network.proxy.socks": "127.0.0.1",
}


@contextmanager
def _running(*command):
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, process_group=0, **quiet) as process:
        try:
            yield
        finally:
            os.killpg(process.pid, signal.SIGTERM)


@contextmanager
def webkit(box, _folder):
    """Over HTTPS, with the box's own certificate."""

    def tell(path, values):
        body = json.dumps(values).encode()
        with suppress(urllib.error.URLError):
            return json.load(urllib.request.urlopen(f"http://127.0.0.1:{port}/{path}", body))

    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    program = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    flags = ["--automation", "--enable-media-stream=true", "--enable-mock-capture-devices=true"]
    wanted = {"acceptInsecureCerts": True}
    wanted["webkitgtk:browserOptions"] = {"binary": program, "args": flags}
    no_gpu = "env", "WEBKIT_DISABLE_COMPOSITING_MODE=1"
    with _running(*no_gpu, "xvfb-run", "-a", "WebKitWebDriver", f"--port={port}"):
        opened = until(lambda: tell("session", {"capabilities": {"alwaysMatch": wanted}}))
        url = f"https://127.0.0.1:{box.server.secure_port}/camera#{box.secret}"
        tell(f"session/{opened['value']['sessionId']}/url", {"url": url})
        yield


@contextmanager
def firefox(box, folder):
    """Over the loopback address, which needs no certificate."""
    with socket.socket() as nowhere:
        nowhere.bind(("127.0.0.1", 0))
        wishes = _FIREFOX | {"network.proxy.socks_port": nowhere.getsockname()[1]}
        lines = (f"user_pref({json.dumps(key)}, {json.dumps(to)});\n" for key, to in wishes.items())
        (folder / "user.js").write_text("".join(lines))
        url = f"{box.url}camera#{box.secret}"
        with _running("firefox-esr", "--headless", "--no-remote", "--profile", folder, url):
            yield


def frames_a_second(browser):
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch,
        serving(Path(scratch, "state")) as box,
    ):
        box.post("camera", source="phone")
        box.post("welcome", step="leave")
        box.loop.cameras.receive = sent = mock.Mock(wraps=box.loop.cameras.receive)
        with browser(box, Path(scratch)):
            until(lambda: sent.call_count > 30 and box.get("/api/welcome")["picture"], 120)
            before = sent.call_count
            time.sleep(_SECONDS)
            return (sent.call_count - before) / _SECONDS


if __name__ == "__main__":
    browsers = {"webkit": webkit, "firefox": firefox}
    rates = {name: frames_a_second(browsers[name]) for name in sys.argv[1:]}
    for name, rate in rates.items():
        print(f"{name}: {rate:.1f} frames a second")
    sys.exit(min(rates.values()) < _LEAST_FPS)
