#!/usr/bin/env python3
"""Prepares a card that Raspberry Pi Imager has just written, so that the box installs itself.

Imager keeps the login and the Wi-Fi in cloud-init's `user-data` and `network-config`. Neither is
touched: cloud-init also runs `vendor-data`, and that is ours.

This needs only Python itself, on Windows, macOS or Linux.
"""

from __future__ import annotations  # the Python that comes with macOS is 3.9

import io
import os
import re
import shutil
import sys
import tarfile
from argparse import ArgumentParser
from pathlib import Path

HERE = Path(__file__).resolve().parent
FOLDER, LOG = "farkle-install", "farkle-log.txt"  # on the card
SOURCE = ("pyproject.toml", "README.md", "LICENSE", "scorer", "vision", "hardware", "systemd")
_MARK = "# Written by the Farkle scorer's prepare_card.py."
_SPARE = 1_000_000  # bytes, for the log


class Unsuitable(Exception):
    """The card, or something meant for it, will not do. Nothing has been changed."""


def prepare(card: Path, options: list[str], settings: Path | None = None) -> None:
    """`options` are for install.sh."""
    check(card)
    files = {
        "source.tar.gz": _packed_source(),
        "first-boot.sh": _for_linux(HERE / "first-boot.sh"),
        "options": "".join(f"{option}\n" for option in options).encode(),
    }
    if settings:
        files["settings.toml"] = _for_linux(settings)
    needed = sum(map(len, files.values())) + _SPARE
    if shutil.disk_usage(card).free < needed:
        raise Unsuitable(f"{card} is too full: this needs {needed / 1e6:.0f} MB")
    # The Pi acts on the folder only under its final name, so a card pulled out early is harmless.
    unfinished = card / f"{FOLDER}.unfinished"
    for folder in (unfinished, card / FOLDER):
        if folder.exists():
            shutil.rmtree(folder)
    unfinished.mkdir()
    for name, data in files.items():
        _write(unfinished / name, data)
    _write(card / "vendor-data", _vendor_data())
    unfinished.rename(card / FOLDER)


def check(card: Path) -> None:
    def has(*names: str) -> bool:
        return all((card / name).is_file() for name in names)

    if not card.is_dir():
        raise Unsuitable(f"{card} is not there. Imager ejects the card, so put it in again")
    if not has("config.txt", "cmdline.txt", "kernel8.img"):
        raise Unsuitable(f'{card} is not the boot partition of Raspberry Pi OS, named "bootfs"')
    if has("kernel7.img"):
        raise Unsuitable(f"{card} holds the 32-bit Raspberry Pi OS. Write the 64-bit one")
    if not has("user-data", "meta-data"):
        raise Unsuitable(f"{card} has no cloud-init. Write Trixie or later, or install over SSH")
    if has("vendor-data") and _MARK.encode() not in (card / "vendor-data").read_bytes():
        raise Unsuitable(f"{card} has a vendor-data file of its own, which this would replace")


def displays() -> list[str]:
    """The installer's, less `none`: a box with no display could not show its address."""
    lines = re.findall(r"^MODELS\+?='(.*)'", _for_linux(HERE / "install.sh").decode(), re.MULTILINE)
    return [model for model in " ".join(lines).split() if model != "none"]


def _vendor_data() -> bytes:
    """It only starts a service, which unlike cloud-init tries again at the next boot."""
    unit = _for_linux(HERE / "farkle-install.service").decode()
    return (
        f"#!/bin/sh\n{_MARK}\n"
        f"cat >/etc/systemd/system/farkle-install.service <<'END'\n{unit}END\n"
        "systemctl enable --now --no-block farkle-install.service\n"
    ).encode()


def _packed_source() -> bytes:
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz", compresslevel=1) as archive:
        for top in (HERE.parent / name for name in SOURCE):
            for path in sorted(top.rglob("*")) if top.is_dir() else [top]:
                if path.is_dir() or "__pycache__" in path.parts or path.name.startswith("."):
                    continue
                data = _for_linux(path) if path.parent == HERE else path.read_bytes()
                entry = tarfile.TarInfo(path.relative_to(HERE.parent).as_posix())
                entry.size, entry.mtime = len(data), int(path.stat().st_mtime)
                archive.addfile(entry, io.BytesIO(data))
    return packed.getvalue()


def _for_linux(text_file: Path) -> bytes:
    """Git and editors on Windows add carriage returns and byte-order marks, which stop a script."""
    try:
        return text_file.read_text("utf-8-sig").encode()
    except UnicodeDecodeError:
        raise Unsuitable(f"{text_file} is not saved as UTF-8 text") from None


def _write(path: Path, data: bytes) -> None:
    with path.open("wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())


def _has_wifi(card: Path) -> bool:
    network = card / "network-config"
    return network.is_file() and bool(re.search(rb"(?m)^[ \t]*wifis:", network.read_bytes()))


def main(argv: list[str] | None = None) -> int:
    parser = ArgumentParser(
        description="Makes a card from Raspberry Pi Imager, 2.0 or later, install the scorer."
    )
    add = parser.add_argument
    add("card", type=Path, metavar="BOOTFS", help="such as E: or /Volumes/bootfs")
    add("--display", type=str.lower, choices=displays(), help="default: display-hat-mini")
    add("--mains-hz", choices=["50", "60"], help="60 in North America; default: 50")
    add("--settings", type=Path, metavar="FILE", help="becomes /etc/farkle/settings.toml")
    arguments = parser.parse_args(argv)
    given = {"--display": arguments.display, "--mains-hz": arguments.mains_hz}
    options = [word for flag, value in given.items() if value for word in (flag, value)]
    card = arguments.card.resolve()
    try:
        prepare(card, options, arguments.settings)
    except Unsuitable as error:
        print(f"prepare_card: {error}", file=sys.stderr)
        return 1
    except OSError as error:
        print(f"prepare_card: {error.filename or card}: {error.strerror}", file=sys.stderr)
        return 1
    print("Ready. Eject the card, put it in the Pi and switch on.")
    print("The display stays dark while the box installs itself, and then shows set-up.")
    print(f"If it is still dark after 30 minutes, read {LOG} on the card.")
    if not _has_wifi(card):
        print("\nImager put no Wi-Fi on this card. It takes Imager 2.0 or later to set up Trixie.")
        print("Write the card again with that, or plug in a network cable until set-up shows.")
    return 0


if __name__ == "__main__":
    sys.exit(main())
