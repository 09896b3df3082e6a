"""Playing by finger and keyboard, in Chromium."""

import pytest
from playwright.sync_api import expect

from scorer.core import events
from scorer.referee.referee import GUARD
from tests.scorer.web.layout import (
    LAPTOP,
    SIDEWAYS,
    assert_accessible,
    assert_everything_fits,
    assert_in_view,
)
from tests.scorer.web.served import EIGHT, FARKLE
from tests.support.devices import until

DOUBLE_TAP = "(button) => { button.click(); button.click(); }"
IDS = "(all) => all.map((one) => one.id)"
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
    page.tap("#roll")
    total_is(page, 300)
    tap_dice(page, "64")
    page.tap("#erase")
    tap_dice(page, "51")
    expect(page.locator("#roll")).to_have_text("Score these 3 dice")
    page.tap("#roll")
    total_is(page, 400)
    page.tap("#roll")
    tap_dice(page, "1")
    expect(page.locator("#bank")).to_have_text("Score and bank")
    page.tap("#bank")
    expect(page.locator("#standings b")).to_have_text(["500", "0"])


def test_a_forgotten_bank_spills_nothing_into_the_next_throw(box, visit):
    page = visit(box)
    tap_dice(page, "666234" + "112346")
    expect(page.locator("#turn")).to_contain_text("Is this Ben's throw?")
    assert (box.game.roll, box.game.turns) == ((2, 3, 4, 6, 6, 6), 0)


def test_after_hot_dice_the_keypad_asks_whose_throw_it_is(box, visit):
    page = visit(box)
    tap_dice(page, "111555" + "112346")
    expect(page.locator("#turn")).to_contain_text("Whose throw is this?")
    assert_everything_fits(page)
    page.get_by_role("button", name="Ann banked before this throw").evaluate(DOUBLE_TAP)
    total_is(page, 200)
    page.tap("#keep-1")
    total_is(page, 100)
    assert (box.scores["Ann"], box.game.player.name) == (2500, "Ben")


def test_of_two_equal_dice_the_one_that_is_tapped_changes(box, visit):
    box.throw("123556")
    page = visit(box)
    kept = lambda: page.locator(".dice [aria-pressed=true]").evaluate_all(IDS)  # noqa: E731
    for die, total, left in ((3, 150, [0, 4]), (4, 100, [0]), (4, 150, [0, 4])):
        page.tap(f"#die-{die}")
        total_is(page, total)
        assert kept() == [f"die-{n}" for n in left]


def test_the_pencils_steps_are_on_the_felt(box, visit):
    page = visit(box)
    page.tap("#who-starts")
    for name, face in (("Ann", 6), ("Ben", 2)):
        expect(page.locator("#face h2")).to_contain_text(name)
        page.locator(".menu button").nth(face - 1).tap()
    page.tap("#write")
    page.keyboard.type("450\n")
    expect(page.locator("#standings b")).to_have_text(["450", "0"])
    page.tap("#skip")
    page.get_by_role("button", name="Skip Ben").tap()
    expect(page.locator("#sheet")).to_contain_text("skipped")
    tap_dice(page, FARKLE)
    page.tap("#again")
    expect(page.locator("#write")).to_be_visible()
    tap_dice(page, "111346")
    total_is(page, 1000)
    assert box.game.player.name == "Ann"


def test_the_space_bar_a_clicker_and_a_shutter_remote_bank(box, visit):
    page = visit(box, "display", size=LAPTOP)
    page.click("#menu")
    page.click("#menu")  # leaves the focus on a button
    volume_up = {"key": "AudioVolumeUp"}
    for turn, press in enumerate([
        lambda: page.keyboard.press("Space"),
        lambda: page.keyboard.press("PageDown"),
        lambda: page.dispatch_event("body", "keydown", volume_up),
    ]):  # fmt: skip
        expect(page.locator("#keypad")).to_be_visible()
        page.wait_for_timeout(GUARD * 1000 * (turn == 0))
        box.throw("111346")
        total_is(page, 1000)
        press()
        expect(page.locator("#total")).to_have_count(0)
    assert box.scores == {"Ann": 2000, "Ben": 1000}
    assert not box.get("/api/display")["page_open"]


def test_enter_chooses_the_highlighted_row_whatever_was_clicked_last(box, visit):
    box.turns("111346")
    page = visit(box, "display", size=LAPTOP)
    page.click("#undo")
    page.click("#dialog .main")
    total_is(page, 1000)
    page.keyboard.press("m")
    row = page.locator(".menu [aria-current]").inner_text()
    with page.expect_request("**/api/choose") as chosen:
        page.keyboard.press("Enter")
    assert chosen.value.post_data_json["label"] == row


def test_a_finger_that_holds_roll_chooses_no_row(box, visit):
    page = visit(box)
    posted = []
    page.on("request", lambda request: request.method == "POST" and posted.append(request.url))
    place, finger = page.locator("#roll").bounding_box(), page.context.new_cdp_session(page)
    point = {"x": place["x"] + 40, "y": place["y"] + 10}
    finger.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [point]})
    expect(page.locator(".menu")).to_be_visible()
    finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    page.tap("#menu-close")
    expect(page.locator(".menu")).to_have_count(0)
    assert [url.rpartition("/")[2] for url in posted] == ["press", "menu"]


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
    row("Players").tap()
    row("Add a player").tap()
    expect(page.locator("#typed")).to_be_focused()
    page.keyboard.type("Barbu\n")  # each letter is also a key of the game
    expect(row("First")).to_be_visible()
    for key in ("ArrowDown", "ArrowDown", "ArrowUp", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#standings bdi")).to_have_text(["Barbu", "Ann", "Ben"])
    page.keyboard.press("m")
    row("More").tap()
    row("Phone page").tap()
    row("Show the code").tap()
    expect(page.locator("#page-picture")).to_be_visible()
    for shown in ("Phone page", "More", "Menu", box.game.player.name):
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
    page.locator("#bank").evaluate(DOUBLE_TAP)
    expect(page.locator("#standings b")).to_have_text(["300", "400"])
    page.wait_for_timeout(200)
    expect(page.locator("#alert")).to_be_empty(timeout=1)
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
    page.clock.install()
    page.reload()  # or a timer that began on the real clock could no longer be stopped
    expect(page.locator("#alert")).to_have_text("No camera")
    assert_in_view(page, f"{ROLL_IN_PLAY}, #tools button, #alert, .headline")
    assert_everything_fits(page)
    page.route("**/api/press", lambda route: (box.play(events.Retargeted(3000)), route.continue_()))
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
