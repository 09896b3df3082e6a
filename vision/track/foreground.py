"""What has come between the floor and the camera: hands and dice, but not shadows.

A tiny network compares the picture with the floor. `vision.lab.hands` trains it on skin, floors and
dice of every colour. A hand is anything large that hides the floor, so a sleeve or a cup is one.
"""

import math
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import cv2
import numpy as np

from vision.arrays import Array
from vision.read.reading import Spot
from vision.track.picture import CELLS, Grid, grown

WEIGHTS = Path(__file__).parents[1] / "weights" / "hands.onnx"
_STRIDE = 4  # the sides of the network's input are multiples of this
_MID_GREY = 470
_A_MIDDLE = 0.3  # the least belief in a die's middle that counts
_PLAIN = 1.0  # log odds
_AROUND = np.ones((3, 3), np.uint8)

# Square die edges.
_A_FINGERTIP = 0.75
_A_CUP = 5.0  # anything less that is joined to no arm is no hand

_A_WRIST = 1.5  # die edges


@dataclass(frozen=True)
class Foreground:
    grid: Grid
    hand: Array  # with whatever lies on it
    things: Array  # small ones that are no part of the floor: dice, mostly
    spots: list[Spot]  # the middle of each such thing, however blurred

    @cached_property
    def has_hand(self) -> bool:
        return bool(self.hand.any())

    @cached_property
    def bare(self) -> Array:
        """Floor in plain view, be it in shadow."""
        return ~grown(self.hand | self.things, 0.12)

    @cached_property
    def entries(self) -> list[Array]:
        """The cells at which arms cross the rim of the map, as its columns and rows."""
        rim = self.hand.astype(np.uint8)
        rim[1:-1, 1:-1] = 0
        stretches, _ = cv2.findContours(rim, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)
        return [each.mean(axis=(0, 1)) for each in stretches if len(each) >= 2 * _A_WRIST * CELLS]

    def hand_shift(self, before: "Foreground") -> float:
        """Die edges by which the middle of the hand has moved."""
        if not (self.has_hand and before.has_hand):
            return math.inf
        masses = (cv2.moments(scene.hand.view(np.uint8)) for scene in (before, self))
        return math.dist(*((m["m10"] / m["m00"], m["m01"] / m["m00"]) for m in masses)) / CELLS

    def arm(self, moving: Array, centre: tuple[float, float]) -> tuple[float, float] | None:
        """Which way from the centre, given in pixels, the arm that moves most comes in."""
        if not self.has_hand or not self.entries:
            return None
        entry = self.entries[0]
        if len(self.entries) > 1:
            cells = np.argwhere(moving & self.hand)[:, ::-1]
            nearest = np.linalg.norm(cells[:, None] - np.array(self.entries), axis=2).argmin(axis=1)
            votes = np.bincount(nearest, minlength=len(self.entries))
            if 3 * votes.max() <= 2 * votes.sum():
                return None
            entry = self.entries[votes.argmax()]
        way = complex(*self.grid.place(*entry.tolist())) - complex(*centre)
        return way.real / abs(way), way.imag / abs(way)


class Segmenter:
    """Not thread-safe: give each thread its own."""

    def __init__(self) -> None:
        self._network = cv2.dnn.readNetFromONNX(np.fromfile(WEIGHTS, np.uint8))

    def foreground(self, grid: Grid, maps: Array) -> Foreground:
        rows, columns = maps.shape[:2]
        below, beside = -rows % _STRIDE, -columns % _STRIDE
        padded = cv2.copyMakeBorder(maps, 0, below, 0, beside, cv2.BORDER_REPLICATE)
        self._network.setInput(np.ascontiguousarray(padded.transpose(2, 0, 1)[None]))
        # Each cell holds two by two answers. OpenCV before 4.11 cannot spread them out itself.
        _, _, down, across = (cells := self._network.forward()).shape
        spread = cells.reshape(3, 2, 2, down, across).transpose(0, 3, 1, 4, 2)
        hand, things, middles = spread.reshape(3, 2 * down, 2 * across)[:, :rows, :columns]
        hand, things = (cv2.resize(odds, grid.shape[::-1]) > 0 for odds in (_tidied(hand), things))
        return Foreground(grid, hand, things, _peaks(grid, 0.5 + 0.5 * np.tanh(middles / 2)))


def network_input(change: Array, light: Array, edges: Array, floor_edges: Array) -> Array:
    """Channels last, at half the scale of the maps."""
    size = light.shape[1] // 2, light.shape[0] // 2
    parts = change, light - _MID_GREY, edges, floor_edges
    halves = [cv2.resize(part, size, interpolation=cv2.INTER_AREA) for part in parts]
    return np.asarray(cv2.merge(halves) * np.float32(0.02))


def _tidied(odds: Array) -> Array:
    """Without the specks that are too small or too faint to be a hand."""
    if odds.max() <= 0:
        return odds
    count, labels = cv2.connectedComponents((odds > 0).view(np.uint8))
    parts = labels.astype(np.intp)
    least = np.full(count, _A_CUP)
    least[np.concatenate([parts[0], parts[-1], parts[:, 0], parts[:, -1]])] = _A_FINGERTIP
    specks = np.bincount(parts[odds > _PLAIN], minlength=count) < least * (CELLS / 2) ** 2
    return np.where(specks[parts], -np.abs(odds), odds)


def _peaks(grid: Grid, heat: Array) -> list[Spot]:
    spots = []
    padded = cv2.copyMakeBorder(heat, 1, 1, 1, 1, cv2.BORDER_CONSTANT)
    for row, column in np.argwhere(
        (heat >= cv2.dilate(heat, _AROUND)) & (heat > _A_MIDDLE)
    ).tolist():
        mass = cv2.moments(padded[row : row + 3, column : column + 3])
        across, down = column + mass["m10"] / mass["m00"], row + mass["m01"] / mass["m00"]
        x, y = grid.place(2 * across - 1.5, 2 * down - 1.5)
        spots.append(Spot(x, y, grid.die_px, float(heat[row, column])))
    return spots
