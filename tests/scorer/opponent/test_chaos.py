"""Whatever people do to the tray, the buttons and the sheet, a computer plays its own dice."""

import contextlib
import random

import pytest

from scorer import FarkleError, Rules
from scorer.box.scorekeeper import Scorekeeper
from scorer.core import events
from scorer.core.computer import Computer, Level
from scorer.core.history import History
from scorer.formats import codec
from scorer.opponent.dice import next_drawn
from tests.support.table import Table

NAMES = ("Ann", "Hal", "Rob")
SEATS = {"Hal": Computer(Level.STEADY), "Rob": Computer(Level.CASUAL, real_dice=True)}


def meddle(table, rng):
    def faces(count):
        return [rng.randint(1, 6) for _ in range(count)]

    def restart():
        table.keeper = Scorekeeper(codec.restored(codec.stored(table.keeper.saved())))

    lying = [tracked.die.face for tracked in table.dice]
    some, name = rng.sample(lying, rng.randint(0, len(lying))), rng.choice(NAMES)
    usual = [
        lambda: table.sweep().throw(faces(rng.choice(table.state.counts))),
        lambda: table.wait(4),
        table.bank,
        table.roll,
    ]
    odd = [
        lambda: table.lift(some).throw(faces(max(len(some), 1))),
        lambda: table.sweep().put(faces(6)),
        lambda: table.slide(some),
        table.miss,
        table.referee.undo,
        table.referee.redo,
        restart,
        lambda: table.play(events.Reassigned(name)),
        lambda: table.play(events.Automated(name, rng.choice([None, *Level]), rng.random() < 0.3)),
        lambda: table.play(events.Corrected(max(table.state.turns - 1, 0), 300)),
    ]
    with contextlib.suppress(FarkleError):
        rng.choice(usual * 3 + odd)()


@pytest.mark.parametrize("seed", range(3))
def test_only_its_own_dice_score_and_it_never_stalls(seed):
    rng, rules = random.Random(seed), Rules(target=4000, entry=0, piggyback=True)
    table = Table(keeper=Scorekeeper(codec.Saved(History.begin(NAMES, rules, SEATS), seed=seed)))
    for _ in range(200):
        meddle(table, rng)
        table.keeper.console.close()
        history = table.wait(0).referee.history
        if table.view and table.keeper.show.playing and table.state.player.draws:
            assert rng.random() < 0.8 or table.wait(16).referee.history is not history
    history = table.referee.history
    moves = [n for n, e in enumerate(history.events) if isinstance(e, events.Move)]
    for index in (n for n in moves if history.states[n].player.draws):
        event = history.events[index]
        assert not isinstance(event, events.Forfeited)
        if isinstance(event, events.Rolled):
            assert event.faces == next_drawn(seed, history.cut(index), len(event.faces))
