"""The box's own network, and giving the box another."""

import logging
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from urllib.parse import urlsplit

from hardware.protocols import HardwareError
from hardware.wifi import OWN_ADDRESS, Comitup
from scorer.core.errors import FarkleError, InvalidInput
from scorer.core.words import tr
from scorer.menu.codes import qr_picture
from scorer.menu.pages import Page, back
from scorer.web.addresses import own_addresses

_LONGEST_NAME = 32  # bytes
_PASSWORD = re.compile(r"|[ -~]{8,63}|[0-9a-fA-F]{64}")  # none, or what WPA allows
_log = logging.getLogger(__name__)


class Wifi:
    """`network`, `nearby` and `join` wait for the radio, so they are not for the table's thread."""

    address = OWN_ADDRESS

    def __init__(self, comitup: Comitup) -> None:
        self.name, self.password = comitup.name, comitup.password
        self._comitup, self._tried = comitup, ""

    @staticmethod
    def installed() -> "Wifi | None":
        comitup = Comitup.installed()
        return Wifi(comitup) if comitup else None

    @property
    def join_code(self) -> str:
        """What a phone's camera takes as an offer to join the box's own network."""
        name, password = (re.sub(r'[\\;,:"]', r"\\\g<0>", t) for t in (self.name, self.password))
        return f"WIFI:T:WPA;S:{name};P:{password};;"

    @property
    def hotspot(self) -> bool:
        """By its address, since comitup claims a hotspot even when the radio is blocked."""
        return OWN_ADDRESS in map(str, own_addresses())

    @property
    def trouble(self) -> str:
        if not (self._tried and self.hotspot):
            return ""
        return tr("The box could not join {name}. Check the name and password.", name=self._tried)

    def network(self) -> str:
        with _plainly():
            return self._comitup.network()

    def nearby(self) -> list[str]:
        with _plainly():
            return self._comitup.nearby()

    def join(self, name: str, password: str) -> None:
        """comitup checks nothing, and first deletes what it knew by that name."""
        if not (name.isprintable() and 0 < len(name.encode()) <= _LONGEST_NAME):
            raise InvalidInput(tr("a network's name has 1 to 32 characters"))
        if name == self.name:
            raise InvalidInput(tr("that is the box's own network"))
        if not _PASSWORD.fullmatch(password):
            raise InvalidInput(tr("a Wi-Fi password has 8 to 63 characters, with no accents"))
        self._tried = name if self.hotspot else ""
        with _plainly():
            self._comitup.join(name, password)

    def before_pairing(self, url: str, pairing: Callable[[], Page]) -> Page:
        """A phone can open an address on the box's own network only once it has joined that."""
        if urlsplit(url).hostname != OWN_ADDRESS:
            return pairing()
        onward = tr("Next"), pairing
        to_type = Page(self.name, (onward, (tr("Back"), back)), prompt=True, text=self.password)
        return Page(
            tr("Scan to join"),
            (onward, (tr("Password"), lambda: to_type)),
            prompt=True,
            text=f"{self.name}  {self.password}",
            picture=qr_picture(self.join_code),
        )


@contextmanager
def _plainly() -> Iterator[None]:
    try:
        yield
    except HardwareError as error:
        _log.error("%s", error)
        raise FarkleError(tr("the box's Wi-Fi does not answer")) from None
