"""The stored form of what the referee remembers. Its words are the format: only add to them."""

from typing import Annotated, Literal, TypeVar

from msgspec import Meta, Struct

from scorer.formats.notation import StoredEvent
from scorer.referee.memory import Button, Evidence, Memory, PendingThrow, Rival
from scorer.referee.seats import Seats
from vision.infer.reports import Side
from vision.read.reading import Doubt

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
    "found",
    "left lying",
    "tossed",
]
Why = Literal["unclear", "cocked", "stacked", "cut", "covered", "logo"]
Press = Literal["roll", "bank"] | None

_EVIDENCE: dict[Seen, Evidence] = {
    "flight": Evidence.FLIGHT,
    "uncovered": Evidence.UNCOVERED,
    "placed": Evidence.PLACED,
    "unsure": Evidence.UNSURE,
    "unsure keep": Evidence.UNSURE,
    "late": Evidence.LATE,
    "missed": Evidence.MISSED,
    "unread": Evidence.UNREAD,
    "unseen": Evidence.UNSEEN,
    "entered": Evidence.ENTERED,
    "early": Evidence.EARLY,
    "found": Evidence.FOUND,
    "left lying": Evidence.LEFT_LYING,
    "tossed": Evidence.TOSSED,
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
    lying: Faces = ()
    arm: Side | None = None


class StoredRival(Struct, frozen=True, forbid_unknown_fields=True):
    agreed: Annotated[int, Meta(ge=0)]
    events: tuple[StoredEvent, ...]
    cost: Annotated[float, Meta(ge=0, le=100)]
    table: "StoredTable"


class StoredTable(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    throws: tuple[StoredThrow, ...] = ()
    lying: Faces = ()
    stayed: Faces = ()
    shown: tuple[Faces, ...] = ()
    selected: Faces = ()
    chosen: bool = False
    armed: bool = False
    entered: bool = False
    seats: tuple[tuple[int, Annotated[tuple[Side, ...], Meta(min_length=1)]], ...] = ()
    rivals: tuple[StoredRival, ...] = ()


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
            throw.lying,
            throw.arm,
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
        memory.entered,
        tuple(memory.seats.arms.items()),
        tuple(StoredRival(r.agreed, r.events, r.cost, stored(r.memory)) for r in memory.rivals),
    )


def restored(table: StoredTable) -> Memory:
    throws = tuple(
        PendingThrow(
            throw.faces,
            _EVIDENCE[throw.seen],
            tuple((face, _DOUBTS[why]) for face, why in throw.doubts),
            throw.stayed,
            throw.shown,
            _PRESSES[throw.pressed],
            throw.late,
            throw.overdue,
            throw.lying,
            throw.arm,
        )
        for throw in table.throws
    )
    return Memory(
        throws,
        table.lying,
        table.stayed,
        table.shown,
        table.selected,
        table.chosen,
        table.armed,
        table.entered,
        Seats(dict(table.seats)),
        tuple(Rival(r.agreed, r.events, r.cost, restored(r.table)) for r in table.rivals),
    )


def _word(words: dict[Word, Meaning], meaning: Meaning) -> Word:
    return next(word for word, meant in words.items() if meant == meaning)
