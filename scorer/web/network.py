"""The routes by which a paired phone gives the box another network."""

import asyncio
from typing import Protocol

import segno
from aiohttp import web
from msgspec import Struct

from scorer.core.errors import FarkleError
from scorer.web import commands, guard
from scorer.web.api import Api


class Wifi(Protocol):
    """The name, the password and the address are those of the box's own network."""

    name: str
    password: str
    address: str

    @property
    def join_code(self) -> str: ...
    @property
    def hotspot(self) -> bool: ...
    @property
    def trouble(self) -> str: ...
    def network(self) -> str: ...
    def nearby(self) -> list[str]: ...
    def join(self, name: str, password: str) -> None: ...


class _Network(Struct):
    name: str
    password: str = ""


def wifi_routes(api: Api, wifi: Wifi | None) -> list[web.AbstractRouteDef]:
    def radio(request: web.Request) -> Wifi:
        guard.require_secret(request, api.secret)
        if not wifi:
            raise guard.Denied(404, "the scorer does not look after this computer's Wi-Fi")
        return wifi

    async def status(request: web.Request) -> web.Response:
        port = request.get_extra_info("sockname")[1]
        page = f"{request.scheme}://{radio(request).address}:{port}/#{api.secret}"
        return web.json_response(await asyncio.to_thread(_status, radio(request), page))

    async def nearby(request: web.Request) -> web.Response:
        return web.json_response(await asyncio.to_thread(radio(request).nearby))

    async def join(request: web.Request) -> web.Response:
        found = radio(request)
        network = commands.read(commands.parse(await guard.body(request)), _Network)
        await asyncio.to_thread(found.join, network.name, network.password)
        return web.json_response({})

    return [
        web.get("/api/wifi", status),
        web.get("/api/wifi/nearby", nearby),
        web.post("/api/wifi", join),
    ]


def _status(wifi: Wifi, page: str) -> dict[str, object]:
    try:
        network, trouble = wifi.network(), wifi.trouble
    except FarkleError as error:
        network, trouble = "", str(error)
    picture = segno.make_qr(wifi.join_code).svg_data_uri(light="white", omitsize=True)
    own = {"name": wifi.name, "password": wifi.password, "picture": picture, "url": page}
    return {"network": network, "hotspot": wifi.hotspot, "trouble": trouble, "own": own}
