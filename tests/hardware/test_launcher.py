"""Each system's entry is opened as that system would open it, and must run the right command."""

import json
import os
import plistlib
import subprocess
import sys
import time

import pytest
from PIL import Image

from hardware.launcher import DesktopEntry, MacApplication, WindowsShortcut
from tests.support.programs import needs

AWKWARD = ["C:\\Zoë's games", 'a "b" $HOME 100% `c`']
ICON = Image.new("RGBA", (64, 64))


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "My Documents").mkdir()
    return tmp_path / "My Documents"


def arguments_that_arrive(entry, open_it, folder):
    script, said = folder / "say.py", folder / "say.py.said"
    script.write_text("import json, sys; json.dump(sys.argv[1:], open(__file__ + '.said', 'w'))")
    entry.add([str(script), *AWKWARD], ICON)
    open_it()
    while not (said.exists() and said.read_text()):
        time.sleep(0.05)
    arrived = json.loads(said.read_text())
    entry.remove()
    assert {path for path in folder.rglob("*") if path.is_file()} == {script, said}
    return arrived


@needs("gio")
def test_linux(folder):
    entry = DesktopEntry("Dice", folder / "applications/dice.desktop", folder / "icon.png")

    def open_it():
        subprocess.run(["gio", "launch", entry.path], check=True)

    assert arguments_that_arrive(entry, open_it, folder) == AWKWARD


@needs("sh")
def test_macos(folder, tmp_path):
    entry = MacApplication(folder / "Dice.app")
    (tmp_path / "open").write_text('#!/bin/sh\n[ "$3 $4" = "-a Terminal" ] && exec "$5"\n')
    (tmp_path / "open").chmod(0o755)

    def open_it():
        contents = entry.path / "Contents"
        about = plistlib.loads((contents / "Info.plist").read_bytes())
        assert (contents / "Resources" / about["CFBundleIconFile"]).exists()
        program = contents / "MacOS" / about["CFBundleExecutable"]
        subprocess.run([program], env=os.environ | {"PATH": str(tmp_path)}, check=True)

    assert arguments_that_arrive(entry, open_it, folder) == AWKWARD


@pytest.mark.skipif(sys.platform != "win32", reason="`make windows-test` runs this under Wine")
def test_windows(folder):
    entry = WindowsShortcut(folder / "Programs/Dice.lnk", folder / "icon.ico")
    assert arguments_that_arrive(entry, lambda: os.startfile(entry.path), folder) == AWKWARD
