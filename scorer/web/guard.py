"""Who may ask what: the checks that every request passes, and the limits."""

import asyncio
import hmac
import ipaddress
import socket

from aiohttp import web
from aiohttp.typedefs import Handler

from scorer.core.errors import FarkleError
from scorer.web.snapshot import Stale

MAX_BODY = 4096  # bytes
MAX_STREAMS = 32
MAX_CONNECTIONS = 96
PATIENCE = 5.0  # seconds allowed for a request's body, and for each write to a stream

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' blob: data:;"
    " frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


class Refused(FarkleError):
    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


@web.middleware
async def guard(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        _check_source(request)
        return await handler(request)
    except FarkleError as error:
        status = (
            error.status if isinstance(error, Refused) else 409 if isinstance(error, Stale) else 400
        )
        return web.json_response({"error": str(error)}, status=status)


async def add_headers(_request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_HEADERS)


def require_secret(request: web.Request, secret: str) -> None:
    offered = request.headers.get("Authorization", "").removeprefix("Bearer ")
    if not hmac.compare_digest(offered.encode(errors="replace"), secret.encode()):
        raise Refused(401, "scan the code on the box first: hold Roll, then Phone page")


async def body(request: web.Request, limit: int = MAX_BODY) -> bytes:
    too_big = Refused(413, f"the request is over the limit of {limit:,} bytes")
    if (request.content_length or 0) > limit:
        raise too_big
    data = bytearray()
    try:
        async with asyncio.timeout(PATIENCE):
            while chunk := await request.content.read(65_536):
                data += chunk
                if len(data) > limit:
                    raise too_big
    except TimeoutError:
        raise Refused(408, "the request came too slowly") from None
    return bytes(data)


def _check_source(request: web.Request) -> None:
    """A foreign Host name is how another site would reach us through its own DNS."""
    host = request.headers.get("Host", "").lower()
    name = host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]
    if not _is_ours(name, request):
        raise Refused(421, "use the box's own name or address")
    following_a_link = (
        request.method == "GET" and request.headers.get("Sec-Fetch-Dest") == "document"
    )
    elsewhere = request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site")
    foreign = request.headers.get("Origin", f"http://{host}").lower() != f"http://{host}"
    if foreign or (elsewhere and not (following_a_link and not request.path.startswith("/api"))):
        raise Refused(403, "requests from other sites are refused")


def _is_ours(name: str, request: web.Request) -> bool:
    own = socket.gethostname().lower().partition(".")[0]
    try:
        address = ipaddress.ip_address(name)
    except ValueError:
        return name in ("localhost", own, f"{own}.local")
    reached = request.get_extra_info("sockname")
    return address.is_loopback or (reached is not None and str(address) == reached[0])
