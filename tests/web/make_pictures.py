"""Takes the pictures of the pages in docs/: `python -m tests.web.make_pictures`."""

import tempfile
from pathlib import Path

from tests.browser import chromium
from tests.mjpeg import camera_app
from tests.paths import ROOT
from tests.web.served import FARKLE, serving
from vision.render.die import Pose
from vision.render.tray import TrayPainter

_THROWS = ("111346", "555236", "666153", "155346", FARKLE, "444152", "123456", FARKLE, "333162")
_PLACES = ((420, 250), (610, 330), (830, 240), (470, 470), (720, 500), (890, 420))


def main():
    with (
        tempfile.TemporaryDirectory() as folder,
        serving(Path(folder)) as box,
        chromium() as browser,
    ):
        box.new_game(["Ann", "Ben", "Grandma", "Dee"], target=5000)
        box.turns(*_THROWS, *_THROWS[1:6])
        box.throw("115346")
        page = browser.new_page()
        for name, path, height in (("television", "tv", 720), ("scores", f"#{box.secret}", 900)):
            page.set_viewport_size({"width": 1280, "height": height})
            page.goto(box.url + path)
            page.wait_for_selector("#turn .die")
            page.screenshot(path=ROOT / "docs" / "pictures" / f"{name}.png")
        dice = [Pose(x, y, 64, face, face * 1.1) for face, (x, y) in enumerate(_PLACES, 1)]
        painter = TrayPainter((1280, 720), 64, tray=(0.14, 0.1, 0.86, 0.9))
        with camera_app(painter.paint(dice)) as app:
            box.post("camera", source=app.url)
            page.set_viewport_size({"width": 1150, "height": 626})
            page.goto(f"{box.url}welcome")
            page.click("#roll")
            page.wait_for_selector("#draw-outline")
            page.wait_for_timeout(2000)  # for a picture with the outline
            page.screenshot(path=ROOT / "docs" / "pictures" / "welcome.png")


if __name__ == "__main__":
    main()
