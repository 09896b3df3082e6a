"""Everything that a screen shows, as plain values."""

from dataclasses import dataclass
from enum import StrEnum

from scorer.core.keeps import Keep
from scorer.core.parsing import Faces


class Kind(StrEnum):
    READY = "ready"
    KEEPS = "keeps"
    FARKLE = "farkle"
    QUESTION = "question"
    WON = "won"
    MENU = "menu"
    PICTURE = "picture"
    PASSED = "passed"  # for a moment, on the panel alone


@dataclass(frozen=True)
class KeepLine:
    keep: Keep
    selected: bool
    risk: float | None = None
    starred: bool = False


@dataclass(frozen=True)
class ScoreLine:
    name: str
    score: int
    on_board: bool
    current: bool


@dataclass(frozen=True)
class Thumbnail:
    width: int
    height: int
    rgb: bytes
    crisp: bool = False  # a QR code: scale by whole pixels only


@dataclass(frozen=True)
class View:
    kind: Kind
    title: str
    text: str = ""  # a prompt, a question or a refusal
    headline: str = ""  # what matters most, such as the last round; never left out
    receipt: str = ""  # of the last step; the first thing to go when room is short
    passed: str = ""  # of a bank made by passing the dice, for as long as it can be taken back
    hint: str = ""  # what holding a button does
    round: int = 0  # from 1; 0 on pages that are not about the game
    warning: str = ""
    advice: str = ""
    total: int | None = None
    dice: Faces = ()
    marked: tuple[int, ...] = ()  # indexes into `dice`: kept, or in doubt
    keeps: tuple[KeepLine, ...] = ()
    scores: tuple[ScoreLine, ...] = ()
    items: tuple[str, ...] = ()
    cursor: int = 0
    typing: str = ""  # what a keyboard may give this page: "name", "number" or "faces"
    picture: Thumbnail | None = None
    roll: str = ""  # what each button does now
    bank: str = ""
    answers: tuple[str, ...] = ()  # to a question: Roll's, Bank's, and then any others
    hold: float = 0.0  # progress of a long press, 0 to 1
    private: bool = False  # a page for the owner's phone alone
    standby: bool = False  # a page that the box shows because it was left alone
