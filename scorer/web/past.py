"""The routes that read stored games."""

import asyncio
import contextvars
import itertools
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict
from functools import lru_cache, partial
from typing import TypeVar

from aiohttp import web
from aiohttp.typedefs import Handler

from scorer.coach import story
from scorer.coach.records import records
from scorer.core import parsing
from scorer.core.errors import FarkleError
from scorer.core.history import History
from scorer.core.words import Language, language, tr
from scorer.store.games.reviews import reviewed
from scorer.view import alone
from scorer.web import documents, exports, guard
from scorer.web.snapshot import Table

T = TypeVar("T")
MOST_GAMES = 500  # the newest, in the page's statistics
_PAGE = 30  # games
_BATCH = 25  # games in one write of an export
_MOST_WAITING = 8


class PastGames:
    """Reads the archive on one thread of its own, so that the streams keep flowing."""

    def __init__(self, table: Table, require_reader: Callable[[web.Request], None]) -> None:
        self._table, self._require_reader = table, require_reader
        self._worker = ThreadPoolExecutor(1, "archive")
        self._waiting = threading.BoundedSemaphore(_MOST_WAITING)
        self._told = lru_cache(maxsize=2)(self._tell)

    def routes(self) -> list[web.AbstractRouteDef]:
        handlers: dict[str, Handler] = {
            "/api/games": self._games,
            "/api/games/{id}": self._game,
            "/api/stats": self._stats,
            "/api/export.{form:csv|json}": self._export,
        }
        return [web.get(path, partial(self._private, each)) for path, each in handlers.items()]

    async def _private(self, handler: Handler, request: web.Request) -> web.StreamResponse:
        self._require_reader(request)
        return await handler(request)

    def close(self) -> None:
        self._worker.shutdown(wait=False, cancel_futures=True)

    async def _games(self, request: web.Request) -> web.Response:
        before = parsing.whole_number("before", request.query.get("before", 2**40), 1, 2**40)
        found = await self.aside(lambda: self._table.archive.summaries(_PAGE, before))
        return web.json_response([documents.summary(game) for game in found])

    async def _game(self, request: web.Request) -> web.Response:
        game_id = parsing.whole_number("game", request.match_info["id"], 1, 2**40)
        return web.json_response(await self.aside(lambda: self._past_game(game_id)))

    def _past_game(self, game_id: int) -> documents.Document:
        history = self._table.archive.game(game_id)
        review = reviewed(history, game_id, self._table.archive)
        against_par = review and alone.as_values(history, review)
        return {"id": game_id, "alone": against_par} | self._told(history, language())

    def _tell(self, history: History, _in: Language) -> documents.Document:
        """The language is an argument so that the cache tells them apart."""
        told = story.tell(history, self._table.coach_for(history.state.rules))
        return documents.game(history) | {"story": asdict(told)}

    async def _stats(self, _request: web.Request) -> web.Response:
        return web.json_response(await self.aside(self._count))

    def _count(self) -> documents.Document:
        archive = self._table.archive
        players, dice = records(history for _, history in archive.games(MOST_GAMES))
        rows = [{"name": name} | asdict(record) for name, record in players.items()]
        return {"players": rows, "dice": asdict(dice), "problems": list(archive.problems)}

    async def _export(self, request: web.Request) -> web.StreamResponse:
        form = request.match_info["form"]
        response = web.StreamResponse()
        response.content_type = "text/csv" if form == "csv" else "application/json"
        response.charset = "utf-8"
        response.headers["Content-Disposition"] = f'attachment; filename="farkle-games.{form}"'
        if form == "csv":
            parts = exports.csv_parts(self._table.archive, for_excel="excel" in request.query)
        else:
            parts = exports.json_parts(self._table.archive)

        def batch() -> bytes:
            return "".join(itertools.islice(parts, _BATCH)).encode()

        data = await self.aside(batch)
        await response.prepare(request)
        try:
            while data:
                await asyncio.wait_for(response.write(data), guard.PATIENCE)
                data = await self.aside(batch)
        except (FarkleError, TimeoutError, ConnectionError):
            if request.transport:  # a download that fails is better than one that ends short
                request.transport.abort()
        return response

    async def aside(self, work: Callable[[], T]) -> T:
        if not self._waiting.acquire(blocking=False):
            raise guard.Denied(503, tr("the box is busy; try again"))
        job = self._worker.submit(contextvars.copy_context().run, work)
        job.add_done_callback(lambda _: self._waiting.release())
        return await asyncio.wrap_future(job)
