"""Giving the box another network from a paired phone."""

from playwright.sync_api import expect

from scorer.box.wifi import Wifi
from tests.scorer.web.layout import assert_accessible, assert_everything_fits


class Radio:
    """Stands in for comitup, on a box that knows no network in reach."""

    name, password = "Farkle-1234", "pebble-otter-7"

    def __init__(self):
        self.scans, self.joined = 0, []

    def network(self):
        return ""

    def nearby(self):
        self.scans += 1
        return ["Hütte <b>", "Next door"]

    def join(self, name, password):
        self.joined.append((name, password))


def test_a_network_is_picked_and_a_bad_password_is_refused(serve, visit):
    radio = Radio()
    page = visit(serve(wifi=Wifi(radio)), size=(360, 640))
    page.click("#wifi")
    page.get_by_text("The box's own network", exact=True).click()
    expect(page.locator("#dialog")).to_contain_text(radio.password)
    assert radio.scans == 0
    page.get_by_role("button", name="Look for networks").click()
    page.get_by_role("button", name="Hütte <b>").click()
    page.get_by_label("Password").fill("short")
    page.keyboard.press("Enter")
    expect(page.locator("#problem")).to_contain_text("8 to 63")
    assert_everything_fits(page)
    assert_accessible(page)
    page.get_by_label("Password").fill("long enough")
    page.keyboard.press("Enter")
    expect(page.locator("#dialog")).to_contain_text("Join that network too")
    assert radio.joined == [("Hütte <b>", "long enough")]


def test_a_laptop_has_no_wifi_to_look_after(box):
    assert box.ask("/api/wifi")[0] == box.ask("/api/wifi", {"name": "Home"})[0] == 404
