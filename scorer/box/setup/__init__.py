"""Setting up the camera, and Test my dice, on the box's display.

set_up.py      decides when their pages show, and borrows the camera for them
steps.py       the pages of set-up
one_throw.py   the page of the short check, for a camera that has been propped up anew
surveying.py   what the camera does behind those pages
trial.py       Test my dice: its pages, and what the camera does behind them
tally.py       counts the trial's throws
findings.py    what those throws say about the rig
"""

from scorer.box.setup.set_up import SetUp

__all__ = ["SetUp"]
