"""House rules from a TOML file."""

import os
from pathlib import Path

from scorer.core.errors import InvalidInput
from scorer.core.rules import Rules, from_table
from scorer.store.files.tomlfile import read_toml


def load_rules(source: str | os.PathLike[str]) -> Rules:
    """A preset by name, or house rules from a TOML file."""
    path = Path(source)
    if isinstance(source, str):
        try:
            return Rules.preset(source)
        except InvalidInput:
            if not (path.suffix or len(path.parts) > 1 or os.path.isfile(source)):
                raise
    table = read_toml(path, decimals=str)  # no rule is a fraction, so 10.000 is ten thousand
    try:
        return from_table({"name": path.stem} | table)
    except InvalidInput as error:
        raise InvalidInput(f"{path}: {error}") from None
