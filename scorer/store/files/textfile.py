"""Reads text as people really save it, and writes files all or nothing."""

import codecs
import itertools
import os
import re
import sys
import zipfile
from contextlib import suppress
from pathlib import Path

from scorer.core.errors import InvalidInput

Readable = Path | zipfile.Path
_MARKS = {
    codecs.BOM_UTF8: "utf-8-sig",
    codecs.BOM_UTF32_LE: "utf-32",  # first, since it starts like the next
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF32_BE: "utf-32",
}


def read_bytes(path: Readable, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            data: bytes = file.read(limit + 1)
    except OSError as error:
        raise InvalidInput(f"{path}: {error.strerror}") from None
    if len(data) > limit:
        raise InvalidInput(f"{path}: larger than the limit of {limit:,} bytes")
    return data


def read_text(path: Readable, limit: int) -> str:
    data = read_bytes(path, limit)
    marked = next((name for mark, name in _MARKS.items() if data.startswith(mark)), None)
    try:
        text = data.decode(marked or "utf-8")
    except UnicodeError:
        text = data.decode(marked or "cp1252", errors="replace")
    return re.sub(r"\r\n?", "\n", text).rstrip("\x1a")


def write_whole(path: Path, data: bytes, mode: int = 0o644) -> None:
    """A power cut leaves the old file or the new one."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f"{path.name}.{os.getpid()}.new")
    try:
        with open(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, mode), "wb") as file:
            file.write(data)
        put_in_place(draft, path)
    finally:
        draft.unlink(missing_ok=True)


def put_in_place(draft: Path, path: Path) -> None:
    """Renames `draft` to `path`, and returns once both its contents and its name are on disk."""
    _sync(draft, os.O_RDWR)
    draft.replace(path)
    if sys.platform == "win32":  # which opens no folder, but logs the name with its file
        _sync(path, os.O_RDWR)
    else:
        _sync(path.parent, os.O_RDONLY)


def spare_name(path: Path, label: str) -> Path:
    """The first of `NAME.label-1`, `NAME.label-2`... that is free."""
    names = (path.with_name(f"{path.name}.{label}-{n}") for n in itertools.count(1))
    return next(name for name in names if not name.exists())


def _sync(path: Path, access: int) -> None:
    descriptor = os.open(path, access)
    try:
        os.fsync(descriptor)
        if sys.platform == "darwin":  # whose fsync stops at the drive's cache
            import fcntl

            with suppress(OSError):  # a network folder has no such call
                fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
    finally:
        os.close(descriptor)
