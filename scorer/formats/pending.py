"""The stored form of what the referee remembers. Its words are the format: only add to them."""

from typing import Annotated, Literal, TypeVar

from msgspec import Meta, Struct

from scorer.referee.memory import Button, Evidence, Memory, PendingThrow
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
        PendingThrow(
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
