"""Routes presses to the referee or the menu, and says what to show."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

from scorer.core.errors import FarkleError, IllegalMove, InvalidRules
from scorer.core.keeps import best_of_each_size_first
from scorer.core.phrases import capitalised
from scorer.core.words import again, phrase, tr
from scorer.menu import fixes, starting
from scorer.menu.gestures import Gesture, Gestures
from scorer.menu.host import Host
from scorer.menu.menu import Menu
from scorer.menu.pages import Action, Page, Trail, back, close, followed
from scorer.opponent.show import Show
from scorer.referee.memory import Button
from scorer.referee.position import Phase
from scorer.referee.referee import GUARD, Referee
from scorer.view.present import answers
from scorer.view.view import Kind, View
from vision.infer.episode import Episode
from vision.infer.reports import Report

_NAMES = {
    "roll": phrase("Roll"),
    "bank": phrase("Bank"),
    "next": phrase("Next"),
    "undo": phrase("Undo"),
}
BUTTONS = tuple(_NAMES)
PATIENCE = 60.0  # seconds after the last press, at which the menu closes
_LEAVE = 2.0  # holding Bank goes back one page, and holding it this long closes them all
_TOO_SOON = phrase("Too soon: press again")


def _hint(page: Page, first: bool) -> str:
    if page.prompt:
        return tr("Hold Bank: close") if first else tr("Hold Bank: back")
    return tr("Hold Roll: up. Hold Bank: close") if first else tr("Hold Roll: up. Hold Bank: back")


class Console:
    """The buttons and the display of one table, and the one owner of its menu pages.

    A page was made for the game as it then stood, so it closes when anything else changes the game.
    """

    def __init__(self, referee: Referee, show: Show, host: Host) -> None:
        self.referee, self._show, self._host = referee, show, host
        self.menu = Menu(referee, host)
        self.blind = False  # no camera, so Roll leads straight to entering the dice
        self.standby: Page | None = None  # stands before the game while no page is open
        self.touched_at = -math.inf
        self._gestures = Gestures()
        self._tray = starting.LentTray()
        self._trail: Trail = ()
        self._game_seen = referee.history, referee.question
        self._error = ""
        self._now, self._closed_at = 0.0, -GUARD
        self._stays = self._private = False
        self._going_back_since: float | None = None
        self._rows_run: int | None = None  # by the Roll that is being held in a list

    @property
    def page(self) -> Page | None:
        return self._trail[-1] if self._trail else None

    @property
    def in_view(self) -> Page | None:
        return self.page or self.standby

    @property
    def private(self) -> bool:
        """The open page is for the owner's phone alone."""
        return self._private and bool(self._trail)

    def open(self, page: Page) -> None:
        """A page of the box's own, in place of any that are open. It waits for its answer."""
        self._trail, self._stays, self._private = (page,), True, False
        self._game_seen = self.referee.history, self.referee.question

    def close(self) -> None:
        self._trail = ()

    def ask_for_entry(self, whole_turn: bool = False) -> None:
        with self._showing_refusals():
            self._begin((fixes.write_down if whole_turn else fixes.enter_roll)(self.referee))

    # What a screen that can be touched does in one step. A refusal is raised to whoever touched.

    def open_menu(self, owner: bool = False) -> None:
        self._begin(self.menu.main(answers(self.referee), owner))
        self._private = owner and self._host.lock is not None

    def throw_to_start(self) -> None:
        self._begin(starting.one_die_each(self.referee))

    def go_back(self) -> None:
        self._follow(back)

    def leave_menu(self) -> None:
        self._follow(close)

    def choose(self, item: int, label: str) -> None:
        """The label must match, since the page may have turned under the finger."""
        items = self.in_view.items if self.in_view else ()
        if item >= len(items) or again(items[item][0]) != label:
            raise IllegalMove(tr("the menu has moved on; look again"))
        if self._trail:
            self._trail = (*self._trail[:-1], replace(self._trail[-1], cursor=item))
        self._follow(items[item][1])

    def type(self, text: str) -> None:
        if not self.page or not self.page.typing:
            raise IllegalMove(tr("the menu has moved on; look again"))
        self._follow(partial(self.page.typing.take, text))

    # The buttons, the tray and the time.

    def button(self, name: str, down: bool, now: float) -> None:
        self.tick(now)
        if self.private:  # whoever is at the box sees the game, and means the press for that
            self.close()
        for gesture in self._gestures.edge(name, down, now):
            self._act(gesture, now)
        if name == "bank" and not down:
            self._going_back_since = None
        if name == "roll" and not down:
            self._rows_run = None

    def jam(self, name: str, now: float) -> None:
        self._gestures.jam(name, now)

    def see(self, report: Episode | Report, now: float) -> None:
        """A page that is waiting for a die has the tray to itself."""
        take = self.page.on_die if self.page else None
        face = self._tray.see(report, lent=take is not None)
        if take:
            if face:
                self._follow(partial(take, face))
            return
        self._show.foresee(report, now)
        self.referee.see(report, now)
        self._follow_the_game(now)

    def tick(self, now: float) -> None:
        self._now = now
        if not (self.page and self.page.on_die):
            self._tray.give_back(self.referee, now)
        self.referee.tick(now)
        self._follow_the_game(now)
        for gesture in self._gestures.tick(now):
            if self.page and gesture.button == "bank":
                self._going_back_since = gesture.began
            if self.page and gesture.button == "roll" and not self.page.prompt:
                self._rows_run = 0
            self._act(gesture, now)
        if self.page and self._rows_run is not None:
            rows = self._gestures.repeats("roll", now)
            if rows > self._rows_run:
                self._follow(partial(self.page.stepped, self._rows_run - rows))
                self._rows_run = rows
        if self._going_back_since is not None and now >= self._going_back_since + _LEAVE:
            self._trail, self._closed_at, self._going_back_since = (), now, None
        if self._trail and not self._stays and now >= self.touched_at + PATIENCE:
            self._trail, self._closed_at, self._error = (), now, ""

    def facts(self, now: float) -> object:
        """All that `view` depends on, besides its arguments and the referee."""
        buttons = self._gestures.progress(now), self._gestures.stuck(now)
        return self._trail, self.standby, self.private, self._error, self.blind, buttons

    def view(self, game: View, now: float, warning: str) -> View:
        """What the display shows: the game, or the page that is open over it."""
        if page := self.in_view:
            hint = _hint(page, first=len(self._trail) == 1) if self.page else tr("Hold Roll: menu")
            view = replace(page.view(), hint=hint, private=self.private, standby=not self.page)
        elif self._enters_by_hand:
            view = replace(game, roll=tr("Enter the dice"))
        else:
            view = game
        button, progress = self._gestures.progress(now)
        if button == "roll" and not (self.page and self.page.prompt):
            view = replace(view, roll=tr("Up") if view.kind == Kind.MENU else tr("Menu"))
            view = replace(view, hold=progress)
        elif button == "bank":
            view = replace(view, bank=tr("Back") if page else tr("Undo"), hold=progress)
        stuck = [
            tr("{button} button is stuck", button=_NAMES[name])
            for name in self._gestures.stuck(now)
        ]
        return replace(view, warning=again(self._error) or next(iter(stuck), warning))

    @property
    def _enters_by_hand(self) -> bool:
        awaits_dice = self.referee.phase in (Phase.READY, Phase.ARMED)
        return self.blind and awaits_dice and not self.referee.may_have_missed

    def _follow_the_game(self, now: float) -> None:
        history, question = self._game_seen
        if self.referee.history is history and self.referee.question == question:
            return
        self._game_seen, self._error = (self.referee.history, self.referee.question), ""
        if self._trail:
            self._trail, self._closed_at = (), now

    def _begin(self, page: Page | None) -> None:
        self._trail = ()
        self._follow(lambda: page)

    def _follow(self, action: Action) -> None:
        was_open, self.touched_at, self._error = self.in_view, self._now, ""
        if not self._trail:
            self._stays = self._private = False
        result = action()  # first, because it may open or close a page itself
        self._trail = followed(self._trail, result)
        self._game_seen = self.referee.history, self.referee.question
        if was_open and not self.page:
            self._closed_at = self._now  # a double press must not reach the game

    def _act(self, gesture: Gesture, now: float) -> None:
        self.touched_at, self._error = now, ""
        with self._showing_refusals():
            if not self.page and gesture.button == "roll" and gesture.held:
                self.open_menu()
            elif page := self.in_view:
                if action := _action_of(gesture, page):
                    self._follow(action)
            else:
                self._play(gesture, now)
        self._game_seen = self.referee.history, self.referee.question

    @contextmanager
    def _showing_refusals(self) -> Iterator[None]:
        try:
            yield
        except FarkleError as error:
            message = error.labelled if isinstance(error, InvalidRules) else str(error)
            self._error = capitalised(message)

    def _play(self, gesture: Gesture, now: float) -> None:
        referee, button = self.referee, gesture.button
        pressed = Button.ROLL if button == "roll" else Button.BANK
        before = referee.position
        if not gesture.held and gesture.began < self._closed_at + GUARD:
            pass  # it was meant for the page that has just closed
        elif button == "undo" or (button == "bank" and gesture.held):
            self._take_back()
        elif button == "next":
            self._next_keep()
        elif self._show.takes(pressed, now):
            self._show.hurry(now)
        elif button == "roll" and referee.phase == Phase.WON:
            self._begin(self.menu.new_game.rematch())
        elif button == "roll" and self._enters_by_hand:
            self.ask_for_entry()
        else:
            referee.press(pressed, gesture.began, now)
        answering = referee.question and button in ("roll", "bank") and not gesture.held
        if answering and referee.position is before:
            self._error = _TOO_SOON  # unless it asked for a page, which is about to open

    def _take_back(self) -> None:
        if self.referee.can_take_back:
            self.referee.take_back()
        else:
            self._begin(fixes.undo(self.referee))

    def _next_keep(self) -> None:
        referee = self.referee
        keeps = best_of_each_size_first(referee.history.state.keeps)
        if referee.selection and not referee.question:
            referee.choose(keeps[(keeps.index(referee.selection) + 1) % len(keeps)])


def _action_of(gesture: Gesture, page: Page) -> Action | None:
    if gesture.button == "undo" or (gesture.button == "bank" and gesture.held):
        return back
    if page.prompt:
        idle = gesture.held or gesture.button == "next"
        return None if idle else page.items[1 if gesture.button == "bank" else 0][1]
    if gesture.button == "bank":
        return page.items[page.cursor][1]
    return partial(page.stepped, -1 if gesture.held else 1)
