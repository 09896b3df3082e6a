"""Simulated players, who act out a whole game and know its true score."""

import random
from collections.abc import Sequence

from scorer.core import events
from scorer.core.history import History
from scorer.core.keeps import Keep, without
from scorer.core.parsing import Faces
from scorer.core.state import State
from scorer.lab.habits import Habits, Keeping, Throwing, usual_keep, would_bank
from scorer.lab.hand import Seat
from scorer.lab.play import Play


class Onlooker:
    """Told how a game goes. This one takes no notice; `audit.Audit` checks a referee."""

    def glance(self, *truths: History) -> None:
        """The players look at the display, which may rightly show any of these games."""

    def banked(self, unbanked: History, truth: History) -> None:
        """Bank has been pressed, and the players look to see that it counted."""

    def keep_unseen(self) -> None:
        """No camera could tell the keep just made from a higher one."""

    def turn_over(self, truth: History) -> None:
        """A turn has ended, and the box has been given all that it needs to know so."""


class ActedGame:
    """One game, acted out on `play`. `truth` is what really happened.

    >>> from scorer import Rules
    >>> game = ActedGame(Play(), History.begin(["Ann", "Ben"], Rules(target=1000)), [Habits()] * 2)
    >>> game.play_out()
    >>> game.truth.state.winner in ("Ann", "Ben")
    True
    """

    def __init__(
        self,
        play: Play,
        start: History,
        habits: Sequence[Habits],
        seed: int = 0,
        onlooker: Onlooker | None = None,
    ) -> None:
        self.truth = start
        self._play, self._everyone, self._rng = play, habits, random.Random(seed)
        self._onlooker = onlooker or Onlooker()
        self._habits = habits[0]
        self._before_bank: History | None = None  # while a Bank press has been forgotten
        self._roll_pressed = False  # for the throw to come

    def play_out(self) -> None:
        while not self.truth.state.winner:
            self.play_turn()

    def play_turn(self) -> None:
        state, play = self.truth.state, self._play
        self._habits = self._everyone[state.seat]
        play.sit(list(Seat)[state.seat % len(Seat)])
        play.brisk = self._habits.brisk
        play.lift()
        self._glance()
        self._roll_pressed = False
        offer, count = state.piggyback, state.rules.dice
        if offer and offer.dice < count and self._chance(0.5):
            count = offer.dice
        self._throw(count, piggyback=count < state.rules.dice)
        while self.truth.state.roll and not self.truth.state.winner:
            self._mishaps()
            if would_bank(self.truth.state):
                self._bank()
            else:
                self._throw(self._keep().next)
        if not self._before_bank:
            play.wait(1)
            self._onlooker.turn_over(self.truth)

    def _throw(self, count: int, piggyback: bool = False) -> None:
        play, habits = self._play, self._habits
        faces = [self._rng.randint(1, 6) for _ in range(count)]
        self.truth = self.truth.then(events.Rolled(tuple(sorted(faces)), piggyback))
        cup, farkle = habits.throwing == Throwing.POUR, not self.truth.state.roll
        if habits.throwing == Throwing.UPTURN:
            play.upturn_cup(faces)
            if not self._roll_pressed:
                play.press("roll")
        elif count > 1 and self._chance(habits.escape):
            play.throw(faces[:-1], cup=cup)
            play.wait(self._rng.uniform(0, 3))
            play.throw(faces[-1:])
        elif self._chance(habits.cock):
            leaning = self._rng.randint(1, 6)
            play.throw([*faces[:-1], leaning], cup=cup, cocked=True)
            play.wait(1.5)
            play.lift([leaning])
            play.throw(faces[-1:])
        else:
            snatched = farkle and not self._before_bank and self._chance(habits.snatch_farkle)
            play.throw(faces, cup=cup, snatched=snatched)
        play.wait(self._rng.uniform(0.3, 0.8) if habits.brisk else self._rng.uniform(0.8, 1.6))
        self._before_bank, self._roll_pressed = None, False
        self._glance()

    def _mishaps(self) -> None:
        """A die that is bumped over is turned back, as the players agree that it must be."""
        play = self._play
        if self._chance(self._habits.bump):
            face, to = self._rng.choice(self.truth.state.roll), self._rng.randint(1, 6)
            (key,) = play.tray.pick([face])
            play.bump(face, to)
            play.wait(1.5)
            self._glance()
            if to != face:
                play.turn(key, face)
        if self._chance(self._habits.power_cut):
            play.restart()
            self._glance()

    def _keep(self) -> Keep:
        """Sets a keep aside and picks up the dice that are to be thrown."""
        play, habits, state = self._play, self._habits, self.truth.state
        odd = self._chance(habits.odd_keep)
        keep = self._rng.choice(state.keeps) if odd else usual_keep(state)
        others = without(state.roll, keep.dice)
        presses = not self._chance(habits.forget_roll)
        if presses and (not others or self._chance(habits.press_first)):
            self._press_roll()
        if others:
            self._sort(state, keep, others, presses)
        else:
            play.lift()
        if presses and not self._roll_pressed:
            self._press_roll()
        self._glance()
        self.truth = self.truth.then(events.Kept(keep.dice))
        return keep

    def _sort(self, state: State, keep: Keep, others: Faces, presses: bool) -> None:
        play, keeping = self._play, self._habits.keeping
        higher = any(k.next == keep.next and k.points > keep.points for k in state.keeps)
        if higher and self._hides(keep, others):
            self._onlooker.keep_unseen()
        match keeping:
            case Keeping.GRAB:
                play.lift(state.roll)
                return
            case Keeping.SLIDE:
                play.slide(keep.dice)
            case Keeping.BESIDE:
                play.put_beside(keep.dice)
            case Keeping.LIFT:
                play.brisk = False  # the hand has to leave, to put them down somewhere
                play.lift(keep.dice)
                play.brisk = self._habits.brisk
        if presses and not self._roll_pressed and keeping != Keeping.LEAVE:
            self._press_roll()
        if self._chance(self._habits.rake):
            play.rake(others)
        play.lift(others)

    def _hides(self, keep: Keep, others: Faces) -> bool:
        """Whether the way in which the dice leave the tray says nothing of which were kept."""
        keeping = self._habits.keeping
        if keeping == Keeping.GRAB or (keeping == Keeping.BESIDE and self._habits.brisk):
            return True
        return keeping in (Keeping.LIFT, Keeping.BESIDE) and len(others) == len(keep.dice)

    def _bank(self) -> None:
        unbanked = self.truth
        if self._chance(self._habits.sweep_early):
            self._play.lift()
            self._glance()
        self.truth = unbanked.then(events.Banked(unbanked.state.keeps[0].dice))
        if self._chance(self._habits.forget_bank) and not self.truth.state.winner:
            self._before_bank = unbanked
        else:
            self._press("bank")
            self._onlooker.banked(unbanked, self.truth)

    def _press_roll(self) -> None:
        self._glance()
        self._press("roll")
        self._roll_pressed = True

    def _press(self, button: str) -> None:
        self._play.press(button)
        if self._chance(self._habits.double_press):
            self._play.press(button)

    def _glance(self) -> None:
        if self._before_bank:
            self._onlooker.glance(self._before_bank, self.truth)
        else:
            self._onlooker.glance(self.truth)

    def _chance(self, chance: float) -> bool:
        return self._rng.random() < chance
