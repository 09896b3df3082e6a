"""The referee's state machine.

The model. The tracker says what happened to each die; the referee never sees a picture or a
position. Dice that arrive become a `Throw`, which joins a queue. `judge` looks at the first throw
and the game, and either scores it, drops it or gives a question. So a question is never stored: it
is worked out again from the game as it stands, and outlasts a renaming or a restart. Play may go on
behind it, and those throws wait their turn. Many questions would be needless if a late die or a
press of Roll followed, so they spend some time in WAIT before they are put in ASK.

Five things can happen, and each has a table below with an action for every `Phase`. An action
takes a `Position` and returns the next one. An action that scores, or that empties the queue, ends
in the phase that the game then gives: CHOOSE, FARKLE, READY, COMPUTER or WON.

`Position` is all the state that there is. Beside the phase, two parts of it steer an action:
`camera`, because nothing is banked or asked while dice tumble, and `scored`, the last throw, which
a late die may still join.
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
    Phase.ASK: actions.first_answer,
    Phase.FARKLE: actions.next_player_throws,
    Phase.COMPUTER: actions.stay,
    Phase.WON: actions.stay,
}
BANK: Row = {
    Phase.READY: actions.bank,
    Phase.CHOOSE: actions.bank,
    Phase.ARMED: actions.bank,
    Phase.BANKING: actions.stay,
    Phase.WAIT: actions.ask_before_banking,
    Phase.ASK: actions.second_answer,
    Phase.FARKLE: actions.next_player,
    Phase.COMPUTER: actions.stay,
    Phase.WON: actions.stay,
}
# Only these two phases have a deadline. It never answers a question.
DEADLINE: Row = {
    Phase.BANKING: actions.give_up_on_the_dice,
    Phase.WAIT: actions.stop_waiting,
}
