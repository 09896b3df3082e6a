"""The displays that can be named in the settings, and the pins that each takes."""

from dataclasses import dataclass, field, replace

_PLAIN_BUTTONS = {"roll": 5, "bank": 6}


@dataclass(frozen=True)
class Board:
    """A display and its wiring. `driver` is the name of luma's class for its controller."""

    driver: str
    size: tuple[int, int]  # as the controller is driven; a framebuffer reports its own
    buttons: dict[str, int] = field(default_factory=_PLAIN_BUTTONS.copy)
    rotate: int = 0  # quarter turns clockwise
    chip_select: int = 0
    dc: int | None = None
    reset: int | None = None
    backlight: int | None = None
    offset: int = 0
    invert: bool = False  # the panel shows a negative of what luma's driver sends
    leds: tuple[int, ...] = ()  # active low
    address: int = 0x3C
    spi_hz: int = 32_000_000  # luma accepts only a few speeds
    device: str = "/dev/fb0"

    @property
    def on_spi(self) -> bool:
        return self.driver in ("st7789", "ili9341", "ili9486", "ili9488")

    @property
    def is_framebuffer(self) -> bool:
        return self.driver == "linux_framebuffer"

    @property
    def node(self) -> str:
        """The device file that the display is reached through."""
        if self.is_framebuffer:
            return self.device
        return f"/dev/spidev0.{self.chip_select}" if self.on_spi else "/dev/i2c-1"

    def pins(self) -> list[tuple[str, int]]:
        if self.is_framebuffer:
            return []
        if not self.on_spi:
            return [("I2C data", 2), ("I2C clock", 3)]
        pins = [("SPI CE1", 7), ("SPI CE0", 8), ("SPI data", 10), ("SPI clock", 11)]
        if self.dc != 9:
            pins.append(("SPI MISO", 9))
        pins += [("the board's LED", led) for led in self.leds]
        own = {
            "display.dc": self.dc,
            "display.reset": self.reset,
            "display.backlight": self.backlight,
        }
        return pins + [(name, pin) for name, pin in own.items() if pin is not None]


# Waveshare's 3.5-inch (B) board, which luma drives upright only.
_ILI9486 = Board("ili9486", (320, 480), rotate=1, dc=24, reset=25, spi_hz=16_000_000)

BOARDS = {
    "display-hat-mini": Board(
        "st7789",
        (320, 240),
        # B and Y are the lower two buttons, beside their labels on the screen.
        {"roll": 6, "bank": 24, "next": 5, "undo": 16},
        rotate=2,
        chip_select=1,
        dc=9,
        backlight=13,
        leds=(17, 27, 22),
    ),
    "waveshare-1.3": Board(
        "st7789", (240, 240), {"roll": 21, "bank": 20, "undo": 16}, dc=25, reset=27, backlight=24
    ),
    "adafruit-1.3": Board("st7789", (240, 240), rotate=1, dc=25, reset=24, backlight=26, offset=80),
    # Bare modules: these pins are only a suggestion, and the settings can move each.
    "st7789": Board("st7789", (240, 240), dc=25, reset=27, backlight=18),
    "st7789-320x240": Board("st7789", (320, 240), dc=25, reset=27, backlight=18),
    "ili9341": Board("ili9341", (320, 240), dc=25, reset=27, backlight=18),
    "ili9488": Board("ili9488", (480, 320), dc=25, reset=27, backlight=18, spi_hz=20_000_000),
    "ili9486": _ILI9486,
    "ili9486-a": replace(_ILI9486, invert=True),  # its (A) board, and the common copies
    "ssd1306": Board("ssd1306", (128, 64)),
    "sh1106": Board("sh1106", (128, 64)),
    "framebuffer": Board("linux_framebuffer", (0, 0)),
}
