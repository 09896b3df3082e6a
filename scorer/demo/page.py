"""The routes behind the virtual table's page."""

import asyncio
import base64
import io
import json
import threading
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from typing import Any

import cv2
from aiohttp import web
from PIL import Image

from scorer.core import parsing
from scorer.core.errors import IllegalMove, InvalidInput
from scorer.core.keeps import keeps_of
from scorer.core.phrases import spaced
from scorer.core.rules import Rules
from scorer.demo.virtual_table import SETTINGS, VirtualBox, VirtualHand
from scorer.sim.visitor import Visitor
from scorer.store.photos import load_photo
from scorer.web import commands, guard
from scorer.web.api import STATIC
from scorer.web.snapshot import Snapshot
from vision.annotate import annotate
from vision.arrays import Frame
from vision.reader import Reader
from vision.reading import Reading

MAX_PHOTO = 30_000_000  # bytes
_BUTTONS = ("tap", "button", "menu")
_HAND = ("throw", "keep", "drag", "light", "autoplay")
_EXAMPLES = ("1", "5", "111", "222", "666", "2222", "22222", "222222", "123456", "223344", "222333")

Deed = Callable[[Visitor, Snapshot], None]


class DemoPage:
    """Streams the tray and the display to the page, and takes its presses and photos."""

    def __init__(self, box: VirtualBox, secret: str, folder: Path) -> None:
        self._box, self._secret, self._folder = box, secret, folder
        self._reader, self._reading = Reader(), threading.Lock()

    def routes(self) -> list[web.AbstractRouteDef]:
        return [
            web.get("/", self._page),
            web.get("/table/stream", self._stream),
            web.post("/table/photo", self._photo),
            web.post("/table/{action}", self._act),
        ]

    async def _page(self, _request: web.Request) -> web.StreamResponse:
        return web.FileResponse(STATIC / "table.html")

    async def _stream(self, request: web.Request) -> web.StreamResponse:
        """Each message holds only what has changed. The first holds all, the secret included."""
        response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
        await response.prepare(request)
        sent: dict[str, Any] = {}
        frame = screen = None
        while request.transport:
            facts, camera = self._facts(), self._box.loop.camera
            news = {key: value for key, value in facts.items() if sent.get(key) != value}
            sent = facts
            if camera and (newest := camera.frame) is not None and newest is not frame:
                frame, news["frame"] = newest, _jpeg(newest)
            if (drawn := self._box.display.image) and drawn is not screen:
                screen, news["screen"] = drawn, _png(drawn)
            if news:
                message = f"data: {json.dumps(news)}\n\n".encode()
                await asyncio.wait_for(response.write(message), guard.PATIENCE)
            await asyncio.sleep(0.03)
        return response

    def _facts(self) -> dict[str, Any]:
        hand, latest = self._box.hand, self._box.latest
        table = latest.snapshot
        rules = table.history.state.rules
        facts = {
            "secret": self._secret,
            "virtual": hand is not None,
            "words": table.shown.in_words(),
            "target": rules.target,
            "points": _points(rules),
            "seen": [asdict(tracked.die) for tracked in latest.dice],
        }
        if hand:
            facts |= {
                "dice": [asdict(handle) for handle in hand.handles],
                "counts": hand.counts,
                "autoplay": hand.autoplay,
                "light": round(hand.camera.light * 100),
            }
        return facts

    async def _act(self, request: web.Request) -> web.Response:
        guard.require_secret(request, self._secret)
        values, hand = commands.parse(await guard.body(request)), self._box.hand
        valid = _BUTTONS + _HAND if hand else _BUTTONS
        action = parsing.one_of("action", request.match_info["action"], valid)
        if action == "menu":
            self._box.open_menu()
        elif action == "tap":
            name = parsing.one_of("button", values.get("name"), SETTINGS.buttons)
            self._box.push(name, down=True)
            self._box.push(name, down=False)
        elif action == "button" or not hand:
            name = parsing.one_of("button", values.get("name"), SETTINGS.buttons)
            self._box.push(name, parsing.switch("down", values.get("down")))
        elif action == "light":
            hand.camera.light = parsing.whole_number("level", values.get("level"), 0, 100) / 100
        elif action == "autoplay":
            hand.autoplay = parsing.switch("on", values.get("on"))
        else:
            hand.autoplay = False
            await asyncio.to_thread(hand.do, _deed(action, values, hand))
        return web.json_response({})

    async def _photo(self, request: web.Request) -> web.Response:
        guard.require_secret(request, self._secret)
        data = await guard.body(request, MAX_PHOTO)
        photo, reading = await asyncio.to_thread(self._read, data)
        return web.json_response(
            {
                "faces": reading.faces,
                "sure": reading.sure,
                "picture": _jpeg(annotate(photo, reading)),
                "outcome": await asyncio.to_thread(self._put_into_play, reading),
            }
        )

    def _read(self, data: bytes) -> tuple[Frame, Reading]:
        with self._reading:
            path = self._folder / "photo"
            path.write_bytes(data)
            try:
                photo, _ = load_photo(path)
            except InvalidInput as error:
                raise InvalidInput(str(error).replace(str(path), "That file")) from None
            return photo, self._reader.read(photo)

    def _put_into_play(self, reading: Reading) -> str:
        """Throws drawn dice with the photo's faces. Returns what became of them, in words."""
        hand = self._box.hand
        if not hand:
            return "It is not in play: with a webcam, only the dice in its view count."
        if not reading.dice or not reading.sure:
            return "It is not in play."
        try:
            hand.do(lambda visitor, table: visitor.throw_faces(table, reading.faces))
        except IllegalMove as error:
            return f"It is not in play: {error}."
        return "Those faces have been thrown into the tray."


def _deed(action: str, values: dict[str, Any], hand: VirtualHand) -> Deed:
    if action == "throw":
        cocked = parsing.switch("cocked", values.get("cocked", False))
        count = parsing.whole_number("count", values["count"], 1, 6) if "count" in values else None
        return lambda visitor, table: visitor.throw(table, count, cocked)
    if action == "keep":
        face = parsing.whole_number("face", values.get("face"), 1, 6)
        return lambda visitor, _: visitor.keep_face(face)
    die, to = parsing.whole_number("die", values.get("die"), 1, 10**9), None
    if "x" in values:  # in thousandths of the picture
        lens = hand.camera.lens
        x, y = (parsing.whole_number(axis, values.get(axis), 0, 1000) / 1000 for axis in "xy")
        to = lens.in_edges(x * lens.size[0], y * lens.size[1])
    return lambda visitor, _: visitor.move(die, to)


def _points(rules: Rules) -> list[tuple[str, int]]:
    """What some rolls are worth when every die is kept."""
    rolls = [parsing.faces(example) for example in _EXAMPLES if len(example) <= rules.dice]
    whole = (keep for roll in rolls for keep in keeps_of(roll, rules) if keep.dice == roll)
    return [(spaced(keep.dice), keep.points) for keep in whole]


def _jpeg(frame: Frame) -> str:
    data = cv2.imencode(".jpg", frame, [cv2.IMWRITE_JPEG_QUALITY, 85])[1].tobytes()
    return "data:image/jpeg;base64," + base64.b64encode(data).decode()


def _png(image: Image.Image) -> str:
    file = io.BytesIO()
    image.save(file, "PNG", compress_level=1)
    return "data:image/png;base64," + base64.b64encode(file.getvalue()).decode()
