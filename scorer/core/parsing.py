"""Reads numbers, faces and names as people type them."""

import difflib
import re
import unicodedata
from collections.abc import Collection, Iterable

from scorer.core.errors import InvalidInput
from scorer.core.words import phrase, tr

Faces = tuple[int, ...]
MAX_NAME = 24
_GROUPED = re.compile(r"[+-]?(\d{1,12}|[1-9]\d{0,2}([,._'\u2019 ])\d{3}(\2\d{3}){0,2})", re.ASCII)
_SWITCHES = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_ADDRESS = re.compile(r"(?P<scheme>://)(?P<host>[^/?#\s]*)(?P<rest>\S*?)(?=['\"]?(?:\s|$))")


def shown(value: object) -> str:
    text = without_passwords(repr(value))
    return text if len(text) <= 40 else text[:37] + "..."


def without_passwords(text: str) -> str:
    """Cuts each address down to its host: cameras also take passwords in the path and query."""

    def host_only(address: re.Match[str]) -> str:
        unclear = "@" in address["rest"]  # a password may have a slash in it
        return address["scheme"] + ("..." if unclear else address["host"].rpartition("@")[2])

    return _ADDRESS.sub(host_only, text)


def whole_number(name: str, value: object, low: int, high: int) -> int:
    number = _number(value)
    if number is None or not low <= number <= high:
        raise InvalidInput(
            tr(
                "{name} must be a whole number from {low} to {high}, not {typed}",
                name=name,
                low=low,
                high=high,
                typed=shown(value),
            )
        )
    return number


def integer(name: str, value: object) -> int:
    number = _number(value)
    if number is None:
        raise InvalidInput(
            tr("{name} must be a whole number, not {typed}", name=name, typed=shown(value))
        )
    return number


def _number(value: object) -> int | None:
    if isinstance(value, str):
        text = unicodedata.normalize("NFKC", value).strip()
        return int(re.sub(r"[^\d-]", "", text)) if _GROUPED.fullmatch(text) else None
    return value if isinstance(value, int) and not isinstance(value, bool) else None


def switch(name: str, value: object) -> bool:
    try:
        return (_SWITCHES | {"1": True, "0": False})[str(value).strip().lower()]
    except KeyError:
        raise InvalidInput(
            tr("{name} must be true or false, not {typed}", name=name, typed=shown(value))
        ) from None


def one_of(what: str, value: object, valid: Collection[str]) -> str:
    """The valid word that `value` spells, whatever its letter case and separators."""
    spelled = {re.sub(r"[\s_-]+", "_", word): word for word in valid}
    typed = re.sub(r"[\s_-]+", "_", unicodedata.normalize("NFKC", str(value)).strip().lower())
    if typed in spelled:
        return spelled[typed]
    close = difflib.get_close_matches(typed[:60], spelled, 1)
    sentence = phrase("unknown {what} {typed}; valid: {choices}")
    if close:
        sentence = phrase("unknown {what} {typed} (did you mean {guess}?); valid: {choices}")
    guess = spelled[close[0]] if close else ""
    raise InvalidInput(
        tr(sentence, what=what, typed=shown(value), guess=guess, choices=", ".join(valid))
    )


def faces(dice: str | Iterable[int]) -> Faces:
    """Sorted faces, from numbers or from text such as 111534, 1-1-5 or 1,1,5."""
    if isinstance(dice, str):
        items: Iterable[object] = re.sub(r"[\s,;\-\u2013]", "", unicodedata.normalize("NFKC", dice))
    else:
        items = dice
    result: list[int] = []
    for item in items:
        if str(item) not in ("1", "2", "3", "4", "5", "6"):
            raise InvalidInput(tr("{typed} is not a face; faces are 1 to 6", typed=shown(item)))
        if len(result) == 6:
            raise InvalidInput(tr("too many dice; a roll has at most 6"))
        result.append(int(str(item)))
    if not result:
        raise InvalidInput(tr("no dice given; write faces 1 to 6, such as 111534"))
    return tuple(sorted(result))


def one_line(value: object) -> str:
    """Text with each run of spaces, line breaks and control characters made one space."""
    letters = (" " if unicodedata.category(c) in ("Cc", "Cs") else c for c in str(value))
    return " ".join(unicodedata.normalize("NFC", "".join(letters)).split())


def player_name(name: str) -> str:
    if not isinstance(name, str):
        raise InvalidInput(tr("a name must be text, not {typed}", typed=shown(name)))
    tidy = " ".join(unicodedata.normalize("NFC", name).split())
    if not 1 <= len(tidy) <= MAX_NAME:
        raise InvalidInput(
            tr("a name needs 1 to {most} characters, not {typed}", most=MAX_NAME, typed=shown(name))
        )
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in tidy):
        raise InvalidInput(tr("the name {typed} holds a control character", typed=shown(name)))
    return tidy
