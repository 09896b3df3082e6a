"""The pages in a browser: serving them, and pairing by QR code."""

import secrets
from collections.abc import Callable

import numpy as np
import segno

from scorer.box.outputs import Moment
from scorer.box.preferences import Preferences
from scorer.box.settings import Settings
from scorer.core.errors import FarkleError
from scorer.menu.pages import Item, Page, close, confirm
from scorer.view.view import Picture
from scorer.web.snapshot import Server, Snapshot, Table


class WebPages:
    """Sends each new snapshot and every call to the web server, while there is one.

    `complete` adds to a snapshot what the scorekeeper cannot know, such as the tray's outline.
    """

    warning = ""

    def __init__(self, complete: Callable[[Snapshot], Snapshot]) -> None:
        self.server: Server | None = None
        self._complete = complete
        self._published: tuple[Server, Snapshot] | None = None

    def present(self, moment: Moment) -> None:
        if not self.server:
            return
        self.server.beat()
        snapshot = self._complete(moment.snapshot)
        if self._published != (self.server, snapshot):
            self._published = self.server, snapshot
            self.server.publish(snapshot)
        if moment.calls:
            self.server.announce(moment.calls)


class Pairing:
    """Switches the web server on and off, and keeps the secret that lets a browser play.

    A box with no panel is played in a browser, so there the server is always on.
    """

    def __init__(
        self, pages: WebPages, table: Table, preferences: Preferences, settings: Settings
    ) -> None:
        self._pages, self._table = pages, table
        self._preferences, self._settings = preferences, settings

    def start(self) -> None:
        from scorer.web.api import Api  # only a box that serves pays to load aiohttp
        from scorer.web.server import WebServer

        if not self._preferences.secret:
            self._new_secret()
        settings, api = self._settings, Api(self._table, self._preferences.secret)
        self._pages.server = WebServer(
            api, api.routes(), settings.address, settings.port, settings.hosts, settings.origins
        )

    def stop(self) -> None:
        if self._pages.server:
            self._pages.server.stop()
            self._pages.server = None

    def print_address(self) -> None:
        """With no panel to show a code, this line is the only way to pair."""
        server = self._pages.server
        if server and not self._settings.board:
            url = server.url() or f"http://127.0.0.1:{server.port}/"  # a laptop on no network
            print(f"To play, open {url}display#{self._preferences.secret}", flush=True)

    def menu_items(self) -> list[Item]:
        return [("Phone page", self._page)]

    def _page(self) -> Page:
        if not self._pages.server:
            text = "Show the scores to phones on this network?"
            return confirm("Phone page", text, "Switch on", self._switch_on)
        text = "Paired phones must scan a new code"
        items: list[Item] = [
            ("Show the code", self._code),
            ("Unpair all phones", lambda: confirm("Unpair", text, "Unpair", self._unpair)),
        ]
        if self._settings.board:
            items.append(("Switch off", self._switch_off))
        return Page("Phone page", (*items, ("Close", close)))

    def _switch_on(self) -> Page:
        self.start()
        self._preferences.phone = True
        return self._code()

    def _switch_off(self) -> None:
        self.stop()
        self._preferences.phone = False

    def _unpair(self) -> Page:
        assert self._pages.server
        self._new_secret()
        self._pages.server.set_secret(self._preferences.secret)
        self.print_address()
        return self._code()

    def _new_secret(self) -> None:
        # 96 bits, yet short enough for two pixels a module on a 64-pixel display.
        self._preferences.secret = secrets.token_urlsafe(12)

    def _code(self) -> Page:
        url = self._pages.server and self._pages.server.url()
        if not url:
            raise FarkleError("not on a network")
        code = segno.make_qr(f"{url}#{self._preferences.secret}", error="l")
        dark = np.array(list(code.matrix_iter(border=2)), bool)[:-1, :-1]
        rgb = np.where(dark, 0, 255).astype(np.uint8).repeat(3).tobytes()
        picture = Picture(len(dark), len(dark), rgb, crisp=True)
        items = (("Done", close), ("More", self._page))
        return Page("Scan to pair", items, prompt=True, text=url, picture=picture)
