"""The reader on spoiled photos.

Each `plain` photo in the folder that FARKLE_REAL_DICE names is darkened, blown out, blurred and
striped with shadow, in twelve ways, and read with the dice's size given. None should be sure, yet
wrong. An argument of N takes only every Nth photo.
"""

import math
import sys
from collections import Counter
from collections.abc import Callable
from functools import partial

import cv2
import numpy as np

from benchmarks.photos import labelled
from benchmarks.report import Report
from vision.arrays import Array, Frame, Random
from vision.read.reader import Reader


def exposed(gain: float, image: Frame, die_px: float, rng: Random) -> Array:
    """With the grain that a sensor adds however little light there is."""
    return image * np.float32(gain) + 1.5 * rng.standard_normal(image.shape, np.float32)


def blurred(spread: float, image: Frame, die_px: float, rng: Random) -> Array:
    return cv2.GaussianBlur(image, (0, 0), spread * die_px)


def striped(pitch: float, image: Frame, die_px: float, rng: Random) -> Array:
    rows, columns = np.ogrid[: image.shape[0], : image.shape[1]]
    angle = rng.uniform(0, math.pi)
    across = (columns * math.cos(angle) + rows * math.sin(angle)) / (pitch * die_px)
    return image * np.where(across % 1 < 0.5, np.float32(0.3), np.float32(1))[..., None]


SPOILERS: dict[str, Callable[[Frame, float, Random], Array]] = {
    **{f"light x {gain}": partial(exposed, gain) for gain in (0.06, 0.12, 0.25, 1.6, 2.5, 4)},
    **{
        f"blurred by {spread:.0%} of a die": partial(blurred, spread)
        for spread in (0.04, 0.07, 0.12)
    },
    **{f"a bar of shadow every {pitch} dice": partial(striped, pitch) for pitch in (0.7, 1.5, 4)},
}

if __name__ == "__main__":
    reader, report, photos = Reader(), Report(), labelled("plain")
    chosen = list(enumerate(photos))[:: int(sys.argv[1]) if sys.argv[1:] else 1]
    sure: Counter[str] = Counter()
    silent = 0
    for seed, photo in chosen:
        image = photo.image()
        for name, spoil in SPOILERS.items():
            spoiled = spoil(image, photo.die_px, np.random.default_rng(seed))
            reading = reader.read(np.clip(spoiled, 0, 255).astype(np.uint8), photo.die_px)
            sure[name] += reading.sure
            if reading.sure and reading.faces != photo.faces:
                silent += 1
                print(f"{photo.path}, {name}: is {photo.faces}, read {reading.faces}")
    for name in SPOILERS:
        report.line(f"{name}: sure", 100 * sure[name] / len(chosen), "%")
    report.line(f"sure and wrong, of {len(chosen) * len(SPOILERS):,}", silent, most=0)
    raise SystemExit(report.missed)
