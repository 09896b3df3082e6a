"""A few seconds of rendered film, in which six dice are thrown, to try a computer with."""

import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from scorer.box.camera.sources import frames_of
from vision.arrays import Frame
from vision.track import watch_throws

PATH = Path(__file__).with_name("sample.mp4")
FACES, DIE_PX = (1, 2, 3, 4, 5, 6), 72
_NOISE = 4  # grey levels; a picture with none would pass for a frozen one


class Outcome(NamedTuple):
    read_right: bool
    frames_a_second: float


def play_sample() -> Outcome:
    """Only the looking is timed. The first frame is left out, since it pays for starting up."""
    rng, times = np.random.default_rng(0), []

    def timed() -> Iterator[tuple[float, Frame]]:
        for now, frame in frames_of(str(PATH)):
            noisy = cv2.add(frame, rng.integers(0, _NOISE, frame.shape, np.uint8))
            began = time.perf_counter()
            yield now, noisy
            times.append(time.perf_counter() - began)

    throws = [throw.faces for throw in watch_throws(timed(), DIE_PX)]
    return Outcome(throws == [FACES], len(times[1:]) / sum(times[1:]))
