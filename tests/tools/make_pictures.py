"""Draws the picture of the display in docs/: `make fixtures`."""

from PIL import Image

from tests.support.paths import ROOT
from tests.support.views import drawn, every_view

_SHOWN = ("ready-2", "coach", "large", "unsure", "farkle", "menu")
_SIZE, _GAP, _ACROSS = (320, 240), 8, 3


def displays():
    views = every_view()
    width, height = (side + _GAP for side in _SIZE)
    sheet = Image.new("RGB", (_ACROSS * width - _GAP, 2 * height - _GAP), "white")
    for n, name in enumerate(_SHOWN):
        row, column = divmod(n, _ACROSS)
        sheet.paste(drawn(views, name, _SIZE), (column * width, row * height))
    sheet.save(ROOT / "docs" / "pictures" / "screens.png", optimize=True)


if __name__ == "__main__":
    displays()
