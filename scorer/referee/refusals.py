"""Why the box will not go on."""

from dataclasses import dataclass

from scorer.core.parsing import Faces
from scorer.core.state import State


@dataclass(frozen=True)
class IllegalKeep:
    dice: Faces
    state: State


@dataclass(frozen=True)
class TooManyDice:
    """More were thrown than had been picked up."""

    thrown: int
    stayed: int


@dataclass(frozen=True)
class WrongCount:
    seen: int
    legal: tuple[int, ...]


@dataclass(frozen=True)
class TooLittle:
    least: int


@dataclass(frozen=True)
class MustRollHotDice:
    pass


@dataclass(frozen=True)
class NothingToBank:
    pass


@dataclass(frozen=True)
class NothingThrown:
    pass


@dataclass(frozen=True)
class NeedsRoll:
    """Dice that nobody saw in flight do not count until Roll is pressed."""


Misfit = IllegalKeep | TooManyDice | WrongCount
Refusal = Misfit | TooLittle | MustRollHotDice | NothingToBank | NothingThrown | NeedsRoll
