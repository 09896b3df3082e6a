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
from scorer.core.state import BankBar, Player, State
from scorer.referee import questions
from scorer.referee.memory import Button, Evidence, PendingThrow
from scorer.referee.passing import by_another_arm, could_be_again, next_player
from scorer.referee.position import Position
from scorer.referee.refusals import IllegalKeep, Misfit, TooManyDice, WrongCount
from scorer.referee.verdicts import Pass, Question, Score, Topic, Void
from vision.infer.signs import Signs
from vision.read.reading import Doubt

Verdict = Score | Void | Pass | Question


def judge(position: Position, throw: PendingThrow) -> Verdict:
    verdict = _judged(position, throw)
    if isinstance(verdict, Question):
        return questions.with_more(verdict, throw, could_be_again(position.history, throw))
    return verdict


def _judged(position: Position, throw: PendingThrow) -> Verdict:
    history, state = position.history, position.game
    if throw.late:
        return _late(history, throw)
    if state.winner:
        return Void()
    if throw.evidence == Evidence.LEFT_LYING:
        return questions.bank(state) if state.roll and not state.bank_bar else Void()
    if throw.evidence == Evidence.EARLY:
        return questions.early(throw) if could_be_next(state, throw) else Void()
    if throw.evidence == Evidence.ENTERED:
        return _entered(position, throw)
    if throw.evidence == Evidence.FOUND and position.entered:
        entered_them = holds(_dice_of_the_last_roll(history), throw.lying)
        return Void() if entered_them else questions.unseen(state, throw)
    if throw.evidence == Evidence.UNSEEN:
        return questions.unseen(state, throw)
    whole_turn = len(throw.faces) == state.rules.dice
    if throw.pressed == Button.BANK and state.roll and not state.bank_bar and not whole_turn:
        return questions.bank_anyway(state, throw)
    if throw.evidence in (Evidence.MISSED, Evidence.UNREAD):
        return questions.missed(throw, could_be_next(state, throw))
    if not could_be_next(state, throw):
        return _miscounted(position, throw)
    if not _vouched_for(throw):
        return questions.thrown(state, throw)
    if any(doubt == Doubt.SYMBOL for _, doubt in throw.doubts):
        return questions.logo(throw)
    if throw.doubts:
        return questions.doubt(throw)
    if not state.roll:
        return _out_of_turn(position, throw) or _first_throw(state, throw)
    if whole_turn:
        return _all_dice(position, throw)
    return _next_throw(position, throw)


def objections(game: State, throw: PendingThrow, question: Question) -> Signs:
    """The signs against a history in which this has to be asked."""
    fits = adds_up(game, throw) or len(throw.faces) == game.rules.dice
    if throw.evidence == Evidence.MISSED:
        fits = not game.roll or any(holds(keep.dice, throw.stayed) for keep in game.keeps)
    return {
        "miscounted": question.topic == Topic.COUNT and throw.evidence != Evidence.TOSSED,
        "wrong_keep": question.topic in (Topic.KEEP, Topic.THROWN, Topic.MISSED) and not fits,
        "unseen_keep": question.topic == Topic.KEEP and fits,
        "late_die": question.topic == Topic.ONE_THROW,
        "thrown_again": question.topic == Topic.AGAIN,
        "unbanked": question.topic == Topic.TURN_OVER,
    }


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
        ends_the_roll = isinstance(event, events.Move | events.DieFixed | events.Rethrown)
        if ends_the_roll and not isinstance(event, events.Kept):
            break
    return None


def _vouched_for(throw: PendingThrow) -> bool:
    if throw.evidence == Evidence.UNCOVERED:
        return throw.pressed == Button.ROLL
    return throw.evidence == Evidence.FLIGHT


def _late(history: History, throw: PendingThrow) -> Verdict:
    earlier = before_last_roll(history)
    if earlier is None:
        return Void()
    state = earlier.state
    if not could_be_next(state, throw):
        misfit = WrongCount(len(throw.faces), tuple(state.counts))
        return replace(questions.count(throw, misfit), slight=True)
    if len(throw.faces) in state.counts and not _scores(state, throw):
        return Void()  # a farkle with the late dice or without them
    return questions.one_throw(throw)


def _scores(state: State, throw: PendingThrow) -> bool:
    sets = [state.set_after(keep) for keep in _keeps_leaving(state, throw)] or [state.kept_set]
    return any(keeps_of(throw.faces, state.rules, kept) for kept in sets)


def _dice_of_the_last_roll(history: History) -> list[int]:
    """With those that were kept before it, which may lie in the tray too."""
    rolls = [(was, roll) for was, roll, _ in history.played if isinstance(roll, events.Rolled)]
    dice = list(rolls[-1][1].faces if rolls else ())
    for before, _ in reversed(rolls):
        if not before.keep or len(dice) >= before.rules.dice:
            break
        dice += before.keep.dice
    return dice


def _miscounted(position: Position, throw: PendingThrow) -> Verdict:
    state = position.game
    clear = without(throw.faces, (face for face, _ in throw.doubts))
    real = replace(throw, faces=clear, doubts=())
    if throw.doubts and adds_up(state, real):  # what was in doubt cannot have been dice
        return _judged(position, real)
    again = could_be_again(position.history, throw) and not by_another_arm(position, throw)
    if again and throw.evidence == Evidence.FLIGHT:
        return questions.again(throw)
    misfit = _wrong_keep(state, throw) or WrongCount(len(throw.faces), tuple(state.counts))
    handed_over = throw.evidence == Evidence.TOSSED or 2 * len(throw.faces) <= state.rules.dice
    return replace(questions.count(throw, misfit), slight=handed_over and not state.roll)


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


def _out_of_turn(position: Position, throw: PendingThrow) -> Question | None:
    """If the arm plainly came from the known seat of another player."""
    seats, game = position.seats, position.game
    known = (p for p in game.players if p.id in seats.arms and _may_play(position.history, p))
    nearest = min(known, key=lambda player: seats.misfit(player, throw.arm), default=None)
    if nearest and game.player.id in seats.arms and seats.plainly(throw.arm, nearest, game.player):
        return questions.whose(throw, nearest)
    return None


def _may_play(history: History, player: Player) -> bool:
    """Not so of one who has had their last turn."""
    try:
        history.then(events.Reassigned(player.name))
    except FarkleError:
        return False
    return True


def _all_dice(position: Position, throw: PendingThrow) -> Verdict:
    """Hot dice, or the next player's throw: passing the dice on is banking."""
    state, seats, lock = position.game, position.seats, position.history.locked
    hot = next(iter(_keeps_leaving(state, throw)), None)
    rolls_on = _kept(state, hot, throw) if hot else None
    said_so = hot and lock == hot and throw.pressed != Button.BANK
    said_so = said_so and position.chosen_keep in ((), state.roll)
    if by_another_arm(position, throw):
        clear = not state.bank_bar and not said_so and not next_player(state).draws
        return Pass() if clear else questions.turn_over(state, throw, rolls_on)
    # Of more than two, a next player who has yet to throw may well sit right beside this one.
    placed = next_player(state).id in seats.arms or len(state.players) == 2
    same_arm = placed and seats.plainly(throw.arm, state.player, next_player(state))
    goes_on = said_so or state.bank_bar == BankBar.HOT_DICE
    if rolls_on and (goes_on or (same_arm and throw.pressed != Button.BANK)):
        return rolls_on
    return questions.turn_over(state, throw, rolls_on)


def _next_throw(position: Position, throw: PendingThrow) -> Verdict:
    state, chosen = position.game, position.chosen_keep
    score = _likeliest(position.history, throw, chosen)
    assert score.keep
    if state.rules.piggyback and by_another_arm(position, throw):
        return questions.turn_over(state, throw, score)
    if not adds_up(state, throw):
        misfit = _wrong_keep(state, throw) or IllegalKeep(throw.stayed, state)
        return questions.keep(throw, score, misfit)
    if chosen:
        agreed = score.keep.dice == chosen
    elif throw.stayed == score.keep.dice:
        agreed = True
    else:  # some keepers are out of sight, or else a die has jumped out of the tray
        seen = _seen_keeps(state, throw)
        agreed = score.keep in seen if seen else not throw.stayed
    return score if agreed else questions.keep(throw, score)


def _entered(position: Position, throw: PendingThrow) -> Verdict:
    state = position.game
    if not could_be_next(state, throw):
        return _miscounted(position, throw)
    if not state.roll:
        return _first_throw(state, throw)
    if not _keeps_leaving(state, throw):
        return questions.turn_over(state, throw, None)
    return _likeliest(position.history, throw, position.chosen_keep)


def _likeliest(history: History, throw: PendingThrow, chosen: Faces) -> Score:
    """The keep of the right size that was chosen, seen or locked; failing that, the highest."""
    state, lock = history.state, history.locked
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
