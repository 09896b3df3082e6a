"""Someone who has never seen the scorer, at a laptop and with a phone."""

from contextlib import suppress

from playwright.sync_api import Error

_PATIENCE = 90_000  # milliseconds
_FORWARD = ("Next", "Yes", "Go on")
_BOX = "async () => (await import('/static/shared/link.js')).box"


class Newcomer:
    """Counts their taps, besides those for the names."""

    def __init__(self, browser, address, pictures=None):
        self.taps, self.errors = [], []
        self._browser, self._pictures = browser, pictures
        self.laptop = self._page(viewport={"width": 1280, "height": 720})
        self.laptop.goto(address)

    def box(self):
        return self.laptop.evaluate(_BOX)

    def tap(self, selector, page=None):
        target = (page or self.laptop).locator(selector)
        target.wait_for()
        self.look(page)
        self.taps.append(target.inner_text().split("\n")[0])
        target.click()

    def look(self, page=None):
        if self._pictures:
            page = page or self.laptop
            page.wait_for_timeout(700)
            name = f"{len(self.taps):02}-{'laptop' if page is self.laptop else 'phone'}.png"
            page.screenshot(path=self._pictures / name)

    def lend_a_phone(self, script=""):
        self.tap("#use-phone")
        code = self.laptop.locator("#camera-code img").get_attribute("data-url")
        self.look()
        self.phone = self._page(viewport={"width": 390, "height": 664}, has_touch=True)
        self.phone.add_init_script(script)
        self.taps.append("(open the code)")
        with suppress(Error):  # the browser's warning
            self.phone.goto(code)
        self.tap("#details-button", self.phone)
        self.tap("#proceed-link", self.phone)
        self.taps.append("(allow the camera)")  # Chromium is told to answer this itself
        self.phone.wait_for_selector("#sending.well")
        self.look(self.phone)

    def set_up(self, throw):
        """Takes the way forward on each of the five pages, and returns what they said."""
        said = []
        for step in "12345":
            if step == "3":
                throw()
            for _ in range(_PATIENCE // 200):
                page = self.box()["display"]
                if page and page["title"].startswith(step) and page["roll"] in _FORWARD:
                    break
                self.laptop.wait_for_timeout(200)
            else:
                raise TimeoutError(f"set-up is stuck at {page['title']}: {page['text']}")
            said.append(f"{page['title']}: {page['text']}")
            self.tap("#roll")
        if "/welcome" not in self.laptop.url:
            self.tap("#bank:has-text('Skip')")
            self.tap("#new-game")
        return said

    def begin(self, names):
        for seat, name in enumerate(names):
            self.laptop.locator(".seats input").nth(seat).fill(name)
        self.tap("#dialog form > .main")
        self.laptop.wait_for_selector("#dialog", state="hidden")
        if "/welcome" in self.laptop.url:
            self.tap("#play")
        self.laptop.wait_for_selector("#standings li")

    def _page(self, **options):
        context = self._browser.new_context(locale="en", **options)
        context.set_default_timeout(_PATIENCE)
        context.on("weberror", lambda error: self.errors.append(error.error))
        return context.new_page()
