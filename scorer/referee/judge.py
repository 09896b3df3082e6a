"""Decides what one throw means for the game: a score, nothing, or a question.

Throwing n dice after a roll of m keeps m - n. The dice that stayed in the tray say which.
"""

from dataclasses import replace
from itertools import permutations

from scorer.core import events
from scorer.core.errors import FarkleError
from scorer.core.history import History
from scorer.core.keeps import Keep, holds, keeps_of, without
from scorer.core.parsing import Faces
from scorer.core.state import BankBar, State
from scorer.referee import questions
from scorer.referee.memory import Button, Evidence, PendingThrow
from scorer.referee.refusals import IllegalKeep, Misfit, TooManyDice, WrongCount
from scorer.referee.verdicts import Question, Score, Void
from vision.read.reading import Doubt

Verdict = Score | Void | Question


def judge(history: History, throw: PendingThrow, chosen: Faces = ()) -> Verdict:
    """`chosen` is a keep that was picked by button."""
    state = history.state
    if throw.late:
        return _late(history, throw)
    if state.winner:
        return Void()
    if throw.evidence == Evidence.EARLY:
        return questions.early(throw) if could_be_next(state, throw) else Void()
    if throw.evidence == Evidence.ENTERED:
        return _entered(history, throw, chosen)
    if throw.evidence == Evidence.UNSEEN:
        return questions.unseen(state, throw)
    whole_turn = len(throw.faces) == state.rules.dice
    if throw.pressed == Button.BANK and state.roll and not state.bank_bar and not whole_turn:
        return questions.bank_anyway(state, throw)
    if throw.evidence in (Evidence.MISSED, Evidence.UNREAD):
        return questions.missed(throw, could_be_next(state, throw))
    if not could_be_next(state, throw):
        return _miscounted(history, throw, chosen)
    if not _vouched_for(throw):
        return questions.thrown(state, throw)
    if any(doubt == Doubt.SYMBOL for _, doubt in throw.doubts):
        return questions.logo(throw)
    if throw.doubts:
        return questions.doubt(throw)
    if not state.roll:
        return _first_throw(state, throw)
    if whole_turn:
        return _all_dice(history, throw, chosen)
    return _next_throw(history, throw, chosen)


def could_be_next(state: State, throw: PendingThrow) -> bool:
    """Whether this many dice may be thrown now, if need be by the next player."""
    return len(throw.faces) in (*state.counts, state.rules.dice)


def adds_up(state: State, throw: PendingThrow) -> bool:
    """Whether the turn could go on with this throw, given the dice that stayed in the tray."""
    if not state.roll:
        return len(throw.faces) in state.counts
    return any(holds(keep.dice, throw.stayed) for keep in _keeps_leaving(state, throw))


def may_be_short(state: State, throw: PendingThrow) -> bool:
    """Whether the throw would pass with a die missing, as no keep of that size was seen."""
    sized = [keep.dice for keep in _keeps_leaving(state, throw)]
    seen = {throw.stayed, *throw.shown}.intersection(sized)
    return bool(sized) and not seen and len(throw.faces) < state.rules.dice


def locked(history: History) -> Keep | None:
    """The keep that Roll has locked."""
    for event in reversed(history.events):
        if isinstance(event, events.Move | events.DieFixed):
            return history.state.keep if isinstance(event, events.Kept) else None
    return None


def before_last_roll(history: History) -> History | None:
    """The game without its last roll, if that can be taken out from under what followed."""
    for index in reversed(range(len(history.events))):
        event = history.events[index]
        if isinstance(event, events.Rolled):
            since = (e for e in history.events[index + 1 :] if not isinstance(e, events.Kept))
            try:
                return history.cut(index).then(*since)
            except FarkleError:
                return None
        if isinstance(event, events.Banked | events.Forfeited | events.DieFixed):
            break
    return None


def _vouched_for(throw: PendingThrow) -> bool:
    if throw.evidence == Evidence.UNCOVERED:
        return throw.pressed == Button.ROLL
    return throw.evidence in (Evidence.FLIGHT, Evidence.UNSURE_KEEP)


def _late(history: History, throw: PendingThrow) -> Verdict:
    earlier = before_last_roll(history)
    if earlier is None:
        return Void()
    state = earlier.state
    if not could_be_next(state, throw):
        misfit = WrongCount(len(throw.faces), tuple(state.counts))
        return replace(questions.count(throw, misfit), slight=True)
    if len(throw.faces) in state.counts and not keeps_of(throw.faces, state.rules):
        return Void()  # a farkle with the late dice or without them
    return questions.one_throw(throw)


def _miscounted(history: History, throw: PendingThrow, chosen: Faces) -> Verdict:
    state = history.state
    clear = without(throw.faces, (face for face, _ in throw.doubts))
    real = replace(throw, faces=clear, doubts=())
    if throw.doubts and adds_up(state, real):  # what was in doubt cannot have been dice
        return judge(history, real, chosen)
    misfit = _wrong_keep(state, throw) or WrongCount(len(throw.faces), tuple(state.counts))
    few = not state.roll and 2 * len(throw.faces) <= state.rules.dice
    return replace(questions.count(throw, misfit), slight=few)


def _wrong_keep(state: State, throw: PendingThrow) -> Misfit | None:
    """What is wrong with the dice left in the tray, if they are the fault."""
    if not state.roll or not throw.stayed:
        return None
    if len(throw.stayed) + len(throw.faces) > len(state.roll):
        return TooManyDice(len(throw.faces), len(throw.stayed))
    if any(holds(keep.dice, throw.stayed) for keep in state.keeps):
        return None
    return IllegalKeep(throw.stayed, state)


def _first_throw(state: State, throw: PendingThrow) -> Verdict:
    offer = state.piggyback
    if offer and offer.dice == state.rules.dice:
        return questions.piggyback(offer.points, throw)
    return Score((events.Rolled(throw.faces, len(throw.faces) < state.rules.dice),))


def _all_dice(history: History, throw: PendingThrow, chosen: Faces) -> Verdict:
    """Hot dice, or the next player's throw after a forgotten Bank."""
    state = history.state
    hot = next(iter(_keeps_leaving(state, throw)), None)
    if hot is None:
        return questions.turn_over(state, throw, None)
    rolls_on = _kept(state, hot, throw)
    said_so = locked(history) == hot and throw.pressed != Button.BANK and chosen in ((), hot.dice)
    if said_so or state.bank_bar == BankBar.HOT_DICE:
        return rolls_on
    return questions.turn_over(state, throw, rolls_on)


def _next_throw(history: History, throw: PendingThrow, chosen: Faces) -> Verdict:
    state = history.state
    score = _likeliest(history, throw, chosen)
    assert score.keep
    if not adds_up(state, throw):
        misfit = _wrong_keep(state, throw) or IllegalKeep(throw.stayed, state)
        return questions.keep(throw, score, misfit)
    if throw.evidence == Evidence.UNSURE_KEEP:
        agreed = False
    elif chosen:
        agreed = score.keep.dice == chosen
    elif throw.stayed == score.keep.dice:
        agreed = True
    else:  # some keepers are out of sight, or else a die has jumped out of the tray
        seen = _seen_keeps(state, throw)
        agreed = score.keep in seen if seen else not throw.stayed
    return score if agreed else questions.keep(throw, score)


def _entered(history: History, throw: PendingThrow, chosen: Faces) -> Verdict:
    state = history.state
    if not could_be_next(state, throw):
        return _miscounted(history, throw, chosen)
    if not state.roll:
        return _first_throw(state, throw)
    if not _keeps_leaving(state, throw):
        return questions.turn_over(state, throw, None)
    return _likeliest(history, throw, chosen)


def _likeliest(history: History, throw: PendingThrow, chosen: Faces) -> Score:
    """The keep of the right size that was chosen, seen or locked; failing that, the highest."""
    state, lock = history.state, locked(history)
    sized = _keeps_leaving(state, throw)
    keeps = [keep for keep in sized if holds(keep.dice, throw.stayed)] or sized
    seen = [keep for keep in _seen_keeps(state, throw) if keep in keeps]
    halves = 2 * len(throw.faces) == len(state.roll)  # then the first to be set apart is the keep
    if len(seen) > 1 and not halves and not chosen and throw.stayed not in throw.shown:
        return replace(_kept(state, seen[0], throw), assumed=True)  # one was taken back
    for dice in (chosen, throw.stayed, *throw.shown, lock.dice if lock else ()):
        for keep in keeps:
            if keep.dice == dice:
                return _kept(state, keep, throw)
    return replace(_kept(state, keeps[0], throw), assumed=keeps[0].points != keeps[-1].points)


def _seen_keeps(state: State, throw: PendingThrow) -> list[Keep]:
    """Those that were set apart, and any part of one that grew: a player may take a die back."""
    apart = [keep.dice for keep in state.keeps if keep.dice in throw.shown]
    grown = [big for big, small in permutations(apart, 2) if holds(big, small)]
    return [k for k in state.keeps if k.dice in apart or any(holds(big, k.dice) for big in grown)]


def _keeps_leaving(state: State, throw: PendingThrow) -> list[Keep]:
    return [keep for keep in state.keeps if keep.next == len(throw.faces)]


def _kept(state: State, keep: Keep, throw: PendingThrow) -> Score:
    rolled = events.Rolled(throw.faces)
    return Score((rolled,) if keep == state.keep else (events.Kept(keep.dice), rolled), keep)
