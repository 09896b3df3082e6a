"""Keeps listening pages up to date, without letting a slow one hold up the rest."""

import asyncio
from collections import Counter, deque
from collections.abc import Callable, Iterable
from contextlib import suppress

from aiohttp import web

from scorer.core.words import tr
from scorer.web import guard

HEARTBEAT = 2.0  # seconds between writes when there is no news; finds out that a page has gone
_MOST_CALLS = 64  # that may wait for one listener

Compose = Callable[[list[str]], str]  # from the calls since the last write, the text to write


class Streams:
    """The open streams. Each is woken by news, and writes what is the latest by then."""

    def __init__(self) -> None:
        self._listeners: dict[asyncio.Event, deque[str]] = {}
        self._open: Counter[bool] = Counter()  # by whether they are paired

    def wake(self, calls: Iterable[str] = ()) -> None:
        calls = tuple(calls)
        for news, waiting in self._listeners.items():
            waiting.extend(calls)
            news.set()

    async def serve(
        self, request: web.Request, kind: str, compose: Compose, paired: bool
    ) -> web.StreamResponse:
        """Paired listeners are counted apart, so that no crowd of watchers keeps them out."""
        if self._open[paired] >= guard.MAX_STREAMS:
            raise guard.Denied(
                503, tr("already serving the limit of {most} pages", most=guard.MAX_STREAMS)
            )
        text, news = compose([]), asyncio.Event()
        response = web.StreamResponse(headers={"Content-Type": kind})
        waiting = self._listeners[news] = deque(maxlen=_MOST_CALLS)
        self._open[paired] += 1
        try:
            await response.prepare(request)
            while True:
                await asyncio.wait_for(response.write(text.encode()), guard.PATIENCE)
                with suppress(TimeoutError):
                    await asyncio.wait_for(news.wait(), HEARTBEAT)
                news.clear()
                text = compose(list(waiting))
                waiting.clear()
        except (TimeoutError, ConnectionError):
            if request.transport:
                request.transport.abort()
        finally:
            del self._listeners[news]
            self._open[paired] -= 1
        return response


def server_sent(messages: Iterable[str]) -> str:
    """As server-sent events. With none, a comment, which listeners ignore."""
    return "".join(f"data: {message}\n\n" for message in messages) or ":\n\n"
