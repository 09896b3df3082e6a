"""The scorekeeper in front of simulated play."""

import random
from collections.abc import Iterable
from dataclasses import replace

from scorer.box.latest import Latest
from scorer.box.scorekeeper import Scorekeeper
from scorer.core.history import History
from scorer.core.phrases import spaced
from scorer.core.rules import Rules
from scorer.referee.referee import Referee
from scorer.sim import habits
from scorer.sim.audit import Audit, Tally
from scorer.sim.camera import Camera, Exposure
from scorer.sim.cues import Cue, Restart, Stretch, Truth
from scorer.sim.play import Play
from scorer.sim.players import Game
from scorer.store import pending
from scorer.store.codec import Saved
from scorer.store.recording import Press
from scorer.web.snapshot import Snapshot
from vision.reader import Reader
from vision.render.looks import LOOKS
from vision.reports import Missed, Report, Stir
from vision.tracking import Tracker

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
        self._log: list[tuple[float, Report | Press | Restart | str]] = []
        self._asked_before = 0

    @property
    def referee(self) -> Referee:
        """As it stands after all that has been played."""
        self._watch(self.play.take())
        return self._keeper.referee

    @property
    def questions(self) -> int:
        return self.referee.asked + self._asked_before

    def snapshot(self) -> Snapshot:
        """What the box would publish now. Only this costs the drawing up of a view."""
        self._watch(self.play.take())
        latest = Latest(self._keeper)
        self._keeper.outputs.append(latest)
        self._keeper.refresh(self.play.now)
        self._keeper.outputs.clear()
        return latest.snapshot

    def put_right(self, truth: History) -> None:
        self.referee.begin(truth)
        self._keeper.console.close()

    def story(self, since: float = 0.0) -> str:
        """What the scorekeeper was told and what it asked, a line each."""
        return "\n".join(f"{t:8.2f}  {_in_words(what)}" for t, what in self._log if t >= since)

    def _watch(self, cues: Iterable[Cue]) -> None:
        for cue in cues:
            match cue:
                case Stretch():
                    self._refresh(cue.end)
                case Truth():
                    self._hear(cue.report, cue.t)
                case Press():
                    self._hear(cue, cue.t)
                case Restart():
                    self._restart(cue)

    def _hear(self, message: Report | Press, now: float) -> None:
        if not isinstance(message, Press) or message.down:
            self._log.append((now, message))
        question = self._keeper.referee.question
        self._keeper.handle(message, now)
        self._note_question(question, now)
        self._refresh(now)

    def _refresh(self, now: float) -> None:
        question = self._keeper.referee.question
        self._keeper.refresh(now)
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


class FilmedRehearsal(Rehearsal):
    """A scorekeeper that sees `play` only as frames, through the real reader and tracker."""

    def __init__(
        self,
        start: History,
        play: Play,
        camera: Camera,
        reader: Reader,
        symbol_face: int | None = None,
    ) -> None:
        super().__init__(start, play)
        self._camera, self._reader = camera, reader
        self._calibration = replace(camera.calibration, symbol_face=symbol_face)
        self._tracker = Tracker(reader, self._calibration)

    def _watch(self, cues: Iterable[Cue]) -> None:
        for cue in self._camera.film(cues):
            match cue:
                case Exposure():
                    for report in self._tracker.see(cue.frame, cue.t):
                        self._hear(report, cue.t)
                    self._refresh(cue.t)
                case Press():
                    self._hear(cue, cue.t)
                case Restart():
                    self._restart(cue)
                    self._tracker = Tracker(self._reader, self._calibration)


def rehearse(
    seed: int, rules: Rules, tally: Tally, careless: bool, reader: Reader | None = None
) -> Rehearsal:
    """Plays one seeded game, as frames if given a reader. The seed picks players and tray."""
    rng = random.Random(seed)
    start = History.begin(_NAMES[: rng.randint(2, 4)], rules)
    draw = habits.careless if careless else habits.tidy
    players = [draw(rng) for _ in start.state.players]
    play = Play(seed, strip=rng.random() < 0.25)
    if reader:
        look = rng.choice(list(LOOKS.values()))
        camera = Camera(look, strip=play.tray.strip, dropped=rng.choice([0, 0, 0.25]), table=2)
        table: Rehearsal = FilmedRehearsal(start, play, camera, reader)
    else:
        table = Rehearsal(start, play)
    Game(play, start, players, seed, Audit(table, tally, f"seed {seed}")).play_out()
    return table


def _in_words(what: Report | Press | Restart | str) -> str:
    """Such as `Thrown 7:1 8:5?`: each die's id and face, `?` if in doubt, `s` in the strip."""
    match what:
        case Stir() | str():
            return str(what)
        case Press():
            return f"press {what.button}"
        case Restart():
            return "restart"
        case Missed():
            return f"Missed {spaced(what.glimpse)}"
    words = [type(what).__name__]
    for tracked in what.dice:
        doubt = "?" if tracked.die.doubt else ""
        strip = "s" if tracked.in_strip else ""
        words.append(f"{tracked.id}:{tracked.die.face}{doubt}{strip}")
    if not getattr(what, "sure", True):
        words.append("(not sure)")
    return " ".join(words)
