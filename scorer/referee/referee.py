"""The referee as the rest of the box meets it. Its model is explained in `transitions`."""

from dataclasses import replace

from scorer.core import events
from scorer.core.errors import IllegalMove
from scorer.core.history import History
from scorer.core.keeps import Keep
from scorer.core.parsing import Faces
from scorer.core.words import tr
from scorer.referee import corrections, transitions, weighing
from scorer.referee.happenings import Asked, Happening
from scorer.referee.memory import Button, Evidence, Memory
from scorer.referee.position import CameraState, Phase, Position
from scorer.referee.scoring import GUARD, advance, at_rest, play_drawn
from scorer.referee.tray import Tray
from scorer.referee.verdicts import Question
from vision.infer.episode import Episode
from vision.infer.reports import Report

__all__ = ["GUARD", "Button", "Phase", "Referee"]
_NOTHING = Memory()


class Referee:
    """Keeps a game from the tracker's reports and two buttons, and asks when it cannot tell.

    >>> from scorer import Rules
    >>> referee = Referee(History.begin(["Ann", "Ben"], Rules()))
    >>> referee.enter((1, 1, 1, 2, 3, 4))
    >>> referee.press(Button.BANK, began=1.0, now=1.1)
    >>> [type(happening).__name__ for happening in referee.take_happenings()]
    ['Roll', 'Bank', 'NextUp']
    """

    def __init__(self, history: History, memory: Memory = _NOTHING) -> None:
        self.position = _resumed(history, memory)
        self.asked = int(self.phase == Phase.ASK)  # how many questions have been put

    @property
    def history(self) -> History:
        return self.position.history

    @property
    def phase(self) -> Phase:
        return self.position.phase

    @property
    def question(self) -> Question | None:
        return self.position.question if self.phase == Phase.ASK else None

    @property
    def selection(self) -> Keep | None:
        return self.position.selection

    @property
    def symbol_face(self) -> int | None:
        return self.position.symbol_face

    @property
    def settled(self) -> bool:
        """Nothing is in the air, or waiting to be scored."""
        return not self.position.throws and not self.position.awaits_camera

    @property
    def memory(self) -> Memory:
        position, tray = self.position, self.position.tray
        return Memory(
            position.throws,
            tray.lying,
            tray.stayed,
            tray.shown,
            position.chosen_keep or position.shown_keep,
            chosen=bool(position.chosen_keep),
            armed=self.phase == Phase.ARMED,
        )

    def suspects(self) -> list[tuple[int, int]]:
        """Each die of the last roll with its next likeliest face, or 0; the least certain first."""
        tray, roll = self.position.tray, self.history.last_roll
        number = tray.newest - len(self.position.throws)
        pieces = [piece for piece in tray.pieces if piece.throw == number]
        unread, read = list(roll.faces if roll else ()), []
        for piece in sorted(pieces, key=lambda piece: piece.seen.confidence):
            if piece.face in unread:
                unread.remove(piece.face)
                read.append((piece.face, piece.seen.runner_up))
        return read + [(face, 0) for face in unread]

    def take_happenings(self) -> list[Happening]:
        news, self.position = self.position.news, replace(self.position, news=())
        return list(news)

    def see(self, report: Episode | Report, now: float) -> None:
        self._become(weighing.see(replace(self.position, now=now), report), by_hand=False)

    def press(self, button: Button, began: float, now: float) -> None:
        if began >= self.position.deaf_until:
            row = transitions.ROLL if button == Button.ROLL else transitions.BANK
            position = replace(self.position, now=now)
            other = weighing.denied(position) if self.question and button == Button.BANK else None
            self._become(other or row[self.phase](position), by_hand=other is None)

    def tick(self, now: float) -> None:
        self.position = replace(self.position, now=now)
        if now >= self.position.deadline:
            self._become(transitions.DEADLINE[self.phase](self.position), by_hand=False)

    def choose(self, keep: Keep) -> None:
        """A keep picked by button, which the dice overrule only after a question."""
        self._refuse_for_a_computer()
        if keep not in self.history.state.keeps:
            raise IllegalMove(tr("that is not a keep of the roll on the table"))
        position = replace(self.position, chosen_keep=keep.dice, refusal=None, receipt=None)
        if self.phase == Phase.ARMED:
            position = replace(position, phase=Phase.CHOOSE)
        self._become(advance(position))

    def enter(self, faces: Faces) -> None:
        self._refuse_for_a_computer()
        self._become(corrections.enter(self.position, tuple(sorted(faces))))

    def move(self, move: events.Move, now: float) -> None:
        """For a computer that draws its dice."""
        self._become(play_drawn(replace(self.position, now=now), move))

    def play(self, event: events.Event) -> None:
        """A correction, or a change of players or of the target."""
        self._become(corrections.play(self.position, event))

    def undo(self) -> None:
        self._become(corrections.undo(self.position))

    def redo(self) -> None:
        self._become(corrections.redo(self.position))

    def begin(self, history: History, memory: Memory = _NOTHING) -> None:
        """Takes up a new or an earlier game. The dice now in the tray are no part of it."""
        old, new = self.position, _resumed(history, memory)
        tray = old.tray.afresh(() if new.throws else new.game.roll)
        self.position = replace(
            new,
            tray=tray,
            past=old.past,
            camera=old.camera,
            symbol_face=old.symbol_face,
            now=old.now,
        )

    def overlook(self) -> None:
        """The next dice to be found were thrown for set-up, which may also have named the logo."""
        self.position = replace(self.position, camera=CameraState.LENT, symbol_face=None, rivals=())

    def _refuse_for_a_computer(self) -> None:
        player = self.history.state.player
        if player.draws and not (self.question or self.history.state.winner):
            raise IllegalMove(tr("{name} is a computer, and is playing", name=player.name))

    def _become(self, position: Position, by_hand: bool = True) -> None:
        """Once a player has stepped in, no later episode may answer in their stead."""
        news = position.news[len(self.position.news) :]
        self.asked += sum(isinstance(happening, Asked) for happening in news)
        self.position = replace(position, rivals=()) if by_hand else position


def _resumed(history: History, memory: Memory) -> Position:
    """A throw that outlasts a restart is asked about. Nothing is told a second time."""
    game = history.state
    handed_over = not game.roll and [t.evidence for t in memory.throws] == [Evidence.PLACED]
    throws = tuple(replace(throw, overdue=not handed_over) for throw in memory.throws)
    newest = throws[-1].late or throws[-1].faces if throws else game.roll
    position = Position(
        history,
        tray=Tray.remembered(memory.lying, newest, memory.stayed, memory.shown),
        throws=throws,
        shown_keep=memory.selected,
        chosen_keep=memory.selected if memory.chosen else (),
    )
    position = at_rest(position)
    if not game.winner and (memory.armed or position.phase == Phase.ARMED):
        position = replace(position, phase=Phase.ARMED if memory.armed else Phase.CHOOSE)
    return replace(advance(position), news=())
