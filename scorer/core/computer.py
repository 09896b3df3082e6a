"""What makes a seat a computer's. How it plays is in `scorer.opponent`."""

from dataclasses import dataclass
from enum import StrEnum

from scorer.core import parsing


class Level(StrEnum):
    CASUAL = "casual"
    STEADY = "steady"
    EXPERT = "expert"


@dataclass(frozen=True)
class Computer:
    level: Level
    real_dice: bool = False  # a person throws for it; otherwise its dice are drawn


def level_from(word: object) -> Level:
    return Level(parsing.one_of("level", word, list(Level)))
