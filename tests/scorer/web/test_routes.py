"""The game on the table, through the routes."""

import itertools

import pytest

from scorer.core import events
from scorer.core.rules import PRESETS, RULES, Rules
from scorer.web import guard
from tests.scorer.web.served import FARKLE, server_sent


def test_two_taps_on_a_stale_page_undo_once_and_redo_puts_it_back(box):
    box.turns("111346")
    assert "Ann banks 1,000" in box.get("/api/state")["text"]
    seen = {"revision": box.get("/api/state")["revision"]}
    assert [box.ask("/api/undo", seen)[0] for _ in range(2)] == [200, 409]
    state = box.get("/api/state")
    assert (state["turn_total"], state["redo"]) == (1000, "Ann banked 1,000")
    assert box.post("redo")["players"][0]["score"] == 1000


def test_a_held_press_opens_the_menu_and_taps_move_in_it(box):
    box.post("press", button="roll", held=True)
    box.post("press", button="roll")
    display = box.get("/api/display")
    assert (display["page_open"], display["cursor"]) == (True, 1)
    assert box.get("/api/state")["phase"] == "ready"


def test_a_press_acts_once_and_only_on_the_screen_that_was_seen(box):
    def presses(count, seen):
        body = {"button": "bank", "revision": seen["revision"]}
        return [box.ask("/api/press", body)[0] for _ in range(count)]

    game = box.post("enter-roll", faces=[1, 1, 1, 2, 3, 4])
    box.open_in_menu()
    menu = box.post("press", button="roll")
    assert presses(1, game) == [409]
    assert presses(3, menu) == [200, 409, 409]
    deeper = box.get("/api/state")
    assert box.post("menu", step="close")["turn_total"] == 1000
    assert presses(1, deeper) == [409]


def test_a_saved_sheet_is_not_replaced_unasked(box):
    def save(name, target, **more):
        body = {"rules": {"name": name, "target": target}} | more
        status, answer = box.ask("/api/save-sheet", body)
        saved = [(s["name"], s["target"]) for k, s in box.get("/api/rules").items() if ":" in k]
        return status, answer.get("replaces"), *saved

    assert save("Grandma's", 3000, replace=False) == (200, None, ("Grandma's", 3000))
    assert save("grandma's", 4000) == (400, "Grandma's", ("Grandma's", 3000))
    assert save("Grandma's", 4000, replace=False) == (400, "Grandma's", ("Grandma's", 3000))
    assert save("Grandma's", 4000) == (200, None, ("Grandma's", 4000))
    assert save("grandma's", 5000, replace=True) == (200, None, ("grandma's", 5000))


def test_changed_rules_are_not_called_standard(box):
    box.post("new-game", players=["Ann"], rules={"preset": "standard", "entry": 0})
    box.turns("111346")
    assert box.get("/api/state")["rules"]["name"] == "house rules"
    assert b",house rules," in box.get("/api/export.csv")


def test_a_saved_sheet_keeps_its_name_only_while_it_is_unchanged(box):
    def called(**rules):
        return box.post("new-game", players=["Ann"], rules=rules)["rules"]["name"]

    box.post("save-sheet", rules={"name": "Oma's", "entry": 300})
    assert called(preset="saved:Oma's") == called(name="Oma's", entry=300) == "Oma's"
    assert called(preset="saved:Oma's", entry=0) == called(name="Oma's", entry=0) == "house rules"


def test_a_turn_is_written_down_or_skipped_and_a_farkle_is_thrown_again(box):
    box.new_game(["Ann", "Ben"], entry=500)
    assert box.ask("/api/enter-turn", {"points": 450})[0] == 400
    box.post("enter-turn", points="1,050")
    assert box.post("skip")["sheet"][-1]["skipped"]
    assert box.post("enter-turn", farkle=True)["sheet"][-1]["farkle"]
    assert box.post("enter-roll", faces=[2, 2, 3, 3, 4, 6])["repeatable"]
    state = box.post("again")
    assert (state["player"], state["phase"], len(state["sheet"])) == ("Ben", "ready", 3)
    assert box.get("/api/export.json")["games"][-1]["events"] == [
        {"type": "Written", "points": 1050, "farkle": False},
        {"type": "Skipped"},
        {"type": "Written", "points": 0, "farkle": True},
    ]


def test_during_a_farkle_the_state_says_whose_dice_they_are(box):
    box.throw("155346")
    assert box.get("/api/state")["dice_player"] == "Ann"
    box.post("undo")
    assert box.get("/api/state")["dice_player"] is None
    state = box.post("enter-roll", faces=[2, 2, 3, 3, 4, 6])
    assert (state["phase"], state["player"], state["dice_player"]) == ("farkle", "Ben", "Ann")


def test_a_turn_becomes_points_or_a_farkle_and_a_farkle_sent_back_stays_one(box):
    box.new_game(["Ann"], farkle_penalty=500)
    box.turns(FARKLE, FARKLE, FARKLE)
    before = box.get("/api/state")["sheet"]
    assert box.post("correct-turn", turn=0, points=0)["sheet"] == before
    assert box.post("correct-turn", turn=2, points=-500)["sheet"] == before
    assert box.post("correct-turn", turn=1, points="1,100")["players"][0]["score"] == 1100
    assert box.post("correct-turn", turn=1, farkle=True)["players"][0]["score"] == -500
    assert box.ask("/api/correct-turn", {"turn": 1, "points": -37})[0] == 400


def test_players_keep_their_own_columns_through_leaving_and_renaming(box):
    box.new_game(["Sam", "Sam B", "Cy"])
    box.turns("111346", "555346", FARKLE)
    box.post("leave", name="Sam")
    box.post("rename", name="Sam B", to="Sam")
    box.turns("555346")
    state = box.get("/api/state")
    assert [line["total"] for line in state["sheet"] if line["player"] == 1] == [500, 1000]
    assert [(c["name"], c["score"], c["left"]) for c in state["columns"]] == [
        ("Sam", 1000, False),
        ("Cy", 0, False),
        ("Sam", 1000, True),
    ]


def test_every_rule_can_be_set_and_a_saved_sheet_is_offered(box):
    assert [rule["key"] for rule in box.get("/api/rule-list")] == [rule.key for rule in RULES]
    assert list(box.get("/api/rules")) == ["house", *PRESETS]
    box.post("save-sheet", rules={"preset": "boxed", "name": "Nan's", "full_house": "+250"})
    assert box.get("/api/rules")["saved:Nan's"]["full_house"] == "+250"
    box.post("new-game", players=["A"], rules={"preset": "saved:Nan's", "target": "5,000"})
    assert box.game.rules == Rules.preset("boxed", full_house="+250", target=5000)


def test_bad_requests_are_named_and_change_nothing(box):
    for path, body, status, cause in [
        ("join", "x" * 5000, 413, "limit of 4,096"),
        ("join", "[" * 3000, 400, "JSON object"),
        ("join", {"name": 7}, 400, "$.name"),
        ("join", {"name": "\x07"}, 400, "control character"),
        ("undo", {"revision": None}, 400, "revision"),
        ("redo", {}, 400, "nothing to redo"),
        ("pres", {}, 400, "did you mean press"),
        ("press", {"button": "next"}, 400, "roll, bank"),
        ("press", {"button": "roll", "held": "maybe"}, 400, "$.held"),
        ("enter-roll", {"faces": 111}, 400, "$.faces"),
        ("enter-roll", {"faces": [1, 1, 1, 2, 3, 7]}, 400, "not a face"),
        ("enter-roll", {"faces": [True] * 6}, 400, "not a face"),
        ("enter-roll", {"faces": [1, 5]}, 400, "6"),
        ("enter-turn", {}, 400, "whole number"),
        ("again", {}, 400, "no"),
        ("fix-die", {"wrong": 1, "right": 9}, 400, "$.right"),
        ("correct-turn", {"turn": 3, "points": 50}, 400, "no finished turn"),
        ("reseat", {"name": "Ann", "seat": 5}, 400, "no seat"),
        ("target", {"target": 0}, 400, "Target must be"),
        ("tray", {"tray": [0, 0, 1, 1.5]}, 400, "$.tray[3]"),
        ("tray", {"tray": [0.9, 0, 0.1, 1]}, 400, "must span"),
        ("tray", {"tray": [0, 0, 1, 1]}, 400, "no camera"),
        ("resume-game", {"game": 99}, 400, "no game 99"),
        ("save-sheet", {"rules": {"name": " "}}, 400, "a name"),
        ("new-game", {"players": ["A"], "rules": {"targt": 1}}, 400, "did you mean target"),
        ("new-game", {"players": ["A"], "rules": []}, 400, "$.rules"),
        ("new-game", {"players": []}, 400, "1 to 8"),
        ("games/99", None, 400, "no game 99"),
    ]:
        got, answer = box.ask(f"/api/{path}", body)
        assert (got, cause in answer.get("error", "")) == (status, True), (path, answer)
    assert box.history.events == ()


def test_calls_come_once_each_and_none_from_before_the_listener(box):
    box.new_game(["Ann", "Ben"], target=2000)
    box.turns("155346")
    with box.open("/api/calls", paired=False) as response:
        box.turns(FARKLE, "111555", "155346")
        heard = []
        for call in server_sent(response):
            heard.append((call["kind"], call["player"]))
            if call["kind"] == "win":
                break
    kinds = {"roll", "farkle", "hot_dice", "bank", "last_round", "win"}
    assert [(kind, player) for kind, player in heard if kind in kinds] == [
        ("farkle", "Ben"),
        ("roll", "Ann"),
        ("hot_dice", "Ann"),
        ("bank", "Ann"),
        ("last_round", "Ann"),
        ("roll", "Ben"),
        ("bank", "Ben"),
        ("win", "Ann"),
    ]


def test_the_event_stream_carries_only_states(box):
    with box.open("/api/events", paired=False) as response:
        states = server_sent(response)
        assert next(states)["turn_total"] == 0
        box.throw("111346")
        assert next(itertools.dropwhile(lambda s: not s["dice"], states))["turn_total"] == 1000


@pytest.mark.parametrize("change", ["undo", "press"])
def test_a_change_that_a_frozen_box_could_not_make_is_not_made_later(box, monkeypatch, change):
    box.play(events.Joined("Cy"))
    box.throw("111346")
    before = box.history
    monkeypatch.setattr(guard, "PATIENCE", 0.5)
    with box.frozen():
        status, answer = box.ask(f"/api/{change}", {"button": "bank"})
    assert (status, "gone quiet" in answer["error"]) == (503, True)
    box.on_table(lambda: None)
    assert box.history is before


def test_a_keep_is_selected_and_the_next_roll_is_scored_with_it(box):
    assert box.post("enter-roll", faces=[1, 1, 5, 2, 3, 4])["counts"] == [3, 5, 4]
    state = box.post("keep", dice=[5, 1])
    assert (state["turn_total"], state["counts"], state["by_hand"]) == (150, [4], True)
    assert box.post("enter-roll", faces=[5, 2, 3, 4])["turn_total"] == 200


def test_a_keep_that_cannot_be_made_is_refused_with_its_cause(box):
    assert "no roll" in box.ask("/api/keep", {"dice": [1]})[1]["error"]
    box.throw("115234")
    for dice, cause in (([1, 2], "score"), ([6], "no 6"), ("15", "$.dice"), ([], "no dice")):
        status, answer = box.ask("/api/keep", {"dice": dice})
        assert status == 400 and cause in answer["error"], answer
    assert box.get("/api/state")["turn_total"] == 250


def test_rows_are_chosen_and_names_and_numbers_are_typed(box):
    box.open_in_menu("Players", "Add a player")
    assert box.ask("/api/type", {"text": " "})[0] == 400
    assert box.get("/api/display")["typing"] == "name"
    box.post("type", text="Inés")
    box.choose("First")
    box.open_in_menu("Correct", "Adjust a score", "Ann")
    box.post("menu", step="back")
    box.choose("Ben")
    box.post("type", text="1,250")
    assert box.scores == {"Inés": 0, "Ann": 0, "Ben": 1250}
    assert not box.get("/api/display")["page_open"]


def test_a_tap_meant_for_another_page_does_nothing(box):
    box.open_in_menu("Players")
    tap = {"item": box.get("/api/display")["items"].index("Add a guest"), "label": "Add a guest"}
    assert box.ask("/api/choose", tap | {"item": 0})[0] == 400
    assert [box.ask("/api/choose", tap)[0] for _ in range(2)] == [200, 400]
    assert box.ask("/api/type", {"text": "Cy"})[0] == 400
    assert list(box.scores) == ["Ann", "Ben", "Guest"]
