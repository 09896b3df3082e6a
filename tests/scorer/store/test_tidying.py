"""Deleting, renaming and forgetting, after which a name is in no file at all."""

import pytest

from scorer import FarkleError, Rules
from scorer.coach.records import records
from scorer.core.events import Joined, Left, Reassigned, Renamed
from scorer.formats.codec import Saved
from scorer.referee.memory import Memory, Rival
from scorer.store import tidying
from scorer.store.games.archive import Archive
from scorer.store.games.journal import Journal
from scorer.store.recordings.recording import RecordingWriter
from scorer.store.state_dir import StateDir
from tests.scorer.store.games import failing_disk, flip, game, store, version_1
from vision.calibrate.calibration import Calibration

FIRST, SECOND = game(40, ["Granma", "Ben"], target=20_000), game(2, ["Grandma", "Cy"])


@pytest.fixture
def state(tmp_path):
    state = StateDir(tmp_path)
    store(state.games, FIRST, SECOND, game(3, ["Ben", "Cy"]))
    for name, start in {"turn-001": FIRST, "turn-002": SECOND}.items():
        RecordingWriter(state.recordings / name, Calibration(), start)
    state.save_sheet(Rules(name="Oma's"))
    return state


def started(state):
    journal = Journal(state.games)
    journal.resume()
    return journal


def holding(state, name):
    files = (path for path in state.folder.rglob("*") if path.is_file())
    return [path.name for path in files if name.encode() in path.read_bytes()]


def games_of(state):
    players, _ = records(history for _, history in Archive(state.games).games())
    return {name: record.turns for name, record in players.items()}


def test_a_deleted_game_leaves_no_trace_and_the_others_stay(state):
    flip(state.games, b"CREATE TAB", 0x80)
    journal = started(state)
    plan = tidying.deleting_game(state, 1)
    assert (plan.games, plan.saved_turns, plan.spare_files) == (1, 1, 1)
    assert len(holding(state, "Granma")) >= 4
    assert not plan.carry_out(journal)
    assert (holding(state, "Granma"), Archive(state.games).check()) == ([], [])
    assert games_of(state) == {"Grandma": 1, "Cy": 2, "Ben": 2}
    assert [path.name for path in state.recordings.iterdir()] == ["turn-002"]


def test_deleting_the_game_on_the_table_clears_it_and_its_number_is_not_reused(state):
    journal = started(state)
    assert (tidying.deleting_game(state, 3).carry_out(journal), journal.current) == (True, None)
    journal.save(game(1))
    assert [summary.id for summary in Archive(state.games).summaries()] == [4, 2, 1]


def test_renaming_merges_two_records_and_follows_the_game_on_the_table(state):
    journal = started(state)
    journal.resume_game(1)
    plan = tidying.renaming_player(state, "granma", "Grandma")
    assert (plan.games, plan.merges) == (1, True)
    journal.save(Saved(FIRST.history.undo(78)))
    assert plan.carry_out(journal)
    assert journal.current.history.redo().state.winner == "Grandma"
    journal.save(Saved(journal.current.history.redo()))
    assert (journal.news, holding(state, "Granma"), games_of(state)["Grandma"]) == ("", [], 21)


@pytest.mark.parametrize(
    "changes", [[Joined("Dee")], [Left("Ann"), Joined("Dee")], [Joined("Dee"), Renamed("Dee", "E")]]
)
def test_two_who_sat_in_one_game_are_not_merged(tmp_path, changes):
    store(StateDir(tmp_path).games, Saved(game(2).history.then(*changes)))
    with pytest.raises(FarkleError, match="Ann and Dee both played in game 1"):
        tidying.renaming_player(StateDir(tmp_path), "Ann", "Dee")


def test_a_name_leaves_the_rivals_that_the_referee_was_weighing(tmp_path):
    state = StateDir(tmp_path)
    rivals = Rival(4, (Joined("Dee"),), 0, Memory()), Rival(4, (Reassigned("Ben"),), 1, Memory())
    journal = store(state.games, Saved(game(2).history, Memory(rivals=rivals)))
    for name, to in ("Ben", "Cy"), ("Dee", "Eli"):
        tidying.renaming_player(state, name, to).carry_out(journal)
        assert holding(state, name) == []
    assert journal.current.names == ["Ann", "Cy", "Eli"]


def test_a_name_that_was_mended_in_the_game_can_be_mended_everywhere(tmp_path):
    state = StateDir(tmp_path)
    journal = store(state.games, game(2), Saved(game(2).history.then(Renamed("Ann", "Anna"))))
    tidying.renaming_player(state, "Ann", "Anna").carry_out(journal)
    assert games_of(state) == {"Anna": 2, "Ben": 2}


@pytest.mark.parametrize(("name", "to"), [("Nobody", "Ann"), ("Ben", "\u200b"), ("Ben", "x" * 25)])
def test_a_rename_that_makes_no_sense_is_refused(state, name, to):
    with pytest.raises(FarkleError):
        tidying.renaming_player(state, name, to)


def test_forgetting_everything_keeps_only_the_calibration(state):
    state.save_calibration(Calibration(60.0))
    plan = tidying.forgetting_everything(state)
    assert (plan.games, plan.sheets, plan.saved_turns) == (3, 1, 2)
    assert plan.carry_out(started(state))
    assert [holding(state, name) for name in ("Gran", "Ben", "Oma")] == [[], [], []]
    assert (started(state).news, state.calibration()) == ("", Calibration(60.0))


def test_the_file_from_before_an_upgrade_is_forgotten_too(tmp_path):
    state = StateDir(tmp_path)
    version_1(state.games)
    tidying.forgetting_everything(state).carry_out(Journal(state.games))
    assert holding(state, "Ben") == []


def test_on_a_failing_disk_nothing_is_deleted(state):
    journal, plan = started(state), tidying.deleting_game(state, 1)
    with failing_disk(state.folder), pytest.raises(FarkleError, match="Not saving"):
        plan.carry_out(journal)
    assert (len(Archive(state.games).summaries()), len([*state.recordings.iterdir()])) == (3, 2)


def test_a_sheet_is_deleted_by_its_name(state):
    state.delete_sheet("OMA\u2019S")
    assert state.sheets() == {}
    with pytest.raises(FarkleError, match="no saved sheet"):
        state.delete_sheet("Oma's")


def test_a_game_given_up_in_its_first_round_is_not_in_the_records():
    assert records([game(1).history])[0] == {}
    assert list(records([game(2).history])[0]) == ["Ann", "Ben"]
