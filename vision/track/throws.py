"""For programs that want the throws in a video, and nothing else."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from vision.arrays import Frame
from vision.calibrate.calibration import Calibration
from vision.infer.reports import Report, Struck, Thrown, Uncovered
from vision.read.reader import Reader
from vision.read.reading import Die
from vision.track.tracker import Tracker

_HELD = [tenths / 10 for tenths in range(1, 31)]  # seconds after the last frame
_NO_DIE = 0.25  # the chance of that, beyond which a thing does not make a throw by itself


@dataclass(frozen=True)
class Throw:
    """Dice that have been thrown and have come to rest."""

    dice: tuple[Die, ...]
    sure: bool  # that they were thrown, and of every face
    frame: int  # in which the throw was confirmed, from 0
    time: float  # of that frame

    @property
    def faces(self) -> tuple[int, ...]:
        return tuple(sorted(die.face for die in self.dice))


def watch_throws(
    frames: Iterable[tuple[float, Frame]],
    die_px: float | None = None,
    symbol_face: int | None = None,
) -> Iterator[Throw]:
    """Yields each throw as it comes to rest. `frames` are pairs of seconds and an 8-bit BGR image.

    A die that the throw knocks over is part of it. Dice that a cup uncovers are an unsure throw,
    because they were not seen to tumble. So are dice that had not lain long when the frames ended.
    """
    tracker = Tracker(Reader(), Calibration(die_px, symbol_face=symbol_face))
    faces: dict[int, int] = {}  # by id, as last reported
    for index, now, reports, filmed in _reports(tracker, frames):
        for report in reports:
            if isinstance(report, Thrown | Uncovered):
                dice = (*(one.die for one in report.dice), *_knocked_over(reports, faces))
                seen = filmed and isinstance(report, Thrown) and report.sure
                if any(die.chances[0] < _NO_DIE for die in dice):
                    yield Throw(dice, seen and not any(die.doubt for die in dice), index, now)
        for report in reports:
            faces |= {one.id: one.die.face for one in getattr(report, "dice", ())}


def _reports(
    tracker: Tracker, frames: Iterable[tuple[float, Frame]]
) -> Iterator[tuple[int, float, list[Report], bool]]:
    """Those of each frame, and then those that come of holding the last one still."""
    index = -1
    for index, (now, frame) in enumerate(frames):
        yield index, now, tracker.see(frame, now), True
    for later in _HELD:
        if index >= 0 and tracker.busy:
            yield index, now, tracker.see(frame, now + later), False


def _knocked_over(reports: Sequence[Report], faces: dict[int, int]) -> list[Die]:
    struck = [one for report in reports if isinstance(report, Struck) for one in report.dice]
    return [one.die for one in struck if one.die.face != faces.get(one.id, one.die.face)]
