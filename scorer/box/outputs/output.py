"""What the panel, the buzzer, the voice and the pages have in common."""

from dataclasses import dataclass, field
from typing import Protocol

from scorer.view.wording import Call
from scorer.web.snapshot import Snapshot


@dataclass(frozen=True)
class Moment:
    """The table after one pass of the loop. It has been saved by the time an output sees it."""

    now: float
    snapshot: Snapshot
    calls: tuple[Call, ...] = ()  # what has happened since the last moment
    touched: bool = False  # a button or a die has moved since then


class Output(Protocol):
    """One way of telling the players what is going on. It never changes the game."""

    @property
    def warning(self) -> str:
        """What is wrong with this output, for the others to show. Usually empty."""

    def present(self, moment: Moment) -> None:
        """Called several times a second on the table's thread, so it must not wait."""


@dataclass
class Transcript:
    """An output that only keeps the calls."""

    calls: list[Call] = field(default_factory=list)
    warning: str = ""

    def present(self, moment: Moment) -> None:
        self.calls += moment.calls
