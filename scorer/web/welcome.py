"""The routes of the welcome, and of the page that makes a phone the camera."""

import asyncio
import base64
import math
from collections.abc import Callable
from dataclasses import asdict
from functools import lru_cache, partial

import cv2
import segno
from aiohttp import web

from scorer.core import parsing
from scorer.core.errors import InvalidInput
from scorer.core.words import tr
from scorer.web import commands, guard
from scorer.web.api import Api, serve_page
from scorer.web.camera_desk import AnotherPhone, CameraDesk, Occupied
from scorer.web.server import WebServer
from vision.arrays import Frame
from vision.calibrate.survey import shrunk

MAX_FRAME = 2 * 2**20  # bytes
_PREVIEW_WIDTH = 480
_LATEST_TIME = 1e11  # seconds; a clock in milliseconds since 1970 is past it


class Welcome:
    """Lives on the server's thread."""

    def __init__(self, api: Api, desk: CameraDesk, server: Callable[[], WebServer | None]) -> None:
        self._api, self._desk, self._server = api, desk, server

    def routes(self) -> list[web.AbstractRouteDef]:
        return [
            web.get("/welcome", partial(serve_page, "welcome/welcome.html")),
            web.get("/camera", partial(serve_page, "camera/sender.html")),
            web.get("/api/welcome", self._status),
            web.get("/api/webcams", self._webcams),
            web.post("/api/welcome", self._step),
            web.post("/api/camera", self._choose),
            web.post("/api/frame", self._frame),
        ]

    async def _status(self, request: web.Request) -> web.Response:
        guard.require_secret(request, self._api.secret)
        if not (server := self._server()):
            raise guard.Denied(503, tr("the box is starting"))
        secret, port, secure_port = self._api.secret, server.port, server.secure_port
        networks = [
            {
                "phones": _code(f"http://{address}:{port}/#{secret}"),
                "television": _code(f"http://{address}:{port}/tv"),
                "camera": secure_port and _code(f"https://{address}:{secure_port}/camera#{secret}"),
            }
            for address in server.addresses()
        ]
        status = self._desk.status()
        more = {"trouble": tr(status.trouble) if status.trouble else "", "networks": networks}
        return web.json_response(asdict(status) | more)

    async def _webcams(self, request: web.Request) -> web.Response:
        guard.require_secret(request, self._api.secret)
        return web.json_response(await asyncio.to_thread(self._previews))

    def _previews(self) -> dict[str, object]:
        pictures, looking = self._desk.webcams()
        webcams = [{"number": n, "picture": _preview(frame)} for n, frame in pictures.items()]
        return {"webcams": webcams, "looking": looking}

    async def _step(self, request: web.Request) -> web.Response:
        guard.require_secret(request, self._api.secret)
        desk = self._desk
        steps = {
            "set-up": desk.set_up,
            "check": desk.check,
            "leave": desk.leave_set_up,
            "keep-camera": desk.keep_camera,
            "done": desk.finish_welcome,
        }
        step = commands.parse(await guard.body(request)).get("step")
        await guard.in_time(asyncio.wrap_future(steps[parsing.one_of("step", step, steps)]()))
        return await self._status(request)

    async def _choose(self, request: web.Request) -> web.Response:
        guard.require_secret(request, self._api.secret)
        source = str(commands.parse(await guard.body(request)).get("source"))
        await guard.in_time(asyncio.wrap_future(await asyncio.to_thread(self._desk.choose, source)))
        return await self._status(request)

    async def _frame(self, request: web.Request) -> web.Response:
        guard.require_secret(request, self._api.secret)
        stamp = _seconds(request.query.get("t", ""))
        sender = f"{request.remote} {request.query.get('sender', '')}"
        claim = request.query.get("claim", "if-free")
        try:
            self._desk.receive(await guard.body(request, MAX_FRAME), stamp, sender, claim)
        except AnotherPhone as error:
            return web.json_response({"error": str(error), "taken": True}, status=409)
        except Occupied as error:
            raise guard.Denied(409, str(error)) from None
        return web.json_response({})


def _seconds(text: str) -> float:
    try:
        seconds = float(text)
    except ValueError:
        seconds = math.nan
    if not abs(seconds) < _LATEST_TIME:
        raise InvalidInput(f"t must be the time of capture in seconds, not {parsing.shown(text)}")
    return seconds


@lru_cache(32)
def _code(url: str) -> dict[str, str]:
    return {"url": url, "picture": segno.make_qr(url).svg_data_uri(light="white", omitsize=True)}


def _preview(frame: Frame) -> str:
    _, jpeg = cv2.imencode(".jpg", shrunk(frame, _PREVIEW_WIDTH))
    return f"data:image/jpeg;base64,{base64.b64encode(jpeg.tobytes()).decode()}"
