"""Every cell of the referee's state machine is reached, and does what is written here."""

import pytest

from scorer.core.computer import Level
from scorer.core.events import Automated
from scorer.referee import transitions
from scorer.referee.referee import Button, Phase
from tests.support.table import Table
from vision.infer.reports import Lifted, Stir


def at(phase):
    """Ann has thrown 1 5 2 3 4 4 and, in most phases, picked up all but the 1 and the 5."""
    table = Table(entry=0, target=1500, final_round=False)
    if phase == Phase.READY:
        return table.throw("152344").bank()
    if phase == Phase.COMPUTER:
        return table.throw("152344").play(Automated("Ben", Level.CASUAL)).bank()
    if phase == Phase.WON:
        return table.throw("123456").bank()
    table.throw("152344").lift("2344")
    steps = {
        Phase.CHOOSE: lambda: table,
        Phase.ARMED: table.roll,
        Phase.BANKING: lambda: table.send(Stir.TUMBLING).bank(),
        Phase.WAIT: lambda: table.uncover("1366"),
        Phase.ASK: lambda: table.sweep().throw("122346"),
        Phase.FARKLE: lambda: table.throw("2346"),
    }
    return steps[phase]()


def press(button):
    """Past the console, which after a win offers a rematch by itself."""

    def pressed(table):
        table.referee.press(button, table.now, table.now)
        table.wait(0)

    return pressed


def next_throw(table):
    if table.phase in ("choose", "armed", "banking"):
        return table.throw("1236")
    if table.phase == "wait":
        return table.throw("6")
    return table.send(Lifted(table.take([d.die.face for d in table.dice]))).throw("166623")


def sort_dice(table):
    table.lift("1" if table.phase in ("choose", "armed", "wait") else [table.dice[-1].die.face])


CUES = {
    "DICE_ARRIVE": next_throw,
    "TRAY_SETTLES": sort_dice,
    "ROLL": press(Button.ROLL),
    "BANK": press(Button.BANK),
    "DEADLINE": lambda table: table.wait(6 if table.phase != "choose" else 16),
}
ASK_BANK = "Bank without these dice? Roll button: No, count them. Bank button: Yes, bank 150"
THROWN, PRESS_ROLL = "Did you just throw these dice?", "If you threw these, press Roll"
ASK_THROWN = f"{THROWN} Roll button: Yes, count them. Bank button: No, only moved"
ASK_AGAIN = (
    "Wait! Answer this first. Is this Ben's throw? "
    "Roll button: No, ignore the throw. Bank button: Yes, bank 150"
)
ASK_LAST = "Is Ann's turn over? Roll button: Not yet. Bank button: Yes, bank 1,500"
# The phase that follows, the turn total and text then shown, and what is called out.
CELLS = {
    ("DICE_ARRIVE", "ready"): ("choose", 700, "", ["700"]),
    ("DICE_ARRIVE", "choose"): ("choose", 250, "", ["100, making 250"]),
    ("DICE_ARRIVE", "armed"): ("choose", 250, "", ["100, making 250"]),
    ("DICE_ARRIVE", "banking"): ("ask", None, "Bank without these dice?", [ASK_BANK]),
    ("DICE_ARRIVE", "wait"): ("wait", 150, PRESS_ROLL, []),
    ("DICE_ARRIVE", "ask"): ("ask", None, "Is this Ben's throw?", [ASK_AGAIN]),
    ("DICE_ARRIVE", "farkle"): ("choose", 700, "", ["700"]),
    ("DICE_ARRIVE", "computer"): ("computer", None, "The computer is playing", []),
    ("DICE_ARRIVE", "won"): ("won", None, "", []),
    ("TRAY_SETTLES", "ready"): ("ready", None, "Throw 6 dice", []),
    ("TRAY_SETTLES", "choose"): ("choose", 50, "", []),
    ("TRAY_SETTLES", "armed"): ("armed", 50, "", []),
    ("TRAY_SETTLES", "banking"): ("ready", None, "Throw 6 dice", ["Ann banks 150", "Ben is next"]),
    ("TRAY_SETTLES", "wait"): ("ask", None, THROWN, [ASK_THROWN]),
    ("TRAY_SETTLES", "ask"): ("ask", None, "Is this Ben's throw?", []),
    ("TRAY_SETTLES", "farkle"): ("ready", None, "Throw 6 dice", []),
    ("TRAY_SETTLES", "computer"): ("computer", None, "The computer is playing", []),
    ("TRAY_SETTLES", "won"): ("won", None, "", []),
    ("ROLL", "ready"): ("armed", None, "Throw the dice", []),
    ("ROLL", "choose"): ("armed", 150, "", []),
    ("ROLL", "armed"): ("armed", 150, "Throw the dice", []),
    ("ROLL", "banking"): ("banking", 150, "Waiting for the dice", []),
    ("ROLL", "wait"): ("choose", 250, "", ["100, making 250"]),
    ("ROLL", "farkle"): ("armed", None, "Throw 6 dice", []),
    ("ROLL", "computer"): ("computer", None, "The computer is playing", []),
    ("ROLL", "won"): ("won", None, "", []),
    ("BANK", "ready"): ("ready", None, "Nothing to bank yet", ["Nothing to bank yet"]),
    ("BANK", "choose"): ("ready", None, "Throw 6 dice", ["Ann banks 150", "Ben is next"]),
    ("BANK", "armed"): ("ready", None, "Throw 6 dice", ["Ann banks 150", "Ben is next"]),
    ("BANK", "banking"): ("banking", 150, "Waiting for the dice", []),
    ("BANK", "wait"): ("ask", None, "Bank without these dice?", [ASK_BANK]),
    ("BANK", "farkle"): ("ready", None, "Throw 6 dice", []),
    ("BANK", "computer"): ("computer", None, "The computer is playing", []),
    ("BANK", "won"): ("won", None, "", []),
    ("DEADLINE", "choose"): ("ask", None, "Is Ann's turn over?", [ASK_LAST]),
    ("DEADLINE", "banking"): ("ask", None, "Bank without these dice?", [ASK_BANK]),
    ("DEADLINE", "wait"): ("wait", 150, PRESS_ROLL, [PRESS_ROLL]),
}


def test_every_phase_has_an_action_and_every_cell_a_test():
    assert set(CELLS) == {(row, phase) for row in CUES for phase in getattr(transitions, row)}
    assert set(transitions.DICE_ARRIVE) == set(transitions.TRAY_SETTLES) == set(Phase)
    assert set(transitions.ROLL) == set(transitions.BANK) == set(Phase) - {Phase.ASK}


@pytest.mark.parametrize(("row", "phase"), CELLS)
def test_the_cell(row, phase, monkeypatch):
    table, cells, ran = at(Phase(phase)), getattr(transitions, row), []
    if (row, phase) == ("DEADLINE", "choose"):  # only the last turn of a game has one
        table = Table(target=1500, final_round=False).sit(0).throw("123456")
    action = cells[phase]
    monkeypatch.setitem(cells, phase, lambda *given: ran.append(True) or action(*given))
    assert table.phase == phase
    table.transcript.calls.clear()
    CUES[row](table)
    assert ran
    assert (table.phase, table.view.total, table.view.text, table.calls) == CELLS[row, phase]
