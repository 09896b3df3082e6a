import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.support.installing import build_wheel
from tests.support.paths import ROOT

TESTS = [
    "tests/hardware/test_launcher.py",
    "tests/scorer/store",
    "tests/scorer/cli/test_cli.py",
    "tests/scorer/box/test_start.py",
    "tests/scorer/web/test_routes.py",
    "tests/scorer/web/test_guard.py",
    "tests/scorer/web/test_frames.py",
]
_FOR_TESTS = ["axe-playwright-python", "colorama", "hypothesis", "pytest", "pytest-timeout"]
_ONLY_ON_WINDOWS = ["pywin32"]  # pip judges a dependency's marker by this computer
_FOR_WINE = "cryptography==42.0.5"  # later ones need bcryptprimitives.dll, which Wine 8 lacks
_WINDOWS_WHEELS = ["--platform", "win_amd64", "--python-version", "3.11", "--only-binary", ":all:"]


def run(*command, **options):
    subprocess.run([str(part) for part in command], check=True, **options)


def install(python, scratch):
    """Python 3.12 makes calls that Wine 8 lacks. pip fetches another system's wheels."""
    if not (python / "python.exe").exists():
        conda = ["--platform", "win-64", "-c", "conda-forge", "python=3.11"]
        run("micromamba", "create", "-q", "-y", "-p", python, *conda)
    pip = [sys.executable, "-m", "pip", "--quiet"]
    wheel = build_wheel(scratch)
    target = [
        "--upgrade",
        "--no-compile",
        "--no-warn-conflicts",
        "--target",
        python / "Lib" / "site-packages",
    ]
    run(
        *pip, "install", *_WINDOWS_WHEELS, *target, wheel, _FOR_WINE, *_ONLY_ON_WINDOWS, *_FOR_TESTS
    )


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.windows")
    parser.add_argument("--keep", type=Path, help="a folder to keep Python and Wine's files in")
    arguments, for_pytest = parser.parse_known_args()
    if missing := [name for name in ("wine", "micromamba") if not shutil.which(name)]:
        sys.exit(f"{' and '.join(missing)} must be installed first")
    with tempfile.TemporaryDirectory() as temporary:
        scratch = Path(temporary)
        kept = (arguments.keep or scratch).absolute()
        install(kept / "python", scratch)
        for folder in ("tests", "fixtures", "benchmarks", "docs"):  # so the wheel is what runs
            shutil.copytree(ROOT / folder, scratch / "elsewhere" / folder)
        wine = {
            "WINEPREFIX": str(kept / "wine"),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "ucrtbase=n,b;mscoree,mshtml=",
            "OPENBLAS_NUM_THREADS": "1",
        }
        pytest = ["-m", "pytest", "-q", "-rsf", "--tb=short", "--timeout=300"]
        with subprocess.Popen(
            ["wine", kept / "python" / "python.exe", *pytest, *(for_pytest or TESTS)],
            cwd=scratch / "elsewhere",
            env=os.environ | wine,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,  # Python under Wine cannot write to a file
            stderr=subprocess.STDOUT,
        ) as tests:
            while chunk := tests.stdout.read1():
                os.write(sys.stdout.fileno(), chunk)
        return tests.returncode


sys.exit(main())
