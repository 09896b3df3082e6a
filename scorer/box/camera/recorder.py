"""The last little while at the table, so that a mis-score can be saved as a recording."""

import math
from collections import deque
from dataclasses import dataclass, field
from pathlib import Path

from scorer.core.errors import FarkleError
from scorer.core.state import State
from scorer.core.words import tr
from scorer.formats.codec import Saved
from scorer.store.recordings.recording import Press, RecordingWriter, Shot
from vision.calibrate.calibration import Calibration

MOST_BYTES = 24_000_000
_MOST_EVENTS = 3000
_TURNS = 1  # whole turns kept before the one in play
_LEAD_IN = 2.0  # seconds for a replay's tracker to find the dice that are already there


@dataclass
class _Stretch:
    """It starts from a still tray and a known game, so that a replay can open with it."""

    game: Saved
    calibration: Calibration
    tray: Shot
    events: list[Press | Shot] = field(default_factory=list)


class Recorder:
    """Keeps the frames and presses of this turn and the last in memory.

    For `farkle record`, `whole_evening` gets every one of them as well.
    """

    def __init__(self, folder: Path) -> None:
        self.whole_evening: RecordingWriter | None = None
        self._folder = folder
        self._stretches: deque[_Stretch] = deque()
        self._bytes = self._events = 0
        self._shot: Shot | None = None

    def add(self, event: Press | Shot) -> None:
        if self.whole_evening:
            self.whole_evening.add(event)
        if isinstance(event, Shot):
            self._shot = event
        if self._stretches:
            self._stretches[-1].events.append(event)
            self._bytes += _size(event)
            self._events += 1
        while self._bytes > MOST_BYTES or self._events > _MOST_EVENTS:
            self._forget_oldest()

    def mark(self, game: Saved, calibration: Calibration) -> None:
        """The tray is at rest, and the game stands like this."""
        if self._shot is None:
            return
        self._stretches.append(_Stretch(game, calibration, self._shot))
        earliest = game.history.state.turns - _TURNS
        while len(self._stretches) > 1 and self._stretches[1].game.history.state.turns < earliest:
            self._forget_oldest()

    def forget(self) -> None:
        while self._stretches:
            self._forget_oldest()

    def save_turn(self, state: State, presses_until: float = math.inf) -> Path:
        """Writes a new recording, which expects the scores in `state`."""
        if not self._stretches:
            raise FarkleError(tr("nothing has been recorded yet"))
        first = self._stretches[0]
        events = [
            event
            for stretch in self._stretches
            for event in stretch.events
            if isinstance(event, Shot) or event.t < presses_until
        ]
        folder = self._folder / f"turn-{max(self._numbered(), default=0) + 1:03}"
        try:
            writer = RecordingWriter(folder, first.calibration, first.game)
            writer.add(Shot(first.tray.t - _LEAD_IN, first.tray.jpeg))
            for event in sorted(events, key=lambda event: event.t):
                writer.add(event)
            writer.expect({player.name: player.score for player in state.players}, state.winner)
        except OSError as error:
            raise FarkleError(tr("not saved: {cause}", cause=error.strerror)) from None
        return folder

    def last_saved(self) -> Path:
        """Reads only the disk, so any thread may ask."""
        saved = self._numbered()
        if not saved:
            raise FarkleError(tr("no turn has been saved yet"))
        return saved[max(saved)]

    def _numbered(self) -> dict[int, Path]:
        named = {path.name.removeprefix("turn-"): path for path in self._folder.glob("turn-*")}
        return {int(number): path for number, path in named.items() if number.isdecimal()}

    def _forget_oldest(self) -> None:
        events = self._stretches.popleft().events
        self._bytes -= sum(map(_size, events))
        self._events -= len(events)


def _size(event: Press | Shot) -> int:
    return len(event.jpeg) if isinstance(event, Shot) else 0
