"""What scripted play is made of: stretches of time to film, presses, and the truth about both."""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import StrEnum

from scorer.lab.seats import Sitter
from scorer.lab.tray import Layout
from scorer.store.recordings.recording import Press
from vision.infer.reports import Report
from vision.lab.render.arm import Arm


@dataclass(frozen=True)
class Instant:
    """All that a camera could see at one instant, in die edges."""

    dice: Layout
    arm: Arm | None = None
    light: float = 1.0
    shift: float = 0.0  # of the whole view, to the right
    neighbour: Arm | None = None  # a second hand
    in_palm: Layout = field(default_factory=dict)  # dice that lie on the hand


@dataclass(frozen=True)
class Stretch:
    """From `t` to `end`. A camera may look at any instant, so play has no frame rate."""

    t: float
    end: float
    at: Callable[[float], Instant]  # by seconds since `t`
    thud: bool = False  # dice land, which may shake the camera
    grab: bool = False  # dice are gathered, which may drag a light tray


class NoRoll(StrEnum):
    """Why some dice that were thrown are no roll of the game."""

    TOSS = "toss"  # back into the tray, for the next player
    AFTERTHOUGHT = "afterthought"  # after banking, just to see
    FUMBLE = "fumble"  # a die slipped out of the hand before the throw
    SPOILED = "spoiled"  # a die leaned or left the tray, and all are thrown again


@dataclass(frozen=True)
class TrueReport:
    """What a faultless tracker would report, and when."""

    t: float
    report: Report
    by: Sitter | None = None  # whose hand was last in the tray
    no_roll: NoRoll | None = None  # said of a `Thrown` or a `Missed`


@dataclass(frozen=True)
class Restart:
    """The power is cut, and comes back."""

    t: float


Cue = Stretch | TrueReport | Press | Restart
