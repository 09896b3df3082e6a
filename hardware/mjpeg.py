"""Motion JPEG over HTTP, as camera apps send it.

FFmpeg could read it too, but drops the times that its parts carry, and cannot say what a wrong
address gave instead.
"""

import ssl
from collections.abc import Callable, Iterator
from functools import partial
from http.client import HTTPException, HTTPResponse, parse_headers
from urllib import request
from urllib.parse import unquote, urlsplit

_LARGEST_PART = 16 * 2**20
_LONGEST_LINE = 2**16


def opened(url: str, patience: float) -> HTTPResponse:
    """A camera at home signs its own certificate, and is not behind the computer's proxy."""
    address, passwords = urlsplit(url), request.HTTPPasswordMgrWithDefaultRealm()
    host = address.netloc.rpartition("@")[2]
    if address.username:
        name, password = unquote(address.username), unquote(address.password or "")
        passwords.add_password(None, f"{address.scheme}://{host}", name, password)
    unchecked = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    unchecked.check_hostname, unchecked.verify_mode = False, ssl.CERT_NONE
    opener = request.build_opener(
        request.ProxyHandler({}),
        request.HTTPSHandler(context=unchecked),
        request.HTTPBasicAuthHandler(passwords),
        request.HTTPDigestAuthHandler(passwords),
    )
    response: HTTPResponse = opener.open(address._replace(netloc=host).geturl(), timeout=patience)
    return response


def parts(
    response: HTTPResponse, goes_on: Callable[[], bool]
) -> Iterator[tuple[float | None, bytes]]:
    """Each with its time, if it has one. Raises `HTTPException` when they end, or are to end.

    Cameras are careless with a boundary's dashes, and some give no length.
    """
    boundary = (response.headers.get_boundary() or "").strip("-").encode()
    lines = iter(partial(response.readline, _LONGEST_LINE), b"")

    def up_to_boundary() -> bytes:
        data = bytearray()
        for line in lines:
            data += line
            if len(data) > _LARGEST_PART or not goes_on():
                break
            if b"--" in line and line.rstrip().endswith(boundary or b"--"):
                return bytes(data)
        raise HTTPException("no further part")

    up_to_boundary()
    while True:
        headers = parse_headers(response)
        stamp = _seconds(headers.get("X-Timestamp", ""))
        if length := int(headers["Content-Length"] or 0):
            data = response.read(min(length, _LARGEST_PART))
            if len(data) == length:
                yield stamp, data
            up_to_boundary()
        else:
            yield stamp, up_to_boundary()


def _seconds(stamp: str) -> float | None:
    """As mjpg-streamer and its kin write it. A whole number may be in any unit, or a count."""
    whole, _, fraction = stamp.strip().partition(".")
    return float(stamp) or None if whole.isdecimal() and fraction.isdecimal() else None
