"""Recordings: a folder of images, `events.jsonl`, and optionally how the game stood at first."""

import errno
import json
import math
import os
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from pathlib import Path, PurePosixPath
from typing import Any

import cv2
import msgspec

from scorer.core import parsing
from scorer.core.errors import FarkleError, InvalidInput
from scorer.formats import codec, notation, upgrade
from scorer.formats.codec import Saved, StoredPlay
from scorer.store.files.calibration import as_calibration
from scorer.store.files.jsonfile import read_json, write_json
from scorer.store.files.textfile import Readable, read_text
from scorer.store.recordings import bundle
from scorer.store.recordings.bundle import EVENTS_FILE
from scorer.store.recordings.photos import load_photo
from vision.arrays import Frame
from vision.calibrate.calibration import Calibration

VERSION = 4
_TODAYS_MENU_SINCE = 4  # a press in a menu means whatever row was there in its own release
BUTTONS = ("roll", "bank", "next", "undo")
MAX_EVENTS_BYTES = 50_000_000
MAX_SECONDS = 1e10


@dataclass(frozen=True)
class Press:
    """A button going down or coming up."""

    t: float
    button: str
    down: bool


@dataclass(frozen=True)
class Shot:
    """A frame on its way into a recording."""

    t: float
    jpeg: bytes

    @staticmethod
    def of(frame: Frame, t: float, quality: int = 90) -> "Shot":
        return Shot(
            t, cv2.imencode(".jpg", frame, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()
        )


@dataclass(frozen=True)
class Still:
    """A frame in a recording, decoded only when it is wanted."""

    t: float
    path: Readable
    where: str  # the file and line that named it

    def load(self) -> Frame:
        try:
            return load_photo(self.path, die_px=1)[0]  # never shrunk
        except InvalidInput as error:
            raise InvalidInput(f"{self.where}: {error}") from None


@dataclass(frozen=True)
class Recording:
    events: list[Press | Still]
    calibration: Calibration
    start: Saved | None
    has_older_menu: bool = False


def read_recording(source: Path) -> Recording:
    """From a folder, or from a zip of one."""
    folder: Readable = bundle.recording_in(source) if source.is_file() else source
    path = folder / "recording.json"
    about = read_json(path, VERSION) if path.is_file() else {}
    events = list(_events(folder))
    try:
        start = codec.restored(_play(about)) if "game" in about else None
    except InvalidInput as error:
        raise InvalidInput(f"{path}: bad game ({error})") from None
    calibration = as_calibration(about.get("calibration", {}), path)
    older = start is not None and about["version"] < _TODAYS_MENU_SINCE
    return Recording(events, calibration, start, has_older_menu=older)


def _play(about: dict[str, Any]) -> StoredPlay:
    with notation.checking("the game"):
        if about["version"] == 1:
            return upgrade.play_in_format_1(about["game"])
        return upgrade.play({key: about[key] for key in ("game", "table", "seed") if key in about})


def _events(folder: Readable) -> Iterator[Press | Still]:
    path, latest = folder / EVENTS_FILE, -math.inf
    for number, line in enumerate(read_text(path, MAX_EVENTS_BYTES).split("\n"), 1):
        if not line.strip():
            continue
        try:
            event = _event(json.loads(line), folder, f"{path}:{number}")
            if event.t < latest:
                raise InvalidInput(f"time goes back from {latest:g} to {event.t:g}")
        except json.JSONDecodeError as error:
            raise InvalidInput(f"{path}:{number}: not JSON ({error.msg})") from None
        except (ValueError, OSError, RecursionError) as error:
            raise InvalidInput(f"{path}:{number}: {error}") from None
        latest = event.t
        yield event
    if latest == -math.inf:
        raise InvalidInput(f"{path}: no events")


def _event(entry: Any, folder: Readable, where: str) -> Press | Still:
    t = entry.get("t") if isinstance(entry, dict) else None
    if isinstance(t, bool) or not isinstance(t, int | float) or not abs(t) < MAX_SECONDS:
        raise InvalidInput('needs "t", a time in seconds')
    if "button" in entry:
        button = parsing.one_of("button", entry["button"], BUTTONS)
        return Press(t, button, parsing.switch('"down"', entry.get("down")))
    if not isinstance(entry.get("frame"), str):
        raise InvalidInput('needs "frame" or "button"')
    name = PurePosixPath(entry["frame"].replace("\\", "/"))
    if name.is_absolute() or ".." in name.parts or not (folder / str(name)).is_file():
        raise InvalidInput(f"no frame {parsing.shown(entry['frame'])} inside the recording")
    return Still(t, folder / str(name), where)


class RecordingWriter:
    """Writes a recording a line at a time, so that one that is interrupted still plays."""

    def __init__(
        self, folder: Path, calibration: Calibration, start: Saved, note: str = ""
    ) -> None:
        if folder.is_dir() and any(folder.iterdir()):
            raise FarkleError(f"{folder}: already holds files; name a new folder")
        about = {"note": note, "calibration": asdict(calibration)}
        play = msgspec.to_builtins(codec.stored(start))
        write_json(folder / "recording.json", about | play, VERSION, crc=False)
        self._folder, self._frames = folder, 0
        self._origin: float | None = None
        self._latest = 0.0

    def add(self, event: Press | Shot) -> None:
        self._origin = event.t if self._origin is None else self._origin
        self._latest = max(self._latest, round(event.t - self._origin, 3))
        if isinstance(event, Shot):
            self._frames += 1
            entry: dict[str, Any] = {"frame": f"{self._frames:04}.jpg"}
            (self._folder / entry["frame"]).write_bytes(event.jpeg)
        else:
            entry = {"button": event.button, "down": event.down}
        line = json.dumps({"t": self._latest} | entry).encode() + b"\n"
        with (self._folder / EVENTS_FILE).open("ab", buffering=0) as file:
            size = file.tell()
            if file.write(line) < len(line):  # half a line would spoil the whole recording
                file.truncate(size)
                raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    def expect(self, scores: dict[str, int], winner: str | None) -> None:
        write_json(self._folder / "expected.json", {"scores": scores, "winner": winner}, crc=False)
