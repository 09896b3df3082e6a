"""Arguments for every command. A command's module is imported only when it is run."""

import argparse
import importlib
import io
import logging
import os
import sys
from collections.abc import Sequence
from importlib import metadata
from pathlib import Path
from typing import NoReturn

from scorer import languages
from scorer.cli.common import complain
from scorer.core.errors import FarkleError
from scorer.core.parsing import without_passwords
from scorer.core.rules import PRESETS, RULES, RuleKind
from scorer.core.words import speaking


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {without_passwords(message)} (see --help)\n")


def main(argv: Sequence[str] | None = None) -> int:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    os.environ.setdefault("OPENCV_LOG_LEVEL", "SILENT")
    os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
    logging.basicConfig(format="farkle: %(message)s")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace", line_buffering=True)
    arguments = _parser().parse_args(argv)
    module = importlib.import_module(f"scorer.cli.{arguments.module}")
    try:
        if arguments.language is not None:
            arguments.language = languages.known(arguments.language)
        with speaking(languages.load(arguments.language or "en")):
            return int(getattr(module, arguments.command)(arguments) or 0)
    except FarkleError as error:
        complain(error)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:
        complain(f"{error.filename}: {error.strerror}" if error.filename else error)
    except KeyboardInterrupt:
        return 130
    return 1


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="farkle", description="A camera scorer for Farkle: right, or it asks.")
    parser.add_argument("--version", action="version", version=metadata.version("farkle-scorer"))
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, module: str, summary: str, *groups: str) -> argparse.ArgumentParser:
        sub = commands.add_parser(name, help=summary, description=summary)
        sub.set_defaults(module=module, language=None)
        _add_shared(sub, groups)
        return sub

    sub = command("start", "box", "play on this computer", "settings", "state", "devices")
    sub.add_argument("--no-browser", action="store_true", help="only print the address")
    sub.set_defaults(display=None)
    sub = command("demo", "box", "play at a virtual table in the browser")
    sub.add_argument("--port", default="8000", help="on 127.0.0.1; 0 picks a free one")
    sub.add_argument("--no-browser", action="store_true", help="only print the address")
    sub.add_argument("--camera", metavar="N", help="use this webcam and real dice")
    sub = command("read", "seeing", "read the dice in photos", "json", "die-px", "rules")
    sub.add_argument("photos", nargs="+", metavar="PHOTO")
    sub.add_argument("--annotate", type=Path, metavar="DIR", help="draw what was seen, into DIR")
    sub.add_argument("--weights", type=Path, metavar="DIR", help="as made by `farkle train`")
    sub = command("watch", "watching", "list the throws in a video, or live", "json", "die-px")
    sub.add_argument("video", metavar="VIDEO", help="a file, a camera's number or a stream's URL")
    sub = command("score", "playing", "list the legal keeps of rolls", "json", "rules", "options")
    sub.add_argument("rolls", nargs="+", metavar="ROLL", help="111534, 1-1-5, or 1 1 5")
    sub = command(
        "rules", "playing", "print a scoring sheet", "json", "rules", "options", "language"
    )
    sub.add_argument("sheet", nargs="?", metavar="SHEET", help="the same as --rules")
    sub = command(
        "play",
        "playing",
        "play from the keyboard or a pipe",
        "json",
        "rules",
        "options",
        "players",
        "language",
    )
    levels = "that player is a computer: casual, steady or expert"
    sub.add_argument("--computer", action="append", default=[], metavar="NAME=LEVEL", help=levels)
    sub.add_argument("--seed", metavar="N", help="for the computers' dice")
    sub.add_argument("--real-dice", action="store_true", help="throw for the computers yourself")
    command("odds", "coaching", "farkle chances, and when to bank", "json", "rules", "options")
    sub = command("advise", "coaching", "the move most likely to win", "json", "rules", "options")
    sub.add_argument("roll", nargs="*", metavar="ROLL", help="none for the start of a turn")
    sub.add_argument("--turn-total", default="0", metavar="N", help="in hand before this roll")
    sub.add_argument("--scores", default="0,0", metavar="MINE,THEIRS", help="2 to 8, in turn order")
    sub.add_argument("--round", default="1", metavar="N", help="in a game of so many --rounds")
    sub.add_argument("--seat", default="1", metavar="N", help="1 if you open each of those rounds")
    sub = command("stats", "stats", "records, and the story of a game", "json", "state")
    sub.add_argument("--game", metavar="ID", help="default: the latest")
    sub = command("backup", "backups", "write the games and sheets to a zip", "json", "state")
    sub.add_argument("file", type=Path, metavar="FILE")
    sub = command("restore", "backups", "add what is missing from a backup", "json", "state")
    sub.add_argument("file", type=Path, metavar="FILE")
    box = ("settings", "state", "display", "devices")
    command("run", "box", "be the box: camera, buttons and display", *box)
    sub = command("record", "box", "run, and record the camera and buttons", *box)
    sub.add_argument("folder", type=Path, metavar="RECORDING")
    groups = ("json", "die-px", "rules", "options", "players")
    sub = command("replay", "replaying", "score a recording as the box would", *groups)
    sub.add_argument("folder", type=Path, metavar="RECORDING", help="a folder or a zip")
    command("doctor", "box", "check the box, and say how to fix it", "json", "settings", "state")
    sub = command("train", "seeing", "rebuild the reader's weights from rendered scenes")
    sub.add_argument("--out", type=Path, default=Path("weights"), metavar="DIR")
    sub.add_argument("--effort", type=float, default=1.0, help="scales the scenes and the steps")
    sub.add_argument("--seed", type=int, default=0, metavar="N")
    return parser


def _add_shared(sub: argparse.ArgumentParser, groups: Sequence[str]) -> None:
    add = sub.add_argument
    if "json" in groups:
        add("--json", action="store_true", help="one JSON object a line")
    if "die-px" in groups:
        add("--die-px", metavar="N", help="a die's approximate edge in pixels")
        add("--symbol-face", metavar="N", help="a face with a logo counts as N")
    if "rules" in groups:
        add("--rules", metavar="R", help=f"a TOML file, or one of: {', '.join(PRESETS)}")
    if "language" in groups or "devices" in groups:
        add("--language", metavar="CODE", help=f"of the table: {', '.join(languages.codes())}")
    if "players" in groups:
        add("--players", metavar="Ann,Ben", help="1 to 8 names")
    if "options" in groups:
        _add_rules(sub)
    if "display" in groups:
        add("--display", metavar="MODEL", help="a display's model, or none to play in a browser")
    if "devices" in groups:
        add("--camera", metavar="SOURCE", help="pi, phone, none, a webcam's number or a URL")
        add("--port", metavar="N", help="for the pages; 0 picks a free one")
    if "settings" in groups:
        add("--settings", type=Path, metavar="FILE", help="default: /etc/farkle/settings.toml")
    if "state" in groups:
        add("--state-dir", type=Path, metavar="DIR", help="where games and calibration are kept")


def _add_rules(sub: argparse.ArgumentParser) -> None:
    """A flag for each rule."""
    add = sub.add_argument_group("game options, on top of --rules").add_argument
    for rule in RULES:
        flag, dest = "--" + rule.key.replace("_", "-"), f"rule_{rule.key}"
        if rule.kind is RuleKind.SWITCH:
            add(flag, dest=dest, action=argparse.BooleanOptionalAction, help=rule.label)
        else:
            add(flag, dest=dest, metavar="N", help=rule.label)
