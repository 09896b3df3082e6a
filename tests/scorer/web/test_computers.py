"""Computer seats and playing alone, through the running box's routes."""

import pytest

from tests.scorer.web.served import FARKLE
from tests.support.devices import until


def hurried(box):
    """The events so far, once the computer's turn has been hurried to its end."""

    def over():
        box.ask("/api/press", {"button": "roll"})  # refused if it has just moved
        return box.game.player.name == "Ann"

    until(over)
    return box.on_table(lambda: box.history.events)  # by then the revision has risen


def test_a_computer_plays_its_turn_and_undo_brings_the_same_one_again(box):
    box.post("new-game", players=["Ann", "Hal"], computers={"hal": "Steady"})
    assert [player["computer"] for player in box.get("/api/state")["players"]] == [None, "steady"]
    box.throw(FARKLE)
    first = hurried(box)
    box.post("undo")
    assert box.history.events == ()
    box.throw(FARKLE)
    assert hurried(box) == first


@pytest.mark.parametrize(
    ("computers", "cause"),
    [
        ({"Zed": "expert"}, "not one of the players"),
        ({"Hal": "hard"}, "casual, steady, expert"),
        (["Hal"], "$.computers"),
    ],
)
def test_a_bad_seat_is_refused_and_the_game_goes_on(box, computers, cause):
    status, answer = box.ask("/api/new-game", {"players": ["Ann", "Hal"], "computers": computers})
    assert (status, list(box.scores)) == (400, ["Ann", "Ben"])
    assert cause in answer["error"]


def test_a_game_alone_shows_par_and_then_the_best_to_beat(box):
    box.new_game(["Ann"], target=1000)
    box.turns(FARKLE, "111234")
    until(lambda: (box.get("/api/state")["alone"] or {}).get("story"))
    box.new_game(["Ann"], target=1000)
    until(lambda: "your best 2" in box.get("/api/state")["headline"])
