"""The box as a whole: its camera, menu, stored games and bug reports."""

import io
import json
import logging
import subprocess
import sys
import zipfile
from dataclasses import replace
from unittest import mock

import pytest

from hardware.protocols import HardwareError
from hardware.standins import MemoryDisplay
from scorer import FarkleError, Rules, screens
from scorer.box import loop
from scorer.box.camera import camera_thread
from scorer.box.outputs.panel import Panel
from scorer.box.scorekeeper import Scorekeeper
from scorer.core.history import History
from scorer.formats.codec import Saved
from scorer.lab.camera import FilmCamera
from scorer.lab.play import Play
from scorer.referee.verdicts import Topic
from scorer.store.games.journal import Journal
from scorer.store.recordings.recording import Press, RecordingWriter, Shot
from scorer.web.snapshot import Stale
from tests.support.devices import until
from tests.support.live import PATIENCE, Live, running
from tests.support.mjpeg import camera_app
from tests.support.paths import ROOT
from vision.infer.reports import Settled, Thrown, Tracked
from vision.read.reading import Die, Doubt
from vision.track import Tracker

FAILED = "The display does not answer"
START = Saved(History.begin(["Ann", "Ben"], Rules()))


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    monkeypatch.setattr(camera_thread, "RETRY", 0.05)


def bank(keeper, now):
    for down in (True, False):
        keeper.handle(Press(now, "bank", down), now)
    keeper.refresh(now)


def change(live, action, revision=None):
    return live.box.remote.change(revision, action).result(PATIENCE)


def test_the_game_is_on_disk_before_any_output_hears_of_it(tmp_path):
    stored = []

    def present(moment):
        stored.append((moment.snapshot.history.events, Journal(path).resume().history.events))

    path = tmp_path / "games.sqlite"
    keeper = Scorekeeper(START, [mock.Mock(present=present, warning="")], Journal(path))
    keeper.referee.enter((1, 1, 1, 2, 3, 4))
    keeper.refresh(0)
    bank(keeper, 1)
    assert [len(shown) for shown, _ in stored] == [1, 2]
    assert all(shown == on_disk for shown, on_disk in stored)


def test_the_display_is_redrawn_only_on_change_and_dims_when_idle():
    display = MemoryDisplay()
    keeper = Scorekeeper(START, [Panel(display, dim_after=60)])
    for now in (0, 30, 100):
        keeper.refresh(now)
    assert (display.dimmed, display.writes) == (True, 1)
    keeper.referee.enter((1, 1, 1, 5, 3, 4))
    keeper.refresh(101)
    assert (display.dimmed, display.writes) == (False, 2)


def test_a_failing_display_changes_no_score_and_catches_up():
    display = MemoryDisplay()
    keeper = Scorekeeper(START, [Panel(display)])
    with mock.patch.object(display, "show", side_effect=HardwareError("bus")):
        keeper.referee.enter((1, 1, 1, 5, 3, 4))
        bank(keeper, 1)
    assert (keeper.referee.history.state.players[0].score, keeper.view(1).warning) == (1050, FAILED)
    for now in (3, 3.1):
        keeper.refresh(now)
    assert not keeper.view(3.1).warning
    assert display.image == screens.draw(keeper.view(3.1), (320, 240))


def test_with_no_camera_play_goes_on_by_hand_until_it_comes(tmp_path):
    live = Live(tmp_path)
    live.camera.unplugged = True
    with live.running():
        until(lambda: live.view.warning.startswith("No camera"))
        live.press("roll")
        live.choose(1, 1, 1, 2, 3, 4)
        live.press("bank")
        live.camera.unplugged = False
        live.throw("256663")
        assert (live.scores, live.view.total, live.view.warning) == ([1000, 0], 650, "")
        live.camera.unplugged = True
        until(lambda: live.view.warning.startswith("Camera lost"))
        live.camera.unplugged = False
        live.watch(2)
        live.press("bank")
        assert (live.scores, live.keeper.questions, live.view.warning) == ([1000, 650], 0, "")


def test_a_stream_that_drops_comes_back_by_itself(tmp_path):
    live = Live(tmp_path)
    with camera_app(live.camera.frame) as app, live.through(app).running():
        live.throw("111346")
        app.online = False
        until(lambda: live.view.warning.startswith("Camera lost"))
        live.press("bank")
        live.skip(1)
        live.press("bank")  # it has asked whether anything was thrown unseen
        app.online = True
        live.throw("256663")
        live.press("bank")
        live.watch()  # a stream that repeats its last frame has frozen, and Bank waits for it
        assert (live.scores, live.keeper.questions, live.view.warning) == ([1000, 650], 1, "")


def test_a_hung_camera_is_shown_and_in_the_end_restarts_the_process(tmp_path, monkeypatch):
    with Live(tmp_path).running(supervisor=mock.Mock()) as live:
        live.throw("111346")
        monkeypatch.setattr(camera_thread, "STALLED", 0.3)
        live.watch(0.1)
        live.camera.hung = True
        until(lambda: live.view.warning.startswith("Camera stalled"))
        monkeypatch.setattr(camera_thread, "GIVE_UP", 0.3)
        until(lambda: live.status == loop.RESTART)
        live.camera.hung = False
    assert Journal(live.state.games).resume().history.state.turn_total == 1000


def test_a_camera_thread_that_will_not_stop_cannot_spoil_the_exit_status():
    program = """
import threading, time, cv2, numpy
from scorer.box.camera import camera_thread
class Stuck:
    def begin(self, camera, reader):
        busy.set()
        while True:
            cv2.blur(numpy.zeros((200, 200), numpy.uint8), (3, 3))
busy, camera_thread.STALLED = threading.Event(), 0.01
thread = camera_thread.CameraThread(Stuck, Stuck(), time.monotonic)
thread.start()
busy.wait()
thread.stop(75)
raise SystemExit(75)
"""
    assert subprocess.run([sys.executable, "-c", program], cwd=ROOT).returncode == 75


def test_a_saved_turn_downloads_as_a_zip_that_replays_and_holds_no_secret(tmp_path, farkle):
    url = "http://me:hunter2@127.0.0.1:9/video?key=swordfish"
    with running(tmp_path, phone=True, camera_device=url, owner_code="90817263") as live:
        with pytest.raises(FarkleError, match="no turn has been saved"):
            live.box.remote.report_zip()
        for roll in ("111346", "256663", "123456"):
            live.throw(roll)
            live.press("bank")
        live.menu("Save last turn")
        secret = live.box.preferences.secret
        logging.getLogger("scorer").error("trouble with %s and %s", url, secret)
        packed = live.box.remote.report_zip()
    (tmp_path / "turn.zip").write_bytes(packed)
    for recording in (live.state.recordings / "turn-001", tmp_path / "turn.zip"):
        ran = farkle("replay", recording, "--json")
        assert ran.status == 0, ran.err
        replayed = ran.json[0]
        assert (replayed["scores"], replayed["questions"]) == ({"Ann": 2500, "Ben": 650}, 0)
    with zipfile.ZipFile(io.BytesIO(packed)) as bundle:
        texts = {n: bundle.read(n).decode() for n in bundle.namelist() if not n.endswith(".jpg")}
    assert json.loads(texts["expected.json"])["scores"] == {"Ann": 2500, "Ben": 650}
    assert json.loads(texts["settings.json"])["camera_device"] == "http://127.0.0.1:9"
    assert json.loads(texts["calibration.json"])["die_px"] == 32
    assert "opencv" in json.loads(texts["versions.json"])
    assert "Ben banks 650" in texts["log.txt"]
    assert "trouble with" in texts["log.txt"]
    for hidden in (secret, "hunter2", "swordfish", "90817263"):
        assert hidden not in "".join(texts.values())


def test_the_menus_choices_are_remembered_until_the_file_changes(tmp_path):
    with running(tmp_path) as live:
        live.menu("Advice", "Off")
        live.menu("Voice", "Every roll")
        live.menu("Large type")
    with running(tmp_path, coach="coach", players=("A",)) as live:
        assert live.box.preferences.coach == "coach"
        live.throw("111346")
        assert live.speaker.said == ["1,000."]
        view = live.box.panel.view
        assert live.display.image == screens.draw(view, (320, 240), large=True)
        assert live.display.image != screens.draw(view, (320, 240))


def test_the_menu_shuts_down(tmp_path):
    with running(tmp_path) as live:
        live.menu("Shut down")
        assert not live.powered_off.is_set()
        live.press("bank")
        assert (live.powered_off.is_set(), live.view.title) == (True, "Goodbye")


def test_a_phone_presses_buttons_even_in_the_menu_and_a_change_closes_a_stale_page(tmp_path):
    with running(tmp_path) as live:
        live.throw("111346")
        change(live, lambda table: table.press("roll", held=True))
        change(live, lambda table: table.press("roll", held=False))
        assert (live.view.title, live.view.cursor) == ("Menu", 1)
        change(live, lambda table: table.referee.undo())
        assert live.keeper.console.page is None
        change(live, lambda table: table.referee.redo())
        live.skip(1)
        revision = live.keeper.revision
        change(live, lambda table: table.press("bank", held=False), revision)
        with pytest.raises(Stale):
            change(live, lambda table: table.press("bank", held=False), revision)
        assert live.scores == [1000, 0]


def test_an_unfinished_game_is_offered_and_resumed_and_outlasts_a_restart(tmp_path):
    with running(tmp_path) as live:
        live.throw("111346")
        live.press("bank")
        assert live.ask(live.keeper.unfinished_games) == []
        change(live, lambda table: table.new_game(["Cy", "Dee"], Rules()))
        live.throw("256663")
        live.press("bank")
        assert live.ask(live.keeper.known_names) == ["Cy", "Dee", "Ann", "Ben"]
        (game,) = live.ask(live.keeper.unfinished_games)
        change(live, lambda table: table.resume_game(game.id))
        assert game.scores == {"Ann": 1000, "Ben": 0}
    with running(tmp_path) as live:
        assert live.scores == [1000, 0]
        assert [g.scores for g in live.ask(live.keeper.unfinished_games)] == [{"Cy": 650, "Dee": 0}]


def test_house_rules_named_like_a_preset_are_offered_with_the_saved_sheets(tmp_path):
    house, saved = Rules.preset("zilch", target=3000), replace(Rules(entry=0), name="Gran's")
    with running(tmp_path, rules=house) as live:
        change(live, lambda table: table.save_sheet(saved))
        assert live.ask(live.keeper.sheets) == [house, saved]
        assert (live.box.remote.house_rules, live.box.remote.sheets()) == (house, {"Gran's": saved})
        (tmp_path / "sheets.json").write_text("{")
        assert live.ask(live.keeper.sheets) == [house]
        assert "sheets.json" in live.view.text


def test_a_tray_outlined_on_a_phone_is_stored_and_play_goes_on(tmp_path):
    with running(tmp_path) as live:
        live.throw("111346")
        change(live, lambda table: table.set_tray((0.01, 0.0, 0.99, 1.0)))
        live.watch(2)
        live.press("bank")
        live.throw("256663")
        assert (live.scores, live.view.total, live.keeper.questions) == ([1000, 0], 650, 0)
        assert live.state.calibration().tray == (0.01, 0.0, 0.99, 1.0)


def test_a_logo_is_asked_about_once_and_its_number_stored_in_the_calibration(tmp_path):
    logo = Die(1, 50, 50, 32, doubt=Doubt.SYMBOL, symbol=True)
    dice = [logo, *(Die(face, 50 * face, 150, 32) for face in (2, 3, 4, 5, 1))]
    thrown = tuple(Tracked(number, die) for number, die in enumerate(dice, 1))
    with running(tmp_path) as live:
        for report in (Thrown(thrown), Settled(thrown)):
            live.ask(lambda report=report: live.keeper.handle(report, live.clock()))
        live.skip(2)
        live.skip(1)
        assert live.keeper.referee.question.topic == Topic.LOGO
        live.press("bank")
        assert live.keeper.referee.history.state.roll == (1, 2, 3, 4, 5, 6)
    assert live.state.calibration() == replace(live.filming.calibration, symbol_face=6)


def test_replay_gives_the_tracker_the_logos_number(tmp_path, farkle):
    with mock.patch("scorer.box.replay.Tracker", wraps=Tracker) as tracker:
        (tmp_path / "events.jsonl").write_text('{"t": 0, "button": "roll", "down": true}')
        assert farkle("replay", tmp_path, "--symbol-face", "6").status == 0
    assert tracker.call_args.args[1].symbol_face == 6
    assert "from 1 to 6" in farkle("replay", tmp_path, "--symbol-face", "7").err


def test_replay_counts_a_question_that_is_still_due_when_the_recording_ends(tmp_path, farkle):
    play, camera = Play(), FilmCamera()
    play.throw("111346", cocked=True)
    writer = RecordingWriter(tmp_path / "cut", camera.calibration, START)
    for now, frame in camera.frames(play.take()):
        writer.add(Shot.of(frame, now))
    assert farkle("replay", tmp_path / "cut", "--json").json[0]["questions"] == 1
