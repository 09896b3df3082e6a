"""The hand at the virtual table. It does as a visitor says, going by what the display shows."""

import random

from scorer.core.errors import IllegalMove
from scorer.core.keeps import Keep, holds, why_illegal
from scorer.core.parsing import Faces
from scorer.core.phrases import dice_count, either
from scorer.sim.habits import usual_keep, would_bank
from scorer.sim.play import Play
from scorer.sim.tray import STRIP_DEPTH
from scorer.view.view import Kind
from scorer.web.snapshot import Snapshot
from vision.render.arm import Point


class Visitor:
    """Turns "throw" or "keep a 5" into play. What cannot be done raises `IllegalMove`."""

    def __init__(self, play: Play, rng: random.Random) -> None:
        self.play, self._rng = play, rng
        self._roll: list[int] = []  # the dice of the newest throw

    def counts(self, table: Snapshot) -> list[int]:
        """How many dice may be thrown now."""
        state = table.history.state
        if table.page_open:
            raise IllegalMove("the menu is open; close it first")
        if state.winner:
            raise IllegalMove("the game is over; press Roll for a rematch")
        if table.view.kind == Kind.QUESTION:
            if self._leaning():
                return [1]
            raise IllegalMove("the box is asking a question; answer it with Roll or Bank")
        if state.roll and self._matches(table):
            aside = self._faces(self._kept())
            legal = any(keep.dice == aside for keep in state.keeps)
            if not legal and not holds(_selected(table).dice, aside):
                reason = why_illegal(state.roll, aside, state.rules)
                raise IllegalMove(f"{reason}; take it out of the keep strip")
        return asked_for(table)

    def throw(self, table: Snapshot, count: int | None = None, cocked: bool = False) -> None:
        count = count or self.counts(table)[0]
        self.throw_faces(table, tuple(self._rng.randint(1, 6) for _ in range(count)), cocked)

    def throw_faces(self, table: Snapshot, faces: Faces, cocked: bool = False) -> None:
        counts = self.counts(table)
        if len(faces) not in counts:
            wanted = either([dice_count(count) for count in counts])
            raise IllegalMove(f"the display asks for {wanted}, not {len(faces)}")
        play, staying = self.play, []
        if table.view.kind == Kind.QUESTION:
            staying = [key for key in self._roll if key not in self._leaning()]
            play.pick_up(self._leaning())
        elif table.history.state.roll:
            self._keep(table, _selected(table))
        else:
            play.lift()
        lying = set(play.tray.dice)
        play.throw(faces, cocked=cocked)
        if cocked:
            play.wait(3)  # the box gives it time to fall flat before it asks
        self._roll = staying + [key for key in play.tray.dice if key not in lying]

    def keep_face(self, face: int) -> None:
        loose = [key for key in self._loose() if self.play.tray.dice[key].face == face]
        if not loose:
            raise IllegalMove(f"no {face} is left to keep")
        self.play.set_aside(loose[:1])

    def move(self, key: int, to: Point | None = None) -> None:
        """With no place given, into the keep strip or out of it."""
        play = self.play
        if key not in play.tray.dice:
            raise IllegalMove("that die has been picked up")
        keeping = key not in play.tray.aside if to is None else to[1] < STRIP_DEPTH + 0.5
        if keeping:
            play.set_aside([key])
        else:
            play.bring_back([key], to)

    def take_a_step(self, table: Snapshot) -> None:
        """Does the next thing that a sensible player would."""
        state, play = table.history.state, self.play
        if table.page_open:
            raise IllegalMove("the menu is open; close it first")
        if table.view.kind == Kind.QUESTION and not self._leaning():
            play.press("roll")
        elif table.view.kind == Kind.QUESTION or not state.roll:
            self.throw(table)
        elif would_bank(state):
            play.press("bank")
        elif self._matches(table) and not self._kept() and usual_keep(state).dice != state.roll:
            play.slide(usual_keep(state).dice)
            return
        else:
            self.throw(table)
        play.wait(1)  # for whoever is watching to read the display

    def _keep(self, table: Snapshot, keep: Keep) -> None:
        """Leaves this keep in the strip, and picks up the dice that are to be thrown."""
        play = self.play
        if keep.dice == table.history.state.roll or not self._matches(table):
            # Hot dice, or a roll that was corrected: the dice cannot show the keep, so Roll does.
            play.press("roll")
            play.lift()
            return
        wanted, keepers = list(keep.dice), []
        for key in self._kept() + self._loose():
            if play.tray.dice[key].face in wanted:
                wanted.remove(play.tray.dice[key].face)
                keepers.append(key)
        others = [key for key in self._roll if key not in keepers]
        if loose := [key for key in keepers if key not in play.tray.aside]:
            play.brisk = True  # it goes straight on to the others
            play.set_aside(loose)
            play.brisk = False
        play.pick_up(others)

    def _matches(self, table: Snapshot) -> bool:
        return self._faces(self._roll) == table.history.state.roll

    def _kept(self) -> list[int]:
        return [key for key in self._roll if key in self.play.tray.aside]

    def _loose(self) -> list[int]:
        return [key for key in self._roll if key not in self.play.tray.aside]

    def _leaning(self) -> list[int]:
        return [key for key in self._roll if any(self.play.tray.dice[key].tilt)]

    def _faces(self, keys: list[int]) -> Faces:
        return tuple(sorted(self.play.tray.dice[key].face for key in keys))


def asked_for(table: Snapshot) -> list[int]:
    """How many dice the display asks for; then, if a piggyback is on offer, how many take it."""
    state = table.history.state
    if state.winner or table.view.kind == Kind.QUESTION:
        return []
    return [_selected(table).next] if state.roll else state.counts[::-1]


def _selected(table: Snapshot) -> Keep:
    shown = (line.keep for line in table.view.keeps if line.selected)
    return next(shown, table.history.state.keeps[0])
