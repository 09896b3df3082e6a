"""`make arm-test`: the reader and whole recordings on a Pi's arm64 libraries, under qemu-user.

The same commands run here and there, from this checkout, and must give the same answers.
"""

import json
import os
import subprocess
import sys
import tempfile
from argparse import ArgumentParser
from pathlib import Path

from tests.support.paths import FIXTURES, ROOT
from tests.tools.platforms import needed

_BOOKWORM = ["numpy==1.24.2", "opencv-python-headless==4.11.0.86", "pillow==9.4.0"]
_ARM_WHEELS = [
    *(f"--platform=manylinux{kind}_aarch64" for kind in ("2014", "_2_28", "_2_34")),
    *("--python-version=3.11", "--only-binary=:all:"),
]
_MAY_DIFFER = {"x": 0.5, "y": 0.5, "size": 0.5, "confidence": 0.01}  # by rounding
_NOT_AN_ANSWER = ("chances", "ms", "runner_up", "tilt")


def build(root):
    """Debian's Python is only unpacked, so this needs neither root nor binfmt."""
    if not (root / "usr/bin/python3.11").exists():
        options = "--quiet", "--variant=extract", "--arch=arm64", "--include=python3,libstdc++6"
        subprocess.run(["mmdebstrap", *options, "bookworm", root], check=True)
    pip = sys.executable, "-m", "pip", "install", "--quiet", "--no-compile", "--upgrade"
    on_a_pi = needed(platform_machine="aarch64")  # pip would judge each marker by this computer
    for wanted in ([*_BOOKWORM, *on_a_pi], ["--no-deps", ROOT]):
        subprocess.run([*pip, *_ARM_WHEELS, f"--target={root}/wheels", *wanted], check=True)


def answers(python, arguments, **variables):
    command = [*python, "-m", "scorer", *arguments, "--json"]
    printed = subprocess.check_output(command, cwd=ROOT, env=os.environ | variables)
    return [json.loads(line) for line in printed.splitlines()]


def same(here, there, key=None):
    if isinstance(here, dict):
        keys = (here.keys() | there.keys()) - {*_NOT_AN_ANSWER}
        return all(same(here.get(key), there.get(key), key) for key in keys)
    if isinstance(here, list):
        return len(here) == len(there) and all(map(same, here, there))
    return abs(here - there) <= _MAY_DIFFER[key] if key in _MAY_DIFFER else here == there


def main():
    parser = ArgumentParser(prog="python -m tests.tools.arm")
    parser.add_argument("recordings", nargs="*", type=Path, help="default: those in fixtures/games")
    parser.add_argument("--keep", type=Path, help="a folder to keep the arm64 root in")
    arguments = parser.parse_args()
    recordings = arguments.recordings or sorted((FIXTURES / "games").iterdir())
    jobs = {"the photos in fixtures": ["read", *sorted((FIXTURES / "turns").glob("*.jpg"))]}
    jobs |= {path.name: ["replay", path.resolve()] for path in recordings}
    with tempfile.TemporaryDirectory() as scratch:
        root = (arguments.keep or Path(scratch)).resolve() / "arm64"
        build(root)
        # The oldest core among the Pis, so that no newer instruction goes unnoticed.
        emulated = ["qemu-aarch64", "-cpu", "cortex-a53", "-L", root, root / "usr/bin/python3.11"]
        for name, job in jobs.items():
            here = answers([sys.executable], job)
            there = answers(emulated, job, PYTHONPATH=f"{root}/wheels", OPENCV_FOR_THREADS_NUM="1")
            if not (here and same(here, there)):
                sys.exit(f"{name} differs.\nHere: {here}\nOn arm64: {there}")
            print(f"The same on arm64: {name}", flush=True)


if __name__ == "__main__":
    main()
