"""The names that the box answers to, and the other sites that may read from it."""

import ipaddress
import re
import socket
from collections.abc import Iterable

from scorer.core import parsing
from scorer.core.errors import InvalidInput

_NAME = r"[a-z0-9_]([a-z0-9_.-]*[a-z0-9])?"
_HOME_DOMAINS = r"local|lan|home|home\.arpa|internal|localdomain|fritz\.box|speedport\.ip"
_USUAL_PORTS = {"http": ":80", "https": ":443"}


class Sites:
    """Which `Host` and `Origin` headers are welcome, besides the box's own.

    >>> Sites(origins=["HTTP://Overlay.lan:80/"]).may_read("http://overlay.lan")
    True
    """

    def __init__(self, hosts: Iterable[str] = (), origins: Iterable[str] = ()) -> None:
        self._hosts = {_host(host) for host in hosts}
        self._origins = {_origin(origin) for origin in origins}

    def is_ours(self, host: str, reached: str | None) -> bool:
        """Whether a `Host` header names this box, which was reached at that address.

        A foreign name is how another site would reach the box through its own DNS.
        """
        return self.is_own(host, reached) or _name_in(host) in self._hosts

    def is_own(self, host: str, reached: str | None) -> bool:
        """Whether it names the box directly, and not by a name that may be a proxy's."""
        name = _name_in(host)
        own = re.escape(socket.gethostname().lower().partition(".")[0])
        # Avahi and Bonjour add a number to a name that is taken.
        if re.fullmatch(rf"localhost|{own}(-\d+\.local|\.({_HOME_DOMAINS}))?", name):
            return True
        try:
            address = ipaddress.ip_address(name)
        except ValueError:
            return False
        return address.is_loopback or str(address) == reached

    def may_read(self, origin: str) -> bool:
        return origin.lower() in self._origins


def _name_in(host: str) -> str:
    name = host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]
    return name.lower().removesuffix(".")


def _host(text: str) -> str:
    name = text.strip().lower().removesuffix(".")
    if not re.fullmatch(_NAME, name):
        raise InvalidInput(
            f"the host {parsing.shown(text)} must be a bare name, such as farkle.lan,"
            " with no http://, port or *"
        )
    return name


def _origin(text: str) -> str:
    """As a browser would send it."""
    origin = text.strip().lower().removesuffix("/")
    parts = re.fullmatch(rf"(https?)://({_NAME}|\[[0-9a-f:]+\])(:\d{{1,5}})?", origin)
    if not parts:
        raise InvalidInput(
            f"the origin {parsing.shown(text)} must name one site, with no path,"
            " such as http://overlay.lan:3000"
        )
    return origin.removesuffix(_USUAL_PORTS[parts[1]])
