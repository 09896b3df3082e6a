"""SPI panels, I2C OLEDs and the Linux framebuffer, through luma."""

import atexit
from typing import Any

import gpiozero
from PIL import Image, ImageChops

from hardware.boards import Board
from hardware.gpio import claiming
from hardware.protocols import Display, HardwareError

_DIM = 0.15
_MEMORY_ORDER, _FROM_THE_FAR_END = 0x36, 0xB0


def open_display(board: Board, factory: Any, bus: Any = None) -> Display:
    """`factory` is gpiozero's pin factory, which a framebuffer does not use."""
    return FramebufferDisplay(board) if board.is_framebuffer else LumaDisplay(board, factory, bus)


class _Outputs:
    """The little of RPi.GPIO that luma calls, on gpiozero, which also works on a Pi 5."""

    LOW, HIGH, OUT = 0, 1, 0

    def __init__(self, factory: Any, backlight: int | None) -> None:
        self._factory, self._backlight = factory, backlight
        self.devices: dict[int, Any] = {}

    def setup(self, pin: int, _direction: int) -> None:
        if pin not in self.devices:
            kind = gpiozero.PWMOutputDevice if pin == self._backlight else gpiozero.OutputDevice
            with claiming("the display", pin):
                self.devices[pin] = kind(pin, pin_factory=self._factory)

    def output(self, pin: int, level: int) -> None:
        self.devices[pin].value = level

    def cleanup(self, _pins: object = None) -> None:
        while self.devices:
            self.devices.popitem()[1].close()


class LumaDisplay:
    """A panel on SPI or I2C, started afresh after a failed write.

    `bus` replaces spidev or smbus in tests.
    """

    def __init__(self, board: Board, factory: Any, bus: Any = None) -> None:
        self._board, self._bus = board, bus
        self._outputs = _Outputs(factory, board.backlight)
        self._serial: Any = None
        self._device: Any = None
        self._dimmed = False

    @property
    def size(self) -> tuple[int, int]:
        width, height = self._board.size
        return (height, width) if self._board.rotate % 2 else (width, height)

    def show(self, image: Image.Image) -> None:
        try:
            if self._device is None:
                self._device = self._start()
                self.dim(self._dimmed)
            self._device.display(ImageChops.invert(image) if self._board.invert else image)
        except Exception as error:  # luma, spidev and lgpio each have their own
            self._device = None
            bus = "SPI" if self._board.on_spi else "I2C"
            raise HardwareError(
                f"display: {error}; check its cable, and that {bus} is on"
            ) from None

    def dim(self, dimmed: bool) -> None:
        self._dimmed = dimmed
        if self._device is None:
            return
        if not self._board.on_spi:
            try:
                self._device.contrast(1 if dimmed else 0xCF)
            except Exception as error:
                raise HardwareError(f"display: {error}") from None
        elif self._board.backlight is not None:
            self._outputs.devices[self._board.backlight].value = _DIM if dimmed else 1

    def close(self) -> None:
        """The last image stays on a panel that needs no backlight pin."""
        self._device = None
        self._outputs.cleanup()

    def _start(self) -> Any:
        from luma.core.interface.serial import i2c, spi

        board = self._board
        if not board.on_spi:
            from luma.oled import device as oled

            self._serial = self._serial or i2c(self._bus, port=1, address=board.address)
            return _without_exit_hook(
                getattr(oled, board.driver), self._serial, rotate=board.rotate
            )
        from luma.lcd import device as lcd

        for led in board.leds:
            self._outputs.setup(led, _Outputs.OUT)
            self._outputs.output(led, _Outputs.HIGH)
        self._serial = self._serial or spi(
            self._bus,
            self._outputs,
            port=0,
            device=board.chip_select,
            bus_speed_hz=board.spi_hz,
            gpio_DC=board.dc,
            gpio_RST=board.reset,
            reset_hold_time=0.01,
            reset_release_time=0.15,
        )
        lit = {"gpio_LIGHT": board.backlight, "active_low": False}
        device = _without_exit_hook(
            getattr(lcd, board.driver),
            self._serial,
            width=board.size[0],
            height=board.size[1],
            rotate=board.rotate,
            gpio=self._outputs,
            **(lit if board.backlight is not None else {"backlight": lambda _on: None}),
        )
        if board.offset and board.driver == "st7789":
            # A 240-line panel, addressed from the far end of the chip's 320 lines.
            device.command(_MEMORY_ORDER, _FROM_THE_FAR_END)
            window, by = device.set_window, board.offset
            device.set_window = lambda x1, y1, x2, y2: window(x1 + by, y1, x2 + by, y2)
        return device


class FramebufferDisplay:
    """HDMI, or the official display, at whatever size the kernel has set."""

    def __init__(self, board: Board) -> None:
        from luma.core.error import DeviceNotFoundError

        from hardware.framebuffer import Framebuffer

        try:
            self._device = _without_exit_hook(Framebuffer, board.device, board.rotate)
        except (OSError, ValueError, AssertionError, DeviceNotFoundError) as error:
            raise HardwareError(
                f"display: {error}; check that a screen was plugged in at start-up, "
                f"and that this user may write to {board.device}"
            ) from None
        self._image: Image.Image | None = None
        self._dimmed = False

    @property
    def size(self) -> tuple[int, int]:
        return self._device.width, self._device.height

    def show(self, image: Image.Image) -> None:
        self._image = image
        if self._dimmed:
            image = image.point(lambda level: level // 3)
        try:
            self._device.display(image)
        except OSError as error:
            raise HardwareError(f"display: {error}") from None

    def dim(self, dimmed: bool) -> None:
        """There is no backlight to turn down, so the picture is darkened."""
        self._dimmed = dimmed
        if self._image:
            self.show(self._image)

    def close(self) -> None:
        self._device.persist = True
        self._device.cleanup()


def _without_exit_hook(driver: Any, *arguments: Any, **options: Any) -> Any:
    """luma registers a hook per device, which would keep every failed attempt alive for good."""
    from luma.core import device as base

    base.atexit = _NoHooks
    try:
        return driver(*arguments, **options)
    finally:
        base.atexit = atexit


class _NoHooks:
    @staticmethod
    def register(_hook: object) -> None:
        pass
