"""What the phone page shows, in Chromium."""

import re

from playwright.sync_api import expect

from scorer.core import events
from scorer.web import api, streams
from tests.scorer.web.layout import (
    assert_accessible,
    assert_everything_fits,
    assert_in_view,
    assert_legible,
)
from tests.scorer.web.served import EIGHT, FARKLE

PLACES = """() => ["standings", "roll", "rest"].map((id) => {
    const { left, top } = document.getElementById(id).getBoundingClientRect();
    return [id, left, top + scrollY];
})"""
SET_HIDDEN = """(value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""
CUT_CELLS = """() => [...sheet.querySelectorAll("b, .total")].filter((each) => {
    const [own, cell] = [each, each.closest("td, th")].map((one) => one.getBoundingClientRect());
    return own.width > cell.width || cell.right > sheet.getBoundingClientRect().right + 1;
}).length"""


def test_the_standings_are_on_the_first_screen_and_nothing_moves(box, visit):
    box.new_game(EIGHT, target=2000, entry=500)
    page = visit(box)
    places = page.evaluate(PLACES)
    for step, shown in [
        (lambda: box.throw("111555"), "Hot dice"),
        (box.bank, "Last round"),
        (lambda: box.throw(FARKLE), "farkled"),
        (lambda: box.post("undo"), "Undone"),
        (lambda: box.throw("112255"), "1,500"),
    ]:
        step()
        expect(page.locator("#turn")).to_contain_text(shown)
        assert page.evaluate(PLACES) == places
        assert_everything_fits(page)
        assert_in_view(page, "#standings li, #buttons button")
    expect(page.locator("#standings bdi")).to_have_text(list(EIGHT))
    expect(page.locator("#race line.goal + text")).to_have_text("2,000")  # though it is passed


def test_four_players_fit_the_sheet_and_a_name_in_arabic_keeps_its_score(box, visit):
    box.new_game(["سلمى", *EIGHT[1:4]], target=50_000)
    box.play(*(events.Adjusted(player.name, 18_850) for player in box.game.players))
    box.turns(*["111555"] * 4)
    page = visit(box)
    assert page.evaluate(CUT_CELLS) == 0
    page.get_by_role("link", name="Past games").click()
    name, score = (page.locator(f".games .score {tag}").first for tag in ("bdi", "b"))
    assert name.bounding_box()["x"] < score.bounding_box()["x"]
    assert_accessible(page)
    box.play(events.Renamed("سلمى", "Salma"))
    expect(name).to_have_text("Salma")


def test_the_sheet_stays_where_it_was_scrolled_to(box, visit):
    box.new_game(EIGHT)
    box.turns(*["155346"] * 8)
    page = visit(box, paired=False)
    page.evaluate("sheet.scrollLeft = 200")
    box.turns("111346")
    expect(page.locator(".sheet tbody tr")).to_have_count(2)
    assert page.evaluate("sheet.scrollLeft") == 200


def test_rows_are_rounds_a_newcomer_starts_in_theirs_and_a_leaver_stays(box, visit):
    box.new_game(["Ann", "Eli"])
    box.turns(*["155346"] * 6)
    box.play(events.Joined("Gus"))
    box.turns("155346", "155346", "111346")
    box.play(events.Left("Eli"))
    page = visit(box, paired=False)
    expect(page.locator("#progress")).to_contain_text("Round 5")
    expect(page.locator(".sheet thead th")).to_have_text(
        ["Round", "Ann800", "Gus1,000", "Elihas left800"]
    )
    expect(page.locator(".sheet tbody th")).to_have_text(["4", "3", "2", "1"])
    expect(page.locator(".sheet tbody td:nth-of-type(2)")).to_have_text(
        ["+1,000 1,000", "", "", ""]
    )
    ann, gus, _ = (line.get_attribute("points").split() for line in page.locator("polyline").all())
    assert [point.split(",")[0] for point in gus] == [point.split(",")[0] for point in ann[3:]]


def test_a_win_on_the_first_throw_is_shown(box, visit):
    box.new_game(["Ann", "Ben"], six_of_a_kind_wins=True)
    box.throw("444444")
    page = visit(box, paired=False)
    expect(page.locator("#turn").get_by_role("img", name="4")).to_have_count(6)
    page.get_by_role("link", name="The story of this game").click()
    expect(page.locator("#past .sheet").get_by_role("img", name="4")).to_have_count(6)
    assert_accessible(page)


def test_the_story_cites_rounds_that_the_sheet_shows_and_nothing_raw(box, visit):
    box.new_game(EIGHT[2:4], target=30_000)
    box.turns(*["111146"] * 24)
    box.play(events.Renamed(EIGHT[3], "<b>=1+1"))
    page = visit(box, "#games", paired=False)
    expect(page.locator("#past")).to_contain_text("These dice look uneven")
    assert not re.search(r"\de-\d", page.inner_text("#past"))
    assert_everything_fits(page)
    page.locator(".games a").click()
    expect(page.locator("#past")).to_contain_text("The turning point")
    cited = re.search(r"Round (\d+)", page.inner_text("#past .banner"))[1]
    assert cited in page.locator("#past .sheet tbody th").all_inner_texts()
    assert not re.search(r"[+\u2212]\d+\.\d|\b0%.* of the chance", page.inner_text("#past .stack"))
    assert "<b>=1+1" in page.inner_text("#past") and EIGHT[3] not in page.inner_text("#past")
    assert_everything_fits(page)


def test_games_alone_and_against_a_computer_have_records_of_their_own(box, visit):
    rules = {"target": 1000, "entry": 0, "final_round": False}
    box.post("new-game", players=["Ann", "Hal"], computers={"Hal": "steady"}, rules=rules)
    box.turns("111346")
    box.post("new-game", players=["Ann"], rules=rules)
    box.turns("155346", "111346")
    page = visit(box, "#games", paired=False)
    cells = lambda title: page.get_by_role("group", name=title).locator("td")  # noqa: E731
    expect(cells("against the computer").nth(2)).to_have_text("1 of 1")
    expect(cells("Playing alone").last).to_have_text("2")
    page.get_by_role("link", name="Ann played alone").click()
    expect(page.locator("#past .banner")).to_have_text("Done in 2 turns!")


def test_a_double_tap_on_older_games_lists_each_game_once(box, visit):
    for _ in range(32):
        box.new_game(["Ann", "Ben"])
        box.throw(FARKLE)
    page = visit(box, "#games", paired=False)
    older = page.get_by_role("button", name="Older games")
    older.evaluate("(button) => { button.click(); button.click(); }")
    expect(older).to_be_hidden()
    links = page.locator(".games a").evaluate_all("(links) => links.map((link) => link.hash)")
    assert len(links) == len(set(links)) == 32


def test_a_frozen_table_is_told_and_the_page_recovers(box, visit, monkeypatch):
    assert api.QUIET_AFTER + streams.HEARTBEAT < 10
    monkeypatch.setattr(api, "QUIET_AFTER", 1.0)
    box.turns("111346")
    page = visit(box)
    with box.frozen():
        expect(page.locator("#alert")).to_contain_text("gone quiet")
        expect(page.locator("#undo")).to_be_disabled()
        expect(page.locator("#bank")).to_be_disabled()
    expect(page.locator("#alert")).to_be_hidden()
    expect(page.locator("#undo")).to_be_enabled()


def test_a_box_that_sends_nothing_at_all_is_told_within_ten_seconds(box, visit):
    page = visit(box, paired=False)
    page.clock.install()
    box.throw("111346")
    expect(page.locator("#turn")).to_contain_text("1,000")
    with box.frozen(box.server._loop.call_soon_threadsafe):
        page.wait_for_timeout(200)  # for any line that was already on its way
        page.clock.run_for(7000)
        expect(page.locator("#alert")).to_contain_text("gone quiet", timeout=2000)
    expect(page.locator("#alert")).to_be_hidden()


def test_a_revoked_phone_loses_its_buttons_and_the_camera(serve, visit):
    box = serve(camera=True)
    page = visit(box)
    page.click("#camera")
    expect(page.locator("#dialog img")).to_have_js_property("naturalWidth", 320)
    box.unpair()
    expect(page.get_by_role("heading", name="Not paired")).to_be_visible()
    expect(page.locator("#dialog img")).to_have_count(0)
    expect(page.locator("#players")).to_be_hidden()
    expect(page.locator("#buttons")).to_be_hidden()
    assert page.evaluate("localStorage.secret") is None


def test_pairing_outlasts_a_reload_and_a_wrong_code(box, visit):
    page = visit(box, "#wrong", paired=False)
    expect(page.get_by_role("heading", name="Not paired")).to_be_visible()
    page.keyboard.press("Escape")
    page.goto(f"{box.url}#{box.secret}")
    expect(page.locator("#players")).to_be_visible()
    assert box.secret not in page.url
    page.goto(f"{box.url}scores#wrong")
    expect(page.locator("#players")).to_be_visible()


def test_seven_tabs_all_work_and_a_hidden_one_gives_up_its_connection(box, visit):
    first = visit(box, "tv", paired=False)
    tabs = [first, *(first.context.new_page() for _ in range(6))]
    for tab in tabs[1:]:
        tab.goto(f"{box.url}display#{box.secret}")
    tabs[-1].click("#write")
    tabs[-1].keyboard.type("450\n")
    for tab in tabs:
        expect(tab.locator("#standings b").first).to_have_text("450")
    for tab in tabs[1:]:
        tab.goto(f"{box.url}card")
    with first.expect_response("**/api/feed"):
        first.evaluate(SET_HIDDEN, True)
    first.wait_for_function("() => !Object.keys(localStorage).join().includes('feed')")
    box.turns("111346")
    first.wait_for_timeout(300)
    assert first.locator("#standings b").last.inner_text() == "0"
    first.evaluate(SET_HIDDEN, False)
    expect(first.locator("#standings b").last).to_have_text("1,000")


def test_long_names_still_differ_and_can_be_read_on_a_narrow_phone(box, visit):
    marias = ["María del Carmen García", "María del Pilar Ruiz"]
    box.new_game([*marias, *EIGHT[:6]], entry=500)
    box.turns(*["111346"] * 9, FARKLE)
    page = visit(box, size=(360, 640))
    for place in ("#standings bdi", ".sheet th bdi"):
        expect(page.locator(place).nth(0)).to_have_text("M…Carmen García")
        expect(page.locator(place).nth(1)).to_have_text("M…Pilar Ruiz")
    assert_legible(page)
    expect(page.locator(".swipe")).to_be_visible()
    page.get_by_role("link", name="Past games").click()
    records = page.get_by_role("group", name="Records")
    assert records.evaluate("(card) => card.scrollWidth <= card.clientWidth")


def test_the_browser_that_unpairs_all_phones_stays_paired(box, visit):
    page, other, old = visit(box), visit(box), box.secret
    box.open_in_menu("More", "Phone page")
    page.get_by_role("button", name="Unpair all phones").click()
    page.locator("#buttons").get_by_role("button", name="Unpair").click()
    expect(other.get_by_role("heading", name="Not paired")).to_be_visible()
    page.wait_for_function("(old) => ![old, undefined].includes(localStorage.secret)", arg=old)
    expect(page.locator("#page-picture")).to_be_visible()
    expect(page.locator("#dialog")).to_be_hidden()
    assert page.evaluate("localStorage.secret") == box.secret
