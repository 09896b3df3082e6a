"""Opens a zip that may be damaged or too large. Nothing is ever unpacked to disk."""

import io
import zipfile
import zlib
from pathlib import PurePosixPath

from scorer.core.errors import InvalidInput
from scorer.core.words import phrase, tr

MAX_FILES = 10_000
_ENTRY_MARK = b"PK\1\2"
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)  # the others unpack without a bound


def checked(data: bytes, source: str, limit: int) -> zipfile.ZipFile:
    """Once every file in it has passed its checksum. `limit` is on all that it holds, in bytes."""
    damaged = InvalidInput(tr("{file} is damaged, or is no zip", file=source))
    try:
        opened = zipfile.ZipFile(io.BytesIO(data))
        members = opened.infolist()
        check_size(source, [member.file_size for member in members], limit)
        for member in members:
            if escapes(member.filename):
                raise InvalidInput(f"{source}: {member.filename!r} points outside the zip")
            swallowed_the_next = _ENTRY_MARK in member.comment + member.extra
            if swallowed_the_next or member.compress_type not in _METHODS:
                raise damaged
        if opened.testzip():
            raise damaged
    except InvalidInput:
        raise
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError):
        raise damaged from None
    opened.filename = source  # for messages
    return opened


def folders_with(opened: zipfile.ZipFile, name: str) -> list[zipfile.Path]:
    """A zip that was unpacked and packed again has gained a folder."""
    found = (path for path in opened.namelist() if PurePosixPath(path).name == name)
    return [zipfile.Path(opened, path.removesuffix(name)) for path in found]


def check_size(source: object, sizes: list[int], limit: int) -> None:
    if len(sizes) > MAX_FILES or sum(sizes) > limit:
        sentence = phrase("{file} is over the limit of {megabytes} MB or {files} files")
        raise InvalidInput(tr(sentence, file=source, megabytes=limit // 10**6, files=MAX_FILES))


def escapes(name: str) -> bool:
    path = PurePosixPath(name.replace("\\", "/"))
    return path.is_absolute() or ".." in path.parts
