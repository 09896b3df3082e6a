"""The state machine that runs in each history of the table.

An account says what happened to each die; the referee never sees a picture or a position. Dice
that arrive join a queue of throws. After every action `scoring.advance` works through that queue:
`judge` looks at the first throw and the game, and scores it, drops it or gives a question. So a
question is never stored: it is worked out again from the game as it stands, and outlasts a renaming
or a restart. Many questions would be needless if a late die or a press of Roll followed, so they
spend some time in WAIT before they are put in ASK, where the buttons answer them.

Five things can happen, and each has a table below. An action takes a `Position` and returns the
next one.
"""

from collections.abc import Callable

from scorer.referee import actions, throwing
from scorer.referee.position import Phase, Position
from scorer.referee.throwing import Arrival

Row = dict[Phase, Callable[[Position], Position]]

DICE_ARRIVE: dict[Phase, Callable[[Position, Arrival], Position]] = {
    Phase.READY: throwing.new_throw,
    Phase.CHOOSE: throwing.new_or_late,
    Phase.ARMED: throwing.new_or_late,
    Phase.BANKING: throwing.new_throw,
    Phase.WAIT: throwing.join_or_replace,
    Phase.ASK: throwing.join_or_replace,
    Phase.FARKLE: throwing.new_or_late,
    Phase.COMPUTER: throwing.early_throw,
    Phase.WON: throwing.new_or_late,
}
TRAY_SETTLES: Row = {
    Phase.READY: actions.stay,
    Phase.CHOOSE: actions.follow_keep,
    Phase.ARMED: actions.follow_lock,
    Phase.BANKING: actions.bank_now,
    Phase.WAIT: actions.ask_if_swept,
    Phase.ASK: actions.stay,
    Phase.FARKLE: actions.clear_farkle,
    Phase.COMPUTER: throwing.forget_handling,
    Phase.WON: actions.stay,
}
ROLL: Row = {
    Phase.READY: actions.expect_throw,
    Phase.CHOOSE: actions.lock_keep,
    Phase.ARMED: actions.remind,
    Phase.BANKING: actions.stay,
    Phase.WAIT: actions.count_or_ask,
    Phase.FARKLE: actions.next_throws,
    Phase.COMPUTER: actions.stay,
    Phase.WON: actions.stay,
}
BANK: Row = {
    Phase.READY: actions.bank,
    Phase.CHOOSE: actions.bank,
    Phase.ARMED: actions.bank,
    Phase.BANKING: actions.stay,
    Phase.WAIT: actions.ask_before_banking,
    Phase.FARKLE: actions.clear_for_the_next,
    Phase.COMPUTER: actions.stay,
    Phase.WON: actions.stay,
}
# Only these phases have a deadline. It never answers a question.
DEADLINE: Row = {
    Phase.CHOOSE: actions.ask_whether_to_bank,
    Phase.BANKING: actions.give_up_on_the_dice,
    Phase.WAIT: actions.stop_waiting,
}
