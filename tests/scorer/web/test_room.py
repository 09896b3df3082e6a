"""The television view, the browser as the display, and the browser's voice, in Chromium."""

from playwright.sync_api import expect

from hardware.standins import MemorySpeaker
from scorer.box.outputs.voice import Voice
from scorer.core import events
from scorer.view.wording import Call, CallKind
from tests.scorer.web.layout import (
    TELEVISION,
    assert_accessible,
    assert_everything_fits,
    assert_in_view,
    assert_legible,
)
from tests.scorer.web.served import EIGHT, FARKLE

# As in Safari: speech is dropped without a word until the page has once spoken inside a tap.
LISTENING = """
window.heard = [];
let allowed = false;
speechSynthesis.speak = ({ text }) => {
    allowed ||= ["click", "touchend", "keyup", "change"].includes(window.event?.type);
    if (allowed && text) heard.push(text);
};
speechSynthesis.cancel = () => allowed && heard.push("cut");
"""
LOUDNESS = """
window.loudness = [];
AudioParam.prototype.setValueAtTime = (value) => loudness.push(value);
"""
LOCK_NEEDS_A_TAP = """
if (isSecureContext) navigator.wakeLock.request = async () => {
    if (window.event?.type !== "click") throw new Error("not allowed");
    return (window.lock = { released: false });
};
"""


def test_the_television_shows_keeps_and_a_win_at_720p_and_1080p_and_never_scrolls(box, visit):
    names = (*EIGHT[2:], *EIGHT[:2])
    box.new_game(names, target=2000, entry=500)
    page = visit(box, "tv", paired=False, size=TELEVISION)
    for step, shown, parts in [
        (lambda: box.throw("111555"), "Hot dice", ".keep, #face .die"),
        (lambda: box.bank() or box.throw(FARKLE), "farkled", ".headline"),
        (lambda: box.turns(*[FARKLE] * 6), f"{names[0]} wins!", ".cup"),
    ]:
        step()
        expect(page.locator("#turn")).to_contain_text(shown)
        for width, height in ((1920, 1080), TELEVISION):
            page.set_viewport_size({"width": width, "height": height})
            page.evaluate("new Promise(requestAnimationFrame)")
            assert_everything_fits(page)
            assert_in_view(page, f"{parts}, #standings li")
            assert page.evaluate("document.body.scrollHeight") == height
    expect(page.locator("#standings bdi")).to_have_text(list(names))
    expect(page.locator("#buttons")).to_be_hidden()
    assert_accessible(page)


def test_no_name_is_cut_short_with_any_number_of_players(box, visit):
    page = visit(box, "tv", paired=False, size=(1280, 720))
    for count in range(1, 9):
        names = (*EIGHT[2:], *EIGHT[:2])[:count]
        box.new_game(names, target=20_000, entry=500)
        box.play(events.Adjusted(names[0], 18_850))
        expect(page.locator("#standings li")).to_have_count(count)
        expect(page.locator("#standings b").first).to_have_text("18,850")
        assert_everything_fits(page)


def test_a_screen_that_may_sleep_says_so_until_a_tap_gets_the_lock(box, visit):
    page = visit(box, "tv", paired=False, script=LOCK_NEEDS_A_TAP)
    expect(page.locator("#sleepy")).to_be_visible()
    page.click("#turn")
    expect(page.locator("#sleepy")).to_be_hidden()
    page.evaluate("lock.released = true; delete Navigator.prototype.wakeLock")
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(page.locator("#sleepy")).to_be_visible()


def test_the_display_shows_set_up_and_only_when_paired(serve, visit):
    box = serve(camera=True, calibrated=False)
    page = visit(box, "display", size=(1280, 720))
    assert page.locator("#turn img").bounding_box()["height"] > 450
    expect(page.locator("#bank")).to_contain_text(box.get("/api/display")["bank"])
    stranger = visit(box, "display", paired=False)
    expect(stranger.locator("#unpaired")).to_be_visible()
    expect(stranger.locator("#turn img, #buttons:visible")).to_have_count(0)


def test_the_voice_is_off_until_chosen_and_has_levels(box, visit):
    box.new_game(["<break/>Ann", "Ben"])
    page = visit(box, "tv", paired=False, script=LISTENING)

    def heard_after(step, speaks):
        page.evaluate("heard.length = 0")
        step()
        box.play(events.Retargeted(box.game.rules.target + 1000))
        expect(page.locator("#progress")).to_contain_text(f"{box.game.rules.target:,}")
        if speaks:
            page.wait_for_function("() => heard.at(-1)?.includes('target')")
        return page.evaluate("heard")

    assert heard_after(lambda: box.turns("111346"), speaks=False) == []
    page.wait_for_timeout(200)
    page.select_option("#voice", "turns")
    turns = heard_after(lambda: box.turns("155346"), speaks=True)
    assert turns[0] == "cut" and turns[1].startswith("Ben banks 200.")
    assert "Ann is next" in turns[1] and "<" not in turns[1]
    page.select_option("#voice", "rolls")
    assert heard_after(lambda: box.throw("111346"), speaks=True)[1].startswith("1,000")


def test_after_a_reload_the_voice_asks_for_a_tap_and_only_one_tab_speaks(box, visit):
    first = visit(box, script=f"{LISTENING} if (location.port) localStorage.voice = 'turns';")
    expect(first.locator("#alert")).to_contain_text("Tap the page")
    second = first.context.new_page()
    second.goto(f"{box.url}tv")
    for page in (second, first):
        page.click("#standings")
        expect(page.locator("#alert")).to_be_hidden()
    box.turns("111346")
    for page in (first, second):
        expect(page.locator("#standings b").first).to_have_text("1,000")
    assert any("Ann banks" in text for text in first.evaluate("heard"))
    assert second.evaluate("heard") == []


def test_a_missing_speaker_is_no_trouble_while_the_browser_speaks(box, visit):
    page = visit(box, script=LISTENING)
    box.loop.clock = lambda: 0.0  # so that the warning lasts
    speaker = MemorySpeaker()
    speaker.fault = "no sound card"
    voice = Voice(speaker, lambda: "turns")
    box.on_table(lambda: box.loop.keeper.outputs.append(voice))
    expect(page.locator("#alert")).to_have_text(voice.warning)
    page.select_option("#voice", "turns")
    assert voice.warning and page.inner_text("#alert") == ""


def test_a_question_chimes_with_the_voice_off_and_louder_when_it_is_asked_again(box, visit):
    page = visit(box, "tv", paired=False, script=LOUDNESS)
    page.click("#progress")
    heard = []
    for repeat, notes in ((0, 2), (1, 6)):
        box.server.announce([Call(CallKind.BANK, "Ann", "Ann banks")])
        box.server.announce([Call(CallKind.QUESTION, "Ann", "Did Ann bank?", repeat=repeat)])
        page.wait_for_function("(notes) => loudness.length === notes", arg=notes)
        heard.append(page.evaluate("loudness.at(-1)"))
    assert 0 < heard[0] < heard[1]


def test_a_small_touch_screen_has_type_for_the_eye_and_controls_for_a_finger(box, visit):
    box.post("language", language="es")
    box.new_game(EIGHT[:2] + EIGHT[4:], entry=500)
    box.throw("112225")
    page = visit(box, "display", size=(800, 480))
    assert_everything_fits(page)
    assert_legible(page)
    assert_in_view(page, "#standings li, .keep, #buttons button, #foot select, #again")
    controls = page.locator("button:visible, select:visible, a:visible").all()
    assert min(control.bounding_box()["height"] for control in controls) >= 34
