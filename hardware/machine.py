"""What kind of computer this is."""

from pathlib import Path

_MODEL = Path("/proc/device-tree/model")


def is_pi() -> bool:
    return _MODEL.exists() and b"Raspberry Pi" in _MODEL.read_bytes()
