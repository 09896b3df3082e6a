"""What the tracker costs on one core, against OpenCV's blob detector on the same frames."""

import statistics
import time

import cv2

from benchmarks.report import Report, megabytes
from scorer.lab.camera import FilmCamera
from scorer.lab.play import Play
from vision.infer.reports import Thrown
from vision.lab.render.looks import LOOKS
from vision.read.reader import Reader
from vision.track import Tracker

DIE_PX = 48
FPS = 15


def two_rolls(seed: int, brisk: bool) -> Play:
    play = Play(seed, brisk=brisk)
    play.throw("111234")
    play.slide("111")
    play.lift("234")
    play.throw("155")
    play.lift()
    play.wait(4)
    return play


def main() -> Report:
    report, reader, blobs = Report(), Reader(), cv2.SimpleBlobDetector.create()
    playing: list[float] = []
    detecting: list[float] = []
    still: list[float] = []
    missed = 0
    for seed, look in enumerate(LOOKS.values()):
        play, camera = (
            two_rolls(seed, brisk=seed % 2 == 1),
            FilmCamera(look, DIE_PX, fps=FPS, table=3),
        )
        tracker, caught = Tracker(reader, camera.calibration), 0
        for now, frame in camera.frames(play.take()):
            was_busy, began = tracker.busy, time.process_time()
            caught += sum(isinstance(each, Thrown) for each in tracker.see(frame, now))
            tracked = time.process_time()
            if was_busy or tracker.busy:
                blobs.detect(frame)
                detecting.append(time.process_time() - tracked)
                playing.append(tracked - began)
            else:
                still.append(tracked - began)
        missed += abs(len(play.throws) - caught)
    width, height = camera.size
    print(f"OpenCV {cv2.__version__}, CPU time, rendered {width}x{height} play, {DIE_PX} px dice")
    ours, theirs = 1000 * statistics.mean(playing), 1000 * statistics.mean(detecting)
    report.line("throws missed or invented", missed, "", 0)
    report.line(f"tracker, mean of the {len(playing)} frames with movement", ours, "ms")
    report.line("SimpleBlobDetector on those frames", theirs, "ms")
    report.line("tracker / SimpleBlobDetector", ours / theirs, "x", 1)
    report.line("tracker, dearest frame", 1000 * max(playing), "ms")
    share = 100 * FPS * statistics.mean(still)
    report.line(f"still tray at {FPS} frames a second, share of a core", share, "%", 3)
    report.line("peak memory, with the renderer", megabytes("VmHWM"), "MB", 200)
    return report


if __name__ == "__main__":
    cv2.setNumThreads(1)
    raise SystemExit(main().missed)
