import json
import shutil

import pytest

from tests.support.paths import FIXTURES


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
