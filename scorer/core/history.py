"""A game as the sequence of its events, with the position after each."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from scorer.core import events, moves
from scorer.core.events import Event
from scorer.core.rules import Rules
from scorer.core.state import State


@dataclass(frozen=True)
class History:
    states: tuple[State, ...]  # one more than there are events
    events: tuple[Event, ...] = ()
    undone: tuple[tuple[Event, ...], ...] = ()  # steps that can be redone, the next one last

    @staticmethod
    def begin(names: Iterable[str], rules: Rules) -> "History":
        return History((moves.start(names, rules),))

    @property
    def state(self) -> State:
        return self.states[-1]

    @property
    def started(self) -> bool:
        return bool(self.state.turns or self.state.roll or self.state.winner)

    def then(self, *happened: Event) -> "History":
        """All of these events, or an error."""
        states = list(self.states)
        for event in happened:
            states.append(moves.apply(states[-1], event))
        return History(tuple(states), self.events + happened) if happened else self

    def cut(self, length: int) -> "History":
        return History(self.states[: length + 1], self.events[:length])

    def undo(self, length: int) -> "History":
        return replace(self.cut(length), undone=(*self.undone, self.events[length:]))

    def redo(self) -> "History":
        return replace(self.then(*self.undone[-1]), undone=self.undone[:-1])

    def last_step(self) -> int | None:
        """Where the last event other than a choice of keep is."""
        steps = reversed(range(len(self.events)))
        return next((n for n in steps if not isinstance(self.events[n], events.Kept)), None)

    def steps(self) -> Iterator[tuple[State, Event, State]]:
        return zip(self.states, self.events, self.states[1:], strict=False)
