"""The chores of a game night, with six players. Every press counts, the opening hold included."""

import itertools
from dataclasses import replace

import pytest

from scorer.core.rules import RULE
from tests.support.presses import Counting
from vision.infer.reports import Thrown

SIX = ["Ann", "Ben", "Cy", "Di", "Eli", "Flo"]
ABSENT = ["Gus", "Hal", "Ivy", "Jo", "Kit", "Lou"]


def six(**rules):
    table = Counting(SIX, **rules)
    table.keeper.known_names = lambda: [*SIX, *ABSENT]
    return table


def after_a_bank():
    return six().throw("111234").bank().sweep().counted()


def won():
    return six(target=1000, final_round=False).throw("111234").bank().sweep().counted()


@pytest.mark.parametrize("seat", range(6))
def test_the_same_players_again_with_any_of_them_starting(seat):
    table = won().roll().bank().choose(f"{SIX[seat]} starts")
    assert (table.names, table.scores) == (SIX[seat:] + SIX[:seat], [0] * 6)
    assert table.presses <= 4


def test_regulars_are_picked_from_a_list_in_their_order_of_play():
    table = won().menu("New game", "Pick names", "Cy", "Ann", "Lou", "Ben", "Start")
    assert table.names == ["Cy", "Ann", "Lou", "Ben"]
    assert table.presses <= 15


def test_move_any_player_to_any_seat():
    for was, seat in itertools.permutations(range(6), 2):
        table, others = after_a_bank(), SIX[:was] + SIX[was + 1 :]
        place = f"After {others[seat - 1]}" if seat else "First"
        table.menu("Players", "Move a player", SIX[was], place)
        assert table.names == [*others[:seat], SIX[was], *others[seat:]]
        assert table.scores[table.names.index("Ann")] == 1000
        assert table.presses <= 9


def test_add_someone_who_has_played_before_at_any_seat():
    for seat in range(7):
        place = f"After {SIX[seat - 1]}" if seat else "First"
        table = after_a_bank().menu("Players", "Add a player", "Jo", place)
        assert table.names == [*SIX[:seat], "Jo", *SIX[seat:]]
        assert table.presses <= 9


@pytest.mark.parametrize("faces", ["111536", "223466"])
def test_fix_the_least_certain_die_to_its_runner_up(faces):
    table = after_a_bank()
    *plain, last = table.new(faces)
    table.dice[-1] = replace(last, die=replace(last.die, confidence=0.8))
    table.settle(Thrown((*plain, table.dice[-1])))
    table.menu("Fix a die", "Change ⚅ to ⚀")
    assert table.state.roll == tuple(sorted(map(int, faces[:-1] + "1")))
    assert (table.state.player.name, table.presses) == ("Ben", 4)


def test_change_the_target_and_keep_the_scores():
    for target in set(RULE["target"].choices) - {10_000}:
        table = after_a_bank().throw("111534")
        table.menu("More", "Change the target", f"{target:,}")
        assert (table.state.rules.target, table.scores[0], table.view.total) == (target, 1000, 1050)
        assert table.presses <= 7
