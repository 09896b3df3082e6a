"""What happens at the table, as data. `wording` puts it into words."""

from dataclasses import dataclass

from scorer.core import events
from scorer.core.keeps import Keep
from scorer.core.parsing import Faces
from scorer.core.state import Offer, State
from scorer.referee.refusals import Refusal
from scorer.referee.verdicts import Question


@dataclass(frozen=True)
class Roll:
    player: str
    dice: Faces
    worth: int  # of its highest keep
    total: int  # of the turn, with that keep


@dataclass(frozen=True)
class KeepMade:
    player: str
    keep: Keep
    assumed: bool = False


@dataclass(frozen=True)
class Piggyback:
    player: str
    points: int


@dataclass(frozen=True)
class HotDice:
    player: str


@dataclass(frozen=True)
class Farkle:
    player: str
    penalty: int
    score: int


@dataclass(frozen=True)
class WrittenFarkle(Farkle):
    """It has no dice to show, so it leaves a receipt."""


@dataclass(frozen=True)
class NoScore:
    """A turn ended with nothing, yet in no farkle."""

    player: str
    overshot: bool
    skipped: bool = False


@dataclass(frozen=True)
class Bank:
    player: str
    points: int
    score: int
    passed: bool = False  # nobody pressed Bank: the next throw came from another seat


@dataclass(frozen=True)
class NextUp:
    player: str
    offer: Offer | None


@dataclass(frozen=True)
class LastRound:
    player: str  # who leads
    score: int


@dataclass(frozen=True)
class Win:
    player: str
    score: int


@dataclass(frozen=True)
class Refused:
    player: str
    refusal: Refusal


@dataclass(frozen=True)
class Asked:
    player: str
    question: Question
    again: int = 0  # how often it has been put before, while throws piled up behind it


@dataclass(frozen=True)
class Step:
    """One event of a game, with the positions on either side of it."""

    before: State
    event: events.Event
    after: State


@dataclass(frozen=True)
class Changed:
    """A correction or a change of players was made, or any step was undone or redone."""

    player: str
    step: Step
    undone: bool = False
    scores: tuple[tuple[str, int], ...] = ()  # only those that it changed
    lost_roll: Faces = ()  # a roll on the table that it put out of play


@dataclass(frozen=True)
class EntryWanted:
    """A player has answered that they will enter the roll by hand, or with `turn` its points."""

    player: str
    turn: bool = False


Receipt = KeepMade | Piggyback | Bank | WrittenFarkle | NoScore | Changed
Standing = NextUp | LastRound | Win
Happening = Receipt | Standing | Roll | HotDice | Farkle | Refused | Asked | EntryWanted


def of_move(before: State, move: events.Move, after: State) -> list[Happening]:
    told: list[Happening] = []
    if isinstance(move, events.Rolled) and move.piggyback and before.piggyback:
        told.append(Piggyback(before.player.name, before.piggyback.points))
    if not isinstance(move, events.Kept):
        told += _result(after, written=isinstance(move, events.Written))
    return [*told, *_standing(before, after)]


def of_change(before: State, step: Step, after: State, undone: bool = False) -> list[Happening]:
    if isinstance(step.event, events.Written | events.Skipped) and not undone:
        return of_move(before, step.event, after)
    was = {player.id: player.score for player in before.players}
    scores = tuple((p.name, p.score) for p in after.players if was.get(p.id, 0) != p.score)
    of_the_dice = isinstance(step.event, events.Move | events.DieFixed | events.Rethrown)
    lost_roll = () if after.roll or of_the_dice else before.roll
    told: list[Happening] = [Changed(after.player.name, step, undone, scores, lost_roll)]
    if isinstance(step.event, events.DieFixed):
        told += _result(after)
    if isinstance(step.event, events.Rethrown) and not undone:
        return told  # which says who throws
    return [*told, *_standing(before, after)]


def _result(state: State, written: bool = False) -> list[Happening]:
    """Of the roll or bank that has just led to this position."""
    if state.roll:
        name, best = state.player.name, state.keeps[0]
        roll = Roll(name, state.roll, best.points, state.carried + best.points)
        hot = any(keep.dice == state.roll for keep in state.keeps)
        return [roll, HotDice(name)] if hot else [roll]
    ending = state.ending
    if ending is None or ending.outright:
        return []
    score = next(player.score for player in state.everyone if player.id == ending.player)
    if ending.farkle:
        kind = WrittenFarkle if written else Farkle
        return [kind(ending.name, -ending.points, score)]
    if ending.points > 0:
        return [Bank(ending.name, ending.points, score)]
    return [NoScore(ending.name, ending.overshot, ending.skipped)]


def _standing(before: State, after: State) -> list[Standing]:
    if winner := after.champion:
        return [] if before.won_by == winner.id else [Win(winner.name, winner.score)]
    told: list[Standing] = []
    if after.last_turns is not None and (before.last_turns is None or before.winner):
        told.append(LastRound(after.leader.name, after.leader.score))
    moved_on = after.turns > before.turns or after.player.id != before.player.id
    if moved_on or before.winner:
        told.append(NextUp(after.player.name, after.piggyback))
    return told
