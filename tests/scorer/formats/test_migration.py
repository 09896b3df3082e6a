"""Files of earlier formats open whole. The samples were made by running those releases."""

import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from operator import attrgetter

import pytest

from scorer.box.settings.preferences import Preferences
from scorer.box.settings.settings import Settings
from scorer.core.events import Corrected, Joined, Left
from scorer.core.sheet import score_sheet
from scorer.core.sheet_names import called
from scorer.formats.codec import Saved
from scorer.referee.referee import Button, Phase, Referee
from scorer.store.games import database, older, rebuild
from scorer.store.games.archive import Archive
from scorer.store.games.journal import Journal
from scorer.store.recordings.recording import read_recording
from scorer.store.state_dir import StateDir
from tests.scorer.store.games import (
    V1,
    execute,
    failing_disk,
    files,
    flip,
    game,
    scores,
    store,
    version_1,
)
from tests.support.games import scored
from tests.tools import old_releases
from vision.calibrate.calibration import Calibration

EVENING = [
    ({"Ann": 2500, "Ben": 2500, "Zo\u00eb": 0}, "Ben"),  # a correction turned the tie
    ({"Ann": 3500, "Sam": 1000, "Ben": 400}, "Ann"),  # players came, went and were renamed
    ({"Ann": 0, "Ben": 0}, "Ann"),  # six of a kind
    ({"Ann": 1600, "Ben": 500}, None),  # a piggyback, and two steps undone
    ({"Ann": 0, "Ben": 0}, None),  # stopped on a question
    ({"Ann": 1000, "Ben": 0}, None),  # stopped mid-turn, with a 5 kept
]

fields = attrgetter("turn", "name", "points", "farkle", "total")


def version_2(path):
    execute(path, (V1.with_name("v2") / "games.sql").read_text(encoding="utf-8"))


def results(path):
    archive = Archive(path)
    states = [history.state for _, history in archive.games()]
    assert archive.problems == []
    return [({p.name: p.score for p in state.players}, state.winner) for state in states]


def after_bank(saved):
    referee = Referee(saved.history, saved.memory)
    phase = referee.phase
    referee.press(Button.BANK, 10.0, 10.1)
    return phase, scores(Saved(referee.history))


@pytest.fixture
def power_cut(path, tmp_path):
    """The evening as a box leaves it when unplugged: its last moves are only in the log."""
    (tmp_path / "running").mkdir()
    version_1(running := tmp_path / "running" / path.name)
    with closing(sqlite3.connect(running, isolation_level=None)) as connection:
        for number, points in enumerate((100, 200), 4):
            event = '{"type": "Adjusted", "name": "Ann", "points": 100, "turn": null}'
            connection.executescript(
                f"BEGIN; INSERT INTO events VALUES (6, {number}, '{event}'); UPDATE games SET"
                f""" scores = '{{"Ann": {1000 + points}, "Ben": 0}}' WHERE id = 6; COMMIT"""
            )
        for suffix in ("", "-wal"):
            shutil.copy(f"{running}{suffix}", f"{path}{suffix}")
    shutil.rmtree(running.parent)


def test_every_game_keeps_its_scores_winner_and_date(path):
    version_1(path)
    old, summaries, journal = path.read_bytes(), Archive(path).summaries(), Journal(path)
    assert (results(path), files(path.parent)) == (EVENING, {path.name: old})
    journal.save(journal.resume())
    assert (journal.fault, journal.news, journal.game_id) == ("", "", 6)
    assert (results(path), Archive(path).summaries()) == (EVENING, summaries)
    assert summaries[0].started == pytest.approx(1798214475.175, abs=0.001)
    assert path.with_name("games.sqlite.old-1").read_bytes() == old
    with closing(sqlite3.connect(path)) as connection:
        assert connection.execute("PRAGMA user_version").fetchone() == (4,)


@pytest.mark.parametrize(("release", "rulings"), [("68faa21", 1), ("636dfb8", 3), ("4743e51", 0)])
def test_unruly_games_sheets_and_recordings_of_each_release_open_whole(tmp_path, release, rulings):
    """Each zip is a folder that `old_releases.write` had that release fill."""
    shutil.unpack_archive(V1.with_name("releases") / f"{release}.zip", tmp_path)
    assert list(old_releases.differences(tmp_path)) == []
    assert len(old_releases.with_rulings(tmp_path)) == rulings


def test_the_sheet_keeps_its_corrections(path):
    version_1(path)
    (line,) = [line for line in score_sheet(Archive(path).game(2)) if line.turn == 6]
    assert (line.name, line.points, line.corrected) == ("Ann", 400, True)


def test_games_carry_on_from_mid_turn_mid_question_and_undone_steps(path):
    version_1(path)
    journal = Journal(path)
    saved = journal.resume()
    referee = Referee(saved.history, saved.memory)
    assert (referee.phase, referee.selection.dice) == (Phase.ARMED, (5,))
    assert after_bank(journal.resume_game(5)) == (Phase.ASK, [1050, 0])
    assert scores(Saved(journal.resume_game(4).history.redo().redo())) == [1600, 1100]


def test_the_first_sample_and_the_small_files_open_whole(path):
    shutil.copytree(V1, path.parent, dirs_exist_ok=True)
    version_1(path, "games.sql")
    assert after_bank(Journal(path).resume()) == (Phase.ASK, [1050, 0])
    assert results(path)[0] == ({"Ann": 1050, "Ben": 50}, "Ann")
    state = StateDir(path.parent)
    assert state.calibration() == Calibration(57.5, (0.1, 0.1, 0.9, 0.9), (0.1, 0.1, 0.9, 0.3), 4.0)
    assert Preferences(state, Settings()).coach == "coach"


def test_the_sample_of_format_2_opens_whole(path):
    version_2(path)
    journal = Journal(path)
    assert (results(path), scores(journal.resume()), journal.news) == (EVENING, [1000, 0], "")
    assert after_bank(journal.resume_game(5)) == (Phase.ASK, [1050, 0])


def test_a_file_of_format_2_is_upgraded_once_and_kept_as_it_was(path):
    version_2(path)
    old = path.read_bytes()
    assert Journal(path).resume() == Journal(path).resume()
    assert {row.play().game.version for row in Archive(path).rows()} == {4}
    assert [kept.read_bytes() for kept in path.parent.glob("*.old-*")] == [old]
    assert next(Archive(path).score_sheets()).rules == "house rules"


@pytest.mark.parametrize("version", ["v1", "v2"])
def test_a_recording_opens_on_its_question(version):
    recording = read_recording(V1.with_name(version) / "recording")
    assert after_bank(recording.start) == (Phase.ASK, [600, 1050])


def test_moves_that_were_only_in_the_log_are_kept(power_cut, path):
    journal = Journal(path)
    assert (scores(journal.resume()), journal.news) == ([1200, 0], "")


@pytest.mark.parametrize("full", [True, False])
def test_a_failing_disk_gives_the_latest_game_and_upgrades_later(power_cut, path, full):
    before, journal = files(path.parent), Journal(path)
    with failing_disk(path.parent, full):
        saved = journal.resume()
        assert (scores(saved), results(path)[:5]) == ([1200, 0], EVENING[:5])
        journal.save(saved)
        assert (bool(journal.fault), files(path.parent)) == (True, before)
    journal.save(saved)
    assert (journal.fault, journal.news, journal.game_id) == ("", "", 6)
    assert results(path) == [*EVENING[:5], ({"Ann": 1200, "Ben": 0}, None)]


@pytest.mark.parametrize("byte", [0, 9, 17, 30, 42, 1000, -1000])
def test_a_garbled_log_is_told_and_kept(power_cut, path, byte):
    log = path.with_name("games.sqlite-wal")
    data = bytearray(log.read_bytes())
    data[byte] ^= 0x10
    log.write_bytes(data)
    journal = Journal(path)
    assert scores(journal.resume()) in ([1000, 0], [1100, 0])
    assert "the latest moves may be lost" in journal.news
    assert path.with_name("games.sqlite.damaged-1-wal").read_bytes() == data


@pytest.mark.parametrize("step", range(3))
@pytest.mark.parametrize("stop", [KeyboardInterrupt, OSError])
def test_an_upgrade_that_stops_at_any_step_loses_nothing(power_cut, path, monkeypatch, step, stop):
    put_in_place, done = rebuild.put_in_place, []

    def stopping(draft, target):
        if len(done) == step:
            raise stop
        done.append(put_in_place(draft, target))

    monkeypatch.setattr(rebuild, "put_in_place", stopping)
    with pytest.raises(stop):
        rebuild.rebuild(path)
    monkeypatch.undo()
    journal = Journal(path)
    assert (scores(journal.resume()), journal.news) == ([1200, 0], "")
    assert results(path)[:5] == EVENING[:5]


@pytest.mark.parametrize(
    "event",
    [
        "{",
        '{"type": "Rolled", "faces": [1, 1, 1, 2, 3, 9], "piggyback": false}',
        '{"type": "Rolled", "faces": [1, 1, 1, 2, 3, 4], "pigfyback": false}',
        '{"type": "Rolled", "faces": [2, 2, 3, 3, 4, 6], "piggyback": false}',
    ],
)
def test_a_damaged_game_does_not_hold_back_the_others(path, event):
    version_1(path)
    execute(path, f"UPDATE events SET event = '{event}' WHERE game = 6 AND number = 0")
    journal = Journal(path)
    assert (journal.resume(), journal.fault) == (None, "")
    assert journal.news.startswith("Saved game 6 was damaged")
    assert [summary.id for summary, _ in Archive(path).games()] == [1, 2, 3, 4, 5]


@pytest.mark.parametrize("played_through", [0, 500])
def test_a_finished_game_that_no_longer_adds_up_is_noticed(path, monkeypatch, played_through):
    monkeypatch.setattr(older, "PLAYED_THROUGH", played_through)
    version_1(path)
    flip(path, b'"points": 40')
    journal = Journal(path)
    journal.resume()
    assert ("Saved game 2 was damaged" in journal.news) == bool(played_through)
    assert Archive(path).check() == ["Game 2 is damaged"]
    assert [sheet.summary.id for sheet in Archive(path).score_sheets()] == [1, 3, 4, 5, 6]


@pytest.mark.parametrize("played_through", [0, 500])
def test_the_stored_sheets_are_those_of_the_games(path, monkeypatch, played_through):
    monkeypatch.setattr(older, "PLAYED_THROUGH", played_through)
    version_1(path)
    Journal(path).resume()
    archive = Archive(path)
    for sheet, (summary, history) in zip(archive.score_sheets(), archive.games(), strict=True):
        assert (sheet.summary, sheet.rules) == (summary, called(history.state.rules))
        assert list(map(fields, sheet.lines)) == list(map(fields, score_sheet(history)))


@pytest.mark.parametrize("release", ["68faa21", "4743e51"])
@pytest.mark.parametrize("text", [b"SQLite f", b"CREATE TAB", b"CREATE TABLE games"])
def test_a_damaged_first_page_costs_the_upgrade_no_game(path, release, text):
    shutil.unpack_archive(V1.with_name("releases") / f"{release}.zip", path.parent)
    before, journal = Archive(path).summaries(), Journal(path)
    flip(path, text, 0x80)
    journal.resume()
    assert ("games.sqlite.damaged-1" in journal.news, Archive(path).summaries()) == (True, before)


def test_a_ruined_index_costs_the_upgrade_no_game(path):
    version_2(path)
    data = bytearray(path.read_bytes())
    data[2 * older.PAGE : 3 * older.PAGE] = bytes(older.PAGE)
    path.write_bytes(data)
    Journal(path).resume()
    assert results(path) == EVENING


def test_a_stored_score_that_was_a_namesakes_is_put_right(path):
    steps = 500, 500, Left("Ann"), Joined("Ann"), "farkle", 600, Corrected(1, 2000)
    store(path, Saved(scored("Ann Ben", *steps, target=2000, final_round=False)))
    with database.opened(path) as games:
        row = games.row(1)
        games.put(replace(row, outline_json=row.outline_json.replace(b'"Ann":600', b'"Ann":500')))
    execute(path, "PRAGMA user_version = 2")
    assert [game.scores for game in Archive(path).summaries()] == [{"Ben": 2000, "Ann": 600}]


def test_an_event_with_a_newer_field_leaves_the_file_alone(path):
    version_1(path)
    execute(path, "UPDATE events SET event = json_set(event, '$.spin', 1) WHERE game = 6")
    before, journal = files(path.parent), Journal(path)
    journal.resume()
    journal.save(game(1))
    assert (journal.fault, files(path.parent)) == ("Not saving: upgrade needed", before)
