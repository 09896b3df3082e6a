"""The stored form of what the referee remembers. Its words are the format: only add to them."""

from typing import Annotated, Any, Literal, TypeVar

from msgspec import Meta, Struct, convert

from scorer.core.history import History
from scorer.core.keeps import without
from scorer.referee.memory import Button, Evidence, Memory, Throw
from vision.reading import Doubt

Word = TypeVar("Word")
Meaning = TypeVar("Meaning")
Face = Annotated[int, Meta(ge=1, le=6)]
Faces = tuple[Face, ...]
Seen = Literal[
    "flight",
    "uncovered",
    "placed",
    "unsure",
    "unsure keep",
    "late",
    "missed",
    "unread",
    "entered",
    "early",
    "unseen",
]
Why = Literal["unclear", "cocked", "stacked", "cut", "covered", "logo"]
Press = Literal["roll", "bank"] | None

_EVIDENCE: dict[Seen, Evidence] = {
    "flight": Evidence.FLIGHT,
    "uncovered": Evidence.UNCOVERED,
    "placed": Evidence.PLACED,
    "unsure": Evidence.UNSURE,
    "unsure keep": Evidence.UNSURE_KEEP,
    "late": Evidence.LATE,
    "missed": Evidence.MISSED,
    "unread": Evidence.UNREAD,
    "unseen": Evidence.UNSEEN,
    "entered": Evidence.ENTERED,
    "early": Evidence.EARLY,
}
_DOUBTS: dict[Why, Doubt] = {
    "unclear": Doubt.UNCLEAR,
    "cocked": Doubt.COCKED,
    "stacked": Doubt.STACKED,
    "cut": Doubt.CUT,
    "covered": Doubt.COVERED,
    "logo": Doubt.SYMBOL,
}
_PRESSES: dict[Press, Button | None] = {"roll": Button.ROLL, "bank": Button.BANK, None: None}


class StoredThrow(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    faces: Faces
    seen: Seen
    doubts: tuple[tuple[Face, Why], ...] = ()
    stayed: Faces = ()
    shown: tuple[Faces, ...] = ()
    pressed: Press = None
    late: Faces = ()
    overdue: bool = False


class StoredTable(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    throws: tuple[StoredThrow, ...] = ()
    lying: Faces = ()
    stayed: Faces = ()
    shown: tuple[Faces, ...] = ()
    selected: Faces = ()
    chosen: bool = False
    armed: bool = False


def stored(memory: Memory) -> StoredTable:
    throws = tuple(
        StoredThrow(
            throw.faces,
            _word(_EVIDENCE, throw.evidence),
            tuple((face, _word(_DOUBTS, doubt)) for face, doubt in throw.doubts),
            throw.stayed,
            throw.shown,
            _word(_PRESSES, throw.pressed),
            throw.late,
            throw.overdue,
        )
        for throw in memory.throws
    )
    return StoredTable(
        throws,
        memory.lying,
        memory.stayed,
        memory.shown,
        memory.selected,
        memory.chosen,
        memory.armed,
    )


def restored(table: StoredTable) -> Memory:
    throws = tuple(
        Throw(
            throw.faces,
            _EVIDENCE[throw.seen],
            tuple((face, _DOUBTS[why]) for face, why in throw.doubts),
            throw.stayed,
            throw.shown,
            _PRESSES[throw.pressed],
            throw.late,
            throw.overdue,
        )
        for throw in table.throws
    )
    return Memory(
        throws, table.lying, table.stayed, table.shown, table.selected, table.chosen, table.armed
    )


def _word(words: dict[Word, Meaning], meaning: Meaning) -> Word:
    return next(word for word, meant in words.items() if meant == meaning)


# Format 1 stored the referee's own working state. These are the parts of it that still matter.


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


class _Event(Struct):
    type: str
    faces: Faces = ()


class _Outcome(Struct):
    length: int
    events: tuple[_Event, ...]


class _Answer(Struct):
    outcome: _Outcome | None = None


class _Question(Struct):
    case: str
    roll: _Answer
    dice: Faces = ()
    marked: tuple[int, ...] = ()


def from_v1(situation: Any, question: Any, history: History) -> Memory:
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
    throw = _v1_throw(convert(question, _Question), history, shown)
    return Memory((throw,), tuple(sorted(lying + throw.faces)), throw.faces)


def _v1_throw(question: _Question, history: History, shown: tuple[Faces, ...]) -> Throw:
    faces, yes = question.dice, question.roll.outcome
    if yes:
        shown = (*(event.faces for event in yes.events if event.type == "Kept"), *shown)
    if yes and yes.length < len(history.events) and history.last_roll:
        late = without(faces, history.last_roll.faces)
        return Throw(faces, Evidence.LATE, shown=shown, late=late, overdue=True)
    unsure = dict.fromkeys("CDFI", Evidence.UNSURE)
    evidence = {**unsure, "H": Evidence.MISSED}.get(question.case, Evidence.FLIGHT)
    doubts = tuple((face, Doubt.UNCLEAR) for n, face in enumerate(faces) if n in question.marked)
    # With hot dice locked, the referee would not otherwise ask whose these dice are.
    pressed = Button.BANK if question.case in ("A", "U") else None
    return Throw(faces, evidence, doubts, shown=shown, pressed=pressed, overdue=True)
