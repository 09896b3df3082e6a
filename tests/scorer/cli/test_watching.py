"""`farkle watch`, on files and on a stream served from this process."""

import json
import shutil
import subprocess
import threading
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer

import cv2
import pytest

from scorer.lab.camera import FilmCamera
from scorer.lab.play import Play
from scorer.web.certificate import tls_context
from vision import watch_throws

FPS = 15


@pytest.fixture(scope="module")
def frames():
    play = Play(0)
    play.throw("11456")
    play.wait(1)
    return [frame for _, frame in FilmCamera(fps=FPS).frames(play.take())]


@pytest.fixture
def video(frames, tmp_path):
    path = tmp_path / "throw.avi"
    writer = cv2.VideoWriter(
        str(path), cv2.VideoWriter.fourcc(*"MJPG"), FPS, frames[0].shape[1::-1]
    )
    for frame in frames:
        writer.write(frame)
    writer.release()
    return path


@contextmanager
def streaming(frames, tls=None):
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            if self.path != "/video":
                return self.send_error(404)
            self.send_response(200)
            self.send_header("Content-Type", "multipart/x-mixed-replace; boundary=frame")
            self.end_headers()
            for frame in frames:
                jpeg = cv2.imencode(".jpg", frame)[1].tobytes()
                head = f"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: {len(jpeg)}\r\n\r\n"
                self.wfile.write(head.encode() + jpeg + b"\r\n")
                time.sleep(1 / FPS)

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield f"127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.mark.parametrize("options", [("--die-px", 32), ()])
def test_a_video(farkle, video, options):
    run = farkle("watch", video, "--json", *options)
    (line,) = run.json
    assert (run.status, line["faces"], line["sure"]) == (0, [1, 1, 4, 5, 6], True)
    assert line["time"] == pytest.approx(line["frame"] / FPS, abs=0.01)


def test_a_video_that_is_cut_short_gives_its_throws_and_then_fails(farkle, video):
    video.write_bytes(video.read_bytes()[: video.stat().st_size * 3 // 4])
    run = farkle("watch", video, "--die-px", 32)
    assert (run.status, run.out.split()[2:]) == (1, list("11456"))
    assert "cut short" in run.err


def ffmpeg(*arguments):
    if not shutil.which("ffmpeg"):
        pytest.skip("ffmpeg is not on PATH")
    subprocess.run(["ffmpeg", "-v", "error", "-y", *map(str, arguments)], check=True)


@pytest.mark.parametrize("name", ["trimmed.mov", "long-sound.mkv"])
def test_a_video_may_be_trimmed_or_outlasted_by_its_sound(farkle, tmp_path, name):
    whole, path = tmp_path / "whole.mp4", tmp_path / name
    ffmpeg("-f", "lavfi", "-i", "testsrc=d=5:s=64x48:r=10", "-g", 100, whole)
    if name == "trimmed.mov":
        ffmpeg("-ss", 3.9, "-i", whole, "-c", "copy", "-movflags", "faststart", path)
    else:
        ffmpeg("-i", whole, "-f", "lavfi", "-i", "sine=d=7", "-c:v", "copy", "-c:a", "aac", path)
    assert farkle("watch", path, "--die-px", 32).status == 0
    path.write_bytes(path.read_bytes()[: path.stat().st_size * 3 // 4])
    assert farkle("watch", path, "--die-px", 32).status == 1


def test_a_clip_that_ends_just_after_the_dice_rest_still_gives_its_throw(frames):
    timed = [(number / FPS, frame) for number, frame in enumerate(frames)]
    (whole,) = watch_throws(timed, 32)
    (cut,) = watch_throws(timed[: whole.frame], 32)
    assert (cut.faces, cut.sure, cut.frame) == (whole.faces, False, whole.frame - 1)


@pytest.mark.parametrize(
    ("name", "why"), [("missing.mp4", "no such file"), ("notes.mp4", "not a video")]
)
def test_what_is_no_video_is_refused(farkle, tmp_path, name, why):
    (tmp_path / "notes.mp4").write_text("hello")
    run = farkle("watch", tmp_path / name)
    assert (run.status, run.out) == (1, "")
    assert why in run.err


def test_a_self_signed_stream_gives_its_throws_and_says_when_it_stops(farkle, frames, tmp_path):
    with streaming([*frames, *frames[-1:] * FPS], tls_context(tmp_path / "c.pem", [])) as address:
        run = farkle("watch", f"https://{address}/video", "--die-px", 32, "--json")
    assert [line["faces"] for line in run.json] == [[1, 1, 4, 5, 6]]
    assert run.status == 1
    assert "stopped sending" in run.err


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ("http://ann:secret@{}/nothing", "http://{}: no video at that path"),
        ("ann:1234#secret@{}/nothing", "http://{}: no video at that path"),
        ("{}/nothing?user=a&pwd=secret", "http://{}: no video at that path"),
        ("http://{}/nothing?pwd=top@secret one", "http://...: no video at that path"),
        ("htp://ann:secret@{}/video", "starts with http://"),
    ],
)
def test_a_stream_that_cannot_be_opened_is_named_without_its_password(farkle, typed, told):
    with streaming([]) as address:
        run = farkle("watch", typed.format(address))
    assert (run.status, told.format(address) in run.err, "secret" in run.err) == (1, True, False)


def test_a_number_names_a_camera(farkle, video, monkeypatch):
    opened, capture = [], cv2.VideoCapture
    monkeypatch.setattr(cv2, "VideoCapture", lambda n: opened.append(n) or capture(str(video)))
    run = farkle("watch", "2", "--die-px", 32)
    assert opened == [2]
    assert "camera 2: the webcam stopped" in run.err


def test_real_videos(farkle, real_dice):
    for line in (real_dice / "videos.jsonl").read_text().splitlines():
        video = json.loads(line)
        run = farkle("watch", real_dice / video["file"], "--die-px", video["die_px"], "--json")
        caught = [(throw["faces"], throw["sure"]) for throw in run.json]
        assert caught == [(throw["faces"], True) for throw in video["throws"]]


def test_a_game_composed_from_real_dice(farkle, real_dice):
    run = farkle("replay", real_dice / "game", "--players", "Ann,Ben", "--die-px", 34, "--json")
    assert (run.json[-1]["scores"], run.json[-1]["questions"]) == ({"Ann": 2350, "Ben": 1500}, 0)
