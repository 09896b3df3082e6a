"""What goes into the zip of a saved turn, besides the recording."""

import json
import logging
import platform
import time
from collections import deque
from dataclasses import asdict, replace
from importlib import metadata

import cv2

from scorer.box.outputs.output import Moment
from scorer.box.settings.settings import Settings
from scorer.core.parsing import without_passwords
from vision.calibrate.calibration import Calibration

_LOG_LINES = 300
_PACKAGES = ("farkle-scorer", "numpy", "pillow", "aiohttp", "gpiozero")


class RecentLog(logging.Handler):
    """The latest errors, and between them the latest calls: it is an output as well."""

    warning = ""

    def __init__(self) -> None:
        super().__init__()
        self._lines: deque[str] = deque(maxlen=_LOG_LINES)

    def emit(self, record: logging.LogRecord) -> None:
        self._note(f"{record.levelname}: {self.format(record)}")

    def present(self, moment: Moment) -> None:
        for call in moment.calls:
            self._note(call.text)

    def text(self) -> str:
        return "".join(self._lines.copy())

    def _note(self, line: str) -> None:
        self._lines.append(f"{time.strftime('%H:%M:%S')} {line}\n")


def extras(settings: Settings, calibration: Calibration, log: str, secret: str) -> dict[str, str]:
    """By file name. The settings are those in force: the file's comments might hold anything."""
    if secret:
        log = log.replace(secret, "(the pairing secret)")
    settings = replace(settings, owner_code="")
    if url := settings.stream_url:
        settings = replace(settings, camera_device=without_passwords(url))
    versions = {name: metadata.version(name) for name in _PACKAGES} | {
        "opencv": cv2.__version__,
        "python": platform.python_version(),
        "system": platform.platform(),
    }
    return {
        "versions.json": json.dumps(versions, indent=1),
        "settings.json": json.dumps(asdict(settings), indent=1),
        "calibration.json": json.dumps(asdict(calibration), indent=1),
        "log.txt": without_passwords(log),
    }
