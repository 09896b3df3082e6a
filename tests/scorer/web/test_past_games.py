"""Stored games, through the routes."""

import csv
import io
import re
import sqlite3
from contextlib import closing

from playwright.sync_api import expect

from scorer.core import events
from tests.scorer.web.served import FARKLE


def csv_rows(box):
    return list(csv.DictReader(io.StringIO(box.get("/api/export.csv").decode("utf-8-sig"))))


def test_exports_show_corrections_and_keep_names_as_text(box):
    box.new_game(["<b>=1+1", "=1+1"])
    box.turns("111346", "256663")
    box.post("correct-turn", turn=0, points="1,100")
    assert [(row["player"], row["total"]) for row in csv_rows(box)] == [
        ("<b>=1+1", "1100"),
        ("'=1+1", "650"),
    ]
    (game,) = box.get("/api/export.json")["games"]
    assert [player["name"] for player in game["players"]] == ["<b>=1+1", "=1+1"]


def test_events_are_exported_in_their_released_shape(box):
    box.throw(FARKLE)
    box.play(events.DieFixed(6, 1), events.Banked((1,)), events.Renamed("Ann", "Al"))
    box.play(events.Corrected(0, 250), events.Joined("Cy"))
    export = box.get("/api/export.json")
    assert export["version"] == 1
    assert export["games"][0]["events"] == [
        {"type": "Rolled", "faces": [1, 2, 2, 3, 3, 4], "piggyback": False},
        {"type": "Banked", "faces": [1]},
        {"type": "Renamed", "name": "Ann", "to": "Al"},
        {"type": "Adjusted", "name": "Al", "points": 150, "turn": 0},
        {"type": "Joined", "name": "Cy"},
    ]


def test_the_csv_has_a_game_won_on_its_first_throw(box):
    box.new_game(["Ann", "Ben"], six_of_a_kind_wins=True)
    box.throw("444444")
    assert [(row["turn"], row["player"], row["winner"]) for row in csv_rows(box)] == [
        ("1", "Ann", "Ann")
    ]


def test_a_game_is_dated_by_its_first_throw(box):
    box.new_game(["Ann", "Ben"])
    week_later = box.loop._journal._clock() + 7 * 86_400
    box.loop._journal._clock = lambda: week_later
    box.throw("111346")
    assert box.get("/api/games")[0]["started"] == week_later


def test_the_story_of_a_game_follows_it_after_it_is_resumed(box):
    box.turns("111346")
    box.new_game(["Cy"])
    box.turns("111346")
    assert len(box.get("/api/games/1")["sheet"]) == 1
    box.post("resume-game", game=1)
    box.turns("155346")
    box.post("resume-game", game=2)
    assert len(box.get("/api/games/1")["sheet"]) == 2


def test_an_open_list_follows_a_winner_that_another_phone_changes(box, visit):
    box.new_game(["Ann", "Ben"], target=1000, final_round=False)
    box.turns(FARKLE, "111346")
    past = visit(box, "#games", paired=False).locator("#past")
    expect(past).to_contain_text(re.compile(r"Ben\W+won"))
    box.post("correct-turn", turn=0, points=1500)
    expect(past).to_contain_text(re.compile(r"Ann\W+won"))


def test_a_damaged_game_is_named_and_spoils_nothing_else(box, visit):
    for name in ("Ann", "Ben", "Cy"):
        box.new_game([name])
        box.turns("111346")
    with closing(sqlite3.connect(box.state.games)) as database, database:
        database.execute("UPDATE games SET play = replace(play, '1', '5') WHERE id = 2")
    assert [game["id"] for game in box.get("/api/games")] == [3, 1]
    *rows, last = csv_rows(box)
    assert [row["player"] for row in rows] == ["Ann", "Cy"]
    assert list(filter(None, last.values())) == ["Left out: Game 2 is damaged"]
    stats, export = box.get("/api/stats"), box.get("/api/export.json")
    assert [player["name"] for player in stats["players"]] == ["Ann", "Cy"]
    assert [game["id"] for game in export["games"]] == [1, 3]
    assert stats["problems"] == export["problems"] == ["Game 2 is damaged"]
    assert box.ask("/api/games/2") == (400, {"error": "game 2 is damaged"})
    expect(visit(box, "#games", paired=False).locator("#past")).to_contain_text("Game 2 is damaged")


def test_a_game_in_which_nobody_scored_has_no_winner_and_can_be_reopened(box, visit):
    box.new_game(["Ann", "Ben"], rounds=1)
    page = visit(box)
    box.turns(FARKLE, FARKLE)
    for game in (box.get("/api/state"), *box.get("/api/export.json")["games"]):
        assert (game["winner"], game["tied"], game["drawn"]) == (None, [], True)
    expect(page.locator(".face.won")).to_contain_text("nobody wins")
    box.new_game(["Cy"])
    page.goto(f"{box.url}#games/1")
    page.get_by_role("button", name="Reopen to correct").click()
    expect(page.locator("#dialog")).to_contain_text("Reopen this game?")
