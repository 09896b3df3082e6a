"""Decodes common photo formats into frames, refusing bad files before a large allocation."""

import warnings
from dataclasses import replace
from typing import IO

import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from vision.arrays import Frame
from vision.read.reading import Die, Reading

MAX_PIXELS = 64_000_000
_FORMATS = ("JPEG", "PNG", "WEBP", "TIFF", "BMP")
_HEIC_BRANDS = (b"ftypheic", b"ftypheix", b"ftyphevc", b"ftypmif1", b"ftypmsf1")
_ENOUGH_SIDE = 2000
_ENOUGH_DIE_PX = 60


def decode(source: IO[bytes], die_px: float | None = None) -> tuple[Frame, float]:
    """The upright photo, and how many of its pixels one of the frame's stands for.

    A large photo is shrunk as far as its dice allow, a JPEG while it is being decoded.
    A file that is no good raises ValueError, which gives the cause.
    """
    formats = _formats_for(source)
    try:
        return _decode(source, formats, die_px)
    except Image.DecompressionBombError:
        cause = f"more than the limit of {MAX_PIXELS:,} pixels"
    except UnidentifiedImageError:
        source.seek(0)
        unknown = "not a JPEG, PNG, HEIC, WebP, TIFF or BMP image"
        unknown = unknown if formats is _FORMATS else "damaged or truncated HEIC image"
        cause = unknown if source.read(1) else "the file is empty"
    except (OSError, SyntaxError, ValueError, EOFError, RuntimeError) as error:
        cause = getattr(error, "strerror", None) or f"damaged or truncated image ({error})"
    raise ValueError(cause)


def enlarged(reading: Reading, zoom: float) -> Reading:
    """A reading of a shrunken photo, in the photo's own pixels."""

    def moved(dice: tuple[Die, ...]) -> tuple[Die, ...]:
        return tuple(replace(d, x=d.x * zoom, y=d.y * zoom, size=d.size * zoom) for d in dice)

    return replace(reading, dice=moved(reading.dice), strays=moved(reading.strays))


def _formats_for(source: IO[bytes]) -> tuple[str, ...]:
    """Only an iPhone's photo pays for loading the library that reads it."""
    brand = source.read(12)[4:]
    source.seek(0)
    if brand not in _HEIC_BRANDS:
        return _FORMATS
    try:
        from pi_heif import register_heif_opener
    except ImportError:
        raise ValueError("a HEIC photo: save it as a JPEG, or run pip install pi-heif") from None
    register_heif_opener()
    return ("HEIF",)


def _decode(
    source: IO[bytes], formats: tuple[str, ...], die_px: float | None
) -> tuple[Frame, float]:
    with warnings.catch_warnings(action="ignore"), Image.open(source, formats=formats) as file:
        width, height = file.size
        if width * height > MAX_PIXELS:
            raise Image.DecompressionBombError
        longest = max(width, height)
        factor = max(int(min(longest / _ENOUGH_SIDE, (die_px or longest) / _ENOUGH_DIE_PX)), 1)
        file.draft("RGB", (max(width // factor, 1), max(height // factor, 1)))
        image = _plain_rgb(ImageOps.exif_transpose(file) or file)
        if (remaining := factor * max(image.size) // longest) > 1:
            image = image.reduce(remaining)
        return np.asarray(image)[..., ::-1].copy(), longest / max(image.size)


def _plain_rgb(image: Image.Image) -> Image.Image:
    if image.mode.startswith(("I", "F")):  # Pillow would clip deep grey instead of scaling it
        deep = np.asarray(image)
        gain = np.float32(255 / max(float(deep.max()), 1e-6))
        image = Image.fromarray(np.clip(deep * gain, 0, 255).astype(np.uint8))
    if "A" in image.getbands() or "transparency" in image.info:
        image = image.convert("RGBA")
        opaque = Image.new("RGB", image.size, "grey")
        opaque.paste(image, mask=image)
        return opaque
    return image if image.mode == "RGB" else image.convert("RGB")
