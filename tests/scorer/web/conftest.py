from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from scorer.opponent import show
from tests.scorer.web.layout import PHONE
from tests.scorer.web.served import serving
from tests.support.browser import CHROMIUM, chromium

PATIENCE = 60_000  # milliseconds; it only stops a failing test from hanging
expect.set_options(timeout=PATIENCE)


@pytest.fixture
def serve(tmp_path):
    with ExitStack() as stack:
        yield lambda at=tmp_path, **options: stack.enter_context(serving(at, **options))


@pytest.fixture
def box(serve):
    return serve()


@pytest.fixture
def computers_wait(monkeypatch):
    """A computer moves only when it is hurried."""
    for pause in ("BEFORE_A_TURN", "AFTER_A_STEP"):
        monkeypatch.setattr(show, pause, 1000)


@pytest.fixture(scope="package")
def browser():
    if not CHROMIUM:
        pytest.skip("chromium is not on PATH (apt install chromium)")
    with chromium() as launched:
        yield launched


@pytest.fixture
def browse(browser):
    """Opens an address. A script's error, or a request to anywhere else, fails the test."""
    contexts, problems = [], []

    def open_page(url, size=PHONE, script=""):
        viewport = {"width": size[0], "height": size[1]}
        context = browser.new_context(viewport=viewport, has_touch=True, reduced_motion="reduce")
        contexts.append(context)
        context.set_default_timeout(PATIENCE)
        context.add_init_script(script)
        context.on("weberror", lambda error: problems.append(error.error))
        own = ("http://127.0.0.1:", "data:", "blob:")
        context.on("request", lambda asked: asked.url.startswith(own) or problems.append(asked.url))
        page = context.new_page()
        page.goto(url)
        expect(page.locator("#standings li, #languages button").first).to_be_attached()
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert problems == []


@pytest.fixture
def visit(serve, browse):
    def open_page(box, path="", paired=True, **options):
        return browse(f"{box.url}{path}#{box.secret}" if paired else box.url + path, **options)

    return open_page
