"""A game as the sequence of its events, with the position after each."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from types import UnionType

from scorer.core import events, moves, rewriting, seating
from scorer.core.computer import Computer
from scorer.core.errors import InvalidInput
from scorer.core.events import Event, Rolled
from scorer.core.keeps import Keep
from scorer.core.rewriting import Step
from scorer.core.rules import Rules, score_step
from scorer.core.state import State
from scorer.core.words import phrase, tr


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
        found = rewriting.last_roll(self.played)
        return found[1] if found else None

    @property
    def repeatable_roll(self) -> Rolled | None:
        """The roll that `Rethrown` would take back. It never goes on to the one before."""
        latest = next(self._latest(Rolled | events.Rethrown), None)
        found = rewriting.last_roll(self.played, past_computers=True)
        return found[1] if found and isinstance(latest, Rolled) else None

    @property
    def locked(self) -> Keep | None:
        """The keep that has been made from the roll on the table, if one has."""
        latest = next(self._latest(events.Move | events.DieFixed | events.Rethrown), None)
        return self.state.keep if isinstance(latest, events.Kept | events.Rethrown) else None

    @cached_property
    def played(self) -> Sequence[Step]:
        """The steps with the dice as they counted, and the scores as the players saw them."""
        return rewriting.as_thrown(self.steps())

    @cached_property
    def rescored(self) -> Sequence[Step]:
        """Those steps with the standings as corrected since: the game as it should be told."""
        return rewriting.rescored(self.played)

    def then(self, *happened: Event) -> "History":
        """All of these events, or an error."""
        after = self.replay(happened)
        for index in range(len(self.events), len(after.events)):
            _check_new(after, index)
        return after

    def replay(self, happened: tuple[Event, ...]) -> "History":
        """As `then`, for events that were accepted once: they are asked no more than then."""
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
        return rewriting.by_computer(self.states[index], self.events[index])

    def steps(self) -> Iterator[Step]:
        return zip(self.states, self.events, self.states[1:], strict=False)

    def _latest(self, kinds: UnionType | type) -> Iterator[Event]:
        return (event for event in reversed(self.events) if isinstance(event, kinds))


def _check_new(history: History, index: int) -> None:
    """What is asked of an event as it is entered. Stored games were not all held to this."""
    before, state = history.states[index : index + 2]
    match history.events[index]:
        case events.Joined(name) | events.Renamed(to=name):
            seating.check_name(state, name)
        case events.Rethrown() if not history.cut(index).repeatable_roll:
            raise rewriting.nothing_to_throw_again()
        case events.Written(points) | events.Adjusted(_, points) if state.rules.exact_finish:
            _check_step(state.rules, points)
        case events.Corrected(_, points) if state.rules.exact_finish and state is not before:
            _check_step(state.rules, points)
            rewriting.check_lowered_target(history.cut(index + 1).rescored, state.rules.target)


def _check_step(rules: Rules, points: int) -> None:
    if points % (step := score_step(rules)):
        sentence = phrase("to finish exactly, points must be a multiple of {step}")
        raise InvalidInput(tr(sentence, step=step))
