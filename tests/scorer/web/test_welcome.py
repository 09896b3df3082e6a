"""The welcome and the phone's camera page, in Chromium. tests/playthrough plays a film to them."""

import base64
from unittest import mock

import cv2
import numpy as np
import pytest
from playwright.sync_api import expect

from scorer import languages
from scorer.box.camera.camera_thread import CameraThread, CameraTrouble
from scorer.store.state_dir import StateDir
from tests.scorer.web.layout import (
    LAPTOP,
    assert_accessible,
    assert_everything_fits,
    assert_in_view,
)
from tests.scorer.web.served import serving
from tests.support.devices import until
from tests.support.iphone import AS_AN_IPHONE, BEFORE_IOS_15_4
from tests.support.mjpeg import camera_app
from vision.calibrate.calibration import Calibration
from vision.lab.render.tray import sample_frame

# A camera that shows one picture. As on some phones, locking its exposure darkens it, and the lens
# that it offers first is the wide angle.
PHONE_CAMERA = """
const picture = Object.assign(new Image(), { src: "data:image/jpeg;base64,%s" });
window.sensor = Object.assign(document.createElement("canvas"), { width: 640, height: 360 });
window.modes = { focusMode: "continuous", exposureMode: "continuous" };
window.asked = [];
window.tracks = [];
setInterval(() => {
    const pen = sensor.getContext("2d");
    pen.drawImage(picture, 0, 0);
    pen.fillStyle = modes.exposureMode === "manual" ? "#0008" : `rgba(0,0,0,${Math.random() / 50})`;
    pen.fillRect(0, 0, 640, 640);
}, 200);
const lenses = ["camera2 1, facing front", "camera2 2, facing back", "camera2 0, facing back"];
if (isSecureContext) navigator.mediaDevices.enumerateDevices = async () =>
    lenses.map((label) => ({ kind: "videoinput", label, deviceId: label }));
if (isSecureContext) navigator.mediaDevices.getUserMedia = async ({ video }) => {
    const stream = sensor.captureStream();
    window.lensInUse = video.deviceId ? video.deviceId.exact : lenses[1];
    Object.defineProperty(stream.getVideoTracks()[0], "label", { value: lensInUse });
    tracks.push(Object.assign(stream.getVideoTracks()[0], {
        getCapabilities: () => ({ focusMode: ["manual"], exposureMode: ["manual"] }),
        getSettings: () => ({ ...modes }),
        applyConstraints: async ({ advanced: [it] }) => asked.push(it) && Object.assign(modes, it),
    }));
    return stream;
};
"""


TEXTS = """[...document.querySelectorAll("main *")].flatMap((element) => [...element.childNodes])
    .filter((node) => node.data).map((node) => node.data.trim())"""


@pytest.fixture(scope="module")
def camera():
    frame = cv2.resize(sample_frame(range(1, 7), np.random.default_rng(0)), (640, 360))
    return PHONE_CAMERA % base64.b64encode(cv2.imencode(".jpg", frame)[1]).decode()


def test_a_newcomer_gets_from_nothing_to_a_game_with_an_iphone(box, visit, camera):
    laptop = visit(box, "welcome", size=LAPTOP)
    laptop.click("#use-phone")
    code = laptop.locator("#camera-code img").get_attribute("data-url")
    assert code == f"https://127.0.0.1:{box.server.secure_port}/camera#{box.secret}"
    assert_accessible(laptop)
    phone = visit(box, "camera", script=camera + AS_AN_IPHONE)
    for step, forward in [
        ("Aim", "Next"),
        ("Tray", "Yes"),
        ("Dice", "Next"),
        ("Keep strip", "Next"),
        ("Check", "Next"),
    ]:
        expect(laptop.locator("#step-title")).to_have_text(step)
        laptop.locator("#roll", has_text=forward).click()
    laptop.locator(".seats input").first.fill("Zoë")
    laptop.click("#dialog form > .main")
    expect(laptop.locator("#first-throw:visible")).to_contain_text("Zoë is first")
    assert box.state.calibration().die_px == pytest.approx(35, abs=5)
    box.throw("115346")
    laptop.wait_for_url("**/display")
    expect(phone.locator("#bank")).to_contain_text("Bank")
    assert_in_view(phone, "#total, #roll, #bank, #sending.well")


def test_the_phone_recovers_and_keeps_only_a_lock_that_changes_nothing(box, visit, camera):
    def size_seen():
        frame = box.loop.camera.thread.frame
        return frame is not None and frame.shape[:2]

    box.state.save_calibration(Calibration(35))
    phone = visit(box, "camera", script=camera)
    expect(phone.locator("#sending")).to_contain_text("another camera")
    box.post("camera", source="phone")
    box.post("welcome", step="leave")
    expect(phone.locator("#sending.well")).to_be_visible()
    until(lambda: not any(map(box.get("/api/state").get, ("by_hand", "warning"))))
    box.throw("115346")
    until(lambda: phone.evaluate("asked.length") >= 3)
    assert phone.evaluate("modes") == {"focusMode": "manual", "exposureMode": "continuous"}

    phone.context.set_offline(True)
    expect(phone.locator("#sending.well")).to_be_hidden()
    phone.evaluate("tracks.at(-1).stop(); Object.assign(sensor, { width: 360, height: 640 })")
    phone.context.set_offline(False)
    until(lambda: size_seen() == (640, 360))
    assert phone.evaluate("tracks.length") > 2


@pytest.mark.parametrize("browser_is", [AS_AN_IPHONE, BEFORE_IOS_15_4], ids=["new", "old"])
def test_an_iphone_sends_every_frame_from_one_opening_of_its_camera(box, visit, camera, browser_is):
    box.post("camera", source="phone")
    phone, sent = visit(box, "camera", script=camera + browser_is), []
    phone.on("request", lambda request: "/api/frame" in request.url and sent.append(request))
    expect(phone.locator("#sending.well")).to_be_visible()
    opened = phone.evaluate("tracks.length")
    until(lambda: phone.wait_for_timeout(100) or len(sent) > 8)
    assert phone.evaluate("tracks.length") == opened


def test_the_main_lens_is_taken_and_another_is_remembered(box, visit, camera):
    box.post("camera", source="phone")
    phone = visit(box, "camera", script=camera)
    expect(phone.locator("#sending.well")).to_be_visible()
    assert phone.evaluate("lensInUse") == "camera2 0, facing back"
    phone.click("#next-lens")
    phone.reload()
    expect(phone.locator("#sending.well")).to_be_visible()
    assert phone.evaluate("lensInUse") == "camera2 1, facing front"


def test_a_spare_phone_takes_over_only_with_a_tap(box, visit, camera):
    box.post("camera", source="phone")
    propped = visit(box, "camera", script=camera)
    expect(propped.locator("#sending.well")).to_be_visible()
    spare = visit(box, "camera", script=camera)
    expect(spare.locator("#take-over")).to_be_visible()
    propped.context.set_offline(True)
    until(lambda: not box.get("/api/welcome")["picture"])
    propped.context.set_offline(False)
    expect(propped.locator("#sending.well")).to_be_visible()
    spare.click("#take-over")
    expect(spare.locator("#sending.well")).to_be_visible()
    expect(propped.locator("#take-over")).to_be_visible()


def test_a_phone_with_no_camera_is_not_told_to_wake_itself(box, visit):
    box.post("camera", source="phone")
    none = "navigator.mediaDevices.getUserMedia = () => Promise.reject({ name: 'NotFoundError' })"
    phone = visit(box, "camera", script=f"if (isSecureContext) {none}")
    expect(phone.locator("#sending")).to_contain_text("has no camera")
    expect(phone.locator("#alert")).to_contain_text("Wake it")
    expect(phone.locator("#alert")).to_be_hidden()


def test_the_second_evening_checks_the_phone_with_one_throw(serve, visit, camera, tmp_path):
    StateDir(tmp_path).save_calibration(Calibration(60))
    with serving(tmp_path) as yesterday:
        yesterday.post("welcome", step="done")
        yesterday.post("camera", source="phone")
    box = serve()
    laptop = visit(box, "welcome", size=LAPTOP)
    expect(laptop.locator("#camera-code img")).to_be_visible()
    visit(box, "camera", script=camera)
    expect(laptop.locator("#step-text")).to_contain_text("Is that right?")
    laptop.click("#roll")
    expect(laptop.locator("#again")).to_be_visible()
    assert box.state.calibration().die_px == pytest.approx(35, abs=5)


def test_every_step_has_a_way_back(box, visit):
    box.post("welcome", step="done")
    page = visit(box, "welcome")
    page.click("#home .to-camera")
    page.click("#use-address")
    page.fill("#source", f"127.0.0.1:{box.server.port}/nothing")
    page.press("#source", "Enter")
    expect(page.locator("#alert")).to_contain_text("No video")
    page.go_back()
    page.click("#camera .to-home")
    page.click("#set-up-again")
    page.click("#set-up .to-home")
    page.click("#home .to-camera")
    page.click("#use-address")
    expect(page.locator("#source")).to_have_value(f"http://127.0.0.1:{box.server.port}/nothing")
    assert not box.get("/api/welcome")["setting_up"]


def test_a_spanish_table_has_no_english_in_its_welcome_or_its_camera_faults(serve, visit):
    box = serve(camera=True)
    box.post("language", language="es")
    spanish = languages.load("es").forms
    english = {text for text, forms in spanish.items() if text not in forms} - {"Farkle"}
    for path in ("welcome", "camera"):
        assert english.intersection(visit(box, path).evaluate(TEXTS)) == set()
    for trouble in CameraTrouble:
        with mock.patch.object(CameraThread, "trouble", trouble):
            said = spanish[trouble][0]
            until(lambda said=said: box.get("/api/state")["warning"] == said)
            assert box.get("/api/welcome")["trouble"] == said != trouble


def test_a_wrong_address_is_named_and_the_next_evening_offers_the_last_game(serve, visit):
    box = serve()
    page = visit(box, "welcome")
    assert_everything_fits(page)
    page.click("#use-address")
    with camera_app(np.full((48, 64, 3), 90, np.uint8)) as app:
        for typed, said in [
            (f"127.0.0.1:{app.port}/shot.jpg", "one photo"),
            (f"127.0.0.1:{app.port}", "with /video at the end"),
        ]:
            page.fill("#source", typed)
            page.press("#source", "Enter")
            expect(page.locator("#alert")).to_contain_text(said)
        page.fill("#source", app.url)
        page.press("#source", "Enter")
        expect(page.locator("#step-title")).to_have_text("Aim")
        page.click("#set-up .to-camera")
        page.click("#use-none")
    page.click("#dialog form > .main")
    page.click("#play")
    box.turns("111346")
    page.goto(f"{box.url}welcome")
    expect(page.locator("#resume")).to_contain_text("Ann 1,000 · Ben 0")
    page.click("#again")
    page.wait_for_url("**/scores")
    assert (box.scores, len(box.get("/api/games"))) == ({"Ann": 0, "Ben": 0}, 1)
