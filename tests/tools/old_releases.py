"""Has each earlier release write random games, sheets and recordings, and opens them with this one.

`python -m tests.tools.old_releases [GAMES [FIRST_SEED]]`, in a clone that has their commits.
"""

import json
import logging
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from scorer.core.errors import FarkleError
from scorer.core.events import Ruled
from scorer.core.rules import as_table
from scorer.store.games.archive import Archive
from scorer.store.games.journal import Journal
from scorer.store.recordings.recording import read_recording
from scorer.store.state_dir import StateDir
from tests.support.paths import ROOT

# The last is one folder that two releases have played in, one after the other.
HISTORIES = (["68faa21"], ["636dfb8"], ["4743e51"], ["636dfb8", "4743e51"])


def write(commit, folder, seeds):
    with tempfile.TemporaryDirectory() as release:
        packed = subprocess.check_output(["git", "archive", commit, "scorer", "vision"], cwd=ROOT)
        subprocess.run(["tar", "-x", "-C", release], input=packed, check=True)
        command = [sys.executable, Path(__file__).with_name("release_player.py"), folder]
        environment = os.environ | {"PYTHONPATH": release}
        subprocess.run([*command, *map(str, seeds)], env=environment, check=True)


def differences(folder):
    """Upgrades the folder, and names all that is not as its release had it."""
    state, truth = StateDir(folder), json.loads((folder / "truth.json").read_text())
    journal = Journal(state.games)
    journal.resume()
    yield from filter(None, [journal.news, journal.fault])
    archive = Archive(state.games)
    for number, expected in truth["games"].items():
        yield from _compared(f"game {number}", lambda n=number: archive.game(int(n)), expected)
    for turn in sorted(state.recordings.glob("*")):
        expected = json.loads((turn / "truth.json").read_text())
        yield from _compared(
            f"turn {turn.name}", lambda t=turn: read_recording(t).start.history, expected
        )
    sheets = state.sheets()
    for name, table in truth["sheets"].items():
        if name not in sheets or not as_table(sheets[name]).items() >= table.items():
            yield f"sheet {name}"


def _compared(what, read, expected):
    try:
        state = read().state
    except FarkleError as error:
        yield f"{what}: {error}"
        return
    in_play = None if state.winner else [state.player.name, state.turn_total]
    found = {"scores": state.scores, "winner": state.winner, "in play": in_play}
    if found != expected:
        yield f"{what}: {found}, not {expected}"


def with_rulings(folder):
    rows = Archive(StateDir(folder).games).rows()
    return [row.id for row in rows if Ruled in map(type, row.play().game.events)]


def main(games=300, first=0):
    logging.disable(logging.ERROR)
    failed = False
    for commits in HISTORIES:
        with tempfile.TemporaryDirectory() as scratch:
            for commit in commits:
                write(
                    commit,
                    Path(scratch),
                    range(first, first + games) if commit == commits[0] else (),
                )
            found = list(differences(Path(scratch)))
            ruled = len(with_rulings(Path(scratch)))
        print(
            f"{' then '.join(commits)}: {games} games, {ruled} with a ruling, {len(found)} differ"
        )
        print("".join(f"  {line}\n" for line in found), end="")
        failed |= bool(found)
    return failed


if __name__ == "__main__":
    raise SystemExit(main(*map(int, sys.argv[1:])))
