"""Who sits where, and whose turn it is.

Play passes to the next seat that has not had a turn in this round, so nobody gains or loses a turn
when players join, leave or move.
"""

from collections.abc import Iterable

from scorer.core import names, parsing
from scorer.core.computer import Computer
from scorer.core.errors import IllegalMove, InvalidInput
from scorer.core.standings import with_player
from scorer.core.state import Player, State
from scorer.core.words import tr

MAX_PLAYERS = 8


def passed_on(state: State) -> State:
    """The turn of the player to move is over."""
    return _next_from(state, state.seat + 1, state.had_turn | {state.player.id})


def passed_to(state: State, seat: int) -> State:
    """Play jumps to a seat. Those passed over miss this round, unless it has yet to begin."""
    if state.players[seat].id in state.had_turn:
        return state.but(seat=seat, had_turn=frozenset(), rounds_done=state.rounds_done + 1)
    if not state.had_turn or state.rules.rounds:
        return state.but(seat=seat)
    skipped = _around(state, state.seat)[: (seat - state.seat) % len(state.players)]
    return state.but(seat=seat, had_turn=state.had_turn | {player.id for player in skipped})


def join(state: State, name: str, seat: int | None = None) -> State:
    count = len(state.players)
    if count == MAX_PLAYERS:
        raise InvalidInput(tr("a game has at most {most} players", most=MAX_PLAYERS))
    seat = count if seat is None else _valid_seat(seat, count + 1)
    player = Player(
        _free_name(name, state.players),
        on_board=not state.rules.entry,
        scored_at=state.turns,
        id=len(state.everyone),
    )
    missed = bool(state.had_turn) and state.players[seat - 1].id in state.had_turn
    waiting = state.last_turns
    return state.but(
        players=(*state.players[:seat], player, *state.players[seat:]),
        seat=state.seat + 1 if seat <= state.seat and not _untouched(state) else state.seat,
        had_turn=state.had_turn | {player.id} if missed else state.had_turn,
        last_turns=waiting and waiting | {player.name},
    )


def leave(state: State, name: str) -> State:
    seat = state.seat_of(name)
    if len(state.players) == 1:
        raise IllegalMove(tr("the last player cannot leave"))
    left = state.but(
        players=state.players[:seat] + state.players[seat + 1 :],
        departed=(*state.departed, state.players[seat]),
        last_turns=state.last_turns and state.last_turns - {name},
        finalists=state.finalists | {state.players[seat].id} if state.winner else state.finalists,
    )
    current = state.seat - 1 if seat < state.seat else state.seat
    return _next_from(left, current, state.had_turn - {state.players[seat].id})


def reseat(state: State, name: str, seat: int) -> State:
    players = list(state.players)
    players.insert(_valid_seat(seat, len(players)), players.pop(state.seat_of(name)))
    current = 0 if _untouched(state) else players.index(state.player)
    return state.but(players=tuple(players), seat=current)


def rename(state: State, name: str, to: str) -> State:
    seat = state.seat_of(name)
    player, waiting, ending = state.players[seat], state.last_turns, state.ending
    to = _free_name(to, (other for other in state.players if other is not player))
    return state.but(
        players=with_player(state, seat, player.but(name=to)),
        last_turns=waiting - {name} | {to} if waiting and name in waiting else waiting,
        ending=ending.but(name=to) if ending and ending.player == player.id else ending,
    )


def automate(state: State, name: str, computer: Computer | None) -> State:
    seat = state.seat_of(name)
    return state.but(players=with_player(state, seat, state.players[seat].but(computer=computer)))


def check_name(state: State, name: str) -> None:
    """Refuses a name, just seated, that cannot be seen or told from another's."""
    key = names.key(name)
    if not key:
        raise InvalidInput(tr("the name {name} has nothing to see", name=parsing.shown(name)))
    if sum(names.key(player.name) == key for player in state.players) > 1:
        raise InvalidInput(tr("two players are called {name}", name=parsing.shown(name)))


def _next_from(state: State, seat: int, had_turn: frozenset[int]) -> State:
    count = len(state.players)
    if len(had_turn) == count:
        return state.but(seat=seat % count, had_turn=frozenset(), rounds_done=state.rounds_done + 1)
    while state.players[seat % count].id in had_turn:
        seat += 1
    return state.but(seat=seat % count, had_turn=had_turn)


def _around(state: State, seat: int) -> tuple[Player, ...]:
    return state.players[seat:] + state.players[:seat]


def _untouched(state: State) -> bool:
    """Until someone has thrown or been chosen, the first seat starts, whoever is put in it."""
    return not (state.turns or state.roll or state.seat)


def _valid_seat(seat: int, count: int) -> int:
    if not 0 <= seat < count:
        raise InvalidInput(
            tr("there is no seat {seat}; the seats are 1 to {last}", seat=seat + 1, last=count)
        )
    return seat


def _free_name(name: str, others: Iterable[Player]) -> str:
    """All that stored games were held to. `check_name` asks more of a new name."""
    name = parsing.player_name(name)
    if any(player.name.casefold() == name.casefold() for player in others):
        raise InvalidInput(tr("two players are called {name}", name=parsing.shown(name)))
    return name
