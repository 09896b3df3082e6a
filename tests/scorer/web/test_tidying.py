"""The owner's care of the records, through the routes and in Chromium."""

import io
import zipfile

from playwright.sync_api import expect

from scorer.store import backup
from tests.scorer.web.layout import assert_accessible, assert_everything_fits
from tests.scorer.web.served import FARKLE


def won_by(box, winner, loser):
    box.new_game([loser, winner], target=1000, final_round=False)
    box.turns(FARKLE, "111346")
    return box.get("/api/state")["game_id"]


def wins(box):
    return {player["name"]: player["wins"] for player in box.get("/api/stats")["players"]}


def agree(page, label, it_says):
    expect(page.locator("#dialog")).to_contain_text(it_says)
    assert_everything_fits(page)
    page.locator("#dialog").get_by_role("button", name=label, exact=True).click()
    expect(page.locator("#dialog")).to_be_hidden()


def open_past(visit, box):
    page = visit(box, size=(360, 640))
    page.get_by_role("link", name="Past games").click()
    return page


def test_a_mistaken_win_is_reopened_and_corrected_and_a_trial_is_deleted(box, visit):
    won_by(box, "Ben", "Ann")
    won_by(box, "Trial", "Ann")
    page = open_past(visit, box)
    page.get_by_role("link", name="Trial won").click()
    page.get_by_role("button", name="Delete this game").click()
    agree(page, "Delete", "It is the game on the table")
    expect(page.locator(".games li")).to_have_count(1)
    assert b"Trial" not in box.get("/api/export.csv")
    page.get_by_role("link", name="Ben won").click()
    page.get_by_role("button", name="Reopen to correct").click()
    agree(page, "Reopen", "goes back on the table")
    page.click("#turn-0")
    page.keyboard.type("1500\n")
    expect(page.locator("#turn")).to_contain_text("Ann wins")
    assert wins(box)["Ann"] == 1


def test_two_spellings_are_merged_a_sheet_is_deleted_and_all_is_forgotten(box, visit):
    won_by(box, "Granma", "Ann")
    won_by(box, "Grandma", "Ann")
    box.post("save-sheet", rules={"name": "Oma's"})
    page = open_past(visit, box)
    page.get_by_role("button", name="Rename or merge a player").click()
    assert_accessible(page)
    page.select_option("#dialog select", "Granma")
    page.get_by_label("New name").fill("Ann")
    page.keyboard.press("Enter")
    expect(page.locator("#problem")).to_contain_text("both played in game")
    page.get_by_label("New name").fill("Grandma")
    page.keyboard.press("Enter")
    expect(page.locator("#dialog")).to_contain_text("Granma becomes Grandma in 1 game")
    assert "Granma" in wins(box)
    agree(page, "Merge them", "their records become one")
    expect(page.get_by_role("link", name="Grandma won")).to_have_count(2)
    assert wins(box) == {"Ann": 0, "Grandma": 2}
    page.get_by_role("button", name="Delete the rules Oma's").click()
    agree(page, "Delete", "stay as they are")
    assert box.state.sheets() == {}
    page.get_by_role("button", name="Forget everything").click()
    agree(page, "Forget everything", "2 games and 0 rule sheets")
    expect(page.locator("#past")).to_contain_text("No game has been played yet")
    assert "Grandma" not in str(box.get("/api/state"))


def test_a_backup_is_downloaded_and_another_box_adds_it_once(serve, visit, tmp_path):
    old, new = serve(tmp_path / "old"), serve(tmp_path / "new")
    won_by(old, "Ben", "Ann")
    old.post("save-sheet", rules={"name": "Oma's"})
    won_by(new, "Cy", "Ann")
    page = open_past(visit, old)
    with page.expect_download() as download:
        page.get_by_role("button", name="Download a backup").click()
    file = download.value.path()
    with zipfile.ZipFile(file) as zipped:
        assert not any(old.secret.encode() in zipped.read(name) for name in zipped.namelist())
    page = open_past(visit, new)
    page.set_input_files("#backup-file", file)
    agree(page, "Restore", "adds 1 game and 1 rule sheet")
    expect(page.locator(".games li")).to_have_count(2)
    assert new.ask("/api/restore", file.read_bytes())[1]["games"] == 0
    assert (wins(new), list(new.state.sheets())) == ({"Ann": 0, "Ben": 1, "Cy": 1}, ["Oma's"])


def test_what_cannot_be_done_is_refused_by_name_and_changes_nothing(box):
    game = won_by(box, "Ben", "Ann")
    foreign = io.BytesIO()
    with zipfile.ZipFile(foreign, "w") as zipped:
        zipped.writestr("holiday.txt", "sunny")
    for path, body, status, cause in [
        ("restore", box.get("/api/backup.zip")[:-30], 400, "zip"),
        ("restore", foreign.getvalue(), 400, "not a Farkle backup"),
        ("delete-game", {"game": 99}, 400, "no game 99"),
        ("delete-game", {"game": game, "revision": 0}, 409, "moved on"),
        ("rename-player", {"name": "Cy", "to": "Dee"}, 400, "nobody called Cy"),
        ("delete-sheet", {"name": "Oma's"}, 400, "Oma's"),
    ]:
        got, answer = box.ask(f"/api/{path}", body)
        assert (got, cause in answer["error"]) == (status, True), answer
    assert box.ask("/api/restore", b"", Content_Length=str(backup.MAX_BYTES + 1))[0] == 413
    assert wins(box) == {"Ann": 0, "Ben": 1}


def test_the_list_has_a_player_who_left(box, visit):
    box.new_game(["Ann", "Ben", "Cy"])
    box.turns("111346", FARKLE)
    box.post("leave", name="Ann")
    expect(open_past(visit, box).locator(".games .score")).to_have_text(
        ["Ben 0", "Cy 0", "Ann 1,000"]
    )
