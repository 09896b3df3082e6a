"""A fault is shown in the table's language, and a disk that fails stops nothing."""

import errno
import sqlite3
from unittest import mock

import pytest

from hardware.protocols import HardwareError
from hardware.standins import MemoryDisplay, MemorySpeaker
from scorer import languages
from scorer.box.camera.camera_thread import CameraTrouble
from scorer.box.outputs.panel import Panel
from scorer.box.outputs.voice import Voice
from scorer.core.words import speaking
from scorer.store.games.journal import Journal
from tests.support.presses import Kiosk
from tests.support.table import Table
from vision.infer.reports import Blind, Blindness, Stir


def failing_tables(folder):
    for trouble in CameraTrouble:
        table = Table()
        table.keeper.camera_trouble = trouble
        yield table
    yield from (Table().send(Blind(cause)) for cause in Blindness)
    yield Table().send(Stir.SHIFTED)
    table = Table()
    table.keeper.too_slow = True
    yield table
    speaker, display = MemorySpeaker(), MemoryDisplay((128, 64))
    speaker.fault, display.show = "no card", mock.Mock(side_effect=HardwareError("no bus"))
    yield Table(outputs=[Voice(speaker, lambda: "turns")])
    yield Table(outputs=[Panel(display)])
    for error in (OSError(errno.ENOSPC, "full"), sqlite3.OperationalError("locked")):
        with mock.patch("sqlite3.connect", side_effect=error):
            yield Table(journal=Journal(folder / "games.sqlite"))


@pytest.mark.parametrize("code", languages.codes()[1:])
def test_every_fault_is_shown_in_the_language_even_if_it_began_in_english(tmp_path, code):
    for table in failing_tables(tmp_path):
        english = table.view.warning
        with speaking(languages.load(code)):
            assert table.view.warning == languages.load(code).forms[english][0] != english


def test_with_nowhere_to_write_the_box_starts_and_plays_and_says_so(tmp_path):
    (tmp_path / "file").touch()
    table = Kiosk(tmp_path / "file" / "state").throw("111234").bank()
    assert (table.scores, table.view.warning) == ([1000, 0], "Not saving: disk error")
    table.menu("More", "Language: English", "Español")
    assert table.view.text.endswith("el disco ha fallado")
    table.roll().menu("Nueva partida", "3 jugadores").bank()
    assert table.throw("111234").bank().scores == [1000, 0, 0]
