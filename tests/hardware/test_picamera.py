"""The Pi camera's driver, against mocks specified from picamera2 and a modelled sensor."""

import cv2
import numpy as np
import pytest

from hardware.picamera import PiCamera
from hardware.protocols import FPS, HardwareError, NoFocus
from tests.support.devices import specced_picamera2
from tests.support.sensor import CURVES, Sensor
from vision.calibrate.calibration import WHOLE

FLOORS = {"black felt": 24, "green felt": (60, 95, 25), "wood": (90, 130, 180), "white": 235}
DICE = [(left, 0.8, left + 0.075, 0.93) for left in (0.1, 0.4, 0.8)]


@pytest.mark.parametrize(
    ("model", "sensor", "depth", "size"),
    [
        ("imx219", (1640, 1232), 10, (1280, 960)),
        ("imx708", (2304, 1296), 10, (1280, 720)),
        ("imx708_wide", (2304, 1296), 10, (1280, 720)),
        ("imx477", (2028, 1520), 12, (1280, 952)),
        ("ov5647", (2592, 1944), 10, (1280, 960)),
    ],
)
def test_each_module_gets_its_full_field(monkeypatch, model, sensor, depth, size):
    _, camera, _ = specced_picamera2(monkeypatch, model, motor="708" in model)
    assert PiCamera(60).read().shape == (72, 128, 3)
    options = camera.create_video_configuration.call_args.kwargs
    assert options["sensor"] == {"output_size": sensor, "bit_depth": depth}
    assert (options["main"], options["queue"]) == ({"size": size, "format": "RGB888"}, False)
    assert (camera.applied["AeFlickerPeriod"], "LensPosition" in camera.applied) == (
        8333,
        "708" in model,
    )
    camera.captured_request.assert_called_once_with(wait=2.0)


def test_the_module_is_opened_by_its_place_in_the_list_and_not_by_its_number(monkeypatch):
    kind, _, _ = specced_picamera2(monkeypatch)
    kind.global_camera_info.return_value = [
        {"Model": "imx708", "Num": 1, "Id": "/base/soc/i2c0mux/i2c@1/imx708@1a"},
        {"Model": "Webcam", "Num": 0, "Id": "/base/scb/pcie@7d500000/pci@0,0/usb@0,0-1.2"},
    ]
    PiCamera()
    kind.assert_called_once_with(0)


def tray(floor, dice=None):
    """Three dice along the bottom, clear of the middle."""
    frame = np.full((180, 320, 3), floor, np.uint8)
    for left, top, right, bottom in (np.array(DICE) * (320, 180, 320, 180)).astype(int):
        if dice is not None:
            frame[top:bottom, left:right] = dice
            cv2.circle(frame, ((left + right) // 2, (top + bottom) // 2), 4, (255 - dice,) * 3, -1)
    return frame


def after(driver, seconds):
    return [driver.read() for _ in range(int(seconds * FPS))][-1]


def white(frame):
    return int(frame[147, 35].max())


def metered(monkeypatch, floor, mains_hz=50, curve="vc4"):
    sensor = Sensor(monkeypatch, tray(floor), curve=curve)
    driver = PiCamera(mains_hz)
    after(driver, 2)
    sensor.scene = tray(floor, 230)
    return sensor, driver, driver.meter(WHOLE, DICE)


@pytest.mark.parametrize("floor", FLOORS.values(), ids=FLOORS)
def test_metering_by_the_dice_leaves_them_bright_but_not_burnt(monkeypatch, floor):
    sensor, driver, level = metered(monkeypatch, floor)
    frame = after(driver, 5)
    assert 195 <= white(frame) <= 235
    assert level == pytest.approx(frame[0, 0].max(), rel=0.07)
    assert sensor.applied["AwbEnable"] is False


@pytest.mark.parametrize("light", [0.05, 0.4, 1.6, 30])
@pytest.mark.parametrize("floor", ["black felt", "wood"])
def test_the_light_may_change_while_the_tray_is_empty(monkeypatch, floor, light):
    sensor, driver, _ = metered(monkeypatch, FLOORS[floor])
    sensor.scene, sensor.light = tray(FLOORS[floor]), light
    after(driver, 3.5)
    sensor.scene = tray(FLOORS[floor], 230)
    assert 185 <= white(driver.read()) <= 245


@pytest.mark.parametrize("curve", CURVES)
@pytest.mark.parametrize("floor", [6, 25])  # black felts that reflect about 0.6 and 3 %
def test_the_exposure_settles_after_each_change_of_light(monkeypatch, floor, curve):
    sensor, driver, _ = metered(monkeypatch, floor, curve=curve)
    for sensor.light in (0.67, 1.5, 0.2):
        after(driver, 4.5)
        dice = {white(driver.read()) for _ in range(FPS // 2)}
        assert len(dice) == 1, f"still hunting at a light of {sensor.light}"
        assert 175 <= dice.pop() <= 245


def test_after_a_restart_the_first_throw_is_well_exposed(monkeypatch):
    level = metered(monkeypatch, FLOORS["green felt"])[2]

    def first_throw(level):
        sensor = Sensor(monkeypatch, tray(FLOORS["green felt"]))
        sensor.light, driver = 0.5, PiCamera()
        driver.hold(WHOLE, 5.5, level)
        after(driver, 3)
        sensor.scene = tray(FLOORS["green felt"], 230)
        assert (sensor.applied["AfMode"], sensor.applied["LensPosition"]) == (0, 5.5)
        return white(driver.read())

    assert 195 <= first_throw(level) <= 235
    assert first_throw(None) > 250


def test_a_box_that_was_never_set_up_learns_to_spare_white_dice(monkeypatch):
    sensor, driver = Sensor(monkeypatch, tray(FLOORS["black felt"])), PiCamera()
    after(driver, 2)
    sensor.scene = tray(FLOORS["black felt"], 230)
    assert white(driver.read()) == 255
    assert 170 <= white(after(driver, 20)) < 250


@pytest.mark.parametrize(("from_the_start", "least"), [(True, 195), (False, 110)])
def test_glare_does_not_drive_the_picture_into_darkness(monkeypatch, from_the_start, least):
    sensor, driver, _ = metered(monkeypatch, FLOORS["wood"])
    if not from_the_start:
        driver.read()
    read = sensor._expose

    def with_glare():
        return cv2.circle(read(), (160, 60), 20, (255, 255, 255), -1)

    sensor._expose = with_glare
    assert white(after(driver, 12)) > least


def test_a_passing_hand_changes_nothing(monkeypatch):
    sensor, driver, _ = metered(monkeypatch, FLOORS["black felt"])
    after(driver, 2)
    before, lying = dict(sensor.applied), sensor.scene
    for _ in range(3):
        sensor.scene = np.full_like(lying, 255)
        after(driver, 1.5)
        sensor.scene = lying
        after(driver, 0.5)
    assert sensor.applied == before


def test_it_recovers_from_darkness_at_once(monkeypatch):
    sensor, driver, _ = metered(monkeypatch, FLOORS["green felt"])
    sensor.light = 1e-5
    assert white(after(driver, 6)) < 20
    sensor.light = 1
    assert 195 <= white(after(driver, 1.5)) <= 235


@pytest.mark.parametrize(("mains_hz", "period"), [(50, 10_000), (60, 8333)])
def test_an_exposure_is_a_whole_number_of_flickers(monkeypatch, mains_hz, period):
    sensor, driver, _ = metered(monkeypatch, FLOORS["wood"], mains_hz)
    times = set()
    for sensor.light in (1, 0.3, 0.1):
        after(driver, 4)
        times.add(sensor.time)
    assert (len(times), {time % period for time in times}) == (3, {0})


def test_focus_is_found_on_the_dice_and_then_held(monkeypatch):
    sensor = Sensor(monkeypatch, tray(FLOORS["green felt"], 230))
    sensor.sharp_at = 6.5
    assert PiCamera().find_focus(DICE) == sensor.applied["LensPosition"] == 6.5
    assert sensor.applied["AfMode"] == 0


def test_a_failed_focus_is_reported_and_the_lens_goes_back(monkeypatch):
    sensor = Sensor(monkeypatch, tray(FLOORS["green felt"]))
    with pytest.raises(NoFocus):
        PiCamera().find_focus(DICE)
    assert (sensor.applied["AfMode"], sensor.applied["LensPosition"]) == (0, 4.0)


def test_a_lens_with_no_motor_is_left_alone(monkeypatch):
    sensor = Sensor(monkeypatch, tray(FLOORS["green felt"], 230), motor=False)
    assert (PiCamera().find_focus(DICE), sensor.focus_runs) == (None, 0)


def test_after_a_time_out_jobs_are_cancelled_before_stopping(monkeypatch):
    _, camera, _ = specced_picamera2(monkeypatch)
    driver, camera.captured_request.side_effect = PiCamera(), TimeoutError
    with pytest.raises(HardwareError, match="timed out"):
        driver.read()
    driver.close()
    assert [call[0] for call in camera.method_calls[-3:]] == [
        "cancel_all_and_flush",
        "stop",
        "close",
    ]


def test_no_camera(monkeypatch):
    kind, _, _ = specced_picamera2(monkeypatch)
    kind.global_camera_info.return_value = []
    with pytest.raises(HardwareError, match="ribbon"):
        PiCamera()
    kind.assert_not_called()
