"""The kiosk in front of simulated players: fed perfect tray events, or rendered frames."""

import itertools
import math
import random
from dataclasses import replace

from hardware.standins import MemoryDisplay
from scorer.box.kiosk import Kiosk
from scorer.box.panel import Panel
from scorer.box.replay import TICK, Replay
from scorer.core.history import History
from scorer.core.rules import Rules
from scorer.sim.players import Evening, Tally, careless, new_game, tidy
from scorer.sim.world import Move, World, frame_size, in_pixels
from scorer.store.codec import Saved
from scorer.store.recording import Press, RecordingWriter, Shot
from scorer.table.console import Console
from scorer.table.referee import Referee
from vision.events import Change, Rest, Seen, Stir
from vision.reader import Reader
from vision.reading import Die
from vision.render.tray import TrayPainter

_TAP = 0.1  # seconds


class EventBox:
    """Stands in for the camera and the watcher. One thrown die in twenty is not seen to tumble."""

    def __init__(self, history: History, world: World) -> None:
        self._console: Console = Kiosk(Saved(history), Panel(MemoryDisplay())).console
        self._world, self._now = world, 0.0
        self._seen: list[Seen] = []
        self._ids = itertools.count(1)
        self._rng = random.Random(world.rng.random())

    @property
    def referee(self) -> Referee:
        return self._console.referee

    def do(self, move: Move) -> None:
        self._console.see(Stir.HAND, self._now)
        self.wait(0.3)
        if move.throw:
            self._console.see(Stir.TUMBLING, self._now)
        self.wait(0.6)
        self._world.do(move)
        before, self._seen = self._seen, []
        for key, pose in self._world.dice.items():
            die = Die(pose.face, pose.x, pose.y, 1)
            same = [
                s
                for s in before
                if s.die.face == die.face and math.dist((s.die.x, s.die.y), (die.x, die.y)) < 0.08
            ]
            tumbled = key in move.throw and (len(move.throw) < 3 or self._rng.random() > 0.05)
            fresh = Seen(next(self._ids), die, Change.NEW, tumbled, self._world.in_strip(pose))
            self._seen.append(replace(same[0], change=Change.STILL) if same else fresh)
        gone = tuple(seen for seen in before if all(seen.id != s.id for s in self._seen))
        self._console.see(Rest(tuple(self._seen), gone, missed=move.snatched), self._now)

    def press(self, button: str) -> None:
        for down in (True, False):
            self._console.button(button, down, self._now)
            self.wait(_TAP)

    def wait(self, seconds: float) -> None:
        self._now += seconds
        self._console.tick(self._now)


class FrameBox:
    """Films the world, and runs the frames through the real watcher, reader and kiosk."""

    def __init__(self, replay: Replay, world: World, painter: TrayPainter) -> None:
        self.recorder: RecordingWriter | None = None
        self._replay, self._world, self._painter, self._now = replay, world, painter, 0.0

    @property
    def referee(self) -> Referee:
        return self._replay.kiosk.referee

    def do(self, move: Move) -> None:
        for moment in self._world.film(move):
            frame = self._painter.paint(*in_pixels(moment, self._painter.die_px))
            if self.recorder:
                self.recorder.add(Shot.of(frame, self._now, quality=70))
            self._replay.show(frame, self._now)
            self._now += TICK
        self.wait(0.6)

    def press(self, button: str) -> None:
        for down in (True, False):
            press = Press(self._now, button, down)
            if self.recorder:
                self.recorder.add(press)
            self._replay.press(press)
            self._now += _TAP

    def wait(self, seconds: float) -> None:
        self._now += seconds
        self._replay.wait_until(self._now)


def rehearse(
    seed: int, rules: Rules, tally: Tally, neat: bool, reader: Reader | None = None
) -> None:
    """Plays one seeded game: through rendered frames if given a reader, else as tray events."""
    rng = random.Random(seed)
    world, history = World(rng, strip=seed % 4 == 0), new_game(rng, rules)
    styles = ["strip"] if world.strip else ["slide", "lift", "leave"]
    habits = [
        tidy(rng.choice(styles)) if neat else careless(rng, world.strip)
        for _ in history.state.players
    ]
    box = filmed(history, world, reader) if reader else EventBox(history, world)
    box.do(Move())
    Evening(box, world, habits, tally).play()


def filmed(
    history: History, world: World, reader: Reader, die_px: int = 32, grain: float = 0.035
) -> FrameBox:
    calibration = world.calibration(die_px)
    painter = TrayPainter(frame_size(die_px), die_px, strip=calibration.strip, grain=grain)
    return FrameBox(Replay.of(Saved(history), calibration, reader), world, painter)
