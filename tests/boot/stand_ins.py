"""Runs inside the container: the installed `farkle`, with picamera2, GPIO and spidev stood in.

Each stand-in leads to the `Rig` outside. This must suit the first release too, for the upgrade.
"""

import json
import socket
import sys
import threading
import time
from collections import deque
from contextlib import contextmanager
from dataclasses import asdict, replace
from http.client import HTTPConnection
from types import SimpleNamespace
from xmlrpc.client import ServerProxy, Transport

import cv2
import numpy as np
from clickers import stand_in

from hardware import gpio
from scorer import screens
from scorer.cli.main import main

rig_socket, input_devices = sys.argv.pop(1), sys.argv.pop(1)
drawn = deque(maxlen=4)  # views, each with its image


class ToTheRig(Transport):
    def make_connection(self, host):
        connection = HTTPConnection(host)
        connection.sock = socket.socket(socket.AF_UNIX)
        connection.sock.connect(rig_socket)
        return connection


def connect():
    return ServerProxy("http://rig", ToTheRig(use_builtin_types=True))


class Picamera2:
    """A Camera Module 3, whose picture follows the exposure that it is given."""

    sensor_resolution = (4608, 2592)
    right_light = 20_000  # microseconds times gain

    @staticmethod
    def global_camera_info():
        return [{"Model": "imx708", "Num": 0, "Id": "/base/i2c0"}] if connect().has_camera() else []

    def __init__(self, _position):
        self._rig = connect()
        self._grain = np.random.default_rng(0).integers(0, 3, 1280 * 720 * 3, np.uint8)
        self._metadata = {
            "ExposureTime": 10_000,
            "AnalogueGain": 2.0,
            "ColourGains": (1.5, 1.8),
            "LensPosition": 1.0,
            "ScalerCrop": (0, 0, *self.sensor_resolution),
        }
        self.camera_controls = dict.fromkeys([*self._metadata, "AfMode", "AwbEnable"])
        self.camera_controls |= {"ExposureTime": (26, 66_666, 0), "AnalogueGain": (1.0, 16.0, 0)}

    def set_controls(self, controls):
        self._metadata |= {name: value for name, value in controls.items() if value}

    def autofocus_cycle(self, wait):
        self._metadata["LensPosition"] = 3.3
        return True

    def capture_metadata(self, wait=None):
        return dict(self._metadata)

    @contextmanager
    def captured_request(self, wait):
        frame = cv2.imdecode(np.frombuffer(self._rig.frame(), np.uint8), cv2.IMREAD_COLOR)
        light = self._metadata["ExposureTime"] * self._metadata["AnalogueGain"]
        frame = cv2.convertScaleAbs(frame, alpha=(light / self.right_light) ** (1 / 2.2))
        self._grain = np.roll(self._grain, 1)  # without noise, a still tray is a frozen picture
        frame = cv2.add(frame, self._grain[: frame.size].reshape(frame.shape))
        lores = cv2.cvtColor(cv2.resize(frame, None, fx=0.5, fy=0.5), cv2.COLOR_BGR2YUV_I420)
        arrays = {"main": frame, "lores": lores}
        yield SimpleNamespace(make_array=arrays.get, get_metadata=self.capture_metadata)

    def _ignore(self, *_, **__):
        pass

    create_video_configuration = configure = start = _ignore
    cancel_all_and_flush = stop = close = _ignore


class SpiDev:
    """An ST7789. A view counts as shown only once its very pixels have crossed the bus."""

    def __init__(self):
        self._pixels = bytearray()

    def open(self, port, device):
        pass

    def writebytes(self, data):
        if list(data) == [0x2C]:  # "write memory"
            self._pixels.clear()
            return
        self._pixels += bytes(data)
        for view, image in reversed(drawn):
            whole = len(self._pixels) == image.width * image.height * 3
            if whole and self._pixels in (image.tobytes(), image.rotate(180).tobytes()):
                connect().show(json.dumps(asdict(replace(view, picture=None))))
                return

    writebytes2 = writebytes


def draw_and_remember(view, *arguments, draw=screens.draw):
    image = draw(view, *arguments)
    drawn.append((view, image))
    return image


def follow_the_buttons(pins):
    rig = connect()
    while True:
        for number, seconds in rig.take_presses():
            pins.pin(number).drive_low()
            time.sleep(seconds)
            pins.pin(number).drive_high()
        time.sleep(0.1)


def mock_pins():
    pins = gpio.mock_pins()
    threading.Thread(target=follow_the_buttons, args=[pins], daemon=True).start()
    return pins


sys.modules["picamera2"] = SimpleNamespace(Picamera2=Picamera2)
sys.modules["spidev"] = SimpleNamespace(SpiDev=SpiDev)
stand_in(input_devices)
gpio.real_pins, screens.draw = mock_pins, draw_and_remember
sys.exit(main())
