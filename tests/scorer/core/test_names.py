"""One notion of the same name serves the table, the records and the saved sheets."""

import pytest

from scorer import FarkleError, Game, Rules
from scorer.coach.records import records
from scorer.core.events import Joined, Left, Renamed
from scorer.core.history import History
from scorer.core.sheet_names import called
from tests.support.games import scored


@pytest.mark.parametrize(
    "names",
    [
        ["Ann", "Ann\u200b"],
        ["\u200b"],
        ["\u3164"],
        ["Zo\u00eb", "ZOE\u0308"],
        ["O'Neil", "O\u2019Neil"],
    ],
    ids=ascii,
)
def test_names_that_cannot_be_seen_or_told_apart_are_refused(names):
    with pytest.raises(FarkleError, match=r"two players|nothing to see"):
        Game(names)
    history = History.begin(["Cy", *names[:-1]], Rules())
    for event in (Joined(names[-1]), Renamed("Cy", names[-1])):
        with pytest.raises(FarkleError, match=r"two players|nothing to see"):
            history.then(event)


def test_a_name_may_need_what_cannot_be_seen():
    family = "\U0001f468\u200d\U0001f469\u200d\U0001f467"
    assert list(Game([family, "Zoe", "Zo\u00eb"]).scores) == [family, "Zoe", "Zo\u00eb"]


def test_a_player_has_one_record_however_the_name_was_typed():
    games = [scored(f"{name} Ben", 500, target=500, final_round=False) for name in ("ann", "Ann")]
    players, _ = records(games)
    assert {name: (each.games, each.wins) for name, each in players.items()} == {
        "Ann": (2, 2),
        "Ben": (2, 0),
    }


def test_only_those_who_left_after_a_turn_are_in_the_records():
    steps = Joined("Typo"), Left("Typo"), "farkle", Left("Ann"), 500
    players, _ = records([scored("Ann Ben", *steps, target=500)])
    assert {name: each.games for name, each in players.items()} == {"Ann": 1, "Ben": 1}


def test_changed_rules_do_not_go_by_the_name_of_their_preset():
    assert called(Rules(target=5000)) == called(Rules.preset("zilch", entry=50)) == "house rules"
    assert called(Rules.preset("zilch", entry=0)) == "zilch"
    assert called(Rules(name="Ours", target=5000)) == "Ours"
