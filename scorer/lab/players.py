"""Simulated players, who act out a whole game and know its true score."""

import random
from collections.abc import Sequence
from dataclasses import replace

from scorer.core import events
from scorer.core.history import History
from scorer.core.keeps import Keep, without
from scorer.core.parsing import Faces
from scorer.lab.aiming import Aim, Throwing
from scorer.lab.cues import NoRoll
from scorer.lab.habits import Habits, usual_keep, would_bank
from scorer.lab.play import Play
from scorer.lab.quirks import QUIRKS, Keeping, Scene, When, put_aside
from scorer.lab.seats import Seat, Sitter, round_the_table

_LEFT_LYING = 20.0  # seconds for which players wait, when the last turn is not banked by a press


class Onlooker:
    """Told how a game goes. This one takes no notice; `audit.Audit` checks a referee."""

    def happened(self, truth: History) -> None:
        """The game has just changed: a roll has landed, or a keep or a bank is beyond recall."""

    def glance(self, *truths: History) -> None:
        """The players look at the display, which may rightly show any of these games."""

    def banked(self, unbanked: History, truth: History) -> None:
        """Bank has been pressed, and the players look to see that it counted."""

    def keep_unseen(self) -> None:
        """No camera could tell the keep just made from a higher one."""

    def turn_over(self, truth: History) -> None:
        """A turn has ended, and the box has been given all that it needs to know so.

        If Bank was not pressed, that is once the next throw has landed, and `truth` holds it.
        """


class ActedGame:
    """One game, acted out on `play`. `truth` is what really happened.

    >>> from scorer import Rules
    >>> game = ActedGame(Play(), History.begin(["Ann", "Ben"], Rules(target=1000)), [Habits()] * 2)
    >>> game.play_out()
    >>> game.truth.state.winner in ("Ann", "Ben")
    True

    `seats` says where each player sits. Before each turn, two change seats with the chance `moves`.
    """

    def __init__(
        self,
        play: Play,
        start: History,
        habits: Sequence[Habits],
        seed: int = 0,
        onlooker: Onlooker | None = None,
        seats: Sequence[Sitter] = (),
        moves: float = 0.0,
    ) -> None:
        self.truth = start
        self.seats = list(seats or round_the_table(len(habits), Seat.NEAR.value.bearing))
        self._play, self._everyone, self._rng = play, habits, random.Random(seed)
        self._onlooker, self._moves = onlooker or Onlooker(), moves
        self._habits = habits[0]
        self._before_bank: History | None = None  # while a bank has had no press
        self._roll_pressed = False  # for the throw to come

    def play_out(self) -> None:
        while not self.truth.state.winner:
            self.play_turn()

    def play_turn(self) -> None:
        state, play = self.truth.state, self._play
        self._take_seat(state.seat)
        self._lift()
        self._glance()
        self._roll_pressed = False
        offer, count = state.piggyback, state.rules.dice
        if offer and offer.dice < count and self._chance(0.5):
            count = offer.dice
        self._roll(count, piggyback=count < state.rules.dice)
        left_over: Faces = ()
        while self.truth.state.roll and not self.truth.state.winner:
            self._idle(When.THINKING, self.truth.state.roll)
            if self._banks():
                left_over = self._bank()
            else:
                self._roll(self._keep().next)
        if self.truth.state.winner and self._before_bank:
            play.hand.withdraw()
            play.wait(_LEFT_LYING)
            self._before_bank = None
        if not self._before_bank:
            play.wait(self._rng.uniform(0.2, 1))
            self._onlooker.turn_over(self.truth)
        if not self.truth.state.winner:
            self._idle(When.OVER, left_over)

    def _take_seat(self, seat: int) -> None:
        rng, seats = self._rng, self.seats
        if len(seats) > 1 and self._chance(self._moves):
            one, other = rng.sample(range(len(seats)), 2)
            here, there = seats[one].bearing, seats[other].bearing
            seats[one] = replace(seats[one], bearing=there)
            seats[other] = replace(seats[other], bearing=here)
        self._habits, sitter = self._everyone[seat], seats[seat]
        if self._chance(self._habits.stand_in):
            sitter = rng.choice(seats)
        if self._chance(self._habits.reach_across):
            aside = rng.choice([-1, 1]) * rng.uniform(0.5, 1)
            sitter = replace(sitter, bearing=sitter.bearing + aside)
        self._play.sit(sitter)
        self._play.brisk = self._habits.brisk

    # Throwing.

    def _roll(self, count: int, piggyback: bool = False) -> None:
        play, habits = self._play, self._habits
        faces = self._any_faces(count)
        after = self.truth.then(events.Rolled(tuple(sorted(faces)), piggyback))
        farkle, way = not after.state.roll, habits.throwing
        if self._chance(habits.vary):
            way = self._rng.choice([Throwing.HAND, Throwing.DRIBBLE, Throwing.DROP])
        if way == Throwing.UPTURN:
            play.upturn_cup(faces)
        else:
            if way != Throwing.POUR:
                self._idle(When.HOLDING, faces)
            snatched = farkle and not self._before_bank and self._chance(habits.snatch_farkle)
            self._throw(faces, way, snatched)
        self._happen(after)
        if way == Throwing.UPTURN and not self._roll_pressed:
            play.press("roll")
        if farkle and self._chance(habits.quick):
            play.lift(quickly=True)
        else:
            play.wait(self._rng.uniform(0.3, 0.8) if habits.brisk else self._rng.uniform(0.6, 1.6))
        passed, self._before_bank, self._roll_pressed = self._before_bank, None, False
        self._glance()
        if passed and not farkle and not after.state.winner:
            self._onlooker.turn_over(after)

    def _throw(self, faces: Faces, way: Throwing, snatched: bool) -> None:
        """Throws until these faces lie flat in the tray."""
        play, habits, rng = self._play, self._habits, self._rng
        twirl = rng.uniform(0.3, 1.5) * self._chance(habits.twirl)
        aim = Aim(way, topple=self._chance(habits.knock), twirl=twirl)
        if self._chance(habits.escape):
            spoiling = replace(aim, escape=True)
        elif self._chance(habits.cock):
            spoiling = replace(aim, lean=rng.uniform(0.55, 0.78))
        else:
            play.cast(faces, aim, snatched)
            return
        again, before = len(faces) > 1 and self._chance(habits.all_again), set(play.tray.dice)
        first = self._any_faces(len(faces)) if again else faces[:-1] + self._any_faces(1)
        play.cast(first, spoiling, no_roll=NoRoll.SPOILED if again else None)
        play.wait(rng.uniform(0.5, 3))
        landed = [key for key in play.tray.dice if key not in before]
        play.pick_up([key for key in landed if again or any(play.tray.dice[key].tilt)])
        play.cast(faces if again else faces[-1:], Aim(way))

    # Keeping.

    def _keep(self) -> Keep:
        state = self.truth.state
        odd = self._chance(self._habits.odd_keep)
        keep = self._rng.choice(state.keeps) if odd else usual_keep(state)
        others = without(state.roll, keep.dice)
        higher = any(k.next == keep.next and k.points > keep.points for k in state.keeps)
        if higher and others and self._hides(keep, others):
            self._onlooker.keep_unseen()
        self._make_ready(keep.dice, others)
        self._glance()
        self._happen(self.truth.then(events.Kept(keep.dice)))
        return keep

    def _make_ready(self, kept: Faces, others: Faces) -> None:
        """Sets a keep aside, picks up the dice that are to be thrown, and presses Roll."""
        habits = self._habits
        presses = not self._chance(habits.forget_roll)
        if presses and (not others or self._chance(habits.press_first)):
            self._press_roll()
        if not others:
            self._lift()
        elif habits.keeping == Keeping.GRAB:
            self._lift(kept + others)
        else:
            put_aside(self._play, habits.keeping, kept)
            if presses and habits.keeping != Keeping.LEAVE:
                self._press_roll()
            self._idle(When.KEPT, others)
            self._lift(others)
        if presses:
            self._press_roll()

    def _hides(self, keep: Keep, others: Faces) -> bool:
        """Whether the way in which the dice leave the tray says nothing of which were kept."""
        keeping = self._habits.keeping
        if keeping == Keeping.GRAB or (keeping == Keeping.BESIDE and self._habits.brisk):
            return True
        return keeping in (Keeping.LIFT, Keeping.BESIDE) and len(others) == len(keep.dice)

    # Banking.

    def _banks(self) -> bool:
        state = self.truth.state
        free = not state.bank_bar and state.last_turns is None
        return would_bank(state) != (free and self._chance(self._habits.whim))

    def _bank(self) -> Faces:
        """Returns the dice that were left over, if Bank was pressed."""
        play, habits, unbanked = self._play, self._habits, self.truth
        kept = unbanked.state.keeps[0].dice
        others = without(unbanked.state.roll, kept)
        if others and self._chance(habits.second_thoughts):
            self._make_ready(kept, others)
            play.wait(self._rng.uniform(0.3, 1.5))
            play.put(others, where_they_were=self._chance(0.7))
        else:
            self._idle(When.BANKING, kept)
        banked = unbanked.then(events.Banked(kept))
        if self._chance(habits.sweep_early):
            self._lift()
            self._glance()
        self._happen(banked)
        # Whoever uses the buttons at all does not forget them when the game is won.
        forgettable = habits.forget_bank == 1 or not banked.state.winner
        if self._chance(habits.forget_bank) and forgettable:
            self._before_bank = unbanked
            return ()
        if play.tray.dice and self._chance(habits.quick):
            play.hand.press("bank", after=self._rng.uniform(0.1, 0.6), held=0.1)
            play.lift(quickly=True)
            play.wait(0.7)
        else:
            self._press("bank")
        self._onlooker.banked(unbanked, banked)
        return others

    # What they all do.

    def _idle(self, when: When, dice: Faces) -> None:
        play, habits = self._play, self._habits
        others = [seat for seat in self.seats if seat.who != play.hand.sitter.who]
        scene = Scene(play, dice, self.truth.state, habits.keeping, others, self._rng, self._glance)
        for name, chance in habits.quirks.items():
            if QUIRKS[name].when == when and self._chance(chance):
                QUIRKS[name].act(scene)

    def _lift(self, faces: Faces | None = None) -> None:
        self._play.lift(faces, quickly=self._chance(self._habits.quick))

    def _press_roll(self) -> None:
        if not self._roll_pressed:
            self._glance()
            self._press("roll")
            self._roll_pressed = True

    def _press(self, button: str) -> None:
        self._play.press(button)
        if self._chance(self._habits.double_press):
            self._play.press(button)

    def _happen(self, truth: History) -> None:
        self.truth = truth
        self._onlooker.happened(truth)

    def _glance(self) -> None:
        if self._before_bank:
            self._onlooker.glance(self._before_bank, self.truth)
        else:
            self._onlooker.glance(self.truth)

    def _any_faces(self, count: int) -> Faces:
        return tuple(self._rng.randint(1, 6) for _ in range(count))

    def _chance(self, chance: float) -> bool:
        return self._rng.random() < chance
