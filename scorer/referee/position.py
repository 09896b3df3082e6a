"""One history of the table: the game, where the dice lie, and the signs against it."""

import math
from dataclasses import dataclass, field, replace
from enum import Enum, StrEnum, auto

from scorer.core.history import History
from scorer.core.keeps import Keep
from scorer.core.parsing import Faces
from scorer.core.state import State
from scorer.referee.happenings import Happening, Receipt, Refused
from scorer.referee.memory import PendingThrow
from scorer.referee.refusals import Refusal
from scorer.referee.seats import Seats
from scorer.referee.tray import Tray
from scorer.referee.verdicts import Question, Topic
from vision.infer.accounts import Past
from vision.infer.signs import Signs, together


class Phase(StrEnum):
    READY = "ready"  # for a turn's first throw
    CHOOSE = "choose"  # a scoring roll is on the table
    ARMED = "armed"  # Roll has been pressed, so a throw is expected
    BANKING = "banking"  # Bank has been pressed while dice tumble
    WAIT = "wait"  # a throw cannot be scored yet, but may be without a question
    ASK = "ask"  # a question is on the display
    FARKLE = "farkle"  # a lost turn is on the display
    COMPUTER = "computer"  # one that draws its dice is playing
    WON = "won"


class CameraState(Enum):
    STARTING = auto()
    CALM = auto()
    TUMBLING = auto()
    BLINKING = auto()
    BLIND = auto()
    LENT = auto()  # to set-up, whose dice are no part of the game


@dataclass(frozen=True)
class Scored:
    """The last throw that was scored, for as long as a late die could join it."""

    throw: PendingThrow
    at: float


@dataclass(frozen=True)
class Passed:
    """What it takes to undo a bank that nobody pressed."""

    history: History
    throw: PendingThrow
    seats: Seats


@dataclass(frozen=True)
class Position:
    history: History
    phase: Phase = Phase.READY
    camera: CameraState = CameraState.STARTING
    tray: Tray = Tray()  # noqa: RUF009 (immutable)
    throws: tuple[PendingThrow, ...] = ()  # not yet scored, the oldest first
    question: Question | None = None  # about the first of them; in WAIT it has yet to be put
    seats: Seats = Seats()  # noqa: RUF009 (immutable)
    tossed_before: int | None = None  # the last turn before which dice were handed on
    passed: Passed | None = None
    past: Past = Past()  # noqa: RUF009 (immutable)
    scored: Scored | None = None
    shown_keep: Faces = ()  # with the dice
    chosen_keep: Faces = ()  # by button
    symbol_face: int | None = None  # as a player has said
    now: float = 0.0
    unseen_since: float | None = None  # since when the game may have gone on without the camera
    entered: bool = False  # a roll has been entered that the camera did not see
    arrived_at: float = -math.inf  # when dice last came, or were missed
    banked_at: float = -math.inf  # when Bank was last pressed, even in vain
    deadline: float = math.inf  # of WAIT, BANKING, or the last turn of a game
    receipt: Receipt | None = None
    refusal: Refusal | None = None
    news: tuple[Happening, ...] = ()  # of the report or press in hand
    led: bool = True  # before that, this was the history on show
    signs: Signs = field(default_factory=dict)  # all so far
    cost: float = 0.0  # beyond that of the likeliest history
    rivals: tuple["Position", ...] = ()  # only in the position on show: every history that is kept

    @property
    def game(self) -> State:
        return self.history.state

    @property
    def selection(self) -> Keep | None:
        """The keep that Roll would lock."""
        keeps, wanted = self.game.keeps, self.chosen_keep or self.shown_keep
        return next((keep for keep in keeps if keep.dice == wanted), keeps[0] if keeps else None)

    @property
    def awaits_camera(self) -> bool:
        """Dice are in the air, or may be."""
        return self.camera in (CameraState.TUMBLING, CameraState.BLINKING)

    @property
    def disputed(self) -> bool:
        """The question is which rival is true, and this is the game as far as they agree."""
        return self.question is not None and self.question.topic in (Topic.SCORE, Topic.ENDED)

    def same_dice(self, other: "Position") -> bool:
        """Whether the same player has the same roll, with the same throws waiting."""
        mine, theirs = (
            (each.game.turns, each.game.player.id, each.game.roll, [t.faces for t in each.throws])
            for each in (self, other)
        )
        return mine == theirs

    def same_play(self, other: "Position") -> bool:
        return self.same_dice(other) and self.game.carried == other.game.carried

    def charged(self, signs: Signs) -> "Position":
        return replace(self, signs=together(self.signs, signs)) if any(signs.values()) else self

    def told(self, *happenings: Happening) -> "Position":
        receipts = [happening for happening in happenings if isinstance(happening, Receipt)]
        receipt = receipts[-1] if receipts else self.receipt
        return replace(self, news=self.news + happenings, receipt=receipt)

    def refused(self, refusal: Refusal) -> "Position":
        return replace(self.told(Refused(self.game.player.name, refusal)), refusal=refusal)
