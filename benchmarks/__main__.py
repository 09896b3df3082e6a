"""Runs the usual benchmarks, or one by name with its own arguments."""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks import figures
from benchmarks.report import KEEP_IN

USUAL = ("vision", "tracker", "box", "evening", "coach", "sheets")


def run(name: str, arguments: list[str], keep: bool) -> bool:
    """In a process of its own, so that one's memory is not counted against another."""
    with tempfile.TemporaryDirectory() as scratch:
        lines = Path(scratch) / "lines.jsonl"
        one_core = {"OPENBLAS_NUM_THREADS": "1", "OPENCV_FOR_THREADS_NUM": "1"}
        command = [sys.executable, "-m", f"benchmarks.{name}", *arguments]
        status = subprocess.call(command, env=os.environ | one_core | {KEEP_IN: str(lines)})
        if keep and lines.exists():
            figures.keep(name, arguments, lines)
    return status == 0


parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
parser.add_argument("--keep", action="store_true", help="store the results for docs/figures.md")
parser.add_argument("name", nargs="?", choices=figures.names())
parser.add_argument("arguments", nargs=argparse.REMAINDER)
options = parser.parse_args()
names = [options.name] if options.name else USUAL
passed = [run(name, options.arguments, options.keep) for name in names]
sys.exit(not all(passed))
