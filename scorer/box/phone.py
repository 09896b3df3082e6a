"""Switching the phone page on and off, and pairing by QR code."""

import secrets

import numpy as np
import segno

from scorer.box.preferences import Preferences
from scorer.core.errors import FarkleError
from scorer.table.pages import Item, Page, close, confirm
from scorer.table.view import Picture
from scorer.web.snapshot import Server, Snapshot, Table


class Phone:
    def __init__(self, table: Table, preferences: Preferences, address: str, port: int) -> None:
        self.server: Server | None = None
        self.offered = True  # in the menu
        self._table, self._preferences = table, preferences
        self._address, self._port = address, port
        self._latest: Snapshot | None = None

    def publish(self, snapshot: Snapshot) -> None:
        self._latest = snapshot
        if self.server:
            self.server.publish(snapshot)

    def start(self) -> None:
        from scorer.web.api import Api  # only a box that serves pays to load aiohttp
        from scorer.web.server import WebServer

        if not self._preferences["secret"]:
            self._new_secret()
        api = Api(self._table, self._preferences["secret"])
        self.server = WebServer(api, api.routes(), self._address, self._port)
        if self._latest:
            self.server.publish(self._latest)

    def stop(self) -> None:
        if self.server:
            self.server.stop()
            self.server = None

    def page(self) -> Page:
        if not self.server:
            return confirm(
                "Phone page", "Show the scores to phones on this network?", "Switch on", self._on
            )
        revoke = "Paired phones must scan a new code"
        items: tuple[Item, ...] = (
            ("Show the code", self._code),
            ("Unpair all phones", lambda: confirm("Unpair", revoke, "Unpair", self._revoke)),
            ("Switch off", self._off),
            ("Close", close),
        )
        return Page("Phone page", items)

    def _on(self) -> Page:
        self.start()
        self._preferences["phone"] = True
        return self._code()

    def _off(self) -> None:
        self.stop()
        self._preferences["phone"] = False

    def _revoke(self) -> Page:
        self._new_secret()
        assert self.server
        self.server.set_secret(self._preferences["secret"])
        return self._code()

    def _new_secret(self) -> None:
        # 96 bits, yet short enough for two pixels a module on a 64-pixel display.
        self._preferences["secret"] = secrets.token_urlsafe(12)

    def _code(self) -> Page:
        url = self.server and self.server.url()
        if not url:
            raise FarkleError("not on a network")
        code = segno.make_qr(f"{url}#{self._preferences['secret']}", error="l")
        dark = np.array(list(code.matrix_iter(border=2)), bool)[:-1, :-1]
        rgb = np.where(dark, 0, 255).astype(np.uint8).repeat(3).tobytes()
        picture = Picture(len(dark), len(dark), rgb, crisp=True)
        items = (("Done", close), ("More", self.page))
        return Page("Scan to pair", items, prompt=True, text=url, picture=picture)
