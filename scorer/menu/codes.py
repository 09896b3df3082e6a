"""QR codes, for a phone to scan from the display."""

import segno

from scorer.view.view import Thumbnail

_BLACK, _WHITE = bytes(3), b"\xff" * 3


def qr_picture(text: str) -> Thumbnail:
    """Up to 53 bytes get two pixels a module on the smallest panel."""
    rows = [list(row)[:-1] for row in segno.make_qr(text, error="l").matrix_iter(border=2)][:-1]
    rgb = b"".join(_BLACK if dark else _WHITE for row in rows for dark in row)
    return Thumbnail(len(rows), len(rows), rgb, crisp=True)
