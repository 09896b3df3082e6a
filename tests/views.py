"""One view of every kind of screen, each reached by playing."""

from dataclasses import replace

import numpy as np

from scorer.box.first_run import FirstRun
from scorer.coach.advice import Coach
from scorer.table.present import present
from scorer.table.view import Picture
from tests.table import Table
from vision.reading import Doubt, Reading
from vision.survey import Survey


def every_view():
    views = {}
    table = Table()
    views["ready"] = table.view
    views["choose"] = table.throw("111534").view
    views["coach"] = present(table.referee, True, Coach(table.state.rules))
    views["armed"] = table.slide("15").roll().view
    views["menu"] = table.hold("roll").roll().view
    views["enter"] = table.choose("Enter a roll", 2, 5).view
    views["farkle"] = table.hold("bank").lift("1134").throw("2346").view
    views["undo"] = table.hold("bank").view
    views["unsure"] = table.roll().sweep().throw("122346", Doubt.COCKED).view
    views["forgot-bank"] = Table().throw("444156").sweep().throw("122346").view
    views["warning"] = replace(
        Table().view, warning="Camera lost", roll="Enter roll", bank="Undo", hold=0.6
    )
    views["won"] = Table(target=1000, final_round=False).throw("123456").bank().view
    names = ["Αλέξανδρος", "Женя", "李 🎲", "<b>=1+1", "W" * 24, "Flo", "Gus", "Hal"]
    views["crowd"] = Table(names).throw("222333").bank().view
    first_run, preview = FirstRun(lambda _: None), np.full((135, 240, 3), (60, 90, 30), np.uint8)
    first_run.survey = Survey(
        preview, (1280, 720), (0, 0, 1, 1), Reading(), None, "Too dark: add a lamp"
    )
    views["first-run"] = first_run.page().view()
    checks = (np.indices((32, 32)).sum(axis=0) % 2 * 255).astype(np.uint8).repeat(3).tobytes()
    code = {
        "title": "Scan to pair",
        "text": "http://farkle.local:8080/",
        "roll": "Done",
        "bank": "More",
    }
    views["code"] = replace(views["first-run"], picture=Picture(32, 32, checks, True), **code)
    return views
