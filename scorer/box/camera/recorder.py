"""The last little while at the table, so that a mis-score can be saved as a recording."""

import math
import shutil
from collections import deque
from dataclasses import dataclass
from pathlib import Path

from scorer.box.outputs.output import Moment
from scorer.core.errors import FarkleError
from scorer.core.state import State
from scorer.core.words import tr
from scorer.formats.codec import Saved
from scorer.store.files.jsonfile import read_json
from scorer.store.recordings.recording import Press, RecordingWriter, Shot
from scorer.view.faults import disk_trouble
from vision.calibrate.calibration import Calibration

MOST_BYTES = 24_000_000
MOST_SAVED = 20  # turns; the oldest goes first
_MOST_SHOTS = 3000
_MOST_PRESSES = 3000
_TURNS = 1  # whole turns kept before the one in play
_LEAD_IN = 2.0  # seconds for a replay's tracker to find the dice that are already there
_WRITTEN_LAST = "expected.json"


@dataclass(frozen=True)
class SavedTurn:
    at: float  # seconds since 1970
    scores: dict[str, int]


@dataclass(frozen=True)
class _Start:
    """A known game and a still tray, so that a replay can open with it."""

    game: Saved
    calibration: Calibration
    t: float


class Recorder:
    """Keeps this turn and the last in memory, whole: long ones have fewer frames a second.

    For `farkle record`, `whole_evening` gets every frame and press as well. If it cannot be
    written it ends, and the recorder, which is an output too, has a warning.
    """

    def __init__(self, folder: Path) -> None:
        self.whole_evening: RecordingWriter | None = None
        self.warning = ""
        self._folder = folder
        self._starts: deque[_Start] = deque()
        self._shots: list[Shot] = []  # the first shows the tray at the first start
        self._presses: list[Press] = []

    def add(self, event: Press | Shot) -> None:
        self._write_down(event)
        if isinstance(event, Press):
            self._presses.append(event)
        else:
            self._shots.append(event)
        while self._starts and len(self._presses) > _MOST_PRESSES:  # a long game by hand
            self._forget_oldest()
        if not self._starts:
            self.forget()
        while len(self._shots) > 2 and self._is_full:
            self._thin()

    def present(self, moment: Moment) -> None:
        pass

    def mark(self, game: Saved, calibration: Calibration) -> None:
        """The tray is at rest, and the game stands like this."""
        if not self._shots:
            return
        latest = max([self._shots[-1].t, *(press.t for press in self._presses[-1:])])
        self._starts.append(_Start(game, calibration, latest))
        earliest = game.history.state.turns - _TURNS
        while len(self._starts) > 1 and self._starts[1].game.history.state.turns < earliest:
            self._forget_oldest()

    def forget(self) -> None:
        self._starts.clear()
        self._shots, self._presses = self._shots[-1:], []

    def save_turn(self, state: State, presses_until: float = math.inf) -> Path:
        """Writes a new recording, which expects the scores in `state`, or leaves no trace."""
        if not self._starts:
            raise FarkleError(tr("nothing has been recorded yet"))
        first, (tray, *shots) = self._starts[0], self._shots
        presses = [press for press in self._presses if press.t < presses_until]
        events: list[Press | Shot] = [*shots, *presses]
        folder = self._folder / f"turn-{max(self._numbered(), default=0) + 1:03}"
        try:
            writer = RecordingWriter(folder, first.calibration, first.game)
            writer.add(Shot(tray.t - _LEAD_IN, tray.jpeg))
            for event in sorted(events, key=lambda event: event.t):
                writer.add(event)
            scores = {player.name: player.score for player in state.players}
            writer.expect(scores, None if state.drawn else state.winner)
        except OSError as error:
            shutil.rmtree(folder, ignore_errors=True)
            raise FarkleError(tr("not saved: {cause}", cause=disk_trouble(error))) from None
        for old in self._saved()[:-MOST_SAVED]:
            shutil.rmtree(old, ignore_errors=True)
        return folder

    # These read only the disk, so any thread may ask.

    def last_saved(self) -> Path:
        if not (saved := self._saved()):
            raise FarkleError(tr("no turn has been saved yet"))
        return saved[-1]

    def saved_turn(self) -> SavedTurn | None:
        """The one that `last_saved` gives, if there is one that can be read."""
        try:
            path = self.last_saved() / _WRITTEN_LAST
            return SavedTurn(path.stat().st_mtime, read_json(path)["scores"])
        except (FarkleError, OSError, KeyError):
            return None

    def _saved(self) -> list[Path]:
        """The oldest first. One that a power cut left half written does not count."""
        folders = (folder for _, folder in sorted(self._numbered().items()))
        return [folder for folder in folders if (folder / _WRITTEN_LAST).is_file()]

    def _numbered(self) -> dict[int, Path]:
        named = {path.name.removeprefix("turn-"): path for path in self._folder.glob("turn-*")}
        return {int(number): path for number, path in named.items() if number.isdecimal()}

    def _write_down(self, event: Press | Shot) -> None:
        try:
            if self.whole_evening:
                self.whole_evening.add(event)
        except OSError as error:
            self.whole_evening = None
            self.warning = tr("The recording has stopped: {cause}", cause=disk_trouble(error))

    @property
    def _is_full(self) -> bool:
        shots = self._shots
        return len(shots) > _MOST_SHOTS or sum(len(shot.jpeg) for shot in shots) > MOST_BYTES

    def _thin(self) -> None:
        """Drops the frame that leaves the smallest gap. One of dice at rest leaves a large one."""
        times = [shot.t for shot in self._shots]
        del self._shots[min(range(1, len(times) - 1), key=lambda n: times[n + 1] - times[n - 1])]

    def _forget_oldest(self) -> None:
        self._starts.popleft()
        since = self._starts[0].t if self._starts else math.inf
        before = sum(shot.t <= since for shot in self._shots)
        del self._shots[: max(before - 1, 0)]
        self._presses = [press for press in self._presses if press.t > since]
