"""The hand at the virtual table. It does as a visitor says, going by what the display shows."""

import random
from dataclasses import replace

from scorer.core import events
from scorer.core.errors import IllegalMove
from scorer.core.history import History
from scorer.core.keeps import Keep, holds, why_illegal
from scorer.core.parsing import Faces
from scorer.core.state import State
from scorer.core.words import tr, trn
from scorer.lab.aiming import COCKED, Aim
from scorer.lab.habits import usual_keep, would_bank
from scorer.lab.play import Play
from scorer.lab.seats import Seat, round_the_table
from scorer.lab.tray import STRIP_DEPTH
from scorer.view.view import Kind
from scorer.web.snapshot import Snapshot
from vision.calibrate.calibration import Point
from vision.lab.render.die import Pose

_GENTLY = 0.7  # of the usual strength


class Visitor:
    """Turns "throw" or "keep a 5" into play. What cannot be done raises `IllegalMove`."""

    def __init__(self, play: Play, rng: random.Random) -> None:
        self.play, self._rng = play, rng
        self._roll: list[int] = []  # the dice of the newest throw

    def counts(self, table: Snapshot) -> list[int]:
        """How many dice may be thrown now."""
        state = table.history.state
        _refuse_behind_a_page(table)
        if state.winner:
            raise IllegalMove(tr("the game is over; start another to throw again"))
        if self.leaning(table):
            return [1]
        if table.view.kind == Kind.QUESTION:
            raise IllegalMove(tr("answer the question first"))
        if _computer_has_the_dice(table):
            raise IllegalMove(tr("wait until the computer has played"))
        if state.roll and self._matches(table):
            aside = self._faces(self._kept())
            legal = any(keep.dice == aside for keep in state.keeps)
            if not legal and not holds(_selected(table).dice, aside):
                reason = why_illegal(state.roll, aside, state.rules, state.kept_set)
                raise IllegalMove(tr("{reason}; tap it to put it back", reason=reason))
        return asked_for(table)

    def throw(self, table: Snapshot, count: int | None = None, cocked: bool = False) -> None:
        self.throw_faces(table, self._any_faces(count or self.counts(table)[0]), cocked)

    def throw_faces(self, table: Snapshot, faces: Faces, cocked: bool = False) -> None:
        counts = self.counts(table)
        if len(faces) not in counts:
            raise IllegalMove(
                trn(
                    "the next throw has {count} die, not {given}",
                    "the next throw has {count} dice, not {given}",
                    counts[0],
                    given=len(faces),
                )
            )
        play, staying = self.play, []
        self._sit(table.history.state)
        if leaning := self.leaning(table):
            staying = [key for key in self._roll if key not in leaning]
            play.pick_up(leaning)
        elif table.history.state.roll:
            self._keep(table, _selected(table))
        else:
            play.lift()
        self._roll = staying + self._cast(faces, cocked)

    def pass_the_dice(self, table: Snapshot) -> None:
        """The next player gathers the dice and throws them all, and no button is pressed."""
        self.counts(table)
        if self.leaning(table) or not passes_to(table):
            raise IllegalMove(tr("the dice cannot be passed on now"))
        state = _once_banked(table)
        self._sit(state)
        self.play.lift()
        self._roll = self._cast(self._any_faces(state.rules.dice))

    def keep_face(self, face: int) -> None:
        loose = [key for key in self._loose() if self.play.tray.dice[key].face == face]
        if not loose:
            raise IllegalMove(tr("no {face} is left to keep", face=face))
        self.play.set_aside(loose[:1])

    def move(self, key: int, to: Point | None = None) -> None:
        """With no place given, into the keep strip or out of it."""
        play = self.play
        if key not in self._roll:
            raise IllegalMove(tr("that die is no longer part of the roll"))
        keeping = key not in play.tray.aside if to is None else to[1] < STRIP_DEPTH + 0.5
        if keeping:
            play.set_aside([key])
        else:
            play.bring_back([key], to)

    def movable(self, table: Snapshot) -> list[int]:
        """The dice whose place decides the keep."""
        choosing = table.view.keeps and not table.history.state.player.computer
        return self._roll if choosing and self._matches(table) else []

    def leaning(self, table: Snapshot) -> list[int]:
        """The die to throw again: one that leans, in a roll that has not been scored."""
        if table.view.kind != Kind.QUESTION and table.view.dice == self._faces(self._roll):
            return []
        return [key for key in self._roll if any(self.play.tray.dice[key].tilt)]

    def keep_shown(self, table: Snapshot) -> Keep | None:
        """The legal keep that the dice show. With none in the strip, that is the highest."""
        keeps, aside = table.history.state.keeps, self._faces(self._kept())
        if not (table.view.keeps and self._matches(table)):
            return None
        return next((keep for keep in keeps if keep.dice == aside), None) if aside else keeps[0]

    def follow(self, table: Snapshot) -> None:
        """Makes the tray show the game, after something other than this hand has changed it."""
        view, play = table.view, self.play
        if view.kind == Kind.QUESTION:
            return
        if not view.dice or _are_drawn(table):
            play.lift()
            self._roll = []
            return
        if self._faces(self._roll) != view.dice:
            self._lay_out(_kept_earlier(table.history), view.dice)
        if view.keeps and self.keep_shown(table) != _selected(table):
            keepers = self._dice_of(_selected(table))
            if others := [key for key in self._kept() if key not in keepers]:
                play.bring_back(others)
            if loose := [key for key in keepers if key not in play.tray.aside]:
                play.set_aside(loose)

    def take_a_step(self, table: Snapshot) -> None:
        """Does the next thing that a sensible player would."""
        state, play = table.history.state, self.play
        _refuse_behind_a_page(table)
        if table.view.kind == Kind.QUESTION and not self.leaning(table):
            play.press("roll")
        elif self.leaning(table) or not state.roll or state.player.computer:
            self.throw(table)
        elif would_bank(state) and passes_to(table):
            self.pass_the_dice(table)
        elif would_bank(state):
            play.press("bank")
        elif self._matches(table) and not self._kept() and usual_keep(state).dice != state.roll:
            play.slide(usual_keep(state).dice)
            return
        else:
            self.throw(table)
        play.wait(1)  # for whoever is watching to read the display

    def _sit(self, state: State) -> None:
        """The first player sits on the left, so that neither of two reaches over the keep strip."""
        seat = round_the_table(len(state.players), Seat.LEFT.value.bearing)[state.seat]
        self.play.sit(replace(seat, strength=_GENTLY))

    def _cast(self, faces: Faces, cocked: bool = False) -> list[int]:
        """Short of the keep strip, so that a die lies there only because it was kept."""
        play, lying = self.play, set(self.play.tray.dice)
        play.cast(faces, Aim(clear=True, lean=COCKED * cocked))
        if cocked:
            play.wait(3)  # the box gives it time to fall flat before it asks
        return [key for key in play.tray.dice if key not in lying]

    def _any_faces(self, count: int) -> Faces:
        return tuple(self._rng.randint(1, 6) for _ in range(count))

    def _keep(self, table: Snapshot, keep: Keep) -> None:
        """Leaves this keep in the strip, and picks up the dice that are to be thrown."""
        play = self.play
        if keep.dice == table.history.state.roll or not self._matches(table):
            # Hot dice, or a roll that was corrected: the dice cannot show the keep, so Roll does.
            play.press("roll")
            play.lift()
            return
        keepers = self._dice_of(keep)
        others = [key for key in self._roll if key not in keepers]
        if loose := [key for key in keepers if key not in play.tray.aside]:
            play.brisk = True  # it goes straight on to the others
            play.set_aside(loose)
            play.brisk = False
        play.pick_up(others)

    def _dice_of(self, keep: Keep) -> list[int]:
        wanted, keepers = list(keep.dice), []
        for key in self._kept() + self._loose():
            if self.play.tray.dice[key].face in wanted:
                wanted.remove(self.play.tray.dice[key].face)
                keepers.append(key)
        return keepers

    def _lay_out(self, kept: Faces, roll: Faces) -> None:
        """No hand could set dice down without the box asking about them, so the film is cut."""
        tray = self.play.tray
        places = [(1.0 + 1.5 * n, 0.9) for n in range(len(kept))]
        places += [(2.0 + 1.8 * n, 5.0) for n in range(len(roll))]
        laid = enumerate(zip(places, kept + roll, strict=True), 1)
        tray.dice = {key: Pose(x, y, 1, face, 0.0) for key, ((x, y), face) in laid}
        tray.aside = set(list(tray.dice)[: len(kept)])
        self._roll = list(tray.dice)[len(kept) :]
        self.play.restart()

    def _matches(self, table: Snapshot) -> bool:
        return self._faces(self._roll) == table.history.state.roll

    def _kept(self) -> list[int]:
        return [key for key in self._roll if key in self.play.tray.aside]

    def _loose(self) -> list[int]:
        return [key for key in self._roll if key not in self.play.tray.aside]

    def _faces(self, keys: list[int]) -> Faces:
        return tuple(sorted(self.play.tray.dice[key].face for key in keys))


def asked_for(table: Snapshot) -> list[int]:
    """How many dice the display asks for; then, if a piggyback is on offer, how many take it."""
    state = table.history.state
    if state.winner or table.view.kind == Kind.QUESTION or _computer_has_the_dice(table):
        return []
    return [_selected(table).next] if state.roll else state.counts[::-1]


def passes_to(table: Snapshot) -> str | None:
    """The next player, if the roll can be banked and they would then throw real dice."""
    state = table.history.state
    if not (state.roll and asked_for(table)) or state.bar_to_banking(_selected(table)):
        return None
    after = _once_banked(table)
    waiting = after.winner or after.player.draws or after.seat == state.seat
    return None if waiting or state.player.computer else after.player.name


def _once_banked(table: Snapshot) -> State:
    return table.history.then(events.Banked(_selected(table).dice)).state


def _computer_has_the_dice(table: Snapshot) -> bool:
    """It rolls by itself, or has yet to say what to keep of the dice that were thrown for it."""
    state = table.history.state
    return state.player.draws or bool(state.player.computer and state.roll and not state.keep)


def _are_drawn(table: Snapshot) -> bool:
    """Whether the dice on show are a computer's own, which never lay in the tray."""
    played = reversed(table.history.played)
    throwers = (before.player for before, event, _ in played if isinstance(event, events.Rolled))
    return next(throwers, table.history.state.player).draws


def _refuse_behind_a_page(table: Snapshot) -> None:
    if table.page_open:
        raise IllegalMove(tr("the menu is open; close it first"))


def _kept_earlier(history: History) -> Faces:
    """The dice that were set aside before the last roll, since all were last thrown."""
    kept: Faces = ()
    for before, event, _ in reversed(history.played):
        if isinstance(event, events.Rolled):
            if len(event.faces) == before.rules.dice or not before.keep:
                break
            kept = before.keep.dice + kept
    return kept


def _selected(table: Snapshot) -> Keep:
    shown = (line.keep for line in table.view.keeps if line.selected)
    return next(shown, table.history.state.keeps[0])
