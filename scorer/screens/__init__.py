"""Screens: pure functions from a view to an image."""

from PIL import Image

from scorer.screens import colour, mono
from scorer.view.view import View

# The sizes of the usual displays. Any other is laid out as well.
SIZES = ((320, 240), (240, 240), mono.SIZE, (480, 320), (800, 480), (1280, 720), (1920, 1080))


def draw(view: View, size: tuple[int, int], large: bool = False) -> Image.Image:
    """In mode "1" at 128x64, and RGB at other sizes. `large` shows less, in larger type."""
    return mono.draw(view, large) if size == mono.SIZE else colour.draw(view, size, large)
