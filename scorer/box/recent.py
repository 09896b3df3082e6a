"""The last little while at the table, so that a mis-score can be saved as a recording."""

from collections import deque
from pathlib import Path

from scorer.core.errors import FarkleError
from scorer.core.state import State
from scorer.store.codec import Saved
from scorer.store.recording import Press, RecordingWriter, Shot
from vision.calibration import Calibration

MOST_BYTES = 24_000_000
_MOST_EVENTS = 3000
_TURNS = 1  # whole turns kept before the one in play


class Recent:
    def __init__(self) -> None:
        # Each stretch starts from a still tray and a known game, so any of them can open a replay.
        self._stretches: deque[tuple[Saved, list[Press | Shot]]] = deque()
        self._bytes = self._events = 0
        self._shot: Shot | None = None

    def add(self, event: Press | Shot) -> None:
        if isinstance(event, Shot):
            self._shot = event
        if self._stretches:
            self._stretches[-1][1].append(event)
            self._bytes, self._events = self._bytes + _size(event), self._events + 1
        while self._bytes > MOST_BYTES or self._events > _MOST_EVENTS:
            self._forget()

    def mark(self, saved: Saved, now: float) -> None:
        """The tray is at rest and the game stands like this."""
        self._stretches.append((saved, []))
        if self._shot:
            self.add(Shot(now - 0.5, self._shot.jpeg))  # time for a new watcher to find its feet
        turn = saved.history.state.turns
        while (
            len(self._stretches) > 1 and self._stretches[1][0].history.state.turns < turn - _TURNS
        ):
            self._forget()

    def clear(self) -> None:
        while self._stretches:
            self._forget()

    def write(self, folder: Path, calibration: Calibration, state: State, until: float) -> None:
        """Leaves out presses from `until` on: those that opened the menu and asked for this."""
        if not self._stretches or not self._shot:
            raise FarkleError("nothing has been recorded yet")
        writer = RecordingWriter(folder, calibration, self._stretches[0][0])
        for number, (_, events) in enumerate(list(self._stretches)):
            for event in events[1:] if number else events:
                if isinstance(event, Shot) or event.t < until:
                    writer.add(event)
        writer.expect({player.name: player.score for player in state.players}, state.winner)

    def _forget(self) -> None:
        _, events = self._stretches.popleft()
        self._bytes -= sum(map(_size, events))
        self._events -= len(events)


def _size(event: Press | Shot) -> int:
    return len(event.jpeg) if isinstance(event, Shot) else 0
