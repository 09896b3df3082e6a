"""The product as a user gets it, apart from the checkout."""

import shutil
import subprocess
import sys

from tests.support.paths import ROOT

_PACKAGED = ("scorer", "vision", "hardware")


def copy_source(folder):
    """A build in the checkout would leave files there, which the next build would pick up."""
    for package in _PACKAGED:
        shutil.copytree(ROOT / package, folder / package, ignore=shutil.ignore_patterns("*.pyc"))
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, folder)
    return folder


def build_wheel(folder):
    command = [sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", folder]
    subprocess.run([*command, copy_source(folder / "source")], check=True)
    (wheel,) = folder.glob("*.whl")
    return wheel


def install(source, folder):
    """From a "wheel", or by "git" from this repository's last commit. Returns the command."""
    venv = folder / "venv"
    subprocess.run([sys.executable, "-m", "venv", venv], check=True)
    package = build_wheel(folder) if source == "wheel" else f"git+{ROOT.as_uri()}"
    subprocess.run(
        [venv / "bin" / "pip", "install", "--quiet", "--no-compile", package], check=True
    )
    return venv / "bin" / "farkle"
