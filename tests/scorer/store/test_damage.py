"""Damage is noticed, told and confined; a newer release's data is not taken for damage."""

import json
from dataclasses import replace

import numpy as np
import pytest

from benchmarks import flips
from scorer import FarkleError, Rules
from scorer.store.files import duels
from scorer.store.games import copies, database
from scorer.store.games.archive import Archive
from scorer.store.games.journal import Journal
from tests.scorer.store.games import execute, failing_disk, files, flip, game, store

PAGE = 4096


@pytest.fixture
def three_games(path):
    store(path, game(1, ["Old"]), game(2, ["Middle"]), game(3, ["Latest"]))


def numbers(path):
    return [summary.id for summary, _ in Archive(path).games()]


def rewrite_latest(path, change):
    """Edits the latest game and gives it a good checksum, as another release's code would."""
    with database.opened(path) as games, games.transaction():
        row = games.row(games.contents().current)
        change(play := json.loads(row.play_json))
        games.put(replace(row, play_json=json.dumps(play).encode()))


@pytest.mark.parametrize(
    ("text", "bit"),
    [
        (b"CREATE TAB", 0x80),
        (b"checksum INTEGER, outl", 0x02),
        (b"SQLite f", 0x01),
        (b"SQLite format 3\0\x10\0\x01", 0x04),
        (b'"current":3', 0x02),
        (b'"Latest":3', 0x01),
        (b'"Old":1', 0x02),
    ],
)
def test_damage_is_told_and_mended_from_the_copy(three_games, path, text, bit):
    flip(path, text, bit)
    ruined, journal = path.read_bytes(), Journal(path)
    assert journal.resume() == game(3, ["Latest"])
    assert journal.news.endswith("The file is kept as games.sqlite.damaged-1")
    assert path.with_name("games.sqlite.damaged-1").read_bytes() == ruined
    journal.save(game(4, ["Latest"]))
    assert (journal.fault, Archive(path).check(), numbers(path)) == ("", [], [1, 2, 3])


@pytest.mark.parametrize("gone", [True, False])
def test_with_the_newer_copy_ruined_too_the_older_gives_what_it_has(three_games, path, gone):
    journal = Journal(path)
    journal.resume()
    journal.save(game(4, ["Latest"]))
    copies.of(path)[0].write_bytes(b"garbage!" * 1024)
    path.unlink() if gone else path.write_bytes(b"")
    journal = Journal(path)
    assert (journal.resume(), numbers(path)) == (game(3, ["Latest"]), [1, 2, 3])
    assert "the latest moves may be lost" in journal.news


@pytest.mark.parametrize("bit", [0, 1, 2, 8, 31])
def test_a_flipped_bit_in_the_formats_number_is_damage(path, bit):
    store(path, game(1))
    data = bytearray(path.read_bytes())
    data[63 - bit // 8] ^= 1 << bit % 8
    path.write_bytes(data)
    journal = Journal(path)
    assert (journal.resume(), journal.fault, "mended" in journal.news) == (game(1), "", True)


def test_a_large_file_is_copied_only_when_its_copy_is_behind(three_games, path, monkeypatch):
    monkeypatch.setattr(copies, "_QUICKLY_COPIED", 0)
    newer, older = copies.of(path)
    Journal(path).resume()
    assert (numbers(newer), numbers(older)) == ([1, 2, 3], [])
    execute(newer, "DELETE FROM games WHERE id = 3")
    Journal(path).resume()
    assert (numbers(newer), numbers(older)) == ([1, 2, 3], [1, 2])


def test_a_flipped_bit_in_the_latest_game_is_noticed_and_spares_the_rest(three_games, path):
    copies.remove(path)
    flip(path, b'"Latest":3', 0x01)
    journal = Journal(path)
    assert journal.resume() is None
    assert journal.news.startswith("Saved game 3 was damaged")
    journal.save(game(1))
    assert numbers(path) == [1, 2, 4]
    assert Archive(path).check() == ["Game 3 is damaged"]
    assert ((later := Journal(path)).resume(), later.news) == (game(1), "")


def test_a_flipped_face_that_would_still_be_legal_is_noticed(path):
    store(path, game(1))
    copies.remove(path)
    flip(path, b'"faces":[1,1,1,2,3,4', 0x02)
    journal = Journal(path)
    assert (journal.resume(), "damaged" in journal.news) == (None, True)


@pytest.mark.parametrize("script", ["UPDATE games SET play = '{'", "DELETE FROM games"])
def test_one_damaged_old_game_leaves_the_others_open(three_games, path, farkle, script):
    execute(path, f"{script} WHERE id = 2")
    copies.remove(path)
    journal = Journal(path)
    assert journal.resume() == game(3, ["Latest"])
    with pytest.raises(FarkleError, match="game 2 is damaged"):
        journal.resume_game(2)
    run = farkle("stats", "--game", 1, "--state-dir", path.parent, "--json")
    assert sorted(run.json[0]["players"]) == ["Latest", "Old"]
    assert "Game 2 is damaged" in run.err


def test_stats_outlasts_a_ruined_schema_and_writes_nothing(three_games, path, farkle):
    flip(path, b"CREATE TAB", 0x80)
    before = path.read_bytes()
    run = farkle("stats", "--state-dir", path.parent, "--json")
    assert (len(run.json[0]["players"]), "damaged" in run.err) == (3, True)
    assert path.read_bytes() == before


def test_games_are_found_again_when_the_index_over_them_is_ruined(path):
    store(path, *(game(turns) for turns in range(1, 13)))
    data = bytearray(path.read_bytes())
    data[2 * PAGE : 3 * PAGE] = b"garbage!" * (PAGE // 8)
    path.write_bytes(data)
    assert Journal(path).resume() == game(12)
    assert numbers(path) == list(range(1, 13))


@pytest.mark.parametrize("data", [b"", b"garbage!" * 1024])
def test_an_empty_or_ruined_file_is_told_and_play_goes_on(path, data):
    path.write_bytes(data)
    assert Archive(path).check() == ["The saved games were damaged, and none could be read"]
    journal = Journal(path)
    assert (journal.resume(), "none could be read" in journal.news) == (None, True)
    journal.save(game(2))
    assert Journal(path).resume() == game(2)


def test_damage_in_the_middle_of_a_game_loses_nothing_of_it(three_games, path):
    journal = Journal(path)
    journal.resume()
    path.write_bytes(b"garbage!" * 1024)
    journal.save(game(4))
    assert ("damaged" in journal.news, Journal(path).resume()) == (True, game(4))


def test_a_damaged_file_on_a_read_only_disk_still_resumes(three_games, path):
    flip(path, b"CREATE TAB", 0x80)
    with failing_disk(path.parent):
        journal = Journal(path)
        assert journal.resume() == game(3, ["Latest"])
    assert (journal.fault, "damaged" in journal.news) == ("Not saving: disk error", True)


def test_a_face_of_nine_is_damage_even_under_a_good_checksum(three_games, path):
    copies.remove(path)
    rewrite_latest(path, lambda play: play["game"]["events"][0].update(faces=[1, 1, 1, 2, 3, 9]))
    journal = Journal(path)
    assert (journal.resume(), journal.fault) == (None, "")
    assert journal.news.startswith("Saved game 3 was damaged")


@pytest.mark.parametrize(
    "change",
    [
        lambda play: play["game"]["events"][0].update(spin=True),
        lambda play: play["game"]["events"].append({"is": "wager"}),
        lambda play: play["game"]["rules"].update(jokers=2),
        lambda play: play["table"].update(cup=True),
        lambda play: play["game"].update(version=5, computers=[{"name": "Ann", "level": "rash"}]),
    ],
    ids=["field", "event", "rule", "table", "word"],
)
def test_a_game_from_a_newer_release_is_refused_and_left_alone(three_games, path, change):
    rewrite_latest(path, change)
    before, journal = files(path.parent), Journal(path)
    assert journal.resume() is None
    journal.save(game(1))
    assert (journal.fault, journal.news) == ("Not saving: upgrade needed", "")
    assert (Archive(path).check(), numbers(path)) == (["Game 3 needs a newer release"], [1, 2])
    assert files(path.parent) == before


@pytest.mark.parametrize(
    "later",
    [
        "PRAGMA user_version = 7",
        "DROP TABLE contents; PRAGMA journal_mode = WAL; PRAGMA user_version = 5",
    ],
)
def test_a_newer_file_is_refused_and_left_alone(path, later):
    store(path, game(1))
    execute(path, later)
    before, journal = files(path.parent), Journal(path)
    journal.resume()
    journal.save(game(1))
    assert journal.fault == "Not saving: upgrade needed"
    with pytest.raises(FarkleError, match="newer release"):
        Archive(path).summaries()
    assert files(path.parent) == before


@pytest.mark.parametrize("filling", [np.nan, 0.25])
def test_a_corrupt_solved_game_is_solved_again(tmp_path, filling):
    rules = Rules(target=500, entry=0)
    table = duels.solved(rules, tmp_path).table
    (file,) = tmp_path.iterdir()
    file.write_bytes(file.read_bytes().replace(table[1].tobytes(), (table[1] * filling).tobytes()))
    assert duels.cached(rules, tmp_path) is None
    duels.solved(rules, tmp_path)
    assert np.allclose(duels.cached(rules, tmp_path).table, table)


def test_random_flips_neither_crash_nor_pass_in_silence(tmp_path):
    counts = flips.outcomes(15, tmp_path, seed=1)
    assert counts[flips.Outcome.CRASH] == counts[flips.Outcome.SILENT] == 0
    assert counts[flips.Outcome.MENDED] > 0 == counts[flips.Outcome.ONE_LOST]
