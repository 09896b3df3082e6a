"""A box that cannot keep up with the dice says so, and no other does."""

from unittest import mock

import numpy as np
import pytest

from scorer.box.camera import tray_camera
from scorer.box.loop import Devices, MainLoop
from scorer.box.settings.settings import Settings
from scorer.store.state_dir import StateDir
from vision.calibrate.calibration import Calibration
from vision.infer.reports import Found


@pytest.fixture
def warning_after(tmp_path, monkeypatch):
    """Shows the box frames that each take so many seconds, and returns its warning."""
    clock, tracker = mock.Mock(return_value=0.0), mock.Mock(view=None)
    monkeypatch.setattr(tray_camera, "Tracker", lambda *_: tracker)
    StateDir(tmp_path).save_calibration(Calibration(40))
    devices = Devices(open_camera=mock.Mock(), clock=clock)
    box = MainLoop(Settings(), StateDir(tmp_path), devices, serves_pages=False)
    job = box.camera.thread.job
    job.begin(None, None)

    def work_for(seconds):
        clock.return_value += seconds
        return [Found(())] if tracker.busy else []  # this ends the blindness after a stall

    def show(times, moving=True):
        tracker.busy = moving
        for seconds in times:
            tracker.observe = lambda *_, seconds=seconds: work_for(seconds)
            job.see(np.zeros((8, 8, 3), np.uint8), clock())
            box.step(0)
        return box.keeper.view(clock()).warning

    yield show
    box.close()


def test_it_says_so_until_it_keeps_up_again(warning_after):
    assert "too slow" in warning_after([0.3] * 40)
    assert "too slow" in warning_after([0.01] * 50, moving=False)
    assert warning_after([0.05] * 40) == ""


def test_a_slow_read_now_and_then_or_a_sleep_is_not_slowness(warning_after):
    assert warning_after([0.1] * 30 + [0.5, 3600] + [0.1] * 8) == ""
