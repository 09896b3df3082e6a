"""At the virtual table, Throw throws what the display asks for, or says why it will not."""

import random
from dataclasses import replace

import pytest

from scorer import Rules
from scorer.core import events
from scorer.core.computer import Level
from scorer.core.errors import FarkleError, IllegalMove
from scorer.core.history import History
from scorer.demo.visitor import Visitor, asked_for, passes_to
from scorer.lab.aiming import Aim
from scorer.lab.camera import FilmCamera
from scorer.lab.play import Play
from scorer.lab.rehearsal import FilmedRehearsal, Rehearsal
from scorer.lab.seats import round_the_table

RULES = Rules(entry=0, piggyback=True)


class Cutting(Rehearsal):
    """Takes a cut in the film as the virtual table does, and not as a loss of power."""

    def _restart(self, cue):
        self._keeper.referee.overlook()


class Visit:
    def __init__(self, reader=None, seed=0, rules=RULES):
        start, self.play = History.begin(["Ann", "Ben"], rules), Play(seed, strip=True)
        if reader:
            self.table = FilmedRehearsal(start, self.play, FilmCamera(strip=True), reader)
        else:
            self.table = Cutting(start, self.play)
        self.visitor = Visitor(self.play, random.Random(seed))

    referee = property(lambda self: self.table.referee)
    state = property(lambda self: self.referee.history.state)

    def throw(self, faces, cocked=False):
        self.visitor.throw_faces(self.table.snapshot(), tuple(map(int, faces)), cocked)

    def assert_throw_carries_on(self):
        """The points and the count on the display are those that the next throw is scored with."""
        shown = self.table.snapshot()
        count = asked_for(shown)[0]
        self.throw("152346"[:count])
        carried = (shown.view.total or 0) if shown.history.state.roll else 0
        got = self.state.carried, len(self.state.roll), self.referee.question
        assert got == (carried, count, None)
        return carried, count


@pytest.fixture
def visit(reader):
    visit = Visit(reader)
    yield visit
    print(visit.table.story())


def test_after_a_die_is_fixed(visit):
    visit.throw("112356")
    visit.referee.play(events.DieFixed(6, 1))
    visit.play.press("roll")
    assert visit.assert_throw_carries_on() == (1050, 2)


def test_after_a_farkle_is_fixed(visit):
    visit.throw("223466")
    visit.referee.play(events.DieFixed(4, 5))
    assert visit.assert_throw_carries_on() == (50, 5)


def test_after_a_roll_is_entered(visit):
    visit.referee.enter((2, 3, 4, 4, 4, 6))
    assert visit.assert_throw_carries_on() == (400, 3)


def test_after_the_keep_is_changed_with_other_dice_in_the_strip(visit):
    visit.throw("115234")
    visit.visitor.keep_face(1)
    visit.referee.choose(visit.state.find_keep((5,)))
    assert visit.assert_throw_carries_on() == (50, 5)


def test_after_two_undos(visit):
    for faces in ("122346", "52346", "1346"):
        visit.throw(faces)
    visit.referee.undo()
    visit.referee.undo()
    assert visit.assert_throw_carries_on() == (100, 5)


def test_after_throwing_again_is_chosen(visit):
    visit.throw("122346")
    visit.throw("22346")
    visit.referee.play(events.Rethrown())
    visit.visitor.follow(visit.table.snapshot())
    assert visit.assert_throw_carries_on() == (100, 5)


def test_after_hot_dice(visit):
    visit.throw("111555")
    assert visit.assert_throw_carries_on() == (2500, 6)


def test_a_piggyback_can_be_declined_or_taken():
    for faces, carried in (("152346", 0), ("152", 1000)):
        visit = Visit()
        visit.referee.play(events.Adjusted("Ben", 500))
        visit.throw("111234")
        visit.play.press("bank")
        assert asked_for(visit.table.snapshot()) == [6, 3]
        visit.throw(faces)
        assert (visit.state.carried, len(visit.state.roll)) == (carried, len(faces))


def test_a_die_in_the_strip_that_does_not_score_is_named(visit):
    visit.throw("122346")
    visit.visitor.keep_face(1)
    visit.visitor.keep_face(3)
    with pytest.raises(IllegalMove, match="3 doesn't score"):
        visit.throw("2346")
    visit.visitor.move(*visit.play.tray.pick("3"))
    assert visit.assert_throw_carries_on() == (100, 5)


def test_a_cocked_die_is_thrown_again_alone(visit):
    visit.throw("111234", cocked=True)
    visit.throw("5")
    visit.play.wait(2)
    assert (visit.state.roll, visit.referee.question) == ((1, 1, 1, 2, 3, 5), None)


def test_it_says_why_it_will_not_throw():
    visit = Visit(rules=Rules(target=500, entry=0))
    with pytest.raises(IllegalMove, match="menu is open"):
        visit.visitor.throw(replace(visit.table.snapshot(), page_open=True))
    with pytest.raises(IllegalMove, match="has 6 dice, not 3"):
        visit.throw("125")
    visit.play.throw("111234", snatched=True)
    visit.play.wait(3)
    with pytest.raises(IllegalMove, match="answer the question"):
        visit.throw("111234")
    visit.play.press("roll")
    visit.throw("111234")
    visit.play.press("bank")
    visit.throw("223466")
    with pytest.raises(IllegalMove, match="game is over"):
        visit.throw("111234")


@pytest.mark.parametrize("seed", range(5))
def test_after_any_run_of_corrections(seed):
    visit, rng, throws = Visit(seed=seed, rules=Rules(entry=0)), random.Random(seed), 0
    deeds = [
        lambda: visit.visitor.keep_face(rng.choice([1, 5, rng.randint(1, 6)])),
        lambda: visit.visitor.move(rng.choice([*visit.play.tray.dice, 0])),
        lambda: visit.play.press(rng.choice(["roll", "bank"])),
        lambda: visit.referee.undo(),
        lambda: visit.referee.redo(),
        lambda: visit.referee.play(rng.choice([events.Rethrown(), events.Written(300)])),
        lambda: visit.referee.play(events.DieFixed(*rng.sample(range(1, 7), 2))),
        lambda: visit.state.keeps and visit.referee.choose(rng.choice(visit.state.keeps)),
        lambda: visit.referee.enter(tuple(rng.choices(range(1, 7), k=visit.state.counts[0]))),
    ]
    while throws < 25 and not visit.state.winner:
        try:
            for deed in rng.choices(deeds, k=rng.randint(0, 3)):
                deed()
            visit.assert_throw_carries_on()
            throws += 1
        except FarkleError:  # the deed was refused, with its reason
            continue


@pytest.mark.parametrize("real_dice", [False, True])
def test_it_plays_itself_to_a_winner_and_throws_for_a_computer_only_if_asked(real_dice):
    visit = Visit(rules=Rules(target=1500, entry=0))
    visit.referee.play(events.Automated("Ben", Level.CASUAL, real_dice))
    for _ in range(400):
        if visit.state.winner:
            break
        visit.visitor.follow(visit.table.snapshot())
        try:
            visit.visitor.take_a_step(visit.table.snapshot())
        except IllegalMove:
            assert visit.table.snapshot().history.state.player.computer
            visit.play.wait(1)
        visit.table.snapshot()
    assert visit.state.winner and visit.table.questions == 0


def test_passing_the_dice_to_the_other_side_banks_with_no_press(reader):
    visit = Visit(reader, rules=Rules(entry=500))
    assert passes_to(visit.table.snapshot()) is None
    visit.throw("122346")
    with pytest.raises(IllegalMove, match="cannot be passed"):  # 100 is too little to bank
        visit.visitor.pass_the_dice(visit.table.snapshot())
    visit.throw("11123")
    shown = visit.table.snapshot()
    assert passes_to(shown) == "Ben"
    visit.visitor.pass_the_dice(shown)
    assert (visit.state.scores, visit.table.questions) == ({"Ann": 1100, "Ben": 0}, 0)
    assert len(visit.referee.history.last_roll.faces) == 6 and "press" not in visit.table.story()


@pytest.mark.parametrize("seat", round_the_table(8, 0))
def test_no_throw_lands_in_the_strip_or_moves_a_kept_die(seat):
    play = Play(seat.who, strip=True)
    play.sit(replace(seat, strength=0.7))
    for _ in range(5):
        play.lift()
        play.cast("115346", Aim(clear=True))
        play.slide("11")
        kept = {key: play.tray.dice[key] for key in play.tray.aside}
        assert {key: p for key, p in play.tray.dice.items() if play.tray.in_strip(p)} == kept
        play.lift("5346")
        play.cast("1234", Aim(clear=True))
        assert {key: p for key, p in play.tray.dice.items() if play.tray.in_strip(p)} == kept


def test_the_tray_follows_an_undo_an_entered_roll_a_chosen_keep_and_a_bank():
    visit = Visit()

    def tray_once_followed():
        visit.visitor.follow(visit.table.snapshot())
        tray = visit.play.tray
        faces = lambda keys: "".join(sorted(str(tray.dice[key].face) for key in keys))  # noqa: E731
        return faces(tray.aside), faces(tray.dice.keys() - tray.aside)

    for faces in ("122346", "55234", "134"):
        visit.throw(faces)
    visit.referee.undo()
    assert tray_once_followed() == ("1", "23455")
    visit.referee.choose(visit.state.find_keep((5,)))
    assert tray_once_followed() == ("15", "2345")
    with pytest.raises(IllegalMove, match="no longer part of the roll"):
        visit.visitor.move(*visit.play.tray.pick("1", aside=True))
    visit.referee.enter((1, 2, 3, 6))
    assert tray_once_followed() == ("15", "1236")
    visit.play.press("bank")
    assert (tray_once_followed(), visit.state.players[0].score) == (("", ""), 250)
