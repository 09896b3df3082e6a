"""Keeps the results of games that were stored in format 2 or earlier.

A stored game is played through again whenever it is opened. The releases that wrote those formats
judged the end of a game afresh after every change, so play may have gone on where it would now
stop. The events that this concerns are marked as they are read, and stay marked.
"""

from dataclasses import replace

from scorer.core import events, standings
from scorer.core.rules import Rules
from scorer.core.state import State


def marked(event: events.Event, rules: Rules) -> events.Event:
    if isinstance(event, events.Corrected | events.Adjusted | events.Retargeted):
        return replace(event, format2=True)
    if isinstance(event, events.Forfeited) and rules.piggyback and rules.dead_throw_penalty:
        return replace(event, format2=True)
    return event


def afresh(state: State) -> State:
    """With no memory of who had won, so that the highest score among those seated decides."""
    return state.but(won_by=None, arrivals=(), finalists=frozenset())


def judged_turn(state: State) -> State:
    """After a turn, whoever was first to the target kept the win while anyone stood at it."""
    after = standings.judged(afresh(state))
    if state.winner and after.winner and state.rules.first_there_wins and not state.outright:
        return after.but(won_by=state.won_by, arrivals=state.arrivals)
    return after
