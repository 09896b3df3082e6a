"""The reader on real photos.

These are other people's labelled photos, from the folder that FARKLE_REAL_DICE names. The dice's
size is either given to within 5 %, or left for the reader to find. *Exact* means every face right,
with none missing or invented. *Silent* means sure, yet wrong. None of the photos was trained on,
but they guided the renderer and the thresholds, so expect lower figures on others.
"""

import json
import math
import os
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from benchmarks.report import Report
from vision.arrays import Frame
from vision.read.reader import Reader

VARIABLE = "FARKLE_REAL_DICE"
# Title, tier (None for all), subfolder, and the percentages wanted exact and sure, given the size.
SETS = (
    ("plain, from above", "plain", "", 99.7, 98.5),
    ("hard: oblique, marbled or faint", "hard", "", 96.0, 90),
    ("with clutter or a low camera", "hard", "more", 92.3, 70),
    ("of coins and numeral dice", "none", "more", 100, None),
    ("of cups, red 1s and clear dice", None, "further", 95, None),
    ("with an emblem", None, "emblem", 77.8, 80),
    ("on written or printed paper", None, "print", 100, None),
)


@dataclass(frozen=True)
class Photo:
    """A file, and what is known to be in it."""

    path: Path
    source: str
    faces: tuple[int, ...]
    die_px: float
    symbol_face: int | None

    def image(self) -> Frame:
        return np.asarray(cv2.imread(str(self.path)))


def labelled(tier: str | None, subfolder: str = "") -> list[Photo]:
    if not os.environ.get(VARIABLE):
        raise SystemExit(f"{VARIABLE} must name a folder of labelled photos")
    folder = Path(os.environ[VARIABLE], subfolder)
    labels = map(json.loads, (folder / "photos.jsonl").read_text().splitlines())
    return [
        Photo(
            folder / label["file"],
            label["source"],
            tuple(label["faces"]),
            label["die_px"],
            label.get("symbol_face"),
        )
        for label in labels
        if tier in (None, label["tier"])
    ]


def outcomes(reader: Reader, photos: list[Photo], size_given: bool) -> Counter[str]:
    """How many are exact, sure, and silent: sure, yet wrong."""
    tally: Counter[str] = Counter()
    for photo in photos:
        roughly = round(1.1 ** round(math.log(photo.die_px, 1.1)))
        reading = reader.read(photo.image(), roughly if size_given else None, photo.symbol_face)
        exact = reading.faces == photo.faces
        tally.update(exact=exact, sure=reading.sure, silent=reading.sure and not exact)
    return tally


def main() -> bool:
    reader, report = Reader(), Report()
    for title, tier, subfolder, exact, sure in SETS:
        photos = labelled(tier, subfolder)
        for size_given in (True, False):
            tally = outcomes(reader, photos, size_given)
            name = f"{len(photos)} {title}, size {'given' if size_given else 'found'}"
            for what, least in (("exact", exact), ("sure", sure)):
                share = round(100 * tally[what] / len(photos), 1)
                report.line(f"{name}: {what}", share, "%", least=least if size_given else None)
            report.line(f"{name}: silent", tally["silent"], most=0)
    return report.missed


if __name__ == "__main__":
    raise SystemExit(main())
