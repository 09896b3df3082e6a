"""The table of docs/referee.md, and cases A to J of docs/playing.md."""

import random
from unittest import mock

import pytest

from scorer.box import panel
from scorer.table.findings import Row
from scorer.table.referee import TABLE
from scorer.table.situation import Phase
from tests.table import Table
from vision.events import Rest, Stir
from vision.reading import Doubt


def at(phase):
    """A table in this phase, whose latched roll lies in the tray."""
    table = Table(entry=0, target=1500, final_round=False)
    if phase in (Phase.CHOOSE, Phase.ARMED):
        table.throw("152344")
        return table.roll() if phase == Phase.ARMED else table
    if phase == Phase.FARKLE:
        return table.throw("152344").lift("2344").throw("2346")
    if phase == Phase.ASK:
        return table.throw("152344").sweep().throw("122346")
    return table.throw("123456").bank() if phase == Phase.WON else table.throw("152344").bank()


def next_throw(table, faces, how=Table.throw, **options):
    """The dice that would follow in this phase: the four not kept, or all six."""
    mid_turn = table.phase in ("choose", "armed")
    table.lift("2344") if mid_turn else table.sweep()
    return how(table, faces[:4] if mid_turn else faces, **options)


EVENTS = {
    Row.THROW: lambda t: next_throw(t, "166233"),
    Row.ALL_DICE: lambda t: t.sweep().throw("166233"),
    Row.PLACED: lambda t: next_throw(t, "166633", Table.put).wait(2),
    Row.OTHER_COUNT: lambda t: t.sweep().throw("16"),
    Row.REARRANGED: lambda t: t.slide("1"),
    Row.ADDED: lambda t: t.throw("5"),
    Row.KNOCKED: lambda t: t.knock("3", "5"),
    Row.AMBIGUOUS: lambda t: t.sweep().throw("16623").wait(2),
    Row.UNSURE: lambda t: next_throw(t, "166233", doubt=Doubt.COCKED),
    Row.MISSED: lambda t: t.rest(missed=True),
    Row.ROLL: Table.roll,
    Row.BANK: Table.bank,
    Row.STIR: lambda t: t.send(Stir.HAND).send(Stir.DARK).wait(60),
    Row.POWER: lambda t: t.rest(
        *(t.new(s.die.face, False) for s in t.take([s.die.face for s in t.dice])), anew=True
    ),
}
# The phase that follows; * where the game gained or lost an event.
EXPECTED = """
            READY   CHOOSE  ARMED   FARKLE  ASK     WON
THROW       choose* choose* choose* choose* ask     won
ALL_DICE    choose* ask     ask     choose* ask     won
PLACED      ready   ask     choose* ready   ask     won
OTHER_COUNT ready   choose  armed   ready   ask     won
REARRANGED  ready   choose  choose  farkle  ask     won
ADDED       ready   choose  armed   choose* choose  won
KNOCKED     ready   choose  armed   farkle  ask     won
AMBIGUOUS   ready   choose* ask     ready   ask     won
UNSURE      ask     ask     ask     ask     ask     won
MISSED      ask     ask     ask     ask     ask     won
ROLL        ready   armed*  armed   ready   choose  won
BANK        ready   ready*  ready*  ready   choose* won
STIR        ready   choose  armed   farkle  ask     won
POWER       ready   choose  armed   farkle  ask     won
"""
HEAD, *BODY = (line.split() for line in EXPECTED.strip().splitlines())
CELLS = {
    (Row[row], Phase[p]): cell for row, *cells in BODY for p, cell in zip(HEAD, cells, strict=True)
}


@pytest.mark.parametrize("phase", Phase)
@pytest.mark.parametrize("row", Row, ids=lambda row: row.name)
def test_every_cell(row, phase):
    assert callable(TABLE[row][phase])
    table = at(phase)
    assert table.phase == phase
    before = table.referee.history.events
    EVENTS[row](table).wait(2)
    assert table.phase + "*" * (table.referee.history.events != before) == CELLS[row, phase]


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
    table.lift([s.die.face for s in table.dice if s.die.face != 5]).throw("12346")
    assert (table.view.total, table.view.text, table.referee.asked) == (150, "Kept 5: +50", 0)


def test_an_illegal_choice_is_named_and_cannot_be_locked():
    table = Table().throw("152344").slide("13").roll()
    assert (table.phase, table.view.text) == ("choose", "3 doesn't score")


def test_bank_takes_the_best_keep_wherever_the_dice_are():
    assert Table().throw("111534").slide("1").roll().sweep().bank().scores == [1050, 0]


def test_bank_is_refused_below_the_entry():
    assert Table().throw("152344").bank().view.text == "Need 500 to bank"


def test_a_roll_counts_once():
    table = Table().throw("111534").press("bank", pause=0.1).bank().slide("111534").roll()
    assert (table.scores, table.phase, table.view.text) == ([1050, 0], "ready", "Throw the dice")


def test_a_forgotten_bank_credits_the_last_player_and_a_double_press_does_no_more():
    table = Table().throw("111534").sweep().throw("666234").wait(3600)
    assert (table.phase, table.scores) == ("ask", [0, 0])
    table.press("bank", pause=0.1).bank()
    assert (table.scores, table.view.title, table.view.total) == ([1050, 0], "Ben", 600)


def test_a_forgotten_bank_below_the_entry_credits_nothing():
    table = Table().throw("152344").sweep().throw("666234").bank()
    assert (table.scores, table.view.title) == ([0, 0], "Ben")


def test_a_hot_dice_are_asked_about_unless_roll_was_pressed():
    assert Table().throw("123456").roll().sweep().throw("666234").view.total == 2100
    table = Table().throw("123456").sweep().throw("666234")
    assert (table.view.roll, table.roll().view.total) == ("Hot dice", 2100)


def test_b_an_unseen_keeper_is_assumed_to_be_the_higher():
    assert Table().throw("152344").sweep().throw("12346").view.text == "Assumed 1: +100"


def test_b_when_either_half_could_be_the_keep_the_one_left_lying_decides():
    def halves():
        return Table().throw("444523").lift("23").throw("15").lift("1").roll()

    assert halves().lift("5").throw("1").view.text == "Kept 1: +100"
    assert halves().throw("1").view.text == "Kept 5: +50"


def test_c_the_same_faces_again():
    assert Table().throw("111534").lift("34").throw("34").phase == "farkle"
    table = Table().throw("111534").slide("34").wait(2)
    assert (table.view.text, table.bank().phase) == ("Thrown?", "choose")
    assert Table().throw("111534").roll().slide("34").phase == "farkle"
    assert Table().throw("111234").roll().slide("111").phase == "armed"


def test_d_a_late_die_cancels_a_farkle_until_a_die_is_removed():
    table = Table().throw("152344").sweep().throw("2346")
    assert table.phase == "farkle"
    assert (table.throw("1").view.title, table.view.total) == ("Ann", 200)
    assert Table().throw("152344").sweep().throw("2346").lift("2").throw("1").view.title == "Ben"


def test_points_lost_to_a_farkle_are_not_shown_as_kept_once_it_is_swept_up():
    table = Table().throw("152344").sweep().throw("2346").sweep()
    assert (table.view.title, table.view.text) == ("Ben", "Throw 6 dice")


def test_d_strip_and_count_disagree():
    table = Table().throw("152344").slide("1", strip=True).lift("52344").throw("2346").wait(2)
    assert table.view.text == "Kept 1 5 and threw 4 dice?"
    assert (table.throw("5").phase, table.view.total) == ("choose", 150)


def test_e_placed_dice_need_roll():
    table = Table().put("111534")
    assert (table.phase, table.roll().view.total) == ("ready", 1050)


def test_f_a_bump_is_asked_about_only_if_one_die_could_be_thrown():
    assert Table().throw("152344").knock("2", "1").wait(2).view.dice == (1, 2, 3, 4, 4, 5)
    table = Table().throw("111552").knock("2", "1").wait(2)
    assert (table.view.text, table.roll().view.total) == ("Thrown?", 1200)


def test_g_an_unsure_die_is_accepted_or_thrown_again():
    assert Table().throw("223461", Doubt.UNCLEAR).roll().view.total == 100
    table = Table().throw("223461", Doubt.COCKED)
    assert table.view.marked == (0,)
    assert (table.lift("1").phase, table.throw("2").view.total) == ("ask", 200)


def test_h_a_missed_throw():
    assert Table().rest(missed=True, glimpse=(1, 1, 1, 2, 3, 4)).roll().view.total == 1000
    assert Table().rest(missed=True).roll().view.title == "Ben"
    assert Table().rest(missed=True).bank().bank().view.title == "Die 1 of 6"


@pytest.mark.parametrize("strip", [False, True])
def test_i_keepers_slid_and_the_rest_thrown_under_one_hand(strip):
    table = Table().throw("152344")
    table.take("152344")
    table.rest(table.new(5, False, strip=strip), *(table.new(f, True) for f in "66623")).wait(2)
    assert table.referee.asked == (not strip)
    assert (table if strip else table.roll()).view.total == 650


def test_j_the_menu_reassigns_the_turn():
    assert Table().throw("111534").menu("Reassign", "Ben").bank().scores == [0, 1050]


def test_bank_never_goes_over_an_unseen_roll():
    table = Table().throw("111534").lift("34").send(Stir.TUMBLING).bank()
    assert table.scores == [0, 0]
    assert table.throw("23").phase == "ask"
    assert (table.roll().phase, table.scores) == ("farkle", [0, 0])


def test_a_bank_that_waited_for_nothing_goes_through():
    assert Table().throw("111534").send(Stir.TUMBLING).bank().sweep().scores == [1050, 0]


def test_bank_can_be_insisted_on_when_the_movement_never_stops():
    table = Table().throw("111534").send(Stir.TUMBLING).bank().wait(3).bank()
    assert (table.phase, table.bank().scores) == ("ask", [1050, 0])


def test_a_question_ignores_its_first_half_second_and_holds_later_throws():
    table = Table().throw("111534").sweep()
    table.dice = [table.new(face, True) for face in "666234"]
    assert table.send(Rest(tuple(table.dice))).bank().phase == "ask"
    table.lift("234").throw("155").bank()
    assert (table.scores, table.view.total) == ([1050, 0], 800)


def test_piggyback():
    def both_on_board(last):
        return Table(piggyback=True).throw("111234").bank().sweep().throw(last).bank().sweep()

    assert both_on_board("666234").throw("123").view.total == 700
    assert both_on_board("666234").throw("123346").view.total == 100
    assert both_on_board("123456").throw("123346").wait(2).roll().view.total == 1600


def test_faults_have_their_own_messages():
    table = Table()
    assert table.send(Stir.DARK).kiosk.panel.view.warning == "Too dark"
    assert table.rest().send(Stir.SHIFTED).kiosk.panel.view.warning == "The tray moved"


def test_the_buzzer_marks_hot_dice_questions_and_farkles():
    table = Table().throw("123456").sweep().throw("223466").roll()
    assert table.buzzer.heard == [panel.HOT_DICE, panel.QUESTION, panel.FARKLE]


@pytest.mark.parametrize("seed", range(12))
def test_no_sequence_of_events_and_presses_breaks_the_table(seed):
    rng = random.Random(seed)
    table = Table(target=1500, piggyback=True, entry=seed % 2 * 500, six_of_a_kind_wins=True)
    table.kiosk.panel = mock.Mock(fault="")

    def some():
        return [seen.die.face for seen in table.dice if rng.random() < 0.5]

    def faces():
        return rng.choices("1123455", k=rng.choice([*table.state.counts, rng.randint(1, 6)]))

    moves = [
        *[lambda: table.take(some()) is None or table.throw(faces())] * 3,
        *[lambda: table.sweep().throw(faces(), rng.choice([None, None, Doubt.CUT]))] * 3,
        *[table.roll, table.bank] * 5,
        lambda: table.put(faces()),
        lambda: table.lift(some()),
        lambda: table.slide(some(), strip=rng.random() < 0.3),
        lambda: table.dice and table.knock([table.dice[0].die.face], rng.randint(1, 6)),
        lambda: table.rest(missed=True, glimpse=tuple(sorted(map(int, faces())))),
        lambda: EVENTS[Row.POWER](table),
        lambda: table.send(rng.choice(list(Stir))),
        lambda: table.hold(rng.choice(["roll", "bank"])),
        lambda: table.press(rng.choice(["next", "undo"])),
        lambda: table.wait(2),
    ]
    for _ in range(400):
        rng.choice(moves)()
        assert (table.referee.situation.phase in ("choose", "armed")) == bool(table.state.roll)
