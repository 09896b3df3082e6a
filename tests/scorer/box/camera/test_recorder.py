"""Saved turns, and `farkle record`, when turns are long or the disk is full."""

import errno
from itertools import pairwise
from pathlib import Path

import pytest

from scorer.box import devices
from scorer.box.camera import recorder as limits
from scorer.box.camera.recorder import Recorder
from scorer.core.errors import FarkleError
from scorer.core.events import Written
from scorer.core.history import History
from scorer.core.rules import Rules
from scorer.formats.codec import Saved
from scorer.store.recordings.recording import Press, Shot, read_recording
from tests.support.live import running
from vision.calibrate.calibration import Calibration

GAME = Saved(History.begin(["Ann", "Ben"], Rules()))


@pytest.fixture
def recorder(tmp_path):
    recorder = Recorder(tmp_path)
    recorder.add(Shot(0, b"tray"))
    recorder.mark(GAME, Calibration())
    return recorder


def fill_the_disk(monkeypatch):
    def refuse(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", refuse)


def test_a_long_turn_is_saved_whole_in_fewer_frames(recorder):
    picture, rests = bytes(60_000), []
    for throw in range(9):  # five seconds of movement, and then three of a still tray
        for frame in range(1, 76):
            recorder.add(Shot(8 * throw + frame / 15, picture))
        recorder.mark(GAME, Calibration())
        recorder.add(Press(8 * throw + 6, "roll", True))
        rests.append(8 * throw + 5)
    folder = recorder.save_turn(GAME.history.state)
    events = read_recording(folder).events
    times = [event.t - events[1].t for event in events[1:] if not isinstance(event, Press)]
    assert sum(file.stat().st_size for file in folder.glob("*.jpg")) <= limits.MOST_BYTES
    assert sum(isinstance(event, Press) for event in events) == 9
    assert times[-1] == pytest.approx(rests[-1], abs=0.15)
    assert sorted(b - a for a, b in pairwise(times))[-9] < 0.15


def test_a_failed_save_leaves_no_trace_and_the_earlier_turn_on_offer(recorder, monkeypatch):
    assert recorder.saved_turn() is None
    good = recorder.save_turn(GAME.history.state)
    fill_the_disk(monkeypatch)
    with pytest.raises(FarkleError, match="not saved: the disk is full"):
        recorder.save_turn(GAME.history.state)
    assert list(good.parent.iterdir()) == [good]
    (good.parent / "turn-002").mkdir()  # as a power cut leaves it
    assert (recorder.last_saved(), recorder.saved_turn().scores) == (good, {"Ann": 0, "Ben": 0})


def test_the_oldest_saved_turns_go_first(recorder, tmp_path):
    saved = [recorder.save_turn(GAME.history.state) for _ in range(limits.MOST_SAVED + 2)]
    assert sorted(tmp_path.iterdir()) == saved[2:]


def test_play_goes_on_when_the_disk_fills_under_a_recording(tmp_path, monkeypatch):
    with running(tmp_path) as live:
        live.ask(lambda: devices.record(live.box, tmp_path / "evening"))
        fill_the_disk(monkeypatch)
        live.throw("111346")
        assert live.keeper.referee.history.state.roll == (1, 1, 1, 3, 4, 6)
        assert live.view.warning == "The recording has stopped: the disk is full"


def test_a_turn_saved_in_public_holds_no_guests_name(tmp_path):
    with running(tmp_path, public=True, owner_code="2468") as live:
        live.ask(lambda: live.keeper.new_game(["Zelda", "Yusuf"], Rules()))
        live.throw("111346")
        live.ask(lambda: live.keeper.referee.play(Written(600)))
        live.box.remote.change(None, lambda table: table.save_turn()).result()
        assert "Zelda" not in live.box.log.text()
    written = "".join(file.read_text() for file in live.state.recordings.rglob("*.json"))
    assert ("scores" in written, "Zelda" in written) == (True, False)
