"""How a game is stored. The samples in fixtures are the formats: they must never need changing."""

import json
from typing import get_args

import pytest

from scorer import InvalidInput
from scorer.core.events import Event, KeepImplied
from scorer.formats.notation import NewerRelease
from tests.support.games import from_json, to_json
from tests.support.paths import FIXTURES

OLDER, SAMPLE = ((FIXTURES / "formats" / name / "game.json").read_text() for name in ("v2", "v4"))


def test_the_sample_holds_every_event_and_is_written_back_as_it_was():
    history = from_json(SAMPLE)
    assert set(map(type, history.events)) == {*get_args(Event), KeepImplied}
    assert {p.name: p.score for p in history.state.players} == {"Ben": 50, "Anna": 1800}
    written, sample = json.loads(to_json(history)), json.loads(SAMPLE)
    assert written.pop("rules").items() >= sample.pop("rules").items()
    assert written == sample


def test_a_game_in_format_2_opens_whole_with_people_in_every_seat():
    history = from_json(OLDER)
    assert {p.name: p.score for p in history.state.players} == {"Ben": 50, "Anna": 1500}
    assert not any(player.computer for player in history.state.everyone)
    written = json.loads(to_json(history))
    older = json.loads(OLDER)
    assert written["version"] == 4
    assert [written[key] for key in ("events", "undone")] == [older["events"], older["undone"]]


@pytest.mark.parametrize("old", json.loads((FIXTURES / "formats/v2/results.json").read_text()))
def test_a_game_in_format_2_keeps_a_result_that_would_now_differ_even_once_saved_again(old):
    history = from_json(json.dumps(old["game"]))
    for state in (history.state, from_json(to_json(history)).state):
        assert (state.scores, state.winner) == (old["scores"], old["winner"])


def test_a_byte_order_mark_does_no_harm():
    assert from_json(SAMPLE.encode("utf-8-sig")) == from_json(SAMPLE)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"events": [{"is": "roll", "faces": [1, 1, 1, 2, 3, 9]}]}, "<= 6"),
        ({"events": [{"is": "roll", "faces": [1] * 7}]}, "length"),
        ({"events": [{"is": "bank", "faces": [1]}]}, "impossible move"),
        ({"undone": [[{"is": "fix_die", "wrong": 0, "right": 1}]]}, ">= 1"),
        ({"undone": [[]]}, "length"),
        ({"players": []}, "1 to 8 players"),
        ({"rules": {"target": -1}}, "target"),
        ({"players": ["x" * 4_000_000]}, "limit"),
    ],
)
def test_a_bad_game_is_refused_with_its_cause(change, cause):
    with pytest.raises(InvalidInput, match=cause) as refusal:
        from_json(json.dumps(json.loads(SAMPLE) | change))
    assert not isinstance(refusal.value, NewerRelease)


@pytest.mark.parametrize("text", ["", "[]", "{}", "{", b"\xff", "[" * 100_000], ids=len)
def test_other_text_is_refused(text):
    with pytest.raises(InvalidInput, match="the saved game"):
        from_json(text)


@pytest.mark.parametrize("change", [{"version": 99, "events": 7}, {"wagers": []}])
def test_a_newer_game_is_called_that(change):
    with pytest.raises(NewerRelease):
        from_json(json.dumps(json.loads(SAMPLE) | change))
