"""What `farkle replay` makes of a recording's start and its presses."""

import json

import pytest

from scorer import Rules
from scorer.core.computer import Computer, Level
from scorer.core.history import History
from scorer.formats.codec import Saved
from scorer.store.recordings.recording import Press, RecordingWriter
from tests.support.games import scored, then
from vision.calibrate.calibration import Calibration

TAP, HOLD = 0.1, 1.0


def record(folder, history, *presses):
    writer = RecordingWriter(folder, Calibration(), Saved(history))
    for number, (button, seconds) in enumerate(presses):
        writer.add(Press(2 * number, button, True))
        writer.add(Press(2 * number + seconds, button, False))


@pytest.mark.parametrize(
    ("version", "first_press", "warned"), [(3, HOLD, True), (3, TAP, False), (4, HOLD, False)]
)
def test_presses_in_an_older_menu_are_pointed_out(farkle, tmp_path, version, first_press, warned):
    record(tmp_path, scored("Ann Ben", 500), ("roll", first_press), ("bank", TAP))
    about = tmp_path / "recording.json"
    about.write_text(json.dumps(json.loads(about.read_text()) | {"version": version}))
    run = farkle("replay", tmp_path, "--json")
    assert ("menu that has changed" in run.err, "notice" in run.json[0]) == (warned, warned)


def test_a_game_with_a_computer_goes_on_from_where_it_was_recorded(farkle, tmp_path):
    start = History.begin(["Ann", "Hal"], Rules(), {"Hal": Computer(Level.CASUAL, real_dice=True)})
    record(tmp_path, then(start, 500, 600), ("next", TAP))
    assert farkle("replay", tmp_path, "--json").json[0]["scores"] == {"Ann": 500, "Hal": 600}


def test_a_game_in_which_nobody_scored_has_no_winner(farkle, tmp_path):
    record(tmp_path, scored("Ann Ben", "farkle", "farkle", rounds=1), ("next", TAP))
    assert farkle("replay", tmp_path).out.startswith("Nobody scored, so nobody wins")
