"""The virtual table's tray: a visitor's actions in, frames out. The game sees only frames."""

import random
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from scorer.core.errors import IllegalMove
from scorer.sim.world import ACROSS, DOWN, STRIP, Moment, Move, World, cocked, frame_size, in_pixels
from vision import inputs
from vision.arrays import Frame
from vision.render.tray import TrayPainter

DIE_PX = 48
_FRAME = 1 / 24  # seconds
_PAUSE = 9  # frames after each move, as a player's hand would leave
_MOST_QUEUED = 8
Plan = Callable[[], list[Move]]


class VirtualTray:
    """Also the camera that films it. Actions may come from any thread."""

    def __init__(self, rng: random.Random) -> None:
        self.world = World(rng, strip=True)
        self.light = 1.0
        self.version = 0  # of the picture
        self._painter = TrayPainter(frame_size(DIE_PX), DIE_PX, strip=STRIP)
        self._plans: deque[Plan] = deque()
        self._film: Iterator[Moment | None] | None = None
        self._photo: Frame | None = None
        self._lock = threading.Lock()
        self._moment: Moment = ([], None)
        self._lit = self.light
        self._due = 0.0
        self.frame = self._painter.paint([])

    @property
    def busy(self) -> bool:
        return bool(self._plans or self._film)

    def places(self) -> list[dict[str, Any]]:
        with self._lock:
            return [
                {
                    "id": key,
                    "x": p.x / ACROSS,
                    "y": p.y / DOWN,
                    "face": p.face,
                    "kept": self.world.in_strip(p),
                }
                for key, p in sorted(self.world.dice.items())
            ]

    def throw(
        self, dice: int, everything: bool, keep: tuple[int, ...] = (), cock: bool = False
    ) -> None:
        """Throws what is not in the keep strip. Dice showing `keep` are slid there first."""

        def plan() -> list[Move]:
            world = self.world
            loose = [
                key
                for key in range(dice)
                if key not in world.dice or not world.in_strip(world.dice[key])
            ]
            keepers, wanted = [], list(keep)
            for key in loose:
                if key in world.dice and world.dice[key].face in wanted:
                    wanted.remove(world.dice[key].face)
                    keepers.append(key)
            hand = [key for key in loose if key not in keepers]
            if everything or not hand:
                hand, keepers = list(range(dice)), []
            lifted = tuple(key for key in world.dice if key in hand or key >= dice)
            faces = {key: world.rng.randint(1, 6) for key in hand}
            aside = [Move(place=world.aside(keepers))] if keepers else []
            landing = world.landing(faces, [*lifted, *keepers])
            if cock:
                landing[hand[0]] = cocked(landing[hand[0]])
            return [*aside, Move(lift=lifted), Move(throw=landing)]

        self._queue(plan)

    def drag(self, key: int, to: tuple[float, float] | None) -> None:
        """To a place given in shares of the tray; with none, into or out of the keep strip."""

        def plan() -> list[Move]:
            world = self.world
            if key not in world.dice:
                return []
            pose = world.dice[key]
            into_strip = not world.in_strip(pose) if to is None else to[1] < STRIP[3] + 0.06
            if into_strip:
                return [Move(place=world.aside([key]))]
            place = world.landing({key: pose.face})
            if to:
                x, y = (
                    float(np.clip(to[0] * ACROSS, 1.3, ACROSS - 1.3)),
                    float(np.clip(to[1] * DOWN, 3, DOWN - 1.3)),
                )
                if all(np.hypot(x - p.x, y - p.y) > 1.4 for k, p in world.dice.items() if k != key):
                    place = {key: replace(pose, x=x, y=y, tilt=(0.0, 0.0))}
            return [Move(place=place)]

        self._queue(plan)

    def throw_again(self, key: int) -> None:
        self._queue(lambda: [Move(throw=self.world.landing({key: self.world.rng.randint(1, 6)}))])

    def show_photo(self, photo: Frame, die_px: float) -> None:
        """Lays a photo in the tray, scaled to the calibrated die size as far as it fits."""
        height, width = self.frame.shape[:2]
        top = int(STRIP[3] * height)
        zoom = min(DIE_PX / die_px, width / photo.shape[1], (height - top) / photo.shape[0])
        small = inputs.shrink(
            photo, max(int(photo.shape[1] * zoom), 1), max(int(photo.shape[0] * zoom), 1)
        )
        frame, left = self._painter.paint([]), (width - small.shape[1]) // 2
        frame[top : top + small.shape[0], left : left + small.shape[1]] = small

        def plan() -> list[Move]:
            self._photo = frame
            return []

        self._queue(lambda: [Move(lift=tuple(self.world.dice))])
        self._queue(plan)

    def _queue(self, plan: Plan) -> None:
        if len(self._plans) >= _MOST_QUEUED:
            raise IllegalMove("the hand is still busy")
        self._plans.append(plan)

    def _run(self, moves: list[Move]) -> Iterator[Moment | None]:
        for move in moves:
            if move.lift or move.place or move.throw:
                yield from self.world.film(move)
                yield from [None] * _PAUSE

    # The camera.

    def read(self) -> Frame:
        time.sleep(max(self._due - time.monotonic(), 0))
        self._due = time.monotonic() + _FRAME
        with self._lock:
            if self._film is None and self._plans:
                self._film = self._run(self._plans[0]())
                self._plans.popleft()
            moment = next(self._film, False) if self._film else None
            if moment is False:
                self._film = None
        if isinstance(moment, tuple) or self._lit != self.light:
            self._moment = moment if isinstance(moment, tuple) else self._moment
            self._lit = self.light
            self.frame = self._painter.paint(*in_pixels(self._moment, DIE_PX), self._lit)
            self.version += 1
        elif self._photo is not None:
            self.frame, self._photo, self.version = self._photo, None, self.version + 1
        return self.frame

    def focus(self, dioptres: float | None) -> float | None:
        return None

    def close(self) -> None:
        pass
