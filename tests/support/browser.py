"""Headless Chromium, as found on PATH."""

import shutil
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

# The shell is the same engine with no window around it, at a third of the cost.
_NAMES = ("chromium-headless-shell", "chromium", "chromium-browser")
CHROMIUM = next(filter(None, map(shutil.which, _NAMES)), None)
WHOLE = next(filter(None, map(shutil.which, _NAMES[1:])), None)  # with its warning pages
_QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
]


@contextmanager
def chromium(*flags, program=CHROMIUM):
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=[*_QUIET, *flags])
