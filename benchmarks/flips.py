"""Damaged files.

A box's folder is filled with eight games, a rule sheet and its other small files. One bit is
flipped at random, a box is started on the result, and what it finds is compared with what was
stored. That is repeated for each flip. The spare copies of the games are left whole.
"""

import logging
import random
import shutil
import sys
import tempfile
from collections import Counter
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from benchmarks.report import Report
from benchmarks.sheets import played
from scorer.box.settings.preferences import Preferences
from scorer.box.settings.settings import Settings
from scorer.core import events
from scorer.core.errors import FarkleError
from scorer.core.history import History
from scorer.core.rules import Rules
from scorer.formats.codec import Saved
from scorer.referee.memory import Memory, PendingThrow
from scorer.store.files import duels
from scorer.store.games.archive import Archive, Sheet
from scorer.store.games.journal import Journal
from scorer.store.state_dir import StateDir
from vision.calibrate.calibration import Calibration

FLIPS = 2500
_SHEET = Rules(name="Gran's", target=1000, entry=0)
_log = logging.getLogger(__name__)


class Outcome(StrEnum):
    HARMLESS = "flips that changed no game or sheet"
    MENDED = "flips that were reported, with every game kept"
    ONE_LOST = "flips that were reported, with one game lost"
    SEVERAL_LOST = "flips that were reported, with several games lost"
    NOT_SAVING = "flips that were reported, and stopped the saving"
    SILENT = "flips that changed something and were not reported"
    CRASH = "flips that crashed the box"


@dataclass(frozen=True)
class Found:
    """All that a start-up finds, and whether it has anything to say about it."""

    resumed: Saved | None
    games: dict[int, tuple[Sheet, History]]
    sheets: dict[str, Rules] | None
    solved: bytes | None
    choices: tuple[Calibration | None, str] | None  # the calibration, and the level of advice
    told: bool
    saving: bool


def furnish(state: StateDir, games: int = 8) -> None:
    """Every kind of stored file, with the last game stopped on a question."""
    rng, journal = random.Random(0), Journal(state.games, clock=lambda: 1.7e9)
    for _ in range(games - 1):
        journal.save(Saved(played(rng, Rules(target=rng.choice([2000, 10_000])))))
        journal.begin_game()
    journal.save(Saved(played(rng, Rules(), 9), Memory((PendingThrow((2, 3, 4, 6, 6, 6)),))))
    state.save_calibration(Calibration(57.5, strip=(0.1, 0.1, 0.9, 0.3), symbol_face=1))
    state.save_sheet(_SHEET)
    Preferences(state, Settings()).coach = "coach"
    duels.solved(_SHEET, state.solved)


def start_up(state: StateDir) -> Found:
    """Reads as `stats` would, starts as the box would, and plays on into a new game."""
    archive, told = Archive(state.games), False
    try:
        games = _games_in(archive)
    except FarkleError:
        games, told = {}, True
    preferences = Preferences(state, Settings())
    try:
        sheets, choices = state.sheets(), (state.calibration(), preferences.coach)
    except FarkleError:
        sheets, choices, told = None, None, True
    if preferences.fault:
        choices, told = None, True
    duel = duels.cached(_SHEET, state.solved)
    journal = Journal(state.games)
    resumed = journal.resume()
    journal.begin_game()
    journal.save(new := Saved(History.begin(["Cy"], Rules()).then(events.Forfeited(True))))
    saving = Journal(state.games).resume() == new
    if saving:  # what counts is what is left once the box has mended the file and written to it
        after = _games_in(archive)
        after.pop(journal.game_id or 0)
        games = after | {n: game for n, game in games.items() if after.get(n, game) != game}
    told |= bool(archive.problems or journal.news or journal.fault)
    solved = duel.table.tobytes() if duel else None
    return Found(resumed, games, sheets, solved, choices, told, saving)


def _games_in(archive: Archive) -> dict[int, tuple[Sheet, History]]:
    sheets = {sheet.summary.id: sheet for sheet in archive.score_sheets()}
    return {summary.id: (sheets[summary.id], history) for summary, history in archive.games()}


def judged(found: Found, truth: Found) -> Outcome:
    lost = len(truth.games) - len(found.games)
    if (
        any(truth.games.get(number) != game for number, game in found.games.items())
        or found.resumed not in (truth.resumed, None)
        or found.sheets not in (truth.sheets, None)
        or found.choices not in (truth.choices, None)
        or found.solved not in (truth.solved, None)
    ):
        return Outcome.SILENT
    if not found.told:
        whole = not lost and found.resumed and found.saving
        return Outcome.HARMLESS if whole else Outcome.SILENT
    if not found.saving:
        return Outcome.NOT_SAVING
    return (Outcome.MENDED, Outcome.ONE_LOST, Outcome.SEVERAL_LOST)[min(lost, 2)]


def flipped(sound: Path, name: Path, bit: int, truth: Found) -> Outcome:
    folder = shutil.copytree(sound, sound.with_name("flipped"))
    data = bytearray((folder / name).read_bytes())
    data[bit // 8] ^= 1 << bit % 8
    (folder / name).write_bytes(data)
    try:
        return judged(start_up(StateDir(folder)), truth)
    except Exception:
        _log.critical("bit %d of %s", bit, name, exc_info=True)
        return Outcome.CRASH
    finally:
        shutil.rmtree(folder)


def outcomes(flips: int, scratch: Path, seed: int = 0) -> Counter[Outcome]:
    """Every bit of every file is as likely as any other."""
    sound = scratch / "sound"
    furnish(StateDir(sound))
    truth = start_up(StateDir(shutil.copytree(sound, scratch / "truth")))
    # The rollback journal is idle between saves, and flips in it would only pad the count.
    idle = ("-journal", ".copy-1", ".copy-2")
    files = sorted(p for p in sound.rglob("*") if p.is_file() and not p.name.endswith(idle))
    rng, bits = random.Random(seed), {path: 8 * path.stat().st_size for path in files}
    return Counter(
        flipped(sound, path.relative_to(sound), rng.randrange(bits[path]), truth)
        for path in rng.choices(files, list(bits.values()), k=flips)
    )


if __name__ == "__main__":
    logging.disable(logging.ERROR)
    flips = int(sys.argv[1]) if sys.argv[1:] else FLIPS
    with tempfile.TemporaryDirectory() as temporary:
        counts = outcomes(flips, Path(temporary))
    report = Report()
    report.line("bits flipped", flips)
    for outcome in Outcome:
        most = 0 if outcome in (Outcome.SILENT, Outcome.CRASH) else None
        report.line(outcome, counts[outcome], most=most)
    raise SystemExit(report.missed)
