"""Reads TOML as people type it. Valid TOML is taken as it is; only what fails is mended."""

import json
import re
import tomllib
from collections.abc import Callable
from pathlib import Path
from typing import Any

from scorer.core import parsing
from scorer.core.errors import InvalidInput
from scorer.store.textfile import read_text

MAX_TOML_BYTES = 64 * 1024
_HARD_SPACES = "\u00a0\u202f"
_DOUBLE, _SINGLE = '"\u201c\u201d', "'\u2018\u2019"
_ENDS_VALUE = r"(?=[^\S\n]*(?:[,\]}=#.]|$))"
# Sound strings and comments are matched first, so that nothing inside them is taken for a slip.
# The bounds on length keep a line of nothing but quotes from taking quadratic time.
_PIECE = re.compile(
    rf"""
      (?P<sound> \"\"\"[\s\S]*?\"\"\" | '''[\s\S]*?''' | \#.*
        | "(?:[^"\\\n]|\\.){{0,500}}+"{_ENDS_VALUE} | '[^'\n]*+'{_ENDS_VALUE} )
    | ^[^\S\n]*+ (?P<key>[A-Za-z](?:[\w.-]|[^\S\n])*+) = [^\S\n]*+
        (?P<bare>(?![\[{{{_DOUBLE}{_SINGLE}])[^\#\n]*)?
    | [{_DOUBLE}] (?P<double>.{{0,200}}?) [{_DOUBLE}]{_ENDS_VALUE}
    | [{_SINGLE}] (?P<single>.{{0,200}}?) [{_SINGLE}]{_ENDS_VALUE}
    | [{_HARD_SPACES}]
    """,
    re.MULTILINE | re.VERBOSE,
)


def read_toml(
    path: Path, version: int = 1, decimals: Callable[[str], object] = float
) -> dict[str, Any]:
    """The file's table, less its optional `version` key."""
    text = read_text(path, MAX_TOML_BYTES)
    try:
        mended = text if _parses(text) else _PIECE.sub(_mended, text)
        table = _lowered(tomllib.loads(mended, parse_float=decimals))
        if parsing.whole_number("version", table.pop("version", version), 1, 999) > version:
            raise InvalidInput("written for a newer release; upgrade farkle-scorer")
    except (ValueError, RecursionError) as error:
        raise InvalidInput(f"{path}: {error}") from None
    return table


def _parses(text: str) -> bool:
    try:
        tomllib.loads(text)
    except tomllib.TOMLDecodeError:
        return False
    return True


def _mended(piece: re.Match[str]) -> str:
    """Straightens curly quotes, joins a key's words, and quotes a value such as 10,000."""
    if piece["sound"]:
        return piece["sound"]
    if piece["key"]:
        key = ".".join("_".join(part.split()) for part in piece["key"].split("."))
        if piece["bare"] is None:
            return f"{key} = "
        value = re.sub(f"[{_HARD_SPACES}]", " ", piece["bare"]).strip()
        return f"{key} = {value if _parses(f'key = {value}') else _quoted(value)}"
    if piece[0] in _HARD_SPACES:
        return " "
    return _quoted(piece["double"] or piece["single"] or "")


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def _lowered(table: dict[str, Any]) -> dict[str, Any]:
    result: dict[str, Any] = {}
    for key, value in table.items():
        name = re.sub(r"[\s-]+", "_", key.strip().lower())
        if name in result:
            raise InvalidInput(f"{name} is set twice")
        result[name] = _lowered(value) if isinstance(value, dict) else value
    return result
