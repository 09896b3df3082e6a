import json
import os
import statistics
import time
from collections.abc import Callable
from pathlib import Path

KEEP_IN = "FARKLE_FIGURES"  # names the file to which `python -m benchmarks --keep` has lines added


class Report:
    def __init__(self) -> None:
        self.missed = False

    def line(
        self,
        what: str,
        value: float,
        unit: str = "",
        most: float | None = None,
        least: float | None = None,
    ) -> None:
        limits = {"at most": most, "at least": least}
        wanted = ", ".join(f"{key} {limit:g}" for key, limit in limits.items() if limit is not None)
        missed = bool((most is not None and value > most) or (least is not None and value < least))
        self.missed |= missed
        verdict = wanted and f"{'MISSED' if missed else 'ok'} ({wanted})"
        print(f"{what:<58}{value:>10,.2f} {unit:<4}{verdict}", flush=True)
        if path := os.environ.get(KEEP_IN):
            with open(path, "a", encoding="utf-8") as file:
                print(json.dumps([what.strip(), float(value), unit, wanted, missed]), file=file)


def seconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def median_ms(work: Callable[[], object], times: int = 30) -> float:
    work()
    return 1000 * statistics.median(seconds(work) for _ in range(times))


def megabytes(key: str = "VmRSS") -> float:
    lines = Path("/proc/self/status").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith(key)) / 1024
