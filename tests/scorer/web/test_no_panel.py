"""A box with no panel and no pins: a streamed film for its camera, and Chromium for the rest."""

import re

from playwright.sync_api import expect

from scorer import Rules
from scorer.store.games.archive import Archive
from tests.support.live import PATIENCE, Live
from tests.support.mjpeg import camera_app


def shows(page, selector, text):
    expect(page.locator(selector)).to_contain_text(text, timeout=PATIENCE * 1000)


def test_a_stored_game_is_played_to_a_winner_in_the_browser(tmp_path, capsys, browse):
    live = Live(tmp_path, calibrated=False, board=None, buttons={}, rules=Rules(target=1100))
    with camera_app(live.camera.frame) as app, live.through(app).running():
        page = browse(re.search(r"http://\S+#\S+", capsys.readouterr().out)[0])

        def click(button, once_it_shows, where="#turn"):
            shows(page, where, once_it_shows)
            with page.expect_response("**/api/press", timeout=PATIENCE * 1000) as answer:
                page.click(f"#{button}")
            assert answer.value.ok, answer.value.text()
            live.watch()

        click("bank", "Skip all", "#bank")  # set-up comes first
        live.throw("111346")
        live.play.slide("111")
        live.watch()
        click("roll", "1,000")
        live.play.lift("346")
        live.play.throw("125")
        live.watch()
        click("bank", "1,150")
        shows(page, "#turn", "Last round")
        live.throw("223466")
        shows(page, "#turn", "Ann wins")
        shows(page, "#standings", "1,150")
        assert live.keeper.questions == 0
    (stored,) = Archive(live.state.games).summaries()
    assert (stored.scores, stored.winner) == ({"Ann": 1150, "Ben": 0}, "Ann")
