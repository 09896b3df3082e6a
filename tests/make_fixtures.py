"""Redraws the rendered fixtures and the golden images: `make fixtures`. Look before committing."""

import shutil

import cv2

from scorer.sim.camera import Camera
from scorer.sim.cues import Instant
from scorer.sim.play import Play
from tests.browser import chromium
from tests.paths import FIXTURES, GOLDEN, ROOT
from tests.test_end_to_end import TURNS, play_turns
from tests.views import save_small, write_goldens
from tests.virtual_table import virtual_table
from vision.reader import Reader


def afresh(folder):
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    return folder


def turns():
    folder, camera = afresh(FIXTURES / "turns"), Camera(die_px=48)
    cv2.imwrite(str(folder / "empty.jpg"), camera.paint(Instant({})))
    for seed, (roll, _, _) in enumerate(TURNS):
        play = Play(seed)
        play.throw(roll)
        cv2.imwrite(str(folder / f"{roll}.jpg"), camera.paint(Instant(play.tray.dice)))


def goldens(reader):
    afresh(GOLDEN)
    write_goldens()
    for number, (_, image) in enumerate(play_turns(reader)):
        save_small(image, GOLDEN / f"turns-{number}.png")


def table_picture():
    """The virtual table in the middle of a turn, for the README."""
    with chromium() as browser, virtual_table(seed=11) as (box, url):
        page = browser.new_page(viewport={"width": 1180, "height": 720}, color_scheme="dark")
        page.goto(url)
        page.click("#show")
        for faces in ((1, 1, 1, 2, 3, 4), (2, 3, 4, 4, 4, 6), (1, 1, 2, 3, 4, 6), (1, 5, 5, 3)):
            box.hand.do(lambda visitor, table, faces=faces: visitor.throw_faces(table, faces))
            if box.latest.snapshot.view.total >= 400 and len(faces) == 6:
                box.hand.do(lambda visitor, _: visitor.play.press("bank"))
        page.wait_for_timeout(1000)
        page.screenshot(path=ROOT / "docs" / "pictures" / "table.png")


if __name__ == "__main__":
    turns()
    goldens(Reader())
    table_picture()
