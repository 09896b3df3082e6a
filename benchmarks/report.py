import statistics
import time
from collections.abc import Callable
from pathlib import Path


class Report:
    def __init__(self) -> None:
        self.missed = False

    def line(self, what: str, value: float, unit: str = "", most: float | None = None) -> None:
        verdict = (
            "" if most is None else f"{'ok' if value <= most else 'MISSED'} (at most {most:g})"
        )
        self.missed |= bool(most is not None and value > most)
        print(f"{what:<58}{value:>10,.2f} {unit:<4}{verdict}", flush=True)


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
