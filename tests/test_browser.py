import pytest
from playwright.sync_api import expect

from scorer import Rules, legal_keeps
from scorer.table.situation import Place
from tests.browser import CHROMIUM, chromium, virtual_table
from tests.devices import until
from tests.paths import FIXTURES

pytestmark = pytest.mark.skipif(
    not CHROMIUM, reason="chromium is not on PATH (apt install chromium)"
)
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def table(browser):
    context, problems = browser.new_context(has_touch=True), []
    with virtual_table(seed=5) as (demo, url):
        context.on("weberror", lambda error: problems.append(error.error))
        context.on(
            "request", lambda r: r.url.startswith((url, "data:", "blob:")) or problems.append(r.url)
        )
        page = context.new_page()
        page.goto(url)
        expect(page.locator("#spoken")).to_contain_text("Throw 6 dice")
        until(lambda: demo.box.rest)
        yield demo, page
        context.close()
    assert problems == []


def still(demo, page):
    page.wait_for_timeout(250)
    until(lambda: not demo.tray.busy and not demo.box.eye.busy)
    page.wait_for_timeout(250)


def test_a_game_to_a_winner_by_mouse_and_keys_then_its_story(table):
    demo, page = table
    demo.box.change(
        None, lambda box: box.new_game(["Ann", "Ben"], Rules(target=600, entry=0))
    ).result()
    truth = {"Ann": 0, "Ben": 0}
    while "wins!" not in page.inner_text("#spoken"):
        player = demo.box.referee.history.state.player.name
        page.keyboard.press("t")
        still(demo, page)
        keeps = legal_keeps(pose.face for pose in demo.tray.world.dice.values())
        truth[player] += keeps[0].points if keeps else 0
        page.click("#bank")
        page.wait_for_timeout(250)
    phone = page.context.new_page()
    phone.goto(page.url + "scores")
    expect(phone.locator(".sheet thead b")).to_have_text([f"{score:,}" for score in truth.values()])
    phone.get_by_role("link", name="The story of this game").click()
    expect(phone.get_by_text("Turning point.")).to_be_visible()
    phone.get_by_role("link", name="Past games").click()
    expect(phone.get_by_text(f"{max(truth, key=truth.get)} won:")).to_be_visible()


def test_pairing_and_correction(table):
    demo, page = table
    phone = page.context.new_page()
    phone.goto(page.url + "scores#wrong")
    expect(phone.get_by_role("heading", name="Not paired")).to_be_visible()
    expect(phone.locator("#controls")).to_be_hidden()
    phone.keyboard.press("Escape")
    phone.goto(page.url + f"scores#{demo.secret}")
    phone.get_by_role("button", name="New game").click()
    phone.get_by_label("Players, one a line").fill("<b>=1+1\n李 🎲")
    phone.get_by_label("Sheet", exact=False).last.select_option("kingdom-come")
    phone.get_by_role("button", name="Start").click()
    expect(phone.locator("#turn h2")).to_have_text("<b>=1+1")
    assert demo.secret not in phone.url
    demo.box.change(None, lambda box: box.referee.enter((1, 1, 2, 3, 4, 6))).result()
    phone.get_by_role("button", name="Correct the 6").click()
    phone.locator("#dialog").get_by_role("button", name="1", exact=True).click()
    expect(page.locator("#spoken")).to_contain_text("Turn total 1,000")
    page.tap("#bank")
    phone.locator("#turn-0").click()
    phone.get_by_label("Points").fill("1,250")
    phone.keyboard.press("Enter")
    expect(phone.locator(".sheet thead b").first).to_have_text("1,250")
    phone.locator("#undo").click()
    phone.locator("#dialog").get_by_role("button", name="Undo").click()
    expect(phone.locator(".sheet thead b").first).to_have_text("1,000")
    phone.get_by_role("button", name="Camera").click()
    expect(phone.locator("#dialog img")).to_have_js_property("naturalWidth", 672)


def test_cock_a_die_drag_a_keeper_dim_the_light_and_read_a_photo(table):
    demo, page = table
    spoken = page.locator("#spoken")
    page.click("#show")
    page.click("#cock")
    expect(spoken).to_contain_text("A die is cocked")
    expect(page.locator(".seen.doubt")).to_have_count(1)
    page.click("#throw")
    expect(spoken).to_contain_text("Turn total")
    still(demo, page)
    keep = demo.box.referee.history.state.keeps[-1]
    for face in keep.dice:
        die = page.get_by_role("button", name=f"Keep the {face}").first
        die.drag_to(page.locator("#strip"), force=True)
        still(demo, page)
    until(lambda: demo.box.referee.situation.faces(Place.STRIP) == keep.dice)
    expect(spoken).to_contain_text(f"Roll button: Roll {keep.next}")
    page.click("#bank")
    page.fill("#light", "3")
    expect(spoken).to_contain_text("Too dark")
    page.fill("#light", "100")
    expect(spoken).not_to_contain_text("Too dark")
    still(demo, page)
    page.set_input_files("#photo", FIXTURES / "turns" / "123456.jpg")
    expect(page.locator("#dialog")).to_contain_text("I read 1 2 3 4 5 6, and I am sure")
    expect(spoken).to_contain_text("Turn total 1,500")


def test_it_plays_itself(table):
    demo, page = table
    page.click("#autoplay")
    until(lambda: demo.box.referee.history.state.turns >= 2, 90)
    assert demo.box.questions == 0
