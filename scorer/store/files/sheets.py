"""Rule sheets saved under a name. They share one file, so that a name is never a path."""

import json
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from scorer.core import names, parsing
from scorer.core.errors import FarkleError, InvalidInput
from scorer.core.rules import PRESETS, Rules, as_table
from scorer.core.words import tr
from scorer.formats.notation import NewerRelease, restored_rules
from scorer.store.files.jsonfile import read_json, write_json
from scorer.store.files.textfile import spare_name

VERSION = 2
MAX_SHEETS = 30


def read_sheets(path: Path) -> dict[str, Rules]:
    if not path.exists():
        return {}
    values = read_json(path, VERSION)
    tables = values.get("sheets")
    if not isinstance(tables, list) or (values["version"] == 1 and not _sound_in_format_1(values)):
        raise InvalidInput(tr("{path}: the saved rule sheets are damaged", path=path))
    return {rules.name: rules for rules in map(restored_rules, tables)}


def save_sheet(path: Path, rules: Rules) -> None:
    """Replaces any sheet of the same name."""
    if not names.key(rules.name):
        raise InvalidInput(tr("a rule sheet needs a name"))
    if names.find(rules.name, PRESETS):
        raise InvalidInput(tr("{name} is a preset; choose another name", name=rules.name))
    with _saving():
        sheets = _sheets_to_keep(path)
        sheets[names.find(rules.name, sheets) or rules.name] = rules
        if len(sheets) > MAX_SHEETS:
            sentence = tr("at most {most} rule sheets can be saved; reuse a name", most=MAX_SHEETS)
            raise InvalidInput(sentence)
        _write(path, sheets)


def delete_sheet(path: Path, name: str) -> None:
    sheets = read_sheets(path)
    if not (found := names.find(name, sheets)):
        raise InvalidInput(tr("no saved sheet is called {name}", name=parsing.shown(name)))
    del sheets[found]
    with _saving():
        _write(path, sheets)


def may_be_named(name: str, besides: Iterable[str]) -> bool:
    return bool(names.key(name)) and not names.find(name, [*PRESETS, *besides])


def _write(path: Path, sheets: dict[str, Rules]) -> None:
    write_json(path, {"sheets": [as_table(sheet) for sheet in sheets.values()]}, VERSION)


@contextmanager
def _saving() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        sentence = tr("the rule sheet was not saved: {cause}", cause=error.strerror)
        raise FarkleError(sentence) from None


def _sheets_to_keep(path: Path) -> dict[str, Rules]:
    try:
        return read_sheets(path)
    except NewerRelease:
        raise
    except InvalidInput:
        path.rename(spare_name(path, "damaged"))
        return {}


def _sound_in_format_1(values: dict[str, object]) -> bool:
    checksum = zlib.crc32(json.dumps(values["sheets"], sort_keys=True).encode())
    return values.get("checksum") == checksum
