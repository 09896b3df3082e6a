import sys
from dataclasses import replace
from unittest import mock

import pytest

from hardware import gpio
from hardware.boards import BOARDS
from hardware.display import LumaDisplay
from hardware.picamera import PiCamera
from hardware.protocols import HardwareError
from hardware.webcam import Webcam
from scorer import screens
from tests.devices import I2cBus, SpiBus, specced_picamera2, until
from tests.paths import FIXTURES
from tests.table import Table

VIEW = Table().throw("111534").view


@pytest.fixture
def pins():
    factory = gpio.mock_pins()
    yield factory
    factory.close()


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


def test_exposure_locks_to_the_mains_and_recovers_from_a_change_of_light(monkeypatch):
    _, camera, request = specced_picamera2(monkeypatch)
    driver = PiCamera(50)

    def after(frames, brightness):
        request.make_array.return_value[:] = brightness
        for _ in range(frames):
            driver.read()
        return [camera.applied[key] for key in ("ExposureTime", "AnalogueGain", "AwbEnable")]

    locked = [20_000, 2.5, False]
    assert after(20, 100) == after(30, 200) == after(1, 100) == locked  # a hand passes
    assert after(45, 30) == [0, 0, True]
    assert after(20, 100) == locked


def test_autofocus_is_run_once_and_then_held(monkeypatch):
    _, camera, _ = specced_picamera2(monkeypatch)
    camera.capture_metadata.return_value = {"LensPosition": 3.2}
    assert PiCamera().focus(None) == camera.applied["LensPosition"] == 3.2
    assert camera.applied["AfMode"] == 0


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


def test_a_webcam_gives_frames_until_it_ends(tmp_path):
    camera = Webcam(str(FIXTURES / "turns" / "empty.jpg"))
    assert camera.read().shape == (480, 672, 3)
    with pytest.raises(HardwareError, match="stopped"):
        camera.read()
    with pytest.raises(HardwareError, match="no webcam"):
        Webcam(str(tmp_path / "absent"))


@pytest.mark.parametrize("name", [name for name, board in BOARDS.items() if board.on_spi])
def test_an_st7789_image_is_rebuilt_from_the_bus(pins, name):
    board = BOARDS[name]
    bus, image = SpiBus(pins.pin(board.dc)), screens.draw(VIEW, board.size)
    display = LumaDisplay(board, pins, bus)
    display.show(image)
    assert bus.image(board.size).tobytes() == image.rotate(90 * board.rotate).tobytes()
    assert (bus.opened, bus.max_speed_hz, bus.written[0x2A][1]) == (
        (0, board.chip_select),
        32_000_000,
        board.offset,
    )
    assert all(pins.pin(pin).state == 1 for pin in (board.backlight, *board.leds))
    display.dim(True)
    assert pins.pin(board.backlight).state == 0.15


@pytest.mark.parametrize("name", ["ssd1306", "sh1106"])
def test_an_oled_image_is_rebuilt_from_the_bus(pins, name):
    bus, image = I2cBus(), screens.draw(VIEW, (128, 64))
    display = LumaDisplay(BOARDS[name], pins, bus)
    display.show(image)
    assert bus.image().tobytes() == image.tobytes()
    display.dim(True)
    assert bus.commands[-2:] == [0x81, 1]


def test_a_panel_is_started_afresh_after_a_failed_write(pins):
    bus, image = SpiBus(pins.pin(25)), screens.draw(VIEW, (240, 240))
    display = LumaDisplay(replace(BOARDS["waveshare-1.3"], backlight=None), pins, bus)
    display.show(image)
    bus.broken, bus.written = True, {}
    with pytest.raises(HardwareError, match="SPI"):
        display.show(image)
    bus.broken = False
    display.show(image)
    assert (0x11 in bus.written, bus.image(image.size).tobytes()) == (True, image.tobytes())


def test_buttons_report_edges_and_the_buzzer_beeps(pins):
    edges = []
    with gpio.buttons({"roll": 6, "bank": 24}, pins, lambda *edge: edges.append(edge)):
        pins.pin(24).drive_low()
        pins.pin(24).drive_high()
        assert pins.pin(24).bounce == 0.025
        with pytest.raises(HardwareError, match="GPIO 6 for the buzzer"):
            gpio.GpioBuzzer(6, pins)
    assert edges == [("bank", True), ("bank", False)]
    buzzer = gpio.GpioBuzzer(12, pins)
    buzzer.beep((0.01, 0.01, 2))
    until(lambda: [bool(s.state) for s in pins.pin(12).states][-4:] == [True, False, True, False])
    buzzer.close()


def test_the_gpio_chip_is_found_by_its_label(monkeypatch, tmp_path):
    labels = {10: "gpio-brcmstb@107d508500", 15: "pinctrl-rp1"}
    lgpio = mock.Mock(
        error=OSError, gpiochip_open=int, gpio_get_chip_info=lambda n: [0, 54, "", labels[n]]
    )
    monkeypatch.setitem(sys.modules, "lgpio", lgpio)
    monkeypatch.setitem(sys.modules, "gpiozero.pins.lgpio", mock.Mock(LGPIOFactory=dict))
    with pytest.raises(HardwareError, match="no Raspberry Pi GPIO chip"):
        gpio.real_pins(tmp_path)
    for number in labels:
        (tmp_path / f"gpiochip{number}").touch()
    assert gpio.real_pins(tmp_path) == {"chip": 15}
