"""What earlier releases' demo pages used. Today's page does not, but other programs may."""

import asyncio
import json
from collections.abc import AsyncIterator
from typing import Any

from aiohttp import web

from scorer.core import parsing
from scorer.core.phrases import spaced
from scorer.demo.page import DemoPage, png_url
from scorer.demo.virtual_table import SETTINGS, VirtualBox
from scorer.web import commands, guard
from scorer.web.snapshot import Snapshot
from scorer.web.streams import server_sent

Facts = dict[str, Any]


class OlderRoutes:
    def __init__(self, box: VirtualBox, page: DemoPage, secret: str) -> None:
        self._box, self._page, self._secret = box, page, secret

    def routes(self) -> list[web.AbstractRouteDef]:
        return [
            web.get("/table/setup", self._setup),
            web.get("/table/frames", self._frames),
            web.get("/table/stream", self._stream),
            web.post("/table/{action:tap|button|menu}", self._press),
        ]

    def screen(self, snapshot: Snapshot) -> Facts:
        image = self._box.display.image
        return {"screen": image and png_url(image), "screen_text": snapshot.shown.in_words()}

    async def _setup(self, _request: web.Request) -> web.Response:
        return web.json_response({"secret": self._secret, "virtual": self._box.hand is not None})

    async def _frames(self, request: web.Request) -> web.StreamResponse:
        """Every message is whole."""

        def facts() -> Facts:
            hand = self._box.hand
            return self._page.facts() | {"busy": bool(hand and not hand.at_rest)}

        async def messages() -> AsyncIterator[Facts]:
            whole: Facts = {"dice": [], "autoplay": False, "seen": [], "busy": False, "frame": None}
            async for news in self._page.changes(request, facts):
                whole = {key: news.get(key, value) for key, value in whole.items()}
                if whole["frame"]:
                    yield whole

        return await _send(request, messages())

    async def _stream(self, request: web.Request) -> web.StreamResponse:
        """Every message but the first holds only what has changed."""

        def facts() -> Facts:
            table, now = self._box.latest.snapshot, self._page.facts()
            return now | {
                "words": table.shown.in_words(),
                "target": table.history.state.rules.target,
                "points": [(spaced(dice), points) for dice, points in now["points"]],
            }

        return await _send(request, self._page.changes(request, facts))

    async def _press(self, request: web.Request) -> web.Response:
        guard.require_secret(request, self._secret)
        action, values = request.match_info["action"], commands.parse(await guard.body(request))
        if action == "menu":
            self._box.loop.remote.change(None, lambda controls: controls.console.open_menu())
            return web.json_response({})
        name = parsing.one_of("button", values.get("name"), SETTINGS.buttons)
        edges = (True, False) if action == "tap" else (parsing.switch("down", values.get("down")),)
        for down in edges:
            self._box.push(name, down)
        return web.json_response({})


async def _send(request: web.Request, messages: AsyncIterator[Facts]) -> web.StreamResponse:
    response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
    await response.prepare(request)
    async for message in messages:
        text = server_sent([json.dumps(message)])
        await asyncio.wait_for(response.write(text.encode()), guard.PATIENCE)
    return response
