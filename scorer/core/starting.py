"""Who starts: everyone throws one die, the highest starts, and those who tie throw again."""

from dataclasses import dataclass

from scorer.core import parsing
from scorer.core.errors import IllegalMove
from scorer.core.words import tr


@dataclass(frozen=True)
class Toss:
    """Play `events.Reassigned(toss.starter)` once there is one.

    >>> toss = Toss(("Ann", "Ben", "Cat")).thrown(5).thrown(2).thrown(5)
    >>> toss.players, toss.thrower, toss.starter
    (('Ann', 'Cat'), 'Ann', None)
    >>> toss.thrown(1).thrown(4).starter
    'Cat'
    """

    players: tuple[str, ...]  # who is still in it, in the order that they throw
    faces: tuple[int, ...] = ()  # what the first of them have thrown
    tied_on: int | None = None  # the face that made them throw again

    @property
    def starter(self) -> str | None:
        return self.players[0] if len(self.players) == 1 else None

    @property
    def thrower(self) -> str | None:
        return None if self.starter else self.players[len(self.faces)]

    def thrown(self, face: int) -> "Toss":
        if self.starter:
            raise IllegalMove(tr("{name} starts", name=self.starter))
        faces = (*self.faces, *parsing.faces([face]))
        if len(faces) < len(self.players):
            return Toss(self.players, faces, self.tied_on)
        thrown = zip(self.players, faces, strict=True)
        highest = tuple(name for name, face in thrown if face == max(faces))
        return Toss(highest, tied_on=max(faces) if len(highest) > 1 else None)
