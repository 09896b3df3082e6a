"""The displays that can be named in the settings, and the pins that each takes."""

from dataclasses import dataclass, field

_PLAIN_BUTTONS = {"roll": 5, "bank": 6}


@dataclass(frozen=True)
class Board:
    driver: str
    size: tuple[int, int]
    buttons: dict[str, int] = field(default_factory=_PLAIN_BUTTONS.copy)
    rotate: int = 0  # quarter turns
    chip_select: int = 0
    dc: int | None = None
    reset: int | None = None
    backlight: int | None = None
    offset: int = 0
    leds: tuple[int, ...] = ()  # active low
    address: int = 0x3C

    @property
    def on_spi(self) -> bool:
        return self.driver == "st7789"

    def pins(self) -> list[tuple[str, int]]:
        if not self.on_spi:
            return [("I2C data", 2), ("I2C clock", 3)]
        pins = [("SPI CE1", 7), ("SPI CE0", 8), ("SPI data", 10), ("SPI clock", 11)]
        pins += [("SPI MISO", 9)] * (self.dc != 9) + [("the board's LED", led) for led in self.leds]
        own = {
            "display.dc": self.dc,
            "display.reset": self.reset,
            "display.backlight": self.backlight,
        }
        return pins + [(name, pin) for name, pin in own.items() if pin is not None]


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
    "adafruit-1.3": Board("st7789", (240, 240), dc=25, reset=24, backlight=26, offset=80),
    "ssd1306": Board("ssd1306", (128, 64)),
    "sh1106": Board("sh1106", (128, 64)),
}
