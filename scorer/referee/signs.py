"""The signs that the game gives against a history of the table, beside those that pixels give.

`vision.infer.signs` says what a sign and its weight are.
"""

from scorer.referee.fitted import FITTED
from vision.infer import signs

GUESSES = {
    # Dice that do not add up.
    "too_many_dice": 8.0,  # more lie in the tray than the game has
    "miscounted": 4.0,  # no keep leaves as many as were thrown
    "missing_die": 1.0,  # for each, up to three, of a turn's first throw
    "uncollected": 2.0,  # ... while dice of the last roll still lie there
    "wrong_keep": 4.0,  # what stayed in the tray does not score
    "unseen_keep": 2.0,  # the count does not match the keep that was seen
    "late_die": 3.0,
    "late_to_make_all": 3.0,  # ... and what was scored as a roll was part of a throw of them all
    "finished_by_hand": 4.0,  # part of a throw was put down
    "thrown_again": 4.0,
    # Whose throw it is.
    "seat": 1.0,  # the odds against the arm's being that player's
    "passed": 0.5,  # a turn was banked by passing the dice on
    "unbanked": 2.5,  # all the dice were thrown in mid-turn, and the arm does not say by whom
    "first_pass": 2.5,  # either of those, with no hot dice, at a table that always presses Bank
    # Dice that are thrown between turns, and are no roll.
    "tossed": 2.0,
    "tossed_die": 0.2,  # for each
    "tossed_short": 3.0,  # most of them, into an empty tray: one may as well have jumped out
    "tossed_as_again": 3.0,  # as many as would replace the farkle just thrown
    "tossed_all": 1.5,  # in place of those
    "first_toss": 2.3,  # ... as nobody has done in this game
    "tossed_by_either": 1.5,  # ... and the arm may as well be the next player's
    "tossed_twice": 3.0,  # before one turn
    "tossed_after_roll": 3.0,
    # Throws that wait behind a question, in a history that is not on show, and so go unexplained.
    "queued": 1.0,
    "queued_all": 2.0,  # of all the dice, besides
    # Presses that make little sense.
    "bank_in_vain": 4.0,  # there was nothing to bank
    "bank_too_little": 1.5,
    "bank_after_farkle": 2.0,
    "bank_after_roll": 1.5,
    "bank_over_dice": 3.0,  # that wait to be counted
    "roll_after_farkle": 1.0,
    "roll_for_placed": 1.5,  # it makes a throw of dice that were only put down
}
# A history that was stored remembers only its cost.
WEIGHTS: signs.Weights = {**signs.WEIGHTS, **GUESSES, **FITTED, "remembered": 1.0}
