"""Reviews of games played alone, with the personal best from the stored games."""

import logging
import threading
from collections.abc import Iterator
from contextlib import suppress

from scorer.coach import solo
from scorer.core.errors import FarkleError
from scorer.core.history import History
from scorer.store.games.archive import Archive

_log = logging.getLogger(__name__)


def reviewed(history: History, game_id: int | None, archive: Archive) -> solo.Review | None:
    """None unless the game is one player's race. It may wait for a solve."""
    if not solo.is_alone(history.state):
        return None
    return solo.review(history, _others_alone(game_id, archive))


def _others_alone(game_id: int | None, archive: Archive) -> Iterator[History]:
    won_alone = [game.id for game in archive.summaries() if game.winner and len(game.scores) == 1]
    with archive.opened() as games:
        for other in (other for other in won_alone if other != game_id):
            with suppress(FarkleError):  # a damaged game is named wherever games are listed
                yield games.row(other).saved().history


class Reviews:
    """Has the review of the game on the table once it is ready, and never makes its caller wait."""

    def __init__(self, archive: Archive) -> None:
        self._archive = archive
        self._wanted: tuple[object, History | None] | None = None
        self._ready: tuple[object, solo.Review | None] = None, None

    def get(self, history: History, game_id: int | None) -> solo.Review | None:
        """It is made as the game begins, and again with its slips when it is over."""
        state = history.state
        if not solo.is_alone(state):
            return None
        game = game_id, state.rules, state.player.name
        wanted = game, history if state.winner else None
        if wanted != self._wanted:
            self._wanted = wanted
            threading.Thread(
                target=self._make, args=(history, game_id, wanted), daemon=True
            ).start()
        reviewed_game, review = self._ready
        return review if reviewed_game == game else None

    def _make(self, history: History, game_id: int | None, wanted: tuple[object, object]) -> None:
        try:
            review = reviewed(history, game_id, self._archive)
        except FarkleError as error:  # the display already warns of a file that cannot be read
            _log.warning("no personal best: %s", error)
            review = solo.review(history, ())
        if wanted == self._wanted:
            self._ready = wanted[0], review
