"""Words that once misled."""

import pytest

from scorer.core import events
from tests.support.table import Table


def test_hot_dice_are_announced_only_while_all_are_kept():
    table = Table().throw("222346").lift("346").throw("115")
    assert table.view.headline == "Hot dice!"
    table.referee.choose(table.state.find_keep((1, 1)))
    assert (table.view.headline, table.view.roll) == ("", "Roll 1 die")


def test_a_piggyback_after_hot_dice_offers_no_choice_between_six_and_all():
    table = Table(piggyback=True, entry=0).throw("123456").bank()
    assert table.view.text == "Throw 6 dice. You may carry on from 1,500"
    assert table.calls[-1] == "Ben is next. You may carry on from 1,500"


def test_alone_nobody_is_next():
    table = Table(["Maya"]).throw("111234").bank().sweep().throw("223466")
    assert "next" not in " ".join([*table.calls, table.view.text])


def test_a_corrected_turn_is_named_as_the_sheet_shows_it():
    table = Table()
    for _ in range(5):
        table.throw("111234").bank().sweep()
    assert table.play(events.Corrected(4, 600)).view.receipt == "Ann's round 3 was changed to 600"


def test_a_wrong_keep_lights_the_dice_that_were_set_aside():
    view = Table().throw("222346").slide("23").view
    assert (view.text, [view.dice[n] for n in view.marked]) == ("⚁⚂ don't score", [2, 3])


@pytest.mark.parametrize(
    ("roll", "said"),
    [
        ("111234", "Ann and Ben tie, and Ann wins by getting there first"),
        ("223466", "Nobody scored, so nobody wins"),
    ],
)
def test_a_tie_is_said_as_a_tie(roll, said):
    table = Table(rounds=1).throw(roll).bank().sweep().throw(roll).bank()
    assert (table.view.title, table.view.text, table.calls[-1]) == ("A tie!", said, said)
