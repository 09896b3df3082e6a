"""An entry among the user's applications, on Windows, macOS and Linux.

pyshortcuts does not fit: it leaves paths with spaces unquoted, and on macOS its application would
need leave of its own to use the camera and the Downloads folder.
"""

import os
import plistlib
import re
import shlex
import shutil
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from PIL import Image


class Entry(Protocol):
    @property
    def path(self) -> Path:
        """It exists while the entry does."""

    def add(self, python_arguments: Sequence[str], icon: Image.Image) -> None:
        """The entry runs this same Python, with no window. Raises OSError."""

    def remove(self) -> None: ...


def entry(name: str, icons: Path) -> Entry:
    """This system's kind. `icons` is a folder for an icon that cannot lie in the entry itself."""
    if sys.platform == "darwin":
        return MacApplication(Path.home() / "Applications" / f"{name}.app")
    if sys.platform == "win32":
        programs = Path(os.environ["APPDATA"], "Microsoft", "Windows", "Start Menu", "Programs")
        return WindowsShortcut(programs / f"{name}.lnk", icons / "launcher.ico")
    data = Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share")
    return DesktopEntry(name, data / f"applications/{name.lower()}.desktop", icons / "launcher.png")


@dataclass(frozen=True)
class DesktopEntry:
    name: str
    path: Path
    icon: Path

    def add(self, python_arguments: Sequence[str], icon: Image.Image) -> None:
        icon.save(self.icon)
        keys = {
            "Type": "Application",
            "Name": self.name,
            "Exec": " ".join(map(_quoted_for_desktop, [sys.executable, *python_arguments])),
            "Icon": str(self.icon),
            "Categories": "Game;",
        }
        lines = "".join(f"{key}={value}\n" for key, value in keys.items())
        self.path.parent.mkdir(parents=True, exist_ok=True)
        self.path.write_text("[Desktop Entry]\n" + lines.replace("\\", "\\\\"), "utf-8")

    def remove(self) -> None:
        self.path.unlink(missing_ok=True)
        self.icon.unlink(missing_ok=True)


def _quoted_for_desktop(word: str) -> str:
    return '"' + re.sub(r'["`$\\]', r"\\\g<0>", word).replace("%", "%%") + '"'


@dataclass(frozen=True)
class MacApplication:
    """It runs the program in a hidden Terminal, which macOS has already let use the camera."""

    path: Path

    def add(self, python_arguments: Sequence[str], icon: Image.Image) -> None:
        contents = self.path / "Contents"
        resources = contents / "Resources"
        _write_script(resources / "run.command", [sys.executable, *python_arguments])
        hidden = ["open", "-g", "-j", "-a", "Terminal", str(resources / "run.command")]
        _write_script(contents / "MacOS" / "open-it", hidden)
        icon.save(resources / "icon.icns")
        about = {
            "CFBundleName": self.path.stem,
            "CFBundleIdentifier": f"local.{self.path.stem.lower()}.launcher",
            "CFBundlePackageType": "APPL",
            "CFBundleExecutable": "open-it",
            "CFBundleIconFile": "icon.icns",
            "LSArchitecturePriority": ["arm64", "x86_64"],  # or a script asks for Rosetta
        }
        (contents / "Info.plist").write_bytes(plistlib.dumps(about))

    def remove(self) -> None:
        shutil.rmtree(self.path)


def _write_script(path: Path, command: Sequence[str]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\nexec {shlex.join(command)}\n", "utf-8")
    path.chmod(0o755)


@dataclass(frozen=True)
class WindowsShortcut:
    path: Path
    icon: Path

    def add(self, python_arguments: Sequence[str], icon: Image.Image) -> None:
        import pythoncom
        from win32com.shell import shell

        icon.save(self.icon)
        self.path.parent.mkdir(parents=True, exist_ok=True)
        try:
            pythoncom.CoInitialize()
            link = pythoncom.CoCreateInstance(
                shell.CLSID_ShellLink, None, pythoncom.CLSCTX_INPROC_SERVER, shell.IID_IShellLink
            )
            link.SetPath(str(Path(sys.executable).with_name("pythonw.exe")))
            link.SetArguments(subprocess.list2cmdline(python_arguments))
            link.SetIconLocation(str(self.icon), 0)
            link.QueryInterface(pythoncom.IID_IPersistFile).Save(str(self.path), 0)
        except pythoncom.com_error as error:
            raise OSError(error.hresult, error.strerror) from None

    def remove(self) -> None:
        self.path.unlink(missing_ok=True)
        self.icon.unlink(missing_ok=True)
