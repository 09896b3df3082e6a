"""What scripted play is made of: stretches of time to film, presses, and the truth about both."""

from collections.abc import Callable
from dataclasses import dataclass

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


@dataclass(frozen=True)
class Stretch:
    """From `t` to `end`. A camera may look at any instant, so play has no frame rate."""

    t: float
    end: float
    at: Callable[[float], Instant]  # by seconds since `t`


@dataclass(frozen=True)
class TrueReport:
    """What a faultless tracker would report, and when."""

    t: float
    report: Report


@dataclass(frozen=True)
class Restart:
    """The power is cut, and comes back."""

    t: float


Cue = Stretch | TrueReport | Press | Restart
