"""What a frame of play costs

Rendered play on every look goes through the tracker and the scorekeeper, as in `farkle replay`, on
one core. OpenCV's `SimpleBlobDetector` is timed on the same frames: those that a recording would
keep. Times are CPU times, and leave out decoding and start-up.
"""

import statistics
import time
from collections import deque

import cv2

from benchmarks.report import Report, megabytes
from scorer.box.replay import Replay
from scorer.box.scorekeeper import Scorekeeper
from scorer.core.history import History
from scorer.core.rules import Rules
from scorer.formats.codec import Saved
from scorer.lab.camera import FilmCamera
from scorer.lab.play import Play
from scorer.store.recordings.recording import Press
from vision.lab.render.looks import LOOKS
from vision.read.reader import Reader
from vision.track import Tracker

DIE_PX = 48
FPS = 15
_SCORE = 1150  # of the two rolls


def two_rolls(seed: int, brisk: bool) -> Play:
    play = Play(seed, brisk=brisk)
    play.throw("111234")
    play.slide("111")
    play.lift("234")
    play.throw("156")
    play.wait(1)
    play.press("bank")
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
        tracker = Tracker(reader, camera.calibration)
        keeper = Scorekeeper(Saved(History.begin(("Ann", "Ben"), Rules(entry=0))), ())
        replay, cues = Replay(keeper, tracker), play.take()
        presses = deque(cue for cue in cues if isinstance(cue, Press))
        for count, (now, frame) in enumerate(camera.frames(cues)):
            while presses and presses[0].t < now:
                replay.press(presses.popleft())
            was_busy, began = tracker.busy, time.process_time()
            replay.show(frame, now)
            tracked = time.process_time()
            if not count:
                continue
            if was_busy or tracker.busy:
                blobs.detect(frame)
                detecting.append(time.process_time() - tracked)
                playing.append(tracked - began)
            else:
                still.append(tracked - began)
        missed += keeper.referee.history.state.players[0].score != _SCORE
    width, height = camera.size
    print(f"OpenCV {cv2.__version__}, CPU time, rendered {width}x{height} play, {DIE_PX} px dice")
    ours, theirs = 1000 * statistics.mean(playing), 1000 * statistics.mean(detecting)
    report.line("turns not scored as played", missed, "", 0)
    report.line(f"replay, mean of the {len(playing)} frames with movement", ours, "ms")
    report.line("SimpleBlobDetector on those frames", theirs, "ms")
    report.line("replay / SimpleBlobDetector", ours / theirs, "x", 0.55)
    report.line("dearest frame", 1000 * max(playing), "ms")
    share = 100 * FPS * statistics.mean(still)
    report.line(f"still tray at {FPS} frames a second, share of a core", share, "%", 1)
    report.line("peak memory, with the renderer", megabytes("VmHWM"), "MB", 200)
    return report


if __name__ == "__main__":
    cv2.setNumThreads(1)
    raise SystemExit(main().missed)
