"""One language holds for the table's pages, its refusals and its card."""

import pytest
from playwright.sync_api import expect

from tests.scorer.web.layout import assert_accessible, assert_everything_fits, assert_in_view


def test_the_first_paired_browser_chooses_and_no_other_does(box):
    def language_after(path, languages, paired=True):
        with box.open(path, paired=paired, Accept_Language=languages):
            return box.get("/api/state")["language"]

    assert language_after("/catalogue.js", "de", paired=False) == "en"
    assert language_after("/api/feed", "de", paired=False) == "en"
    assert language_after("/api/feed", "tlh, fr-CA;q=0.8") == "fr"
    assert language_after("/api/feed", "de") == "fr"
    assert box.get("/api/state")["prompt"] == "Lancez 6 dés"


def test_a_choice_changes_sentences_but_no_key_and_is_remembered(serve):
    box = serve()
    box.throw("122346")
    english, german = box.get("/api/state"), box.post("language", language="de")
    assert (german.keys(), german["phase"]) == (english.keys(), english["phase"])
    assert ["Ziel", "10.000"] in german["rule_sheet"]
    status, answer = box.ask("/api/keep", {"dice": [2], "revision": german["revision"]})
    assert status >= 400 and "zählt nicht" in answer["error"]
    assert box.ask("/api/target", {"target": "viel"})[1]["error"].startswith("Ziel muss")
    assert '"de"' in box.loop.state.preferences.read_text()


@pytest.mark.parametrize(
    ("code", "bank"), [("de", "1.050 schreiben"), ("fr", "Marquer 1\u202f050")]
)
def test_a_phone_holds_the_longest_languages_and_the_card(box, visit, code, bank):
    box.post("language", language=code)
    box.new_game(["Jürgen", "Inés"], piggyback=True, final_round=False, target=4000)
    box.throw("111534")
    page = visit(box)
    expect(page.locator("#bank")).to_contain_text(bank)
    assert_everything_fits(page)
    assert_in_view(page, "#roll, #bank")

    page.goto(f"{box.url}card")
    expect(page.locator("#goal")).to_contain_text({"de": "zuerst 4.000", "fr": "Le premier"}[code])
    expect(page.locator("#points dt").last).to_have_text(
        {"de": "Übernehmen", "fr": "Reprise"}[code]
    )
    assert_everything_fits(page)
    assert_accessible(page)
