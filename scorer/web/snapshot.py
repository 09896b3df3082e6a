"""What passes between the table's thread and the web server's."""

from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future
from dataclasses import dataclass
from typing import Protocol

from scorer.coach.advice import Coach
from scorer.coach.solo import Review
from scorer.core.computer import Computer
from scorer.core.errors import FarkleError
from scorer.core.history import History
from scorer.core.rules import Rules
from scorer.core.words import ENGLISH, Language
from scorer.menu.console import Console
from scorer.referee.referee import Referee
from scorer.store.games.archive import Archive
from scorer.store.state_dir import StateDir
from scorer.store.tidying import Plan
from scorer.view.view import View
from scorer.view.wording import Call
from vision.arrays import Frame
from vision.calibrate.calibration import Box, Corners


class Stale(FarkleError):
    """The page that asked had not seen the latest move."""


@dataclass(frozen=True)
class Snapshot:
    """The table at one moment: all that another thread may read of it."""

    revision: int  # rises when the game or its open question changes
    game_id: int | None
    history: History
    view: View  # of the game, even while the menu is open
    warning: str
    shown: View  # what the display shows, or would show if there were one
    page_open: bool = False  # `shown` is a page of the menu or of set-up
    tray: Box | None = None  # None when there is no camera
    corners: Corners | None = None
    language: Language = ENGLISH
    by_hand: bool = False  # no camera sees the dice, so rolls must be entered
    counts: tuple[int, ...] = ()  # how many dice an entered roll may have, the likeliest first
    review: Review | None = None  # of a game alone, once it is ready


class Controls(Protocol):
    """The ways to change the table. To be used only inside `Table.change`."""

    @property
    def referee(self) -> Referee: ...
    @property
    def console(self) -> Console: ...
    def new_game(
        self, names: Sequence[str], rules: Rules, computers: Mapping[str, Computer] | None = None
    ) -> None: ...
    def resume_game(self, game_id: int) -> None: ...

    def press(self, button: str, held: bool) -> None:
        """A whole tap or hold of "roll" or "bank". It reaches the menu, if that is open."""

    def save_sheet(self, rules: Rules) -> None:
        """Stores the rules under `rules.name`."""

    def delete_sheet(self, name: str) -> None: ...

    def tidy(self, plan: Plan) -> None:
        """Changes the records, and the game on the table if that is one of them."""

    def set_tray(self, box: Box, corners: Corners | None = None) -> None: ...
    def set_language(self, code: str, unless_chosen: bool = False) -> None: ...

    def save_turn(self) -> None:
        """Does what Save last turn does in the menu."""


class SavedTurn(Protocol):
    @property
    def at(self) -> float: ...
    @property
    def scores(self) -> dict[str, int]: ...


class Table(Protocol):
    """What the server may ask of the box, from any thread. A refusal is a `FarkleError`."""

    @property
    def state(self) -> StateDir:
        """Only to be read."""

    @property
    def archive(self) -> Archive: ...

    @property
    def house_rules(self) -> Rules | None:
        """The sheet that the settings name, unless it is a preset."""

    def sheets(self) -> dict[str, Rules]:
        """The sheets that players have saved, by name."""

    def change(self, revision: int | None, action: Callable[[Controls], None]) -> "Future[None]":
        """Runs `action` on the table's thread, or fails with `Stale` if `revision` has passed.

        It is done once the result is saved and published. If cancelled in time, it never runs.
        """

    def camera_view(self) -> Frame | None:
        """The camera's whole picture, with the tray outlined."""

    def coach_for(self, rules: Rules) -> Coach: ...

    def saved_turn(self) -> SavedTurn | None: ...

    def report_zip(self) -> bytes:
        """The turn that was saved last, packed for a bug report."""


class Server(Protocol):
    """The web server, as the table's thread sees it. No call waits for a client."""

    port: int

    def publish(self, snapshot: Snapshot) -> None: ...
    def announce(self, calls: Sequence[Call]) -> None: ...

    def beat(self) -> None:
        """Called on every pass of the table's loop. Pages show a warning when it stops."""

    def set_secret(self, secret: str) -> None: ...
    def url(self) -> str | None: ...
    def stop(self) -> None: ...
