"""Options and output that several commands share."""

import json
import sys
from argparse import Namespace
from collections.abc import Iterable
from typing import Any

from scorer.core import parsing, phrases, sheet_names
from scorer.core.errors import InvalidInput
from scorer.core.keeps import Keep
from scorer.core.rules import RULES, Rules
from scorer.core.words import number, tr, trn
from scorer.store.files.rulefile import load_rules

USUAL_PLAYERS = ("Ann", "Ben")


def rules_from(arguments: Namespace, usual: Rules | None = None) -> Rules:
    rules = (usual or Rules()) if arguments.rules is None else load_rules(arguments.rules)
    given = {rule.key: getattr(arguments, f"rule_{rule.key}", None) for rule in RULES}
    return sheet_names.changed(rules, **{k: v for k, v in given.items() if v is not None})


def players_from(arguments: Namespace, usual: Iterable[str] = USUAL_PLAYERS) -> list[str]:
    return list(usual if arguments.players is None else arguments.players.split(","))


def die_px_from(arguments: Namespace) -> float | None:
    from vision.read.reader import MIN_DIE_PX

    if arguments.die_px is None:
        return None
    try:
        if MIN_DIE_PX <= float(arguments.die_px) <= 10_000:
            return float(arguments.die_px)
    except ValueError:
        pass
    shown = parsing.shown(arguments.die_px)
    raise InvalidInput(f"--die-px must be a number from {MIN_DIE_PX} to 10,000, not {shown}")


def symbol_face_from(arguments: Namespace) -> int | None:
    if arguments.symbol_face is None:
        return None
    return parsing.whole_number("--symbol-face", arguments.symbol_face, 1, 6)


def report(arguments: Namespace, values: dict[str, Any], text: str) -> None:
    print(json.dumps(values) if arguments.json else text)


def complain(problem: object) -> None:
    print("farkle:", " ".join(str(problem).splitlines()), file=sys.stderr)


def keep_lines(keeps: Iterable[Keep], roll: parsing.Faces) -> str:
    lines = [
        f"  {phrases.spaced(keep.dice):<11} {number(keep.points):>6}  "
        + (
            tr("hot dice")
            if keep.dice == roll
            else trn("{count} die left", "{count} dice left", keep.next)
        )
        for keep in keeps
    ]
    return "\n".join(lines) or "  " + tr("Farkle: nothing scores")
