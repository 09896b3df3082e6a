"""What the tracker reports: what a person watching the tray would say.

Reports come in the order in which things happened. `sure` is about the deed: it is false when the
tracker would not swear to how the dice came to be there. Doubt about a face is in the die.
"""

from dataclasses import dataclass
from enum import StrEnum

from vision.read.reading import Die


@dataclass(frozen=True)
class Tracked:
    id: int  # from 1; lasts through hiding, sliding and knocks. A thrown die gets a new one
    die: Die
    in_strip: bool = False


Dice = tuple[Tracked, ...]
Side = tuple[float, float]  # of the tray, as a unit vector from its centre


@dataclass(frozen=True)
class Thrown:
    """These dice were seen in flight, and have stopped. A late die is a report of its own."""

    dice: Dice
    sure: bool = True
    arm: Side | None = None  # where the thrower's arm came from, if that could be told
    ago: float = 0.0  # the seconds for which they have lain there already


@dataclass(frozen=True)
class Uncovered:
    """These dice appeared together from under something, such as an upturned cup."""

    dice: Dice
    sure: bool = True
    arm: Side | None = None
    ago: float = 0.0


@dataclass(frozen=True)
class Moved:
    """A hand slid or carried these dice within the tray. A face differs if it was turned over."""

    dice: Dice
    sure: bool = True


@dataclass(frozen=True)
class Lifted:
    """These dice have left the tray. It is reported before the throw that they come back in."""

    dice: Dice
    sure: bool = True


@dataclass(frozen=True)
class PutDown:
    """A hand brought these dice in. One that shows the face of a lifted die has that die's id."""

    dice: Dice
    sure: bool = True


@dataclass(frozen=True)
class Struck:
    """These dice were knocked, by a die or a bump. A face differs if it was knocked over."""

    dice: Dice
    sure: bool = True


@dataclass(frozen=True)
class Reread:
    """These dice, which were in doubt, have been seen better or have fallen flat."""

    dice: Dice


@dataclass(frozen=True)
class Missed:
    """Dice were seen in flight, and were swept up before they could be confirmed."""

    glimpse: tuple[int, ...] = ()  # their faces, if they were read once


@dataclass(frozen=True)
class Found:
    """Every die in the tray, at the start or after `Blind`. Nobody saw how they got there.

    A die that lies as it did before keeps its id.
    """

    dice: Dice


@dataclass(frozen=True)
class Settled:
    """Every die in the tray, once the hand has gone or paused. It ends a run of other reports."""

    dice: Dice


class Blindness(StrEnum):
    """Why there is no picture to be trusted."""

    DARK = "dark"
    BLURRED = "blurred"
    FROZEN = "frozen"
    LOST = "lost"  # the tray cannot be found in the picture
    OUT_OF_VIEW = "out_of_view"  # part of it is beyond the picture's edge
    MISSING = "missing"  # frames do not come, or come too late


@dataclass(frozen=True)
class Blind:
    """Anything may happen unseen from now until `Found`. It is repeated if the cause changes."""

    cause: Blindness
    lasted: float = 0.0  # seconds for which the picture had been bad before that came to light


class Stir(StrEnum):
    TUMBLING = "tumbling"  # always ended by Thrown, Missed, Settled or Blind
    BLINK = "blink"  # the picture is no good just now; ended by CLEAR or Blind
    CLEAR = "clear"  # it is good again, and too little was missed to hide a throw
    SHIFTED = "shifted"  # the whole view moved; the dice keep their ids


Deed = Thrown | Uncovered | Moved | Lifted | PutDown | Struck
Report = Deed | Reread | Missed | Found | Settled | Blind | Stir
