"""Real photos, darkened, blown out, blurred and striped with shadow: none should be silently wrong.

FARKLE_REAL_DICE names the folder of photos; its `plain` tier is used.
"""

import math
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
    total: Counter[str] = Counter()
    for name, spoil in SPOILERS.items():
        tally: Counter[str] = Counter()
        for seed, photo in enumerate(photos):
            spoiled = spoil(photo.image(), photo.die_px, np.random.default_rng(seed))
            reading = reader.read(np.clip(spoiled, 0, 255).astype(np.uint8), photo.die_px)
            exact = reading.faces == photo.faces
            tally.update(
                photos=1, exact=exact, sure=reading.sure, silent=reading.sure and not exact
            )
            tally.update([reading.trouble.value] if reading.trouble else [])
        print(f"{name}:", dict(tally), flush=True)
        total.update(tally)
    report.line("silently wrong", 100 * total["silent"] / total["photos"], "%", 0.5)
    raise SystemExit(report.missed)
