"""What makes a seat a computer's. How it plays is in `scorer.opponent`."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum

from scorer.core import names, parsing
from scorer.core.errors import InvalidInput
from scorer.core.words import tr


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


def computers_from(
    levels: Iterable[tuple[str, object]], players: Sequence[str], real_dice: bool = False
) -> dict[str, Computer]:
    """From names and levels as they were typed, by the names that the players have."""
    computers, players = {}, list(map(parsing.player_name, players))
    for typed, level in levels:
        if not (name := names.find(typed, players)):
            raise InvalidInput(tr("{name} is not one of the players", name=parsing.shown(typed)))
        computers[name] = Computer(level_from(level), real_dice)
    return computers
