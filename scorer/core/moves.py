"""The rules of play: a position and an event give the next position, or an error."""

from collections.abc import Iterable, Mapping, Sequence

from scorer.core import events, parsing, phrases, seating, sheet_names, standings
from scorer.core.computer import Computer
from scorer.core.errors import IllegalMove, InvalidInput
from scorer.core.keeps import keeps_of
from scorer.core.parsing import Faces
from scorer.core.rules import MAX_POINTS, Rules, wins_outright
from scorer.core.seating import MAX_PLAYERS
from scorer.core.state import BankBar, Ending, Offer, State
from scorer.core.words import phrase, tr, trn

_ALLOWED_AFTER_THE_END = (events.Adjusted, events.Renamed, events.Retargeted, events.Ruled)


def start(
    names: Iterable[str], rules: Rules, computers: Mapping[str, Computer] | None = None
) -> State:
    state = seated(names, rules, computers)
    for player in reversed(state.players):
        seating.check_name(state, player.name)
    return state


def seated(
    names: Iterable[str], rules: Rules, computers: Mapping[str, Computer] | None = None
) -> State:
    """As `start`, for a game that was stored: its names are not questioned again."""
    state = State(rules, ())
    for name in names:
        state = seating.join(state, name)
    if not state.players:
        raise InvalidInput(tr("a game needs 1 to {most} players", most=MAX_PLAYERS))
    for name, computer in (computers or {}).items():
        state = seating.automate(state, name, computer)
    return standings.judged(state)


def apply(state: State, event: events.Move | events.Change) -> State:
    if state.winner and not isinstance(event, _ALLOWED_AFTER_THE_END):
        raise game_over(state)
    match event:
        case events.Rolled():
            return _roll(state, event)
        case events.Kept():
            if not state.roll:
                raise IllegalMove(tr("nothing to keep: roll first"))
            return state.but(keep=state.find_keep(event.faces))
        case events.Banked():
            return _bank(state, event.faces)
        case events.Forfeited():
            dead_throw = event.farkle and (event.all_dice or _throws_all_dice(state))
            ending = Ending(farkle=event.farkle, dead_throw=dead_throw, round=state.round)
            return _end_turn(state, ending)
        case events.Written() | events.Skipped() if state.player.draws:
            raise IllegalMove(tr("{name} is a computer, and is playing", name=state.player.name))
        case events.Written(points, farkle):
            return _write_down(state, points, farkle)
        case events.Skipped():
            if state.roll:
                raise IllegalMove(tr("{name} has already thrown", name=state.player.name))
            return _end_turn(state, Ending(skipped=True, round=state.round))
    _check(state, event)
    return resumed(changed(state, event))


def changed(state: State, event: events.Change) -> State:
    """Makes a change without asking whether it is allowed now, as replaying the past must."""
    match event:
        case events.Joined(name, seat):
            state = seating.join(state, name, seat)
        case events.Left(name):
            state = seating.leave(state, name)
        case events.Renamed(name, to):
            return seating.rename(state, name, to)
        case events.Reseated(name, seat):
            return seating.reseat(state, name, seat)
        case events.Reassigned(name):
            return seating.passed_to(state, state.seat_of(name))
        case events.Automated(name, level, real_dice):
            return seating.automate(state, name, Computer(level, real_dice) if level else None)
        case events.Ruled():
            return standings.ruled(state, event)
        case events.Adjusted(name, points) if points:
            state = _adjust(standings.reopened(state), name, points)
        case events.Retargeted(target) if target != state.rules.target:
            state = _retarget(standings.reopened(state), target)
    return standings.judged(state)


def resumed(state: State) -> State:
    """Brings the turn in progress into line with standings that have changed under it."""
    if state.winner:
        return state.between_turns()
    while state.last_turns and state.player.name not in state.last_turns:
        following = (state.seat + 1) % len(state.players)
        state = seating.passed_to(state, following).between_turns()
    if not state.roll or state.keep in state.keeps:
        return state
    if state.keeps:
        return state.but(keep=state.keeps[0])
    return _end_turn(state, Ending(roll=state.roll, overshot=True, round=state.round))


def overshooting(name: str, target: int) -> IllegalMove:
    return IllegalMove(tr("{name} would pass the target of {target}", name=name, target=target))


def game_over(state: State) -> IllegalMove:
    if state.drawn:
        return IllegalMove(tr("the game is over"))
    return IllegalMove(tr("the game is over: {name} won", name=state.winner))


def wrong_count(legal: Sequence[int], given: int) -> IllegalMove:
    return IllegalMove(
        trn(
            "roll {legal} die, not {given}",
            "roll {legal} dice, not {given}",
            max(legal),
            legal=phrases.either(legal),
            given=given,
        )
    )


def _roll(state: State, event: events.Rolled) -> State:
    faces, rules = event.faces, state.rules
    if state.keep:
        expected, carried = state.keep.next, state.carried + state.keep.points
        kept_set = state.set_after(state.keep)
    elif event.piggyback and state.piggyback:
        expected, carried = state.piggyback.dice, state.piggyback.points
        kept_set = state.piggyback.kept_set
    elif event.piggyback:
        raise IllegalMove(tr("there is no turn to piggyback on"))
    else:
        expected, carried, kept_set = rules.dice, 0, ()
    if len(faces) != expected:
        raise wrong_count([expected], len(faces))
    if wins_outright(rules, faces):
        ending = Ending(roll=faces, outright=True, round=state.round)
        won = standings.judged(standings.scored(state, state.seat, ending))
        return won.between_turns().but(offer=None)
    rolled = state.but(roll=faces, carried=carried, kept_set=kept_set, offer=None)
    if keeps := rolled.keeps:
        return rolled.but(keep=keeps[0])
    if keeps_of(faces, rules, kept_set):
        return _end_turn(state, Ending(roll=faces, overshot=True, round=state.round))
    dead_throw = len(faces) == rules.dice
    return _end_turn(
        state, Ending(farkle=True, roll=faces, dead_throw=dead_throw, round=state.round)
    )


def _throws_all_dice(state: State) -> bool:
    """For a throw that nobody read. With a piggyback on offer it may have been fewer."""
    if state.keep:
        return state.keep.next == state.rules.dice
    return not state.piggyback


def _bank(state: State, faces: Faces) -> State:
    if not state.roll:
        raise IllegalMove(tr("nothing to bank: roll first"))
    keep = state.find_keep(faces)
    total, bar = state.carried + keep.points, state.bar_to_banking(keep)
    if bar is BankBar.HOT_DICE:
        raise IllegalMove(tr("hot dice must be rolled; roll on"))
    if bar is BankBar.TOO_LITTLE:
        sentence = phrase("need {least} to bank, not {points}; roll on")
        raise IllegalMove(tr(sentence, least=state.least_bank, points=total))
    offer = Offer(total, keep.next, state.set_after(keep)) if state.rules.piggyback else None
    return _end_turn(state, Ending(points=total, roll=state.roll, round=state.round), offer)


def _write_down(state: State, points: int, farkle: bool) -> State:
    """The dice are not known, so they leave no piggyback and cost no dead-throw penalty."""
    if farkle:
        return _end_turn(state, Ending(farkle=True, round=state.round))
    parsing.whole_number(tr("a turn's points"), points, 0, MAX_POINTS)
    if 0 < points < state.least_bank:
        sentence = phrase("need {least} to bank, not {points}")
        raise IllegalMove(tr(sentence, least=state.least_bank, points=points))
    if state.room is not None and points > state.room:
        raise overshooting(state.player.name, state.rules.target)
    return _end_turn(state, Ending(points=points, round=state.round))


def _end_turn(state: State, ending: Ending, offer: Offer | None = None) -> State:
    state = seating.passed_on(standings.scored(state, state.seat, ending))
    return resumed(standings.judged(state.between_turns().but(offer=offer)))


def _check(state: State, event: events.Change) -> None:
    rules = state.rules
    match event:
        case events.Joined() | events.Left() if state.roll:
            raise IllegalMove(tr("players join or leave between turns"))
        case events.Automated(name) if state.roll and state.seat_of(name) == state.seat:
            raise IllegalMove(tr("Wait until {name}'s turn is over", name=name))
        case events.Reassigned(name):
            player = state.players[state.seat_of(name)]
            if state.last_turns is not None and name not in state.last_turns:
                raise IllegalMove(tr("{name} has had their last turn", name=name))
            if rules.rounds and player.id in state.had_turn:
                raise IllegalMove(tr("{name} has had their turn in this round", name=name))
        case events.Adjusted(name, points):
            score = state.players[state.seat_of(name)].score + points
            if rules.exact_finish and score > rules.target:
                raise overshooting(name, rules.target)
        case events.Retargeted() if rules.rounds:
            sentence = phrase("this game has no target: it ends after round {round}")
            raise IllegalMove(tr(sentence, round=rules.rounds))
        case events.Retargeted(target) if rules.exact_finish and state.leader.score > target:
            sentence = phrase("{name} is past {target}, and must finish exactly")
            raise IllegalMove(tr(sentence, name=state.leader.name, target=target))


def _adjust(state: State, name: str, points: int) -> State:
    seat = state.seat_of(name)
    old = state.players[seat]
    score = old.score + points
    player = old.but(score=score, scored_at=state.turns)
    if points > 0 and score >= state.rules.entry:
        player = player.but(on_board=True, has_scored=True)
    return state.but(players=standings.with_player(state, seat, player))


def _retarget(state: State, target: int) -> State:
    after = standings.judged(state.but(rules=sheet_names.changed(state.rules, target=target)))
    if state.roll and after.last_turns:  # a leader in mid-turn may finish it
        return after.but(last_turns=after.last_turns | {state.player.name})
    return after
