"""What passes between the table's thread and the web server's."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future
from dataclasses import dataclass
from typing import Protocol

from PIL import Image

from scorer.coach.advice import Coach
from scorer.core.errors import FarkleError
from scorer.core.history import History
from scorer.core.rules import Rules
from scorer.store.journal import Archive
from scorer.table.referee import Referee
from scorer.table.view import View
from vision.arrays import Frame


class Stale(FarkleError):
    """The page that asked had not seen the latest move."""


@dataclass(frozen=True)
class Snapshot:
    revision: int
    game_id: int | None
    history: History
    view: View  # of the game, even while the menu is open
    warning: str
    screen: Image.Image | None
    spoken: str  # what the screen shows, in words


class Controls(Protocol):
    """To be used only inside `Table.change`."""

    @property
    def referee(self) -> Referee: ...
    def new_game(self, names: Sequence[str], rules: Rules) -> None: ...


class Table(Protocol):
    archive: Archive
    house_rules: Rules | None

    def change(
        self, revision: int | None, action: Callable[[Controls], None]
    ) -> "Future[None]": ...
    def camera_view(self) -> Frame | None: ...
    def coach_for(self, rules: Rules) -> Coach: ...


class Server(Protocol):
    port: int

    def publish(self, snapshot: Snapshot) -> None: ...
    def set_secret(self, secret: str) -> None: ...
    def url(self) -> str | None: ...
    def stop(self) -> None: ...
