"""`farkle backup` and `restore`."""

import os
from argparse import Namespace

from scorer.cli.common import complain, report
from scorer.core.errors import FarkleError, InvalidInput
from scorer.store import backup as backups
from scorer.store.files.textfile import read_bytes, write_whole
from scorer.store.games.journal import Journal
from scorer.store.state_dir import StateDir


def backup(arguments: Namespace) -> int:
    state = StateDir.usual(arguments.state_dir)
    if not state.folder.is_dir():
        raise InvalidInput(f"{state.folder}: no such folder, so there is nothing to back up")
    if os.path.exists(arguments.file) and arguments.file.suffix.lower() != ".zip":
        raise InvalidInput(f"{arguments.file}: is already there, and is no zip; name another file")
    made = backups.make(state)
    try:
        write_whole(arguments.file, made.data, 0o600)
    except OSError as error:
        raise FarkleError(f"{arguments.file}: {error.strerror}") from None
    for problem in made.problems:
        complain(f"left out: {problem}")
    values = {"games": made.games, "sheets": made.sheets, "problems": made.problems}
    report(arguments, values, f"{arguments.file}: {_counted(made.games, made.sheets)}")
    return bool(made.problems)


def restore(arguments: Namespace) -> None:
    state = StateDir.usual(arguments.state_dir)
    data = read_bytes(arguments.file, backups.MAX_BYTES)
    plan, journal = backups.restoring(state, data, str(arguments.file)), Journal(state.games)
    plan.carry_out(journal)
    if journal.news:
        complain(journal.news)
    if plan.left_out:
        complain(
            f"there is no room for {plan.left_out} of the sheets; delete some, and restore again"
        )
    values = {"games": plan.games, "sheets": plan.sheets, "left_out": plan.left_out}
    report(arguments, values, f"Added {_counted(plan.games, plan.sheets)} to {state.folder}")


def _counted(games: int, sheets: int) -> str:
    return f"{games:,} game{'s' * (games != 1)} and {sheets} sheet{'s' * (sheets != 1)}"
