"""What the reader reports. Positions and sizes are in the image's pixels."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum

# Which way in the picture a face's normal points; its length is the angle from the line of sight.
Tilt = tuple[float, float]
# The tilt that a die lying flat on the floor shows at a pixel.
Flat = Callable[[float, float], Tilt]


class Doubt(StrEnum):
    """Why a die should not be scored without asking."""

    UNCLEAR = "unclear"
    COCKED = "cocked"
    STACKED = "stacked"
    CUT = "cut"
    COVERED = "covered"
    SYMBOL = "symbol"  # a logo, and what it counts as is not known


class Trouble(StrEnum):
    """Why a whole picture cannot be trusted."""

    DARK = "dark"
    BLOWN = "blown"
    BLURRED = "blurred"


@dataclass(frozen=True)
class Die:
    """One die, by the centre and the edge of its top face."""

    face: int
    x: float
    y: float
    size: float
    confidence: float = 1.0
    runner_up: int = 0  # the next most likely face; 0 if unknown
    doubt: Doubt | None = None
    symbol: bool = False  # the top face bears a logo in place of pips
    tilt: Tilt = (0.0, 0.0)  # of the top face, in radians
    # The chance that this is no die, then of each face from 1 to 6. Left out, `face` is certain.
    chances: tuple[float, ...] = ()

    def __post_init__(self) -> None:
        if not self.chances:
            object.__setattr__(self, "chances", tuple(float(n == self.face) for n in range(7)))


@dataclass(frozen=True)
class Spot:
    """A place that may hold a die; `score` is the finder's belief in it, from 0 to 1."""

    x: float
    y: float
    size: float
    score: float


@dataclass(frozen=True)
class Reading:
    """All that was seen in one picture."""

    dice: tuple[Die, ...] = ()
    strays: tuple[Die, ...] = ()  # die-like things that could not be read
    trouble: Trouble | None = None

    @property
    def sure(self) -> bool:
        return not (self.trouble or self.strays or any(die.doubt for die in self.dice))

    @property
    def logos(self) -> tuple[Die, ...]:
        """The strays that are dice with a logo on top. Their `face` is only a guess."""
        return tuple(die for die in self.strays if die.doubt == Doubt.SYMBOL)

    @property
    def faces(self) -> tuple[int, ...]:
        return tuple(sorted(die.face for die in self.dice))
