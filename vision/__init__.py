"""Pixels to dice, and frames to throws. Knows no Farkle."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from vision.read.stills import read_dice
    from vision.track import watch_throws

__all__ = ["read_dice", "watch_throws"]
_HOMES = {"read_dice": "vision.read.stills", "watch_throws": "vision.track"}


def __getattr__(name: str) -> object:
    """OpenCV is slow to load, so it waits until one of these is used."""
    if name not in _HOMES:
        raise AttributeError(f"module 'vision' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)
