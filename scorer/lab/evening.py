"""Draws a whole table from a seed: the players, their habits and seats, the room and the camera."""

import math
import random
from dataclasses import dataclass, replace
from enum import StrEnum

import numpy as np

from scorer.core.history import History
from scorer.core.rules import Rules
from scorer.lab import habits
from scorer.lab.camera import FilmCamera
from scorer.lab.habits import Habits
from scorer.lab.play import Play
from scorer.lab.players import ActedGame, Onlooker
from scorer.lab.quirks import Keeping
from scorer.lab.room import LAMPLIGHT, Room
from scorer.lab.seats import Sitter, round_the_table
from scorer.lab.tray import Floor
from vision.lab.render.looks import any_look
from vision.lab.room.floors import Pattern
from vision.lab.room.sensor import Optics

NAMES = ("Ann", "Ben", "Cy", "Dee", "Eve", "Flo", "Gus", "Hal")


class Kind(StrEnum):
    TIDY = "tidy"  # no quirks and no slips, in a quiet room
    LIVELY = "lively"  # quirks, in any room
    CARELESS = "careless"  # quirks and slips, in any room, and now and then a change of seats
    BUTTONLESS = "buttonless"  # tidy players who never press a button


class Seating(StrEnum):
    ANYHOW = "anyhow"  # round the table, not quite evenly
    SQUARE = "square"  # evenly, the first of them at the middle of a side
    SIDE_BY_SIDE = "side by side"  # as that, but the first two share a side


@dataclass(frozen=True)
class Evening:
    """All that was drawn. `dataclasses.replace` changes any part of it."""

    seed: int
    habits: tuple[Habits, ...]
    seats: tuple[Sitter, ...]
    moves: float  # the chance that two players change seats before a turn
    floor: Floor
    strip: bool
    pattern: Pattern
    room: Room
    fps: float
    dropped: float

    def start(self, rules: Rules) -> History:
        return History.begin(NAMES[: len(self.seats)], rules)

    def play(self) -> Play:
        return Play(self.seed, self.strip, floor=self.floor)

    def game(self, play: Play, start: History, onlooker: Onlooker | None = None) -> ActedGame:
        return ActedGame(play, start, self.habits, self.seed, onlooker, self.seats, self.moves)

    def camera(self) -> FilmCamera:
        rng = np.random.default_rng(self.seed)
        margin = 1.2 if self.room.lean or self.room.skid else 0
        return FilmCamera(
            any_look(rng, len(self.seats), self.pattern),
            die_px=int(rng.integers(29, 35)),
            strip=self.strip,
            fps=self.fps,
            dropped=self.dropped,
            noise=rng.uniform(3, 6) if self.room.optics.smoothing else rng.uniform(1, 3),
            table=max(rng.uniform(0.2, 2.2), margin),
            ends=max(rng.uniform(0, 0.8), margin / 2),
            floor=self.floor,
            room=self.room,
        )


def draw_evening(
    seed: int,
    kind: Kind = Kind.LIVELY,
    players: int | None = None,
    seating: Seating = Seating.ANYHOW,
    buttons: bool = True,
    moves: float | None = None,
) -> Evening:
    """Without `buttons`, players of any kind bank by passing the dice on.

    >>> evening = draw_evening(3, Kind.BUTTONLESS, players=4, seating=Seating.SQUARE)
    >>> game = evening.game(evening.play(), evening.start(Rules(target=1000)))
    >>> game.play_out()
    >>> game.truth.state.winner in NAMES[:4]
    True
    """
    rng, quiet = random.Random(f"evening {seed}"), kind in (Kind.TIDY, Kind.BUTTONLESS)
    count = players or rng.choice([2, 2, 2, 3, 3, 4, 4, 4, 5, 6, 7, 8])
    draw = {Kind.LIVELY: habits.lively, Kind.CARELESS: habits.careless}.get(kind, habits.tidy)
    everyone = [draw(rng) for _ in range(count)]
    if kind == Kind.BUTTONLESS or not buttons:
        everyone = [habits.without_buttons(each) for each in everyone]
    pattern = Pattern.PLAIN if quiet else rng.choices(list(Pattern), [0.7, 0.18, 0.12])[0]
    if pattern == Pattern.CHECKS:  # there is no tray to put the keepers beside
        everyone = [_inside(each) for each in everyone]
    room = Room(seed=seed) if quiet else _any_room(seed, rng)
    return Evening(
        seed,
        tuple(everyone),
        tuple(_anyone_at(seat, rng) for seat in _seats(count, seating, rng)),
        rng.choice([0, 0, 0.05]) * (kind == Kind.CARELESS) if moves is None else moves,
        Floor(rng.uniform(12, 15), rng.uniform(8.5, 10.5), rng.uniform(14, 36)),
        strip=pattern != Pattern.CHECKS and not room.lean and rng.random() < 0.15,
        pattern=pattern,
        room=room,
        fps=15 if quiet else rng.choice([15, 15, 15, 15, 7.5, 10, 12, 24]),
        dropped=rng.choice([0, 0, 0, 0.1, 0.25]),
    )


def _inside(player: Habits) -> Habits:
    return replace(player, keeping=Keeping.SLIDE) if player.keeping == Keeping.BESIDE else player


def _seats(count: int, seating: Seating, rng: random.Random) -> list[Sitter]:
    if seating == Seating.ANYHOW:
        seats = round_the_table(count, rng.uniform(0, math.tau))
        return [replace(s, bearing=s.bearing + rng.uniform(-1.2, 1.2) / count) for s in seats]
    seats = round_the_table(count, rng.randrange(4) * math.pi / 2)
    if seating == Seating.SIDE_BY_SIDE:
        side, apart = seats[0].bearing, rng.uniform(0.15, 0.3)
        seats[:2] = Sitter(side - apart, 0), Sitter(side + apart, 1)
    return seats


def _anyone_at(seat: Sitter, rng: random.Random) -> Sitter:
    return replace(
        seat,
        left_handed=rng.choice([0, 0, 0, 0, 0.03, 0.03, 0.25, 1]),
        sway=rng.uniform(0.04, 0.16),
        pace=rng.uniform(24, 55),
        pause=rng.uniform(0.15, 0.7),
        strength=rng.uniform(0.7, 1.35),
        wall=rng.choice([-1j, 1j, -1, 1]),
    )


def _any_room(seed: int, rng: random.Random) -> Room:
    def sometimes(chance: float, least: float, most: float) -> float:
        return rng.uniform(least, most) if rng.random() < chance else 0.0

    optics = Optics(shutter=rng.choice([1 / 200, 1 / 100, 1 / 50]))
    if rng.random() < 0.2:
        optics = replace(LAMPLIGHT, smoothing=rng.uniform(0.3, 0.6))
    return Room(
        replace(optics, automatic=sometimes(0.25, 0.3, 1)),
        lean=sometimes(0.2, 0.15, 0.6),
        head=sometimes(0.25, 0.3, 1),
        ringing=sometimes(0.2, 0.04, 0.18),
        skid=sometimes(0.2, 0.08, 0.25),
        hunting=sometimes(0.06, 0.1, 0.6),
        stutter=sometimes(0.06, 0.2, 0.45),
        seed=seed,
    )
