"""The chores of a game night, with six players. Every press counts, the opening hold included."""

import itertools
from dataclasses import replace

import pytest

from scorer.core.rules import RULE
from tests.support.table import Table
from vision.infer.reports import Thrown

SIX = ["Ann", "Ben", "Cy", "Di", "Eli", "Flo"]
ABSENT = ["Gus", "Hal", "Ivy", "Jo", "Kit", "Lou"]


class Counting(Table):
    """Takes the shorter way to an item: taps of Roll go forward, and holds go back."""

    def __init__(self, **rules):
        super().__init__(SIX, **rules)
        self.keeper.known_names = lambda: [*SIX, *ABSENT]
        self.keeper.outputs.clear()
        self.presses = 0

    names = property(lambda self: [player.name for player in self.state.players])

    def press(self, *how, **more):
        self.presses += 1
        return super().press(*how, **more)

    def choose(self, *labels):
        for label in labels:
            view = self.view
            ahead = (view.items.index(label) - view.cursor) % len(view.items)
            behind = len(view.items) - ahead
            for _ in range(min(ahead, behind)):
                self.hold("roll") if behind < ahead else self.roll()
            self.bank()
        return self

    def counted(self):
        self.presses = 0
        return self


def before_the_first_throw():
    return Counting()


def after_a_bank():
    return Counting().throw("111234").bank().sweep().counted()


def after_a_farkle():
    return after_a_bank().throw("223466").counted()


def during_a_roll():
    return after_a_bank().throw("111534").counted()


def won():
    return Counting(target=1000, final_round=False).throw("111234").bank().sweep().counted()


BETWEEN_TURNS = [before_the_first_throw, after_a_bank, after_a_farkle]


@pytest.mark.parametrize("seat", range(6))
def test_the_same_players_again_with_any_of_them_starting(seat):
    label = f"{SIX[seat]} starts"
    for table in (won().menu("Play again", label), won().roll().bank().choose(label)):
        assert (table.names, table.scores) == (SIX[seat:] + SIX[:seat], [0] * 6)
        assert table.presses <= 8


@pytest.mark.parametrize("name", SIX[1:])
def test_change_who_starts_before_the_first_throw(name):
    table = before_the_first_throw().menu("Who starts", name)
    assert table.presses <= 8
    assert table.throw("111234").bank().scores[SIX.index(name)] == 1000


@pytest.mark.parametrize("moment", [*BETWEEN_TURNS, during_a_roll])
def test_move_any_player_to_any_seat(moment):
    for was, seat in itertools.permutations(range(6), 2):
        table, others = moment(), SIX[:was] + SIX[was + 1 :]
        scores = dict(zip(SIX, table.scores, strict=True))
        table.menu("Move a player", SIX[was], f"After {others[seat - 1]}" if seat else "First")
        assert table.names == [*others[:seat], SIX[was], *others[seat:]]
        assert table.scores == [scores[name] for name in table.names]
        assert table.presses <= 14


@pytest.mark.parametrize("moment", BETWEEN_TURNS)
def test_add_someone_who_has_played_before_at_any_seat(moment):
    for name, seat in itertools.product(ABSENT, range(7)):
        table = moment().menu("Add a player", name, f"After {SIX[seat - 1]}" if seat else "First")
        assert table.names == [*SIX[:seat], name, *SIX[seat:]]
        assert table.presses <= 14


@pytest.mark.parametrize("moment", BETWEEN_TURNS)
def test_add_a_guest(moment):
    table = moment().menu("Add a guest")
    assert table.presses <= 6
    assert table.menu("Add a guest").names == [*SIX, "Guest", "Guest 2"]


@pytest.mark.parametrize("faces", ["111536", "223466"])
def test_fix_the_least_certain_die_to_its_runner_up(faces):
    table = after_a_bank()
    *plain, last = table.new(faces)
    table.dice[-1] = replace(last, die=replace(last.die, confidence=0.8))
    table.settle(Thrown((*plain, table.dice[-1])))
    table.menu("Fix a die", "Change ⚅ to ⚀")
    assert table.state.roll == tuple(sorted(map(int, faces[:-1] + "1")))
    assert (table.state.player.name, table.presses) == ("Ben", 3)


@pytest.mark.parametrize("moment", [*BETWEEN_TURNS, during_a_roll])
def test_change_the_target_and_keep_the_scores(moment):
    for target in set(RULE["target"].choices) - {10_000}:
        table = moment()
        scores, roll = table.scores, table.state.roll
        table.menu("Change the target", f"{target:,}")
        assert (table.state.rules.target, table.scores, table.state.roll) == (target, scores, roll)
        assert table.presses <= 12
