"""The welcome and the phone's camera page, in Chromium. tests/playthrough plays a film to them."""

import base64

import cv2
import numpy as np
import pytest
from playwright.sync_api import expect

from tests.scorer.web.layout import (
    LAPTOP,
    assert_accessible,
    assert_everything_fits,
    assert_in_view,
)
from tests.support.devices import until
from tests.support.mjpeg import camera_app
from vision.calibrate.calibration import Calibration
from vision.lab.render.tray import sample_frame

# A camera that shows one picture. Locking its exposure darkens it, as on some phones.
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
if (isSecureContext) navigator.mediaDevices.getUserMedia = async () => {
    const stream = sensor.captureStream();
    tracks.push(Object.assign(stream.getVideoTracks()[0], {
        getCapabilities: () => ({ focusMode: ["manual"], exposureMode: ["manual"] }),
        getSettings: () => ({ ...modes }),
        applyConstraints: async ({ advanced: [it] }) => asked.push(it) && Object.assign(modes, it),
    }));
    return stream;
};
"""


@pytest.fixture(scope="module")
def camera():
    frame = cv2.resize(sample_frame(range(1, 7), np.random.default_rng(0)), (640, 360))
    return PHONE_CAMERA % base64.b64encode(cv2.imencode(".jpg", frame)[1]).decode()


def test_a_newcomer_gets_from_nothing_to_a_game_with_a_phone(box, visit, camera):
    laptop = visit(box, "welcome", size=LAPTOP)
    laptop.click("#use-phone")
    code = laptop.locator("#camera-code img").get_attribute("data-url")
    assert code == f"https://127.0.0.1:{box.server.secure_port}/camera#{box.secret}"
    assert_accessible(laptop)
    phone = visit(box, "camera", script=camera)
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
    phone.evaluate("tracks[0].stop(); Object.assign(sensor, { width: 360, height: 640 })")
    phone.context.set_offline(False)
    until(lambda: size_seen() == (640, 360))
    assert phone.evaluate("tracks.length") > 1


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
