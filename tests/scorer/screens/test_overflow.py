"""No sentence is cut, or drawn off a panel or over another, in any language."""

from dataclasses import replace
from itertools import combinations, product

import pytest
from PIL import ImageDraw

from hardware.boards import BOARDS
from scorer import languages, screens
from scorer.core.words import speaking
from scorer.screens import shorten
from scorer.screens.pen import Pen
from scorer.view.view import Kind, View
from tests.support import tour

PANELS = sorted({tuple(sorted(b.size, reverse=True)) for b in BOARDS.values() if all(b.size)})
_GRAZE = 2  # pixels by which the boxes of two lines may overlap before their letters could


@pytest.fixture
def faults(monkeypatch):
    """Lays a view out without inking it, and returns what went wrong."""
    cuts, boxes, elided = [], [], shorten.elided

    def watch_cuts(text, fits):
        if not fits(text):
            cuts.append(f"cut: {text}")
        return elided(text, fits)

    def watch_letters(_, at, text, ink, font, anchor):
        if text.strip():
            boxes.append(
                (at[0], at[1] - 0.7 * font.size, at[0] + font.getlength(text), at[1], text)
            )

    monkeypatch.setattr(shorten, "elided", watch_cuts)
    monkeypatch.setattr(ImageDraw.ImageDraw, "text", watch_letters)
    monkeypatch.setattr(Pen, "box", lambda *_: None)

    def lay_out(view, size, large=False):
        cuts.clear()
        boxes.clear()
        screens.draw(view, size, large)
        off = [f"off the panel: {box[4]}" for box in boxes if not _inside(box, size)]
        over = [f"{a[4]} over {b[4]}" for a, b in combinations(boxes, 2) if _overlap(a, b)]
        return [*cuts, *off, *over]

    return lay_out


def _inside(box, size):
    return min(box[:2]) >= -1 and box[2] <= size[0] + 1 and box[3] <= size[1]


def _overlap(a, b):
    return all(min(a[n + 2], b[n + 2]) - max(a[n], b[n]) > _GRAZE for n in (0, 1))


def _worth_trying(view):
    """A page is laid out alike on all colour panels, so the narrowest stands for them."""
    sizes = [*PANELS, (800, 480)] if view.keeps else PANELS[:2]
    return product(sizes, (False, True) if view.scores or view.items else (False,))


@pytest.mark.parametrize("code", languages.codes())
def test_everything_fits_every_panel(faults, code):
    found = {}
    with speaking(languages.load(code)):
        for view in tour.tour():
            for size, large in _worth_trying(view):
                for fault in faults(view, size, large):
                    found.setdefault(fault, size)
    assert not found, "\n".join(f"{size} {fault}" for fault, size in found.items())


@pytest.mark.parametrize("size", PANELS, ids=str)
@pytest.mark.parametrize("place", ["title", "text", "roll", "warning"])
def test_too_long_a_sentence_is_noticed(faults, size, place):
    view = View(Kind.QUESTION, "Ann", "Yes?", roll="Yes", bank="No")
    assert not faults(view, size)
    assert faults(replace(view, **{place: "Donaudampfschifffahrt" * 5}), size)
