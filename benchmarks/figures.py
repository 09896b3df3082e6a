"""Writes docs/figures.md from the results that `python -m benchmarks --keep` has stored.

A benchmark's docstring is its section: the first line is the heading, and the rest the method.
"""

import ast
import os
import platform
import re
from importlib.metadata import version
from pathlib import Path

import msgspec

HERE = Path(__file__).parent
RESULTS = HERE / "results"
PAGE = HERE.parent / "docs" / "figures.md"
_INTRODUCTION = """\
# Figures

The benchmarks write this page: `python -m benchmarks --keep NAME` measures one again, and
`make figures` redraws the page. Nothing here was measured on a Raspberry Pi or with real players.
"""


class Line(msgspec.Struct, array_like=True):
    what: str
    value: float
    unit: str
    wanted: str
    missed: bool


class Result(msgspec.Struct):
    command: str
    machine: str
    lines: list[Line]


def names() -> list[str]:
    scripts = (path for path in HERE.glob("[a-z]*.py") if path.stem != "figures")
    return sorted(path.stem for path in scripts if "__main__" in path.read_text("utf-8"))


def keep(name: str, arguments: list[str], lines: Path) -> None:
    words = ["FOLDER" if os.sep in word else word for word in arguments]
    result = Result(
        " ".join(["python -m benchmarks", name, *words]),
        _machine(),
        msgspec.json.Decoder(Line).decode_lines(lines.read_bytes()),
    )
    RESULTS.mkdir(exist_ok=True)
    text = msgspec.json.format(msgspec.json.encode(result), indent=0)
    (RESULTS / f"{name}.json").write_bytes(text.replace(b"], [", b"],\n[") + b"\n")


def page() -> str:
    return "\n".join([_INTRODUCTION, *map(_section, sorted(RESULTS.glob("*.json")))])


def _section(path: Path) -> str:
    result = msgspec.json.decode(path.read_bytes(), type=Result)
    told = ast.get_docstring(ast.parse((HERE / f"{path.stem}.py").read_text("utf-8"))) or ""
    heading, _, method = told.partition("\n")
    table = ["| Measure | Result | Wanted |", "|---|---|---|", *map(_row, result.lines)]
    how = f"From `{result.command}`, on {result.machine}."
    parts = [f"## {heading.rstrip('.')}", method.strip(), "\n".join(table), how]
    return "\n\n".join(filter(None, parts)) + "\n"


def _row(line: Line) -> str:
    places = 0 if abs(line.value) >= 100 else 1 if abs(line.value) >= 10 else 2
    value = f"{round(line.value, places):,g} {line.unit}".strip()
    wanted = f"{line.wanted}: **missed**" if line.missed else line.wanted
    return f"| {line.what[:1].upper()}{line.what[1:]} | {value} | {wanted} |"


def _machine() -> str:
    named = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    processor = named[1] if named else platform.machine()
    libraries = f"Python {platform.python_version()}, OpenCV {version('opencv-python-headless')}"
    return f"{os.cpu_count()} cores of {processor}, {libraries}"


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
