"""Takes the pictures of the pages in docs/: `python -m tests.scorer.web.make_pictures`."""

import io
import tempfile
from pathlib import Path

from PIL import Image

from tests.scorer.web.served import FARKLE, serving
from tests.support.browser import chromium
from tests.support.mjpeg import camera_app
from tests.support.paths import ROOT
from tests.support.virtual_table import virtual_table
from vision.lab.render.die import Pose
from vision.lab.render.tray import TrayPainter

PICTURES = ROOT / "docs" / "pictures"
_THROWS = ("111346", "555236", "666153", "155346", FARKLE, "444152", "123456", FARKLE, "333162")
_PLACES = ((420, 250), (610, 330), (830, 240), (470, 470), (720, 500), (890, 420))


def opened(browser, url, width, height, **options):
    size = {"width": width, "height": height}
    page = browser.new_page(viewport=size, reduced_motion="reduce", **options)
    page.goto(url)
    return page


def television_and_phones(browser, box):
    box.new_game(["Ann", "Ben", "Grandma", "Dee"], target=5000)
    box.turns(*_THROWS, *_THROWS[1:6])
    box.throw("115346")
    page = opened(browser, f"{box.url}tv", 1280, 720)
    page.wait_for_selector(".keep")
    page.screenshot(path=PICTURES / "television.png")

    page = opened(browser, f"{box.url}#{box.secret}", 375, 620)
    row = Image.new("RGBA", (3 * 395 - 20, 620))

    def add(place, once_shown):
        page.wait_for_selector(once_shown)
        row.paste(Image.open(io.BytesIO(page.screenshot())), (place * 395, 0))

    add(0, ".keep")
    box.throw("155")
    box.turns("111555", FARKLE, FARKLE, FARKLE)
    add(2, ".cup")
    page.click("#new-game")
    page.click("#add-computer")
    add(1, ".seats select")
    row.save(PICTURES / "scores.png")


def welcome(browser, box):
    dice = [Pose(x, y, 64, face, face * 1.1) for face, (x, y) in enumerate(_PLACES, 1)]
    painter = TrayPainter((1280, 720), 64, tray=(0.14, 0.1, 0.86, 0.9))
    with camera_app(painter.paint(dice)) as app:
        box.post("camera", source=app.url)
        page = opened(browser, f"{box.url}welcome#{box.secret}", 1150, 626)
        page.click("#roll")
        page.wait_for_selector("#draw-outline")
        page.wait_for_timeout(2000)  # for a picture with the outline
        page.screenshot(path=PICTURES / "welcome.png")


def table(browser):
    with virtual_table(seed=12) as (box, url):
        box.hand.throw_faces((2, 3, 4, 4, 4, 6))
        box.table.change(None, lambda game: game.press("bank", False)).result()
        for faces in ((1, 1, 2, 3, 4, 6), (1, 5, 5, 3)):
            box.hand.throw_faces(faces)
        page = opened(browser, url, 1180, 618, color_scheme="dark")
        page.click("#show")
        page.wait_for_selector(".seen")
        page.screenshot(path=PICTURES / "table.png")


def main():
    with (
        tempfile.TemporaryDirectory() as folder,
        serving(Path(folder)) as box,
        chromium() as browser,
    ):
        table(browser)
        television_and_phones(browser, box)
        welcome(browser, box)


if __name__ == "__main__":
    main()
