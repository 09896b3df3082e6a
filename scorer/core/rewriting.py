"""Corrections to the past: a misread die, a roll that did not count, a turn scored wrongly.

Everything here works on a list of steps in which each fixed die has been put back into its roll,
and each roll that was thrown again is left out.

A corrected turn stays in that list as an event, and `rescored` gives the same steps with the
standings that they would have had. What the players did is never replayed against the rules: a
turn that was played stays played.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from scorer.core import events, moves, parsing, seating, standings
from scorer.core.errors import IllegalMove, InvalidInput
from scorer.core.keeps import without
from scorer.core.rules import MAX_POINTS
from scorer.core.state import Ending, State
from scorer.core.words import phrase, tr

Step = tuple[State, events.Event, State]  # before, what happened, after


def advance(steps: list[Step], state: State, event: events.Event) -> State:
    """Adds an event of any kind to `steps`, which end at `state`, and returns the new position."""
    if isinstance(event, events.DieFixed):
        return _fix_die(steps, event)
    if isinstance(event, events.Rethrown):
        return _take_roll_back(steps)
    if isinstance(event, events.Corrected):
        after = _correct(steps, state, event)
    else:
        after = moves.apply(state, event)
    steps.append((state, event, after))
    return after


def as_thrown(recorded: Iterable[Step]) -> list[Step]:
    steps: list[Step] = []
    for step in recorded:
        if isinstance(step[1], events.DieFixed | events.Rethrown):
            advance(steps, step[0], step[1])
        else:
            steps.append(step)
    return steps


def by_computer(before: State, event: events.Event) -> bool:
    """Whether that event is a computer's own move. Real dice thrown for it are a person's."""
    if isinstance(event, events.Rolled):
        return before.player.draws
    return before.player.computer is not None and isinstance(event, events.Kept | events.Banked)


def last_roll(
    steps: Sequence[Step], past_computers: bool = False
) -> tuple[int, events.Rolled] | None:
    """The roll on the table, or the one that has only just ended a turn, and which step it is."""
    for at in reversed(range(len(steps))):
        before, event, after = steps[at]
        if past_computers and by_computer(before, event):
            continue
        if isinstance(event, events.Rolled):
            return None if before.player.draws else (at, event)
        if not after.roll and (before.roll or _moves_on(event, after)):
            return None
    return None


def _moves_on(event: events.Event, after: State) -> bool:
    """Whether this event, between turns, means that the last turn can no longer be reopened."""
    if isinstance(event, events.Corrected):
        return event.turn == after.turns - 1
    return not isinstance(
        event, events.Renamed | events.Adjusted | events.Retargeted | events.Ruled
    )


def _fix_die(steps: list[Step], fix: events.DieFixed) -> State:
    found = last_roll(steps)
    if not found:
        raise IllegalMove(tr("there is no roll to fix"))
    at, roll = found
    if fix.wrong not in roll.faces:
        raise IllegalMove(tr("there is no {face} to fix", face=fix.wrong))
    faces = parsing.faces((*without(roll.faces, [fix.wrong]), fix.right))
    return _replace_roll(steps, at, events.Rolled(faces, roll.piggyback))


def _take_roll_back(steps: list[Step]) -> State:
    """A computer may have played on since. It draws the same dice when its turn comes again."""
    if not (found := last_roll(steps, past_computers=True)):
        raise nothing_to_throw_again()
    return _replace_roll(steps, found[0])


def nothing_to_throw_again() -> IllegalMove:
    return IllegalMove(tr("there is no roll to throw again"))


def _replace_roll(steps: list[Step], at: int, *instead: events.Rolled) -> State:
    """Moves made since go with it. Changes and corrections stay."""
    since = [event for _, event, _ in steps[at + 1 :] if not isinstance(event, events.Move)]
    state = steps[at][0]
    del steps[at:]
    for event in (*instead, *since):
        state = advance(steps, state, event)
    return state


def _correct(steps: list[Step], state: State, correction: events.Corrected) -> State:
    if not 0 <= correction.turn < state.turns:
        sentence = phrase("there is no finished turn {turn}; none has been played")
        if state.turns:
            sentence = phrase("there is no finished turn {turn}; the last was turn {last}")
        raise InvalidInput(tr(sentence, turn=correction.turn + 1, last=state.turns))
    if _as_it_stands(rescored(steps), correction):
        return state
    if not correction.farkle:
        parsing.whole_number(tr("a turn's points"), correction.points, 0, MAX_POINTS)
    # A new object, because `rescored` tells a correction that changed nothing by `after is before`.
    rewritten = rescored([*steps, (state, correction, state.but())])
    ending = _ending_of(rewritten, correction.turn)
    if ending.overshot and correction.points:
        raise moves.overshooting(ending.name, state.rules.target)
    return carried_on(state, rewritten[-1][2])


def carried_on(state: State, after: State) -> State:
    """From `state`, once a correction has made it `after`."""
    if state.outright and not after.outright:
        after = standings.judged(seating.passed_on(after))
    return moves.resumed(after)


def check_lowered_target(steps: Sequence[Step], target: int) -> None:
    """A bank that fitted the target of its day may still not pass the one that is set now."""
    for _, _, after in reversed(steps):
        if after.rules.target != target:
            return
        if after.leader.score > target:
            raise moves.overshooting(after.leader.name, target)


def _as_it_stands(steps: Sequence[Step], correction: events.Corrected) -> bool:
    """A farkle is confirmed by calling it a farkle, 0, or the penalty that it cost."""
    ending = _ending_of(steps, correction.turn)
    adjustments = (event for _, event, _ in steps if isinstance(event, events.Adjusted))
    added = [event.points for event in adjustments if event.turn == correction.turn]
    if ending.farkle and not added:
        return correction.farkle or correction.points in (0, ending.points)
    return not correction.farkle and correction.points == ending.points + sum(added)


def _ending_of(steps: Iterable[Step], turn: int) -> Ending:
    return next(after.ending for _, _, after in steps if after.ending and after.turns > turn)


def corrections(steps: Iterable[Step]) -> dict[int, events.Corrected]:
    """The latest for each turn, leaving out any that only confirmed what stood."""
    made = (step[1] for step in steps if _corrects(step))
    return {event.turn: event for event in made if isinstance(event, events.Corrected)}


def _corrects(step: Step) -> bool:
    return isinstance(step[1], events.Corrected) and step[2] is not step[0]


def rescored(steps: Sequence[Step]) -> Sequence[Step]:
    """The steps with the standings that they would have had, had each turn been scored rightly."""
    corrected = corrections(steps)
    if not corrected:
        return steps
    result: list[Step] = []
    state = steps[0][0]
    last = max(at for at, step in enumerate(steps) if _corrects(step))
    for at, step in enumerate(steps):
        event = step[1]
        replaced = isinstance(event, events.Adjusted) and event.turn in corrected
        if not replaced and not (isinstance(event, events.Ruled) and at < last):
            result.append((state, event, state := rescore(state, step, corrected)))
    return result


def rescore(state: State, step: Step, corrected: Mapping[int, events.Corrected]) -> State:
    """Goes through a step again, from standings that have been corrected."""
    before, event, after = step
    if isinstance(event, events.Change):
        state = moves.changed(state, event)
    if after.turns > before.turns:
        state = standings.judged(_rescore_turn(state, after, corrected.get(before.turns)))
    elif isinstance(event, events.Rolled):
        state = state.but(offer=None)
    return _in_play_of(after, state)


def _rescore_turn(state: State, played: State, correction: events.Corrected | None) -> State:
    """Enters on `state` the turn that had just ended at `played`."""
    ending, offer = played.ending, played.offer
    assert ending
    seat = [player.id for player in state.players].index(ending.player)
    if correction and not (correction.farkle and ending.farkle):
        points = 0 if correction.farkle else correction.points
        ending = Ending(points=points, farkle=correction.farkle, round=ending.round)
    after = _in_play_of(played, standings.scored(state, seat, ending))
    banked = after.players[seat].score - state.players[seat].score
    return after.but(offer=replace(offer, points=banked) if offer and banked > 0 else None)


def _in_play_of(played: State, standing: State) -> State:
    """`standing`, with the seat, the round and the dice as they really were."""
    return standing.but(
        seat=played.seat,
        rounds_done=played.rounds_done,
        had_turn=played.had_turn,
        roll=played.roll,
        keep=played.keep,
        carried=played.carried,
        kept_set=played.kept_set,
    )
