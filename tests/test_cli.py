import pytest

from scorer.store.journal import Journal
from tests.table import Table


@pytest.mark.parametrize("roll", [["111534"], ["1-1-1-5-3-4"], ["1,1,1,5,3,4"], list("111534")])
def test_score_takes_every_spelling(farkle, roll):
    (line,) = farkle("score", *roll, "--json").json
    assert (line["roll"], line["farkle"]) == ([1, 1, 1, 3, 4, 5], False)
    assert line["keeps"][0] == {"dice": [1, 1, 1, 5], "points": 1050, "next": 2}


def test_a_bad_roll_is_named_and_the_rest_are_scored(farkle):
    run = farkle("score", "117", "2346", "--json")
    assert run.status == 1
    assert run.err == "farkle: roll '117': '7' is not a face; faces are 1 to 6\n"
    assert run.json[0]["farkle"]


def test_rules_prints_a_sheet(farkle):
    assert "the triple x2" in farkle("rules", "zilch").out
    assert "did you mean zilch" in farkle("rules", "--rules", "zilc").err


def test_play_answers_each_line(farkle):
    lines = "\ufeffROLL 111534\r\nkeep 13\r\nkeep 111\r\n\r\n"
    lines += "bank\r\nundo\r\nbank\r\nroll 223466\r\nroll 111222\r\n"
    run = farkle("play", "--json", "--target", "1,000", stdin=lines.encode())
    first, refused, kept, banked, undone, _, won, late = run.json
    assert first == {
        "player": "Ann",
        "turn_total": 1050,
        "dice_to_roll": 2,
        "scores": {"Ann": 0, "Ben": 0},
        "winner": None,
    }
    assert "3 doesn't score" in refused.pop("error")
    assert (refused, undone, banked["scores"]["Ann"]) == (first, kept, 1000)
    assert (won["winner"], late["error"], run.status) == ("Ann", "the game is over: Ann won", 1)


def test_odds(farkle):
    (line,) = farkle("odds", "--json").json
    assert [round(p, 4) for p in line["farkle"]] == [0.6667, 0.4444, 0.2778, 0.1574, 0.0772, 0.0231]
    assert line["points_per_turn"] == 593.5771
    assert "620.85" in farkle("odds", "--rules", "zilch").out


def test_advise(farkle):
    short = ("--target", "2000", "--json")
    assert set(farkle("advise", *short).json[0]) == {"win", "exact"}
    (line,) = farkle("advise", "155236", *short).json
    assert (line["keep"], line["action"], line["exact"]) == ([1], "roll", True)
    assert farkle("advise", "155236", "--scores", "0,0,0", "--json").json[0]["exact"] is False
    assert farkle("advise", "2346", *short).json[0]["action"] == "farkle"
    assert "thousands" in farkle("advise", "--scores", "9,000,500").err


def test_stats(farkle, tmp_path):
    assert "No games" in farkle("stats", "--state-dir", tmp_path).out
    table = Table(journal=Journal(tmp_path / "games.sqlite"), target=1000)
    table.throw("111234").bank().sweep().throw("223466")
    (line,) = farkle("stats", "--state-dir", tmp_path, "--json").json
    assert (line["players"]["Ann"]["wins"], line["players"]["Ben"]["farkle_rate"]) == (1, 1)
    assert line["game"]["chances"][-1] == [1, 0]
    assert "Too few" in farkle("stats", "--state-dir", tmp_path).out
