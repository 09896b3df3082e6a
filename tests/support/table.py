"""A table for tests: name the dice, and it sends the reports that a tracker would."""

import itertools
import math
from dataclasses import replace

from scorer import Rules
from scorer.box.outputs.output import Transcript
from scorer.box.scorekeeper import Scorekeeper
from scorer.core.history import History
from scorer.formats.codec import Saved
from scorer.formats.pending import restored, stored
from scorer.store.recordings.recording import Press
from scorer.view.present import answers
from vision.infer import reports
from vision.infer.reports import Stir, Tracked
from vision.read.reading import Die, Doubt


class Table:
    def __init__(self, players=("Ann", "Ben"), journal=None, keeper=None, outputs=(), **rules):
        start = (journal and journal.resume()) or Saved(
            History.begin(players, Rules.preset(**rules))
        )
        self.transcript = Transcript()
        self.keeper = keeper or Scorekeeper(start, [self.transcript, *outputs], journal)
        self.dice, self.now, self._ids = [], 100.0, itertools.count(1)
        self._lifted, self._arm = [], None
        self.send(reports.Found(()))

    referee = property(lambda self: self.keeper.referee)
    state = property(lambda self: self.referee.history.state)
    phase = property(lambda self: self.referee.phase.value)
    scores = property(lambda self: [player.score for player in self.state.players])
    view = property(lambda self: self.keeper.view(self.now))
    asked = property(lambda self: self.referee.asked)
    calls = property(lambda self: [call.text for call in self.transcript.calls])

    def new(self, faces, doubt=None, strip=False):
        """With a doubt, it is about the last die."""
        dice = [Die(int(face), 0, 0, 1, 0.9, 7 - int(face)) for face in faces]
        if doubt:
            dice[-1] = replace(dice[-1], confidence=0.5, doubt=doubt, symbol=doubt == Doubt.SYMBOL)
        fresh = tuple(Tracked(next(self._ids), die, strip) for die in dice)
        self.dice += fresh
        return fresh

    def take(self, faces):
        taken = []
        for face in faces:
            taken.append(next(d for d in reversed(self.dice) if d.die.face == int(face)))
            self.dice.remove(taken[-1])
        return tuple(taken)

    def send(self, *told):
        for report in told:
            self.keeper.handle(report, self.now)
        return self.wait(0)

    def settle(self, *told):
        return self.send(*told, reports.Settled(tuple(self.dice))).wait(0.6)

    def throw(self, faces, doubt=None, sure=True, strip=False):
        self._lifted = []
        thrown = reports.Thrown(self.new(faces, doubt, strip), sure, self._arm)
        return self.settle(Stir.TUMBLING, thrown)

    def sit(self, degrees):
        """Later throws come from this side of the tray, or with None, from no arm that is seen."""
        angle = math.radians(degrees or 0)
        self._arm = None if degrees is None else (math.cos(angle), math.sin(angle))
        return self

    def answer(self, label):
        self.referee.answer(answers(self.referee).index(label))
        return self.wait(0.6)

    def uncover(self, faces):
        return self.settle(reports.Uncovered(self.new(faces)))

    def miss(self, glimpse=""):
        return self.settle(Stir.TUMBLING, reports.Missed(tuple(map(int, glimpse))))

    def put(self, faces):
        dice = []
        for face in faces:
            known = next((d for d in self._lifted if d.die.face == int(face)), None)
            if known:
                self._lifted.remove(known)
                self.dice.append(known)
            dice.append(known or self.new([face])[0])
        return self.settle(reports.PutDown(tuple(dice)))

    def lift(self, faces):
        lifted = self.take(faces)
        self._lifted += lifted
        return self.settle(reports.Lifted(lifted))

    def sweep(self):
        return self.lift([tracked.die.face for tracked in self.dice])

    def slide(self, faces, strip=False):
        moved = tuple(replace(tracked, in_strip=strip) for tracked in self.take(faces))
        self.dice[:0] = moved
        return self.settle(reports.Moved(moved))

    def turn(self, face, to, how=reports.Moved):
        (tracked,) = self.take(face)
        self.dice.append(replace(tracked, die=replace(tracked.die, face=int(to), doubt=None)))
        return self.settle(how((self.dice[-1],)))

    def knock(self, face, to):
        return self.turn(face, to, reports.Struck)

    def in_the_dark(self, lifted="", thrown=""):
        self.send(reports.Blind(reports.Blindness.DARK)).take(lifted)
        self.new(thrown)
        return self.send(reports.Found(tuple(self.dice))).wait(0.6)

    def restart(self, lifted="", thrown=""):
        """Through the stored form, and with a new tracker."""
        saved = Saved(self.referee.history, restored(stored(self.referee.memory)))
        self.keeper = Scorekeeper(saved, self.keeper.outputs)
        self.take(lifted)
        self.new(thrown)
        self.dice = [replace(tracked, id=next(self._ids)) for tracked in self.dice]
        return self.send(reports.Found(tuple(self.dice))).wait(0.6)

    def play(self, event):
        self.referee.play(event)
        return self.wait(0)

    def wait(self, seconds):
        for _ in range(4 if seconds else 1):
            self.now += seconds / 4
            self.keeper.refresh(self.now)
        return self

    def press(self, button, held=0.1, pause=0.6):
        self.keeper.handle(Press(self.now, button, True), self.now)
        self.wait(held)
        self.keeper.handle(Press(self.now, button, False), self.now)
        return self.wait(pause)

    def roll(self):
        return self.press("roll")

    def bank(self):
        return self.press("bank")

    def hold(self, button):
        return self.press(button, held=1.0)

    def choose(self, *labels):
        """Steps to each label with Roll and selects it with Bank."""
        for label in map(str, labels):
            for _ in self.view.items:
                if self.view.items[self.view.cursor].startswith(label):
                    break
                self.roll()
            assert self.view.items[self.view.cursor].startswith(label), (label, self.view)
            self.bank()
        return self

    def menu(self, *labels):
        return self.hold("roll").choose(*labels)
