"""A view of every kind, reached by playing. Run as a module, it redraws their golden images."""

from dataclasses import replace

import numpy as np

from scorer import screens
from scorer.coach.advice import Coach
from scorer.core import events
from scorer.menu.pages import Page, close
from scorer.view.present import present
from scorer.view.view import Kind, Thumbnail
from tests.support.paths import GOLDEN
from tests.support.table import Table
from vision.read.reading import Doubt

EIGHT = [
    "Grandma",
    "Grandpa",
    "Αλέξανδρος",
    "Женя",
    "李 🎲",
    "Christopher A",
    "Christopher B",
    "Hal",
]
SMALL = ((320, 240), (240, 240), (128, 64))
_AT_EVERY_SIZE = ("ready-2", "ready-8", "roll-2", "roll-8", "large")


def _second_round(names, scores):
    table = Table(names)
    for _ in names[1:]:
        table.throw("223466").sweep()
    for name, score in zip(names, scores, strict=True):
        if score:
            table.play(events.Adjusted(name, score))
    return table.throw("111234").bank().sweep()


def _picture_page(title, text, labels, pixels, crisp):
    picture = Thumbnail(pixels.shape[1], pixels.shape[0], pixels.astype(np.uint8).tobytes(), crisp)
    items = tuple((label, close) for label in labels)
    table = Table()
    table.keeper.console.open(Page(title, items, prompt=True, text=text, picture=picture))
    return table.view


def every_view():
    views = {}
    crowd = _second_round(EIGHT, [4350, 8250, 0, 800, 1200, 9950, 600, 2000])
    views["ready-8"] = crowd.view
    crowd.throw("223466").sweep().throw("123456").roll().sweep()
    views["last-round"] = crowd.throw("111234").bank().sweep().view
    views["roll-8"] = crowd.throw("115566").view

    table = _second_round(["Ann", "Ben"], [4350, 2500])
    views["ready-2"] = table.view
    views["roll-2"] = views["large"] = table.throw("111534").view
    views["coach"] = present(table.referee, True, Coach(table.state.rules))
    views["menu"] = table.slide("15").roll().hold("roll").roll().view
    views["fix"] = table.choose("Fix a die").view
    views["enter"] = table.hold("bank").choose("Correct", "Enter a roll", "4 dice", 2, 5).view
    views["farkle"] = table.press("bank", held=3).lift("1134").throw("2346").view
    views["undo"] = table.hold("bank").view
    views["unsure"] = table.roll().sweep().throw("122346", Doubt.COCKED).wait(5).view

    views["rules"] = (
        Table().menu("New game", "Players and", "Rules", "A farkle with all", "1,000").view
    )
    refused = Table().throw("152346").sweep().roll().throw("122346").slide("3").wait(5).view
    views["warning"] = replace(refused, warning="The tray moved", bank="Undo", hold=0.6)
    views["won"] = Table(target=1000).throw("123456").bank().sweep().throw("223466").view

    passed = "Ann banks 350. Ben's throw"
    views["take-back"] = replace(
        views["roll-2"], passed=passed, receipt="", hint="Hold Bank: take it back"
    )
    views["passed"] = replace(views["take-back"], kind=Kind.PASSED)

    felt = np.full((135, 240, 3), (30, 90, 60))
    views["picture"] = _picture_page(
        "1/5 Aim", "Too dark: add a lamp", ("Next", "Skip"), felt, False
    )
    checks = (np.indices((32, 32)).sum(axis=0) % 2 * 255)[..., None].repeat(3, axis=2)
    address = "http://farkle.local:8080/"
    views["code"] = _picture_page("Scan to pair", address, ("Done", "More"), checks, True)
    return views


def golden_cases(views):
    return [
        (name, size)
        for name in views
        for size in (screens.SIZES if name in _AT_EVERY_SIZE else SMALL)
    ]


def drawn(views, name, size):
    return screens.draw(views[name], size, large=name == "large")


def save_small(image, path):
    """The comparison is blind to small changes of shade, so a few colours are enough."""
    (image if image.mode == "1" else image.quantize(32)).save(path, optimize=True)


def write_goldens():
    views = every_view()
    for name, size in golden_cases(views):
        save_small(drawn(views, name, size), GOLDEN / f"{name}-{size[0]}.png")


if __name__ == "__main__":
    write_goldens()
