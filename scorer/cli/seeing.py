"""`farkle read` and `train`."""

import itertools
import time
from argparse import Namespace
from pathlib import Path

import cv2
from tqdm import tqdm

from scorer.cli.common import (
    complain,
    die_px_from,
    keep_lines,
    report,
    rules_from,
    symbol_face_from,
)
from scorer.core import phrases
from scorer.core.errors import FarkleError, InvalidInput
from scorer.core.keeps import keeps_of
from scorer.core.rules import Rules
from scorer.store.recordings.photos import load_photo
from vision.arrays import Frame
from vision.read.annotate import annotate
from vision.read.networks import WEIGHTS
from vision.read.photos import enlarged
from vision.read.reader import Reader
from vision.read.reading import Doubt, Reading, Trouble

_TROUBLES = {
    Trouble.DARK: "the picture is too dark",
    Trouble.BLOWN: "the picture is too bright, and its highlights are blown",
    Trouble.BLURRED: "the picture is blurred",
}


def read(arguments: Namespace) -> int:
    rules, die_px, failed = rules_from(arguments), die_px_from(arguments), False
    symbol_face, reader = symbol_face_from(arguments), _reader(arguments.weights or WEIGHTS)
    taken = {Path(p).resolve() for p in arguments.photos}
    for name in tqdm(arguments.photos, unit="photo", disable=None, delay=1, leave=False):
        try:
            image, zoom = load_photo(Path(name), die_px)
            began = time.perf_counter()
            reading = reader.read(image, die_px and die_px / zoom, symbol_face)
            ms = (time.perf_counter() - began) * 1000
            values = {"file": name, "ms": round(ms, 1), **_values(enlarged(reading, zoom))}
            with tqdm.external_write_mode():
                report(arguments, values, _told(name, reading, rules))
            if arguments.annotate:
                _save(annotate(image, reading), arguments.annotate, Path(name).stem, taken)
        except FarkleError as error:
            complain(error)
            failed = True
    return failed


def _reader(weights: Path) -> Reader:
    try:
        return Reader(weights)
    except OSError as error:
        raise InvalidInput(f"{error.filename}: {error.strerror}") from None
    except (cv2.error, ValueError, LookupError, TypeError):
        raise InvalidInput(f"{weights}: not weights made by `farkle train`") from None


def _values(reading: Reading) -> dict[str, object]:
    dice = [
        {
            "face": die.face,
            **{key: round(getattr(die, key), 1) for key in ("x", "y", "size")},
            "confidence": round(die.confidence, 4),
            "chances": [round(chance, 4) for chance in die.chances],
            "runner_up": die.runner_up,
            "doubt": die.doubt,
            "symbol": die.symbol,
        }
        for die in reading.dice
    ]
    return {
        "sure": reading.sure,
        "dice": dice,
        "unreadable": len(reading.strays),
        "logos": sum(stray.symbol for stray in reading.strays),
        "trouble": reading.trouble,
        "why": _doubts(reading),
    }


def _doubts(reading: Reading) -> list[str]:
    doubts = [_TROUBLES[reading.trouble]] if reading.trouble else []
    for die in reading.dice:
        if die.doubt == Doubt.SYMBOL:
            doubts.append(f"other dice show a {die.face} in pips: check --symbol-face")
        elif die.doubt:
            doubts.append(f"a {die.face} is {die.doubt}")
    if logos := sum(stray.symbol for stray in reading.strays):
        shown = "a die shows" if logos == 1 else f"{logos} dice show"
        doubts.append(f"{shown} a logo: say what it counts as with --symbol-face N")
    if len(reading.strays) > logos:
        doubts.append("something like a die cannot be read")
    return doubts


def _told(name: str, reading: Reading, rules: Rules) -> str:
    doubts = _doubts(reading)
    faces = reading.faces
    text = f"{name}: {phrases.spaced(faces) or 'no dice'}"
    text += f" (unsure: {', '.join(doubts)})" if doubts else ""
    if len(faces) > rules.dice:
        return f"{text}\n  {len(faces)} dice are more than a roll"
    return f"{text}\n{keep_lines(keeps_of(faces, rules), faces)}" if faces else text


def _save(image: Frame, folder: Path, stem: str, taken: set[Path]) -> None:
    """Never over a photo being read, nor over another's annotation."""
    paths = (folder / f"{stem}{f'-{n}' if n > 1 else ''}.png" for n in itertools.count(1))
    path = next(path for path in paths if path.resolve() not in taken)
    taken.add(path.resolve())
    try:
        folder.mkdir(parents=True, exist_ok=True)
        path.write_bytes(cv2.imencode(".png", image)[1].tobytes())
    except OSError as error:
        raise FarkleError(f"{path}: {error.strerror}") from None


def train(arguments: Namespace) -> None:
    if not 0 < arguments.effort <= 10:
        raise InvalidInput(f"--effort must be above 0 and at most 10, not {arguments.effort:g}")
    if arguments.seed < 0:
        raise InvalidInput(f"--seed must be 0 or more, not {arguments.seed}")
    try:
        from vision.lab.train import fit
    except ImportError as error:
        raise FarkleError(f"training needs {error.name}: pip install '.[train]'") from None
    fit.train(fit.Run(arguments.out, arguments.effort, arguments.seed))
    print(f"Wrote {arguments.out}; try it with: farkle read --weights {arguments.out} PHOTO")
