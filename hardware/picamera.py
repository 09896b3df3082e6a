"""Raspberry Pi camera modules, through picamera2."""

import logging
import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import cv2
import numpy as np

from hardware import exposure
from hardware.protocols import FPS, Box, Frame, HardwareError, NoFocus

TIMEOUT = 2.0  # seconds; without one a lost sensor blocks for ever
_WIDTH = 1280
# Left to choose, libcamera takes a cropped mode for a frame this small.
_FULL_FIELD = {
    "imx219": ((1640, 1232), 10),
    "imx708": ((2304, 1296), 10),
    "imx477": ((2028, 1520), 12),
}
_USUAL_FOCUS = 4.0  # dioptres: 25 cm
_MOST_FOCUS_WINDOWS = 10  # libcamera's limit
_SETTLE_FRAMES = 20
_METERING_FRAMES = 3 * FPS
_SHORT_EXPOSURE = 10_000  # microseconds; longer ones smear a tumbling die
_LONGEST_EXPOSURE = 60_000
_QUIET_GAIN = 4.0  # beyond this, noise is worse than smear
# From Y, U, V and 1 to blue, green and red, in the Rec. 709 that picamera2 takes for such video.
_TO_BGR = np.array(
    [[1.164, 2.112, 0, -289.0], [1.164, -0.213, -0.533, 76.9], [1.164, 0, 1.793, -248.1]]
)
_log = logging.getLogger(__name__)


class PiCamera:
    """A camera on the ribbon cable. Its focus, exposure and colour are held still for play.

    libcamera makes the first guess at the exposure, and `exposure.Meter` then takes over.
    """

    def __init__(self, mains_hz: int = 50) -> None:
        self._flicker_us = round(1e6 / (2 * mains_hz)) if mains_hz else 0
        self._camera: Any = None
        self._meter = exposure.Meter((0, 0, 1, 1), None)
        self._automatic = True
        self._settling = _SETTLE_FRAMES  # frames until the colour is held
        self._focus = _USUAL_FOCUS
        try:
            with _failing("cannot start"):
                self._start()
        except HardwareError:
            self.close()
            raise

    def read(self) -> Frame:
        with _failing("stopped"):
            frame, metadata = self._capture()
            self._mind_the_light(frame, metadata)
        return frame

    def read_with_small(self) -> tuple[Frame, Frame]:
        """And the same picture at half its width and height, which the Pi's hardware makes."""
        with _failing("stopped"):
            with self._camera.captured_request(wait=TIMEOUT) as request:
                frame, planes = request.make_array("main"), request.make_array("lores")
                metadata = request.get_metadata()
            self._mind_the_light(frame, metadata)
        return frame, _from_yuv420(planes, frame.shape[1] // 2)

    def hold(self, tray: Box, focus: float | None, floor_level: float | None) -> None:
        self._meter = exposure.Meter(tray, floor_level)
        with _failing("cannot focus"):
            self._hold_focus(_USUAL_FOCUS if focus is None else focus)

    def meter(self, tray: Box, dice: Sequence[Box]) -> float:
        with _failing("stopped"):
            factor = None
            for _ in range(_METERING_FRAMES):
                frame, metadata = self._capture()
                factor = exposure.correction_for_dice(frame, dice)
                self._expose(metadata, factor or 1)
                if factor is None:
                    break
        # If the light is too poor to get there, this is still the level to aim for.
        level = exposure.level_after(exposure.floor_level(frame, tray), factor or 1)
        level = min(max(level, 1), exposure.DICE_LEVEL)
        self._meter = exposure.Meter(tray, level)
        return level

    def find_focus(self, dice: Sequence[Box]) -> float | None:
        camera = self._camera
        if "LensPosition" not in camera.camera_controls:
            return None
        with _failing("cannot focus"):
            # Left alone, libcamera judges only the middle of the view, which may be plain felt.
            crop = camera.capture_metadata(wait=TIMEOUT)["ScalerCrop"]
            windows = [_on_sensor(die, crop) for die in dice[:_MOST_FOCUS_WINDOWS]]
            self._set(AfMetering=1, AfWindows=windows)
            found = camera.autofocus_cycle(wait=4 * TIMEOUT)
            position = float(camera.capture_metadata(wait=TIMEOUT)["LensPosition"])
            self._hold_focus(position if found else self._focus)
        if not found:
            raise NoFocus("the camera could not focus")
        return position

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
        listed = enumerate(Picamera2.global_camera_info())
        modules = [(n, info["Model"]) for n, info in listed if "/usb" not in info["Id"]]
        if not modules:
            raise HardwareError("no camera found; switch off, and reseat its ribbon cable")
        position, model = modules[0]
        self._camera = camera = Picamera2(position)  # in that list, which is not the "Num"
        whole_sensor = (tuple(camera.sensor_resolution), 10)
        size, depth = _FULL_FIELD.get(model.split("_")[0], whole_sensor)
        height = _WIDTH * size[1] // size[0] // 8 * 8
        configuration = camera.create_video_configuration(
            main={"size": (_WIDTH, height), "format": "RGB888"},
            lores={"size": (_WIDTH // 2, height // 2), "format": "YUV420"},  # RGB needs a Pi 5
            sensor={"output_size": size, "bit_depth": depth},
            controls={"FrameDurationLimits": (10**6 // FPS,) * 2},
            buffer_count=3,
            queue=False,
        )
        camera.configure(configuration)
        self._set(AeConstraintMode=1)  # spare the highlights
        if self._flicker_us:
            self._set(AeFlickerMode=1, AeFlickerPeriod=self._flicker_us)
        self._hold_focus(_USUAL_FOCUS)
        camera.start()

    def _capture(self) -> tuple[Frame, dict[str, Any]]:
        with self._camera.captured_request(wait=TIMEOUT) as request:
            return request.make_array("main"), request.get_metadata()  # "RGB888" is BGR in memory

    def _mind_the_light(self, frame: Frame, metadata: dict[str, Any]) -> None:
        if not self._automatic and (factor := self._meter.correction(frame)):
            self._expose(metadata, factor)
            if not self._settling:
                self._set(AwbEnable=True)  # another lamp has another colour
            self._settling = _SETTLE_FRAMES
        elif self._settling:
            self._settling -= 1
            if not self._settling and self._automatic:
                self._expose(metadata, 1)
            if not self._settling and "ColourGains" in metadata:
                self._set(AwbEnable=False, ColourGains=metadata["ColourGains"])

    def _expose(self, metadata: dict[str, Any], factor: float) -> None:
        """Whole periods of the mains' flicker where the light allows, and as few as will do."""
        controls = self._camera.camera_controls
        least_gain, most_gain, _ = controls["AnalogueGain"]
        light = metadata["ExposureTime"] * metadata["AnalogueGain"] * factor
        period = self._flicker_us or _SHORT_EXPOSURE
        if light < period * least_gain:
            time = max(round(light / least_gain), controls["ExposureTime"][0], 1)
        else:
            periods = math.ceil(light / (period * _QUIET_GAIN))
            time = period * min(periods, _LONGEST_EXPOSURE // period)
        self._set(ExposureTime=time, AnalogueGain=min(max(light / time, least_gain), most_gain))
        self._automatic = False

    def _hold_focus(self, dioptres: float) -> None:
        self._set(AfMode=0, LensPosition=dioptres)
        self._focus = dioptres

    def _set(self, **controls: object) -> None:
        """picamera2 raises on a control that this camera does not advertise."""
        known = self._camera.camera_controls
        self._camera.set_controls(
            {name: value for name, value in controls.items() if name in known}
        )


def _from_yuv420(planes: Frame, width: int) -> Frame:
    """The three planes lie one under another, and their rows may be padded."""
    height, stride = planes.shape[0] * 2 // 3, planes.shape[1]
    halves = planes[height:].reshape(2, height // 2, stride // 2)
    colours = [cv2.resize(half, (stride, height)) for half in halves]
    return cv2.transform(cv2.merge([planes[:height], *colours])[:, :width], _TO_BGR)


def _on_sensor(box: Box, crop: tuple[int, int, int, int]) -> tuple[int, int, int, int]:
    """Left, top, width and height in the sensor's pixels, of which the frame shows `crop`."""
    (left, top, right, bottom), (x, y, width, height) = box, crop
    across, down = round((right - left) * width), round((bottom - top) * height)
    return x + round(left * width), y + round(top * height), across, down


@contextmanager
def _failing(what: str) -> Iterator[None]:
    try:
        yield
    except HardwareError:
        raise
    except Exception as error:  # picamera2 raises several built-in kinds, varying by version
        raise HardwareError(f"the camera {what} ({str(error) or 'timed out'})") from None
