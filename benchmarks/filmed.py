"""Simulated players against the reader, the tracker and the referee, through rendered frames."""

import cv2

from benchmarks.games import main
from vision.read.reader import Reader

if __name__ == "__main__":
    cv2.setNumThreads(1)
    raise SystemExit(main(25, 2000, Reader()))
