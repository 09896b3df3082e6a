"""The routes that tidy the records, back them up and restore them."""

import asyncio
import json
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from aiohttp import web

from scorer.core.words import again
from scorer.store import backup, tidying
from scorer.store.state_dir import StateDir
from scorer.store.tidying import Plan
from scorer.web import commands, guard
from scorer.web.commands import Change, by_route
from scorer.web.owner_commands import GameId
from scorer.web.snapshot import Table

_PATIENCE = 120.0  # seconds for a backup to arrive, and for every game to be rewritten
_MOST_NAMED = 20  # of the problems, since a header has little room
_TOLD = ("games", "sheets", "saved_turns", "spare_files", "merges", "left_out")


class Tidying(Change):
    """It is planned first, which reads every game, and the plan can be shown to the owner."""

    def plan(self, state: StateDir) -> Plan:
        raise NotImplementedError


class DeleteGame(Tidying):
    game: GameId

    def plan(self, state: StateDir) -> Plan:
        return tidying.deleting_game(state, self.game)


class RenamePlayer(Tidying):
    name: str
    to: str

    def plan(self, state: StateDir) -> Plan:
        return tidying.renaming_player(state, self.name, self.to)


class ForgetEverything(Tidying):
    def plan(self, state: StateDir) -> Plan:
        return tidying.forgetting_everything(state)


CHANGES = by_route(*Tidying.__subclasses__())


class Records:
    """`aside` does slow reading off the server's thread, and `state` answers with the State."""

    def __init__(
        self,
        table: Table,
        require_owner: Callable[[web.Request], None],
        aside: Callable[[Callable[[], Any]], Awaitable[Any]],
        state: Callable[[], web.Response],
    ) -> None:
        self._table, self._require_owner = table, require_owner
        self._aside, self._state = aside, state

    def routes(self) -> list[web.AbstractRouteDef]:
        return [
            *(
                web.post(f"/api/{name}", partial(self._tidy, kind))
                for name, kind in CHANGES.items()
            ),
            web.get("/api/backup.zip", self._back_up),
            web.post("/api/restore", self._restore),
        ]

    async def _tidy(self, kind: type[Tidying], request: web.Request) -> web.Response:
        self._require_owner(request)
        values, preview = commands.parse(await guard.body(request)), "preview" in request.query
        change = commands.read(values | {"revision": 0} if preview else values, kind)
        plan = await self._aside(lambda: change.plan(self._table.state))
        if preview:
            return _described(plan)
        await self._carry_out(plan, change.revision)
        return self._state()

    async def _back_up(self, request: web.Request) -> web.Response:
        self._require_owner(request)
        made = await self._aside(lambda: backup.make(self._table.state))
        headers = {
            "Content-Disposition": 'attachment; filename="farkle-backup.zip"',
            "Left-Out": json.dumps([again(problem) for problem in made.problems[:_MOST_NAMED]]),
        }
        return web.Response(body=made.data, content_type="application/zip", headers=headers)

    async def _restore(self, request: web.Request) -> web.Response:
        self._require_owner(request)
        data = await guard.body(request, backup.MAX_BYTES, _PATIENCE)
        plan = await self._aside(lambda: backup.restoring(self._table.state, data))
        if "preview" not in request.query:
            await self._carry_out(plan, None)
        return _described(plan)

    async def _carry_out(self, plan: Plan, revision: int | None) -> None:
        done = self._table.change(revision, lambda controls: controls.tidy(plan))
        await guard.in_time(asyncio.wrap_future(done), _PATIENCE)


def _described(plan: Plan) -> web.Response:
    return web.json_response({key: getattr(plan, key) for key in _TOLD})
