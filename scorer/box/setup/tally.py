"""Counts the throws of Test my dice."""

from dataclasses import dataclass, field

from scorer.referee.throwing import AT_ONCE
from vision.calibrate.survey import Survey
from vision.infer import reports
from vision.infer.reports import Report
from vision.read.reading import Die, Doubt

DICE = 6
_MOST_VIEWS = 30


@dataclass
class TrialThrow:
    """One throw of all six dice, with whatever was learnt of it afterwards."""

    at: float
    dice: dict[int, Die]  # by the tracker's id
    seen_thrown: bool
    strays: tuple[Die, ...] = ()  # like dice, but unreadable
    misread: bool = False  # as the player has said
    at_rest: bool = False

    @property
    def doubtful(self) -> list[Die]:
        """A logo with no number is left out: in play it is asked about only once."""
        return [die for die in self.dice.values() if die.doubt not in (None, Doubt.SYMBOL)]

    @property
    def sure(self) -> bool:
        return self.seen_thrown and len(self.dice) == DICE and not self.doubtful


@dataclass
class TrialTally:
    """The throws so far, and how the tray looked each time that it came to rest."""

    throws: list[TrialThrow] = field(default_factory=list)
    views: list[Survey] = field(default_factory=list)

    def hear(self, report: Report, now: float) -> None:
        match report:
            case reports.Thrown() | reports.Uncovered():
                self._add(report.dice, report.sure, now)
            case reports.PutDown() if len(report.dice) > DICE / 2:  # a throw that was not noticed
                self._add(report.dice, False, now)
            case reports.Missed():
                self._add((), False, now)
            case reports.Reread() | reports.Struck() if self.throws:
                dice = self.throws[-1].dice
                dice.update((one.id, one.die) for one in report.dice if one.id in dice)

    def look(self, view: Survey) -> None:
        self.views = [*self.views, view][-_MOST_VIEWS:]
        if self.throws and not (last := self.throws[-1]).at_rest:
            last.at_rest = True
            last.strays = tuple(d for d in view.reading.strays if d.doubt != Doubt.SYMBOL)

    def _add(self, dice: reports.Dice, seen_thrown: bool, now: float) -> None:
        last = self.throws[-1] if self.throws else None
        if not (last and now - last.at <= AT_ONCE and len(last.dice) + len(dice) <= DICE):
            last = TrialThrow(now, {}, seen_thrown)
            self.throws.append(last)
        last.dice.update((one.id, one.die) for one in dice)
        last.seen_thrown &= seen_thrown
