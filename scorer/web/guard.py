"""Who may ask what: the checks that every request passes, and the limits."""

import asyncio
import hmac
from collections.abc import Awaitable

from aiohttp import web
from aiohttp.typedefs import Handler

from scorer.core.errors import FarkleError
from scorer.core.words import tr
from scorer.web.sites import Sites
from scorer.web.snapshot import Stale

MAX_BODY = 4096  # bytes
MAX_STREAMS = 32  # for those who may play, and as many again for those who watch
MAX_CONNECTIONS = 96
PATIENCE = 5.0  # seconds allowed for a request's body, for a change, and for a write to a stream

SITES = web.AppKey("sites", Sites)
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' blob: data:;"
    " frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


class Denied(FarkleError):
    """A refusal that has an HTTP status of its own."""

    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


class NameTaken(FarkleError):
    """A saved sheet would be replaced, and nobody has agreed to that."""

    def __init__(self, name: str) -> None:
        super().__init__(tr("a rule sheet is already saved as {name}", name=name))
        self.name = name


@web.middleware
async def guard(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        _check_source(request)
        return await handler(request)
    except Denied as error:
        return web.json_response({"error": str(error)}, status=error.status)
    except Stale as error:
        return web.json_response({"error": str(error)}, status=409)
    except NameTaken as error:
        return web.json_response({"error": str(error), "replaces": error.name}, status=400)
    except FarkleError as error:
        return web.json_response({"error": str(error)}, status=400)


async def add_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_HEADERS)
    if _is_welcome_reader(request):
        response.headers["Access-Control-Allow-Origin"] = request.headers["Origin"]


def has_secret(request: web.Request, secret: str) -> bool:
    """A read-only origin is never paired, whatever it knows."""
    offered = request.headers.get("Authorization", "").removeprefix("Bearer ")
    matches = hmac.compare_digest(offered.encode(errors="replace"), secret.encode())
    return matches and not _from_another_site(request)


def require_secret(request: web.Request, secret: str) -> None:
    if _from_another_site(request):
        raise Denied(403, "other sites may only read the scores")
    if not has_secret(request, secret):
        raise Denied(
            401, tr("scan the code on the box first: hold Roll, then More, then Phone page")
        )


async def body(request: web.Request, limit: int = MAX_BODY, patience: float = 0) -> bytes:
    too_big = Denied(413, tr("the request is over the limit of {limit} bytes", limit=limit))
    if (request.content_length or 0) > limit:
        raise too_big
    data = bytearray()
    try:
        async with asyncio.timeout(patience or PATIENCE):
            while chunk := await request.content.read(65_536):
                data += chunk
                if len(data) > limit:
                    raise too_big
    except TimeoutError:
        raise Denied(408, tr("the request came too slowly")) from None
    return bytes(data)


async def in_time(change: Awaitable[None], patience: float = 0) -> None:
    """Giving up cancels the change, so that it cannot surprise the players later."""
    try:
        await asyncio.wait_for(change, patience or PATIENCE)
    except TimeoutError:
        raise Denied(503, tr("the box has gone quiet; look at it before you try again")) from None


def _check_source(request: web.Request) -> None:
    reached = request.get_extra_info("sockname")
    host = request.headers.get("Host", "").lower()
    if not request.app[SITES].is_ours(host, reached[0] if reached else None):
        raise Denied(421, tr("use the box's own name or address, or add this name to phone.hosts"))
    if _from_another_site(request) and not (_is_welcome_reader(request) or _is_link(request)):
        raise Denied(403, "requests from other sites are refused")


def _from_another_site(request: web.Request) -> bool:
    host = request.headers.get("Host", "").lower()
    own = (f"http://{host}", f"https://{host}")  # the second, behind a proxy
    if request.headers.get("Origin", own[0]).lower() not in own:
        return True
    return request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site")


def _is_welcome_reader(request: web.Request) -> bool:
    if request.method != "GET" or not request.path.startswith("/api/"):
        return False
    return request.app[SITES].may_read(request.headers.get("Origin", ""))


def _is_link(request: web.Request) -> bool:
    """Someone has followed a link from another site to one of the pages."""
    to_a_page = request.method == "GET" and not request.path.startswith("/api")
    opened = request.headers.get("Sec-Fetch-Dest") == "document"
    return to_a_page and opened and "Origin" not in request.headers
