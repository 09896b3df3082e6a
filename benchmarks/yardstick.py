"""How many times slower than this computer each Raspberry Pi is.

Most of the box's time goes on small convolutional networks, so the yardstick is one: SqueezeNet 1.1
under ncnn, on one core. Its times on the Pis are published, and it is timed here in the same way.
"""

import statistics
import time
from collections.abc import Iterator

import ncnn
import numpy as np

# Milliseconds, from benchmark/README.md in github.com/Tencent/ncnn.
PUBLISHED = {"Zero 2 W": 240.8, "Pi 4": 74.0}
# By one core's 7-Zip MIPS, from Results.md in github.com/ThomasKaiser/sbc-bench. This is cautious,
# since a Pi 5 gains more over a Pi 4 in arithmetic than in 7-Zip.
PUBLISHED["Pi 5"] = PUBLISHED["Pi 4"] * 1769 / 3196
_SIZE = 227
_FIRES = (16, 16, 32, 32, 48, 48, 64, 64)  # channels after each module's squeeze
_RECENT = 7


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
        self.times: list[float] = []  # milliseconds
        for _ in range(_RECENT):
            self.measure()

    def measure(self) -> None:
        began = time.process_time()
        with self._network.create_extractor() as run:
            run.input("image", ncnn.Mat(self._image))
            failed, _ = run.extract("classes")
        assert not failed
        self.times.append(1000 * (time.process_time() - began))

    def slowdown(self, board_ms: float) -> float:
        return board_ms / statistics.median(self.times[-_RECENT:])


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
