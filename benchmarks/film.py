"""A film as a camera.

A film is a recording of a game with no entry score. Its `truth.json` gives the `scores` and the
next `player`. Its frames may be packed, in order, into `frames.mp4`.
"""

import json
from collections import deque
from dataclasses import replace
from pathlib import Path

import cv2

from hardware.protocols import FPS
from scorer.store.files.calibration import as_calibration
from scorer.store.recordings.recording import Press
from vision.arrays import Frame

_WIDTH = 1280  # of a Pi camera's frames


class Film:
    """A camera that shows a film, scaled to a Pi camera's width. Time only goes forward."""

    def __init__(self, folder: Path) -> None:
        events = list(map(json.loads, (folder / "events.jsonl").read_text().splitlines()))
        self.truth = json.loads((folder / "truth.json").read_text())
        self.presses = deque(Press(**event) for event in events if "button" in event)
        self.start, self.end = events[0]["t"], events[-1]["t"]
        self._stills = deque((e["t"], folder / e["frame"]) for e in events if "frame" in e)
        packed = folder / "frames.mp4"
        self._video = cv2.VideoCapture(str(packed)) if packed.exists() else None
        self._scale = 1.0
        self.wind_to(self._stills[0][0])
        about = folder / "recording.json"
        filmed = as_calibration(json.loads(about.read_text())["calibration"], about)
        self.calibration = replace(filmed, die_px=filmed.die_px and filmed.die_px * self._scale)

    def wind_to(self, now: float) -> None:
        path = None
        while self._stills and self._stills[0][0] < now + 0.5 / FPS:
            path = self._stills.popleft()[1]
            if self._video:
                self._video.grab()
        if path:
            frame = self._video.retrieve()[1] if self._video else cv2.imread(str(path))
            assert frame is not None, f"cannot read {path}"
            self._scale = _WIDTH / frame.shape[1]
            self._frame = cv2.resize(frame, None, fx=self._scale, fy=self._scale)

    def read(self) -> Frame:
        return self._frame.copy()

    def close(self) -> None:
        pass
