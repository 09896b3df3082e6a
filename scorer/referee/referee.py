"""The referee as the rest of the box meets it. `decider` and `transitions` explain its model."""

import math
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace

from scorer.core import events
from scorer.core.errors import FarkleError, IllegalMove
from scorer.core.history import History
from scorer.core.keeps import Keep
from scorer.core.parsing import Faces
from scorer.core.words import tr
from scorer.referee import corrections, decider, disputes, happenings, resuming, transitions
from scorer.referee.happenings import Asked, EntryWanted, Happening, NextUp
from scorer.referee.hearing import hear
from scorer.referee.memory import Button, Memory
from scorer.referee.position import CameraState, Phase, Position
from scorer.referee.scoring import at_rest, play_drawn
from scorer.referee.signs import WEIGHTS
from scorer.referee.verdicts import Believe, EnterByHand, Question
from vision.infer.episode import Episode
from vision.infer.reports import Report
from vision.infer.signs import Weights

GUARD = 0.5  # seconds for which presses are ignored after a question comes or goes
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
        self.weights: Weights = WEIGHTS
        self.doubt = disputes.DOUBT
        self.position = self._on_show(resuming.resumed(history, memory))
        self.asked = int(self.phase == Phase.ASK)  # how many questions have been put
        self._unasked = self.history if self.asked else None
        self._asked_again = 0
        self._told = self.history  # as the table last heard of it
        self._news: list[Happening] = []
        self._now, self._deaf_until = 0.0, -math.inf
        self._remembered = self.position, resuming.remembered(self.position)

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
        return not self.position.question and not self.position.awaits_camera

    @property
    def may_have_missed(self) -> bool:
        """The camera has been blind since it last saw the game, and nobody has taken over."""
        return self.position.unseen_since is not None

    @property
    def can_take_back(self) -> bool:
        """Whether the last thing to happen was a bank by passing the dice on."""
        return self.position.passed is not None and not self.position.question

    @property
    def unasked_rolls(self) -> list[Faces]:
        """Of the game as it stood when the first question was asked, or as it stands."""
        steps = (self._unasked or self.history).played
        return [event.faces for _, event, _ in steps if isinstance(event, events.Rolled)]

    @property
    def memory(self) -> Memory:
        if self._remembered[0] is not self.position:
            self._remembered = self.position, resuming.remembered(self.position)
        return self._remembered[1]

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
        news, self._news = self._news, []
        return news

    def see(self, report: Episode | Report, now: float) -> None:
        self._now = now
        if isinstance(report, Episode):
            self._become(decider.after_episode(self._histories(), report, self.weights))
        else:
            self._become(hear(position, report) for position in self._histories())

    def press(self, button: Button, began: float, now: float) -> None:
        self._now = now
        if began < self._deaf_until:
            return
        if self.question:
            self.answer(list(Button).index(button))
        else:
            self._become(decider.after_press(position, button) for position in self._histories())

    def tick(self, now: float) -> None:
        self._now = now
        if any(now >= position.deadline for position in self.position.rivals):
            self._become(
                transitions.DEADLINE[each.phase](each) if now >= each.deadline else each
                for each in self._histories()
            )

    def answer(self, index: int) -> None:
        """0 and 1 are the answers of Roll and Bank, and the question's `more` follow."""
        question = self.question
        if not question or not 0 <= index < len(question.answers):
            raise IllegalMove(tr("the game has moved on; look again"))
        given, shown = question.answers[index], self.position
        if isinstance(given.outcome, EnterByHand):
            self._news.append(EntryWanted(shown.game.player.name, turn=shown.disputed))
        elif isinstance(given.outcome, Believe):
            self._become(disputes.believed(self._histories(), given.outcome))
        else:
            self._become(decider.after_answer(self._histories(), given.reply))

    def choose(self, keep: Keep) -> None:
        """A keep picked by button, which the dice overrule only after a question."""
        self._refuse_for_a_computer()
        if keep not in self.history.state.keeps:
            raise IllegalMove(tr("that is not a keep of the roll on the table"))
        self._change(lambda position: corrections.choose(position, keep))

    def enter(self, faces: Faces) -> None:
        self._refuse_for_a_computer()
        self._change(lambda position: corrections.enter(position, tuple(sorted(faces))))

    def move(self, move: events.Move, now: float) -> None:
        """For a computer that draws its dice."""
        self._now = now
        self._become([play_drawn(self._shown(), move)])

    def play(self, event: events.Event) -> None:
        """A correction, a turn that is written down, or a change of players or of the target."""
        if self.position.disputed and isinstance(event, events.Written):
            self._become([disputes.written_down(self.position, event)])
        else:
            self._change(lambda position: corrections.play(position, event))

    def undo(self) -> None:
        self._change(corrections.undo)

    def redo(self) -> None:
        self._change(corrections.redo)

    def take_back(self) -> None:
        """The dice were not passed on after all."""
        if not self.can_take_back:
            raise IllegalMove(tr("nothing to undo"))
        self._become([corrections.take_back(self._shown())])

    def begin(self, history: History, memory: Memory = _NOTHING) -> None:
        """Takes up a new or an earlier game. The dice now in the tray are no part of it."""
        old, self._news = self.position, []
        seats = old.seats.among(old.game.players, history.state.players)
        self.position = self._on_show(
            replace(
                new,
                tray=old.tray.afresh(() if new.throws else new.game.roll),
                past=old.past,
                seats=seats if seats.arms else new.seats,
                camera=old.camera,
                symbol_face=old.symbol_face,
                now=self._now,
            )
            for new in resuming.resumed(history, memory)
        )
        self._told = self.history

    def overlook(self) -> None:
        """The next dice to be found were thrown for set-up, which may also have named the logo."""
        self._become(
            replace(position, camera=CameraState.LENT, symbol_face=None)
            for position in self._histories()
        )

    def _refuse_for_a_computer(self) -> None:
        player = self.history.state.player
        if player.draws and not (self.question or self.history.state.winner):
            raise IllegalMove(tr("{name} is a computer, and is playing", name=player.name))

    def _histories(self) -> list[Position]:
        shown = None if self.position.disputed else self.position.rivals[0]
        return [replace(p, now=self._now, news=(), led=p is shown) for p in self.position.rivals]

    def _shown(self) -> Position:
        return replace(self.position, now=self._now, news=(), led=True, rivals=())

    def _change(self, change: Callable[[Position], Position]) -> None:
        """It is made in every history that it fits as well, so that no doubt is lost."""
        before, shown = self.position, self._shown()
        if before.disputed:
            shown = replace(at_rest(shown), tray=shown.tray.afresh(shown.game.roll))
        after = change(shown)
        in_play = not shown.same_play(after)
        if in_play and before.disputed:
            raise IllegalMove(tr("answer the question first"))
        changed = []
        for position in self._histories():
            with suppress(FarkleError):
                other = change(position)
                if in_play:
                    fits = position.same_dice(shown) and other.same_dice(after)
                else:
                    fits = position.same_play(other)
                changed += [other] if fits else []
        if before.disputed and len(changed) < len(before.rivals):
            raise IllegalMove(tr("answer the question first"))
        self._become(changed)
        if before.disputed and self.position.disputed:
            self.position = replace(self.position, history=after.history)
            self._news += after.news

    def _on_show(self, histories: Iterable[Position]) -> Position:
        return disputes.on_show(decider.likeliest(histories, self.weights), self.doubt)

    def _become(self, histories: Iterable[Position]) -> None:
        before, was_asked = self.position, self.question
        self.position = after = self._on_show(histories)
        asked = self.question
        still_asked = bool(asked and was_asked and asked.is_like(was_asked))
        if not after.disputed:
            self._news += after.news if after.led else _recap(self._told, after.history)
            self._told = after.history
        elif still_asked:
            self.position = replace(after, history=before.history)
        if not still_asked and (asked or was_asked):
            self._deaf_until = self._now + GUARD
        if asked and not still_asked:
            self.asked, self._asked_again = self.asked + 1, 0
            self._unasked = self._unasked or self.history
            self._news.append(Asked(after.game.player.name, asked))
        elif asked and after.tray.newest > before.tray.newest:
            self._asked_again += 1
            self._news.append(Asked(after.game.player.name, asked, self._asked_again))


def _recap(told: History, true: History) -> list[Happening]:
    """What the table has not been told, now that another history leads."""
    agreed = disputes.fork(told, true)
    game, news = true.states[agreed], list[Happening]()
    if told.state.turns > game.turns == true.state.turns:  # the turn was not over after all
        news.append(NextUp(game.player.name, game.piggyback))
    for before, event, after in list(true.steps())[agreed:]:
        if isinstance(event, events.Move):
            news += happenings.of_move(before, event, after)
    return news
