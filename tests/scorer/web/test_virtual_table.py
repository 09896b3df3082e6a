"""The virtual table's page, in Chromium, with the real reader and tracker behind it."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from scorer import Rules
from scorer.core.computer import Computer, Level
from scorer.referee.verdicts import Topic
from tests.scorer.web.layout import LAPTOP, PHONE, assert_accessible, assert_in_view
from tests.scorer.web.served import PATIENCE
from tests.support.devices import until
from tests.support.paths import FIXTURES
from tests.support.virtual_table import virtual_table

PHOTO = FIXTURES / "turns" / "111346.jpg"


@pytest.fixture
def table():
    with virtual_table(seed=7) as opened:
        yield opened


@pytest.fixture
def box(table):
    return table[0]


@pytest.fixture
def page(table, browse):
    page = browse(table[1], LAPTOP)
    expect(page.locator("#throw")).to_contain_text("Throw 6 dice")
    expect(page.locator("#roll")).to_be_visible()
    yield page
    page.close()


def total_is(page, points):
    expect(page.locator("#total")).to_have_text(f"Turn total {points:,}")


def throw(page, act):
    with page.expect_response("**/table/throw"):
        act()
    expect(page.locator("#throw")).to_have_attribute("aria-disabled", "false")


def in_tray(box):
    until(lambda: box.hand.at_rest, PATIENCE)
    return sorted(pose.face for pose in box.hand.visitor.play.tray.dice.values())


def after_the_guard(box):
    """A press is ignored just after a question has come or gone."""
    asked_at = box.hand.camera.clock()
    until(lambda: box.hand.camera.clock() > asked_at + 0.6, PATIENCE)


def test_a_photo_is_thrown_its_dice_are_kept_and_the_tray_follows_the_game(box, page):
    page.set_input_files("#photo", PHOTO)
    expect(page.locator("#dialog")).to_contain_text("I am sure. Those faces have been thrown")
    page.keyboard.press("Escape")
    total_is(page, 1000)
    assert_in_view(page, "#tray, #throw, #total, .keep, #roll, #bank")
    assert_accessible(page)
    page.keyboard.type("11")
    total_is(page, 200)
    kept = page.get_by_role("button", name="Put back the 1")
    expect(kept).to_have_count(2)
    page.tap("#keep-1")
    expect(kept).to_have_count(1)
    kept.drag_to(page.locator("#frame"), force=True)
    total_is(page, 1000)
    box.table.change(None, lambda game: game.referee.enter((1, 4, 5))).result()
    assert in_tray(box) == [1, 1, 1, 1, 4, 5]
    expect(page.locator(".handle")).to_have_count(3)
    page.locator("#handles").get_by_role("button", name="Keep the 5").tap()
    total_is(page, 1050)
    page.set_viewport_size({"width": PHONE[0], "height": PHONE[1]})
    assert_in_view(page, "#tray, #throw, #total, #face .die, #roll, #bank")
    page.tap("#bank")
    expect(page.locator("#standings b")).to_have_text(["1,150", "0"])
    assert in_tray(box) == []


def test_a_leaning_die_is_counted_or_thrown_again_and_bank_waits_for_no_throw(box, page):
    referee = box.loop.keeper.referee
    page.click("#show")
    throw(page, lambda: page.click("#lean"))
    expect(page.locator("#face .doubted").first).to_be_visible()
    page.set_viewport_size({"width": PHONE[0], "height": PHONE[1]})
    assert_in_view(page, "#face .die, .message, #roll, #bank")
    assert referee.question.topic == Topic.DOUBT and page.locator(".seen.doubt").count() > 0
    after_the_guard(box)
    page.tap("#roll")
    expect(page.locator("#total")).to_be_visible()
    after_the_guard(box)
    page.tap("#bank")
    expect(page.locator("#face h2")).to_have_text("Ben")
    throw(page, lambda: page.click("#lean"))
    expect(page.locator("#throw")).to_contain_text("Throw 1 die")
    page.select_option("#voice", "off")
    page.focus("#voice")
    throw(page, lambda: page.keyboard.press("t"))
    expect(page.locator("#voice")).to_have_value("off")
    assert (referee.question, list(referee.history.last_roll.faces)) == (None, in_tray(box))

    def bank_in_mid_throw(route):
        until(lambda: box.hand.throwing, PATIENCE)
        route.continue_()

    page.route("**/api/press", bank_in_mid_throw)
    page.evaluate("document.querySelectorAll('#throw, #bank').forEach((each) => each.click())")
    expect(page.locator("#alert")).to_contain_text("until the dice have been thrown")
    in_tray(box)
    assert referee.history.state.players[1].score == 0


def test_the_dark_the_menu_and_the_points_tell_the_truth(box, page):
    expect(page.locator("#points dd").nth(2)).to_have_text("1,000")
    page.fill("#light", "1")
    expect(page.locator("#alert")).to_contain_text("dark")
    page.fill("#light", "100")
    expect(page.locator("#alert")).to_be_hidden()
    page.click("#menu")
    rows = page.locator(".menu button")
    expect(rows.first).to_be_visible()
    assert not {"Calibrate", "Save last turn"} & set(rows.all_inner_texts())
    throw(page, lambda: page.click("#throw"))
    expect(page.locator("#alert")).to_contain_text("The menu is open")
    page.keyboard.press("Escape")
    expect(rows).to_have_count(0)
    assert (page.inner_text("#alert"), in_tray(box)) == ("", [])


@pytest.mark.usefixtures("computers_wait")
def test_after_a_restart_the_open_page_can_have_it_play_itself(browse):
    with virtual_table(seed=1) as (_, url):
        page = browse(url, LAPTOP)
    expect(page.locator("#alert")).to_contain_text("gone quiet")
    with virtual_table(seed=2, port=urlsplit(url).port) as (box, _):
        rules, hal = Rules(target=300, entry=0), {"Hal": Computer(Level.CASUAL)}
        box.table.change(None, lambda table: table.new_game(["Ann", "Hal"], rules, hal)).result()
        expect(page.locator("#progress")).to_contain_text("300")
        expect(page.locator("#roll")).to_be_visible()
        page.click("#autoplay")
        expect(page.locator("#roll")).to_have_text("Faster")
        until(lambda: not box.hand.throwing)  # presses are refused until then
        page.click("#roll")
        expect(page.locator("#face .dice > *")).to_have_count(6)
        assert (in_tray(box), box.loop.keeper.questions) == ([], 0)
        with page.expect_popup() as sheet:
            page.click("#scores")
        expect(sheet.value.locator("#turn-0")).to_be_visible()
        expect(page.locator("#dialog")).to_be_hidden()
