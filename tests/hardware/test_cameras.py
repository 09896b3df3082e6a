"""Webcams, streams and the timing of their frames."""

import random
import threading
import time
from contextlib import closing, contextmanager
from functools import partial
from itertools import pairwise
from types import SimpleNamespace
from unittest import mock

import cv2
import numpy as np
import pytest

from hardware import video, webcam
from hardware.arrivals import BACKLOG, MOST_BYTES, Arrivals
from hardware.capture import Capture
from hardware.picamera import PiCamera
from hardware.protocols import HardwareError, NoFocus, NoVideo, VideoFault
from hardware.stream import Stream
from hardware.webcam import Webcam
from scorer.box.camera.camera_thread import CameraThread, CameraTrouble
from scorer.box.camera.presses import HeldPresses
from tests.support.devices import as_lores, specced_picamera2, until
from tests.support.mjpeg import camera_app
from tests.support.paths import FIXTURES
from tests.support.rtsp import MEDIAMTX, filming, rtsp_server


def grey(level, height=48, width=64):
    return np.full((height, width, 3), level, np.uint8)


def read_from(sent, reading_takes=lambda stamp: 0.0, size=0):
    """`sent` is pairs of arrival and stamp. Gives the stamp, capture and time of each read."""
    time_is = SimpleNamespace(now=0.0)
    arrivals, sent, read, free_at = Arrivals(lambda: time_is.now), sorted(sent), [], 0.0
    for tick in range(round(sent[-1][0] * 200) + 400):
        time_is.now = tick / 200
        while sent and sent[0][0] <= time_is.now:
            stamp = sent.pop(0)[1]
            arrivals.add(partial(np.array, stamp), stamp, size)
        if time_is.now >= free_at and arrivals.wait(0):
            read.append((float(arrivals.read()), arrivals.captured_at, time_is.now))
            free_at = time_is.now + reading_takes(read[-1][0])
    return read


def test_frames_that_overtake_each_other_are_read_in_order_with_their_true_spacing():
    rng = random.Random(1)
    read = read_from([(n / 15 + rng.uniform(0, 0.3), 500 + n / 15) for n in range(300)])
    assert len(read) > 285
    assert all(a[0] < b[0] and a[1] < b[1] for a, b in pairwise(read))
    assert max(abs(stamp - 500 - captured) for stamp, captured, _ in read[60:]) < 0.03


def test_frames_in_order_are_not_held_back_and_a_fast_camera_is_thinned():
    read = read_from([(n / 30, n / 30) for n in range(301)])
    assert len(read) == 151
    assert max(now - captured for _, captured, now in read) < 0.01


def test_one_frame_out_of_order_does_not_hold_back_those_that_follow():
    sent = [(n / 15 + (0.3 if n == 5 else 0), n / 15) for n in range(60)]
    assert max(now - captured for _, captured, now in read_from(sorted(sent))[20:]) < 0.03


def test_a_reader_that_is_slow_for_a_throw_loses_no_frame_and_catches_up():
    sent = [(n / 15, n / 15) for n in range(75)]
    read = read_from(sent, lambda stamp: 0.12 if 1 <= stamp < 2 else 0.01, 1280 * 720 * 3)
    assert len(read) == len(sent)
    assert max(now - captured for _, captured, now in read[-15:]) < 0.02


def test_a_reader_that_is_always_slow_stays_within_the_backlog():
    read = read_from([(n / 30, n / 30) for n in range(600)], lambda _: 0.2)
    assert max(now - captured for _, captured, now in read if now < 20) < BACKLOG + 0.05


def test_frames_too_large_for_the_queue_are_thinned_evenly():
    sent = [(n / 15, n / 15) for n in range(16)]
    read = read_from(sent, lambda stamp: 0 if stamp else 1.02, MOST_BYTES // 5)
    assert len(read) == 1 + 5
    assert max(b[0] - a[0] for a, b in pairwise(read)) < 0.3


def test_a_pi_camera_goes_on_capturing_while_its_reader_works(monkeypatch):
    _, camera, request = specced_picamera2(monkeypatch)
    frame = np.full((48, 64, 3), (40, 150, 220), np.uint8)
    streams = {"main": frame, "lores": as_lores(frame, padding=16)}
    request.make_array.side_effect = lambda name: time.sleep(1 / 30) or streams[name]
    camera.autofocus_cycle.return_value = False
    camera.capture_metadata.return_value = {"ScalerCrop": (0, 0, 99, 99), "LensPosition": 4}
    with closing(Capture(PiCamera())) as capture:
        until(lambda: request.make_array.call_count > 8)
        back_at = time.monotonic()
        capture.read()
        assert capture.captured_at < back_at - 0.1
        assert np.abs(capture.small - frame[::2, ::2].astype(int)).max() <= 2
        with pytest.raises(NoFocus):
            capture.find_focus([(0, 0, 1, 1)])
        camera.captured_request.side_effect = TimeoutError
        with pytest.raises(HardwareError, match="timed out"):
            until(lambda: capture.read() is None)
        with pytest.raises(HardwareError):
            capture.hold((0, 0, 1, 1), None, None)
    camera.close.assert_called_once()


@pytest.mark.parametrize("lasts", [0.1, 1.0])
@pytest.mark.parametrize("frames_come", [lambda now: now / 4, lambda now: 3 * now - 3])
def test_a_press_waits_for_its_frames_and_keeps_its_length(lasts, frames_come):
    time_is, posted = SimpleNamespace(now=0.0), []
    presses = HeldPresses(lambda: time_is.now)
    for tick in range(50, 500):
        time_is.now = tick / 100
        if tick in (50, 50 + 100 * lasts):
            presses.hold(lambda: posted.append(time_is.now), ends_a_press=tick > 50)
        presses.release(frames_come(time_is.now))
    assert frames_come(posted[0]) == pytest.approx(0.4, abs=0.05)
    assert posted[1] - posted[0] == pytest.approx(lasts, abs=0.02)


def test_a_stale_frame_is_dropped_and_a_clock_that_slept_is_believed_again():
    before = [(n / 15, n / 15) for n in range(30)]
    assert len(read_from([*before, (5.0, 2.1)])) == 30
    stamp, captured, now = read_from([*before, *((60 + t, 2 + t) for t, _ in before)])[-1]
    assert (stamp, captured) == pytest.approx((2 + 29 / 15, now), abs=0.01)


def test_a_webcam_gives_frames_until_it_ends(tmp_path):
    camera = Webcam(str(FIXTURES / "turns" / "empty.jpg"))
    assert camera.read().shape == (480, 672, 3)
    with pytest.raises(NoVideo, match="stopped"):
        camera.read()
    with pytest.raises(NoVideo, match="no webcam"):
        Webcam(str(tmp_path / "absent")).read()


def test_a_webcam_keeps_its_buffers_and_is_told_its_format_after_its_size(monkeypatch):
    capture = mock.Mock(**{"grab.return_value": False})
    monkeypatch.setattr(cv2, "VideoCapture", lambda _: capture)
    Webcam(0).close()
    asked = [call.args[0] for call in capture.set.call_args_list]
    assert asked[-1] == cv2.CAP_PROP_FOURCC
    assert cv2.CAP_PROP_BUFFERSIZE not in asked


def test_a_webcam_whose_driver_does_not_wait_is_not_asked_without_pause(monkeypatch):
    """DirectShow's grab() returns at once, and its retrieve() waits for a frame."""
    capture = mock.Mock(**{"grab.return_value": True, "get.return_value": 0})
    capture.retrieve.return_value = True, grey(0)
    monkeypatch.setattr(cv2, "VideoCapture", lambda _: capture)
    with closing(Webcam(0)):
        until(lambda: capture.retrieve.call_count > 5)
    assert capture.grab.call_count < 15 * capture.retrieve.call_count


def test_a_pi_5s_own_nodes_are_no_webcams(monkeypatch, tmp_path):
    for number, bus in [*((n, "platform") for n in range(8)), (8, "usb"), (37, "usb")]:
        (device := tmp_path / f"video{number}" / "device").mkdir(parents=True)
        (device / "subsystem").symlink_to(tmp_path / bus)
    monkeypatch.setattr(webcam, "_LINUX_NODES", tmp_path)
    assert webcam.numbers() == [8, 37]


@pytest.mark.parametrize("gives_length", [True, False])
def test_a_stream_gives_each_frame_in_its_own_size(gives_length):
    with camera_app(grey(50)) as app:
        app.gives_length, app.login = gives_length, "me:a@b"
        with closing(Stream(app.url.replace("//", "//me:a%40b@"))) as stream:
            assert stream.read().shape == (48, 64, 3)
            app.show(grey(200, 64, 48))
            until(lambda: stream.read().shape == (64, 48, 3))


def test_frames_without_an_end_marker_are_pictures():
    with camera_app(grey(50)) as app:
        app.jpeg = app.jpeg.removesuffix(b"\xff\xd9")
        with closing(Stream(app.url)) as stream:
            assert stream.read().mean() == pytest.approx(50, abs=2)


@pytest.mark.parametrize("kind", ["text", "only a header", "a sliver"])
def test_a_stream_that_sends_bytes_and_no_picture_says_so(monkeypatch, kind):
    monkeypatch.setattr(video, "PATIENCE", 1.0)
    with camera_app(grey(50, 4000, 2) if kind == "a sliver" else grey(50)) as app:
        no_tables = app.jpeg.replace(b"\xff\xdb", b"\xff\xfe")
        app.jpeg = {"text": b"busy", "only a header": no_tables}.get(kind, app.jpeg)
        with closing(Stream(app.url)) as stream, pytest.raises(NoVideo) as refusal:
            stream.read()
    assert refusal.value.fault is VideoFault.NO_PICTURE


def test_a_stream_that_falls_silent_gives_its_last_frame_and_then_a_fault(monkeypatch):
    monkeypatch.setattr(video, "PATIENCE", 1.0)
    with camera_app(grey(0)) as app, closing(Stream(app.url)) as stream:
        app.repeating, levels = False, [stream.read().mean()]
        app.show(grey(200))
        with pytest.raises(NoVideo, match="stopped"):
            while True:
                levels.append(stream.read().mean())
    assert levels[-1] == pytest.approx(200, abs=3)


@contextmanager
def watching(open_camera):
    seen = []
    job = mock.Mock(see=lambda frame, now: seen.append((round(frame.mean()), now)))
    thread = CameraThread(open_camera, job, lambda: time.monotonic() + 1000)
    thread.start()
    try:
        yield thread, seen
    finally:
        thread.stop(1)


def test_a_late_frame_has_the_time_of_its_capture_and_a_press_waits_for_it(monkeypatch):
    monkeypatch.setattr("scorer.box.camera.presses.LONGEST_WAIT", 60)
    with camera_app(grey(0)) as app:
        app.repeating = False
        app.show(grey(10), stamp=7.0)
        with watching(partial(Stream, app.url)) as (thread, seen):
            until(lambda: seen)
            time.sleep(0.6)
            thread.presses.hold(lambda: seen.append(("press", 0)))
            app.show(grey(20), stamp=7.2)
            until(lambda: len(seen) == 2)
            app.show(grey(30), stamp=17.0)
            until(lambda: len(seen) == 4)
    assert [what for what, _ in seen] == [10, 20, 30, "press"]
    assert seen[1][1] - seen[0][1] == pytest.approx(0.2, abs=0.05)


@pytest.mark.parametrize(
    ("path", "login", "trouble"),
    [
        ("/", None, CameraTrouble.WEB_PAGE),
        ("/shot.jpg", None, CameraTrouble.STILL),
        ("/vid?key=hunter2", None, CameraTrouble.NO_SUCH_VIDEO),
        ("/video", "me:other", CameraTrouble.PASSWORD),
        (None, None, CameraTrouble.NO_ANSWER),
    ],
)
def test_a_wrong_address_is_named_without_its_password(path, login, trouble, caplog):
    with camera_app(grey(0)) as app:
        app.login, app.online = login, path is not None
        url = f"http://me:hunter2@127.0.0.1:{app.port}{path or ''}"
        with watching(partial(Stream, url)) as (thread, _):
            until(lambda: thread.trouble == trouble)
    assert caplog.text
    assert "hunter2" not in caplog.text


def test_a_sender_that_queues_is_hung_up_on():
    with camera_app(grey(0)) as app:
        app.show(grey(0), stamp=100.0)
        with closing(Stream(app.url)) as stream, pytest.raises(NoVideo) as refusal:
            stream.read()
            app.show(grey(0), stamp=97.0)
            stream.read()
    assert refusal.value.fault is VideoFault.LATE


@pytest.mark.skipif(not MEDIAMTX, reason="mediamtx is not installed")
def test_rtsp_waits_for_a_rare_key_frame_and_gives_the_cameras_own_times(tmp_path):
    key = threading.Event()
    with rtsp_server(tmp_path) as url, filming(url, lambda n: (grey(n * 8 % 256), key.is_set())):
        with closing(Stream(url)) as stream:
            assert not stream.wait(video.PATIENCE + 0.5)
            key.set()
            read = [(stream.read().mean(), stream.captured_at) for _ in range(20)]
        (first, began), (last, ended) = read[-6], read[-1]
        assert ended - began == pytest.approx((last - first) % 256 / 8 / 15, abs=0.1)
        for wrong, cause in [
            ("other", VideoFault.NO_SUCH_VIDEO),
            ("me:hunter3", VideoFault.PASSWORD),
        ]:
            right = "tray" if wrong == "other" else "me:hunter2"
            with pytest.raises(NoVideo) as refusal:
                Stream(url.replace(right, wrong)).read()
            assert (refusal.value.fault, "hunter" in str(refusal.value)) == (cause, False)
