import re

from gpiozero.pins.mock import MockFactory

from hardware.boards import BOARDS
from scorer.menu.console import BUTTONS
from tests.support.paths import ROOT

GUIDE = (ROOT / "docs/builders/hardware.md").read_text()
I2S = {18, 19, 20, 21}


def pins_of(board):
    return {pin for _, pin in board.pins()} | set(board.buttons.values())


def pin_table():
    heads = ["Display", "Pixels", "Bus", "DC", "Reset", "Light", *map(str.title, BUTTONS), "I²S"]
    rows = [heads, ["---"] * len(heads)]
    for model, board in BOARDS.items():
        pixels = f"{max(board.size)}\N{MULTIPLICATION SIGN}{min(board.size)}"
        bus = f"SPI, CE{board.chip_select}" if board.on_spi else "I²C"
        if board.is_framebuffer:
            pixels, bus = "Any", ""
        pins = [board.dc, board.reset, board.backlight, *map(board.buttons.get, BUTTONS)]
        clashes = ", ".join(map(str, sorted(pins_of(board) & I2S)))
        rows.append([f"`{model}`", pixels, bus, *(str(pin or "") for pin in pins), clashes])
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def test_the_pin_table_is_the_one_in_the_code():
    assert pin_table() in GUIDE


def test_the_pin_offered_for_the_buzzer_is_free():
    pin = int(re.search(r"GPIO (\d+) is free with every display", GUIDE)[1])
    assert [model for model, board in BOARDS.items() if pin in pins_of(board) | I2S] == []


def test_the_wiring_picture_is_for_the_recommended_display():
    picture = (ROOT / "docs" / "pictures" / "wiring.svg").read_text()
    header = MockFactory().board_info.headers["J8"].pins
    wires = re.findall(r">(\w+)[ +]*: GPIO (\d+), pin (\d+)<.*\n.*ground, pin (\d+)", picture)
    buttons = BOARDS["display-hat-mini"].buttons
    wanted = {"Roll": buttons["roll"], "Bank": buttons["bank"], "Buzzer": 12}
    assert {name: int(gpio) for name, gpio, _, _ in wires} == wanted
    for _, gpio, pin, ground in wires:
        assert (header[int(pin)].name, header[int(ground)].name) == (f"GPIO{gpio}", "GND")


def test_the_puck_is_wired_as_the_recommended_displays_own_buttons_are():
    picture = (ROOT / "docs/pictures/puck.svg").read_text()
    header, buttons = (
        MockFactory().board_info.headers["J8"].pins,
        BOARDS["display-hat-mini"].buttons,
    )
    wires = re.findall(r">(\w+): (?:GPIO \d+, )?pin (\d+)<", picture)
    wanted = {"Roll": f"GPIO{buttons['roll']}", "Bank": f"GPIO{buttons['bank']}", "Ground": "GND"}
    assert {name: header[int(pin)].name for name, pin in wires} == wanted
