"""The scorekeeper in front of simulated play."""

import random
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import replace

from scorer.box.latest import Latest
from scorer.box.scorekeeper import Scorekeeper
from scorer.core.history import History
from scorer.core.phrases import spaced
from scorer.core.rules import Rules
from scorer.formats import pending
from scorer.formats.codec import Saved
from scorer.lab import habits
from scorer.lab.audit import Audit, Tally
from scorer.lab.camera import Exposure, FilmCamera
from scorer.lab.cues import Cue, Restart, Stretch, TrueReport
from scorer.lab.noise import NoisyTracker
from scorer.lab.play import Play
from scorer.lab.players import ActedGame
from scorer.lab.tapes import Tape
from scorer.referee.referee import Referee
from scorer.store.recordings.recording import Press
from scorer.web.snapshot import Snapshot
from vision.infer.accounts import Past, explain
from vision.infer.episode import Episode
from vision.infer.reports import Blind, Missed, Report, Stir
from vision.lab.render.looks import LOOKS
from vision.read.reader import Reader
from vision.track import Tracker

Heard = tuple[float, Episode | Report | Press | Restart | None]  # with None, only time has passed
Logged = tuple[Episode, Past] | Report | Press | Restart | str
_NAMES = ("Ann", "Ben", "Cy", "Dee")


class Rehearsal:
    """A scorekeeper that is told of `play` by a faultless tracker.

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
        return "\n".join(f"{t:8.2f}  {_in_words(what)}" for t, what in self._log if t >= since)

    def _observed(self, cues: Iterable[Cue]) -> Iterator[Heard]:
        for cue in cues:
            if isinstance(cue, Stretch):
                yield cue.end, None
            else:
                yield cue.t, cue.report if isinstance(cue, TrueReport) else cue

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
        saved = self._keeper.saved()
        self._asked_before += self._keeper.referee.asked
        memory = pending.restored(pending.stored(saved.memory))
        self._keeper = Scorekeeper(Saved(saved.history, memory))


class NoisyRehearsal(Rehearsal):
    """A scorekeeper that is given episodes with faults in them, still without any pixels."""

    def __init__(self, start: History, play: Play, tracker: NoisyTracker) -> None:
        super().__init__(start, play)
        self._tracker = tracker

    def _observed(self, cues: Iterable[Cue]) -> Iterator[Heard]:
        for now, what in super()._observed(cues):
            if what is None or isinstance(what, Press | Restart | Episode):
                yield now, what
            else:
                yield from ((now, seen) for seen in self._tracker.observe(what, now))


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
        for cue in self._camera.film(cues):
            if isinstance(cue, Exposure):
                seen = [(cue.t, each) for each in self._tracker.observe(cue.frame, cue.t)]
                self.tape += seen
                yield from seen
                yield cue.t, None
                continue
            if isinstance(cue, Restart):
                self._tracker = Tracker(self._reader, self._calibration)
            yield cue.t, cue


def rehearse(
    seed: int,
    rules: Rules,
    tally: Tally,
    careless: bool,
    reader: Reader | None = None,
    tape: Tape | None = None,
    noise: float = 0.0,
) -> Rehearsal:
    """Plays one seeded game: from its tape, as frames if given a reader, or with noise, or not.

    The seed picks players and tray.
    """
    rng = random.Random(seed)
    start = History.begin(_NAMES[: rng.randint(2, 4)], rules)
    draw = habits.careless if careless else habits.tidy
    players = [draw(rng) for _ in start.state.players]
    play = Play(seed, strip=rng.random() < 0.25)
    table = Rehearsal(start, play)
    if tape:
        table = TapedRehearsal(start, play, tape)
    elif reader:
        look = rng.choice(list(LOOKS.values()))
        camera = FilmCamera(look, strip=play.tray.strip, dropped=rng.choice([0, 0, 0.25]), table=2)
        table = FilmedRehearsal(start, play, camera, reader)
    elif noise:
        table = NoisyRehearsal(start, play, NoisyTracker(seed, noise))
    ActedGame(play, start, players, seed, Audit(table, tally, f"seed {seed}")).play_out()
    return table


def _in_words(what: Logged) -> str:
    """Such as `Thrown 7:1 8:5?`: each die's id and face, `?` if in doubt, `s` in the strip."""
    match what:
        case Stir() | str():
            return str(what)
        case Press():
            return f"press {what.button}"
        case Restart():
            return "restart"
        case (episode, past):
            accounts = explain(episode, past)[:3]
            told = (f"{a.cost:.1f} {', '.join(map(_in_words, a.deeds))}" for a in accounts)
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
