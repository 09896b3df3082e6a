"""Solved two-player games, cached on disk per rule set and solved in a low-priority process."""

import hashlib
import io
import json
import logging
import os
import subprocess
import sys
import threading
from pathlib import Path

import numpy as np
from tqdm import tqdm

from scorer.coach import duel
from scorer.coach.advice import Coach
from scorer.coach.duel import Duel
from scorer.core.rules import Rules, as_table, from_table
from scorer.store.files.textfile import write_whole

VERSION = 2
_CHECKSUM_BYTES = hashlib.sha256().digest_size
_log = logging.getLogger(__name__)
# Only Windows has this. Elsewhere the solver nices itself.
_LOWEST_PRIORITY = getattr(subprocess, "IDLE_PRIORITY_CLASS", 0)


def cached(rules: Rules, folder: Path) -> Duel | None:
    """None unless these rules have been solved, and the file is as it was written."""
    path = _path(rules, folder)
    try:
        data = path.read_bytes()
    except OSError:
        return None
    array = data[:-_CHECKSUM_BYTES]
    if data != _sealed(array, path):
        _log.warning("%s is damaged, and will be solved again", path)
        return None
    return Duel(rules, np.load(io.BytesIO(array)))


def solved(rules: Rules, folder: Path) -> Duel | None:
    """Waits for the solve, if these rules have one."""
    if not duel.solvable(rules):
        return None
    if known := cached(rules, folder):
        return known
    result = Duel(rules)
    for total in tqdm(result.diagonals(), "solving the game", disable=None, leave=False, delay=1):
        result.solve_diagonal(total)
    file = io.BytesIO()
    np.save(file, result.table)
    path = _path(rules, folder)
    try:
        write_whole(path, _sealed(file.getvalue(), path))
    except OSError as error:
        _log.warning("cannot keep the solved game in %s: %s", folder, error.strerror)
    return result


class Coaches:
    """Has the best coach so far for the rules in play, and never makes its caller wait."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._lock = threading.Lock()
        self._wanted: tuple[Rules, bool] | None = None
        self._coach: Coach | None = None
        self._solver: subprocess.Popen[bytes] | None = None

    def get(self, rules: Rules, two_players: bool) -> Coach | None:
        wanted = rules, two_players
        if wanted != self._wanted:
            self.close()
            self._wanted = wanted
            threading.Thread(target=self._prepare, args=wanted, daemon=True).start()
        coach = self._coach
        return coach if coach and coach.rules == rules else None

    def close(self) -> None:
        with self._lock:
            self._wanted = None
            if self._solver:
                self._solver.kill()

    def _prepare(self, rules: Rules, two_players: bool) -> None:
        coach = Coach(rules, cached(rules, self._folder))
        with self._lock:
            if self._wanted != (rules, two_players):
                return
            self._coach = coach
            if coach.duel or not two_players or not duel.solvable(rules):
                return
            sheet = json.dumps(as_table(rules))
            command = [sys.executable, "-m", __name__, sheet, str(self._folder)]
            one_core = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
            self._solver = solver = subprocess.Popen(
                command, env=one_core, stdin=subprocess.DEVNULL, creationflags=_LOWEST_PRIORITY
            )
        if solver.wait() == 0 and self._wanted == (rules, two_players):
            self._coach = Coach(rules, cached(rules, self._folder))


def _sealed(array: bytes, path: Path) -> bytes:
    """The name is in the checksum too, so one sheet's solution cannot pass for another's."""
    return array + hashlib.sha256(path.name.encode() + array).digest()


def _path(rules: Rules, folder: Path) -> Path:
    table = as_table(rules) | {"name": ""}
    if not rules.extend_sets:  # so that what was solved before this rule existed is still found
        del table["extend_sets"]
    values = json.dumps(table, sort_keys=True)
    return folder / f"duel-v{VERSION}-{hashlib.sha256(values.encode()).hexdigest()[:20]}.npy"


if __name__ == "__main__":
    if sys.platform != "win32":
        os.nice(19)
    solved(from_table(json.loads(sys.argv[1])), Path(sys.argv[2]))
