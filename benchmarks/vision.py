"""The reader against OpenCV's blob detector, and the cost of watching a still tray."""

import itertools
import statistics
import time
from functools import partial

import cv2
import numpy as np

from benchmarks.report import Report, median_ms
from vision.calibration import Calibration
from vision.reader import Reader
from vision.render.tray import sample_frame
from vision.watcher import Watcher

report, reader, rng = Report(), Reader(), np.random.default_rng(0)
frames = [sample_frame(rng.integers(1, 7, 6).tolist(), rng) for _ in range(8)]
blobs = cv2.SimpleBlobDetector.create()
pairs = [
    (median_ms(partial(reader.read, frame, 70)), median_ms(partial(blobs.detect, frame)))
    for frame in frames
]
ours, theirs = (statistics.mean(times) for times in zip(*pairs, strict=True))
print(f"OpenCV {cv2.__version__}, one core, rendered 1280x720 frames with six 70 px dice")
report.line("reader", ours, "ms")
report.line("SimpleBlobDetector", theirs, "ms")
report.line("reader / SimpleBlobDetector", ours / theirs, "x", 2)
large = np.tile(frames[0], (2, 2, 1))
report.line(
    "four times the pixels and dice",
    median_ms(partial(reader.read, large, 70), 15) / median_ms(partial(reader.read, frames[0], 70)),
    "x",
    4.4,
)

noisy = [
    np.clip(frames[0] + rng.normal(0, 3, frames[0].shape), 0, 255).astype(np.uint8)
    for _ in range(5)
]
watcher, clock = Watcher(reader, Calibration(70)), itertools.count()
for frame in noisy * 4:
    watcher.see(frame, next(clock) / 15)
began = time.process_time()
for frame in noisy * 90:
    watcher.see(frame, next(clock) / 15)
report.line(
    "watching a still tray at 15 frames a second", (time.process_time() - began) / 30 * 100, "%", 3
)
raise SystemExit(report.missed)
