"""`farkle start`, with nothing but the command. It runs on Windows too."""

import errno
import time
import webbrowser
from contextlib import closing
from unittest import mock
from urllib.parse import urlsplit

import cv2
import numpy as np
import pytest

from scorer.box.loop import MainLoop
from scorer.box.settings.preferences import Preferences
from scorer.box.settings.settings import Settings
from scorer.store.state_dir import StateDir
from scorer.web.access import screen_secret
from tests.support.devices import until
from tests.support.started import started
from vision.lab.render.tray import sample_frame


@pytest.mark.parametrize("public", [False, True])
def test_a_second_start_opens_the_one_that_is_running(tmp_path, farkle, monkeypatch, public):
    monkeypatch.setattr(webbrowser, "open", opened := mock.Mock())
    settings = '[kiosk]\npublic = true\ncode = "2468"' if public else ""
    with started(tmp_path, settings=settings) as box:
        same = "--port", urlsplit(box.url).port, "--settings", tmp_path / "settings.toml"
        assert farkle("start", *same, "--state-dir", tmp_path / "state").status == 0
        assert farkle("start", *same, "--state-dir", tmp_path / "another").status == 1
    for_strangers = f"{box.url}display#{screen_secret(box.secret)}"
    opened.assert_called_once_with(for_strangers if public else box.printed)


def test_the_camera_flag_is_obeyed_on_a_full_disk(tmp_path, farkle, monkeypatch):
    Preferences(StateDir(tmp_path), Settings(camera="none")).camera = "phone"
    full = mock.Mock(side_effect=OSError(errno.ENOSPC, "full"))
    monkeypatch.setattr("scorer.box.settings.preferences.write_json", full)
    with mock.patch.object(MainLoop, "run", autospec=True, return_value=0) as run:
        farkle("start", "--camera", "none", "--port", 0, "--no-browser", "--state-dir", tmp_path)
    with closing(run.call_args.args[0]) as loop:
        assert (full.called, loop.cameras.status().camera) == (True, "none")


def test_a_whole_game_outlasts_its_window_being_closed(tmp_path):
    def bank(box, *faces):
        box.post("enter-roll", faces=faces)
        return box.post("press", button="bank")

    with started(tmp_path, "--language", "en") as box:
        box.post("new-game", players=["Zoë", "Ben"], rules={"target": 1500, "final_round": False})
        bank(box, 1, 1, 1, 2, 3, 4)
        box.post("welcome", step="done")
    with started(tmp_path, "--camera", "phone") as box:
        assert (box.ask("welcome")["welcomed"], box.ask("state")["language"]) == (True, "en")
        frame = sample_frame([1, 2, 3, 4, 5, 6], np.random.default_rng(0))
        jpeg = cv2.imencode(".jpg", frame)[1].tobytes()

        def sees_the_frames():
            box.ask(f"frame?t={time.monotonic()}", jpeg)
            return box.ask("welcome")["picture"]

        until(sees_the_frames)
        box.post("camera", source="none")
        bank(box, 6, 6, 6, 2, 3, 4)
        time.sleep(0.6)  # a second Bank so soon would be taken for a double press
        assert bank(box, 5, 5, 5, 2, 3, 4)["winner"] == "Zoë"
        assert box.ask("games")[0]["scores"] == {"Zoë": 1500, "Ben": 600}
