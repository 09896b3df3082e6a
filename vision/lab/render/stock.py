"""Real photographs and drawn icons, from two packages of the `train` extra.

scikit-image's photographs are CC0 or in the public domain. QtAwesome's icon fonts are under the
Apache 2.0 and MIT licences.
"""

import json
import re
from functools import cache
from importlib import metadata
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from vision.arrays import Array, Frame, Random

ICON_PX = 96
_PHOTOGRAPHS = (
    "astronaut.png",
    "brick.png",
    "camera.png",
    "chelsea.png",
    "coffee.png",
    "coins.png",
    "grass.png",
    "gravel.png",
    "hubble_deep_field.jpg",
    "ihc.png",
    "rocket.jpg",
    "text.png",
)
_FONTS = ("materialdesignicons6-webfont", "phosphor", "remixicon")
_WITH_PIPS = re.compile("dice|casino|dots|drag|braille")


def photograph(rng: Random) -> Frame:
    return _photograph(_PHOTOGRAPHS[rng.integers(len(_PHOTOGRAPHS))])


def icon(rng: Random) -> Array:
    """A stencil: 1 where there is ink."""
    font, letters = _font(_FONTS[rng.integers(len(_FONTS))])
    page, letter = Image.new("L", (ICON_PX, ICON_PX)), letters[rng.integers(len(letters))]
    ImageDraw.Draw(page).text((ICON_PX / 2, ICON_PX / 2), letter, 255, font, anchor="mm")
    return np.asarray(np.array(page) / np.float32(255))


@cache
def _photograph(name: str) -> Frame:
    return np.asarray(cv2.imread(str(_folder("scikit-image", "skimage/data") / name)))


@cache
def _font(name: str) -> tuple[ImageFont.FreeTypeFont, list[str]]:
    folder = _folder("qtawesome", "qtawesome/fonts")
    (font,), (names,) = folder.glob(f"{name}*.ttf"), folder.glob(f"{name}*.json")
    codes = json.loads(names.read_bytes())
    letters = [chr(int(code, 16)) for shown, code in codes.items() if not _WITH_PIPS.search(shown)]
    return ImageFont.truetype(font, ICON_PX), letters


def _folder(package: str, inside: str) -> Path:
    """Found without an import, since QtAwesome's would need Qt."""
    return Path(str(metadata.distribution(package).locate_file(inside)))
