"""Stands between the camera and the tracker: it steadies each frame, or says why it is no good.

sight.py      the verdict on each frame
view.py       the steadied frame, at full size or shrunk
repeats.py    tells a frozen picture from a still tray
steadier.py   undoes a knock, a turn or a change of size
landmarks.py  edges of the tray, which show how far it has moved and how sharp it is
bearings.py   finds the tray again when the landmarks have lost it
remembered.py the picture that set-up keeps, for a tray that moves while the box is off
"""

from vision.steady.sight import Sight

__all__ = ["Sight"]
