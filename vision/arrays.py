"""Array aliases, loose enough for both NumPy 1.24 and OpenCV's stubs."""

from typing import Any

from numpy.random import Generator
from numpy.typing import NDArray

Array = NDArray[Any]
Frame = NDArray[Any]  # height x width x 3, 8-bit, BGR
Random = Generator
