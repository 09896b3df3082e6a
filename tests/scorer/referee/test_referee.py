"""Play at the table, as plain deeds. test_handling.py does the like on recorded episodes."""

import random

import pytest

from scorer import FarkleError
from scorer.core import events
from scorer.referee.verdicts import Topic
from tests.support.table import Table
from vision.infer import reports
from vision.infer.reports import Stir
from vision.read.reading import Doubt


def topic(table):
    return table.referee.question and table.referee.question.topic


# Keeping.


@pytest.mark.parametrize(
    "choose",
    [
        lambda t: t.slide("5"),
        lambda t: t.slide("5", strip=True),
        lambda t: t.lift("5"),
        lambda t: t.lift("12344"),
    ],
)
def test_the_selection_follows_the_dice_and_roll_may_be_forgotten(choose):
    table = choose(Table().throw("152344"))
    assert table.view.total == 50
    table.lift([d.die.face for d in table.dice if d.die.face != 5]).throw("12346")
    assert (table.view.total, table.view.receipt, table.asked) == (150, "Kept ⚄: +50", 0)


def test_an_illegal_choice_is_named_and_cannot_be_locked():
    table = Table().throw("152344").slide("13").roll()
    assert (table.phase, table.view.text) == ("choose", "⚂ doesn't score")


def test_a_set_slid_aside_one_at_a_time_draws_no_complaint():
    table = Table().throw("222134")
    assert [table.slide("2").view.text for _ in range(3)] == ["", "", ""]
    assert table.view.total == 200


def test_an_unseen_keeper_is_assumed_to_be_the_higher():
    table = Table().throw("152344").sweep().throw("12346")
    assert (table.view.text, table.calls[-2]) == (
        "I took it you kept ⚀: +100",
        "I took it you kept 1",
    )


def test_a_die_that_was_brushed_against_does_not_pass_for_the_keep():
    table = Table().throw("152344").slide("5").lift("1").sweep().throw("12346")
    assert table.view.text == "I took it you kept ⚀: +100"


def test_a_die_that_is_turned_back_after_a_bump_is_not_set_aside():
    table = Table().throw("152344").knock("5", "6").turn("6", "5")
    assert table.view.total == 150
    assert table.lift("1").sweep().throw("12346").view.receipt == "Kept ⚀: +100"


@pytest.mark.parametrize("order", ["51", "15"])
def test_a_die_that_was_set_beside_the_tray_may_be_taken_back(order):
    table = Table().throw("134566").lift(order[0]).lift(order[1]).sweep().throw("11556")
    assert (table.view.total, table.view.text) == (400, "I took it you kept ⚀: +100")


def test_a_late_die_that_makes_six_may_be_the_next_players():
    table = Table().throw("111266").sweep().throw("11345").wait(3).throw("2").wait(2)
    assert topic(table) == Topic.ONE_THROW
    assert table.roll().bank().scores == [1000, 0]


def test_fewer_dice_than_seemed_to_fly_are_asked_about_unless_the_keep_was_seen():
    def short(table):
        return table.sweep().throw("3346", sure=False).wait(2)

    assert topic(short(Table().throw("152334"))) == Topic.THROWN
    assert short(Table().throw("152334").lift("15")).phase == "farkle"


def test_when_either_half_could_be_the_keep_the_first_lifted_or_the_one_left_lying_is():
    def halves():
        return Table().throw("444523").lift("23").throw("15").lift("1")

    assert halves().lift("5").throw("1").view.receipt == "Kept ⚀: +100"
    assert halves().roll().throw("1").view.receipt == "Kept ⚄: +50"


def test_the_dice_overrule_roll():
    table = Table().throw("111534").roll().lift("534").throw("123")
    assert (table.view.total, table.asked) == (1100, 0)
    assert Table().throw("111534").roll().sweep().throw("1234").view.total == 300


def test_a_keep_chosen_by_button_is_overruled_only_after_a_question():
    def chosen():
        table = Table().throw("152344")
        table.referee.choose(table.state.find_keep((5,)))
        return table

    assert chosen().sweep().throw("12346").view.total == 150
    table = chosen().lift("2344").throw("1236").wait(2)
    assert (table.view.text, table.roll().view.total) == ("Did you keep ⚀⚄ and throw 4 dice?", 250)


def test_a_die_thrown_into_the_strip_is_part_of_its_throw():
    table = Table().throw("152344", strip=True).slide("1", strip=True)
    assert (table.view.total, table.asked) == (100, 0)


@pytest.mark.parametrize(
    "handle",
    [
        lambda t: t.slide("234"),
        lambda t: t.lift("234").put("234"),
        lambda t: t.turn("3", "6").turn("4", "2"),
    ],
)
def test_dice_that_a_hand_moves_are_no_throw_whatever_was_pressed(handle):
    table = handle(Table().throw("111234").slide("111").roll()).wait(3).bank()
    assert (table.scores, table.asked) == ([1000, 0], 0)


# Banking.


def test_bank_takes_the_best_keep_wherever_the_dice_are():
    assert Table().throw("111534").slide("1").roll().sweep().bank().scores == [1050, 0]


def test_a_refused_bank_says_why():
    assert Table().throw("152344").bank().view.text == "You need 500 to bank"
    table = Table(must_roll_hot_dice=True).throw("123456").bank()
    assert (table.view.text, table.view.bank) == ("Hot dice must be rolled", "Must roll")
    assert (table.sweep().throw("122346").view.total, table.asked) == (1600, 0)


def test_a_roll_counts_once():
    table = Table().throw("111534").press("bank", pause=0.1).bank()
    table.slide("111534").roll().sweep().put("111534").roll()
    assert (table.scores, table.view.total, table.view.text) == ([1050, 0], None, "Throw the dice")


def test_a_forgotten_bank_credits_the_last_player_and_a_double_press_does_no_more():
    table = Table().throw("111534").sweep().throw("666234").wait(3600)
    assert (topic(table), table.scores) == (Topic.TURN_OVER, [0, 0])
    table.press("bank", pause=0.1).bank()
    assert (table.scores, table.view.title, table.view.total) == ([1050, 0], "Ben", 600)


def test_a_forgotten_bank_below_the_entry_credits_nothing():
    table = Table().throw("152344").sweep().throw("666234").bank()
    assert (table.scores, table.view.title) == ([0, 0], "Ben")


def test_hot_dice_are_asked_about_unless_roll_was_pressed():
    assert Table().throw("123456").roll().lift("234").sweep().throw("666234").view.total == 2100
    table = Table().throw("123456").sweep().throw("666234")
    assert (table.view.roll, table.roll().view.total) == ("No, hot dice", 2100)


def test_bank_never_goes_over_an_unseen_roll():
    table = Table().throw("111534").lift("34").send(Stir.TUMBLING).bank().throw("23")
    assert topic(table) == Topic.BANK_ANYWAY
    assert (table.roll().phase, table.scores) == ("farkle", [0, 0])


def reported_late(table, faces):
    return table.settle(reports.Thrown(table.new(faces), ago=2)).wait(0.6)


def test_bank_over_a_first_throw_that_is_reported_late_is_asked_about():
    table = reported_late(Table().bank(), "111234")
    assert (topic(table), table.bank().scores) == (Topic.BANK, [1000, 0])


def test_a_bank_is_taken_back_if_a_throw_turns_out_to_have_landed_before_it():
    table = reported_late(Table().throw("111234").lift("234").bank(), "346")
    assert (topic(table), table.scores) == (Topic.BANK_ANYWAY, [0, 0])
    assert (table.roll().phase, table.scores) == ("farkle", [0, 0])


def test_all_the_dice_entered_in_mid_turn_may_be_the_next_players():
    table = Table().throw("666234")
    table.referee.enter((1, 1, 2, 3, 4, 6))
    assert (table.wait(1).view.text, table.bank().scores) == ("Is this Ben's throw?", [600, 0])
    assert table.view.total == 200


def test_bank_can_be_insisted_on_when_the_movement_never_stops():
    assert Table().throw("111534").send(Stir.TUMBLING).bank().wait(9).bank().scores == [1050, 0]


# What counts as a throw.


def test_the_same_faces_count_again_if_they_were_seen_in_flight():
    assert Table().throw("111534").lift("34").throw("34").phase == "farkle"


def test_placed_dice_need_roll_and_may_be_picked_up_again():
    table = Table().put("111534").wait(9)
    assert (table.view.text, table.view.roll) == ("If you threw these, press Roll", "Count them")
    assert table.roll().view.total == 1050
    table = Table().put("111534").restart().sweep().throw("666234")
    assert (table.view.total, table.asked) == (600, 0)


def test_dice_put_ready_before_bank_count_for_the_next_player_on_roll():
    table = Table().throw("111534").sweep().put("666234").bank().roll()
    assert (table.scores, table.view.total, table.asked) == ([1050, 0], 600, 0)


def test_uncovered_dice_count_once_roll_is_pressed_before_or_after():
    assert Table().uncover("111234").roll().view.total == 1000
    assert Table().roll().uncover("111234").view.total == 1000
    assert Table().throw("111234").roll().lift("234").uncover("155").view.total == 1200


@pytest.mark.parametrize("lose", [Table.sweep, Table.restart])
def test_a_throw_that_waits_for_roll_is_never_dropped(lose):
    table = lose(Table().uncover("223466"))
    assert topic(table) == Topic.THROWN
    assert table.roll().state.player.name == "Ben"


def test_a_die_that_is_bumped_over_keeps_its_face():
    assert Table().throw("152344").knock("2", "1").wait(2).view.dice == (1, 2, 3, 4, 4, 5)


def test_a_keeper_knocked_over_by_a_throw_keeps_its_face():
    table = Table().throw("152344").lift("52344")
    (keeper,) = table.dice
    knocked = reports.Tracked(keeper.id, table.new("4")[0].die)
    table.dice = [knocked]
    table.send(Stir.TUMBLING, reports.Struck((knocked,))).throw("12366").wait(2)
    assert (table.view.total, table.asked) == (200, 0)


def test_a_missed_throw():
    assert Table().miss("111234").roll().view.total == 1000
    assert Table().miss().roll().state.player.name == "Ben"
    assert Table().miss().bank().roll().view.text == "Throw 6 dice"
    assert Table().miss().bank().bank().view.title == "Die 1 of 6"


# The dice add up.


def test_a_die_that_follows_at_once_joins_its_throw():
    table = Table().throw("152344").sweep().throw("2346")
    assert table.phase == "farkle"
    assert (table.throw("1").view.title, table.view.total, table.asked) == ("Ann", 200, 0)


def test_dice_dropped_singly_make_one_throw():
    table = Table()
    for face in "111234":
        table.throw(face).wait(2)
    assert (table.calls[-1], table.asked) == ("1,000", 0)


def test_a_later_die_is_asked_about_if_it_would_change_the_score():
    def later(face):
        return Table().throw("111534").sweep().throw("23").wait(30).throw(face).wait(2)

    assert (later("4").view.title, later("4").asked) == ("Ben", 0)
    assert later("5").bank().state.player.name == "Ben"
    assert later("5").roll().view.total == 1050


def test_keepers_tossed_back_after_a_farkle_are_no_throw():
    table = Table().throw("111534").sweep().throw("23").wait(4).throw("1356").wait(2)
    assert (table.sweep().throw("666234").view.title, table.asked) == ("Ben", 0)


def test_a_count_that_disagrees_with_the_keepers_seen_is_asked_about_until_the_die_comes():
    table = Table().throw("152344").slide("1").lift("52344").throw("2346").wait(2)
    assert table.view.text == "Did you keep ⚀⚄ and throw 4 dice?"
    assert (table.throw("5").phase, table.view.total) == ("choose", 150)


def test_a_wrong_keep_in_view_is_named():
    table = Table().throw("152344").lift("15244").throw("12346").wait(2)
    assert table.view.text == "⚂ doesn't score. Did you keep ⚀ and throw 5 dice?"
    table = Table(dice=5).throw("11534").slide("13").lift("154").throw("1").wait(2)
    assert table.view.text == "⚂ doesn't score"


@pytest.mark.parametrize(
    "mend", [lambda t: t.lift("33").throw("56"), lambda t: t.lift("34633").throw("34566")]
)
def test_after_a_wrong_keep_the_right_number_may_be_thrown(mend):
    table = Table().throw("123346").slide("133", strip=True).lift("246").throw("346")
    assert (table.view.text, table.referee.selection.next) == ("⚂⚂ don't score", 5)
    table.dice.reverse()  # so that the 3s picked up first are those in the strip
    assert (mend(table).view.total, table.asked) == (150, 0)


def test_a_miscounted_throw_is_never_dropped():
    table = Table().throw("22346").sweep().throw("111234")
    assert table.view.text == "I see 5 dice, not 6. What now?"
    table.bank().choose(*"223466")
    assert (table.view.title, table.view.total) == ("Ben", 1000)


def test_a_die_or_two_tossed_to_the_next_player_are_forgotten():
    table = Table().throw("25").wait(9).sweep().throw("111234")
    assert (table.calls, table.asked) == (["1,000"], 0)


# Dice in doubt.


def test_a_die_in_doubt_is_accepted_thrown_again_or_seen_better():
    def cocked():
        return Table().throw("223461", Doubt.COCKED).wait(2)

    assert (cocked().view.text, cocked().view.marked) == (
        "A die is leaning. Throw it again, or:",
        (0,),
    )
    assert cocked().roll().view.total == 100
    assert cocked().lift("1").throw("2").view.total == 200
    assert cocked().turn("1", "5", reports.Reread).view.total == 50


def test_a_doubtful_thing_that_cannot_be_a_die_is_left_out():
    table = Table().throw("1112345", Doubt.UNCLEAR)
    assert (table.view.total, table.asked) == (1000, 0)


def test_a_logo_is_asked_about_once():
    table = Table().throw("223461", Doubt.SYMBOL)
    assert table.view.text == "One die shows a logo. Which number is it?"
    table.bank().sweep().throw("662341", Doubt.SYMBOL)
    assert (table.view.total, table.asked, table.referee.symbol_face) == (600, 1, 6)


def test_the_least_certain_die_is_the_first_suspect():
    table = Table().throw("123346", Doubt.UNCLEAR).wait(2).roll()
    assert table.referee.suspects()[0] == (6, 1)


# Darkness and restarts.


def test_dice_thrown_in_the_dark_are_asked_about():
    table = Table().throw("111534").bank().in_the_dark("111534", "115666").wait(2)
    assert (table.view.text, table.view.dice) == (
        "Did you just throw these dice?",
        (1, 1, 5, 6, 6, 6),
    )
    assert (table.roll().view.title, table.view.total) == ("Ben", 850)


def test_dice_in_the_air_as_the_light_goes_are_asked_about():
    assert topic(Table().send(Stir.TUMBLING, reports.Blind(reports.Blindness.DARK))) == Topic.MISSED
    table = Table().send(Stir.TUMBLING).in_the_dark("", "111234").wait(2)
    assert (topic(table), table.roll().view.total, table.phase) == (Topic.THROWN, 1000, "choose")


def test_a_restart_changes_and_repeats_nothing():
    table = Table().throw("152344").slide("5").roll()
    calls = table.calls
    assert (table.restart().phase, table.view.total, table.calls) == ("armed", 50, calls)
    assert table.lift("12344").throw("12346").view.total == 150


def test_dice_thrown_for_set_up_are_overlooked():
    table = Table().throw("152344").slide("5")
    table.referee.overlook()
    assert (table.in_the_dark("152344", "111666").wait(2).view.total, table.asked) == (50, 0)
    assert (table.sweep().throw("12346").view.total, table.asked) == (150, 0)


def test_a_throw_made_during_a_restart_is_asked_about():
    table = Table().throw("111234").slide("111").restart("234", "156").wait(2)
    assert topic(table) == Topic.UNSEEN
    table.bank().wait(2)
    assert (table.view.dice, table.roll().view.total) == ((1, 5, 6), 1150)


def test_throws_behind_a_question_outlast_a_restart():
    table = Table().throw("666234").sweep().throw("111234").slide("111").lift("234")
    table.throw("236").sweep().restart().bank()
    assert (table.scores, table.state.player.name) == ([600, 0], "Ann")


# Changes to the game.


@pytest.mark.parametrize(
    "change",
    [events.Renamed("Ben", "Bo"), events.Adjusted("Ben", 50), events.Retargeted(5000)],
)
def test_a_change_that_does_not_touch_the_dice_leaves_the_question_alone(change):
    table = Table().throw("111234").slide("111").roll().lift("234").throw("236", Doubt.COCKED)
    question = table.wait(2).referee.question
    assert table.play(change).referee.question == question
    table.referee.undo()
    assert (table.wait(0).referee.question, table.asked) == (question, 1)
    assert table.roll().phase == "farkle"


def test_a_fixed_die_is_kept_as_fixed_and_can_be_undone():
    table = Table().throw("112356").play(events.DieFixed(6, 1))
    assert table.lift("23").throw("15").view.total == 1200
    table = Table().throw("223346").play(events.DieFixed(6, 1))
    table.referee.undo()
    assert (table.wait(0).phase, table.view.dice) == ("farkle", (2, 2, 3, 3, 4, 6))


def test_a_correction_says_what_becomes_of_the_roll_on_the_table():
    table = Table(target=2000, final_round=False).throw("111234").bank().sweep().throw("666234")
    table.play(events.Corrected(0, 2500))
    assert table.calls[-2:] == [
        "Ann now has 2,500. The roll on the table does not count",
        "Ann wins with 2,500",
    ]
    assert (
        table.view.receipt
        == "Ann's round 1 was changed to 2,500. The roll on the table does not count"
    )


def test_piggyback():
    def both_on_board(last):
        return Table(piggyback=True).throw("111234").bank().sweep().throw(last).bank().sweep()

    assert both_on_board("666234").throw("123").view.total == 700
    assert both_on_board("666234").throw("123346").view.total == 100
    assert both_on_board("123456").throw("123346").roll().view.total == 1600


# What the display says.


def test_the_last_round_is_shown_until_it_ends():
    table = Table(target=1000).throw("111534").bank()
    assert (table.view.headline, table.view.receipt) == (
        "Last round: beat 1,050",
        "Ann banks 1,050",
    )
    assert table.sweep().throw("152344").roll().view.headline == "Last round: beat 1,050"


def test_hot_dice_and_a_piggyback_are_not_hidden_by_a_receipt():
    table = Table(piggyback=True).throw("111234").lift("234").throw("155")
    assert (table.view.headline, table.view.receipt) == ("Hot dice!", "Kept ⚀⚀⚀: +1,000")
    table.bank().sweep().throw("666234").bank()
    assert (table.view.headline, table.view.text) == (
        "Piggyback on offer",
        "Throw 3 dice for 600, or all",
    )


def test_a_game_that_ends_on_a_farkle_shows_the_winner():
    table = Table(target=1000).throw("111534").bank().sweep().throw("552346").lift("2346")
    view = table.throw("2346").view
    assert (view.title, view.text, view.receipt) == ("Ann wins!", "Ben farkled", "")


def test_a_name_is_never_taken_for_a_notice():
    table = Table(["See Wei", "Ben"]).throw("111534").bank().sweep()
    assert (table.view.receipt, table.view.roll) == ("See Wei banks 1,050", "Roll")


def test_faults_have_their_own_messages():
    table = Table()
    assert table.send(reports.Blind(reports.Blindness.DARK)).view.warning == "Too dark"
    assert table.send(reports.Found(()), Stir.SHIFTED).view.warning == "The tray moved"


def test_the_calls_of_a_whole_game():
    table = Table(target=2000).throw("152344").bank().lift("2344").throw("2346").sweep()
    table.throw("123456").sweep().throw("111234").roll().bank().sweep()
    table.play(events.Corrected(1, 1500)).play(events.Renamed("Ann", "Anna"))
    table.throw("666234").play(events.DieFixed(4, 5)).bank().restart().sweep()
    table.throw("555234").bank().referee.undo()
    table.wait(0).bank().sweep().throw("223346")
    assert table.calls == [
        *["150", "You need 500 to bank", "Farkle", "Ben is next"],
        *["1,500", "Hot dice"],
        "Is this Ann's throw? Roll button: No, hot dice. Bank button: Yes, bank 1,500",
        *["1,000, making 2,500", "Ben banks 2,500", "Last round. Beat 2,500", "Ann is next"],
        *["Ben now has 1,500", "Ann was renamed Anna"],
        *["600", "4 was changed to 5", "650", "Anna banks 650", "Ben is next"],
        *["500", "Ben banks 500, making 2,000", "Last round. Beat 2,000", "Anna is next"],
        *["Ben now has 1,500", "Ben is next"],
        *["Ben banks 500, making 2,000", "Last round. Beat 2,000", "Anna is next"],
        *["Farkle", "Ben wins with 2,000"],
    ]


@pytest.mark.parametrize("seed", range(12))
def test_no_sequence_of_reports_and_presses_breaks_the_table(seed):
    rng = random.Random(seed)
    house = rng.choice([{}, {"exact_finish": True}, {"must_roll_hot_dice": True}])
    table = Table(target=2500, piggyback=True, entry=seed % 2 * 500, **house)
    table.keeper.outputs.clear()

    def some():
        return [tracked.die.face for tracked in table.dice if rng.random() < 0.5]

    def faces():
        return rng.choices("1123455", k=rng.choice([*table.state.counts, rng.randint(1, 7)]))

    def doubt():
        return rng.choice([None, None, None, Doubt.CUT, Doubt.SYMBOL])

    def turn():
        how = rng.choice([reports.Moved, reports.Struck, reports.Reread])
        return table.dice and table.turn([rng.choice(table.dice).die.face], rng.randint(1, 6), how)

    def change():
        fix, correction = events.DieFixed(*rng.sample(range(1, 7), 2)), events.Corrected(0, 3000)
        others = [events.Reassigned("Ben"), events.Adjusted("Ann", 500), events.Joined("Cy")]
        others += [events.Rethrown(), events.Skipped(), events.Written(600)]
        table.referee.play(rng.choice([fix, fix, correction, *others]))

    moves = [
        *[lambda: table.lift(some()).throw(faces(), doubt(), rng.random() < 0.9)] * 3,
        *[lambda: table.sweep().throw(faces(), doubt())] * 3,
        *[table.roll, table.bank] * 6,
        lambda: table.throw(rng.choice("15")),
        lambda: table.put(faces()),
        lambda: table.lift(some()).uncover(faces()),
        lambda: table.slide(some(), rng.random() < 0.3),
        lambda: table.miss(rng.choice(["", faces()])),
        lambda: rng.choice([table.restart, table.in_the_dark])(some(), rng.choice(["", faces()])),
        lambda: table.send(rng.choice(list(Stir))),
        lambda: table.hold(rng.choice(["roll", "bank"])),
        lambda: table.press(rng.choice(["next", "undo"])),
        lambda: table.wait(rng.choice([6, 20])),
        *[lambda: table.sit(rng.choice([None, 0, 30, 180]))] * 3,
        lambda: table.referee.answer(rng.randrange(4)),
        lambda: table.referee.take_back(),
        lambda: table.referee.enter(tuple(map(int, faces()))),
        lambda: table.referee.undo(),
        lambda: table.referee.redo(),
        turn,
        change,
    ]
    for _ in range(400):
        try:
            rng.choice(moves)()
        except FarkleError as refused:
            assert "_" not in str(refused)
        assert (table.phase in ("wait", "ask")) == bool(table.referee.position.question)
        assert table.phase != "choose" or table.state.roll
        assert table.phase not in ("ready", "farkle", "won") or not table.state.roll
        assert table.view.title
        if len(table.dice) > 12:
            table.sweep()
