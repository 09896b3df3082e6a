from scorer.store.recording import Press
from tests.table import Table


def test_undo_previews_goes_back_to_the_first_throw_and_redoes():
    table = Table().throw("111534").lift("34").throw("15").bank()
    assert table.hold("bank").view.text == "Undo Ann's 1,200?"
    assert table.roll().scores == [1200, 0]
    for _ in range(3):
        table.hold("bank").bank()
    assert (table.referee.history.events, table.hold("bank").view.text) == ((), "Nothing to undo")
    for _ in range(3):
        table.menu("Redo")
    assert table.scores == [1200, 0]


def test_after_undo_the_dice_in_the_tray_are_spent():
    assert Table().throw("111534").press("undo").bank().roll().view.text == "Throw the dice"


def test_change_keep_by_menu_and_by_next():
    assert Table().throw("111534").menu("Change keep", "1 5").view.total == 150
    assert Table().throw("111534").press("next").view.total == 1000


def test_fixing_a_die_offers_the_runner_up_first_and_can_cancel_a_farkle():
    table = Table().throw("223466").menu("Fix a die", "A 6")
    assert table.view.items[0] == "1"
    assert (table.bank().view.title, table.view.total) == ("Ann", 100)


def test_a_whole_game_with_no_camera():
    table = Table(target=1000)
    table.kiosk.has_camera = False
    table.wait(0).roll().choose(1, 1, 1, 2, 3, 4).roll().roll().choose(2, 3, 5).bank()
    table.roll().choose(2, 2, 3, 4, 6, 6).roll()
    assert (table.view.title, table.scores) == ("Ann wins!", [1050, 0])
    assert (table.roll().roll().view.title, table.scores) == ("Ben", [0, 0])


def test_set_up_with_no_keyboard():
    table = Table().menu("New game", "Add a player", "Spell", "C", "Y", "Done")
    table.choose("Rules", "Sheet", "zilch", "Piggyback", "Done", "3. Cy", "Goes first", "Start")
    assert [player.name for player in table.state.players] == ["Cy", "Ann", "Ben"]
    assert (table.state.rules.name, table.state.rules.piggyback) == ("zilch", True)


def test_adjust_and_players():
    table = Table().menu("Adjust", "Ben", "+50", "+500", "Done").menu("Players", "Join", "Player 3")
    assert table.scores == [0, 550, 0]
    table.throw("111534").menu("Players", "Leave", "Ben")
    assert table.view.warning == "Players join or leave between turns"


def test_a_throw_closes_the_menu_and_counts():
    assert Table().hold("roll").throw("111534").view.total == 1050


def test_a_hold_shows_its_progress_and_a_stuck_button_changes_no_score():
    table = Table().throw("111534")
    table.send(Press(table.now, "bank", True))
    assert (table.wait(0.4).view.hold, table.view.bank) == (0.5, "Undo")
    assert table.wait(20).view.warning == "Bank button is stuck"
    table.roll().send(Press(table.now, "bank", False))
    assert (table.scores, table.view.total) == ([0, 0], 1050)
