"""Runs the three trained networks with OpenCV, and decodes their outputs."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import cv2
import numpy as np

from vision.arrays import Array, Frame
from vision.read import inputs, pips
from vision.read.patches import where_detailed
from vision.read.reading import Spot

WEIGHTS = Path(__file__).parents[1] / "weights"
_BATCH = 16  # more is no faster, and takes more memory
_MOST_GROWTH = 0.1  # unchecked, each look can swell a die to take in a ring round it
_UPRIGHT, _ASKEW = inputs.turn(0), inputs.turn(0.4)


@dataclass(frozen=True)
class CloseLook:
    """One close look at a spot by the face network."""

    spot: Spot  # recentred and resized
    faces: Array  # probabilities of 1 to 6, then of a logo
    conditions: Array
    tilt: Array


def propose(
    finder: Callable[[Array], Array], image: Frame, die_px: float, floor: float
) -> list[Spot]:
    """Places that may hold a die of about `die_px`, likeliest first."""
    height, width = image.shape[:2]
    cell = die_px / inputs.FINDER_DIE_PX * inputs.FINDER_STRIDE
    columns, rows = (max(round(n / cell), 2) * inputs.FINDER_STRIDE for n in (width, height))
    small = inputs.finder_input(inputs.shrink(image, columns, rows))
    logit, dx, dy, scale = finder(small)
    heat = _sigmoid(logit)
    peaks = (heat >= cv2.dilate(heat, np.ones((3, 3), np.uint8))) & (heat > floor)
    spots = [
        Spot(
            float((x * inputs.FINDER_STRIDE + 4 * dx[y, x] + 0.5) * width / columns - 0.5),
            float((y * inputs.FINDER_STRIDE + 4 * dy[y, x] + 0.5) * height / rows - 0.5),
            die_px * math.exp(scale[y, x]),
            float(heat[y, x]),
        )
        for y, x in zip(*np.nonzero(peaks), strict=True)
    ]
    return sorted(spots, key=lambda spot: -spot.score)


class Networks:
    """Not thread-safe: give each thread its own."""

    def __init__(self, folder: Path = WEIGHTS) -> None:
        self._finder = _load(folder / "finder.onnx")
        self._face, self._pips = _load(folder / "face.onnx"), _load(folder / "pips.onnx")

    def find(self, image: Frame, die_px: float, floor: float) -> list[Spot]:
        finder = partial(where_detailed, lambda part: _run(self._finder, [part])[0])
        return propose(finder, image, die_px, floor)

    def glance(self, image: Frame, spots: Sequence[Spot]) -> list[tuple[CloseLook, pips.Count]]:
        """A look at each spot and a count of its pips, from one close-up of each."""
        crops = [_close_up(image, spot, _UPRIGHT) for spot in spots]
        outputs = zip(_run(self._face, crops), self._heats(crops, 1), spots, strict=True)
        return [
            (
                _decode(output, spot, _UPRIGHT),
                pips.count(heat, _middle(output[inputs.OFFSET, 0, 0])),
            )
            for output, heat, spot in outputs
        ]

    def look(self, image: Frame, views: Sequence[tuple[Spot, Array]]) -> list[CloseLook]:
        """A look at each spot, turned by its matrix."""
        outputs = _run(self._face, [_close_up(image, *view) for view in views])
        return [_decode(output, *view) for output, view in zip(outputs, views, strict=True)]

    def count(self, image: Frame, spots: Sequence[Spot]) -> list[pips.Count]:
        """The pips on top at each spot, seen from two angles."""
        heats = self._heats([_close_up(image, spot, _ASKEW) for spot in spots], 2)
        return [pips.count(heat, _middle(np.zeros(2))) for heat in heats]

    def _heats(self, crops: list[Array], turns: int) -> list[Array]:
        turned = [np.rot90(inputs.for_pips(crop), n) for crop in crops for n in range(turns)]
        outputs = iter(_run(self._pips, turned))
        return [
            np.asarray(sum(np.rot90(_pip_heat(next(outputs)), -n) for n in range(turns)) / turns)
            for _ in crops
        ]


def _middle(offset: Array) -> Array:
    """Where in a heat map a face's middle lies, given its offset in die edges."""
    return np.asarray(inputs.MIDDLE - inputs.PIP_MARGIN + offset * inputs.CLOSE_UP_DIE_PX)


def _close_up(image: Frame, spot: Spot, turned: Array) -> Array:
    return inputs.close_up_input(inputs.close_up(image, spot.x, spot.y, spot.size, turned))


def _decode(output: Array, spot: Spot, turned: Array) -> CloseLook:
    output = output.ravel().astype(float)
    dx, dy = output[inputs.OFFSET] @ turned * spot.size
    size = spot.size * math.exp(min(output[inputs.SCALE], _MOST_GROWTH))
    return CloseLook(
        Spot(float(spot.x + dx), float(spot.y + dy), size, spot.score),
        softmax(output[inputs.FACE]),
        softmax(output[inputs.CONDITION]),
        output[inputs.TILT] @ turned,
    )


def _pip_heat(cells: Array) -> Array:
    """Each channel of a cell is one of the pixels that it covers."""
    blocks = cells.reshape(inputs.PIP_STRIDE, inputs.PIP_STRIDE, *cells.shape[1:])
    return _sigmoid(blocks.transpose(2, 0, 3, 1).reshape(cells.shape[1] * inputs.PIP_STRIDE, -1))


def _load(path: Path) -> cv2.dnn.Net:
    return cv2.dnn.readNetFromONNX(np.fromfile(path, np.uint8))


def _run(network: cv2.dnn.Net, channels_last: Sequence[Array]) -> list[Array]:
    outputs: list[Array] = []
    for first in range(0, len(channels_last), _BATCH):
        batch = [image.transpose(2, 0, 1) for image in channels_last[first : first + _BATCH]]
        network.setInput(np.array(batch, order="C"))
        outputs.extend(network.forward())
    return outputs


def _sigmoid(logits: Array) -> Array:
    return np.asarray(0.5 + 0.5 * np.tanh(logits / 2))


def softmax(logits: Array) -> Array:
    odds = np.exp(logits - logits.max())
    return np.asarray(odds / odds.sum())
