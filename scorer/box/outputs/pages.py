"""The pages in a browser: serving them, and pairing by QR code."""

import secrets
from collections.abc import Callable
from typing import TYPE_CHECKING

from scorer.box.camera.cameras import Cameras
from scorer.box.outputs.output import Moment
from scorer.box.settings.preferences import Preferences
from scorer.box.settings.settings import Settings
from scorer.core.errors import FarkleError
from scorer.core.words import tr
from scorer.menu.codes import qr_picture
from scorer.menu.pages import Item, Page, close, confirm
from scorer.store.state_dir import StateDir
from scorer.web.snapshot import Server, Snapshot, Table

if TYPE_CHECKING:
    from scorer.box.wifi import Wifi
    from scorer.web.launcher import Launcher
    from scorer.web.server import WebServer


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

    The server is always on where a browser is the display, or a phone the camera.
    """

    def __init__(
        self,
        pages: WebPages,
        table: Table,
        cameras: Cameras,
        preferences: Preferences,
        state: StateDir,
        settings: Settings,
    ) -> None:
        self.first_page = "display"  # of the address that is printed
        self._pages, self._table, self._cameras = pages, table, cameras
        self._preferences, self._state, self._settings = preferences, state, settings
        self.wifi: Wifi | None = None  # these two are set before `start`, where the box has them
        self.launcher: Launcher | None = None
        self._server: WebServer | None = None
        cameras.before_phone = self._serve_securely

    @property
    def wanted(self) -> bool:
        return self._preferences.phone or self._needed

    @property
    def _needed(self) -> bool:
        return not self._settings.board or self._cameras.in_force.camera == "phone"

    def start(self) -> None:
        from scorer.web.api import Api  # only a box that serves pays to load aiohttp
        from scorer.web.launcher import launcher_routes
        from scorer.web.network import wifi_routes
        from scorer.web.server import WebServer
        from scorer.web.welcome import Welcome

        if not self._preferences.secret:
            self._new_secret()
        settings = self._settings
        api = Api(self._table, self._preferences.secret, self._cameras.frames_seen, settings.public)
        routes = [
            *Welcome(api, self._cameras, lambda: self._server).routes(),
            *launcher_routes(api, self.launcher),
            *wifi_routes(api, self.wifi),
            *api.routes(),
        ]
        self._pages.server = self._server = WebServer(
            api, routes, settings.address, settings.port, settings.hosts, settings.origins
        )
        if self._cameras.in_force.camera == "phone":
            self._serve_securely()

    def _serve_securely(self) -> None:
        if self._server:
            self._server.serve_securely(self._state.certificate)

    def stop(self) -> None:
        if self._pages.server:
            self._pages.server.stop()
            self._pages.server = self._server = None

    def print_address(self) -> None:
        """With no panel to show a code, this line is the only way to pair."""
        server = self._pages.server
        if server and not self._settings.board:
            url = server.url() or f"http://127.0.0.1:{server.port}/"  # a laptop on no network
            secret = self._preferences.secret
            print(f"To play, open {url}{self.first_page}#{secret}", flush=True)
            if self._settings.public:
                from scorer.web.access import screen_secret

                print(
                    f"On a screen in public, open {url}display#{screen_secret(secret)}", flush=True
                )

    def menu_items(self) -> list[Item]:
        return [(tr("Phone page"), self._page)]

    def _page(self) -> Page:
        if not self._pages.server:
            text = tr("Show the scores to phones on this network?")
            return confirm(tr("Phone page"), text, tr("Switch on"), self._switch_on)
        text = tr("Paired phones must scan a new code")
        items: list[Item] = [
            (tr("Show the code"), self._code),
            (
                tr("Unpair all phones"),
                lambda: confirm(tr("Unpair"), text, tr("Unpair"), self._unpair),
            ),
        ]
        if not self._needed:
            items.append((tr("Switch off"), self._switch_off))
        return Page(tr("Phone page"), (*items, (tr("Close"), close)))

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
            raise FarkleError(tr("not on a network"))
        if self.wifi:
            return self.wifi.before_pairing(url, lambda: self._code_for(url))
        return self._code_for(url)

    def _code_for(self, url: str) -> Page:
        page = "" if self._preferences.welcomed else "welcome"
        picture = qr_picture(f"{url}{page}#{self._preferences.secret}")
        items = ((tr("Done"), close), (tr("More"), self._page))
        return Page(tr("Scan to pair"), items, prompt=True, text=url, picture=picture)
