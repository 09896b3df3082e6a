"""How the referee chooses among the histories of the table, and when it asks."""

import random

import pytest

from scorer import FarkleError
from scorer.core import events
from scorer.lab.audit import Tally
from scorer.lab.evening import draw_evening
from scorer.lab.trials import Trial
from scorer.referee.verdicts import Topic
from tests.support.episodes import Scene
from tests.support.table import Table
from vision.read.reading import Doubt


def after(faces):
    table, scene = Table(entry=0), Scene()
    return table.send(*scene.fly(faces).settle()), scene


def topic(table):
    return table.referee.question and table.referee.question.topic


def slid_or_thrown(roll, face, thrown):
    """One die turns up by the wall during a throw, where the hand may have left it before."""
    table, scene = after(roll)
    others = roll.replace(face, "", 1)
    scene.take(face).take(others[1:]).fly(thrown).appear(face, 3, after=0, at_side=False)
    return table.send(scene.end()).wait(2)


def test_the_count_says_whether_a_die_in_doubt_was_kept_or_thrown():
    table = slid_or_thrown("123466", "4", "1236")
    assert (table.state.roll, table.asked) == ((1, 2, 3, 4, 6), 0)


def in_doubt():
    """The 1 was kept, or else the 5, whose place the hand still hides."""
    return hovering()[0].wait(5)


def test_a_doubt_about_the_score_waits_until_the_turn_is_banked():
    table = in_doubt()
    assert (table.view.dice, table.asked) == ((1, 2, 3, 4, 6), 0)
    view = table.bank().view
    assert (view.text, view.roll, view.bank) == ("What did Ann score?", "200 points", "150 points")
    assert (table.scores, table.referee.unasked_rolls) == ([0, 0], [(1, 2, 3, 4, 4, 5)])


@pytest.mark.parametrize(("button", "points"), [("roll", 200), ("bank", 150)])
@pytest.mark.parametrize(
    "meanwhile",
    [lambda t: t, Table.restart, lambda t: t.play(events.Renamed("Ben", "Bo")).restart()],
    ids=["nothing", "restart", "rename"],
)
def test_either_answer_counts(button, points, meanwhile):
    table = meanwhile(in_doubt().bank()).press(button)
    assert (table.scores, topic(table), table.state.seat) == ([points, 0], None, 1)
    assert f"Ann banks {points}" in table.calls


def test_a_doubt_outlasts_a_restart_before_it_is_asked():
    table = in_doubt().restart(thrown="12346")
    assert (topic(table), topic(table.bank().bank())) == (Topic.UNSEEN, Topic.SCORE)


def test_if_neither_is_true_the_turn_is_written_down():
    table = in_doubt().bank().sweep().throw("666234").answer("Something else")
    assert topic(table) == Topic.SCORE
    table.play(events.Written(350))
    assert (table.scores, topic(table), table.view.total) == ([350, 0], None, 600)


@pytest.mark.parametrize(
    "step",
    [
        lambda referee: referee.undo(),
        lambda referee: referee.enter((1, 1, 2, 3)),
        lambda referee: referee.play(events.Reassigned("Ben")),
    ],
)
def test_the_disputed_turn_cannot_be_changed_until_it_is_answered(step):
    table = in_doubt().bank()
    with pytest.raises(FarkleError, match="answer the question first"):
        step(table.referee)
    assert table.roll().scores == [200, 0]


def test_a_die_that_leans_in_the_next_turn_waits_behind_the_question():
    table = in_doubt().bank().sweep().throw("666231", Doubt.COCKED).wait(2)
    assert (topic(table), topic(table.roll().wait(2))) == (Topic.SCORE, Topic.DOUBT)


@pytest.mark.parametrize(
    "step",
    [
        lambda table: table.referee.enter((1, 2, 3, 4)),
        lambda table: table.play(events.DieFixed(6, 5)),
        lambda table: (table.referee.undo(), table.referee.redo()),
    ],
)
def test_a_correction_of_something_else_leaves_the_doubt_open(step):
    table = in_doubt()
    step(table)
    assert topic(table.wait(1).bank()) == Topic.SCORE


def test_a_bank_that_is_made_by_answering_is_asked_about_too():
    table = in_doubt().sweep().throw("666234")
    assert (topic(table), topic(table.bank())) == (Topic.TURN_OVER, Topic.SCORE)


def test_throws_behind_the_question_count_and_it_is_asked_again():
    table = in_doubt().bank().sweep().throw("666234")
    assert table.calls[-1].startswith("Wait! Answer this first. What did Ann score?")
    assert (table.roll().scores, table.view.total, table.asked) == ([200, 0], 600, 1)


def hovering():
    """The 1 has been lifted out, and the hand that throws five dice hides the place of the 5."""
    table, scene = after("152344")
    table.send(*scene.take("1").settle())
    return table.send(scene.cover("5").take("2344").fly("12346").end()), scene


@pytest.mark.parametrize("seconds", [0.5, 5])
def test_a_hand_that_hovers_over_the_place_of_a_lifted_die_makes_no_keeper_of_it(seconds):
    table, scene = hovering()
    table.wait(seconds).send(*scene.take("5").settle())
    assert (table.bank().scores, table.asked) == ([200, 0], 0)


def test_a_die_that_comes_out_from_under_the_hand_was_the_keeper():
    table, scene = hovering()
    table.wait(5).send(*scene.reveal().settle())
    assert (table.bank().scores, table.asked) == ([150, 0], 0)


def test_an_answer_is_not_overruled_by_a_later_episode():
    table, scene = hovering()
    assert table.wait(2).bank().bank().send(*scene.take("5").settle()).scores == [150, 0]


def test_a_throw_of_the_same_faces_that_was_hardly_seen_may_have_been_a_slide():
    table, scene = after("111552")
    table.send(*scene.take("2").fly("2", frames=2).settle()).wait(2)
    assert topic(table) == Topic.ENDED or table.view.total == 1100


def test_a_late_die_that_was_hardly_seen_completes_a_short_first_throw():
    table, scene = after("34566")
    table.wait(4).send(*scene.fly("1", frames=1).settle())
    assert (table.state.roll, table.asked) == ((1, 3, 4, 5, 6, 6), 0)


def test_a_die_that_is_read_a_moment_after_the_rest_is_part_of_their_throw():
    table, scene = Table(entry=0), Scene()
    table.send(scene.fly("12336").end())
    table.send(*scene.appear("3", hidden_for=0.7, after=0.1).settle())
    assert (table.state.roll, table.asked) == ((1, 2, 3, 3, 3, 6), 0)


def test_a_throw_between_two_frames_is_a_throw():
    table, scene = after("111234")
    table.send(*scene.take("234").settle())
    table.send(*scene.skip(1.2).appear("155", hidden_for=1.2, after=0).settle())
    assert (table.view.total, table.asked) == (1200, 0)


def test_a_die_that_moved_between_two_frames_is_not_thrown_in_silence():
    table, scene = after("111552")
    scene.take("2", handled=False, touched=False, vacant_since=scene.now + 1.6).skip(1.4)
    table.send(*scene.appear("2", hidden_for=1.4, after=0).settle()).wait(2)
    assert (table.state.roll, table.state.turns) == ((1, 1, 1, 2, 5, 5), 0)


def test_a_keeper_and_a_thrown_die_with_its_face_may_be_picked_up_for_each_other():
    table = Table().throw("523346").lift("23346").throw("15336")
    table.dice.reverse()  # so that the older 5 is the one to go
    assert (table.lift("5336").throw("1236").view.total, table.asked) == (250, 0)


@pytest.fixture(scope="module")
def tape(tmp_path_factory):
    """It is heard from the file as it was seen."""
    trial = Trial("lively", draw_evening(1002), turns=3, tapes=tmp_path_factory.mktemp("tapes"))
    filmed, heard = (trial.play(Tally()) for _ in range(2))
    assert heard.referee.history.events == filmed.referee.history.events
    return filmed.tape


@pytest.mark.parametrize("seed", range(6))
def test_no_run_of_episodes_and_presses_breaks_the_table(tape, seed):
    """A filmed evening with a quarter of its reports lost, and buttons pressed at random."""
    rng, table = random.Random(seed), Table(entry=0, target=50_000)
    table.keeper.outputs.clear()
    for _, seen in tape:
        if rng.random() < 0.75:
            table.send(seen).wait(rng.choice([0, 0.2, 2]))
        if rng.random() < 0.3:
            table.press(rng.choice(["roll", "roll", "bank"]))
        if rng.random() < 0.03:
            table.restart()
        assert (table.phase in ("wait", "ask")) == bool(table.referee.position.question)
        assert table.view.title
