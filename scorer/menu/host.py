"""What the menu needs from the box around it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

from scorer.core.computer import Computer
from scorer.core.rules import Rules
from scorer.menu.lock import Lock
from scorer.menu.pages import Item


@dataclass(frozen=True)
class Unfinished:
    """A stored game that has no winner yet."""

    id: int
    day: str  # when it was played, short enough for a menu line: "24 Dec"
    scores: Mapping[str, int]  # by name, in seat order


class Host(Protocol):
    """A FarkleError from any of these is shown to the player."""

    @property
    def lock(self) -> Lock | None:
        """On the owner's pages, if the box stands in public."""

    def new_game(
        self, names: Sequence[str], rules: Rules, computers: Mapping[str, Computer]
    ) -> None: ...

    def known_names(self) -> Sequence[str]:
        """People who have played before, the most recent first. In public, nobody."""

    def sheets(self) -> Sequence[Rules]:
        """The house rules and the saved sheets, without the presets."""

    def unfinished_games(self) -> Sequence[Unfinished]:
        """All but the one in play, the most recent first."""

    def resume_game(self, game_id: int) -> None: ...

    def menu_items(self) -> list[Item]:
        """The box's own items, which in public are the owner's."""
