"""What a finished turn does to the scores, and what the scores mean for the end of the game."""

from scorer.core.errors import InvalidInput
from scorer.core.events import Ruled
from scorer.core.rules import Rules
from scorer.core.state import Ending, Player, State

FARKLES_FOR_PENALTY = 3


def scored(state: State, seat: int, ending: Ending) -> State:
    """Enters a turn on the sheet. Penalties are worked out here, and put in `State.ending`."""
    rules, player = state.rules, state.players[seat]
    if ending.farkle:
        after = penalised(rules, player, ending.dead_throw)
    elif rules.exact_finish and player.score + ending.points > rules.target:
        after, ending = player, ending.but(overshot=True)  # an earlier turn has been corrected
    elif ending.points:
        after = player.but(
            score=player.score + ending.points,
            on_board=player.on_board or ending.points >= rules.entry,
            has_scored=True,
            farkles=0,
            scored_at=state.turns,
        )
    else:
        after = player
    return state.but(
        players=with_player(state, seat, after),
        turns=state.turns + 1,
        last_turns=state.last_turns and state.last_turns - {player.name},
        arrivals=state.arrivals if state.winner else (),
        outright=ending.outright,
        ending=ending.but(name=player.name, player=player.id, points=after.score - player.score),
    )


def judged(state: State) -> State:
    """Decides whether the game is over, and who won. Nothing else does, but a ruling.

    A game that is over stays over until it is `reopened`, which matters when a correction
    ends it in the past, and the turns and changes that came after are gone through again.
    """
    if state.outright:
        waiting = state.last_turns
    else:
        waiting = frozenset() if state.winner else _yet_to_play(state)
    if not state.outright and waiting != frozenset():
        unchanged = waiting == state.last_turns and not state.finalists
        return state if unchanged else state.but(last_turns=waiting, finalists=frozenset())
    winner, arrivals = _winner(state), state.arrivals
    if state.rules.first_there_wins and not state.outright and winner.id not in arrivals:
        arrivals += (winner.id,)
    return state.but(last_turns=waiting, won_by=winner.id, arrivals=arrivals)


def ruled(state: State, ruling: Ruled) -> State:
    seats = {player.id: seat for seat, player in enumerate(state.players)}
    waiting, finalists = ruling.last_turns, frozenset(ruling.finalists)
    seated = seats.keys() >= {ruling.player, *(waiting or ())}
    left = finalists <= {player.id for player in state.departed}
    if not (seated and left and ruling.winner in {None, *seats, *finalists}):
        raise InvalidInput("the ruling is about a player who is not there")
    winners = () if ruling.winner is None else (ruling.winner,)
    names = (player.name for player in state.players if player.id in (waiting or ()))
    return state.but(
        seat=seats[ruling.player],
        had_turn=state.had_turn - {ruling.player},
        won_by=ruling.winner,
        arrivals=winners if state.rules.first_there_wins else (),
        finalists=finalists,
        last_turns=None if waiting is None else frozenset(names),
    )


def reopened(state: State) -> State:
    """To be judged again, because the target or a score is about to change."""
    return state.but(won_by=None)


def with_player(state: State, seat: int, player: Player) -> tuple[Player, ...]:
    return (*state.players[:seat], player, *state.players[seat + 1 :])


def penalised(rules: Rules, player: Player, dead_throw: bool) -> Player:
    """The player after a farkle."""
    farkles = (player.farkles + 1) % FARKLES_FOR_PENALTY
    score = player.score
    if not farkles:
        score -= rules.farkle_penalty
    if dead_throw:
        score -= rules.dead_throw_penalty
    if not rules.negative_scores:
        score = max(score, min(player.score, 0))
    return player.but(score=score, farkles=farkles)


def _yet_to_play(state: State) -> frozenset[str] | None:
    """Who has a last turn to come: None before the last round, and nobody once it is over."""
    rules = state.rules
    if rules.rounds:
        return _last_round(state)
    if max([player.score for player in state.contenders]) < rules.target:
        return None
    if state.last_turns is not None:
        return state.last_turns
    if rules.first_there_wins:
        return frozenset()
    return frozenset(player.name for player in state.players) - {state.leader.name}


def _winner(state: State) -> Player:
    """The first to the target where that wins, else a winning roll, else the highest score."""
    contenders = {player.id: player for player in state.contenders}
    if state.won_by in state.arrivals:
        return contenders[state.won_by]
    for each in state.arrivals:
        if each in contenders and contenders[each].score >= state.rules.target:
            return contenders[each]
    return contenders[state.ending.player] if state.outright and state.ending else state.leader


def _last_round(state: State) -> frozenset[str] | None:
    if state.rounds_done >= state.rules.rounds:
        return frozenset()
    if state.rounds_done + 1 < state.rules.rounds:
        return None
    return frozenset(player.name for player in state.players if player.id not in state.had_turn)
