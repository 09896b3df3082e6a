"""Setting up the camera, on a running box."""

from dataclasses import replace

import numpy as np
import pytest

from hardware.picamera import PiCamera
from scorer import Rules
from scorer.box.camera import camera_thread
from scorer.box.setup import trial
from scorer.lab.camera import FilmCamera
from scorer.lab.cues import Instant
from scorer.view.view import Kind
from tests.support.devices import until
from tests.support.live import PATIENCE, Live, running
from tests.support.sensor import Sensor
from vision.calibrate.calibration import WHOLE, Calibration
from vision.lab.render.die import Pose
from vision.lab.render.looks import IVORY, Look
from vision.lab.render.style import with_logo


@pytest.fixture
def live(tmp_path, monkeypatch):
    monkeypatch.setattr(camera_thread, "RETRY", 0.05)
    return Live(tmp_path, calibrated=False, filming=FilmCamera(die_px=40))


def reach(live, title):
    until(lambda: live.view.title == title, PATIENCE)


def read(live, text):
    until(lambda: live.view.text.startswith(text), PATIENCE)


def lay(live, faces):
    """Dice appear in the tray, with no hand and no throw."""
    poses = {n: Pose(2 + 1.8 * n, 7, 1, int(face), n) for n, face in enumerate(faces)}
    live.camera.frame = live.filming.paint(Instant(poses))


def reach_the_dice(live):
    for title in ("1/6 Aim", "2/6 Tray"):
        reach(live, title)
        live.press("roll")
    read(live, "Put the dice in the tray")


def through_a_pi_camera(live, monkeypatch):
    sensor = Sensor(monkeypatch, live.camera.frame)
    sensor.source = live.camera.read
    live.devices = replace(live.devices, open_camera=PiCamera)
    return sensor


def test_first_run_focuses_and_meters_once_there_are_dice(live, monkeypatch):
    sensor = through_a_pi_camera(live, monkeypatch)
    sensor.sharp_at = 5.0
    with live.running():
        reach_the_dice(live)
        live.play.wait(2)  # nobody lays dice out at once, and the empty tray must be seen still
        live.watch()
        assert sensor.focus_runs == 0
        lay(live, "111346")
        read(live, "Good")
        for button in ("roll", "bank", "roll"):
            live.press(button)
        read(live, "Show 1 to 6. I see 1 1 1 3 4 6")
        lay(live, "123456")
        read(live, "All six read right")
        live.press("roll")
        saved = live.state.calibration()
        assert (live.view.title, live.view.bank) == ("6/6 Test my dice", "Skip")
        live.press("bank")
        live.skip(10)
        assert (live.scores, live.view.kind) == ([0, 0], Kind.READY)
        assert 180 < np.percentile(live.box.camera.frame[..., 1], 99.5) < 245
    assert (saved.die_px, saved.focus, sensor.focus_runs) == (pytest.approx(40, rel=0.1), 5.0, 1)
    assert (saved.floor_level, saved.symbol_face) == (pytest.approx(70, rel=0.2), None)
    assert saved.empty
    assert saved.tray[1] == saved.strip[1] < saved.strip[3] < 0.35


def test_a_hidden_die_is_not_called_good(live):
    with live.running():
        reach_the_dice(live)
        lay(live, "12345")
        read(live, "I see 5 dice, not six")


def test_a_camera_that_is_propped_up_anew_is_checked_with_one_throw(tmp_path):
    live = Live(tmp_path, calibrated=False, filming=FilmCamera(die_px=40, table=2))
    before = Calibration(28, (0.3, 0.3, 0.6, 0.6), (0.3, 0.3, 0.6, 0.36), symbol_face=1)
    live.state.save_calibration(before)
    with live.running():
        live.menu("Camera check")
        read(live, "Throw all six")
        live.watch(1)
        live.play.throw("223466")
        live.watch()
        read(live, "I see 2 2 3 4 6 6")
        live.press("roll")
        live.watch(1)
        assert (live.keeper.referee.history.state.roll, live.view.warning) == ((), "")
        live.throw("111346")
        assert live.keeper.referee.history.state.roll == (1, 1, 1, 3, 4, 6)
    after = live.state.calibration()
    assert (after.die_px, after.symbol_face) == (pytest.approx(40, rel=0.1), 1)
    assert after.tray == pytest.approx(live.filming.calibration.tray, abs=0.06)
    assert (after.strip[:3], bool(after.empty)) == (pytest.approx(after.tray[:3]), True)


def test_a_failed_focus_is_shown_and_can_be_tried_again(live, monkeypatch):
    sensor = through_a_pi_camera(live, monkeypatch)
    sensor.can_focus = False
    with live.running():
        reach_the_dice(live)
        lay(live, "123456")
        read(live, "Could not focus")
        sensor.can_focus = True
        live.press("bank")
        read(live, "Good")


def test_a_camera_that_focuses_by_itself_is_offered_no_refocus(live):
    with live.running():
        reach_the_dice(live)
        assert live.view.roll == "Retry"


def test_refocus_on_an_empty_tray_does_not_take_the_place_of_the_dice(live, monkeypatch):
    sensor = through_a_pi_camera(live, monkeypatch)
    with live.running():
        reach_the_dice(live)
        assert live.view.roll == "Refocus"
        live.press("roll")
        until(lambda: sensor.focus_runs, PATIENCE)
        lay(live, "123456")
        read(live, "Good")
        assert (sensor.focus_runs, len(sensor.applied["AfWindows"])) == (2, 6)


@pytest.mark.parametrize("face", [1, 6])
def test_a_logo_is_given_the_missing_number(tmp_path, reader, face):
    filming = FilmCamera(Look(dice=with_logo(IVORY, face)), die_px=40)
    live = Live(tmp_path, calibrated=False, filming=filming)
    with live.running():
        reach_the_dice(live)
        lay(live, "123456")
        assert len(reader.read(live.camera.frame).logos) == 1
        read(live, "Good")
        live.press("roll")
        live.press("roll")
        read(live, "I see five faces and a logo")
        live.press("roll")
        assert live.view.text.endswith(f"Does the logo stand for {face}?")
        live.press("bank")
        assert live.state.calibration() is None
        live.press("roll")
        live.press("roll")
    assert live.state.calibration().symbol_face == face


def test_a_phone_corrects_the_outline_during_set_up_and_after(live):
    def drag(box):
        live.box.remote.change(None, lambda table: table.set_tray(box)).result(PATIENCE)

    with live.running():
        reach(live, "1/6 Aim")
        live.press("roll")
        assert live.box.calibration().tray != WHOLE  # the phone starts from what is on offer
        drag((0.0, 0.0, 0.5, 1.0))
        lay(live, "123456")
        read(live, "I see 3 dice")
        live.press("roll")
        live.press("roll")
        read(live, "Show 1 to 6. I see 1 2 3")
        drag((0.0, 0.1, 1.0, 1.0))
        read(live, "All six read right")
        live.press("roll")
        live.press("bank")
        assert live.state.calibration().tray == (0.0, 0.1, 1.0, 1.0)
        drag((0.1, 0.1, 0.9, 0.9))
        assert live.state.calibration().tray == (0.1, 0.1, 0.9, 0.9)


def test_the_outline_can_be_made_round_or_given_up(live):
    offered = []
    with live.running():
        reach(live, "1/6 Aim")
        live.press("roll")
        for _ in range(3):
            offered.append(live.box.calibration())
            live.press("bank")
    assert [(c.tray == WHOLE, c.rounded) for c in offered] == [(0, 0), (0, 1), (1, 0)]


def test_cancelling_calibrate_keeps_the_old_calibration(tmp_path):
    with running(tmp_path) as live:
        live.menu("Calibrate")
        reach_the_dice(live)
        assert live.view.bank == "Cancel"
        live.press("bank")
        assert live.box.calibration() == live.state.calibration() == live.filming.calibration


def test_the_throws_of_test_my_dice_never_reach_the_game(tmp_path, monkeypatch):
    monkeypatch.setattr(trial, "THROWS", 2)
    with running(tmp_path) as live:
        live.throw("111346")
        live.press("roll")
        history, bank = live.keeper.referee.history, live.view.bank
        live.menu("Test my dice")
        live.watch()
        live.throw("223466")
        assert (live.view.title, live.view.dice) == ("1 of 2", (2, 2, 3, 4, 6, 6))
        live.throw("111555")
        read(live, "Sure of 2 of 2 throws. Nothing to change")
        live.press("roll")
        live.watch(2)
        referee = live.keeper.referee
        assert (referee.history, referee.question, live.view.bank) == (history, None, bank)
        live.throw("125")
        assert referee.history.state.roll == (1, 2, 5)


def test_set_up_waits_for_a_slow_camera(live, monkeypatch):
    monkeypatch.setattr(camera_thread, "STALLED", 0.1)
    live.camera.hung = True
    with live.running():
        until(lambda: live.view.warning == "Starting the camera")
        assert live.view.title == "Set up"
        monkeypatch.setattr(camera_thread, "STALLED", 30)
        live.camera.hung = False
        until(lambda: live.view.title == "1/6 Aim")


def test_set_up_stands_aside_for_a_failed_camera_and_comes_back_where_it_was(live):
    live.camera.unplugged = True
    with live.running():
        until(lambda: live.view.kind == Kind.READY)
        live.camera.unplugged = False
        until(lambda: live.view.title == "1/6 Aim")
        live.press("roll")
        live.camera.unplugged = True
        until(lambda: live.view.kind == Kind.READY)
        live.camera.unplugged = False
        until(lambda: live.view.title == "2/6 Tray")
        live.box.remote.change(None, lambda table: table.new_game(["Cy"], Rules())).result(PATIENCE)
        assert live.view.title == "2/6 Tray"
    assert live.state.calibration() is None


def test_skipped_set_up_does_not_come_back(live):
    with live.running():
        until(lambda: live.view.title == "1/6 Aim")
        live.press("bank")
    assert live.state.calibration() == Calibration()
    with live.running():
        assert live.view.kind == Kind.READY
