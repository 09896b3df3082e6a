"""The real comitup is in the boot test. These are the checks and the pages on our side of it."""

import sys
from ipaddress import IPv4Address

import cv2
import numpy as np
import pytest

from hardware.wifi import Comitup
from scorer import screens
from scorer.box.wifi import Wifi
from scorer.core.errors import FarkleError
from scorer.menu.pages import tell

PAIRING = tell("Scan to pair", "")


@pytest.fixture
def wifi(monkeypatch, tmp_path):
    monkeypatch.setenv("DBUS_SYSTEM_BUS_ADDRESS", f"unix:path={tmp_path}/no-bus")
    return Wifi(Comitup("Farkle-1234", "k7mq2xw9abcd"))


@pytest.fixture
def joined(monkeypatch):
    networks = []
    monkeypatch.setattr(Comitup, "join", lambda _, *network: networks.append(network))
    return networks


@pytest.mark.parametrize("size", [(128, 64), (320, 240)])
def test_a_phone_can_read_the_code_to_join_from_the_panel(wifi, size):
    page = wifi.before_pairing("http://10.41.0.1:8080/", lambda: PAIRING)
    picture = np.asarray(screens.draw(page.view(), size).convert("L"))
    picture = cv2.resize(np.pad(picture, 8), None, fx=4, fy=4, interpolation=cv2.INTER_NEAREST)
    text, *_ = cv2.QRCodeDetectorAruco().detectAndDecode(picture)
    assert text == "WIFI:T:WPA;S:Farkle-1234;P:k7mq2xw9abcd;;"
    onward, in_words = (act() for _, act in page.items)
    assert (onward, in_words.title, in_words.text) == (PAIRING, wifi.name, wifi.password)


def test_on_any_other_network_pairing_comes_at_once(wifi):
    assert wifi.before_pairing("http://192.168.1.5:8080/", lambda: PAIRING) is PAIRING


def test_an_owners_own_password_is_escaped_in_the_code():
    assert Wifi(Comitup("A;B", 'x:y,"z"\\')).join_code == r"WIFI:T:WPA;S:A\;B;P:x\:y\,\"z\"\\;;"


@pytest.mark.parametrize(
    ("name", "password", "cause"),
    [
        ("", "long enough", "1 to 32"),
        ("ü" * 17, "long enough", "1 to 32"),
        ("nul\0", "long enough", "1 to 32"),
        ("Farkle-1234", "long enough", "own network"),
        ("Home", "short", "8 to 63"),
        ("Home", "z" * 64, "8 to 63"),
    ],
)
def test_what_cannot_work_never_reaches_comitup(wifi, joined, name, password, cause):
    with pytest.raises(FarkleError, match=cause):
        wifi.join(name, password)
    assert joined == []


@pytest.mark.parametrize("password", ["", " spaces count ", "0f" * 32])
def test_it_says_so_when_it_is_still_on_its_own_network(wifi, joined, monkeypatch, password):
    addresses = [IPv4Address("10.41.0.1")]
    monkeypatch.setattr("scorer.box.wifi.own_addresses", lambda: addresses)
    assert wifi.trouble == ""
    wifi.join("Hütte", password)
    assert joined == [("Hütte", password)] and "Hütte" in wifi.trouble
    addresses[0] = IPv4Address("192.168.7.20")
    assert wifi.trouble == ""


@pytest.mark.skipif(sys.platform != "linux", reason="comitup is for Linux")
def test_without_comitup_it_says_that_the_wifi_does_not_answer(wifi):
    with pytest.raises(FarkleError, match="does not answer"):
        wifi.nearby()
