"""A table for tests: name the dice, and it sends the tray events that a watcher would."""

import itertools
from dataclasses import replace

from hardware.standins import MemoryBuzzer, MemoryDisplay
from scorer import Rules
from scorer.box.kiosk import Kiosk
from scorer.box.panel import Panel
from scorer.core.history import History
from scorer.store.codec import Saved
from scorer.store.recording import Press
from vision.events import Change, Rest, Seen, Stir
from vision.reading import Die


class Table:
    def __init__(self, players=("Ann", "Ben"), journal=None, kiosk=None, **rules):
        self.display, self.buzzer = MemoryDisplay(), MemoryBuzzer()
        start = (journal and journal.resume()) or Saved(
            History.begin(players, Rules.preset(**rules))
        )
        self.kiosk = kiosk or Kiosk(start, Panel(self.display, self.buzzer), journal)
        self.dice, self.now, self._ids = [], 100.0, itertools.count(1)
        self._gone = []
        self.kiosk.refresh(self.now)

    referee = property(lambda self: self.kiosk.referee)
    state = property(lambda self: self.referee.history.state)
    phase = property(lambda self: self.referee.phase.value)
    scores = property(lambda self: [player.score for player in self.state.players])
    view = property(lambda self: self.kiosk.console.view(self.now, "", True, None))

    def new(self, face, tumbled, near=None, strip=False, doubt=None):
        key = next(self._ids)
        x, y = (near.die.x + 0.6, near.die.y) if near else (key * 3.0, 0.0)
        return Seen(
            key, Die(int(face), x, y, 1.0, 0.9, 7 - int(face), doubt), Change.NEW, tumbled, strip
        )

    def take(self, faces):
        taken = []
        for face in faces:
            taken.append(next(s for s in reversed(self.dice) if s.die.face == int(face)))
            self.dice.remove(taken[-1])
        self._gone += taken
        return taken

    def rest(self, *arrived, **flags):
        self.dice = [replace(seen, change=Change.STILL) for seen in self.dice] + list(arrived)
        self.send(Rest(tuple(self.dice), tuple(self._gone), **flags))
        self._gone = []
        return self.wait(0.6)

    def send(self, event):
        self.kiosk.handle(event, self.now)
        return self.wait(0)

    def throw(self, faces, doubt=None):
        """With a doubt, it is about the last die."""
        self.send(Stir.TUMBLING)
        last = len(faces) - 1
        return self.rest(
            *(self.new(f, True, doubt=doubt if n == last else None) for n, f in enumerate(faces))
        )

    def put(self, faces):
        return self.rest(*(self.new(face, False) for face in faces))

    def lift(self, faces):
        self.take(faces)
        return self.rest()

    def sweep(self):
        return self.lift([seen.die.face for seen in self.dice])

    def slide(self, faces, strip=False):
        return self.rest(*(self.new(s.die.face, False, strip=strip) for s in self.take(faces)))

    def knock(self, face, to):
        return self.rest(self.new(to, True, near=self.take(face)[0]))

    def wait(self, seconds):
        for _ in range(4):
            self.now += seconds / 4
            self.kiosk.refresh(self.now)
        return self

    def press(self, button, held=0.1, pause=0.6):
        self.kiosk.handle(Press(self.now, button, True), self.now)
        self.wait(held)
        self.kiosk.handle(Press(self.now, button, False), self.now)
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
