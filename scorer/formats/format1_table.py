"""Format 1 stored the referee's own working state. These are the parts of it that still matter."""

from typing import Any

from msgspec import Struct, convert

from scorer.core.history import History
from scorer.core.keeps import without
from scorer.formats.pending import Face, Faces, Press, Seen, StoredTable, StoredThrow, Why

_SEEN: dict[str, Seen] = {"C": "unsure", "D": "unsure", "F": "unsure", "I": "unsure", "H": "missed"}


class _Named(Struct):
    value: str


class _Piece(Struct):
    face: Face
    place: _Named
    latched: bool = False


class _Situation(Struct):
    phase: _Named
    pieces: tuple[_Piece, ...] = ()
    shown: tuple[tuple[Faces, ...], ...] = ()


class _Move(Struct):
    type: str
    faces: Faces = ()


class _Outcome(Struct):
    length: int
    events: tuple[_Move, ...]


class _Answer(Struct):
    outcome: _Outcome | None = None


class _Question(Struct):
    case: str
    roll: _Answer
    dice: Faces = ()
    marked: tuple[int, ...] = ()


def remembered(situation: Any, question: Any, history: History) -> StoredTable:
    """From format 1's JSON values, either of which may be null. Raises ValueError if garbled."""
    if situation is None:
        return StoredTable()
    was = convert(situation, _Situation)
    in_tray = [piece for piece in was.pieces if piece.place.value != "away"]
    lying = tuple(sorted(piece.face for piece in in_tray))
    shown = tuple(faces for readings in reversed(was.shown) for faces in readings)
    armed = was.phase.value == "armed"
    if question is None:
        stayed = tuple(sorted(piece.face for piece in in_tray if piece.latched))
        return StoredTable((), lying, stayed, shown, shown[0] if shown else (), armed=armed)
    throw = _throw(convert(question, _Question), history, shown)
    return StoredTable((throw,), tuple(sorted(lying + throw.faces)), throw.faces)


def _throw(question: _Question, history: History, shown: tuple[Faces, ...]) -> StoredThrow:
    faces, yes = question.dice, question.roll.outcome
    if yes:
        shown = (*(event.faces for event in yes.events if event.type == "Kept"), *shown)
    if yes and yes.length < len(history.events) and history.last_roll:
        late = without(faces, history.last_roll.faces)
        return StoredThrow(faces, "late", shown=shown, late=late, overdue=True)
    doubts: list[tuple[int, Why]] = [
        (face, "unclear") for n, face in enumerate(faces) if n in question.marked
    ]
    # With hot dice locked, the referee would not otherwise ask whose these dice are.
    pressed: Press = "bank" if question.case in ("A", "U") else None
    seen = _SEEN.get(question.case, "flight")
    return StoredThrow(faces, seen, tuple(doubts), shown=shown, pressed=pressed, overdue=True)
