"""A computer's turn at the table: its pace, the tray, undo, restarts, real dice and the menu."""

from itertools import pairwise

import pytest

from scorer import FarkleError, Rules
from scorer.box.outputs.output import Transcript
from scorer.box.scorekeeper import Scorekeeper
from scorer.coach.advice import Coach
from scorer.core import events
from scorer.core.computer import Computer, Level
from scorer.core.history import History
from scorer.formats.codec import Saved
from scorer.referee.verdicts import Topic
from scorer.store.games.journal import Journal
from tests.support.table import Table

RULES = Rules(target=2000)
COACH = Coach(RULES)
# With this seed a steady Hal throws 2 2 2 4 4 5, keeps the 5, throws 2 5 6 6 6 and banks 700.
SEED = 3


def seated(level="steady", real_dice=False, journal=None, coach_for=lambda _: COACH, seed=SEED):
    history = History.begin(["Ann", "Hal"], RULES, {"Hal": Computer(Level(level), real_dice)})
    start = (journal and journal.resume()) or Saved(history, seed=seed)
    transcript = Transcript()
    table = Table(keeper=Scorekeeper(start, [transcript], journal, coach_for=coach_for))
    table.transcript = transcript
    return table


def hals_turn(**options):
    table = seated(**options).throw("111234").bank()
    table.transcript.calls.clear()
    return table


def steps(table):
    """Waits for Hal to finish, and gives the time of each of its moves."""
    times = []
    for _ in range(300):
        before = table.referee.history
        if table.state.player.name != "Hal":
            break
        if table.wait(0.1).referee.history is not before:
            times.append(table.now)
    return times


def finished(table):
    steps(table)
    return table


def test_its_dice_are_shown_and_called_at_a_pace_to_follow():
    table = hals_turn()
    times = steps(table)
    assert all(1.5 < later - earlier < 4 for earlier, later in pairwise(times))
    assert [call for call in table.calls if call.startswith("Hal")] == [
        "Hal throws 2 2 2 4 4 5",
        "Hal keeps 5",
        "Hal throws 2 5 6 6 6",
        "Hal banks 700",
    ]


def test_its_roll_is_shown_with_the_keep_that_it_will_take_and_no_other():
    table = hals_turn().wait(3.2)
    view = table.view
    assert (view.title, view.dice, view.marked, view.total) == ("Hal", (2, 2, 2, 4, 4, 5), (5,), 50)
    assert table.calls == ["Hal throws 2 2 2 4 4 5"]


def test_it_lets_a_long_call_be_heard_out():
    table = seated().throw("111234").lift("234").throw("111").bank()
    assert "Last round. Beat 2,000" in table.calls
    assert table.wait(5).state.roll == ()


@pytest.mark.parametrize("button", ["roll", "bank"])
def test_a_press_hurries_it_and_changes_nothing_else(button):
    table = hals_turn()
    began = table.now
    table.press(button).press(button)
    assert steps(table)[-1] - began < 3
    assert table.scores == [1000, 700]


def test_taps_that_run_on_past_its_turn_answer_no_question():
    table = hals_turn().sweep().throw("555234")
    for _ in range(8):
        table.press("roll", pause=0.2)
    assert (table.scores, table.phase) == ([1000, 700], "ask")
    assert table.wait(1).roll().view.total == 500


def test_it_waits_for_the_menu_and_for_its_coach_without_holding_up_the_table():
    table = hals_turn().hold("roll").wait(30)
    assert (table.view.title, table.state.roll) == ("Menu", ())
    assert hals_turn(coach_for=lambda _: None).wait(30).state.roll == ()


def test_an_expert_says_once_that_it_is_estimating():
    table = hals_turn(level="expert").wait(4)
    assert table.view.advice == "Estimating"
    finished(finished(table).sweep().throw("223346"))
    assert sum("estimating" in call for call in table.calls) == 1


@pytest.mark.parametrize(
    "handle",
    [
        lambda table: table.slide("111").turn("2", "5"),
        lambda table: table.sweep().put("111555"),
        lambda table: table.sweep().throw("155"),
        lambda table: table.sweep().miss("111555"),
    ],
    ids=["sorted", "handed over", "a few tossed", "swept up"],
)
@pytest.mark.parametrize("when", [0, 4])
def test_dice_handled_in_its_turn_score_nothing(handle, when):
    table = finished(handle(hals_turn().wait(when))).roll().wait(5)
    assert (table.scores, table.state.roll, table.asked) == ([1000, 700], (), 0)
    assert table.sweep().throw("152346").view.total == 1500


@pytest.mark.parametrize(("answer", "total"), [("roll", 500), ("bank", None)])
def test_an_early_throw_is_held_and_asked_about(answer, total):
    table = hals_turn().sweep().throw("555234").wait(3)
    assert (table.view.dice, table.asked) == ((2, 2, 2, 4, 4, 5), 0)
    question = finished(table).wait(1).referee.question
    assert (question.topic, question.dice) == (Topic.EARLY, (2, 3, 4, 5, 5, 5))
    assert (table.press(answer).view.total, table.scores) == (total, [1000, 700])


def test_one_answer_dismisses_all_that_a_child_threw():
    table = finished(hals_turn().sweep().throw("555234").sweep().throw("111555")).wait(1).bank()
    assert (table.asked, table.phase) == (1, "ready")


def test_a_persons_farkle_stays_on_show_before_it_starts():
    table = seated().throw("223346").wait(2)
    assert (table.view.kind, table.view.title) == ("farkle", "Ann")
    assert finished(table).scores == [0, 700]


@pytest.mark.parametrize("seconds", [4, 30])
def test_undo_goes_back_to_the_persons_move_and_brings_no_new_dice(seconds):
    table = hals_turn().wait(seconds).wait(seconds / 2)
    table.hold("bank").bank().wait(10)
    assert (table.state.player.name, table.view.total, table.scores) == ("Ann", 1000, [0, 0])
    assert finished(table.lift("234").throw("346")).scores == [0, 700]


def test_nobody_can_enter_fix_or_choose_its_dice():
    referee = hals_turn().wait(4).referee
    for meddle in (
        lambda: referee.enter((2, 3, 4)),
        lambda: referee.play(events.DieFixed(2, 3)),
        lambda: referee.choose(referee.history.state.keeps[-1]),
        lambda: referee.play(events.Automated("Hal", None)),
    ):
        with pytest.raises(FarkleError):
            meddle()


@pytest.mark.parametrize("seconds", [0, 3])
def test_a_restart_resumes_with_the_same_dice_and_the_held_throw(tmp_path, seconds):
    path = tmp_path / "games.sqlite"
    hals_turn(journal=Journal(path)).sweep().throw("555234").wait(seconds)
    table = finished(seated(journal=Journal(path), seed=99))
    assert (table.scores, table.referee.question.topic) == ([1000, 700], Topic.EARLY)


def test_with_real_dice_it_says_what_to_keep_and_banks_by_itself():
    table = hals_turn(real_dice=True).sweep().wait(10)
    assert (table.view.text, table.state.roll) == ("Throw 6 dice for Hal", ())
    table.throw("155236").bank()
    assert table.calls[-2:] == ["Hal keeps 1", "Throw 5 dice for Hal"]
    assert (table.view.marked, table.scores) == ((0,), [1000, 0])
    assert table.lift("55236").throw("11123").view.text == "Hal will bank"
    assert (finished(table).scores, table.asked) == ([1000, 1100], 0)


def test_with_real_dice_nobody_can_roll_on_when_it_means_to_bank():
    table = hals_turn(real_dice=True).sweep().throw("111236")
    assert table.calls[-1] == "Hal will bank"
    assert table.lift("236").throw("234").wait(10).scores == [1000, 1000]
    table = hals_turn(real_dice=True).sweep().throw("111236").sweep().throw("555234")
    assert (table.scores, table.view.total, table.asked) == ([1000, 1000], 500, 0)


def test_with_real_dice_it_chooses_again_when_a_die_is_fixed():
    table = hals_turn(real_dice=True).sweep().throw("111236")
    table.play(events.DieFixed(1, 4)).wait(10)
    assert (table.phase, table.view.total, table.scores) == ("armed", 100, [1000, 0])


def test_the_menu_seats_computers_and_a_rematch_keeps_them():
    table = Table(target=1000, final_round=False)
    table.menu(
        "New game",
        "Players and rules",
        "Add a computer",
        "Casual",
        "We throw",
        "2. Ben",
        "Who plays",
    )
    table.choose("Expert", "It rolls", "Start")
    seats = {"Ben": Computer(Level.EXPERT), "Computer": Computer(Level.CASUAL, real_dice=True)}
    table.throw("111234").bank().roll().roll()
    assert {p.name: p.computer for p in table.state.players} == seats | {"Ann": None}
    assert table.state.player.name == "Ben"


def test_a_computer_can_take_over_a_seat_and_give_it_back():
    table = Table().throw("111234").bank().menu("Players", "Who plays", "Ben", "Casual", "It rolls")
    assert table.wait(4).referee.history.by_computer(-1 + len(table.referee.history.events))
    while table.state.player.computer:
        table.wait(30)
    table.menu("Players", "Who plays", "Ben", "A person")
    assert [player.computer for player in table.state.players] == [None, None]
    table.menu("Players", "Add a computer", "Steady", "It rolls")
    assert table.state.players[2].computer == Computer(Level.STEADY)
