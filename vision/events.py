"""What the watcher reports about the tray."""

from dataclasses import dataclass
from enum import StrEnum

from vision.reading import Die


class Change(StrEnum):
    STILL = "still"
    NEW = "new"
    MOVED = "moved"  # new here, and a die with this face has gone from elsewhere


@dataclass(frozen=True)
class Seen:
    id: int  # lasts for as long as the die lies untouched
    die: Die
    change: Change = Change.NEW
    tumbled: bool = False  # it came to this place with no hand on it
    in_strip: bool = False


@dataclass(frozen=True)
class Rest:
    """Everything has stopped, and the reading is confirmed."""

    dice: tuple[Seen, ...] = ()
    gone: tuple[Seen, ...] = ()
    anew: bool = False  # the watcher lost track, so these ids match no earlier ones
    missed: bool = False  # a throw was swept up before it could be confirmed
    glimpse: tuple[int, ...] = ()  # the faces of that throw, if they were read once

    @property
    def thrown(self) -> tuple[Seen, ...]:
        """The dice that have just arrived, if any of them tumbled."""
        arrived = tuple(s for s in self.dice if s.change != Change.STILL and not s.in_strip)
        return arrived if any(seen.tumbled for seen in arrived) else ()


class Stir(StrEnum):
    HAND = "hand"
    TUMBLING = "tumbling"
    DARK = "dark"
    SHIFTED = "shifted"


TrayEvent = Rest | Stir
