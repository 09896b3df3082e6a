import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from dataclasses import replace

import pytest

from scorer.box.preferences import Preferences
from scorer.store.journal import Archive, Journal
from scorer.store.state_dir import StateDir
from tests.paths import FIXTURES, ROOT
from tests.table import Table


@pytest.fixture
def path(tmp_path):
    return tmp_path / "games.sqlite"


def test_a_game_resumes_mid_turn_with_its_rules_and_undo_history(path):
    before = Table(["Ann", "'); DROP TABLE games;--"], Journal(path), three_ones=700)
    before.throw("111234").bank().sweep().throw("152344").slide("5").roll()
    after = Table(journal=Journal(path))
    assert (after.view, after.phase) == (replace(before.view, text=""), "armed")
    assert after.hold("bank").bank().hold("bank").view.text == "Undo Ann's 700?"


def test_a_question_is_asked_again(path):
    Table(journal=Journal(path)).throw("111534").sweep().throw("666234")
    assert Table(journal=Journal(path)).bank().scores == [1050, 0]


def test_dice_thrown_while_the_power_was_off_are_asked_about(path):
    Table(journal=Journal(path)).throw("111534").roll()
    table = Table(journal=Journal(path))
    elsewhere = [table.new(face, False) for face in "11153426"][-2:]
    table.rest(*elsewhere, anew=True).wait(2)
    assert table.view.text == "Thrown?"


def test_the_display_never_runs_ahead_of_the_disk(path):
    table, stored = Table(journal=Journal(path)), []
    table.display.show = lambda _: stored.append(
        Journal(path).resume().history == table.referee.history
    )
    table.throw("111534").roll().bank()
    assert len(stored) >= 3
    assert all(stored)


def test_sigkill_loses_no_confirmed_event(tmp_path):
    script = "import sys, pathlib, benchmarks.kills as k;"
    script += "print(k.events_lost(20, pathlib.Path(sys.argv[1])))"
    run = subprocess.run(
        [sys.executable, "-c", script, tmp_path], cwd=ROOT, capture_output=True, text=True
    )
    assert run.stdout == "0\n", run.stderr


@pytest.mark.parametrize("damage", ["header", "pages", "event"])
def test_a_damaged_database_is_set_aside_and_the_player_told(path, damage):
    Table(journal=Journal(path)).throw("111534").bank().kiosk.journal.close()
    if damage == "event":
        with closing(sqlite3.connect(path)) as database, database:
            database.execute("UPDATE events SET event = '{'")
    else:
        keep = 0 if damage == "header" else 4096
        path.write_bytes(path.read_bytes()[:keep] + b"garbage!" * 1024)
    ruined = path.read_bytes()
    table = Table(journal=Journal(path))
    assert "games.sqlite.damaged-1" in table.view.text
    assert path.with_name("games.sqlite.damaged-1").read_bytes() == ruined
    table.roll().throw("666234").bank()
    assert Table(journal=Journal(path)).scores == [600, 0]


@pytest.mark.parametrize(
    ("pragma", "warning"), [("max_page_count = 1", "disk full"), ("query_only = 1", "disk error")]
)
def test_play_goes_on_under_a_warning_and_catches_up(path, monkeypatch, pragma, warning):
    journal, connect = Journal(path), Journal._connect
    table = Table(journal=journal, target=1_000_000)
    monkeypatch.setattr(
        Journal, "_connect", lambda self: connect(self).execute(f"PRAGMA {pragma}").connection
    )
    for _ in range(40):
        table.sweep().throw("111234").bank()
    assert (table.scores, table.kiosk.panel.view.warning) == (
        [20_000] * 2,
        f"Not saving: {warning}",
    )
    monkeypatch.undo()
    assert table.wait(6).kiosk.panel.view.warning == ""
    assert Table(journal=Journal(path)).scores == [20_000] * 2


def test_a_newer_format_is_left_untouched(path):
    with closing(sqlite3.connect(path)) as database:
        database.execute("PRAGMA user_version = 99")
    before = path.read_bytes()
    assert Table(journal=Journal(path)).kiosk.panel.view.warning == "Not saving: upgrade needed"
    assert path.read_bytes() == before


def test_format_1_opens_whole(tmp_path, path):
    with closing(sqlite3.connect(path)) as database:
        database.executescript((FIXTURES / "formats" / "v1" / "games.sql").read_text())
    table = Table(journal=Journal(path))
    assert [summary.winner for summary in Archive(path).summaries()] == [None, "Ann"]
    assert (table.phase, table.bank().scores) == ("ask", [1050, 0])
    shutil.copytree(FIXTURES / "formats" / "v1", tmp_path, dirs_exist_ok=True)
    assert StateDir(tmp_path).calibration().strip == (0.1, 0.1, 0.9, 0.3)
    assert Preferences(StateDir(tmp_path), {"coach": "odds"})["coach"] == "coach"
