import sys
from unittest import mock

import pytest

from hardware import gpio
from hardware.protocols import HardwareError
from tests.support.devices import until


@pytest.fixture
def pins():
    factory = gpio.mock_pins()
    yield factory
    factory.close()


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
