"""Small pieces of sentences."""

import re
from collections.abc import Iterable, Sequence

from babel.lists import format_list

from scorer.core.words import again, language, phrase, tr, trn

FACES = "\u2680\u2681\u2682\u2683\u2684\u2685"  # screens and pages draw these as dice


def spaced(dice: Iterable[int]) -> str:
    return " ".join(map(str, dice))


def as_dice(dice: Iterable[int]) -> str:
    return "".join(FACES[face - 1] for face in dice)


def in_digits(text: str) -> str:
    """For a voice, or anything else that cannot draw dice."""
    return re.sub(f"[{FACES}]+", lambda run: spaced(FACES.index(die) + 1 for die in run[0]), text)


def dice_count(count: int) -> str:
    return trn("{count} die", "{count} dice", count)


def either(values: Iterable[object]) -> str:
    return format_list(list(map(str, values)), "or", language().locale)


def all_of(values: Iterable[object]) -> str:
    return format_list(list(map(str, values)), locale=language().locale)


def outcome(winner: str, tied: Sequence[str] = (), drawn: bool = False) -> str:
    """How a game ended, from those three of its `State`."""
    if drawn:
        return tr("Nobody scored, so nobody wins")
    if tied:
        sentence = phrase("{names} tie, and {name} wins by getting there first")
        return tr(sentence, names=all_of([winner, *tied]), name=winner)
    return tr("{name} wins", name=winner)


def labelled(label: str, value: object) -> str:
    return tr("{label}: {value}", label=label, value=value)


def capitalised(text: str) -> str:
    text = again(text)
    return text[:1].upper() + text[1:]


def with_stop(sentence: str) -> str:
    return sentence if sentence.endswith((".", "!", "?", ":")) else f"{sentence}."


def sentences(*parts: str) -> str:
    """Those that are not empty, with a stop between each and the next."""
    said = [again(part) for part in parts if part]
    return " ".join([*map(with_stop, said[:-1]), *said[-1:]])
