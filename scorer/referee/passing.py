"""Dice between turns: a roll, or only handed on to the next player."""

import math

from scorer.core import events
from scorer.core.history import History
from scorer.core.state import Player, State
from scorer.referee.memory import Button, Evidence, PendingThrow
from scorer.referee.position import Position
from vision.infer.signs import Signs

_SEEN = (Evidence.FLIGHT, Evidence.UNSURE, Evidence.LATE)


def as_a_roll(position: Position, throw: PendingThrow) -> Signs:
    """The signs against its being a throw in its turn."""
    game, seats, count = position.game, position.seats, len(throw.faces)
    if throw.late:
        return {"late_to_make_all": count == game.rules.dice}
    if game.roll and count < game.rules.dice:
        return {}
    if game.roll:
        hot = any(keep.next == count for keep in game.keeps)
        either = min(seats.misfit(each, throw.arm) for each in (game.player, next_player(game)))
        return {"seat": either, "first_pass": not hot and presses_bank(position)}
    last = last_player(game)
    again = could_be_again(position.history, throw) and not by_another_arm(position, throw)
    if last and again and count not in game.counts:
        return {"seat": seats.misfit(last, throw.arm)}
    short = throw.evidence == Evidence.FLIGHT and count not in game.counts
    # Of two players, one may be throwing for both. The throw after this will show whether so.
    either_seat = len(game.players) == 2 and game.player.id not in seats.arms
    return {
        "seat": 0 if either_seat else seats.misfit(game.player, throw.arm),
        "missing_die": short * min(max(game.rules.dice - count, 0), 3),
        "uncollected": short and bool(throw.stayed),
    }


def as_a_toss(position: Position, throw: PendingThrow) -> Signs | None:
    """The signs against its being no roll; None if it cannot be."""
    game, count = position.game, len(throw.late or throw.faces)
    if game.roll or not count or throw.evidence not in _SEEN:
        return None
    if throw.late and len(throw.faces) != game.rules.dice:
        return None  # only the keepers would make the dice of a farkle up to all of them
    last, most, all_dice = last_player(game), 2 * count > game.rules.dice, count == game.rules.dice
    if most and not last:
        return None
    if last and all_dice and not position.seats.is_at(last, throw.arm):
        return None
    keepers = game.ending and len(game.ending.roll) + count == game.rules.dice
    signs = {
        "seat": position.seats.misfit(last, throw.arm) if last and most else 0,
        "tossed_twice": position.tossed_before == game.turns,
        "tossed_after_roll": throw.pressed == Button.ROLL and not throw.late,
    }
    if last and all_dice:
        seats = position.seats
        told_apart = game.player.id in seats.arms and seats.plainly(throw.arm, last, game.player)
        return signs | {
            "tossed_all": 1,
            "first_toss": "tossed_all" not in position.signs,
            "tossed_by_either": not told_apart,
        }
    return signs | {
        "tossed": 1,
        "tossed_die": count,
        "tossed_short": most and not (throw.stayed or throw.late),
        "tossed_as_again": not keepers and could_be_again(position.history, throw),
    }


def presses_bank(position: Position) -> bool:
    """Whether every bank so far has been pressed."""
    return position.banked_at > -math.inf and "passed" not in position.signs


def could_be_again(history: History, throw: PendingThrow) -> bool:
    """Whether the last roll was picked up whole, and these dice may be thrown in its stead."""
    last = history.repeatable_roll
    if not last or throw.stayed or throw.late or len(throw.faces) < len(last.faces):
        return False
    return len(throw.faces) in history.then(events.Rethrown()).state.counts


def by_another_arm(position: Position, throw: PendingThrow) -> bool:
    """Whether it plainly came from the player after the one who threw the last roll."""
    game = position.game
    last, following = (
        (game.player, next_player(game)) if game.roll else (last_player(game), game.player)
    )
    return last is not None and position.seats.plainly(throw.arm, following, last)


def next_player(game: State) -> Player:
    return game.players[(game.seat + 1) % len(game.players)]


def last_player(game: State) -> Player | None:
    """Who played the turn before this one, if they throw real dice."""
    ended = game.ending.player if game.ending else None
    return next((p for p in game.players if p.id == ended and not p.draws), None)
