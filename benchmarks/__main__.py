import os
import subprocess
import sys

USUAL = ("vision", "tracker", "box", "evening", "coach", "sheets")
LONG = ("lag", "rendered", "games", "spoiled", "filmed", "kills", "flips", "lamp", "opponent")

# Each runs in a process of its own, so that one's memory is not counted against another.
names = sys.argv[1:] or USUAL
if unknown := set(names) - {*USUAL, *LONG}:
    sys.exit(f"unknown benchmark {', '.join(unknown)}; valid: {', '.join(USUAL + LONG)}")
one_core = os.environ | {"OPENBLAS_NUM_THREADS": "1", "OPENCV_FOR_THREADS_NUM": "1"}
runs = [subprocess.run([sys.executable, "-m", f"benchmarks.{n}"], env=one_core) for n in names]
sys.exit(any(run.returncode for run in runs))
