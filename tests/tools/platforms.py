"""`make platforms`: whether every laptop can install the scorer from ready-built wheels.

uv resolves the dependencies as each system would. Nothing is installed or run.
"""

import os
import subprocess
import sys
import tomllib

from packaging.requirements import Requirement

from tests.support.paths import ROOT

_PYTHON = "3.12"  # the latest that start.py lets uv fetch
_INTEL_MAC, _ARM_MAC = "x86_64-apple-darwin", "aarch64-apple-darwin"
_SYSTEMS = [  # uv's name, sys_platform, platform_machine, and the version of macOS
    *((_INTEL_MAC, "darwin", "x86_64", version) for version in (11, 12)),
    *((_ARM_MAC, "darwin", "arm64", version) for version in (11, 12)),
    ("x86_64-pc-windows-msvc", "win32", "AMD64", None),
    ("aarch64-pc-windows-msvc", "win32", "ARM64", None),
]


def needed(**markers):
    """The dependencies of a computer with these environment markers."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    for dependency in map(Requirement, project["dependencies"]):
        if not dependency.marker or dependency.marker.evaluate(markers):
            yield f"{dependency.name}{dependency.specifier}"


def resolves(platform, system, machine, macos):
    kernel = f"Darwin Kernel Version {macos + 9}.0" if macos else ""
    wanted = needed(sys_platform=system, platform_machine=machine, platform_version=kernel)
    command = [sys.executable, "-m", "uv", "pip", "compile", "-", "--no-build", "--no-annotate"]
    done = subprocess.run(
        [*command, f"--python-platform={platform}", f"--python-version={_PYTHON}"],
        input="\n".join(wanted),
        env=os.environ | ({"MACOSX_DEPLOYMENT_TARGET": f"{macos}.0"} if macos else {}),
        capture_output=True,
        text=True,
    )
    chosen = [word for word in done.stdout.split() if word.startswith(("numpy==", "opencv"))]
    print(platform, macos or "", done.stderr if done.returncode else " ".join(chosen))
    return done.returncode == 0


if __name__ == "__main__":
    results = [resolves(*system) for system in _SYSTEMS]
    sys.exit(not all(results))
