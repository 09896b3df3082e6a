"""Reads TOML as people type it. Valid TOML is taken as it is; only what fails is mended."""

import json
import re
import tomllib
from collections.abc import Callable
from pathlib import Path
from typing import Any

from scorer.core import parsing
from scorer.core.errors import InvalidInput
from scorer.store.files.textfile import read_text

MAX_TOML_BYTES = 64 * 1024
# A line, together with the further lines of any long string that it opens.
_LINE = re.compile(r"""^(?:.*?(\"{3}|'{3})(?s:.*?)\1)?.*""", re.MULTILINE)
_SURROUNDINGS = ("{}", "{}\n]", "list = [{}\n]", "list = [{}")  # a list may take several lines
_OPENERS = tuple("[{\"'\u201c\u201d\u2018\u2019")
_KEY = re.compile(r"\s*([A-Za-z][\w.\s-]*)=\s*")
_QUOTED = re.compile(
    r"""(?: ["\u201c\u201d](.{0,500}?)["\u201c\u201d] | ['\u2018\u2019](.{0,500}?)['\u2018\u2019] )
        (?= \s*(?:[,\]}=\#.]|$) )""",
    re.VERBOSE,
)


def read_toml(
    path: Path, version: int = 1, decimals: Callable[[str], object] = float
) -> dict[str, Any]:
    """The file's table, less its optional `version` key."""
    text = read_text(path, MAX_TOML_BYTES)
    try:
        table = _lowered(tomllib.loads(_without_slips(text), parse_float=decimals))
        if parsing.whole_number("version", table.pop("version", version), 1, 999) > version:
            raise InvalidInput("written for a newer release; upgrade farkle-scorer")
    except (ValueError, RecursionError) as error:
        raise InvalidInput(f"{path}: {error}") from None
    return table


def _without_slips(text: str) -> str:
    return text if _is_toml(text) else _LINE.sub(lambda line: _unless_sound(line[0]), text)


def _unless_sound(line: str) -> str:
    mended = _mended(line)
    sound = mended == line or any(_is_toml(around.format(line)) for around in _SURROUNDINGS)
    return line if sound else mended


def _is_toml(text: str) -> bool:
    try:
        tomllib.loads(text)
    except tomllib.TOMLDecodeError:
        return False
    return True


def _mended(line: str) -> str:
    """Joins a key's words, quotes a value such as 10,000, and straightens curly quotes."""
    key, value = "", re.sub("[\u00a0\u202f]", " ", line)
    if found := _KEY.match(value):
        key = ".".join("_".join(part.split()) for part in found[1].split(".")) + " = "
        value = value[found.end() :]
        if not value.startswith(_OPENERS):
            bare = value.partition("#")[0].strip()
            return key + _as_value(bare, bare)
    return key + _QUOTED.sub(lambda piece: _as_value(piece[0], piece[1] or piece[2] or ""), value)


def _as_value(typed: str, text: str) -> str:
    return typed if _is_toml(f"key = {typed}") else json.dumps(text, ensure_ascii=False)


def _lowered(table: dict[str, Any]) -> dict[str, Any]:
    result: dict[str, Any] = {}
    for key, value in table.items():
        name = re.sub(r"[\s-]+", "_", key.strip().lower())
        if name in result:
            raise InvalidInput(f"{name} is set twice")
        result[name] = _lowered(value) if isinstance(value, dict) else value
    return result
