"""Every sentence that a panel can show, each in its place, in the present language.

`python -m tests.support.tour de FOLDER` draws them all, to be looked at.
"""

import re
import sys
from contextlib import suppress
from dataclasses import replace
from itertools import chain
from pathlib import Path

from PIL import Image

from scorer import languages, screens
from scorer.coach.advice import Coach
from scorer.core import events
from scorer.core.errors import FarkleError
from scorer.core.phrases import as_dice, capitalised
from scorer.core.rules import RULE
from scorer.core.words import phrase, speaking, tr, trn
from scorer.menu.pages import Page, close, tell
from scorer.referee import refusals
from scorer.referee.verdicts import Amend, Answer, Believe, Question, Reply, Result, Topic, Void
from scorer.view import wording
from scorer.view.asking import worded
from scorer.view.present import present
from scorer.view.view import Kind, Thumbnail, View
from tests.support import catalogues
from tests.support.table import Table
from vision.read.reading import Doubt

NAMES = ("Hermione", "Jürgen", "Inés", "Léo")
_SIX = (1, 1, 2, 3, 5, 6)
_RESULTS = Result(10_250, farkle=False), Result(0, farkle=True)
_FELT = Thumbnail(16, 9, bytes((30, 90, 60)) * 16 * 9)
_CODE = Thumbnail(33, 33, bytes((255, 255, 255)) * 33 * 33, crisp=True)
_ON_A_PANEL = ("box/", "core/", "formats/", "menu/", "referee/", "screens/", "store/", "view/")
_ONLY_FOR_TYPED_TEXT = {"core/parsing.py", "core/rule.py", "game.py", "store/files/sheets.py"}
_WARNS = {"box/camera/camera_thread.py", "view/blindness.py", "store/games/journal.py"}
_REFUSES = {"core/moves.py", "core/rewriting.py", "core/rules.py", "referee/referee.py"}
_LABEL = 16  # letters of English; anything so short may be on a button, or a title


def game_views():
    """Standings, rolls, farkles and wins, with every band that they can have."""
    table = Table(NAMES, piggyback=True, farkle_penalty=500)
    for name in NAMES:
        table.play(events.Adjusted(name, 8250))
    yield table.view
    yield (rolled := table.throw("111534").view)
    yield present(table.referee, True, Coach(table.state.rules))
    yield table.slide("3").wait(5).view
    yield table.bank().sweep().view
    banked = wording.passed_bank(table.referee.history)
    passed = replace(rolled, passed=banked, receipt="", hint=tr("Hold Bank: take it back"))
    yield from (passed, replace(passed, kind=Kind.PASSED))
    yield table.hold("bank").view
    yield table.roll().throw("223466").view
    yield table.sweep().throw("123456").view
    yield table.roll().sweep().view
    yield table.throw("111534").view
    yield table.bank().sweep().view
    yield present(table.referee, True, Coach(table.state.rules))
    while not table.state.winner:
        yield table.sweep().throw("223466").view
    yield table.roll().view
    yield Table(NAMES).throw("122346").bank().view
    yield Table(NAMES[:2], rounds=1).throw("111234").bank().sweep().throw("111234").bank().view
    yield Table(NAMES, must_roll_hot_dice=True).throw("123456").bank().view
    yield Table(NAMES).throw("111534").sweep().throw("134").view


def questions():
    """Every topic, with each thing that changes its words."""
    table = Table(NAMES).throw("111534")
    game, throw = table.state, table.throw("12", sure=False).referee.memory.throws[0]
    answer = Answer(Reply.NO_THROW, Amend(replace(throw, late=(1, 5))))
    plain = [Question(topic, answer, answer, _SIX, points=10_250) for topic in Topic]
    asked = {each.topic: replace(each, keep=game.keeps[0]) for each in plain}
    misfits = refusals.TooManyDice(4, 3), refusals.WrongCount(4, (2, 3, 5))
    theirs = Answer(Reply.BANK, Amend(throw, (events.Forfeited(False),)))
    hot = Answer(Reply.HOT_DICE, Void())
    scored, farkle = (Answer(Reply.SCORED, Believe(0, r)) for r in _RESULTS)
    other = Answer(Reply.NO, Amend(throw, (events.Reassigned(NAMES[1]),)))
    more = tuple(Answer(reply, Void()) for reply in (Reply.THROWING_AGAIN, Reply.NEITHER))
    for question in (
        *asked.values(),
        *(replace(question, dice=(5,), points=0) for question in asked.values()),
        *(replace(asked[t], misfit=m) for t in (Topic.KEEP, Topic.COUNT) for m in misfits),
        *(replace(asked[Topic.DOUBT], marked=(2,), doubt=doubt) for doubt in Doubt),
        replace(asked[Topic.DOUBT], marked=(1, 2, 3)),
        replace(asked[Topic.TURN_OVER], roll=hot, bank=theirs),
        replace(asked[Topic.TURN_OVER], bank=theirs, points=0),
        replace(asked[Topic.SCORE], roll=scored, bank=farkle, more=more),
        replace(asked[Topic.ENDED], bank=scored),
        replace(asked[Topic.AGAIN], roll=more[0]),
        replace(asked[Topic.WHOSE], bank=other),
    ):
        text, roll, bank, further = worded(question, game)
        view = View(Kind.QUESTION, NAMES[0], text, roll=roll, bank=bank, dice=question.dice)
        view = replace(view, marked=question.marked, picture=_FELT if question.marked else None)
        view = replace(view, scores=table.view.scores, hint=tr("Hold Roll: more answers"))
        yield from (view, replace(view, headline=tr(wording.PLEASE_ANSWER)))
        yield from (View(Kind.MENU, tr("Menu"), items=(label,)) for label in further)


def menu_views():
    """Chooses every item of every page, with the cursor on each in turn."""
    fresh, playing = Table(NAMES), Table(NAMES).throw("111534").bank().sweep().throw("115346")
    seen = set()

    def visit(table, page):
        kind = re.sub(r"\d|.*_$", "", page.key or page.title), len(page.items)
        if kind in seen or not page.items:
            return
        seen.add(kind)
        children = []
        for cursor, (_, action) in enumerate(page.items):
            yield shown(table, replace(page, cursor=cursor))
            position = table.referee.position
            with suppress(FarkleError, IndexError):  # the walk may have unseated a player since
                children.append(action())
            table.referee.position = position
        for child in filter(None, children):
            yield from visit(table, child)

    for table in (fresh, playing):
        table.keeper.console.open_menu()
        yield from visit(table, table.keeper.console.page)


def shown(table, page):
    table.keeper.console.open(page)
    return table.view


def other_views(already_said):
    """Each other sentence of the panel's code, in the kind of place that it could have."""
    table = Table([*NAMES, "Ann", "Ben", "Cy", "Dee"])
    ready, menu = table.view, shown(table, Page("", (("", close),) * 3))
    for forms, files in catalogues.marked().items():
        files = {file for file in files if file.startswith(_ON_A_PANEL)} - _ONLY_FOR_TYPED_TEXT
        text, english = _example(forms), forms[-1]
        if not files or english.isupper() or text in already_said:
            continue
        pair = (tr("Next"), close), (tr("Cancel"), close)
        if files & _WARNS:
            yield replace(ready, warning=text)
        elif english[0].islower() or files & _REFUSES:
            yield replace(menu, warning=capitalised(text))
        elif len(english) <= _LABEL and "{" not in english:
            yield shown(table, Page(text, (pair[0], (text, close)), prompt=True))
        elif "box/setup/steps.py" in files or "{where}" in english:
            yield shown(table, Page(tr("Aim"), pair, prompt=True, text=text, picture=_FELT))
        else:
            yield shown(table, tell(tr("Sorry"), text))
    pair = (tr("Done"), close), (tr("More"), close)
    yield shown(table, Page(tr("Scan to pair"), pair, prompt=True, picture=_CODE))


def _example(forms):
    words = {
        "name": NAMES[0],
        "dice": as_dice((1, 1, 5)),
        "die": as_dice([6]),
        "cause": "Read-only file system",
        "file": "preferences.json",
        "where": phrase("in the bottom right corner"),
        "points": 10_250,
        "rule": tr('"{label}"', label=RULE["dead_throw_penalty"].label),
        "second": tr('"{label}"', label=RULE["no_score"].label),
        "third": tr('"{label}"', label=RULE["target"].label),
        "side": phrase("bottom"),
        "target": 10_000,
    }
    words["dice"] = 120 if "{dice} dice" in forms[-1] else words["dice"]
    values = {key: words.get(key, 4) for key in re.findall(r"{(\w+)", forms[-1])}
    values.pop("count", None)
    return trn(*forms, 4, **values) if len(forms) > 1 else tr(forms[0], count=4, **values)


def tour():
    """Without any view that says nothing new."""
    views, said = [], set()
    for view in chain(game_views(), questions(), menu_views(), other_views(said)):
        row = view.items[view.cursor] if view.items else ""
        words = {view.title, view.text, view.warning, view.hint, view.roll, view.bank, row}
        if view.scores or not words <= said:
            views.append(view)
        said |= words
    return views


def save_sheets(views, size, folder, across=8, down=8):
    width, height = size[0] + 4, size[1] + 4
    for start in range(0, len(views), across * down):
        sheet = Image.new("RGB", (width * across, height * down), "gray")
        for n, view in enumerate(views[start : start + across * down]):
            sheet.paste(screens.draw(view, size), (n % across * width, n // across * height))
        sheet.save(folder / f"{size[0]}-{start:03}.png")


if __name__ == "__main__":
    with speaking(languages.load(sys.argv[1])):
        for size in ((128, 64), (240, 240)):
            save_sheets(tour(), size, Path(sys.argv[2]))
