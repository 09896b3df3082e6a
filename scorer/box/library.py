"""What the menu can offer from earlier evenings."""

from datetime import datetime

from babel.dates import format_skeleton

from scorer.core.rules import Rules
from scorer.core.words import language
from scorer.menu.host import Unfinished
from scorer.store.games.archive import Archive
from scorer.store.state_dir import StateDir

_MOST_NAMES = 20
_RECENT_GAMES = 40


class Library:
    """Names, rule sheets and unfinished games. It only reads, so any thread may use it."""

    def __init__(
        self, state: StateDir, house_rules: Rules | None, usual_names: tuple[str, ...]
    ) -> None:
        self.archive = Archive(state.games)
        self.house_rules = house_rules
        self._state, self._usual_names = state, usual_names

    def known_names(self) -> list[str]:
        past = [name for game in self.archive.summaries(_RECENT_GAMES) for name in game.scores]
        return list(dict.fromkeys([*past, *self._usual_names]))[:_MOST_NAMES]

    def regulars(self) -> list[str]:
        """Everyone whom the settings or a stored game name."""
        games = self.archive.summaries()
        past = (name for game in games for name in game.scores | game.departed)
        return list(dict.fromkeys([*self._usual_names, *past]))

    def saved_sheets(self) -> list[Rules]:
        return list(self._state.sheets().values())

    def unfinished_games(self) -> list[Unfinished]:
        games = self.archive.unfinished()
        return [Unfinished(game.id, _day(game.started), game.scores) for game in games]


def _day(seconds: float) -> str:
    return format_skeleton("MMMd", datetime.fromtimestamp(seconds), locale=language().locale)
