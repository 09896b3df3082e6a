"""The newest snapshot of a box, for whoever may not touch its referee."""

from scorer.box.outputs.output import Moment
from scorer.box.scorekeeper import Scorekeeper
from scorer.web.snapshot import Snapshot
from vision.infer.reports import Dice


class Latest:
    """An output of the box that keeps its newest snapshot, for other threads to read."""

    warning = ""
    snapshot: Snapshot
    dice: Dice = ()  # as the tracker last saw them

    def __init__(self, keeper: Scorekeeper) -> None:
        self._keeper = keeper

    def present(self, moment: Moment) -> None:
        self.snapshot, self.dice = moment.snapshot, self._keeper.dice
