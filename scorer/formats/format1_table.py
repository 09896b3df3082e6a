"""Format 1 stored the referee's own working state. These are the parts of it that still matter."""

from typing import Any

from msgspec import Struct, convert

from scorer.core.history import History
from scorer.core.keeps import without
from scorer.formats.pending import Face, Faces
from scorer.referee.memory import Button, Evidence, Memory, PendingThrow
from vision.read.reading import Doubt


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


def remembered(situation: Any, question: Any, history: History) -> Memory:
    """From format 1's JSON values, either of which may be null. Raises ValueError if garbled."""
    if situation is None:
        return Memory()
    was = convert(situation, _Situation)
    in_tray = [piece for piece in was.pieces if piece.place.value != "away"]
    lying = tuple(sorted(piece.face for piece in in_tray))
    shown = tuple(faces for readings in reversed(was.shown) for faces in readings)
    armed = was.phase.value == "armed"
    if question is None:
        stayed = tuple(sorted(piece.face for piece in in_tray if piece.latched))
        return Memory((), lying, stayed, shown, shown[0] if shown else (), armed=armed)
    throw = _throw(convert(question, _Question), history, shown)
    return Memory((throw,), tuple(sorted(lying + throw.faces)), throw.faces)


def _throw(question: _Question, history: History, shown: tuple[Faces, ...]) -> PendingThrow:
    faces, yes = question.dice, question.roll.outcome
    if yes:
        shown = (*(event.faces for event in yes.events if event.type == "Kept"), *shown)
    if yes and yes.length < len(history.events) and history.last_roll:
        late = without(faces, history.last_roll.faces)
        return PendingThrow(faces, Evidence.LATE, shown=shown, late=late, overdue=True)
    unsure = dict.fromkeys("CDFI", Evidence.UNSURE)
    evidence = {**unsure, "H": Evidence.MISSED}.get(question.case, Evidence.FLIGHT)
    doubts = tuple((face, Doubt.UNCLEAR) for n, face in enumerate(faces) if n in question.marked)
    # With hot dice locked, the referee would not otherwise ask whose these dice are.
    pressed = Button.BANK if question.case in ("A", "U") else None
    return PendingThrow(faces, evidence, doubts, shown=shown, pressed=pressed, overdue=True)
