"""What can be decided about a throw. Each answer to a question is itself a verdict."""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from typing import NamedTuple

from scorer.core.events import Event, Move
from scorer.core.keeps import Keep
from scorer.core.parsing import Faces
from scorer.referee.memory import PendingThrow
from scorer.referee.refusals import Misfit
from vision.read.reading import Doubt


@dataclass(frozen=True)
class Score:
    """The throw is dealt with by these moves."""

    moves: tuple[Move, ...]
    keep: Keep | None = None  # of the roll before
    assumed: bool = False  # nobody saw it, and another keep of its size is worth less


@dataclass(frozen=True)
class Void:
    """It was no throw."""

    then: tuple[Move, ...] = ()


@dataclass(frozen=True)
class Amend:
    """After these moves, judge the throw again as this."""

    throw: PendingThrow
    moves: tuple[Event, ...] = ()
    theirs: bool = False  # a player has said that whoever is then to move threw it


@dataclass(frozen=True)
class Pass:
    """The dice have been passed on: bank, and judge the throw again as the next player's."""


class Result(NamedTuple):
    """How a turn ended."""

    points: int
    farkle: bool


@dataclass(frozen=True)
class Believe:
    """Only those histories stand in which the turn had this result, or else any other."""

    turn: int
    result: Result
    so: bool = True


@dataclass(frozen=True)
class LogoIs:
    face: int


@dataclass(frozen=True)
class VoidEarly:
    """None of the throws that were made during a computer's turn counts."""


@dataclass(frozen=True)
class EnterByHand:
    pass


class Topic(StrEnum):
    TURN_OVER = "turn_over"
    KEEP = "keep"
    THROWN = "thrown"
    ONE_THROW = "one_throw"
    COUNT = "count"
    DOUBT = "doubt"
    LOGO = "logo"
    GLIMPSE = "glimpse"
    MISSED = "missed"
    WHAT_NOW = "what_now"
    PIGGYBACK = "piggyback"
    BANK_ANYWAY = "bank_anyway"
    EARLY = "early"
    UNSEEN = "unseen"
    AGAIN = "again"
    WHOSE = "whose"
    BANK = "bank"
    SCORE = "score"
    ENDED = "ended"


class Reply(Enum):
    YES = auto()
    NO = auto()
    THROWN = auto()
    ONLY_MOVED = auto()
    HOT_DICE = auto()
    NO_THROW = auto()
    BANK = auto()
    COUNT_THEM = auto()
    ACCEPT = auto()
    ENTER_ROLL = auto()
    FARKLE = auto()
    THROW_AGAIN = auto()
    PIGGYBACK = auto()
    FROM_NOTHING = auto()
    LOGO_IS_ONE = auto()
    LOGO_IS_SIX = auto()
    THROWING_AGAIN = auto()
    SCORED = auto()
    NEITHER = auto()


class Patience(Enum):
    """What a question waits for before it is put, since it may never be needed."""

    NONE = auto()
    A_MOMENT = auto()  # a late die or a better look
    ROLL = auto()  # a press of Roll
    MORE_DICE = auto()  # the rest of the throw, however long that takes


@dataclass(frozen=True)
class Answer:
    reply: Reply
    outcome: Score | Void | VoidEarly | Amend | LogoIs | EnterByHand | Believe


@dataclass(frozen=True)
class Question:
    topic: Topic
    roll: Answer
    bank: Answer
    dice: Faces = ()
    patience: Patience = Patience.NONE
    slight: bool = False  # probably dice being handed over: forgotten if they are picked up
    marked: tuple[int, ...] = ()  # indexes into `dice`
    doubt: Doubt | None = None
    keep: Keep | None = None
    points: int = 0  # to be banked, or started from
    misfit: Misfit | None = None
    more: tuple[Answer, ...] = ()  # answers that have no button

    @property
    def answers(self) -> tuple[Answer, ...]:
        return self.roll, self.bank, *self.more

    def is_like(self, other: "Question") -> bool:
        """Whether a player would take the two for the same question."""
        return self._gist == other._gist

    @property
    def _gist(self) -> object:
        buttons = (self.roll, self.bank)
        replies = [a.outcome if isinstance(a.outcome, Believe) else a.reply for a in buttons]
        return self.topic, self.dice, self.points, self.keep, self.misfit is None, replies
