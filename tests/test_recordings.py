import json
import shutil

import pytest

from scorer import Rules
from scorer.box import recent
from scorer.box.rehearsal import rehearse
from scorer.core.rules import PRESETS
from scorer.sim.players import Tally
from scorer.store.recording import Shot, read_recording
from tests.paths import FIXTURES
from tests.table import Table


@pytest.mark.parametrize(
    "expected", sorted(FIXTURES.rglob("expected.json")), ids=lambda path: path.parent.name
)
def test_every_recording_in_fixtures_replays_to_its_scores(farkle, expected):
    want = json.loads(expected.read_text(encoding="utf-8-sig"))
    want.pop("version", None)
    (state,) = farkle("replay", expected.parent, "--json").json
    assert {key: state[key] for key in want} == want


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("{oops", "not JSON"),
        ('{"frame": "a.jpg"}', 'needs "t"'),
        ('{"t": NaN, "frame": "a.jpg"}', 'needs "t"'),
        ('{"t": 0, "frame": "a.jpg"}', "time goes back"),
        ('{"t": 2, "frame": "b.jpg"}', "no frame 'b.jpg'"),
        ('{"t": 2, "frame": "../a.jpg"}', "inside the recording"),
        ('{"t": 2, "frame": "events.jsonl"}', "not a JPEG"),
        ('{"t": 2, "button": "rol", "down": true}', "did you mean roll"),
    ],
)
def test_a_broken_recording_is_refused_with_its_file_and_line(farkle, tmp_path, line, cause):
    shutil.copy(FIXTURES / "turns" / "empty.jpg", tmp_path / "a.jpg")
    (tmp_path / "events.jsonl").write_bytes(
        f'\ufeff{{"t": 1, "frame": "a.jpg"}}\r\n\r\n{line}\r\n'.encode()
    )
    run = farkle("replay", tmp_path, "--json")
    assert (run.status, run.out) == (1, "")
    assert "events.jsonl:3: " in run.err
    assert cause in run.err


def test_the_recent_history_is_bounded(tmp_path, monkeypatch):
    monkeypatch.setattr(recent, "MOST_BYTES", 10_000)
    history, table = recent.Recent(), Table()
    for second in range(100):
        history.add(Shot(second, b"x" * 1000))
        history.mark(table.kiosk.saved(), second)
    history.write(tmp_path / "out", recent.Calibration(), table.state, 1000)
    assert 3 <= len(read_recording(tmp_path / "out").events) <= 10


@pytest.mark.parametrize("neat", [True, False], ids=["tidy", "careless"])
def test_simulated_players_are_never_silently_mis_scored(reader, neat):
    tally = Tally()
    for seed in range(70):
        rehearse(seed, Rules.preset(list(PRESETS)[seed % len(PRESETS)], target=4000), tally, neat)
    rehearse(1, Rules(target=800), tally, neat, reader)
    assert (tally.games, tally.wrong["silent"]) == (71, 0)
    assert tally.questions.total() <= tally.turns / 50 if neat else tally.questions.total() > 50
