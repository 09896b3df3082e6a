"""The real luma, on stand-ins for the SPI and I2C buses and the framebuffer."""

from dataclasses import replace

import numpy as np
import pytest
from luma.core import device as luma_device
from PIL import Image

from hardware import framebuffer, gpio
from hardware.boards import BOARDS
from hardware.display import open_display
from hardware.protocols import HardwareError
from scorer import screens
from scorer.box.settings.settings import load_settings
from tests.support.devices import I2cBus
from tests.support.table import Table

BEFORE, AFTER = Table().view, Table().throw("111534").view
MEMORY = {"st7789": (240, 320), "ili9341": (240, 320), "ili9486": (320, 480), "ili9488": (320, 480)}
_COLUMNS, _ROWS, _WRITE, _ORDER, _WAKE = 0x2A, 0x2B, 0x2C, 0x36, 0x11
_MIRROR_ROWS, _MIRROR_COLUMNS, _SWAP = 0x80, 0x40, 0x20


class Controller:
    """spidev, with a display controller behind it that keeps pixels where a real one would."""

    def __init__(self, driver, dc=None):
        self.dc, self.broken, self.log = dc, False, []
        self._size, self._padded = MEMORY[driver], driver == "ili9486"

    def open(self, port, device):
        self.opened = port, device

    def writebytes(self, data):
        if self.broken:
            raise OSError("Input/output error")
        assert len(data) <= 4096
        if self.dc.state:
            self.log[-1][1].extend(data)
        else:
            self.log.append((data[0], bytearray()))

    writebytes2 = writebytes

    def memory(self):
        memory, set_to = np.zeros((*self._size[::-1], 3), np.uint8), {}
        for command, data in self.log:
            set_to[command] = data[1::2] if self._padded else data
            if command == _WRITE:
                left, right = np.frombuffer(set_to[_COLUMNS], ">u2")
                top, bottom = np.frombuffer(set_to[_ROWS], ">u2")
                window = _addressed(memory, set_to[_ORDER][0])[top : bottom + 1, left : right + 1]
                window[:] = np.frombuffer(data, np.uint8).reshape(window.shape)
        return memory


def _addressed(memory, order):
    if order & _MIRROR_ROWS:
        memory = memory[::-1]
    if order & _MIRROR_COLUMNS:
        memory = memory[:, ::-1]
    return memory.swapaxes(0, 1) if order & _SWAP else memory


@pytest.fixture
def pins():
    factory = gpio.mock_pins()
    yield factory
    factory.close()


def shown_on(board, pins):
    bus = Controller(board.driver, pins.pin(board.dc))
    display = open_display(board, pins, bus)
    for view in (BEFORE, AFTER):  # some drivers send only what has changed
        image = screens.draw(view, display.size)
        display.show(image)
    return display, bus, np.asarray(image)


@pytest.mark.parametrize(
    ("model", "size", "order"),
    [
        ("display-hat-mini", (320, 240), 0xA0),
        ("waveshare-1.3", (240, 240), 0x60),
        ("st7789", (240, 240), 0x60),
        ("st7789-320x240", (320, 240), 0x60),
        ("ili9341", (320, 240), 0x20),
        ("ili9488", (480, 320), 0x20),
        ("ili9486", (480, 320), 0x60),
    ],
)
def test_the_image_is_rebuilt_from_the_spi_bus(pins, model, size, order):
    board = BOARDS[model]
    display, bus, image = shown_on(board, pins)
    assert display.size == size
    assert np.array_equal(_addressed(bus.memory(), order)[: size[1], : size[0]], image)
    assert (bus.opened, bus.max_speed_hz) == ((0, board.chip_select), board.spi_hz)
    assert all(pins.pin(led).state == 1 for led in board.leds)


@pytest.mark.parametrize(
    ("model", "invert", "reversed_"),
    [("ili9486", False, False), ("ili9486-a", False, True), ("ili9486-a", True, False)],
)
def test_a_panel_that_would_show_a_negative_is_sent_one(pins, model, invert, reversed_):
    board = load_settings(None, {"display.model": model, "display.invert": invert}).board
    _, bus, image = shown_on(board, pins)
    assert np.array_equal(_addressed(bus.memory(), 0x60), 255 - image if reversed_ else image)


def test_the_adafruit_bonnet_is_upright(pins):
    """Its maker's driver sets order 0xC0, skips 80 rows and sends the image upside down."""
    _, ours, image = shown_on(BOARDS["adafruit-1.3"], pins)
    theirs = Controller("st7789")
    theirs.log = [
        (_ORDER, b"\xc0"),
        (_COLUMNS, np.array([0, 239], ">u2").tobytes()),
        (_ROWS, np.array([80, 319], ">u2").tobytes()),
        (_WRITE, image[::-1, ::-1].tobytes()),
    ]
    assert np.array_equal(ours.memory(), theirs.memory())


@pytest.mark.parametrize("model", ["st7789-320x240", "ili9341"])
def test_a_bare_panel_works_on_any_pins_and_stood_on_end(pins, model):
    board = replace(BOARDS[model], chip_select=1, dc=22, reset=23, backlight=12, rotate=1)
    display, bus, image = shown_on(board, pins)
    assert (display.size, bus.opened) == ((240, 320), (0, 1))
    landscape = _addressed(bus.memory(), 0x20 if model == "ili9341" else 0x60)
    assert np.array_equal(np.rot90(landscape), image)
    assert [bool(change.state) for change in pins.pin(23).states][-2:] == [False, True]
    assert pins.pin(12).state == 1
    display.dim(True)
    assert pins.pin(12).state == 0.15


@pytest.mark.parametrize("model", ["waveshare-1.3", "ili9341"])
def test_a_panel_is_started_afresh_after_a_failed_write(pins, model):
    display, bus, image = shown_on(replace(BOARDS[model], backlight=None), pins)
    memory, bus.broken, bus.log = bus.memory(), True, []
    with pytest.raises(HardwareError, match="SPI"):
        display.show(screens.draw(BEFORE, display.size))
    bus.broken = False
    display.show(Image.fromarray(image))
    assert _WAKE in dict(bus.log)
    assert np.array_equal(bus.memory(), memory)


@pytest.mark.parametrize("model", ["ssd1306", "sh1106"])
def test_an_oled_image_is_rebuilt_from_the_bus(pins, model):
    bus, image = I2cBus(), screens.draw(AFTER, (128, 64))
    display = open_display(BOARDS[model], pins, bus)
    display.show(image)
    assert bus.image().tobytes() == image.tobytes()
    display.dim(True)
    assert bus.commands[-2:] == [0x81, 1]


@pytest.fixture
def fake_root(tmp_path, monkeypatch):
    """A folder in place of /dev and /sys, for luma and for the driver."""
    (tmp_path / "dev").mkdir()
    (tmp_path / "sys/class/graphics/fb0").mkdir(parents=True)
    monkeypatch.setattr(framebuffer, "SYSFS", tmp_path / "sys/class/graphics")
    monkeypatch.setattr(
        luma_device, "open", lambda path, mode: (tmp_path / path[1:]).open(mode), raising=False
    )
    return tmp_path


@pytest.mark.parametrize(
    ("size", "bits", "stride", "packing"),
    [
        ((1920, 1080), 16, 3840, "BGR;16"),
        ((800, 480), 32, 3200, "BGRX"),
        ((800, 480), 24, 2400, "BGR"),
        ((1366, 768), 32, 5504, "BGRX"),
    ],
)
def test_the_framebuffer_is_written_as_the_kernel_lays_it_out(
    fake_root, size, bits, stride, packing
):
    facts = {"virtual_size": f"{size[0]},{size[1]}", "bits_per_pixel": bits, "stride": stride}
    for name, fact in facts.items():
        (fake_root / "sys/class/graphics/fb0" / name).write_text(f"{fact}\n")

    def on_screen():
        raw = (fake_root / "dev/fb0").read_bytes()
        assert len(raw) == stride * size[1]
        return np.asarray(Image.frombytes("RGB", size, raw, "raw", packing, stride), np.int16)

    display = open_display(BOARDS["framebuffer"], None)
    image = screens.draw(AFTER, display.size)
    display.show(image)
    assert np.abs(on_screen() - np.asarray(image)).max() <= (7 if bits == 16 else 0)
    display.dim(True)
    display.close()
    assert 60 < on_screen().max() < 100


def test_a_missing_framebuffer_is_named(fake_root):
    with pytest.raises(HardwareError, match=r"plugged in.*/dev/fb0"):
        open_display(BOARDS["framebuffer"], None)
