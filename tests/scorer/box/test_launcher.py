"""The second evening, on Linux, whose launcher is the one that can be opened here."""

import asyncio
import subprocess
import sys
import time
from types import SimpleNamespace
from unittest import mock

import pytest
from aiohttp.test_utils import make_mocked_request

from scorer.web.guard import Denied
from scorer.web.launcher import launcher_routes
from tests.support.programs import needs
from tests.support.started import Started, started

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it would add a real launcher")


@pytest.fixture
def opened(tmp_path, monkeypatch):
    """Waits for the browser to be given an address, and returns that."""
    browser, told = tmp_path / "browser", tmp_path / "told"
    browser.write_text(f'#!/bin/sh\necho "$1" >{told}.new && mv {told}.new {told}\n')
    browser.chmod(0o755)
    monkeypatch.setenv("BROWSER", str(browser))
    for name in ("HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME"):
        monkeypatch.setenv(name, str(tmp_path))

    def address():
        while not told.exists():
            time.sleep(0.05)
        return told.read_text().strip()

    return address


@needs("gio")
def test_the_launcher_opens_the_game_that_was_stopped(tmp_path, opened):
    entry = tmp_path / "applications/farkle.desktop"
    with started(tmp_path, "--camera", "none") as first:
        assert first.ask("launcher") == {"offered": True, "added": False}
        assert first.ask("launcher", b'{"added": true}')["added"]
        first.post("new-game", players=["Ann", "Zoë"])
        first.ask("stop", b"{}")
    subprocess.run(["gio", "launch", entry], check=True)
    second = Started(opened())
    try:
        assert [player["name"] for player in second.ask("state")["players"]] == ["Ann", "Zoë"]
        assert not second.ask("launcher", b'{"added": false}')["added"]
    finally:
        second.ask("stop", b"{}")
    with pytest.raises(OSError):
        while second.ask("launcher"):
            time.sleep(0.05)
    assert not entry.exists()


def test_a_launcher_that_fails_shows_why(tmp_path, opened):
    launch = [sys.executable, "-m", "scorer.cli.launcher", f"--state-dir={tmp_path}"]
    subprocess.run([*launch, f"--settings={tmp_path / 'gone.toml'}"])
    note = tmp_path / "farkle/launcher.txt"
    assert opened() == note.as_uri() and "gone.toml" in note.read_text("utf-8")


@pytest.mark.parametrize(("client", "secret"), [("192.168.1.9", "right"), ("127.0.0.1", "wrong")])
def test_neither_a_guests_phone_nor_an_unpaired_browser_can_use_it(client, secret):
    launcher, transport = mock.Mock(), mock.Mock()
    transport.get_extra_info = {"peername": (client, 5), "sockname": ("192.168.1.2", 8080)}.get
    _, *changes = launcher_routes(SimpleNamespace(secret="right"), launcher)
    for route in changes:
        headers = {"Authorization": f"Bearer {secret}"}
        request = make_mocked_request("POST", route.path, headers, transport=transport)
        with pytest.raises(Denied):
            asyncio.run(route.handler(request))
    assert launcher.mock_calls == []
