"""Episodes for tests, written by hand."""

import itertools
from dataclasses import replace

from vision.infer.episode import Episode, Glance, Sighting, Stay
from vision.infer.reports import Settled, Tracked
from vision.read.reading import Die

FRAME = 1 / 15


class Scene:
    """Say what the camera saw, a second at a time. `end` gives the episode so far."""

    def __init__(self):
        self.now, self._began, self._ids = 10.0, 0.0, itertools.count(1)
        self._stays, self._looks, self._flight = [], [], (None, 0)

    def fly(self, faces, frames=6, gap=FRAME):
        """Dice land, having been seen in the air in so many frames that came `gap` apart."""
        self.now += 1
        began, self._flight = self.now, (self.now - gap, len(faces))
        self.appear(faces, hidden_for=0.3, after=frames * gap)
        flying = tuple(Sighting(s.die.x + 1, s.die.y, True) for s in self._stays[-len(faces) :])
        self._looks += [Glance(began + n * gap, gap, True, flying) for n in range(frames)]
        return self

    def appear(self, faces, hidden_for=0.4, after=1.0, **facts):
        self.now += after
        for face in faces:
            key = next(self._ids)
            die = Die(int(face), 1.5 * (key % 3), 1.5 * (key // 3 % 4), 1)
            self._stays.append(Stay(key, die, True, self.now - hidden_for, self.now, **facts))
        return self

    def skip(self, seconds):
        """No frame comes for this long."""
        self.now += seconds
        self._looks.append(Glance(self.now, seconds, False))
        return self

    def take(self, faces, **facts):
        """A hand comes to each, and its place is then seen empty."""
        for face in faces:
            self.cover(face, **{"vacant_since": self.now + 0.3, **facts})
        return self

    def cover(self, face, **facts):
        self.now += 0.2
        lying = [s for s in self._stays if s.die.face == int(face) and s.vacant_since is None]
        seen_at = self.now if lying[-1].visible else lying[-1].seen_at
        facts = {"visible": False, "seen_at": seen_at, "handled": True, "touched": True, **facts}
        self._stays[self._stays.index(lying[-1])] = replace(lying[-1], **facts)
        return self

    def reveal(self):
        self._stays = [replace(s, visible=s.vacant_since is None) for s in self._stays]
        return self

    def slide(self, face):
        return self.take(face).appear(face, hidden_for=0.2, after=0.5, at_side=True)

    def end(self):
        stays = [replace(s, seen_at=self.now) if s.visible else s for s in self._stays]
        episode = Episode(self._began, tuple(stays), tuple(self._looks), *self._flight)
        self._stays = [replace(s, new=False) for s in stays if s.vacant_since is None]
        self._looks, self._flight, self._began = [], (None, 0), self.now
        return episode

    def settle(self):
        return self.end(), Settled(tuple(Tracked(s.id, s.die) for s in self._stays))
