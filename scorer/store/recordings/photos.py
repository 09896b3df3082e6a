"""Opens photos, on disk or in a zip."""

from scorer.core.errors import InvalidInput
from scorer.store.files.textfile import Readable
from vision.arrays import Frame
from vision.read.photos import decode


def load_photo(path: Readable, die_px: float | None = None) -> tuple[Frame, float]:
    """The upright photo, and how many of its pixels one of the frame's stands for."""
    try:
        with path.open("rb") as source:
            return decode(source, die_px)
    except OSError as error:
        raise InvalidInput(f"{path}: {error.strerror}") from None
    except ValueError as error:
        raise InvalidInput(f"{path}: {error}") from None
