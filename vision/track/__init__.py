"""Follows every die from frame to frame, and reports what a person at the table would say.

From the outside in:

    throws.py    `watch_throws`, for programs that want only the throws
    tracker.py   says when it is blind, by the verdicts of `vision.steady`
    sizing.py    waits for the size of the dice, if that is not known
    follower.py  picks the moment to report
    ledger.py    freezes what it has seen into an episode, for `vision.infer` to explain
    lookout.py   does the work of every frame, with the parts below
    track.py     one die lying in one place
    flight.py    the evidence that dice were thrown
    long_exposure.py  the mean of many frames, for a die that stays unclear
    search.py    asks the reader for dice
    foreground.py  hands and dice, told from shadows
    floor.py     the empty tray
    picture.py   a frame at a standard scale, and how two of them differ
    bounds.py    where the tray is in the frame, and how its floor lies
"""

from vision.track.throws import Throw, watch_throws
from vision.track.tracker import Tracker

__all__ = ["Throw", "Tracker", "watch_throws"]
