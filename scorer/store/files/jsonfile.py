"""Small JSON files, each an object with a `version`, and most with a `crc` of all the rest."""

import json
import shutil
import zlib
from pathlib import Path
from typing import Any

from scorer.core.errors import InvalidInput
from scorer.core.words import tr
from scorer.formats.notation import NewerRelease
from scorer.store.files.textfile import Readable, read_text, spare_name, write_whole

MAX_JSON_BYTES = 4_000_000


def read_json(path: Readable, version: int = 1) -> dict[str, Any]:
    """The object, if its version is at most `version`. One that names none is at version 1."""
    text = read_text(path, MAX_JSON_BYTES)
    try:
        values = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InvalidInput(f"{path}: not JSON ({error})") from None
    if not isinstance(values, dict):
        raise InvalidInput(f"{path}: not a JSON object")
    altered = "crc" in values and values.pop("crc") != _crc(values)
    found = values.setdefault("version", 1)
    if not isinstance(found, int | float) or found < 1:
        raise InvalidInput(f"{path}: the version must be a number from 1")
    if found > version and not (altered and one_bit_apart(found, version)):
        raise NewerRelease(path)
    if altered:
        sentence = tr('{path} is damaged. If you edited it, delete its "crc" line', path=path)
        raise InvalidInput(sentence)
    return values


def write_json(
    path: Path, values: dict[str, Any], version: int = 1, mode: int = 0o644, crc: bool = True
) -> None:
    """A damaged file is kept beside the new one. A newer release's raises `NewerRelease`."""
    try:
        read_json(path, version)
    except NewerRelease:
        raise
    except InvalidInput:
        if path.is_file():
            shutil.copy(path, spare_name(path, "damaged"))
    values = {"version": version} | values
    # First, so that deleting its line leaves no comma behind.
    values = {"crc": _crc(values)} | values if crc else values
    write_whole(path, json.dumps(values, indent=1).encode() + b"\n", mode)


def one_bit_apart(found: float, version: int) -> bool:
    """Whether a format's number could be ours with a flipped bit."""
    return isinstance(found, int) and (found ^ version).bit_count() == 1


def _crc(values: dict[str, Any]) -> int:
    return zlib.crc32(json.dumps(values, sort_keys=True).encode())
