"""Questions and passed dice on the pages. The tray is scripted, and the clock stands still."""

import pytest
from playwright.sync_api import expect

from tests.scorer.web.layout import assert_accessible, assert_everything_fits, assert_in_view
from tests.support.table import Table
from vision.read.reading import Doubt

TYPE_SIZE = "(line) => parseFloat(getComputedStyle(line).fontSize)"


@pytest.fixture
def box(serve):
    """With a `table` whose steps are for `on_table`."""
    tables = []
    box = serve(clock=lambda: tables[0].now if tables else 0.0)
    box.on_table(lambda: tables.append(Table(keeper=box.loop.keeper)))
    box.on_table(lambda: setattr(box.loop.keeper, "has_camera", True))
    box.table = tables[0]
    return box


def test_a_question_is_large_a_hasty_answer_is_told_and_a_further_one_is_taken(box, visit):
    table, page = box.table, visit(box)
    box.on_table(lambda: table.throw("111346", Doubt.COCKED))
    box.on_table(lambda: table.press("bank", pause=0))
    question = page.locator(".question .message")
    assert question.evaluate(TYPE_SIZE) >= 24
    page.tap("#roll")
    expect(page.locator("#alert")).to_contain_text("tap your answer again")
    assert_everything_fits(page)
    assert_in_view(page, ".further button, #roll, #bank")
    assert_accessible(page)
    box.on_table(lambda: table.wait(1))
    page.get_by_role("button", name="throwing again").tap()
    expect(question).to_have_count(0)
    assert (box.game.player.name, box.game.roll, box.game.turns) == ("Ann", (), 0)


def test_a_turn_banked_by_passing_is_said_large_and_one_tap_takes_it_back(box, visit):
    box.new_game(["Maximiliane", "Bartholomäus"])
    box.post("language", language="de")
    table, page = box.table, visit(box)
    for side in (0, 180) * 2:
        box.on_table(lambda side=side: table.sweep().sit(side).throw("155346").bank())
    box.on_table(lambda: table.sweep().sit(0).throw("111346").wait(3))
    box.on_table(lambda: table.sweep().sit(180).throw("122346"))
    expect(page.locator("#passed")).to_contain_text("1.000")
    assert box.scores["Maximiliane"] == 1400
    assert_everything_fits(page)
    assert page.locator("#passed p").evaluate(TYPE_SIZE) >= 15
    page.tap("#take-back")
    expect(page.locator("#passed")).to_have_count(0)
    assert box.scores["Maximiliane"] == 400
