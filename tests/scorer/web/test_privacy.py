"""The game in play is open to watch. Past games are private."""

import json

import pytest
from aiohttp import web
from playwright.sync_api import expect

from scorer.web import access, owner_commands, tidying

RECORDS = ("/api/games", "/api/games/1", "/api/stats", "/api/export.csv", "/api/export.json")
OWNERS = (*owner_commands.CHANGES, *tidying.CHANGES, "restore")
OPEN = ("/api/state", "/api/rules", "/api/sheets", "/api/rule-list", "/catalogue.js")


@pytest.fixture
def from_afar(monkeypatch):
    """Requests seem to come from another computer on the network."""
    monkeypatch.setattr(web.Request, "remote", "192.168.1.77")


def with_a_past(box):
    box.post("save-sheet", rules={"name": "Sundays"})
    box.new_game(["Zenobia"])
    box.turns("111346")
    box.new_game(["Ann", "Ben"])
    return box


def statuses(box, paths, **options):
    return {box.ask(path, **options)[0] for path in paths}


def test_from_the_network_the_records_need_the_secret_and_no_open_route_names_anyone(
    box, from_afar
):
    with_a_past(box)
    assert statuses(box, RECORDS, paired=False) == {401}
    assert statuses(box, RECORDS) == statuses(box, OPEN, paired=False) == {200}
    assert not [path for path in OPEN if "Zenobia" in str(box.ask(path, paired=False)[1])]
    with box.open("/api/feed", paired=False) as feed:
        assert b"Zenobia" not in feed.readline()
    assert "saved:Sundays" in box.ask("/api/rules", paired=False)[1]


def test_this_computer_needs_no_secret_but_another_site_or_a_proxy_on_it_does(serve):
    box = with_a_past(serve(hosts=("games.example",)))
    assert statuses(box, RECORDS, paired=False) == {200}
    for headers, status in [
        ({"Origin": "http://other.example"}, 403),
        ({"Sec_Fetch_Site": "same-site"}, 403),
        ({"Host": "other.example"}, 421),
        ({"Host": "games.example"}, 401),
        ({"X_Forwarded_For": "192.168.1.77"}, 401),
    ]:
        assert statuses(box, RECORDS, paired=False, **headers) == {status}, headers


def test_a_screen_in_public_plays_and_can_do_nothing_of_the_owners(serve, capsys):
    box = with_a_past(serve(public=True))
    screen = {"Authorization": f"Bearer {access.screen_secret(box.secret)}"}
    assert f"display#{access.screen_secret(box.secret)}" in capsys.readouterr().out
    assert box.ask("/api/enter-turn", {"points": 500}, **screen)[0] == 200
    private = (*RECORDS, "/api/welcome", "/api/camera.jpg", "/api/report.zip", "/api/backup.zip")
    assert statuses(box, private, **screen) == statuses(box, private, paired=False) == {401}
    assert statuses(box, [f"/api/{name}" for name in OWNERS], body={}, **screen) == {401}
    with box.open("/api/feed", **screen) as feed:
        line = json.loads(feed.readline())
    assert (line["paired"], line["owner"], line["records"]) == (True, False, False)


def test_the_owners_menu_is_neither_seen_nor_steered_from_a_screen_in_public(serve):
    box = serve(public=True)
    screen = {"Authorization": f"Bearer {access.screen_secret(box.secret)}"}
    box.open_in_menu("More", "Phone page", "Show the code")
    assert box.get("/api/display")["picture"]
    shown = box.ask("/api/display", **screen)[1]
    assert (shown["page_open"], shown["picture"]) == (False, None)
    box.post("press", button="bank")  # More
    tap = {"item": 0, "label": "Show the code"}
    assert box.get("/api/display")["items"][0] == tap["label"]
    assert box.ask("/api/choose", tap, **screen)[0] == 400
    box.ask("/api/menu", {"step": "open"}, **screen)
    box.choose("More")
    assert "Phone page" not in box.get("/api/display")["items"]


def test_a_paired_phone_downloads_a_sheet_for_its_excel_and_a_stranger_is_told_why_not(
    box, visit, from_afar
):
    with_a_past(box).post("language", language="es")
    page = visit(box)
    page.get_by_role("link", name="Partidas pasadas").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="CSV").click()
    lines = download.value.path().read_text("utf-8-sig").splitlines()
    assert [len(line.split(";")) for line in lines] == [9, 9]
    assert b"game,started," in box.get("/api/export.csv")
    expect(visit(box, "#games", paired=False).locator("#past")).to_contain_text("son privadas")
