"""What a paired phone can change, in Chromium, while the table plays on."""

import zipfile

import pytest
from playwright.sync_api import expect

from scorer.core import events
from scorer.core.rules import RULES, Rules
from scorer.referee.position import CameraState
from tests.scorer.web.layout import assert_in_view
from tests.scorer.web.served import FARKLE
from tests.support.devices import until


def tap(page, name):
    page.locator("#dialog").get_by_role("button", name=name, exact=True).click()


def finish(page, name):
    tap(page, name)
    expect(page.locator("#dialog")).to_be_hidden()


def test_a_correction_survives_throws_even_one_that_the_page_has_not_seen(box, visit):
    box.turns("111346")
    page = visit(box)
    page.click("#turn-0")
    page.locator("#dialog input").fill("1,250")
    box.turns("155346")
    page.route(
        "**/api/correct-turn", lambda route: (box.throw("155346"), route.continue_()), times=1
    )
    finish(page, "Correct this turn")
    assert (box.scores, box.game.roll) == ({"Ann": 1250, "Ben": 200}, (1, 3, 4, 5, 5, 6))


def test_a_correction_is_refused_if_that_turn_has_changed_and_keeps_what_was_typed(box, visit):
    box.turns("111346")
    page = visit(box)
    page.click("#turn-0")
    page.locator("#dialog input").fill("1250")
    box.play(events.Corrected(0, 400))
    tap(page, "Correct this turn")
    expect(page.locator("#problem")).to_contain_text("changed to 400")
    expect(page.locator("#dialog input")).to_have_value("1250")
    assert box.scores["Ann"] == 400
    finish(page, "Correct this turn")
    assert box.scores["Ann"] == 1250


def test_a_correction_never_lands_in_another_game(box, visit):
    box.turns("111346")
    page = visit(box)
    page.click("#turn-0")
    box.new_game(["Ann", "Ben"])
    box.turns("111346")
    for _ in range(2):
        tap(page, "It was a farkle")
        expect(page.locator("#problem")).to_contain_text("Another game")
    assert box.scores["Ann"] == 1000


def test_make_a_turn_a_farkle_undo_and_redo(box, visit):
    box.turns("111346")
    page = visit(box)
    ann = page.locator("#standings b").first
    page.click("#turn-0")
    finish(page, "It was a farkle")
    expect(ann).to_have_text("0")
    page.click("#turn-0")
    finish(page, "Correct this turn")
    expect(page.locator("#turn-0")).to_contain_text("farkle")
    page.click("#undo")
    finish(page, "Undo")
    expect(ann).to_have_text("1,000")
    page.click("#redo")
    finish(page, "Redo")
    expect(ann).to_have_text("0")


def test_undo_and_a_die_fix_do_not_act_on_a_later_throw(box, visit):
    box.throw("155346")
    page = visit(box)
    page.get_by_role("button", name="Correct the 6").click()
    box.bank()
    box.throw("155346")
    tap(page, "1")
    expect(page.locator("#problem")).to_contain_text("no longer the roll")
    tap(page, "Close")
    page.click("#undo")
    box.bank()
    tap(page, "Undo")
    expect(page.locator("#problem")).to_contain_text("would now be: Ben banked 200")
    assert box.scores == {"Ann": 200, "Ben": 200}


def test_name_a_guest_move_seats_join_leave_and_change_the_target(box, visit):
    box.new_game(["Ann", "Ben", "Guest"])
    page = visit(box)
    page.click("#players")
    tap(page, "Rename Guest")
    page.get_by_label("New name").fill("李 🎲")
    box.turns("111346")
    tap(page, "Rename")
    tap(page, "Move 李 🎲 up")
    expect(page.locator(".seats .name")).to_have_text(["Ann", "李 🎲", "Ben"])
    page.get_by_label("Newcomer").fill("Gus")
    box.turns("155346")
    tap(page, "Join the game")
    tap(page, "Ann leaves")
    finish(page, "Ann leaves")
    page.click("#change-target")
    page.locator("#dialog").get_by_label("Target").fill("5,000")
    finish(page, "Play to this score")
    expect(page.locator("#progress")).to_contain_text("to 5,000")
    assert box.scores == {"李 🎲": 0, "Ben": 200, "Gus": 0}


def test_new_game_keeps_a_house_sheet_that_is_named_like_a_preset(serve, visit):
    house = Rules.preset("zilch", straight=3000)
    box = serve(rules=house)
    page = visit(box)
    for key, name in (("", "Cy"), ("house", "Dee")):
        page.click("#new-game")
        page.locator(".seats input").first.fill(name)
        page.select_option("#preset", key)
        finish(page, "Start")
        assert (box.game.player.name, box.game.rules) == (name, house)


def test_every_rule_has_a_field_and_the_sheet_can_be_saved(box, visit):
    box.post("save-sheet", rules={"name": "NAN'S"})
    page = visit(box)
    page.click("#new-game")
    page.locator("#dialog").get_by_label("Target").fill("7,500")
    page.select_option("#preset", "boxed")
    expect(page.locator("#about-sheet")).not_to_be_empty()
    for group in page.locator("#dialog summary").all():
        group.click()
    field = lambda label: page.locator("#dialog").get_by_label(label, exact=True)  # noqa: E731
    names = page.locator("#dialog input[name]").evaluate_all("(all) => all.map((one) => one.name)")
    assert sorted(names) == sorted(rule.key for rule in RULES)
    field("Third farkle in a row costs").fill("lots")
    tap(page, "Start")
    expect(page.locator("#problem")).to_contain_text('"Third farkle in a row costs" must be')
    field("Third farkle in a row costs").fill("1,000")
    field("Full house").fill("+250")
    field("Piggyback").check()
    field("Name for these rules").fill("Nan's")
    tap(page, "Save these rules")
    expect(page.locator("#saved")).to_contain_text("Rules called NAN'S are saved already")
    assert box.state.sheets() == {"NAN'S": Rules()}
    tap(page, "Replace them")
    expect(page.locator("#saved")).to_contain_text("Saved")
    assert_in_view(page, "#saved")
    finish(page, "Start")
    typed = {"target": 7500, "farkle_penalty": 1000, "full_house": "+250", "piggyback": True}
    wanted = Rules.preset("boxed", **typed)
    assert box.state.sheets() == {"Nan's": wanted}
    assert (box.game.rules, box.game.rules.name) == (wanted, "Nan's")


def test_new_game_says_that_the_unfinished_game_can_be_resumed_and_it_can(box, visit):
    box.turns("111346", FARKLE)
    page = visit(box)
    page.click("#new-game")
    expect(page.locator("#dialog")).to_contain_text("not finished")
    page.keyboard.type("<b>=1+1\nDee\n\n")
    expect(page.locator("#turn h2")).to_have_text("<b>=1+1")
    page.get_by_role("link", name="Past games").click()
    page.get_by_role("button", name="Resume").click()
    finish(page, "Resume")
    expect(page.locator("#standings b").first).to_be_visible()
    expect(page.locator("#standings b")).to_have_text(["1,000", "0"])


def test_the_outline_is_dragged(serve, visit):
    box = serve(camera=True)
    page = visit(box)
    page.click("#camera")
    picture = page.locator("#dialog img")
    expect(picture).to_have_js_property("naturalWidth", 320)
    size = picture.bounding_box()
    spot = {"x": size["width"] / 4, "y": size["height"] / 4}
    page.get_by_label("Top left corner").drag_to(picture, target_position=spot, force=True)
    page.get_by_label("Bottom right corner").press("ArrowLeft")
    finish(page, "Save the outline")
    moved = pytest.approx((0.25, 0.25, 0.9, 0.1, 0.89, 0.9, 0.1, 0.9), abs=0.005)
    until(lambda: sum(box.state.calibration().corners or (), ()) == moved)


def test_the_last_turn_downloads_without_the_secret(serve, visit):
    box = serve(camera=True)
    page = visit(box)
    until(
        lambda: box.loop.keeper.referee.position.camera == CameraState.CALM
    )  # the recording starts
    page.click("#report")
    expect(page.locator("#dialog button")).to_have_count(2)  # Close, and no earlier turn
    page.get_by_label("What went wrong?").fill("Zwei Einsen zählten 100 & nicht 200")
    with page.expect_download() as download:
        tap(page, "Save the last turn and download it")
    with zipfile.ZipFile(download.value.path()) as report:
        assert any(name.endswith("recording.json") for name in report.namelist())
        assert report.read("what-went-wrong.txt").decode().endswith("zählten 100 & nicht 200")
        assert not any(box.secret.encode() in report.read(name) for name in report.namelist())
    tap(page, "Close")
    page.click("#report")
    expect(page.get_by_role("button", name="Download the turn saved on")).to_contain_text("Ann 0")
