"""The routes behind the virtual table's page."""

import asyncio
import base64
import io
import json
import threading
import time
from collections.abc import AsyncIterator
from dataclasses import asdict
from functools import lru_cache
from pathlib import Path
from typing import Any

import cv2
from aiohttp import web
from PIL import Image

from scorer.core import parsing
from scorer.core.errors import IllegalMove, InvalidInput
from scorer.core.keeps import keeps_of
from scorer.core.rules import Rules
from scorer.core.words import tr
from scorer.demo.virtual_hand import VirtualHand
from scorer.demo.virtual_table import VirtualBox
from scorer.store.recordings.photos import load_photo
from scorer.web import commands, guard
from scorer.web.api import STATIC
from scorer.web.streams import HEARTBEAT
from vision.arrays import Frame
from vision.read.annotate import annotate
from vision.read.reader import Reader
from vision.read.reading import Reading

MAX_PHOTO = 30_000_000  # bytes
_ACTIONS = ("throw", "pass", "keep", "drag", "light", "autoplay")
_EXAMPLES = ("1", "5", "111", "222", "666", "2222", "22222", "222222", "123456", "223344", "222333")


class DemoPage:
    """Streams the tray and the display to the page, and takes its throws and photos."""

    def __init__(self, box: VirtualBox, secret: str, folder: Path) -> None:
        self._box, self._secret, self._folder = box, secret, folder
        self._reader, self._reading = Reader(), threading.Lock()

    def routes(self) -> list[web.AbstractRouteDef]:
        return [
            web.get("/", self._page),
            web.get("/table/feed", self._stream),
            web.post("/table/photo", self._photo),
            web.post("/table/{action}", self._act),
        ]

    async def _page(self, _request: web.Request) -> web.StreamResponse:
        return web.FileResponse(STATIC / "demo/demo.html")

    async def _stream(self, request: web.Request) -> web.StreamResponse:
        """Each line holds only what has changed. The first holds all, the secret included."""
        response = web.StreamResponse(headers={"Content-Type": "application/x-ndjson"})
        await response.prepare(request)
        async for news in self._changes(request):
            await asyncio.wait_for(response.write(f"{json.dumps(news)}\n".encode()), guard.PATIENCE)
        return response

    async def _changes(self, request: web.Request) -> AsyncIterator[dict[str, Any]]:
        """New facts and pictures, or now and then nothing, for as long as someone listens."""
        sent: dict[str, Any] = {}
        frame = screen = None
        beat_at = 0.0
        while request.transport:
            facts, camera = self._facts(), self._box.loop.camera
            news = {key: value for key, value in facts.items() if sent.get(key) != value}
            sent = facts
            if camera and (newest := camera.frame) is not None and newest is not frame:
                frame, news["frame"] = newest, _jpeg(newest)
            if (drawn := self._box.display.image) and drawn is not screen:
                screen, news["screen"] = drawn, _png(drawn)
            if news or time.monotonic() > beat_at:
                beat_at = time.monotonic() + HEARTBEAT
                yield news
            await asyncio.sleep(0.03)

    def _facts(self) -> dict[str, Any]:
        hand, latest = self._box.hand, self._box.latest
        facts = {
            "secret": self._secret,
            "virtual": hand is not None,
            "points": _points(latest.snapshot.history.state.rules),
            "seen": [asdict(tracked.die) for tracked in latest.dice],
        }
        if hand:
            facts |= {
                "dice": [asdict(handle) for handle in hand.handles],
                "counts": hand.counts,
                "passes_to": hand.passes_to,
                "autoplay": hand.autoplay,
                "light": round(hand.camera.light * 100),
            }
        return facts

    async def _act(self, request: web.Request) -> web.Response:
        guard.require_secret(request, self._secret)
        values, hand = commands.parse(await guard.body(request)), self._box.hand
        action = parsing.one_of("action", request.match_info["action"], _ACTIONS)
        if not hand:
            raise IllegalMove(tr("With a webcam, only the dice in its view count in the game."))
        if action == "light":
            hand.camera.light = parsing.whole_number("level", values.get("level"), 0, 100) / 100
        elif action == "autoplay":
            hand.autoplay = parsing.switch("on", values.get("on"))
        else:
            hand.autoplay = False
            await asyncio.to_thread(_handle, hand, action, values)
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
                cause = str(error).removeprefix(f"{path}: ")
                refusal = tr("I cannot read that file as a photo ({cause})", cause=cause)
                raise InvalidInput(refusal) from None
            return photo, self._reader.read(photo)

    def _put_into_play(self, reading: Reading) -> str:
        """Throws drawn dice with the photo's faces. Returns what became of them, in words."""
        hand = self._box.hand
        if not hand:
            return tr("With a webcam, only the dice in its view count in the game.")
        if not reading.dice or not reading.sure:
            return ""
        try:
            hand.throw_faces(reading.faces)
        except IllegalMove as error:
            return tr("They do not count in the game: {reason}.", reason=str(error))
        return tr("Those faces have been thrown into the tray.")


def _handle(hand: VirtualHand, action: str, values: dict[str, Any]) -> None:
    if action == "throw":
        count = parsing.whole_number("count", values["count"], 1, 6) if "count" in values else None
        hand.throw(count, parsing.switch("cocked", values.get("cocked", False)))
    elif action == "pass":
        hand.pass_the_dice()
    elif action == "keep":
        hand.keep_face(parsing.whole_number("face", values.get("face"), 1, 6))
    else:
        die, to = parsing.whole_number("die", values.get("die"), 1, 10**9), None
        if "x" in values:  # in thousandths of the picture
            lens = hand.camera.lens
            x, y = (parsing.whole_number(axis, values.get(axis), 0, 1000) / 1000 for axis in "xy")
            to = lens.in_edges(x * lens.size[0], y * lens.size[1])
        hand.move(die, to)


@lru_cache(maxsize=1)
def _points(rules: Rules) -> list[tuple[parsing.Faces, int]]:
    """What some rolls are worth when every die is kept."""
    rolls = [parsing.faces(example) for example in _EXAMPLES if len(example) <= rules.dice]
    whole = (keep for roll in rolls for keep in keeps_of(roll, rules) if keep.dice == roll)
    return [(keep.dice, keep.points) for keep in whole]


def _jpeg(frame: Frame) -> str:
    data = cv2.imencode(".jpg", frame, [cv2.IMWRITE_JPEG_QUALITY, 85])[1].tobytes()
    return "data:image/jpeg;base64," + base64.b64encode(data).decode()


def _png(image: Image.Image) -> str:
    file = io.BytesIO()
    image.save(file, "PNG", compress_level=1)
    return "data:image/png;base64," + base64.b64encode(file.getvalue()).decode()
