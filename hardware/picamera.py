"""Raspberry Pi camera modules, through picamera2."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

from hardware.protocols import Frame, HardwareError

FPS = 15
TIMEOUT = 2.0  # seconds; without one a lost sensor blocks for ever
_WIDTH = 1280
# Left to choose, libcamera takes a cropped mode for a frame this small.
_FULL_FIELD = {
    "imx219": ((1640, 1232), 10),
    "imx708": ((2304, 1296), 10),
    "imx477": ((2028, 1520), 12),
}
_USUAL_FOCUS = 4.0  # dioptres: 25 cm
_SETTLE_FRAMES = 20
_RELOCK_FRAMES = 3 * FPS  # longer than a hand stays in view
_RELOCK_RATIO = 1.5
_log = logging.getLogger(__name__)


class PiCamera:
    """Exposure is locked once settled, so that a hand does not change how the dice look."""

    def __init__(self, mains_hz: int = 50) -> None:
        self._flicker_us = round(1e6 / (2 * mains_hz)) if mains_hz else 0
        self._camera: Any = None
        self._frames = 0  # spent settling, or since the light changed
        self._locked_at: float | None = None  # brightness
        try:
            with _failing("cannot start"):
                self._start()
        except HardwareError:
            self.close()
            raise

    def read(self) -> Frame:
        with _failing("stopped"), self._camera.captured_request(wait=TIMEOUT) as request:
            frame: Frame = request.make_array("main")  # "RGB888" is BGR in memory
            self._mind_exposure(frame, request.get_metadata())
        return frame

    def focus(self, dioptres: float | None) -> float | None:
        if "LensPosition" not in self._camera.camera_controls:
            return None
        with _failing("cannot focus"):
            if dioptres is None:
                dioptres = _USUAL_FOCUS
                if self._camera.autofocus_cycle(wait=5 * TIMEOUT):
                    dioptres = float(self._camera.capture_metadata(wait=TIMEOUT)["LensPosition"])
            self._set(AfMode=0, LensPosition=dioptres)
        return dioptres

    def close(self) -> None:
        camera, self._camera = self._camera, None
        if camera is None:
            return
        # After a time-out, stop() hangs unless the waiting jobs are cancelled first.
        for step in (camera.cancel_all_and_flush, camera.stop, camera.close):
            try:
                step()
            except Exception as error:
                _log.warning("while closing the camera: %s", error)

    def _start(self) -> None:
        try:
            from picamera2 import Picamera2
        except (ImportError, ValueError) as error:  # ValueError: built for another NumPy
            raise HardwareError(
                f"cannot load picamera2 ({error}); run the installer again"
            ) from None
        modules = [c for c in Picamera2.global_camera_info() if "usb" not in c.get("Id", "")]
        if not modules:
            raise HardwareError("no camera found; switch off, and reseat its ribbon cable")
        self._camera = camera = Picamera2(modules[0].get("Num", 0))
        whole_sensor = (tuple(camera.sensor_resolution), 10)
        size, depth = _FULL_FIELD.get(modules[0]["Model"].split("_")[0], whole_sensor)
        configuration = camera.create_video_configuration(
            main={"size": (_WIDTH, _WIDTH * size[1] // size[0] // 8 * 8), "format": "RGB888"},
            sensor={"output_size": size, "bit_depth": depth},
            controls={"FrameDurationLimits": (10**6 // FPS,) * 2},
            buffer_count=3,
            queue=False,
        )
        camera.configure(configuration)
        self._set(AeConstraintMode=1)  # spare the highlights: white dice on dark felt
        if self._flicker_us:
            self._set(AeFlickerMode=1, AeFlickerPeriod=self._flicker_us)
        self.focus(_USUAL_FOCUS)
        camera.start()

    def _mind_exposure(self, frame: Frame, metadata: dict[str, Any]) -> None:
        brightness = float(np.median(frame[::24, ::24, 1])) + 4
        if self._locked_at is None:
            self._frames += 1
            if self._frames >= _SETTLE_FRAMES:
                self._lock(metadata)
                self._locked_at, self._frames = brightness, 0
            return
        changed = not 1 / _RELOCK_RATIO < brightness / self._locked_at < _RELOCK_RATIO
        self._frames = self._frames + 1 if changed else 0
        if self._frames >= _RELOCK_FRAMES:
            self._set(ExposureTime=0, AnalogueGain=0, AwbEnable=True)  # 0 means automatic
            self._locked_at, self._frames = None, 0

    def _lock(self, metadata: dict[str, Any]) -> None:
        settled = exposure = metadata["ExposureTime"]
        if self._flicker_us and settled >= 0.98 * self._flicker_us:
            exposure = int(settled / self._flicker_us + 0.02) * self._flicker_us
        self._set(ExposureTime=exposure, AnalogueGain=metadata["AnalogueGain"] * settled / exposure)
        if "ColourGains" in metadata:
            self._set(AwbEnable=False, ColourGains=metadata["ColourGains"])

    def _set(self, **controls: object) -> None:
        """picamera2 raises on a control that this camera does not advertise."""
        known = self._camera.camera_controls
        self._camera.set_controls(
            {name: value for name, value in controls.items() if name in known}
        )


@contextmanager
def _failing(what: str) -> Iterator[None]:
    try:
        yield
    except HardwareError:
        raise
    except Exception as error:  # picamera2 raises several built-in kinds, varying by version
        raise HardwareError(f"the camera {what} ({str(error) or 'timed out'})") from None
