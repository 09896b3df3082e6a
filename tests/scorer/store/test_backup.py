"""A backup adds what is missing, and a bad one changes nothing."""

import io
import zipfile

import pytest

from scorer import FarkleError, Rules
from scorer.formats.codec import Saved
from scorer.store import backup, tidying
from scorer.store.games import older
from scorer.store.games.archive import Archive
from scorer.store.games.journal import Journal
from scorer.store.state_dir import StateDir
from tests.scorer.store.games import files, flip, game, store, version_1


@pytest.fixture
def box(tmp_path):
    state = StateDir(tmp_path / "box")
    for now, saved in {10: game(1), 30: game(3)}.items():
        Journal(state.games, lambda now=now: now).save(saved)
    state.save_sheet(Rules(name="Ours", target=5000))
    return state


@pytest.fixture
def laptop(tmp_path):
    state = StateDir(tmp_path / "laptop")
    Journal(state.games, lambda: 20).save(game(2, ["Cy"]))
    return state


def restore(state, data):
    plan = backup.restoring(state, data)
    plan.carry_out(Journal(state.games))
    return plan.games, plan.sheets


def turns(state):
    return [history.state.turns for _, history in Archive(state.games).games()]


def played_on(state, saved):
    journal = Journal(state.games)
    journal.resume_game(Archive(state.games).summaries()[0].id)
    journal.save(saved)
    return journal


def test_restoring_adds_games_in_order_of_date_and_twice_is_as_once(box, laptop, farkle, tmp_path):
    box.preferences.write_text('{"secret": "sesame"}')
    assert farkle("backup", tmp_path / "a.zip", "--state-dir", box.folder).status == 0
    with zipfile.ZipFile(tmp_path / "a.zip") as made:
        assert not any(b"sesame" in made.read(name) for name in made.namelist())
    for said in ("Added 2 games and 1 sheet", "Added 0 games and 0 sheets"):
        assert said in farkle("restore", tmp_path / "a.zip", "--state-dir", laptop.folder).out
        assert (turns(laptop), laptop.sheets()) == ([1, 2, 3], box.sheets())
    assert [summary.id for summary in Archive(laptop.games).summaries(before=1)] == [2]


def test_a_backup_that_cannot_be_written_is_named(box, farkle):
    run = farkle("backup", box.games / "a.zip", "--state-dir", box.folder)
    assert (run.status, run.err.startswith(f"farkle: {box.games / 'a.zip'}: ")) == (1, True)


def test_a_running_box_plays_on_beside_a_restore(box, laptop):
    journal = Journal(laptop.games)
    journal.resume()
    restore(laptop, backup.make(box).data)
    journal.save(game(4, ["Cy"]))
    journal.begin_game()
    journal.save(game(5))
    assert (journal.news, journal.fault, turns(laptop)) == ("", "", [1, 4, 3, 5])


@pytest.mark.parametrize("since", [game(5), Saved(game(3).history.undo(4))], ids=["on", "undone"])
def test_what_was_done_since_the_backup_stands(box, since):
    data = backup.make(box).data
    played_on(box, since)
    assert (restore(box, data), turns(box)) == ((0, 0), [1, since.history.state.turns])


def test_a_game_that_went_on_elsewhere_comes_back_longer(box, laptop):
    restore(laptop, backup.make(box).data)
    played_on(laptop, game(6))
    assert (restore(box, backup.make(laptop).data), turns(box)) == ((2, 0), [1, 2, 6])


def test_a_deleted_game_comes_back_under_the_names_given_since(box):
    data = backup.make(box).data
    tidying.renaming_player(box, "Ann", "Anna").carry_out(Journal(box.games))
    tidying.deleting_game(box, 1).carry_out(Journal(box.games))
    assert restore(box, data) == (1, 0)
    assert [[*summary.scores] for summary in Archive(box.games).summaries()] == [
        ["Anna", "Ben"]
    ] * 2


def test_a_backup_of_an_older_file_adds_nothing_to_its_upgrade(tmp_path):
    version_1((state := StateDir(tmp_path)).games)
    data = backup.make(state).data
    store(state.games, game(1))
    assert restore(state, data) == (0, 0)


def test_a_game_that_no_longer_adds_up_is_left_out_and_spares_the_backup(laptop, monkeypatch):
    monkeypatch.setattr(older, "PLAYED_THROUGH", 0)
    old = StateDir(laptop.folder.parent)
    version_1(old.games)
    flip(old.games, b'"points": 40')
    made = backup.make(old)
    assert made.problems == ["Game 2 is damaged"]
    assert restore(laptop, made.data) == (made.games, 0)


def repacked(data, old=b"", new=b"", folder=""):
    result = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as made, zipfile.ZipFile(result, "w", 8) as changed:
        for name in made.namelist():
            changed.writestr(
                (folder + name).encode().replace(old, new).decode(),
                made.read(name).replace(old, new),
            )
    return result.getvalue()


def test_a_backup_that_was_unpacked_and_packed_again_is_taken(box, laptop):
    assert restore(laptop, repacked(backup.make(box).data, folder="farkle/")) == (2, 1)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: data[:-30], "damaged, or is no zip"),
        (lambda data: data[:60] + b"?" + data[61:], "damaged, or is no zip"),
        (lambda data: repacked(data, b"farkle-backup", b"photos"), "not a Farkle backup"),
        (lambda data: repacked(data, b"games.jsonl", b"other"), "holds 0 games of 2"),
        (lambda data: repacked(data, b'"version":1', b'"version":2'), "newer release"),
        (lambda data: repacked(data, b'"version":4', b'"version":5'), "newer release"),
        (lambda data: repacked(data, b'"Ann":2000', b'"Ann":9000'), "no longer adds up"),
        (lambda data: repacked(data, b'"target":5000', b'"target":-1'), "damaged"),
        (lambda data: repacked(data, b'"uid"', b" " * 10**6 + b'"uid"'), "over the limit"),
        (lambda data: bytes(backup.MAX_BYTES + 1), "over the limit of 20 MB"),
    ],
)
def test_a_bad_zip_is_refused_by_name_and_changes_nothing(box, laptop, monkeypatch, spoil, cause):
    monkeypatch.setattr(backup, "MAX_UNPACKED", 10**6)
    before = files(laptop.folder)
    with pytest.raises(FarkleError, match=f"a.zip .*{cause}"):
        backup.restoring(laptop, spoil(backup.make(box).data), "a.zip")
    assert files(laptop.folder) == before
