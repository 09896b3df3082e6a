"""What the box does when it has been left alone."""

import os
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from pathlib import Path

from babel.dates import format_timedelta

from hardware.machine import is_pi
from scorer.box.scorekeeper import Scorekeeper
from scorer.core.renaming import renamed
from scorer.core.rules import Rules
from scorer.core.seating import MAX_PLAYERS
from scorer.core.words import ENGLISH, language, speaking, tr
from scorer.menu.console import PATIENCE
from scorer.menu.pages import Page
from scorer.menu.players import unnamed

# Seconds since the game last changed.
_OFFER_AFTER = 3 * 3600
_PUBLIC_OFFER_AFTER = 600
_PUBLIC_GIVE_UP_AFTER = 1800
_PUBLIC_WIN_SHOWN_FOR = 120
_MOST_NAMES = 3
_SYNCHRONISED = Path("/run/systemd/timesync/synchronized")
_IS_PI = is_pi()


def trusted_date() -> float | None:
    """A Pi has no clock that runs while it is off. It is right only once a network has set it."""
    return None if _IS_PI and not _SYNCHRONISED.exists() else time.time()


class LastPlayed:
    """When the game last changed, by the box's own clock and by a calendar that may be wrong.

    `calendar` gives the date in seconds, or None while it is in doubt. The date outlasts a restart
    as the time of the empty file `stamp`, or 0 if it was in doubt.
    """

    def __init__(self, stamp: Path, calendar: Callable[[], float | None], now: float) -> None:
        self._stamp, self._calendar, self._at = stamp, calendar, now
        try:
            self._date, self._restarted = stamp.stat().st_mtime or None, True
        except OSError:
            self._date, self._restarted = calendar(), False

    def note(self, now: float) -> None:
        self._at, self._date, self._restarted = now, self._calendar(), False
        with suppress(OSError):  # the display already warns of a disk that cannot be written
            self._stamp.touch()
            os.utime(self._stamp, (self._date or 0, self._date or 0))

    def at_least(self, now: float) -> float:
        """The seconds that are sure to have passed. The box's clock stops while a laptop sleeps."""
        return max(now - self._at, self._by_calendar() or 0)

    @property
    def unknown(self) -> bool:
        """It has been switched off since, and nothing says for how long."""
        return self._restarted and self._by_calendar() is None

    def _by_calendar(self) -> float | None:
        today = self._calendar()
        return today - self._date if today and self._date and today >= self._date else None


class Attendant:
    """Offers a new game or the old one. In public it also clears the table, and invites."""

    def __init__(self, keeper: Scorekeeper, rules: Rules, last_played: LastPlayed) -> None:
        self._keeper, self._rules, self._last_played = keeper, rules, last_played
        self._history = keeper.referee.history
        self._now, self._language = 0.0, ENGLISH
        self._page_since: float | None = None
        if keeper.lock and not (self._history.events or self._is_clear):
            self._clear()

    def follow(self, now: float) -> None:
        """Called on every pass of the loop."""
        console, self._now = self._keeper.console, now
        if language() is not self._language:
            self._translate_unnamed_players()
        if self._keeper.referee.history is not self._history:
            self._history = self._keeper.referee.history
            self._last_played.note(now)
        if self._keeper.lock:
            self._close_a_page_that_is_left_open(now)
        left_alone = not console.page and now >= console.touched_at + PATIENCE
        console.standby = self._standby(self._last_played.at_least(now)) if left_alone else None

    def _standby(self, idle: float) -> Page | None:
        limit = _OFFER_AFTER
        if self._keeper.lock:
            over = _PUBLIC_WIN_SHOWN_FOR if self._history.state.winner else _PUBLIC_GIVE_UP_AFTER
            if idle >= over and not self._is_clear:
                self._clear()
            if self._is_clear:
                return self._invitation()
            limit = _PUBLIC_OFFER_AFTER
        return self._offer(idle) if idle >= limit or self._last_played.unknown else None

    def _offer(self, idle: float) -> Page:
        game = self._history.state
        title = tr("The last game")
        if not self._last_played.unknown:
            ago = format_timedelta(
                timedelta(seconds=-idle), add_direction=True, locale=language().locale
            )
            title = tr("Played {ago}", ago=ago)
        names = [player.name for player in game.players]
        if len(names) > _MOST_NAMES + 1:
            names[_MOST_NAMES:] = [f"+{len(names) - _MOST_NAMES}"]
        old = tr("Scores") if game.winner else tr("Carry on")
        items = (tr("New game"), self._new_game), (old, self._carry_on)
        return Page(title, items, prompt=True, text=", ".join(names))

    def _invitation(self) -> Page:
        items = ((tr("Play"), self._new_game),) * 2
        text = tr("Fancy a game? Press a button")
        return Page("Farkle", items, prompt=True, text=text, dice=(1, 2, 3, 4, 5, 6))

    def _new_game(self) -> Page:
        return self._keeper.console.menu.new_game.page(sure=True)

    def _carry_on(self) -> None:
        self._last_played.note(self._now)

    def _clear(self) -> None:
        self._keeper.new_game(unnamed(2), self._rules)
        self._history = self._keeper.referee.history

    @property
    def _is_clear(self) -> bool:
        history, game = self._history, self._history.state
        untouched = not (history.events or history.undone or any(p.computer for p in game.players))
        return untouched and list(game.scores) == unnamed(2) and game.rules == self._rules

    def _translate_unnamed_players(self) -> None:
        """The first game is made before anyone has chosen a language."""
        with speaking(self._language):
            old = unnamed(MAX_PLAYERS)
        self._language, history = language(), self._keeper.referee.history
        if not (history.events or history.undone) and set(history.state.scores) <= set(old):
            new = dict(zip(old, unnamed(MAX_PLAYERS), strict=True))
            self._keeper.referee.begin(renamed(history, new))

    def _close_a_page_that_is_left_open(self, now: float) -> None:
        """The menu closes by itself, but a notice or set-up would wait for ever."""
        console = self._keeper.console
        if not console.page or self._page_since is None:
            self._page_since = now
        elif now >= max(self._page_since, console.touched_at) + _PUBLIC_OFFER_AFTER:
            console.close()
