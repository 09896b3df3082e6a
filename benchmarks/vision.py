"""The reader's speed.

Processor time on one core for 1280x720 pictures with dice of about 70 pixels, against OpenCV's
`SimpleBlobDetector`. A patterned floor or dice of mixed sizes take longer.
"""

import os
import statistics
import time
from collections.abc import Callable
from functools import partial

import cv2
import numpy as np

from benchmarks.photos import VARIABLE, labelled
from benchmarks.report import Report
from vision.arrays import Frame
from vision.lab.render.tray import sample_frame
from vision.read.reader import Reader

AUTO_YAHTZEE = "seanwieser"


def cpu_ms(work: Callable[[], object]) -> float:
    times = []
    for _ in range(7):
        began = time.process_time()
        work()
        times.append(time.process_time() - began)
    return 1000 * statistics.median(times)


def compare(title: str, pictures: list[tuple[Frame, float]]) -> None:
    blobs = cv2.SimpleBlobDetector.create()
    times = [
        (
            cpu_ms(partial(reader.read, image, die_px)),
            cpu_ms(partial(blobs.detect, image)),
            cpu_ms(partial(reader.find_scale, image)),
        )
        for image, die_px in pictures
    ]
    ours, theirs, searching = map(statistics.mean, zip(*times, strict=True))
    report.line(f"{title}: reader", ours, "ms")
    report.line(f"{title}: blob detector", theirs, "ms")
    report.line(f"{title}: reader / blob detector", ours / theirs, "x", 1)
    report.line(f"{title}: finding the scale / reading", searching / ours, "x", 3)


if __name__ == "__main__":
    cv2.setNumThreads(1)
    report, reader, rng = Report(), Reader(), np.random.default_rng(0)
    frames = [sample_frame(rng.integers(1, 7, 6).tolist(), rng) for _ in range(8)]
    compare("six rendered dice", [(frame, 70) for frame in frames])
    large, usual = (
        cpu_ms(partial(reader.read, f, 70)) for f in (np.tile(frames[0], (2, 2, 1)), frames[0])
    )
    report.line("four times the pixels and dice", large / usual, "x", 4.4)
    if os.environ.get(VARIABLE):
        photos = [photo for photo in labelled("plain") if photo.source == AUTO_YAHTZEE]
        compare("photos of five dice", [(photo.image(), photo.die_px) for photo in photos])
    else:
        print(f"Not timed on real photos: {VARIABLE} is not set")
    raise SystemExit(report.missed)
