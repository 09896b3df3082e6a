"""The routes by which a laptop's own browser adds a launcher, and stops the scorer."""

from ipaddress import ip_address
from typing import Protocol

from aiohttp import web

from scorer.core import parsing
from scorer.web import commands, guard
from scorer.web.api import Api


class Launcher(Protocol):
    @property
    def added(self) -> bool: ...
    def set_added(self, added: bool) -> None: ...
    def stop(self) -> None: ...


def launcher_routes(api: Api, launcher: Launcher | None) -> list[web.AbstractRouteDef]:
    """Only `farkle start` has a launcher."""

    def offered(request: web.Request) -> Launcher | None:
        """A guest's phone is paired too, and the computer is not theirs."""
        guard.require_secret(request, api.secret)
        reached, client = request.get_extra_info("sockname")[0], request.remote or ""
        return launcher if client == reached or ip_address(client).is_loopback else None

    def required(request: web.Request) -> Launcher:
        if found := offered(request):
            return found
        raise guard.Denied(403, "this works only on the computer that runs `farkle start`")

    async def status(request: web.Request) -> web.Response:
        found = offered(request)
        return web.json_response({"offered": bool(found), "added": bool(found and found.added)})

    async def change(request: web.Request) -> web.Response:
        found, values = required(request), commands.parse(await guard.body(request))
        found.set_added(parsing.switch("added", values.get("added")))
        return await status(request)

    async def stop(request: web.Request) -> web.Response:
        found, response = required(request), web.json_response({})
        await response.prepare(request)
        await response.write_eof()  # before the server goes
        found.stop()
        return response

    return [
        web.get("/api/launcher", status),
        web.post("/api/launcher", change),
        web.post("/api/stop", stop),
    ]
