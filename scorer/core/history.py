"""A game as the sequence of its events, with the position after each."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from scorer.core import events, moves, rewriting, seating
from scorer.core.computer import Computer
from scorer.core.events import Event, Rolled
from scorer.core.rewriting import Step
from scorer.core.rules import Rules
from scorer.core.state import State


@dataclass(frozen=True)
class History:
    """All that was entered, in order. A correction is one more event, so it can be undone."""

    states: tuple[State, ...]  # one more than there are events
    events: tuple[Event, ...] = ()
    undone: tuple[tuple[Event, ...], ...] = ()  # steps that can be redone, the next one last

    @staticmethod
    def begin(
        names: Iterable[str], rules: Rules, computers: Mapping[str, Computer] | None = None
    ) -> "History":
        return History((moves.start(names, rules, computers),))

    @property
    def state(self) -> State:
        return self.states[-1]

    @property
    def started(self) -> bool:
        return bool(self.state.turns or self.state.roll or self.state.winner)

    @property
    def last_roll(self) -> Rolled | None:
        """As fixed: the roll on the table, or the one that has only just ended a turn."""
        found = rewriting.fixable_roll(self.played)
        return found[1] if found else None

    @cached_property
    def played(self) -> Sequence[Step]:
        """The steps with each fixed die put back into its roll, as the players saw the scores."""
        return rewriting.with_dice_fixed(self.steps())

    @cached_property
    def rescored(self) -> Sequence[Step]:
        """Those steps with the standings as corrected since: the game as it should be told."""
        return rewriting.rescored(self.played)

    def then(self, *happened: Event) -> "History":
        """All of these events, or an error."""
        after = self.replay(happened)
        for event, state in zip(happened, after.states[len(self.states) :], strict=True):
            if isinstance(event, events.Joined | events.Renamed):
                seating.check_name(
                    state, event.to if isinstance(event, events.Renamed) else event.name
                )
        return after

    def replay(self, happened: tuple[Event, ...]) -> "History":
        """As `then`, for events that were accepted once: their names are not questioned again."""
        if not happened:
            return self
        state, states = self.state, []
        rewrites = any(isinstance(event, events.Rewrite) for event in happened)
        steps = list(self.played) if rewrites else []
        for event in happened:
            state = rewriting.advance(steps, state, event)
            states.append(state)
        return History(self.states + tuple(states), self.events + happened)

    def cut(self, length: int) -> "History":
        return History(self.states[: length + 1], self.events[:length])

    def undo(self, length: int) -> "History":
        return replace(self.cut(length), undone=(*self.undone, self.events[length:]))

    def redo(self) -> "History":
        return replace(self.replay(self.undone[-1]), undone=self.undone[:-1])

    def last_step(self) -> int | None:
        """Where the last thing that a person did is, other than a choice of keep."""
        steps = (n for n in reversed(range(len(self.events))) if not self.by_computer(n))
        return next((n for n in steps if not isinstance(self.events[n], events.Kept)), None)

    def by_computer(self, index: int) -> bool:
        """Whether that event is a computer's own move. Real dice thrown for it are a person's."""
        player, event = self.states[index].player, self.events[index]
        if isinstance(event, Rolled):
            return player.draws
        return player.computer is not None and isinstance(event, events.Kept | events.Banked)

    def steps(self) -> Iterator[Step]:
        return zip(self.states, self.events, self.states[1:], strict=False)
