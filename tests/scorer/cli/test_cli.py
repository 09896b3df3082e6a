import pytest

from scorer.core.rules import RULES, RuleKind
from scorer.formats.codec import Saved
from scorer.store.state_dir import StateDir
from tests.scorer.store.games import store
from tests.support.games import scored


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


def test_each_rule_has_a_flag(farkle):
    for rule in RULES:
        value = next(choice for choice in rule.choices if choice != rule.default)
        flag = [f"--{'no-' if value is False else ''}{rule.key.replace('_', '-')}"]
        flag += [] if rule.kind is RuleKind.SWITCH else [value]
        assert farkle("rules", "--json", *flag).json[0][rule.key] == value


def test_play_corrects_joins_and_leaves(farkle):
    lines = ["roll 111234", "bank", "join Gus B", "roll 223466", "Correct 2 1,050", "leave ben"]
    lines += ["correct 1 Farkle", "sheet", "undo", "correct 1 -37", "correct 9 0", "correct 1"]
    run = farkle("play", "--json", stdin="\n".join(lines).encode())
    corrected, left, farkled, sheet, undone, *refused = run.json[4:]
    assert corrected["scores"] == {"Ann": 1000, "Ben": 1050, "Gus B": 0}
    assert (left["player"], farkled["scores"], undone) == ("Gus B", {"Ann": 0, "Gus B": 0}, left)
    assert [(line["name"], line["points"]) for line in sheet["sheet"]] == [
        ("Ann", 0),
        ("Ben", 1050),
    ]
    for line, cause in zip(refused, ["-37", "no finished turn 9", "correct 3 400"], strict=True):
        assert cause in line["error"]


def test_play_says_what_becomes_of_a_roll_when_a_correction_ends_the_game(farkle):
    lines = b"roll 111234\nbank\nroll 223466\nroll 123346\ncorrect 1 2500\n"
    said = "Ann's roll 1 2 3 3 4 6 does not count: the game was already over"
    assert said in farkle("play", "--target", 2000, stdin=lines).out
    assert said in farkle("play", "--target", 2000, "--json", stdin=lines).json[-1]["notice"]


def test_play_tells_of_the_house_rules_as_they_apply(farkle):
    flags = (
        "--exact-finish",
        "--target",
        1100,
        "--dead-throw-penalty",
        100,
        "--must-roll-hot-dice",
    )
    lines = b"roll 111234\nbank\nroll 223466\nroll 222346\nroll 111555\nroll 444234\n"
    out = farkle("play", *flags, stdin=lines).out
    assert "nothing scores, and Ben loses 100" in out
    assert "Ann needs exactly 100" in out
    assert "every keep passes the target, so Ann scores nothing" in out
    run = farkle("play", "--must-roll-hot-dice", "--rounds", 2, stdin=b"roll 123456\nbank\n")
    assert "hot dice must be rolled" in run.err


def test_odds_say_what_they_leave_out(farkle):
    assert farkle("odds", "--json", "--two-pairs", 250).json[0]["exact"]
    assert farkle("odds", "--json", "--exact-finish").json[0]["approximates"] == ["exact_finish"]
    assert "rounded" in farkle("odds", "--single-five", 33).out


def test_advise_answers_for_a_huge_house_rule_and_a_far_target(farkle, tmp_path):
    (tmp_path / "huge.toml").write_text('three_ones = 1000000\nsix_of_a_kind = "x99"')
    (line,) = farkle("advise", "112225", "--rules", tmp_path / "huge.toml", "--json").json
    assert line["keep"] and 0 < line["win"] < 1 and not line["exact"]
    (line,) = farkle("advise", "--scores", "0,0", "--target", 250_000, "--json").json
    assert line["win"] == pytest.approx(0.5, abs=0.02)


def test_advise_under_the_rules_that_end_a_game_otherwise(farkle):
    exact = ("--exact-finish", "--target", 1000, "--scores", "900,0", "--json")
    assert farkle("advise", "222346", *exact).json[0]["action"] == "overshot"
    last = ("--rounds", 5, "--round", 5, "--seat", 2, "--scores", "500,2000", "--json")
    (line,) = farkle("advise", "111234", *last).json
    assert (line["action"], line["exact"]) == ("roll", True)


def test_stats(farkle, tmp_path):
    assert "No games" in farkle("stats", "--state-dir", tmp_path).out
    store(StateDir(tmp_path).games, Saved(scored("Ann Ben", 1000, "farkle", target=1000)))
    (line,) = farkle("stats", "--state-dir", tmp_path, "--json").json
    assert (line["players"]["Ann"]["wins"], line["players"]["Ben"]["farkle_rate"]) == (1, 1)
    assert line["game"]["chances"][-1] == [1, 0]
    assert "Too few" in farkle("stats", "--state-dir", tmp_path).out


@pytest.mark.parametrize("damaged", ["Ann", "Cyril"])
def test_stats_goes_on_past_a_damaged_game_and_says_so(farkle, tmp_path, damaged):
    path = StateDir(tmp_path).games
    store(path, *(Saved(scored(name, 1000, target=1000)) for name in ("Ann", "Cyril")))
    path.write_bytes(path.read_bytes().replace(damaged.encode(), damaged.upper().encode()))
    run = farkle("stats", "--state-dir", tmp_path, "--json")
    assert list(run.json[0]["players"]) == run.json[0]["game"]["names"] != [damaged]
    assert "is damaged" in run.err


def test_nobody_is_said_to_have_won_a_game_in_which_nobody_scored(farkle, tmp_path):
    lines = b"turn farkle\nturn farkle\n"
    assert "Nobody scored, so nobody wins" in farkle("play", "--rounds", 1, stdin=lines).out
    last = farkle("play", "--rounds", 1, "--json", stdin=lines).json[-1]
    assert (last["winner"], last["drawn"]) == (None, True)
    store(StateDir(tmp_path).games, Saved(scored("Ann Ben", "farkle", "farkle", rounds=1)))
    (line,) = farkle("stats", "--state-dir", tmp_path, "--json").json
    assert [(record["games"], record["wins"]) for record in line["players"].values()] == [
        (1, 0)
    ] * 2
    assert line["game"]["chances"][-1] == [0, 0]


def test_play_names_an_encoding_that_it_cannot_read(farkle):
    run = farkle("play", stdin="roll 111234\r\nbank\r\n".encode("utf-16"))
    assert (run.out, run.err.count("\n"), "UTF-16" in run.err) == ("", 1, True)


def test_play_does_what_a_pencil_does(farkle):
    lines = "start 5 2 5\nstart 1 4\nturn 1,000\nstart 1 2 3\nroll 223466\nagain\nskip\nturn 1000\n"
    options = "--players", "Ann,Ben,Zoë", "--target", "1000"
    run = farkle("play", *options, stdin=lines.encode())
    assert "Ann and Zoë tie, and throw again" in run.out
    assert "Turn 2: Ann misses a turn" in run.out
    assert "Zoë and Ben tie, and Zoë wins by getting there first" in run.out
    assert run.err == "farkle: line 4, 'start 1 2 3': the game has already started\n"


def test_the_coach_says_that_it_leaves_out_extended_sets(farkle):
    assert farkle("odds", "--extend-sets", "--json").json[0]["approximates"] == ["extend_sets"]
    assert not farkle("advise", "222346", "--extend-sets", "--json").json[0]["exact"]


def test_computers_play_a_game_with_extended_sets(farkle):
    seats = "--computer", "Ann=casual", "--computer", "Ben=expert", "--seed", 5
    states = farkle("play", "--json", "--extend-sets", *seats).json
    kept = [state["computer"] for state in states if state["computer"]["action"] != "roll"]
    assert states[-1]["winner"]
    assert any(len(move["dice"]) < 3 and {2, 3, 4, 6} & {*move["dice"]} for move in kept)
    assert not any(move["exact"] for move in kept)
