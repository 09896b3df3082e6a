"""Playing by finger and keyboard, in Chromium."""

import pytest
from playwright.sync_api import expect

from scorer.core import events
from tests.scorer.web.layout import (
    LAPTOP,
    SIDEWAYS,
    assert_accessible,
    assert_everything_fits,
    assert_in_view,
)
from tests.scorer.web.served import EIGHT
from tests.support.devices import until

ROLL_IN_PLAY = "#face .dice > *, #total, .keep, #keypad button, #roll, #bank, #standings li"


def tap_dice(page, faces):
    for face in faces:
        page.tap(f"#key-{face}")


def total_is(page, points):
    expect(page.locator("#total")).to_have_text(f"Turn total {points:,}")


def test_with_no_camera_a_roll_takes_a_tap_a_die_and_one_more_at_most(box, visit):
    page = visit(box)
    tap_dice(page, "222556")
    total_is(page, 300)
    expect(page.locator(".keep b")).to_have_text(["300", "250", "200", "100", "50"])
    assert_in_view(page, ROLL_IN_PLAY)
    assert_accessible(page)
    page.set_viewport_size({"width": SIDEWAYS[0], "height": SIDEWAYS[1]})
    assert_in_view(page, ROLL_IN_PLAY)
    page.tap("#keep-5")
    total_is(page, 50)
    tap_dice(page, "11546")
    total_is(page, 300)
    tap_dice(page, "64")
    page.tap("#erase")
    tap_dice(page, "51")  # one more than the highest keep leaves, so it waits to be told
    expect(page.locator("#roll")).to_have_text("Score these 3 dice")
    page.tap("#roll")
    total_is(page, 400)
    page.tap("#roll")
    tap_dice(page, "1")
    total_is(page, 500)
    page.tap("#bank")
    expect(page.locator("#standings b")).to_have_text(["500", "0"])


def test_a_die_is_tapped_into_the_keep_and_out_of_it_or_corrected(box, visit):
    box.throw("122256")
    page = visit(box)
    for die, total in ((2, 150), (0, 50), (3, 250)):
        page.tap(f"#die-{die}")
        total_is(page, total)
    page.tap("#die-5")
    page.locator("#dialog").get_by_role("button", name="5").tap()
    total_is(page, 400)
    page.tap("#fix")
    page.locator("#dialog").get_by_role("button", name="1").tap()
    page.locator("#dialog").get_by_role("button", name="3").tap()
    total_is(page, 300)


def test_three_names_and_a_start_take_four_taps(box, visit):
    box.turns("111346")
    page = visit(box, "display")
    page.tap("#new-game")
    names = page.locator(".seats input")
    expect(names.first).to_be_focused()
    page.keyboard.type("Jürgen")
    for seat, name in ((1, "Inés"), (2, "Zoë")):
        names.nth(seat).tap()
        page.keyboard.type(name)
    assert_in_view(page, "#dialog .main, #dialog .banner")
    assert_accessible(page)
    page.tap("#dialog .main")
    expect(page.locator("#standings bdi")).to_have_text(["Jürgen", "Inés", "Zoë"])


def test_the_menu_takes_taps_arrows_enter_escape_and_typing(box, visit):
    page = visit(box, "display", size=LAPTOP)
    row = lambda label: page.locator(".menu").get_by_role("button", name=label)  # noqa: E731
    title = page.locator("#face h2")
    page.tap("#menu")
    assert_in_view(page, ".menu button")
    assert_accessible(page)
    row("Add a player").tap()
    expect(page.locator("#typed")).to_be_focused()
    page.keyboard.type("Barbu\n")  # each letter is also a key of the game
    expect(row("First")).to_be_visible()
    for key in ("ArrowDown", "ArrowDown", "ArrowUp", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#standings bdi")).to_have_text(["Barbu", "Ann", "Ben"])
    page.keyboard.press("m")
    row("Phone page").tap()
    row("Show the code").tap()
    expect(page.locator("#page-picture")).to_be_visible()
    for shown in ("Phone page", "Menu", box.game.player.name):
        page.keyboard.press("Escape")
        expect(title).to_have_text(shown)


def test_a_turn_is_typed_as_fast_as_the_keys_come_and_the_buttons_can_still_be_held(box, visit):
    page = visit(box, "display", size=LAPTOP)
    page.keyboard.type("11534")
    page.keyboard.press("Backspace")
    page.keyboard.type("26")
    total_is(page, 250)
    page.keyboard.press("ArrowDown")
    total_is(page, 200)
    page.keyboard.type("5526b")
    expect(page.locator("#standings b")).to_have_text(["300", "0"])
    page.keyboard.type("115346152\n")
    total_is(page, 400)
    page.dblclick("#bank")
    expect(page.locator("#standings b")).to_have_text(["300", "400"])
    page.hover("#bank")
    page.mouse.down()
    expect(page.locator("#bank")).to_contain_text("ndo")
    page.mouse.up()
    for key in ("ArrowRight", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#standings b")).to_have_text(["300", "0"])


def test_a_band_hides_no_control_and_a_refusal_goes_when_it_stops_being_true(box, visit):
    box.new_game(EIGHT, target=2000)
    box.turns("111555")
    box.throw("111555")
    box.on_table(lambda: setattr(box.loop.keeper, "camera_trouble", "No camera"))
    page = visit(box)
    expect(page.locator("#alert")).to_have_text("No camera")
    assert_in_view(page, f"{ROLL_IN_PLAY}, #tools button, #alert, .headline")
    assert_everything_fits(page)
    page.route("**/api/press", lambda route: (box.play(events.Retargeted(3000)), route.continue_()))
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 1"))
    page.tap("#bank")
    expect(page.locator("#alert")).not_to_have_text("No camera")
    box.bank()
    expect(page.locator("#alert")).to_have_text("No camera")


def test_a_press_that_the_menu_has_overtaken_does_nothing(box, visit):
    box.throw("111346")
    page = visit(box)
    page.route("**/api/press", lambda route: (box.post("menu", step="open"), route.continue_()))
    with page.expect_response("**/api/press") as answer:
        page.tap("#bank")
    expect(page.locator("#face h2")).to_have_text("Menu")
    expect(page.locator("#buttons")).to_be_hidden()
    assert (answer.value.status, box.scores["Ann"]) == (409, 0)


@pytest.mark.usefixtures("computers_wait")
def test_a_computer_is_seated_and_can_be_hurried_but_its_dice_cannot_be_touched(box, visit):
    page = visit(box)
    page.tap("#new-game")
    page.tap("#add-computer")
    page.get_by_label("How strong?").select_option("casual")
    for _ in range(2):
        page.get_by_label("Remove this player").first.tap()
    page.get_by_label("Player 2").fill("Ann")
    page.tap("#dialog .main")
    expect(page.locator("#buttons button:visible")).to_have_text(["Faster"])
    expect(page.locator("#standings").get_by_role("img", name="Computer")).to_have_count(1)
    assert [seat["computer"] for seat in box.get("/api/state")["players"]] == ["casual", None]
    page.tap("#roll")
    expect(page.locator("#face .dice > *")).to_have_count(6)
    expect(page.locator("#turn button")).to_have_count(0)
    page.tap("#new-game")
    expect(page.get_by_label("How strong?")).to_have_value("casual")
    page.get_by_label("We throw real dice").check()
    page.tap("#dialog .main")
    expect(page.locator("#turn")).to_contain_text("Throw 6 dice for Computer")
    tap_dice(page, "123466")
    expect(page.locator("#turn")).to_contain_text("throw 5 dice")


def test_back_closes_a_dialog_and_there_is_no_camera_to_offer(box, visit):
    page = visit(box)
    expect(page.locator("#camera:visible, #report:visible")).to_have_count(0)
    page.tap("#players")
    page.go_back()
    expect(page.locator("#dialog")).to_be_hidden()
    assert page.url == box.url
    page.select_option("#language", "de")
    until(lambda: box.get("/api/state")["language"] == "de")
    expect(page.locator("html")).to_have_attribute("lang", "de")
