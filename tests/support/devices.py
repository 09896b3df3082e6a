"""Stand-ins that keep the real libraries in the loop."""

import importlib
import sys
import time
from functools import cache
from unittest import mock

import cv2
import numpy as np
from PIL import Image

from hardware.protocols import HardwareError

_PI_ONLY = [
    "libcamera",
    "prctl",
    "piexif",
    "simplejpeg",
    "pykms",
    "kms",
    "av",
    "pidng",
    "pidng.core",
    "pidng.camdefs",
    "OpenEXR",
    "Imath",
    "libarchive",
    "jsonschema",
]


@cache
def _real_picamera2():
    with mock.patch.dict(sys.modules, {name: mock.MagicMock() for name in _PI_ONLY}):
        return importlib.import_module("picamera2")


def as_lores(frame, padding=0):
    """As picamera2 gives it: half the size, in the planes of Rec. 709's YUV420."""
    height, width = frame.shape[0] // 2, frame.shape[1] // 2
    small = np.pad(cv2.resize(frame, (width, height)), ((0, 0), (0, padding), (0, 0)), "edge") / 255
    luma = small @ (0.0722, 0.7152, 0.2126)
    blue, red = (small[..., 0] - luma) / 1.8556, (small[..., 2] - luma) / 1.5748
    planes = [16 + 219 * luma, *(128 + 224 * colour[::2, ::2] for colour in (blue, red))]
    return np.concatenate(planes, axis=None).round().astype(np.uint8).reshape(height * 3 // 2, -1)


def show(request, next_frame):
    """Has a request of picamera2's give these frames, on both of its streams."""
    shown = mock.Mock()

    def make_array(stream):
        if stream == "main":
            shown.frame = next_frame()
        return shown.frame if stream == "main" else as_lores(shown.frame)

    request.make_array.side_effect = make_array


def specced_picamera2(monkeypatch, model="imx708_wide", motor=True):
    """The real package's classes as mocks, which refuse calls that the real ones would."""
    package = _real_picamera2()
    kind = mock.create_autospec(package.Picamera2)
    kind.global_camera_info.return_value = [{"Model": model, "Num": 0, "Id": "/base/i2c0"}]
    camera, request = (
        kind.return_value,
        mock.create_autospec(package.CompletedRequest, instance=True),
    )
    known = [
        "AwbEnable",
        "ColourGains",
        "AeFlickerMode",
        "AeFlickerPeriod",
    ]
    if motor:
        known += ["AfMode", "AfMetering", "AfWindows", "LensPosition"]
    limits = {"ExposureTime": (26, 66_000, 20_000), "AnalogueGain": (1.12, 16.0, 1.0)}
    camera.camera_controls = dict.fromkeys(known) | limits
    camera.sensor_resolution, camera.applied = (2592, 1944), {}

    def set_controls(controls):
        if set(controls) - set(camera.camera_controls):
            raise RuntimeError("Control is not advertised by libcamera")
        camera.applied.update(controls)

    camera.set_controls.side_effect = set_controls
    camera.captured_request.return_value = mock.MagicMock(
        **{"__enter__.return_value": request, "__exit__.return_value": False}
    )
    show(request, lambda: np.full((72, 128, 3), 100, np.uint8))
    request.get_metadata.return_value = {
        "ExposureTime": 25_000,
        "AnalogueGain": 2.0,
        "ColourGains": (1.5, 1.8),
    }
    monkeypatch.setitem(sys.modules, "picamera2", mock.Mock(Picamera2=kind))
    return kind, camera, request


class SpiBus:
    """spidev, with an ST7789 behind it."""

    def __init__(self, dc):
        self.dc, self.broken, self.written, self._command = dc, False, {}, None

    def open(self, port, device):
        self.opened = port, device

    def writebytes(self, data):
        if self.broken:
            raise OSError("Input/output error")
        assert len(data) <= 4096
        if self.dc.state:
            self.written[self._command] += bytes(data)
        else:
            self._command, self.written[data[0]] = data[0], b""

    writebytes2 = writebytes

    def image(self, size):
        return Image.frombytes("RGB", size, self.written[0x2C])


class I2cBus:
    """smbus, with an OLED behind it."""

    def __init__(self):
        self.data, self.commands = [], []

    def write_i2c_block_data(self, address, mode, data):
        assert address == 0x3C
        (self.data if mode == 0x40 else self.commands).extend(data)

    def image(self):
        pages = np.array(self.data[-1024:], np.uint8).reshape(8, 1, 128)
        return Image.fromarray(np.unpackbits(pages, axis=1, bitorder="little").reshape(64, 128) > 0)


class ScriptedCamera:
    """Shows `frame`. None is an unplugged camera, and `hung` one that hangs."""

    def __init__(self, frame):
        self.frame, self.hung = frame, False

    def read(self):
        time.sleep(0.03)
        while self.hung:
            time.sleep(0.02)
        if self.frame is None:
            raise HardwareError("unplugged")
        return self.frame

    def close(self):
        pass


def until(condition, seconds=30):
    """The limit only stops a failing test from hanging."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)
    return result
