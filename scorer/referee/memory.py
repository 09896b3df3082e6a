"""What the referee must not forget in a restart: throws not yet scored, and how the dice lay."""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto

from scorer.core.events import Event
from scorer.core.parsing import Faces
from scorer.referee.seats import Seats
from vision.infer.reports import Side
from vision.read.reading import Doubt


class Button(StrEnum):
    ROLL = "roll"
    BANK = "bank"


class Evidence(Enum):
    """Why some dice are taken for a throw."""

    FLIGHT = auto()  # they were seen in flight, or a player has vouched for them
    UNCOVERED = auto()  # they came from under a cup
    PLACED = auto()  # a hand put them down
    TOSSED = auto()  # they flew, but seem only to have been handed on
    UNSURE = auto()  # more seemed to fly than landed, or some of them came by hand
    FOUND = auto()  # they lay there when sight returned
    LATE = auto()  # some of them came well after the rest had been scored
    MISSED = auto()  # they were swept up unread; any faces are a glimpse
    UNREAD = auto()  # missed, and a player has said that it was no farkle
    UNSEEN = auto()  # the camera was blind, so nobody knows whether there was a throw
    ENTERED = auto()  # a player typed the faces in
    EARLY = auto()  # they came while a computer was playing
    LEFT_LYING = auto()  # no throw: the roll before seems meant to be banked


HANDED_OVER = (Evidence.PLACED, Evidence.TOSSED)  # between turns, forgotten once they are picked up


@dataclass(frozen=True)
class PendingThrow:
    """Dice that have yet to be scored, with what is known of the keep that came before them."""

    faces: Faces
    evidence: Evidence = Evidence.FLIGHT
    doubts: tuple[tuple[int, Doubt], ...] = ()  # a face, and why it cannot be trusted
    stayed: Faces = ()  # the dice of the roll before that never left the tray
    shown: tuple[Faces, ...] = ()  # what that roll's dice were sorted into, the earliest first
    pressed: Button | None = None  # since that roll, or over these dice
    late: Faces = ()  # if any, the other faces are the game's last roll, already scored
    overdue: bool = False  # it may wait no longer to be asked about
    lying: Faces = ()  # if it was found: every die in the tray then
    arm: Side | None = None
    weighed: bool = False  # it is settled, in this history, whether the dice were only handed on


@dataclass(frozen=True)
class Rival:
    """One of several ways in which the game may have gone on."""

    agreed: int  # how many events it shares with the game that is stored
    events: tuple[Event, ...]  # its own, after those
    cost: float
    memory: "Memory"


@dataclass(frozen=True)
class Memory:
    throws: tuple[PendingThrow, ...] = ()  # the oldest first
    lying: Faces = ()  # every die in the tray
    stayed: Faces = ()  # those of them that belong to the newest throw
    shown: tuple[Faces, ...] = ()  # what the newest throw's dice have been sorted into
    selected: Faces = ()  # the keep on the display, unless it is simply the highest
    chosen: bool = False  # whether that keep was chosen by button, and not with the dice
    armed: bool = False  # whether Roll has been pressed for the next throw
    entered: bool = False  # a roll has been entered that the camera did not see
    seats: Seats = Seats()  # noqa: RUF009 (immutable)
    rivals: tuple[Rival, ...] = ()  # the likeliest first; none, or more than one
