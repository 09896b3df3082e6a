"""When two names are the same: for players, for their records and for saved rule sheets."""

import unicodedata
from collections.abc import Iterable
from functools import lru_cache

# What draws nothing, besides format characters: fillers, variation selectors, a blank in Braille.
_UNSEEN = {
    *map(ord, "\u034f\u115f\u1160\u17b4\u17b5\u2800"),
    *range(0x180B, 0x1810),
    *range(0xFE00, 0xFE10),
    *range(0xE0100, 0xE01F0),
}
_APOSTROPHES = str.maketrans("\u2018\u2019\u02bc", "'''")  # a phone curls what a keyboard does not


@lru_cache(maxsize=256)
def key(name: str) -> str:
    """Equal for names that differ only in letter case, spacing, or what cannot be seen."""
    letters = unicodedata.normalize("NFKD", name).translate(_APOSTROPHES)
    seen = (c for c in letters if ord(c) not in _UNSEEN and unicodedata.category(c) != "Cf")
    return " ".join(unicodedata.normalize("NFKC", "".join(seen).casefold()).split())


def find(name: str, among: Iterable[str]) -> str | None:
    """How `among` spells this name, if it holds it."""
    same = [other for other in among if key(other) == key(name)]
    return name if name in same else next(iter(same), None)


def distinct(names: Iterable[str]) -> list[str]:
    """Each name once, as it is first spelled."""
    first: dict[str, str] = {}
    for name in names:
        first.setdefault(key(name), name)
    return list(first.values())
