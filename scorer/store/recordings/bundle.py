"""A recording as one zip, for sending in when a score was wrong. It is never unpacked to disk."""

import io
import zipfile
import zlib
from pathlib import Path, PurePosixPath

from scorer.core.errors import FarkleError, InvalidInput
from scorer.store.files.textfile import read_bytes

MAX_BYTES = 64_000_000  # of the zip, and of all that it holds
MAX_FILES = 10_000
EVENTS_FILE = "events.jsonl"
NOTE_FILE = "what-went-wrong.txt"
_ENTRY_MARK = b"PK\1\2"
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)  # the others unpack without a bound


def pack(folder: Path, extras: dict[str, str]) -> bytes:
    """The recording's files, and beside them a text file for each name in `extras`."""
    try:
        files = sorted(p for p in folder.iterdir() if p.is_file() and not p.is_symlink())
        _check_size(folder, [file.stat().st_size for file in files] + [*map(len, extras.values())])
        data = io.BytesIO()
        with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as bundle:
            for file in files:
                method = zipfile.ZIP_STORED if file.suffix == ".jpg" else zipfile.ZIP_DEFLATED
                bundle.write(file, file.name, method)
            for name, text in extras.items():
                if _escapes(name) or name in bundle.namelist():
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
    data = read_bytes(path, MAX_BYTES)
    try:
        bundle = zipfile.ZipFile(io.BytesIO(data))
        _check_members(path, bundle)
    except InvalidInput:
        raise
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError) as error:
        raise InvalidInput(f"{path}: not a recording's folder or a sound zip ({error})") from None
    folders = [
        name.removesuffix(EVENTS_FILE)
        for name in bundle.namelist()
        if PurePosixPath(name).name == EVENTS_FILE
    ]
    if len(folders) != 1:
        raise InvalidInput(f"{path}: must hold one {EVENTS_FILE}, not {len(folders)}")
    bundle.filename = str(path)  # for messages
    return zipfile.Path(bundle, folders[0])


def _check_members(path: Path, bundle: zipfile.ZipFile) -> None:
    _check_size(path, [member.file_size for member in bundle.infolist()])
    for member in bundle.infolist():
        if _ENTRY_MARK in member.comment + member.extra:  # a wrong length has swallowed the next
            raise InvalidInput(f"{path}: its list of files is damaged")
        if _escapes(member.filename):
            raise InvalidInput(f"{path}: {member.filename!r} points outside the zip")
        if member.compress_type not in _METHODS:
            raise InvalidInput(f"{path}: only stored or deflated files can be read")
    if damaged := bundle.testzip():
        raise InvalidInput(f"{path}: {damaged!r} is damaged")


def _check_size(path: Path, sizes: list[int]) -> None:
    if len(sizes) > MAX_FILES or sum(sizes) > MAX_BYTES:
        raise InvalidInput(f"{path}: over the limit of {MAX_FILES:,} files or {MAX_BYTES:,} bytes")


def _escapes(name: str) -> bool:
    path = PurePosixPath(name.replace("\\", "/"))
    return path.is_absolute() or ".." in path.parts
