"""Runs aiohttp on a thread of its own, so that no client can delay the table."""

import asyncio
import socket
import ssl
import threading
from collections.abc import Collection, Iterable, Sequence
from ipaddress import IPv4Address
from pathlib import Path

from aiohttp import web
from aiohttp.typedefs import Handler

from scorer.core.errors import FarkleError
from scorer.core.words import speaking, tr
from scorer.view.wording import Call
from scorer.web import guard
from scorer.web.addresses import own_addresses
from scorer.web.api import Api
from scorer.web.sites import Sites
from scorer.web.snapshot import Snapshot

_SILENT_FOR = 15.0  # seconds that a connection may go between requests


class WebServer:
    """Serves `routes` until it is stopped. Its methods are for the table's thread.

    It also answers to the names in `hosts`, and lets the pages of `origins` read the scores.
    """

    def __init__(
        self,
        api: Api,
        routes: Iterable[web.AbstractRouteDef],
        address: str,
        port: int,
        hosts: Collection[str] = (),
        origins: Collection[str] = (),
    ) -> None:
        sites = Sites(hosts, origins)
        try:
            listener = socket.create_server((address, port), backlog=guard.MAX_CONNECTIONS)
        except OSError as error:
            cause = (error.strerror or str(error)).partition(" (")[0]
            raise FarkleError(
                tr(
                    "cannot serve on {address} port {port}: {cause}",
                    address=address,
                    port=str(port),
                    cause=cause,
                )
            ) from None
        self._api, self._address, self.port = api, address, listener.getsockname()[1]
        self.secure_port: int | None = None
        self._ready = asyncio.Event()
        self._listening: list[asyncio.Server] = []
        self._app = web.Application(middlewares=[self._heard, guard.guard])
        self._app[guard.SITES] = sites
        self._silent: set[web.RequestHandler] = set()
        self._busy: set[web.RequestHandler] = set()
        self._app.on_response_prepare.append(guard.add_headers)
        self._app.add_routes(routes)
        self._loop, self._stop = asyncio.new_event_loop(), asyncio.Event()
        self._thread = threading.Thread(target=self._run, args=[listener], name="web", daemon=True)
        self._thread.start()

    def publish(self, snapshot: Snapshot) -> None:
        self._loop.call_soon_threadsafe(self._api.publish, snapshot)

    def announce(self, calls: Sequence[Call]) -> None:
        self._loop.call_soon_threadsafe(self._api.announce, calls)

    def beat(self) -> None:
        self._api.beat()

    def set_secret(self, secret: str) -> None:
        self._api.secret = secret

    def addresses(self) -> list[str]:
        """Where a phone might reach it, the likeliest first."""
        return list(map(str, own_addresses())) if self._address == "0.0.0.0" else [self._address]

    def url(self) -> str | None:
        return next((f"http://{address}:{self.port}/" for address in self.addresses()), None)

    def serve_securely(self, certificate: Path) -> None:
        """Serves the same over HTTPS too: on the next port, or if that is taken on any."""
        from scorer.web.certificate import tls_context  # only a phone as the camera needs it

        if self.secure_port:
            return
        try:
            context = tls_context(certificate, [IPv4Address("127.0.0.1"), *own_addresses()])
        except OSError as error:
            problem = tr("cannot store the box's certificate: {cause}", cause=error.strerror)
            raise FarkleError(problem) from None
        try:
            listener = socket.create_server((self._address, self.port + 1))
        except (OSError, OverflowError):
            listener = socket.create_server((self._address, 0))
        self.secure_port = listener.getsockname()[1]
        asyncio.run_coroutine_threadsafe(self._listen(listener, context), self._loop)

    def stop(self) -> None:
        self._loop.call_soon_threadsafe(self._stop.set)
        self._thread.join(2)
        self._api.close()

    def _run(self, listener: socket.socket) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._serve(listener))

    async def _serve(self, listener: socket.socket) -> None:
        runner = web.AppRunner(
            self._app,
            access_log=None,
            handler_cancellation=True,
            shutdown_timeout=0.1,
            keepalive_timeout=_SILENT_FOR,
        )
        await runner.setup()
        assert runner.server
        self._handlers = runner.server
        self._ready.set()
        await self._listen(listener)
        await self._stop.wait()
        for server in self._listening:
            server.close()
        await runner.cleanup()

    async def _listen(self, listener: socket.socket, tls: ssl.SSLContext | None = None) -> None:
        await self._ready.wait()
        patience = guard.PATIENCE if tls else None
        server = await self._loop.create_server(
            self._admit, sock=listener, ssl=tls, ssl_handshake_timeout=patience
        )
        self._listening.append(server)

    @property
    def connections(self) -> list[web.RequestHandler]:
        return self._handlers.connections

    def _admit(self) -> asyncio.BaseProtocol:
        """A browser leaves several connections open after loading a page. Those make room."""
        still_open = [each for each in self.connections if each.transport]
        if len(still_open) >= guard.MAX_CONNECTIONS:
            idle = [each for each in still_open if each not in self._busy]
            if not idle:
                return _TurnedAway()
            idle[0].force_close()
        connection = self._handlers()
        self._silent.add(connection)
        self._loop.call_later(guard.PATIENCE, self._drop_if_silent, connection)
        return connection

    def _drop_if_silent(self, connection: web.RequestHandler) -> None:
        """aiohttp would wait for ever for a first request."""
        if connection in self._silent:
            self._silent.discard(connection)
            connection.force_close()

    @web.middleware
    async def _heard(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        self._silent.discard(request.protocol)
        self._busy.add(request.protocol)
        try:
            with speaking(self._api.language):
                return await handler(request)
        finally:
            self._busy.discard(request.protocol)


class _TurnedAway(asyncio.Protocol):
    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        transport.close()
