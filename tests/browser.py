"""Headless Chromium in front of the virtual table."""

import shutil
import threading
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

from scorer.box import demo

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
_QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
]


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=_QUIET)


@contextmanager
def virtual_table(seed):
    with demo.opened(0, seed=seed) as (table, url):
        thread = threading.Thread(target=table.box.run)
        thread.start()
        try:
            yield table, url
        finally:
            table.box.stop()
            thread.join()
