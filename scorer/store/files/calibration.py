"""Checks a stored calibration, from the box's own file or from a recording."""

import math
from dataclasses import astuple

import msgspec

from scorer.core.errors import InvalidInput
from vision.calibrate.calibration import Calibration, box_around
from vision.read.reader import MIN_DIE_PX
from vision.steady.remembered import stored_view

_MAX_DIE_PX = 2000
_MAX_SIDE = 8192


def as_calibration(values: object, source: object) -> Calibration:
    """Types come from `Calibration` itself, so a new field with a default needs nothing here."""
    try:
        calibration = msgspec.convert(values, Calibration, strict=False)
        _check_ranges(calibration)
    except ValueError as error:
        raise InvalidInput(f"{source}: bad calibration ({error})") from None
    return calibration


def _check_ranges(calibration: Calibration) -> None:
    if calibration.die_px is not None and not MIN_DIE_PX <= calibration.die_px <= _MAX_DIE_PX:
        raise ValueError(f"die_px must be from {MIN_DIE_PX} to {_MAX_DIE_PX}")
    for left, top, right, bottom in filter(None, (calibration.tray, calibration.strip)):
        if not (0 <= left < right <= 1 and 0 <= top < bottom <= 1):
            raise ValueError("a box is left, top, right, bottom, each from 0 to 1")
    if calibration.corners:
        box_around(calibration.corners)
    if calibration.frame_size and not all(0 < side <= _MAX_SIDE for side in calibration.frame_size):
        raise ValueError(f"frame_size must be a width and a height of up to {_MAX_SIDE}")
    if calibration.plane and not all(map(math.isfinite, astuple(calibration.plane))):
        raise ValueError("plane must hold numbers")
    stored_view(calibration)
    if calibration.focus is not None and not math.isfinite(calibration.focus):
        raise ValueError("focus must be a number of dioptres")
    if calibration.floor_level is not None and not 1 <= calibration.floor_level <= 255:
        raise ValueError("floor_level must be from 1 to 255")
    if calibration.symbol_face not in (None, 1, 2, 3, 4, 5, 6):
        raise ValueError("symbol_face must be from 1 to 6")
