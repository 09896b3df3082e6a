"""A computer's next move. Its dice are drawn only once it has chosen to throw them."""

from scorer.coach.advice import Coach
from scorer.core import events
from scorer.core.history import History
from scorer.core.state import State
from scorer.opponent.dice import next_drawn
from scorer.opponent.levels import Choice, choose


def next_move(
    history: History, coach: Coach, seed: int, bank_takes_best: bool = False
) -> events.Rolled | events.Kept | events.Banked:
    """For a computer that draws its dice."""
    state = history.state
    if keep := history.locked:
        return events.Rolled(next_drawn(seed, history, keep.next))
    choice = choose(state, coach, bank_takes_best)
    if not choice.keep:
        return events.Rolled(next_drawn(seed, history, to_throw(state, choice)), choice.piggyback)
    return events.Banked(choice.keep.dice) if choice.bank else events.Kept(choice.keep.dice)


def to_throw(state: State, choice: Choice) -> int:
    if choice.keep:
        return choice.keep.next
    return state.piggyback.dice if choice.piggyback and state.piggyback else state.rules.dice
