"""Switching the pages on from a box's panel, and the code that pairs a phone."""

import cv2
import numpy as np

from scorer import screens
from tests.support.live import running


def scanned(view, size):
    shown = np.asarray(screens.draw(view, size).convert("L"))
    if size == (128, 64):  # the words beside the code are lit on black
        shown = shown[:, :64]
    zoom = max(640 // size[0], 1)
    shown = np.pad(shown, 9, constant_values=255).repeat(zoom, axis=0).repeat(zoom, axis=1)
    return cv2.QRCodeDetectorAruco().detectAndDecode(shown)[0]


def test_the_pages_are_off_until_switched_on_and_the_code_scans_at_every_size(tmp_path):
    with running(tmp_path) as live:
        assert live.box.pages.server is None
        live.menu("More", "Phone page")
        live.press("bank")
        link = f"{live.box.pages.server.url()}welcome#{live.box.preferences.secret}"
        for size in screens.SIZES:
            assert scanned(live.view, size) == link, size
    with running(tmp_path) as live:
        assert live.box.pages.server
        assert link.endswith(live.box.preferences.secret)
