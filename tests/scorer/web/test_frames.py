"""A phone as the camera, and the choice of a camera, as a script would use them."""

import errno
import http.client
import platform
import ssl
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import timedelta
from ipaddress import IPv4Address
from unittest import mock

import cv2
import ifaddr
import numpy as np
import pytest
from cryptography import x509

from hardware import phone
from scorer.box.camera import previews
from scorer.store.state_dir import StateDir
from scorer.web import certificate
from scorer.web.addresses import own_addresses
from scorer.web.certificate import tls_context
from scorer.web.welcome import MAX_FRAME
from tests.scorer.web.served import PATIENCE, serving
from tests.support.devices import until
from tests.support.mjpeg import camera_app
from vision.calibrate.calibration import Calibration

FELT = np.full((240, 320, 3), (70, 120, 50), np.uint8)
JPEG = cv2.imencode(".jpg", FELT)[1].tobytes()


def send(box, jpeg=JPEG, query="", **options):
    return box.ask(f"/api/frame?t={time.monotonic()}{query}", jpeg, **options)


def choose(box, source):
    return box.ask("/api/camera", {"source": source})


@pytest.fixture
def filmed(box):
    """A box that has a phone for its camera, and is past set-up."""
    box.state.save_calibration(Calibration(40))
    assert choose(box, "phone")[1]["setting_up"]
    box.post("welcome", step="leave")
    until(lambda: send(box) and box.get("/api/welcome")["picture"])
    return box


def test_only_one_paired_phone_sends_and_a_bad_frame_is_named(filmed, monkeypatch):
    monkeypatch.setattr(phone, "_KEEPS_ITS_TURN", PATIENCE)
    huge = cv2.imencode(".jpg", np.zeros((4000, 4000), np.uint8))[1].tobytes()
    sliver = cv2.imencode(".jpg", np.zeros((4000, 2), np.uint8))[1].tobytes()
    png = cv2.imencode(".png", FELT)[1].tobytes()
    for (status, answer), expected, words in [
        (send(filmed, paired=False), 401, "scan the code"),
        (send(filmed, query="&sender=other"), 409, "another phone"),
        (send(filmed, b"", Content_Length=str(MAX_FRAME + 1)), 413, "2,097,152 bytes"),
        (send(filmed, huge), 400, "4096 by 3072"),
        (send(filmed, sliver), 400, "a camera's shape"),
        *((send(filmed, bad), 400, "not a whole JPEG") for bad in (b"", png, JPEG[:-50])),
        *((filmed.ask(f"/api/frame{q}", JPEG), 400, "t must be") for q in ("", "?t=nan")),
    ]:
        assert (status, words in answer["error"]) == (expected, True), answer
    monkeypatch.setattr(phone, "_KEEPS_ITS_TURN", 0)
    assert send(filmed, query="&sender=other&claim=keep")[1]["taken"]
    assert send(filmed, query="&sender=other")[0] == 200


def test_a_press_waits_for_the_frames_before_it_and_is_not_outdated_by_them(filmed, monkeypatch):
    monkeypatch.setattr("scorer.box.camera.presses.LONGEST_WAIT", PATIENCE)
    monkeypatch.setattr("scorer.box.camera.camera_thread.STALLED", PATIENCE)
    monkeypatch.setattr("scorer.box.camera.tray_camera._OVERDUE", PATIENCE)
    send(filmed)
    time.sleep(0.6)
    presses, noted = filmed.loop.camera.thread.presses, filmed.loop.keeper.revision
    monkeypatch.setattr(presses, "hold", mock.Mock(wraps=presses.hold))
    with ThreadPoolExecutor() as pool:
        press = pool.submit(filmed.ask, "/api/press", {"button": "roll", "held": True})
        until(lambda: presses.hold.called)
        time.sleep(0.3)
        filmed.throw("111346")  # as a frame from before the press might show
        assert filmed.loop.keeper.revision != noted
        assert not press.done()
        until(lambda: send(filmed) and press.done())
    assert press.result()[0] == 200
    assert filmed.loop.keeper.console.page


def test_https_has_a_certificate_that_is_kept_and_the_choice_is_remembered(tmp_path):
    def certificate_of(box):
        url = box.get("/api/welcome")["networks"][0]["camera"]["url"]
        assert url == f"https://127.0.0.1:{box.server.secure_port}/camera#{box.secret}"
        trust = ssl.create_default_context(cafile=box.state.certificate)
        address = "127.0.0.1", box.server.secure_port
        with closing(http.client.HTTPSConnection(*address, context=trust)) as link:
            link.request("POST", "/api/frame?t=1", JPEG, {"Authorization": f"Bearer {box.secret}"})
            assert link.getresponse().status == 200
            return x509.load_der_x509_certificate(link.sock.getpeercert(binary_form=True))

    with serving(tmp_path) as box:
        assert (box.server.secure_port, send(box)[0]) == (None, 409)
        choose(box, "phone")
        first = certificate_of(box)
    with serving(tmp_path) as box:
        assert certificate_of(box) == first
    assert first.not_valid_after_utc - first.not_valid_before_utc <= timedelta(days=825)


def test_a_certificate_is_made_anew_if_damaged_or_for_another_network(tmp_path):
    path, home, away = tmp_path / "c.pem", IPv4Address("192.168.1.2"), IPv4Address("10.0.0.2")
    path.write_text("damaged")
    tls_context(path, [home])
    first = path.read_bytes()
    tls_context(path, [away])
    assert path.read_bytes() != first


@pytest.mark.parametrize("room_elsewhere", [True, False])
def test_a_certificate_that_cannot_be_stored_still_serves(tmp_path, monkeypatch, room_elsewhere):
    full = mock.Mock(side_effect=OSError(errno.ENOSPC, "full"))
    state = StateDir(tmp_path)
    if not room_elsewhere:
        tls_context(state.certificate, [IPv4Address("10.9.9.9")])
        monkeypatch.setattr(certificate, "TemporaryDirectory", full)
    monkeypatch.setattr(certificate, "write_whole", full)
    with serving(tmp_path) as box:
        assert choose(box, "phone")[0] == 200
        assert ssl.get_server_certificate(("127.0.0.1", box.server.secure_port))


def test_a_wrong_address_leaves_the_working_camera_and_no_password_is_shown(box):
    def status():
        return box.get("/api/welcome")

    with camera_app(FELT) as app:
        app.login = "me:8647#a/b?c"
        choose(box, app.url.replace("//", f"//{app.login}@"))
        until(lambda: "Aim" in box.get("/api/display")["title"])
        shown = status()["address"]
        assert shown == app.url.replace("//", "//me:***@")
        choose(box, shown.removesuffix("video"))
        until(lambda: "/video" in status()["trouble"])
        assert (status()["address"], status()["picture"]) == (shown, True)
        assert box.get("/api/state")["warning"] == ""
        choose(box, shown.replace("http:", "HTTP:") + "?size=2")
        until(lambda: status()["address"].endswith("size=2") and status()["picture"])
        until(lambda: "Aim" in box.get("/api/display")["title"])
        choose(box, "none")
    shown = box.get("/api/display")
    assert (shown["warning"], "Aim" in shown["title"]) == ("", False)
    assert "looks like http://" in choose(box, "me:hunter2@cam")[1]["error"]


def test_webcams_are_offered_as_they_are_plugged_in_and_a_mac_is_asked_first(box, monkeypatch):
    plugged_in, openers = [8], {}

    def capture(number, *_):
        openers[number] = threading.get_ident()
        answers = {"isOpened.return_value": number in plugged_in, "get.return_value": 0}
        return mock.Mock(**answers, **{"retrieve.return_value": (True, FELT)})

    def offered():
        return [webcam["number"] for webcam in box.get("/api/webcams")["webcams"]]

    monkeypatch.setattr(cv2, "VideoCapture", capture)
    monkeypatch.setattr(platform, "system", lambda: "Darwin")
    monkeypatch.setattr(previews, "numbers", lambda: [8, 9, 10])
    monkeypatch.setattr(previews, "_LOOK_AGAIN", 0.2)
    until(lambda: offered() == [8])
    plugged_in.append(10)
    until(lambda: offered() == [8, 10])
    assert openers[99] == box.loop.call(threading.get_ident).result()


def test_a_laptops_wifi_comes_before_its_virtual_and_unplugged_adapters(monkeypatch):
    adapters = {
        "Hyper-V Virtual Ethernet Adapter": "172.22.0.1",
        "VirtualBox Host-Only Ethernet Adapter": "192.168.56.1",
        "Realtek PCIe GbE Family Controller": "169.254.7.7",
        "Intel(R) Wi-Fi 6 AX201": "10.0.0.7",
    }
    listed = [ifaddr.Adapter(n, n, [ifaddr.IP(ip, 24, "")]) for n, ip in adapters.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: listed)
    assert str(own_addresses()[0]) == "10.0.0.7"
