"""Simulated players against the whole kiosk, through rendered frames."""

from benchmarks.games import simulate
from vision.reader import Reader

raise SystemExit(simulate(10, 2000, Reader()).missed)
