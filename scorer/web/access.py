"""Who is asking: the owner, a screen in public, a program on this computer, or a stranger."""

import hmac
from ipaddress import ip_address

from aiohttp import web

from scorer.core.words import tr
from scorer.web import guard

_BY_PROXY = ("Forwarded", "X-Forwarded-For", "X-Real-IP", "Via")


def screen_secret(secret: str) -> str:
    """For a screen that strangers can touch. It can play, and gives no clue to the secret."""
    return hmac.new(secret.encode(), b"screen", "sha256").hexdigest()[:24]


def may_play(request: web.Request, secret: str) -> bool:
    return guard.has_secret(request, secret) or guard.has_secret(request, screen_secret(secret))


def require_player(request: web.Request, secret: str) -> None:
    if not may_play(request, secret):
        guard.require_secret(request, secret)


def may_read_records(request: web.Request, secret: str, public: bool) -> bool:
    """In public, whoever is at this computer is a stranger too."""
    return guard.has_secret(request, secret) or (not public and _from_this_computer(request))


def require_reader(request: web.Request, secret: str, public: bool) -> None:
    if not may_read_records(request, secret, public):
        raise guard.Denied(401, tr("past games are private: pair this browser to see them"))


def _from_this_computer(request: web.Request) -> bool:
    """A proxy on this computer asks on behalf of anyone, so what it passes on does not count."""
    reached = request.get_extra_info("sockname")
    if not (reached and request.remote) or any(name in request.headers for name in _BY_PROXY):
        return False
    if not request.app[guard.SITES].is_own(request.host, reached[0]):
        return False
    return ip_address(request.remote).is_loopback or request.remote == reached[0]
