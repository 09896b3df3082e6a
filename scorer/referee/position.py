"""The referee's whole state. Nothing about the table is kept anywhere else."""

import math
from dataclasses import dataclass, replace
from enum import Enum, StrEnum, auto
from typing import NamedTuple

from scorer.core.history import History
from scorer.core.keeps import Keep
from scorer.core.parsing import Faces
from scorer.core.state import State
from scorer.referee.happenings import Happening, Receipt, Refused
from scorer.referee.memory import PendingThrow
from scorer.referee.refusals import Refusal
from scorer.referee.tray import Tray
from scorer.referee.verdicts import Question
from vision.infer.accounts import Past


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


class Rival(NamedTuple):
    """An account that cannot be ruled out yet, and where it leads."""

    cost: float
    true: "Position"  # if it is taken for the truth
    asked: "Position"  # if a player is asked about it


@dataclass(frozen=True)
class Position:
    history: History
    phase: Phase = Phase.READY
    camera: CameraState = CameraState.STARTING
    tray: Tray = Tray()  # noqa: RUF009 (immutable)
    throws: tuple[
        PendingThrow, ...
    ] = ()  # not yet scored; there are some in WAIT, ASK and COMPUTER
    question: Question | None = None  # about the first of them; in WAIT it has yet to be put
    rivals: tuple[Rival, ...] = ()  # while that question is whether the first of these is true
    past: Past = Past()  # noqa: RUF009 (immutable)
    scored: Scored | None = None
    shown_keep: Faces = ()  # with the dice
    chosen_keep: Faces = ()  # by button
    symbol_face: int | None = None  # as a player has said
    now: float = 0.0
    unseen_since: float | None = None  # since when the game may have gone on without the camera
    banked_at: float = -math.inf
    deadline: float = math.inf  # of WAIT or BANKING
    deaf_until: float = -math.inf  # a press begun earlier was not meant for this display
    receipt: Receipt | None = None
    refusal: Refusal | None = None
    news: tuple[Happening, ...] = ()  # not yet collected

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

    def told(self, *happenings: Happening) -> "Position":
        receipts = [happening for happening in happenings if isinstance(happening, Receipt)]
        receipt = receipts[-1] if receipts else self.receipt
        return replace(self, news=self.news + happenings, receipt=receipt)

    def refused(self, refusal: Refusal) -> "Position":
        return replace(self.told(Refused(self.game.player.name, refusal)), refusal=refusal)
