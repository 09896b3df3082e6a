"""The routes of the pages and of the game on the table."""

import asyncio
import json
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path

import cv2
from aiohttp import web

from scorer import languages
from scorer.core import parsing
from scorer.core.rules import as_table
from scorer.core.words import ENGLISH, Language, speaking, tr
from scorer.store.recordings import bundle
from scorer.view.wording import Call
from scorer.web import access, catalogue, commands, documents, guard, owner_commands, sheets
from scorer.web.guard import Denied
from scorer.web.past import PastGames
from scorer.web.snapshot import Controls, Snapshot, Table
from scorer.web.streams import Compose, Streams, server_sent
from scorer.web.tidying import Records

STATIC = Path(__file__).parent / "static"
QUIET_AFTER = 5.0  # seconds without a beat from the table's loop
CHANGES: dict[str, type[commands.Change]] = {**commands.CHANGES, **owner_commands.CHANGES}


class _Published:
    """One snapshot as JSON text, made when it is first asked for and shared by every page."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot

    @cached_property
    def state(self) -> str:
        with speaking(self.snapshot.language):
            return json.dumps(documents.live(self.snapshot))

    def display(self, for_owner: bool) -> str:
        """A screen in public goes on showing the game while the owner's phone has a page open."""
        return self._game_only if self.snapshot.shown.private and not for_owner else self._display

    @cached_property
    def _display(self) -> str:
        return json.dumps(documents.display(self.snapshot))

    @cached_property
    def _game_only(self) -> str:
        snapshot = self.snapshot
        return json.dumps(
            documents.display(replace(snapshot, shown=snapshot.view, page_open=False))
        )


class Api:
    """Answers requests from the last snapshot that was published. Lives on the server's thread."""

    def __init__(
        self,
        table: Table,
        secret: str,
        frames_seen: Callable[[], "Future[None]"] | None = None,
        public: bool = False,
    ) -> None:
        self.secret = secret
        self._public = public
        self._table, self._frames_seen = table, frames_seen
        self._published: _Published | None = None
        self._beat_at = time.monotonic()
        self._browser_asked = False
        self._pressing = asyncio.Lock()
        self._streams, self._past = Streams(), PastGames(table, self._require_reader)

    def routes(self, page: str = "/") -> list[web.AbstractRouteDef]:
        pages = dict.fromkeys([page, "/scores"], "phone/scores.html")
        pages |= {"/tv": "tv/tv.html", "/display": "tv/tv.html", "/card": "card/card.html"}
        return [
            *(web.get(path, partial(serve_page, name)) for path, name in pages.items()),
            web.static("/static", STATIC),
            web.get("/catalogue.js", self._catalogue),
            web.get("/api/state", self._state),
            web.get("/api/events", self._events),
            web.get("/api/calls", self._calls),
            web.get("/api/feed", self._feed),
            web.get("/api/rules", self._rules),
            web.get("/api/sheets", self._sheets),
            web.get("/api/rule-list", _rule_list),
            *self._past.routes(),
            *Records(self._table, self._require_owner, self._past.aside, self._answer).routes(),
            web.get("/api/paired", self._paired),
            web.get("/api/display", self._display),
            web.get("/api/camera.jpg", self._camera),
            web.get("/api/saved-turn", self._saved_turn),
            web.get("/api/report.zip", self._report),
            web.post("/api/{change}", self._change),
        ]

    def publish(self, snapshot: Snapshot) -> None:
        self._published = _Published(snapshot)
        self._streams.wake()

    def announce(self, calls: Sequence[Call]) -> None:
        self._streams.wake(json.dumps(documents.call(call)) for call in calls)

    def beat(self) -> None:
        """Safe from any thread."""
        self._beat_at = time.monotonic()

    def close(self) -> None:
        self._past.close()

    @property
    def language(self) -> Language:
        return self._published.snapshot.language if self._published else ENGLISH

    @property
    def _latest(self) -> _Published:
        if self._published is None:
            raise Denied(503, tr("the box is starting"))
        return self._published

    def _answer(self) -> web.Response:
        return web.json_response(text=self._latest.state)

    def _require_owner(self, request: web.Request) -> None:
        guard.require_secret(request, self.secret)

    def _require_reader(self, request: web.Request) -> None:
        access.require_reader(request, self.secret, self._public)

    async def _catalogue(self, _request: web.Request) -> web.Response:
        return web.Response(text=catalogue.script(self.language), content_type="text/javascript")

    async def _take_language(self, request: web.Request) -> None:
        """A table that has never had a language takes that of the first browser to be paired."""
        code = languages.preferred(request.headers.get("Accept-Language", ""))
        if code and not self._browser_asked and access.may_play(request, self.secret):
            with suppress(TimeoutError):  # the page itself will say that the box has gone quiet
                done = self._table.change(
                    None, lambda to: to.set_language(code, unless_chosen=True)
                )
                await asyncio.wait_for(asyncio.wrap_future(done), guard.PATIENCE)
                self._browser_asked = True

    async def _state(self, _request: web.Request) -> web.Response:
        return self._answer()

    async def _events(self, request: web.Request) -> web.StreamResponse:
        sent = ""

        def compose(_calls: list[str]) -> str:
            nonlocal sent
            before, sent = sent, self._latest.state
            return server_sent([] if sent == before else [sent])

        return await self._stream(request, "text/event-stream", compose)

    async def _calls(self, request: web.Request) -> web.StreamResponse:
        return await self._stream(request, "text/event-stream", server_sent)

    async def _feed(self, request: web.Request) -> web.StreamResponse:
        """All that a page needs on one connection, since a browser opens only six to a box."""
        sent: dict[str, str] = {}

        def compose(calls: list[str]) -> str:
            switches = {
                "paired": access.may_play(request, self.secret),
                "owner": guard.has_secret(request, self.secret),
                "records": access.may_read_records(request, self.secret, self._public),
                "quiet": time.monotonic() - self._beat_at > QUIET_AFTER,
            }
            parts = {"state": self._latest.state}
            if switches["paired"]:
                parts["display"] = self._latest.display(switches["owner"])
            news = {key: text for key, text in parts.items() if sent.get(key) != text}
            sent.update(news)
            news["calls"] = f"[{', '.join(calls)}]"
            news |= {key: json.dumps(on) for key, on in switches.items()}
            return "{" + ", ".join(f'"{key}": {text}' for key, text in news.items()) + "}\n"

        await self._take_language(request)
        return await self._stream(request, "application/x-ndjson", compose)

    async def _stream(
        self, request: web.Request, kind: str, compose: Compose
    ) -> web.StreamResponse:
        paired = access.may_play(request, self.secret)
        return await self._streams.serve(request, kind, compose, paired)

    async def _rules(self, _request: web.Request) -> web.Response:
        offered = sheets.offered(self._table, self._table.sheets())
        return web.json_response({key: as_table(rules) for key, rules in offered.items()})

    async def _sheets(self, _request: web.Request) -> web.Response:
        offered = sheets.offered(self._table, self._table.sheets())
        return web.json_response(sheets.described(offered))

    async def _paired(self, request: web.Request) -> web.Response:
        access.require_player(request, self.secret)
        return web.json_response({"paired": True})

    async def _display(self, request: web.Request) -> web.Response:
        access.require_player(request, self.secret)
        by_owner = guard.has_secret(request, self.secret)
        return web.json_response(text=self._latest.display(by_owner))

    async def _camera(self, request: web.Request) -> web.Response:
        self._require_owner(request)
        frame = await asyncio.to_thread(self._table.camera_view)
        if frame is None:
            raise Denied(503, tr("the camera has no picture"))
        _, jpeg = await asyncio.to_thread(cv2.imencode, ".jpg", frame)
        return web.Response(body=jpeg.tobytes(), content_type="image/jpeg")

    async def _saved_turn(self, request: web.Request) -> web.Response:
        self._require_owner(request)
        turn = await asyncio.to_thread(self._table.saved_turn)
        return web.json_response({"saved": turn and turn.at, "scores": turn and turn.scores})

    async def _report(self, request: web.Request) -> web.Response:
        self._require_owner(request)
        report = await asyncio.to_thread(self._table.report_zip)
        return web.Response(
            body=bundle.with_note(report, request.query.get("note", "")),
            content_type="application/zip",
            headers={"Content-Disposition": 'attachment; filename="farkle-turn.zip"'},
        )

    async def _change(self, request: web.Request) -> web.Response:
        """Whoever unpairs all phones is told the new secret, since there may be no other way in."""
        access.require_player(request, self.secret)
        name = parsing.one_of("change", request.match_info["change"], CHANGES)
        if name in owner_commands.CHANGES:
            self._require_owner(request)
        by_owner = guard.has_secret(request, self.secret)
        change = commands.read(commands.parse(await guard.body(request)), CHANGES[name])
        action, headers = change.action(self._table, by_owner), {}

        def act(controls: Controls) -> None:
            before = self.secret
            if controls.console.private and not by_owner:
                controls.console.close()
            action(controls)
            if self.secret != before:
                headers["New-Secret"] = (
                    self.secret if by_owner else access.screen_secret(self.secret)
                )

        run = self._press if name == "press" else self._apply
        await guard.in_time(run(change.revision, act))
        return web.json_response(text=self._latest.state, headers=headers)

    async def _apply(self, revision: int | None, action: commands.Action) -> None:
        await asyncio.wrap_future(self._table.change(revision, action))

    async def _press(self, revision: int, action: commands.Action) -> None:
        """A press waits for the frames captured before it. What they show does not outdate it."""
        async with self._pressing:
            seen = self._frames_seen() if self._frames_seen else None
            if not seen or seen.done():
                return await self._apply(revision, action)
            await self._apply(revision, lambda _: None)
            await asyncio.wrap_future(seen)
            await self._apply(None, action)


async def serve_page(name: str, _request: web.Request) -> web.StreamResponse:
    return web.FileResponse(STATIC / name)


async def _rule_list(_request: web.Request) -> web.Response:
    return web.json_response(documents.rule_list())
