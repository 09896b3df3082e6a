"""How each level chooses. It is given the position alone, which holds no dice still to come."""

from dataclasses import dataclass

from scorer.coach.advice import Coach
from scorer.coach.odds import points_play, risk
from scorer.core import events, moves
from scorer.core.computer import Level
from scorer.core.keeps import Keep
from scorer.core.standings import FARKLES_FOR_PENALTY
from scorer.core.state import State

# A cautious player's habits. On the standard sheet: stop at 300, or with two dice left.
_ENOUGH = 0.5  # average turns in hand
_TOO_GOOD_TO_RISK = 5.0  # the same, with hot dice
_TOO_RISKY = 0.4  # the chance of losing the turn


@dataclass(frozen=True)
class Choice:
    keep: Keep | None = None  # None before a turn's first roll
    bank: bool = False
    piggyback: bool = False


def choose(state: State, coach: Coach, bank_takes_best: bool = False) -> Choice:
    """For the computer to move. With `bank_takes_best`, as at the box, it banks no lower keep."""
    assert state.player.computer
    level = state.player.computer.level
    if level is Level.EXPERT:
        advice = coach.advise(state, bank_takes_best)
        return Choice(advice.keep, advice.bank, advice.piggyback)
    if not state.roll:
        offer, dice = state.piggyback, state.rules.dice
        rides = offer and _rolling(state, offer.points, offer.dice) > _rolling(state, 0, dice)
        return Choice(piggyback=bool(rides))
    best = state.keeps[0]
    total = state.carried + best.points
    may_bank = not state.bar_to_banking(best) and not _loses(state, total)
    if may_bank and _wins(state, best):
        return Choice(best, bank=True)
    if level is Level.CASUAL:
        return Choice(best, may_bank and _has_had_enough(state, best))
    worths = {keep: _rolling(state, state.carried + keep.points, keep.next) for keep in state.keeps}
    keep = max(worths, key=worths.__getitem__)
    return Choice(best, bank=True) if may_bank and total >= worths[keep] else Choice(keep)


def is_exact(state: State, coach: Coach) -> bool | None:
    """Whether the expert to move has this turn solved exactly. None for the other levels."""
    computer = state.player.computer
    return coach.turn(state).exact if computer and computer.level is Level.EXPERT else None


def wants_solution(state: State) -> bool:
    """Whether solving the two-player game would help a computer at this table."""
    levels = [player.computer.level for player in state.players if player.computer]
    return len(state.players) == 2 and Level.EXPERT in levels


def _loses(state: State, total: int) -> bool:
    """Whether banking this would leave the player behind after their last turn."""
    return state.last_turns is not None and state.player.score + total <= state.leader.score


def _wins(state: State, keep: Keep) -> bool:
    if state.rules.rounds and len(state.players) == 1:
        return False  # there is nobody to beat, so every point still counts
    short = state.player.score + state.carried + keep.points < state.rules.target
    if short and state.last_turns is None:
        return False
    return moves.apply(state, events.Banked(keep.dice)).winner == state.player.name


def _rolling(state: State, total: int, dice: int) -> float:
    """The points to expect from rolling with `total` in hand."""
    rules = state.rules
    play = points_play(rules, state.least_bank, state.room)
    held, farkle = play.turn.steps(total), float(play.turn.farkle[dice - 1])
    worth = float(play.rolling[held, dice - 1]) if held < len(play.bank) else total * (1 - farkle)
    third = state.player.farkles == FARKLES_FOR_PENALTY - 1
    return worth - farkle * rules.farkle_penalty * third


def _has_had_enough(state: State, keep: Keep) -> bool:
    in_hand = (state.carried + keep.points) / points_play(state.rules).per_turn
    enough = _TOO_GOOD_TO_RISK if keep.dice == state.roll else _ENOUGH
    return in_hand >= enough or risk(state, keep) > _TOO_RISKY
