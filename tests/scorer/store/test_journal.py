"""Saving and resuming, on a disk that works and on one that does not."""

import subprocess
import sys
from dataclasses import replace

import pytest

from scorer import FarkleError
from scorer.core.events import Corrected, Joined, Left, Rolled, Written
from scorer.formats.codec import Saved
from scorer.referee.memory import Button, Memory, PendingThrow
from scorer.store.games.archive import Archive
from scorer.store.games.journal import Journal
from tests.scorer.store.games import THOUSAND, failing_disk, game, scores, store
from tests.support.paths import ROOT

DAY = 86_400


def test_a_game_resumes_with_its_rules_undone_steps_and_open_question(path):
    history = game(3, ["Ann", "'); DROP TABLE games;--"], three_ones=700, name="Ours").history
    throw = PendingThrow((2, 3, 4, 6, 6, 6), pressed=Button.BANK)
    saved = Saved(history.undo(5), Memory((throw,), lying=throw.faces))
    store(path, saved)
    resumed = Journal(path).resume()
    assert resumed == saved
    assert (scores(resumed), resumed.history.state.rules.name) == ([700, 700], "Ours")
    assert scores(replace(resumed, history=resumed.history.redo())) == [1400, 700]


def test_a_first_start_is_quiet_and_reading_creates_nothing(tmp_path):
    path = tmp_path / "new" / "games.sqlite"
    assert (Archive(path).check(), Archive(path).summaries()) == ([], [])
    assert not path.parent.exists()
    journal = Journal(path)
    assert (journal.resume(), journal.fault, journal.news) == (None, "", "")


def test_a_game_that_was_never_played_gives_up_its_number(path):
    assert store(path, game(1), game(0), game(0, ["Cy"]), game(2)).game_id == 2


def test_past_games_are_listed_a_page_at_a_time(path):
    store(path, *(game(turns) for turns in range(1, 6)), game(0))
    archive = Archive(path)
    assert [summary.id for summary in archive.summaries(2, before=5)] == [4, 3]
    assert [(summary.id, past.state.turns) for summary, past in archive.games(2)] == [
        (4, 4),
        (5, 5),
    ]
    with pytest.raises(FarkleError, match="no game 9"):
        archive.game(9)


def test_a_game_is_dated_by_its_first_throw(path):
    now = [0]
    journal = Journal(path, lambda: now[0])
    journal.save(game(0))
    journal.save(Saved(game(0).history.then(Joined("Cy"))))
    now[0] = 7 * DAY
    journal = Journal(path, lambda: now[0])
    history = journal.resume().history.then(THOUSAND[0])
    journal.save(Saved(history))
    now[0] = 8 * DAY
    journal.save(Saved(history.then(THOUSAND[1])))
    now[0] = 9 * DAY
    journal.save(journal.resume())
    assert (Archive(path).summaries()[0].started, journal.last_played) == (7 * DAY, 8 * DAY)


def test_any_unfinished_game_can_be_resumed_and_stays_current(path):
    mid_turn = Saved(game(1).history.then(THOUSAND[0]), Memory(armed=True))
    journal = store(path, mid_turn, game(2, target=1000), game(3))
    assert [summary.id for summary in Archive(path).unfinished()] == [3, 1]
    assert journal.resume_game(1) == mid_turn
    assert Journal(path).resume() == mid_turn
    journal.save(game(4))
    journal.begin_game()
    journal.save(game(5))
    assert [past.state.turns for _, past in Archive(path).games()] == [4, 2, 3, 5]


def test_a_finished_game_can_be_reopened_and_corrected(path):
    journal = store(path, game(2, target=1000), game(3))
    assert Archive(path).summaries()[1].tied == ("Ben",)
    journal.save(Saved(journal.resume_game(1).history.then(Corrected(1, 1500))))
    assert [(game.id, game.winner) for game in Archive(path).summaries()] == [(2, None), (1, "Ben")]


def test_a_summary_has_those_who_left_and_no_winner_without_points(path):
    farkles = game(0, rounds=1).history.then(Written(farkle=True), Written(farkle=True))
    store(path, Saved(game(2).history.then(Left("Ben"))), Saved(farkles))
    drawn, left = Archive(path).summaries()
    assert (drawn.winner, drawn.unfinished, left.departed) == (None, False, {"Ben": 1000})


def test_games_keep_their_order_when_the_clock_goes_back(path):
    for turns, now in enumerate([9 * DAY, 0, 5 * DAY], 1):
        Journal(path, lambda now=now: now).save(game(turns))
    assert [past.state.turns for _, past in Archive(path).games()] == [1, 2, 3]


def test_a_refused_resume_changes_nothing(path):
    journal = store(path, game(2, target=1000), game(3))
    with pytest.raises(FarkleError, match="no game 7"):
        journal.resume_game(7)
    assert (journal.game_id, Journal(path).resume()) == (2, game(3))


@pytest.mark.parametrize(("full", "warning"), [(True, "disk full"), (False, "disk error")])
def test_a_game_won_on_a_failing_disk_and_its_rematch_are_both_stored_later(path, full, warning):
    journal = store(path, game(1, target=80_000))
    with failing_disk(path.parent, full):
        journal.save(game(160, target=80_000))
        assert journal.fault == f"Not saving: {warning}"
        assert any(path.parent.glob("*.copy-*")) != full
        journal.begin_game()
        journal.save(game(2))
        journal.begin_game()
        journal.save(game(3))
        assert journal.fault
    journal.save(game(3))
    stored = [(summary.winner, past.state.turns) for summary, past in Archive(path).games()]
    assert (journal.fault, stored) == ("", [("Ann", 160), (None, 2), (None, 3)])
    assert Journal(path).resume() == game(3)


def test_going_back_to_a_game_that_is_still_unsaved_finds_its_latest_moves(path):
    journal = store(path, game(1))
    with failing_disk(path.parent):
        journal.save(game(2))
        journal.begin_game()
        journal.save(game(5))
        assert journal.resume_game(1) == game(2)
    journal.close()
    assert [past.state.turns for _, past in Archive(path).games()] == [2, 5]
    assert Journal(path).resume() == game(2)


def test_a_read_only_disk_still_gives_the_latest_game(path):
    store(path, game(3))
    with failing_disk(path.parent):
        journal = Journal(path)
        assert journal.resume() == game(3)
        journal.save(game(4))
        assert journal.fault == "Not saving: disk error"


def test_a_stale_game_never_overwrites_a_newer_one(path):
    newer, stale = store(path, game(1)), Journal(path)
    history = stale.resume().history
    newer.save(game(6))
    stale.save(Saved(history.then(Rolled((2, 2, 3, 3, 4, 6)))))
    assert stale.news == "Game 1 was changed elsewhere, so this is now game 2"
    assert [past.state.turns for _, past in Archive(path).games()] == [6, 2]


def test_a_slow_reader_does_not_hold_up_saving(path):
    journal = store(path, game(1), game(2))
    export = Archive(path).games()
    next(export)
    journal.save(game(3))
    assert (journal.fault, next(export)[1].state.turns) == ("", 3)


@pytest.mark.skipif(sys.platform == "win32", reason="it forks; test_start.py kills a game there")
def test_sigkill_loses_nothing_that_was_displayed(tmp_path):
    script = "import sys, pathlib, benchmarks.kills as k;"
    script += "print(k.events_lost(20, pathlib.Path(sys.argv[1])))"
    run = subprocess.run(
        [sys.executable, "-c", script, tmp_path], cwd=ROOT, capture_output=True, text=True
    )
    assert run.stdout == "0\n", run.stderr
