"""The scorekeeper in front of simulated play."""

import math
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import replace

from scorer.box.latest import Latest
from scorer.box.scorekeeper import Scorekeeper
from scorer.core.history import History
from scorer.core.phrases import spaced
from scorer.formats import pending
from scorer.formats.codec import Saved
from scorer.lab.audit import standing
from scorer.lab.camera import Exposure, FilmCamera
from scorer.lab.cues import Cue, Restart, Stretch, TrueReport
from scorer.lab.evening import Evening
from scorer.lab.play import Play
from scorer.lab.tapes import Tape
from scorer.referee.position import Position
from scorer.referee.referee import Referee
from scorer.store.recordings.recording import Press
from scorer.web.snapshot import Snapshot
from vision.infer.accounts import Past, explain
from vision.infer.episode import Episode
from vision.infer.reports import Blind, Missed, Report, Stir, Thrown, Uncovered
from vision.read.reader import Reader
from vision.track import Tracker

Heard = tuple[float, Episode | Report | Press | Restart | None]  # with None, only time has passed
Logged = tuple[Episode, Past] | Position | Report | Press | Restart | str


class Rehearsal:
    """A scorekeeper that is told of `play` by a faultless tracker.

    >>> from scorer import Rules
    >>> table = Rehearsal(History.begin(["Ann", "Ben"], Rules()), Play())
    >>> table.play.throw("111234")
    >>> table.play.press("bank")
    >>> table.referee.history.state.players[0].score
    1000
    """

    def __init__(self, start: History, play: Play) -> None:
        self.play = play
        self._keeper = Scorekeeper(Saved(start))
        self._log: list[tuple[float, Logged]] = []
        self._asked_before = 0
        self._paused = 0.0  # seconds by which the box's clock is ahead of the play's

    @property
    def referee(self) -> Referee:
        """As it stands after all that has been played."""
        self._watch()
        return self._keeper.referee

    @property
    def questions(self) -> int:
        return self.referee.asked + self._asked_before

    def snapshot(self) -> Snapshot:
        """What the box would publish now. Only this costs the drawing up of a view."""
        self._watch()
        latest = Latest(self._keeper)
        self._keeper.outputs.append(latest)
        self._keeper.refresh(self.play.now + self._paused)
        self._keeper.outputs.clear()
        return latest.snapshot

    def pause(self, seconds: float) -> None:
        """Time passes for the box alone, so that play is the same whatever the box asks."""
        self._watch()
        self._paused += seconds
        self._refresh(self.play.now)

    def press(self, button: str) -> None:
        """During such a pause."""
        for down in (True, False):
            self.pause(0.1)
            self._hear(Press(self.play.now, button, down), self.play.now)

    def put_right(self, truth: History) -> None:
        self.referee.begin(truth)
        self._keeper.console.close()

    def story(self, since: float = 0.0) -> str:
        """What the scorekeeper was told and what it asked, a line each."""
        return "\n".join(f"{t:8.2f}  {in_words(what)}" for t, what in self._log if t >= since)

    def _observed(self, cues: Iterable[Cue]) -> Iterator[Heard]:
        for cue in cues:
            if isinstance(cue, Stretch):
                yield cue.end, None
            else:
                yield cue.t, _with_its_arm(cue) if isinstance(cue, TrueReport) else cue

    def _watch(self) -> None:
        for now, what in self._observed(self.play.take()):
            self._refresh(now)
            if isinstance(what, Restart):
                self._restart(what)
            elif what is not None:
                self._hear(what, now)

    def _hear(self, message: Episode | Report | Press, now: float) -> None:
        if isinstance(message, Episode):
            self._log.append((now, (message, self._keeper.referee.position.past)))
        elif not isinstance(message, Press) or message.down:
            self._log.append((now, message))
        question = self._keeper.referee.question
        if isinstance(message, Press):
            message = replace(message, t=message.t + self._paused)
        self._keeper.handle(message, now + self._paused)
        if isinstance(message, Episode) and self._keeper.referee.position.rivals[1:]:
            self._log.append((now, self._keeper.referee.position))
        self._note_question(question, now)
        self._refresh(now)

    def _refresh(self, now: float) -> None:
        question = self._keeper.referee.question
        self._keeper.refresh(now + self._paused)
        self._note_question(question, now)

    def _note_question(self, before: object, now: float) -> None:
        question = self._keeper.referee.question
        if question and question != before:
            self._log.append((now, f"asks: {question.topic} {spaced(question.dice)}"))

    def _restart(self, cue: Restart) -> None:
        self._log.append((cue.t, cue))
        saved, before = self._keeper.saved(), self._keeper.referee
        self._asked_before += before.asked
        memory = pending.restored(pending.stored(saved.memory))
        self._keeper = Scorekeeper(Saved(saved.history, memory))
        self._keeper.referee.weights, self._keeper.referee.doubt = before.weights, before.doubt


class TapedRehearsal(Rehearsal):
    """A scorekeeper that is told what the real tracker once made of this very play."""

    def __init__(self, start: History, play: Play, tape: Tape) -> None:
        super().__init__(start, play)
        self._tape = deque(tape)

    def _observed(self, cues: Iterable[Cue]) -> Iterator[Heard]:
        for now, what in super()._observed(cue for cue in cues if not isinstance(cue, TrueReport)):
            while what is None and self._tape and self._tape[0][0] < now:
                yield self._tape.popleft()
            yield now, what


class FilmedRehearsal(Rehearsal):
    """A scorekeeper that sees `play` only as frames, through the real reader and tracker."""

    def __init__(
        self,
        start: History,
        play: Play,
        camera: FilmCamera,
        reader: Reader,
        symbol_face: int | None = None,
    ) -> None:
        super().__init__(start, play)
        self.tape: Tape = []
        self._camera, self._reader = camera, reader
        self._calibration = replace(camera.calibration, symbol_face=symbol_face)
        self._tracker = Tracker(reader, self._calibration)

    def _observed(self, cues: Iterable[Cue]) -> Iterator[Heard]:
        for cue in self._camera.film(cues, lambda: self._tracker.busy):
            if isinstance(cue, Exposure):
                seen = [(cue.t, each) for each in self._tracker.observe(cue.frame, cue.t)]
                self.tape += seen
                yield from seen
                yield cue.t, None
                continue
            if isinstance(cue, Restart):
                self._tracker = Tracker(self._reader, self._calibration)
            yield cue.t, cue


def _with_its_arm(truth: TrueReport) -> Report:
    if truth.by and isinstance(truth.report, Thrown | Uncovered):
        return replace(truth.report, arm=(math.cos(truth.by.bearing), math.sin(truth.by.bearing)))
    return truth.report


def seated(evening: Evening, start: History, tape: Tape | None, reader: Reader | None) -> Rehearsal:
    """A box at that table: it hears the tape, or else sees frames, or else is told the truth."""
    if tape is not None:
        return TapedRehearsal(start, evening.play(), tape)
    if reader:
        return FilmedRehearsal(start, evening.play(), evening.camera(), reader)
    return Rehearsal(start, evening.play())


def _histories_in_words(shown: Position) -> str:
    """A line for each of the likeliest few: its cost, its game, and how its signs differ."""
    lead, lines = shown.rivals[0], ["histories:"]
    for rival in shown.rivals[:4]:
        names = sorted({*rival.signs, *lead.signs})
        more = {name: rival.signs.get(name, 0) - lead.signs.get(name, 0) for name in names}
        signs = " ".join(
            f"{name}{amount:+.2g}" for name, amount in more.items() if abs(amount) > 0.05
        )
        asks = f"{rival.phase} {rival.question.topic}" if rival.question else rival.phase
        lines.append(f"{rival.cost:14.1f} {standing(rival.history)} {asks} {signs}")
    return "\n".join(lines)


def in_words(what: Logged) -> str:
    """Such as `Thrown 7:1 8:5?`: each die's id and face, `?` if in doubt, `s` in the strip."""
    match what:
        case Stir() | str():
            return str(what)
        case Position():
            return _histories_in_words(what)
        case Press():
            return f"press {what.button}"
        case Restart():
            return "restart"
        case (episode, past):
            accounts = explain(episode, past)[:3]
            told = (f"{a.cost:.1f} {', '.join(map(in_words, a.deeds))}" for a in accounts)
            return "episode: " + "  |  ".join(told)
        case Blind():
            return f"Blind {what.cause}"
        case Missed():
            return f"Missed {spaced(what.glimpse)}"
    words = [type(what).__name__]
    for tracked in what.dice:
        doubt = "?" if tracked.die.doubt else ""
        strip = "s" if tracked.in_strip else ""
        words.append(f"{tracked.id}:{tracked.die.face}{doubt}{strip}")
    return " ".join(words)
