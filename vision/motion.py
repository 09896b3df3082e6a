"""The cheap checks made on every frame, on a thumbnail in which a die is a few pixels wide.

Thumbnails hold the logarithm of brightness, which turns exposure, flicker and soft shadows into
smooth offsets that are easy to take out.
"""

from collections.abc import Iterable
from dataclasses import dataclass

import cv2
import numpy as np

from vision import inputs
from vision.arrays import Array, Frame

DIE = 7  # thumbnail pixels
_BLACK = 24  # added before the logarithm, so that noise in the dark stays small
_LOG = np.log(np.arange(256, dtype=np.float32) + _BLACK)
_MOVED = 0.13
_CHANGED = 0.16
_HAND_AREA = 2.2 * DIE**2
_MOST_DICE_AREA = 16 * DIE**2
_BRUSH = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (3, 3))


@dataclass(frozen=True)
class Thumbnail:
    light: Array
    detail: Array  # what is left of `light` without its broad shading
    edges: Array
    brightest: float
    usual: float

    @staticmethod
    def of(frame: Frame, die_px: float) -> "Thumbnail":
        rows, columns = (max(round(n * DIE / die_px), 8) for n in frame.shape[:2])
        small = cv2.GaussianBlur(inputs.shrink(frame, columns, rows), (3, 3), 0.7)
        light = cv2.LUT(small, _LOG)
        detail = light - cv2.blur(light, (2 * DIE + 1,) * 2)
        edges = _strongest(cv2.morphologyEx(light, cv2.MORPH_GRADIENT, _BRUSH))
        usual = float(np.median(small[::4, ::4]))
        return Thumbnail(light, detail, edges, float(small.max()), usual)


def movement(before: Thumbnail, after: Thumbnail) -> Array:
    tremble = 0.25 * np.minimum(before.edges, after.edges)
    return np.asarray(_strongest(cv2.absdiff(before.detail, after.detail)) > _MOVED + tremble)


@dataclass(frozen=True)
class Intruders:
    """Masks of what differs from the tray at rest."""

    hands: Array
    reaching: Array  # all that reaches in from the edge
    loose: Array  # all that does not, shadows apart


def intruders(resting: Thumbnail, now: Thumbnail, dice: Array) -> Intruders:
    """Sorts what has changed.

    A hand reaches in, is larger than the `dice` mask explains, differs from the tray in more than
    shade, and has an outline now that was not there at rest.
    """
    difference = now.light - resting.light
    difference -= np.median(difference[::4, ::4].reshape(-1, 3), axis=0)
    changed = _opened(_strongest(np.abs(difference)) > _CHANGED)
    solid = _opened((changed > 0) & ~_shadow(resting.light, difference, now.edges))
    count, components = cv2.connectedComponents(cv2.morphologyEx(solid, cv2.MORPH_CLOSE, _BRUSH))
    labels = np.asarray(components, np.intp)
    areas = np.bincount(labels[~dice], minlength=count)
    # An arm may cross a tray wall of its own colour, so size counts as much as touching the edge.
    at_edge = areas > _MOST_DICE_AREA
    at_edge[np.concatenate([labels[:2], labels[-2:], labels.T[:2], labels.T[-2:]], axis=None)] = (
        True
    )
    at_edge[0] = False
    reaching = at_edge[labels]
    hands = np.zeros_like(reaching)
    for label in np.nonzero(at_edge & (areas > _HAND_AREA))[0]:
        blob = labels == label
        outline = (cv2.morphologyEx(blob.astype(np.uint8), cv2.MORPH_GRADIENT, _BRUSH) > 0) & ~dice
        if now.edges[outline].sum() > 1.3 * resting.edges[outline].sum():
            hands |= blob
    return Intruders(hands, reaching, (labels > 0) & ~reaching)


def _shadow(light: Array, difference: Array, edges: Array) -> Array:
    """Where the colour is the same but a shadow has fallen, or has lifted and left no outline."""
    before, after = np.exp(light) - _BLACK, np.exp(light + difference) - _BLACK
    gain = np.einsum("yxc,yxc->yx", before, after) / (np.einsum("yxc,yxc->yx", before, before) + 1)
    tint = _strongest(np.abs(after - before * gain[..., None]))
    shaded = (gain > 0.42) & (gain < np.where(edges < 0.2, 2.4, 1.25))
    return np.asarray(shaded & (tint < 3 + 0.06 * _strongest(after)))


def _opened(mask: Array) -> Array:
    """Without the thin lines that a trembling camera leaves along edges."""
    return cv2.morphologyEx(mask.astype(np.uint8), cv2.MORPH_OPEN, np.ones((3, 3), np.uint8))


def shift(resting: Thumbnail, now: Thumbnail, dice: Array) -> tuple[float, float] | None:
    """How far the tray itself has moved, in die edges, if it clearly has."""
    before, after = (np.where(dice, 0, t.detail[..., 1]).astype(np.float32) for t in (resting, now))
    if min(before.std(), after.std()) < 0.02:
        return None
    (dx, dy), response = cv2.phaseCorrelate(before.copy(), after.copy())
    if response < 0.2 or np.hypot(dx, dy) < DIE / 4:
        return None
    moved = cv2.warpAffine(before, np.array([[1, 0, dx], [0, 1, dy]]), before.shape[::-1])
    explained = np.abs(after - moved).mean() < 0.7 * np.abs(after - before).mean()
    return (dx / DIE, dy / DIE) if explained else None


def discs(shape: tuple[int, ...], centres: Iterable[tuple[float, float]], radius: float) -> Array:
    mask = np.zeros(shape[:2], np.uint8)
    for x, y in centres:
        cv2.circle(mask, (round(x), round(y)), round(radius * DIE), 1, -1)
    return mask > 0


def grown(mask: Array, die_edges: float) -> Array:
    side = 2 * round(die_edges * DIE) + 1
    return cv2.dilate(mask.astype(np.uint8), np.ones((side, side), np.uint8)) > 0


def _strongest(channels: Array) -> Array:
    return np.asarray(np.maximum(np.maximum(channels[..., 0], channels[..., 1]), channels[..., 2]))
