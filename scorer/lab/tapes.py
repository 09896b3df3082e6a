"""What a tracker reported of some play, kept so that it can be heard again without the pixels.

A tape is a gzipped file of JSON lines: seconds, the kind of report, and its fields.
"""

import gzip
import json
from pathlib import Path
from typing import Any

import msgspec

from vision.infer.episode import Episode, Observation
from vision.infer.reports import Blind, Found, Settled, Stir

Tape = list[tuple[float, Observation]]
_KINDS: dict[str, Any] = {kind.__name__: kind for kind in (Episode, Found, Settled, Blind, Stir)}


def write_tape(path: Path, tape: Tape) -> None:
    lines = ([t, type(report).__name__, _rounded(report)] for t, report in tape)
    text = "".join(json.dumps(line, separators=(",", ":")) + "\n" for line in lines)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(gzip.compress(text.encode(), mtime=0))


def read_tape(path: Path) -> Tape:
    lines = map(json.loads, gzip.decompress(path.read_bytes()).splitlines())
    return [(t, msgspec.convert(fields, _KINDS[kind])) for t, kind, fields in lines]


def _rounded(report: Observation) -> Any:
    text = msgspec.json.encode(report, enc_hook=lambda number: number.item())  # NumPy's
    return json.loads(text, parse_float=lambda digits: round(float(digits), 3))
