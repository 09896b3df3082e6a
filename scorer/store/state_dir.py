"""The folder in which a box keeps everything, and its two small JSON files."""

import json
import os
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from scorer.core.errors import InvalidInput
from scorer.store.textfile import read_text, write_whole
from vision.calibration import WHOLE, Box, Calibration
from vision.reader import MIN_DIE_PX

VERSION = 1
SERVICE_FOLDER = Path("/var/lib/farkle")


@dataclass(frozen=True)
class StateDir:
    folder: Path

    @staticmethod
    def usual() -> "StateDir":
        if given := os.environ.get("STATE_DIRECTORY"):
            return StateDir(Path(given))
        if os.access(SERVICE_FOLDER, os.R_OK):
            return StateDir(SERVICE_FOLDER)
        return StateDir(
            Path(os.environ.get("XDG_STATE_HOME") or Path.home() / ".local/state") / "farkle"
        )

    @property
    def games(self) -> Path:
        return self.folder / "games.sqlite"

    @property
    def recordings(self) -> Path:
        return self.folder / "recordings"

    @property
    def solved(self) -> Path:
        return self.folder / "solved"

    def read(self, name: str) -> dict[str, Any] | None:
        path = self.folder / f"{name}.json"
        return read_json(path) if os.path.exists(path) else None

    def write(self, name: str, values: dict[str, Any], mode: int = 0o644) -> None:
        write_json(self.folder / f"{name}.json", values, mode)

    def calibration(self) -> Calibration | None:
        values = self.read("calibration")
        return None if values is None else as_calibration(values, self.folder / "calibration.json")

    def save_calibration(self, calibration: Calibration) -> None:
        self.write("calibration", asdict(calibration))


def user_cache() -> Path:
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "farkle"


def read_json(path: Path) -> dict[str, Any]:
    text = read_text(path, 4_000_000)
    try:
        values = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InvalidInput(f"{path}: not JSON ({error})") from None
    if not isinstance(values, dict):
        raise InvalidInput(f"{path}: not a JSON object")
    if values.pop("version", VERSION) != VERSION:
        raise InvalidInput(f"{path}: written by a newer release; upgrade farkle-scorer")
    return values


def write_json(path: Path, values: dict[str, Any], mode: int = 0o644) -> None:
    write_whole(path, json.dumps({"version": VERSION} | values, indent=1).encode() + b"\n", mode)


def as_calibration(values: dict[str, Any], path: Path) -> Calibration:
    def box(edges: Any) -> Box:
        left, top, right, bottom = map(float, edges)
        if not (0 <= left < right <= 1 and 0 <= top < bottom <= 1):
            raise ValueError("a box is left, top, right, bottom, each from 0 to 1")
        return left, top, right, bottom

    try:
        die_px, strip, focus = (values.get(key) for key in ("die_px", "strip", "focus"))
        if die_px is not None and not MIN_DIE_PX <= die_px <= 2000:
            raise ValueError(f"die_px must be from {MIN_DIE_PX} to 2000")
        tray = box(values.get("tray", WHOLE))
        return Calibration(die_px, tray, strip and box(strip), focus and float(focus))
    except (TypeError, ValueError, AttributeError) as error:
        raise InvalidInput(f"{path}: bad calibration ({error})") from None
