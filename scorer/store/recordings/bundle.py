"""A recording as one zip, for sending in when a score was wrong. It is never unpacked to disk."""

import io
import zipfile
from pathlib import Path

from scorer.core.errors import FarkleError, InvalidInput
from scorer.store.files import zips
from scorer.store.files.textfile import read_bytes

MAX_BYTES = 64_000_000  # of the zip, and of all that it holds
EVENTS_FILE = "events.jsonl"
NOTE_FILE = "what-went-wrong.txt"


def pack(folder: Path, extras: dict[str, str]) -> bytes:
    """The recording's files, and beside them a text file for each name in `extras`."""
    try:
        files = sorted(p for p in folder.iterdir() if p.is_file() and not p.is_symlink())
        sizes = [file.stat().st_size for file in files] + [*map(len, extras.values())]
        zips.check_size(folder, sizes, MAX_BYTES)
        data = io.BytesIO()
        with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as bundle:
            for file in files:
                method = zipfile.ZIP_STORED if file.suffix == ".jpg" else zipfile.ZIP_DEFLATED
                bundle.write(file, file.name, method)
            for name, text in extras.items():
                if zips.escapes(name) or name in bundle.namelist():
                    raise InvalidInput(f"{name!r} cannot be added to the zip under that name")
                bundle.writestr(name, text.encode(errors="replace"))
    except OSError as error:
        raise FarkleError(f"{folder}: {error.strerror}") from None
    return data.getvalue()


def with_note(bundle: bytes, note: str) -> bytes:
    """The zip, with the player's own account of what went wrong."""
    data = io.BytesIO(bundle)
    if note.strip():
        with zipfile.ZipFile(data, "a") as opened:
            opened.writestr(NOTE_FILE, note.encode(errors="replace"))
    return data.getvalue()


def recording_in(path: Path) -> zipfile.Path:
    """The zip's folder that holds the recording, once every file in it has been checked."""
    bundle = zips.checked(read_bytes(path, MAX_BYTES), str(path), MAX_BYTES)
    folders = zips.folders_with(bundle, EVENTS_FILE)
    if len(folders) != 1:
        raise InvalidInput(f"{path}: must hold one {EVENTS_FILE}, not {len(folders)}")
    return folders[0]
