"""The folder in which a box keeps everything."""

import math
import os
from dataclasses import asdict, astuple, dataclass
from pathlib import Path

import msgspec
import platformdirs

from scorer.core.errors import InvalidInput
from scorer.core.rules import Rules
from scorer.store.files import sheets
from scorer.store.files.jsonfile import read_json, write_json
from vision.calibrate.calibration import Calibration, box_around
from vision.read.reader import MIN_DIE_PX
from vision.steady.remembered import stored_view

SERVICE_FOLDER = Path("/var/lib/farkle")
_MAX_DIE_PX = 2000
_MAX_SIDE = 8192


@dataclass(frozen=True)
class StateDir:
    """Names the stored files, and reads and writes the small ones."""

    folder: Path

    @staticmethod
    def usual(given: Path | None = None) -> "StateDir":
        if named := given or os.environ.get("STATE_DIRECTORY"):
            return StateDir(Path(named))
        if os.access(SERVICE_FOLDER, os.R_OK):
            return StateDir(SERVICE_FOLDER)
        usual = platformdirs.user_state_path("farkle", appauthor=False)
        return StateDir(_unless_already_in("XDG_STATE_HOME", ".local/state", usual))

    @property
    def games(self) -> Path:
        return self.folder / "games.sqlite"

    @property
    def preferences(self) -> Path:
        return self.folder / "preferences.json"

    @property
    def sheets_file(self) -> Path:
        return self.folder / "sheets.json"

    @property
    def certificate(self) -> Path:
        return self.folder / "certificate.pem"

    @property
    def recordings(self) -> Path:
        return self.folder / "recordings"

    @property
    def solved(self) -> Path:
        return self.folder / "solved"

    def calibration(self) -> Calibration | None:
        path = self.folder / "calibration.json"
        return as_calibration(read_json(path), path) if os.path.exists(path) else None

    def save_calibration(self, calibration: Calibration) -> None:
        write_json(self.folder / "calibration.json", asdict(calibration))

    def sheets(self) -> dict[str, Rules]:
        """The saved rule sheets, by name."""
        return sheets.read_sheets(self.sheets_file)

    def save_sheet(self, rules: Rules) -> None:
        sheets.save_sheet(self.sheets_file, rules)

    def delete_sheet(self, name: str) -> None:
        sheets.delete_sheet(self.sheets_file, name)


def user_cache() -> Path:
    usual = platformdirs.user_cache_path("farkle", appauthor=False)
    return _unless_already_in("XDG_CACHE_HOME", ".cache", usual)


def _unless_already_in(variable: str, at_home: str, usual: Path) -> Path:
    """Earlier releases used Linux's folders on Windows and macOS too."""
    earlier = Path(os.environ.get(variable) or Path.home() / at_home) / "farkle"
    return earlier if earlier.is_dir() or os.environ.get(variable) else usual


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
