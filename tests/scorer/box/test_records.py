"""Tidying the records while one of their games is on the table."""

from scorer import Rules
from scorer.store import tidying
from tests.support.presses import Kiosk


def test_a_renamed_player_plays_on_under_the_new_name(tmp_path):
    table = Kiosk(tmp_path).throw("111234").bank().sweep().throw("111534")
    table.keeper.tidy(tidying.renaming_player(table.box.state, "Ben", "Benno"))
    assert table.wait(1).bank().state.scores == {"Ann": 1000, "Benno": 1050}


def test_a_deleted_game_leaves_the_table_and_does_not_come_back(tmp_path):
    table = Kiosk(tmp_path, rules=Rules.preset("zilch")).throw("111234").bank()
    table.keeper.tidy(tidying.forgetting_everything(table.box.state))
    assert table.wait(1).state.scores == {"Player 1": 0, "Player 2": 0}
    assert (table.state.rules, table.box.library.archive.summaries()) == (Rules.preset("zilch"), [])
