"""Where each die is, as the tracker has told it. Dice are known by id; no position is looked at."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from enum import Enum, auto

from scorer.core.keeps import holds, without
from scorer.core.parsing import Faces
from vision.infer.reports import Dice, Lifted, Moved, PutDown, Reread, Struck, Tracked
from vision.read.reading import Die, Doubt

Handling = Moved | Lifted | PutDown | Struck | Reread
SPENT = 0  # the throw number of a die that belongs to no throw
_REMEMBERED = 18  # dice, most of them lifted


class Place(Enum):
    LYING = auto()  # where it was thrown, even if that is in the keep strip
    ASIDE = auto()
    STRIP = auto()
    AWAY = auto()


@dataclass(frozen=True)
class Piece:
    id: int  # the tracker's; 0 for a die remembered from before a restart
    face: int  # as it was thrown: this stands even if the die is knocked over
    seen: Die
    throw: int = SPENT
    place: Place = Place.LYING
    doubt: Doubt | None = None
    placed: bool = False  # a hand put it down, so Roll may make it part of a throw

    @staticmethod
    def of(tracked: Tracked, throw: int = SPENT) -> "Piece":
        return Piece(tracked.id, tracked.die.face, tracked.die, throw, doubt=tracked.die.doubt)


@dataclass(frozen=True)
class Tray:
    """Throws are numbered from 1. The dice of the newest are the ones that players sort."""

    pieces: tuple[Piece, ...] = ()  # those that are away come last, in the order they left
    newest: int = SPENT
    shown: tuple[Faces, ...] = ()  # each way the newest throw has been sorted, the earliest first

    @staticmethod
    def remembered(lying: Faces, roll: Faces, stayed: Faces, shown: tuple[Faces, ...]) -> "Tray":
        groups = (
            (without(lying, stayed), SPENT, Place.LYING),
            (stayed, 1, Place.LYING),
            (without(roll, stayed), 1, Place.AWAY),
        )
        pieces = tuple(
            Piece(0, face, Die(face, 0, 0, 0), throw, place)
            for faces, throw, place in groups
            for face in faces
        )
        return Tray(pieces, 1, shown)

    @property
    def present(self) -> tuple[Piece, ...]:
        return tuple(piece for piece in self.pieces if piece.place != Place.AWAY)

    @property
    def roll(self) -> tuple[Piece, ...]:
        return tuple(p for p in self.pieces if p.throw == self.newest != SPENT)

    @property
    def lying(self) -> Faces:
        return tuple(sorted(piece.seen.face for piece in self.present))

    @property
    def stayed(self) -> Faces:
        return self.faces(Place.LYING, Place.ASIDE, Place.STRIP)

    def faces(self, *places: Place) -> Faces:
        """Of the newest throw."""
        return tuple(sorted(piece.face for piece in self.roll if piece.place in places))

    @property
    def set_apart(self) -> list[Faces]:
        """What a hand has taken out of the newest throw: each reading is a keep, if it is legal."""
        strip, aside = self.faces(Place.STRIP), self.faces(Place.STRIP, Place.ASIDE)
        away = self.faces(Place.AWAY)
        parts = (strip, aside, away, tuple(sorted(aside + away)))
        return [part for part in dict.fromkeys(parts) if 0 < len(part) < len(self.roll)]

    @property
    def readings(self) -> list[Faces]:
        """What the players might mean to keep: what they set apart, or what they left behind."""
        behind = (self.stayed, self.faces(Place.LYING))
        parts = [*self.set_apart, *(part for part in behind if 0 < len(part) < len(self.roll))]
        return list(dict.fromkeys(parts))

    @property
    def placed(self) -> Dice:
        """The dice that a hand has put down, unless they have all only been put back."""
        placed = [piece for piece in self.present if piece.placed]
        strange = any(piece.throw == SPENT for piece in placed)
        return tuple(Tracked(piece.id, piece.seen) for piece in placed if strange)

    def handled(self, report: Handling) -> "Tray":
        pieces = list(self.pieces)
        for tracked in report.dice:
            known = next((piece for piece in pieces if piece.id == tracked.id), None)
            if known:
                pieces.remove(known)
            pieces.append(_handled(known or Piece.of(tracked), tracked, report))
        for taken in report.dice if isinstance(report, Lifted) else ():
            self._swap_twins(pieces, taken.id)
        pieces.sort(key=lambda piece: piece.place == Place.AWAY)
        return replace(self, pieces=tuple(pieces))

    def settled(self, dice: Dice) -> "Tray":
        """No other die is in the tray, whatever was reported on the way."""
        now = {tracked.id for tracked in dice}
        tray = self._each(lambda p: p if p.id in now else replace(p, place=Place.AWAY))
        return replace(tray, shown=tuple(dict.fromkeys([*tray.shown, *tray.set_apart])))

    def found(self, dice: Dice) -> tuple["Tray", Dice]:
        """After a time unseen, each die is taken for one with its face. Also gives the others."""
        free, pieces, strangers = list(self.present), [], []
        known = {(piece.id, piece.seen.face) for piece in free}
        for tracked in sorted(dice, key=lambda d: (d.id, d.die.face) not in known):
            alike = [piece for piece in free if piece.seen.face == tracked.die.face]
            if alike:
                match = min(alike, key=lambda piece: (piece.id != tracked.id, piece.throw))
                free.remove(match)
                pieces.append(replace(match, id=tracked.id, seen=tracked.die))
            else:
                strangers.append(tracked)
                pieces.append(Piece.of(tracked))
        gone = [piece for piece in self.pieces if piece.place == Place.AWAY] + free
        pieces += [replace(piece, id=0, place=Place.AWAY) for piece in gone]
        return replace(self, pieces=tuple(pieces)), tuple(strangers)

    def without(self, dice: Dice) -> "Tray":
        """As it stood while these dice were in the hand."""
        ids = {tracked.id for tracked in dice}
        return self._each(lambda p: replace(p, id=0, place=Place.AWAY) if p.id in ids else p)

    def thrown(self, dice: Dice) -> "Tray":
        before = self.without(dice).unplaced()
        away = [piece for piece in before.pieces if piece.place == Place.AWAY]
        fresh = [Piece.of(tracked, self.newest + 1) for tracked in dice]
        return Tray((*before.present, *fresh, *away[-_REMEMBERED:]), self.newest + 1)

    def joined(self) -> "Tray":
        """The newest throw was only the rest of the one before, whose lifted dice are out of it."""
        before = self.newest - 1

        def renumbered(piece: Piece) -> Piece:
            if piece.throw == before and piece.place == Place.AWAY:
                return replace(piece, throw=SPENT)
            return replace(piece, throw=min(piece.throw, before))

        return replace(self._each(renumbered), newest=before)

    def voided(self, shown: tuple[Faces, ...]) -> "Tray":
        """The newest throw was none, so the one before it is the newest again."""
        tray = self._each(lambda p: replace(p, throw=SPENT) if p.throw == self.newest else p)
        return Tray(tray.pieces, max(self.newest - 1, SPENT), shown)

    def scored(self) -> "Tray":
        return self._each(lambda piece: replace(piece, doubt=None))

    def unplaced(self) -> "Tray":
        return self._each(lambda piece: replace(piece, placed=False))

    def fixed(self, wrong: int, right: int, throw: int) -> "Tray":
        alike = [p for p in self.pieces if p.throw == throw and p.face == wrong]
        worst = min(alike, key=lambda piece: piece.seen.confidence, default=None)
        return self._each(lambda piece: replace(piece, face=right) if piece is worst else piece)

    def with_logo(self, face: int) -> "Tray":
        def named(piece: Piece) -> Piece:
            if piece.seen.doubt != Doubt.SYMBOL:
                return piece
            seen = replace(piece.seen, face=face, doubt=None)
            return replace(piece, face=face, seen=seen, doubt=None)

        return self._each(named)

    def afresh(self, roll: Faces) -> "Tray":
        """The dice as they lie are all spent, but for `roll` if it is among them."""
        wanted = list(roll) if holds(self.lying, roll) else []
        pieces = []
        for piece in sorted(self.present, key=lambda piece: -piece.throw):
            throw = SPENT
            if piece.seen.face in wanted:
                wanted.remove(piece.seen.face)
                throw = 1
            pieces.append(Piece(piece.id, piece.seen.face, piece.seen, throw))
        return Tray(tuple(pieces), 1)

    def _swap_twins(self, pieces: list[Piece], taken: int) -> None:
        """An old keeper that lay among the roll was picked up in place of a die with its face."""
        old = next((p for p in self.pieces if p.id == taken and p.throw != self.newest), None)
        like = [p for p in self.roll if p in pieces and old and p.seen.face == old.seen.face]
        if old and like and old.place == like[0].place == Place.LYING and not like[0].doubt:
            pieces[pieces.index(like[0])] = replace(old, id=like[0].id, seen=like[0].seen)
            pieces.remove(next(piece for piece in pieces if piece.id == taken))
            pieces.append(replace(like[0], id=taken, place=Place.AWAY))

    def _each(self, change: Callable[[Piece], Piece]) -> "Tray":
        return replace(self, pieces=tuple(map(change, self.pieces)))


def faces_of(dice: Iterable[Tracked]) -> Faces:
    return tuple(sorted(tracked.die.face for tracked in dice))


def doubts_of(dice: Iterable[Tracked]) -> tuple[tuple[int, Doubt], ...]:
    return tuple(sorted((d.die.face, d.die.doubt) for d in dice if d.die.doubt))


def _handled(piece: Piece, tracked: Tracked, report: Handling) -> Piece:
    if isinstance(report, Lifted):
        return replace(piece, place=Place.AWAY, placed=False)
    die, turned = tracked.die, tracked.die.face != piece.seen.face
    if piece.doubt:  # nothing was latched, so a better look stands
        piece, turned = replace(piece, face=die.face, doubt=die.doubt), False
    turned_back = turned and die.face == piece.face
    piece = replace(piece, seen=die)
    if isinstance(report, Reread | Struck) or (turned_back and piece.place == Place.LYING):
        return piece  # a die that is put right after a bump has not been set aside
    if tracked.in_strip:
        return replace(piece, place=Place.STRIP, placed=False)
    place = Place.LYING if piece.place in (Place.STRIP, Place.AWAY) else Place.ASIDE
    return replace(piece, place=place, placed=piece.placed or isinstance(report, PutDown))
