import random
from contextlib import closing

from scorer import Rules
from scorer.box.library import Library
from scorer.box.scorekeeper import Scorekeeper
from scorer.core import events
from scorer.core.history import History
from scorer.core.rules import RULES, RuleKind
from scorer.formats.codec import Saved
from scorer.store.games.journal import Journal
from scorer.store.recordings.recording import Press
from scorer.store.state_dir import StateDir
from tests.support.table import Table
from vision.read.reading import Doubt


def names(table):
    return [player.name for player in table.state.players]


def test_undo_previews_goes_back_to_the_first_throw_and_redoes():
    table = Table().throw("111534").lift("34").throw("15").bank()
    assert table.hold("bank").view.text == "Ann banked 1,200. Take it back?"
    assert table.roll().scores == [1200, 0]
    for _ in range(3):
        table.hold("bank").bank()
    assert table.referee.history.events == ()
    assert table.hold("bank").view.warning == "Nothing to undo"
    for _ in range(3):
        table.menu("Correct", "Redo")
    assert table.scores == [1200, 0]


def test_after_undo_the_dice_in_the_tray_are_spent():
    table = Table().throw("111534").press("undo").bank().roll().bank()
    assert (table.scores, table.state.roll) == ([0, 0], ())


def test_change_keep_by_menu_and_by_next():
    assert Table().throw("111534").menu("Correct", "Change keep", "⚀⚄").view.total == 150
    assert Table().throw("111534").press("next").view.total == 1000


def test_any_die_can_be_fixed_and_that_can_cancel_a_farkle():
    table = Table().throw("223466").menu("Fix a die", "⚅ is wrong")
    assert table.view.items[0] == "1 ⚀"
    assert (table.bank().view.title, table.view.total) == ("Ann", 100)


def test_the_rows_stay_put_and_one_that_cannot_be_used_says_why():
    rows = ("Throw again", "Fix a die", "Correct", "Players", "New game", "More")
    won = Table(target=1000, final_round=False).throw("111234").bank()
    for table in (Table(), Table().throw("111234"), Table().throw("223466"), won):
        assert table.hold("roll").view.items == rows
    assert Table().menu("Fix a die").view.warning == "There is no roll to fix"
    assert won.choose("Correct", "Write down").view.warning == "The game is over: Ann won"


def test_the_menu_closes_by_itself_but_a_notice_waits():
    table = Table().menu("Players").wait(50).roll().wait(50)
    assert table.view.title == "Players"
    assert table.wait(15).view.title == "Ann"
    table.keeper.tell("Sorry", "A file is damaged")
    assert table.wait(0).wait(3600).view.title == "Sorry"


def test_holding_roll_runs_up_a_list_but_the_hold_that_opened_it_does_not():
    table = Table().press("roll", held=3)
    assert table.view.cursor == 0
    assert table.press("roll", held=2).view.cursor == 3


def test_a_past_turn_becomes_points_or_a_farkle():
    table = Table().throw("111234").bank().sweep().throw("223466").sweep()
    table.menu("Correct", "Correct a turn")
    assert table.view.items == ("Round 1, Ben: farkle", "Round 1, Ann: 1,000", "Cancel")
    assert table.choose("Round 1, Ben", "+500", "+100", "Done").scores == [1000, 600]
    assert table.menu("Correct", "Correct a turn", "Round 1, Ann", "A farkle").scores == [0, 600]
    assert table.hold("bank").bank().scores == [1000, 600]


def test_a_whole_game_with_no_camera():
    table = Table(target=1000)
    table.keeper.has_camera = False
    assert table.wait(0).view.roll == "Enter the dice"
    table.roll().choose(1, 1, 1, 2, 3, 4).roll().roll().choose("3 dice", 2, 3, 5).bank()
    table.roll().choose(2, 2, 3, 4, 6, 6)
    assert (table.view.title, table.scores) == ("Ann wins!", [1050, 0])
    assert (table.roll().roll().view.title, table.scores) == ("Ben", [0, 0])


def test_a_roll_entered_by_hand_answers_a_question_about_the_dice():
    table = Table().throw("122346", Doubt.COCKED).menu("Correct", "Enter a roll", 1, 2, 2, 3, 4, 5)
    assert (table.referee.question, table.state.roll) == (None, (1, 2, 2, 3, 4, 5))


def test_set_up_with_no_keyboard():
    table = Table().menu(
        "New game", "Players and", "Add a player", "Spell", "C", "Y", "Z", "Erase", "Done"
    )
    table.choose("Add a guest", "2. Ben", "Move", "After Guest")
    table.choose("Rules", "Sheet", "Zilch", "Piggyback", "Done", "Who starts", "Cy", "Start")
    assert names(table) == ["Cy", "Guest", "Ben", "Ann"]
    assert table.state.rules == Rules.preset("zilch", piggyback=True)
    assert table.state.rules.name == "house rules"


def test_every_choice_of_every_rule_can_be_set():
    for rule in RULES:
        for value in set(rule.choices) - {rule.default}:
            table = Table()
            table.keeper.outputs.clear()
            table.menu("New game", "Players and", "Rules")
            way = ["Points for dice"] if rule.dice else []
            way.append(f"{rule.label}:")
            if rule.kind is not RuleKind.SWITCH:
                way.append(rule.shown(value))
            table.choose(*way)
            assert table.view.items[table.view.cursor] == f"{rule.label}: {rule.shown(value)}"


def test_an_unusual_number_can_be_dialled():
    table = Table().menu("More", "Change the target", "Another", "-1,000", "-1,000", "-500", "Done")
    assert table.state.rules.target == 7500


def test_rules_that_make_no_sense_together_are_refused_by_their_labels():
    table = Table().menu("New game", "Players and", "Rules", "Rounds", "10", "Exact finish")
    assert table.view.warning.startswith('"Exact finish" needs a target')
    assert table.choose("Done", "Start").state.rules == Rules(rounds=10)


def test_saved_sheets_are_offered_even_under_the_name_of_a_preset():
    table = Table()
    table.keeper.sheets = lambda: [Rules(name="Gran's", entry=350), Rules(name="zilch", entry=50)]
    table.menu("New game", "Players and", "Rules", "Sheet")
    assert table.view.items[:3] == ("Gran's", "zilch (yours)", "Standard")
    rules = table.choose("Gran's", "Done", "Start").state.rules
    assert (rules.name, rules.entry) == ("Gran's", 350)


def test_cancel_and_holding_bank_go_back_one_step_to_where_the_cursor_was():
    table = Table().menu("Players", "Move a player", "Ben")
    assert (table.view.title, table.view.hint) == ("Which seat?", "Hold Roll: up. Hold Bank: back")
    assert (table.choose("Cancel").view.title, table.view.cursor) == ("Move whom?", 1)
    view = table.hold("bank").view
    assert view.items[view.cursor] == "Move a player"
    assert table.hold("bank").view.hint == "Hold Roll: up. Hold Bank: close"
    assert table.hold("bank").view.title == "Ann"


def test_holding_bank_on_closes_every_page_but_not_the_undo_that_it_opened():
    table = Table().throw("111234").menu("Fix a die", "⚁").press("bank", held=3)
    assert table.view.total == 1000
    assert table.press("bank", held=3).view.title == "Undo"


def test_going_back_takes_off_one_die():
    table = Table().menu("Correct", "Enter a roll", 1, 1, 4).hold("bank")
    assert (table.view.title, table.view.dice) == ("Die 3 of 6", (1, 1))


def test_a_new_game_half_set_up_outlasts_cancel_and_a_stray_throw():
    table = (
        Table().menu("New game", "Players and", "Add a guest", "Rules", "Piggyback").hold("bank")
    )
    assert {"3. Guest", "Rules: House rules"} <= set(table.view.items)
    table.choose("Cancel").throw("111234").menu("New game", "Players and", "Start").bank()
    assert (names(table), table.state.rules.piggyback) == (["Ann", "Ben", "Guest"], True)


def test_new_game_over_an_unfinished_one_asks_first():
    table = Table().throw("111234").bank().menu("New game", "Same")
    assert (table.view.title, table.scores) == ("New game?", [1000, 0])
    assert (table.roll().view.title, table.scores) == ("New game", [1000, 0])
    assert table.bank().bank().scores == [0, 0]


def test_any_unfinished_game_can_be_resumed(tmp_path):
    state = StateDir(tmp_path)
    with closing(Journal(state.games)) as journal:
        start = Saved(History.begin(["Ann", "Ben"], Rules()))
        table = Table(keeper=Scorekeeper(start, journal=journal, library=Library(state, None, ())))
        assert table.menu("More", "Resume a game").view.warning == "No other game is unfinished"
        for faces in ("111234", "123456"):
            table.throw(faces).bank().sweep().menu("New game", "Same").bank()
        table.menu("More", "Resume a game").roll().bank()
        assert table.view.text == "Ann 1,000, Ben 0"
        assert (table.bank().view.title, table.scores) == ("Ben", [1000, 0])
        assert table.menu("More", "Resume a game").bank().bank().scores == [1500, 0]


def test_adjust_rename_remove_and_reassign():
    table = (
        Table()
        .menu("Correct", "Adjust", "Ben", "+50", "+500", "Done")
        .menu("Players", "Add a guest")
    )
    table.menu("Players", "Rename", "Guest", "Spell", "J", "Done").menu("Players", "Remove", "Ann")
    assert (names(table), table.scores) == (["Ben", "J"], [550, 0])
    assert table.throw("111534").menu("Players", "Reassign", "J").bank().scores == [550, 1050]
    table.sweep().throw("111534").menu("Players", "Add a player")
    assert table.view.warning == "Players join or leave between turns"


def test_a_page_closes_when_the_dice_or_a_phone_change_the_game():
    assert Table().hold("roll").throw("111534").view.total == 1050
    assert Table().hold("roll").throw("111534", Doubt.COCKED).wait(5).view.bank != "Select"
    assert Table().hold("roll").play(events.Left("Ann")).view.title == "Ben"
    assert Table().throw("111534").hold("roll").slide("1").sweep().view.title == "Menu"


def test_a_double_press_on_the_last_page_does_not_reach_the_game():
    table = Table().throw("111534").menu("Correct", "Change keep").press("bank", pause=0.1).bank()
    assert table.scores == [0, 0]


def test_a_hold_shows_its_progress_and_a_stuck_button_changes_no_score():
    table = Table().throw("111534")
    table.send(Press(table.now, "bank", True))
    assert (table.wait(0.4).view.hold, table.view.bank) == (0.5, "Undo")
    assert table.wait(20).view.warning == "Bank button is stuck"
    table.roll().send(Press(table.now, "bank", False))
    assert (table.scores, table.view.total) == ([0, 0], 1050)


def test_no_run_of_presses_breaks_the_menu_and_every_page_says_how_to_go_back():
    chance, titles = random.Random(3), set()
    for _ in range(12):
        table = Table(["Ann", "Ben", "Cy"], target=2000)
        table.keeper.outputs.clear()
        for _ in range(200):
            step = chance.random()
            if step < 0.06:
                count = chance.choice(table.state.counts)
                table.sweep().throw("".join(chance.choices("123456", k=count)))
            elif step < 0.25:
                table.hold("roll" if step < 0.21 else "bank")
            else:
                table.press(chance.choice(["roll", "roll", "roll", "bank", "bank", "next"]))
            if table.keeper.console.page:
                titles.add(table.view.title)
                assert "Hold Bank" in table.view.hint
    assert len(titles) > 30
