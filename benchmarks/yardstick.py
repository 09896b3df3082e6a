"""How many times slower than this computer each Raspberry Pi is.

A frame's time goes on three kinds of work: small networks, passes of OpenCV and NumPy over arrays,
and plain Python. For each there is a job with published times on a Pi 4, which is timed here too.
No published time was found for OpenCV's filters or for NumPy, so copying memory stands in for them.
"""

import math
import statistics
import time
from collections.abc import Callable, Iterator

import ncnn
import numpy as np

_COPIED = 64  # MB, which no cache holds
_SIZE = 227
_FIRES = (16, 16, 32, 32, 48, 48, 64, 64)  # channels after each module's squeeze
_RECENT = 5

# Milliseconds on one core.
_PI_4 = {
    "networks": 74.0,  # SqueezeNet 1.1: benchmark/README.md in github.com/Tencent/ncnn
    "arrays": 1000 * _COPIED / 2550,  # memcpy: Results.md in github.com/ThomasKaiser/sbc-bench
    # Primes below 100,000 by trial division: the post "simplebench" at salwan.github.io. That was
    # Python 2.7, which is slower than ours, so this errs on the slow side.
    "Python": 4300.0,
}
# Where a board has no time of its own, it is scaled by its 7-Zip MIPS from sbc-bench.
PUBLISHED = {
    "Zero 2 W": {
        "networks": 240.8,
        "arrays": 1000 * _COPIED / 1300,
        "Python": _PI_4["Python"] * 5750 / 3030,
    },
    "Pi 4": _PI_4,
    "Pi 5": {kind: ms * 1769 / 3196 for kind, ms in _PI_4.items()},
}
_SHARES = {"networks": 0.35, "arrays": 0.35, "Python": 0.3}  # of a frame of play, at a guess


class Yardstick:
    """Call `measure` often: on a shared machine the speed of a core comes and goes."""

    def __init__(self) -> None:
        layers = list(_layers())
        blobs = sum(int(layer.split()[3]) for layer in layers)
        self._network = ncnn.Net()
        self._network.opt.num_threads = 1
        self._network.load_param_mem("\n".join(["7767517", f"{len(layers)} {blobs}", *layers]))
        self._network.load_model(ncnn.DataReaderFromEmpty())
        self._image = np.full((3, _SIZE, _SIZE), 0.01, np.float32)
        self._memory = np.ones((2, _COPIED * 10**6), np.uint8)
        self._times: dict[str, list[float]] = {kind: [] for kind in _SHARES}
        for _ in range(_RECENT):
            self.measure()

    def measure(self) -> None:
        self._times["networks"].append(_milliseconds(self._classify))
        self._times["arrays"].append(_milliseconds(lambda: np.copyto(*self._memory)))
        self._times["Python"].append(_milliseconds(_count_primes))

    def slowdowns(self, board: str) -> dict[str, float]:
        """By each kind of work. How far they differ shows how uncertain their mean is."""
        here = {kind: statistics.median(ms[-_RECENT:]) for kind, ms in self._times.items()}
        return {kind: PUBLISHED[board][kind] / here[kind] for kind in here}

    def slowdown(self, board: str) -> float:
        return sum(_SHARES[kind] * times for kind, times in self.slowdowns(board).items())

    def _classify(self) -> None:
        with self._network.create_extractor() as run:
            run.input("image", ncnn.Mat(self._image))
            failed, _ = run.extract("classes")
        assert not failed


def _milliseconds(work: Callable[[], object]) -> float:
    began = time.process_time()
    work()
    return 1000 * (time.process_time() - began)


def _count_primes() -> int:
    """In floating point, as the published job divides."""
    count = 0
    for number in range(2, 100_000):
        for divisor in range(2, math.isqrt(number) + 1):
            if (quotient := number / float(divisor)) == int(quotient):
                break
        else:
            count += 1
    return count


def _layers() -> Iterator[str]:
    """In ncnn's text format: kind, name, numbers of inputs and outputs, their names, options."""

    def convolve(source: str, name: str, into: int, out: int, size: int, more: str = "") -> str:
        options = f"0={out} 1={size} 5=1 6={into * out * size**2} 9=1 {more}"
        return f"Convolution {name} 1 1 {source} {name} {options}"

    yield "Input image 0 1 image"
    yield convolve("image", "stem", 3, 64, 3, "3=2")
    last, channels = "stem", 64
    for n, squeezed in enumerate(_FIRES):
        if n in (0, 2, 4):
            yield f"Pooling pool{n} 1 1 {last} pool{n} 1=3 2=2"
            last = f"pool{n}"
        yield convolve(last, f"squeeze{n}", channels, squeezed, 1)
        yield f"Split split{n} 1 2 squeeze{n} left{n} right{n}"
        yield convolve(f"left{n}", f"narrow{n}", squeezed, 4 * squeezed, 1)
        yield convolve(f"right{n}", f"wide{n}", squeezed, 4 * squeezed, 3, "4=1")
        yield f"Concat fire{n} 2 1 narrow{n} wide{n} fire{n}"
        last, channels = f"fire{n}", 8 * squeezed
    yield convolve(last, "scores", channels, 1000, 1, "4=1")
    yield "Pooling classes 1 1 scores classes 0=1 4=1"
