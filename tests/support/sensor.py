"""A modelled sensor and lens behind the mocks of picamera2.

Light becomes grey levels by the real tone curve. Controls take effect three frames late. Automatic
exposure aims the picture's mean at mid-grey, whatever that does to small bright things. Autofocus
needs contrast inside its windows.
"""

from collections import deque

import cv2
import numpy as np

from tests.support.devices import show, specced_picamera2

# The Camera Module 3's tone curves: `rpi.contrast` in libcamera's imx708.json, which a Pi 5 takes
# from pisp/data and earlier boards from vc4/data. Light is in 64ths, and levels are 16-bit.
_LIGHTS = (0, 1, 2, 3, 4, 6, 8, 10, 12, 14, 16, 20, 24, 28, 32, 40, 48, 56, 64)
CURVES = {
    "vc4": (
        *(0, 5040, 9338, 12356, 15312, 20790, 25744, 30035, 33975, 37600, 40642, 45749, 49621),
        *(52698, 54876, 58656, 61183, 63419, 65535),
    ),
    "pisp": (
        *(0, 5033, 9309, 12312, 15225, 20534, 25212, 29167, 32696, 35849, 38445, 42687, 45871),
        *(48441, 50470, 54294, 57824, 61558, 65535),
    ),
}
CROP = (16, 24, 4608, 2592)
_LATE = 3
_WELL_EXPOSED = 25_000  # microseconds at a gain of 1, under a light of 1


class Sensor:
    """Set `scene` to a well-exposed frame, and `light` and `sharp_at` as the room has them."""

    def __init__(self, monkeypatch, scene, motor=True, curve="vc4"):
        self._lights, self._levels = np.divide(_LIGHTS, 64), np.divide(CURVES[curve], 257)
        self.scene, self.light, self.sharp_at = scene, 1.0, 4.0
        self.source, self.can_focus = lambda: self.scene, True
        self.time, self.gain, self.focus_runs = 10_000, 2.0, 0
        _, self.camera, request = specced_picamera2(monkeypatch, motor=motor)
        self.applied = self.camera.applied
        self._queue = deque([{}] * _LATE)
        show(request, self._expose)
        request.get_metadata.side_effect = self._metadata
        self.camera.capture_metadata.side_effect = lambda wait: self._metadata()
        self.camera.autofocus_cycle.side_effect = lambda wait: self._autofocus()

    @property
    def overexposure(self):
        """1 shows the scene as it was given."""
        return self.light * self.time * self.gain / _WELL_EXPOSED

    def light_of(self, level):
        return np.interp(level, self._levels, self._lights)

    def level_of(self, light):
        return np.interp(light, self._lights, self._levels).round().astype(np.uint8)

    def _expose(self):
        self._queue.append(dict(self.applied))
        controls = self._queue.popleft()
        self.scene = scene = self.source()
        if controls.get("ExposureTime"):
            self.time, self.gain = controls["ExposureTime"], controls["AnalogueGain"]
            least, most, _ = self.camera.camera_controls["AnalogueGain"]
            assert least <= self.gain <= most and self.time <= 66_666
        else:
            mean = self.light_of(scene[::8, ::8]).mean()
            wanted = 0.18 / mean * _WELL_EXPOSED / self.light
            self.time = int(min(wanted / 1.12, 60_000))
            self.gain = min(wanted / self.time, 16)
        frame = cv2.LUT(scene, self.level_of(self.light_of(np.arange(256)) * self.overexposure))
        if blur := abs(self.applied.get("LensPosition", self.sharp_at) - self.sharp_at):
            frame = cv2.GaussianBlur(frame, (0, 0), blur)
        return frame

    def _metadata(self):
        return {
            "ExposureTime": self.time,
            "AnalogueGain": self.gain,
            "ColourGains": (1.5, 1.8),
            "ScalerCrop": CROP,
            "LensPosition": self.applied.get("LensPosition"),
        }

    def _autofocus(self):
        self.focus_runs += 1
        height, width = self.scene.shape[:2]
        parts = [self.scene[height // 3 : 2 * height // 3, width // 4 : 3 * width // 4]]
        if self.applied.get("AfMetering") == 1:
            windows = np.array(self.applied["AfWindows"]) - (*CROP[:2], 0, 0)
            windows = (windows / (CROP[2:] * 2) * ((width, height) * 2)).astype(int)
            parts = [self.scene[y : y + down, x : x + across] for x, y, across, down in windows]
        found = self.can_focus and all(part[..., 1].std() > 20 for part in parts)
        self.applied["LensPosition"] = self.sharp_at if found else 0.0
        return found
