import itertools

import pytest

from scorer import Game, IllegalMove, InvalidInput, Rules, legal_keeps, load_rules
from scorer.core.rules import PRESETS, sheet


def points(dice, rules):
    return next((k.points for k in legal_keeps(dice, rules) if len(k.dice) == len(dice)), 0)


@pytest.mark.parametrize(
    ("roll", "dice", "score", "left"),
    [
        ("111534", (1, 1, 1, 5), 1050, 2),
        ("222663", (2, 2, 2), 200, 3),
        ("444415", (1, 4, 4, 4, 4, 5), 1150, 6),
        ("123456", (1, 2, 3, 4, 5, 6), 1500, 6),
        ("155236", (1, 5, 5), 200, 3),
    ],
)
def test_worked_examples(roll, dice, score, left):
    best = legal_keeps(roll)[0]
    assert (best.dice, best.points, best.next) == (dice, score, left)


def test_every_legal_keep_is_listed_once_highest_first():
    assert [k.points for k in legal_keeps("111534")] == [1050, 1000, 250, 200, 150, 100, 50]
    assert len(legal_keeps("222663")) == 1


@pytest.mark.parametrize(
    ("preset", "count", "dead"),
    [
        *(("standard", n, d) for n, d in enumerate([4, 16, 60, 204, 600, 1080], 1)),
        ("classic", 6, 1440),
        ("zilch", 6, 0),
    ],
)
def test_dead_rolls(preset, count, dead):
    rules = Rules.preset(preset)
    assert (
        sum(not legal_keeps(r, rules) for r in itertools.product(range(1, 7), repeat=count)) == dead
    )


ROLLS = ["111", "3333", "33333", "333333", "123456", "223344", "222244", "222333", "12345", "23456"]


@pytest.mark.parametrize(
    ("preset", "scores"),
    [
        ("standard", [1000, 1000, 2000, 3000, 1500, 1500, 0, 2500, 0, 0]),
        ("doubling", [1000, 600, 1200, 2400, 1500, 1500, 0, 500, 0, 0]),
        ("classic", [1000, 600, 900, 1200, 0, 0, 0, 500, 0, 0]),
        ("zilch", [1000, 600, 1200, 2400, 1500, 1500, 1500, 500, 0, 0]),
        ("boxed", [300, 1000, 2000, 3000, 1500, 1500, 1500, 2500, 0, 0]),
        ("kingdom-come", [1000, 600, 1200, 2400, 1500, 0, 0, 500, 500, 750]),
    ],
)
def test_presets(preset, scores):
    assert [points(roll, Rules.preset(preset)) for roll in ROLLS] == scores


def test_greed_has_five_dice():
    greed = Rules.preset("greed")
    assert (legal_keeps("11155", greed)[0].next, greed.entry) == (5, 300)
    with pytest.raises(InvalidInput, match="use 5"):
        legal_keeps("111555", greed)


def test_a_keep_scores_its_best_split_unless_the_house_forbids_it():
    assert points("1111", Rules()) == 1100
    assert points("111155", Rules.preset("doubling")) == 2100
    assert points("1111", Rules(split_sets=False)) == 1000
    assert points("223466", Rules.preset("zilch")) == 500


@pytest.mark.parametrize("preset", PRESETS)
def test_the_printed_sheet_promises_what_the_engine_gives(preset):
    rules = Rules.preset(preset)
    examples = {
        "A single 1": "1",
        "Three 1s": "111",
        "Three 6s": "666",
        "Three pairs": "223344",
        "1-2-3-4-5-6": "123456",
    }
    promised = {examples[label]: value for label, value in sheet(rules) if label in examples}
    assert len(promised) >= 3
    assert {dice: f"{points(dice, rules):,}" for dice in promised} == promised


def test_one_games_sheet_does_not_leak_into_the_next():
    assert Game(["Ann"], Rules.preset("boxed")).roll("111234")[0].points == 300
    assert Game(["Ann"]).roll("111234")[0].points == 1000


@pytest.mark.parametrize(
    ("keep", "message"), [("122", "2s don't score"), ("11", "has only one 1"), ("13", "3 doesn't")]
)
def test_an_illegal_keep_is_named_with_the_legal_ones(keep, message):
    game = Game(["Ann"])
    game.roll("122346")
    with pytest.raises(IllegalMove, match=f"{message}.*legal keeps: 1$"):
        game.keep(keep)


@pytest.mark.parametrize(
    "data",
    [
        b'preset = "doubling"\ntarget = 5000\nfinal_round = false\n',
        b'\xef\xbb\xbfPreset = "Doubling"\r\nTARGET = 5,000  # short\r\nfinal-round = No\r\n',
        "preset = \u201cdoubling\u201d\ntarget = '5 000'\nfinal round = False".encode("utf-16"),
    ],
)
def test_house_rules_as_people_type_them(tmp_path, data):
    (tmp_path / "ours.toml").write_bytes(data)
    assert load_rules(tmp_path / "ours.toml") == Rules.preset(
        "doubling", target=5000, final_round=False
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("targt = 5", "did you mean target"),
        ("target = 10.5", "target must be a whole number"),
        ("entry = -1", "entry must be"),
        ("piggyback = 3", "true or false"),
        ('preset = "nope"', "valid: standard"),
        ("target = 1\nTarget = 2", "set twice"),
        ("version = 2", "newer release"),
        ("[", "ours.toml"),
        ("#" * 70_000, "limit"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_house_rules_name_the_cause(tmp_path, text, message):
    (tmp_path / "ours.toml").write_text(text)
    with pytest.raises(InvalidInput, match=message):
        load_rules(tmp_path / "ours.toml")
