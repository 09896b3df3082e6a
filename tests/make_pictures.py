"""Takes the pictures in docs/ from the running product: `make fixtures`."""

from PIL import Image

from scorer import Rules, screens
from tests.browser import chromium, virtual_table
from tests.devices import until
from tests.paths import ROOT
from tests.views import every_view

PICTURES = ROOT / "docs" / "pictures"


def displays():
    views = every_view()
    sheet = Image.new("RGB", (4 * 328 - 8, 240), "white")
    for column, name in enumerate(("coach", "unsure", "farkle", "menu")):
        sheet.paste(screens.draw(views[name], (320, 240)), (column * 328, 0))
    sheet.save(PICTURES / "screens.png", optimize=True)


def pages():
    with chromium() as browser, virtual_table(seed=11) as (demo, url):
        page = browser.new_page(viewport={"width": 1180, "height": 720}, color_scheme="dark")
        page.goto(url)
        demo.box.change(None, lambda box: box.new_game(["Ann", "Ben", "Cy"], Rules())).result()
        page.click("#show")
        page.click("#autoplay")

        def worth_a_picture():
            state = demo.box.referee.history.state
            return state.turns >= 6 and len(state.keeps) >= 3 and len(state.roll) < 6

        until(worth_a_picture, 200)
        demo.autoplay = False
        page.wait_for_timeout(1000)
        page.screenshot(path=PICTURES / "table.png")
        phone = browser.new_page(viewport={"width": 1180, "height": 720})
        phone.goto(f"{url}scores#{demo.secret}")
        phone.wait_for_selector("#controls:visible")
        phone.screenshot(path=PICTURES / "scores.png")


if __name__ == "__main__":
    PICTURES.mkdir(exist_ok=True)
    displays()
    pages()
