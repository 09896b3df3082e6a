"""The folder in which a box keeps everything."""

import os
from dataclasses import asdict, dataclass
from pathlib import Path

import platformdirs

from scorer.core.rules import Rules
from scorer.store.files import sheets
from scorer.store.files.calibration import as_calibration
from scorer.store.files.jsonfile import read_json, write_json
from vision.calibrate.calibration import Calibration

SERVICE_FOLDER = Path("/var/lib/farkle")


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
