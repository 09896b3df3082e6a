"""Routes presses to the referee or the menu, and says what to show."""

from dataclasses import replace
from functools import partial

from scorer.coach.advice import Coach
from scorer.coach.solo import Review
from scorer.core.errors import FarkleError, IllegalMove, InvalidRules
from scorer.core.keeps import best_of_each_size_first
from scorer.core.phrases import capitalised
from scorer.core.words import again, phrase, tr
from scorer.menu import fixes
from scorer.menu.gestures import Gesture, Gestures
from scorer.menu.menu import Host, Menu
from scorer.menu.pages import Action, Page, Trail, back, close, followed
from scorer.opponent.show import Show
from scorer.referee.referee import GUARD, Button, Phase, Referee
from scorer.view.alone import with_par
from scorer.view.computer import with_show
from scorer.view.present import present
from scorer.view.view import View
from vision.infer.episode import Episode
from vision.infer.reports import Report

_NAMES = {
    "roll": phrase("Roll"),
    "bank": phrase("Bank"),
    "next": phrase("Next"),
    "undo": phrase("Undo"),
}
BUTTONS = tuple(_NAMES)
_LEAVE = 2.0  # seconds; holding Bank goes back one page, and holding it this long closes them all


def _hint(page: Page, first: bool) -> str:
    if page.prompt:
        return tr("Hold Bank: close") if first else tr("Hold Bank: back")
    return tr("Hold Roll: up. Hold Bank: close") if first else tr("Hold Roll: up. Hold Bank: back")


class Console:
    """The buttons and the display of one table, and the one owner of its menu pages.

    A page was made for the game as it then stood, so it closes when anything else changes the game.
    """

    def __init__(self, referee: Referee, show: Show, host: Host) -> None:
        self.referee, self._show = referee, show
        self.review: Review | None = None  # of a game alone
        self.blind = False  # no camera, so Roll leads straight to entering the dice
        self._menu = Menu(referee, host)
        self._gestures = Gestures()
        self._trail: Trail = ()
        self._game_seen = referee.history, referee.question
        self._error = ""
        self._now, self._closed_at = 0.0, -GUARD
        self._going_back_since: float | None = None

    @property
    def page(self) -> Page | None:
        return self._trail[-1] if self._trail else None

    def open(self, page: Page) -> None:
        """In place of any that are open."""
        self._trail = (page,)
        self._game_seen = self.referee.history, self.referee.question

    def close(self) -> None:
        self._trail = ()

    def enter_roll(self) -> None:
        if page := fixes.enter_roll(self.referee):
            self.open(page)

    # What a screen that can be touched does in one step. A refusal is raised to whoever touched.

    def open_menu(self) -> None:
        self._error = ""
        self.open(self._menu.main())

    def go_back(self) -> None:
        self._touch(back)

    def leave_menu(self) -> None:
        self._touch(close)

    def choose(self, item: int, label: str) -> None:
        """The label must match, since the page may have turned under the finger."""
        items = self.page.items if self.page else ()
        if item >= len(items) or again(items[item][0]) != label:
            raise IllegalMove(tr("the menu has moved on; look again"))
        self._trail = (*self._trail[:-1], replace(self._trail[-1], cursor=item))
        self._touch(items[item][1])

    def type(self, text: str) -> None:
        if not self.page or not self.page.typing:
            raise IllegalMove(tr("the menu has moved on; look again"))
        self._touch(partial(self.page.typing.take, text))

    def button(self, name: str, down: bool, now: float) -> None:
        self.tick(now)
        if name == "bank" and not down:
            self._going_back_since = None
        for gesture in self._gestures.edge(name, down, now):
            self._act(gesture, now)

    def jam(self, name: str, now: float) -> None:
        self._gestures.jam(name, now)

    def see(self, report: Episode | Report, now: float) -> None:
        self._show.foresee(report, now)
        self.referee.see(report, now)
        self._follow_the_game(now)

    def tick(self, now: float) -> None:
        self._now = now
        self.referee.tick(now)
        self._follow_the_game(now)
        for gesture in self._gestures.tick(now):
            if gesture.button == "bank" and self.page:
                self._going_back_since = gesture.began
            self._act(gesture, now)
        if self._going_back_since is not None and now >= self._going_back_since + _LEAVE:
            self._trail, self._closed_at, self._going_back_since = (), now, None

    def game_view(self, odds: bool, coach: Coach | None) -> View:
        view = with_show(present(self.referee, odds, coach), self.referee, self._show)
        return with_par(view, self.referee.history, self.review)

    def view(self, now: float, warning: str, odds: bool, coach: Coach | None) -> View:
        if page := self.page:
            view = replace(page.view(), hint=_hint(page, first=len(self._trail) == 1))
        else:
            view = self.game_view(odds, coach)
            if self._enters_by_hand:
                view = replace(view, roll=tr("Enter the dice"))
        button, progress = self._gestures.progress(now)
        if button == "roll" and not (page and page.prompt):
            view = replace(view, roll=tr("Up") if page else tr("Menu"), hold=progress)
        elif button == "bank":
            view = replace(view, bank=tr("Back") if page else tr("Undo"), hold=progress)
        stuck = [
            tr("{button} button is stuck", button=_NAMES[name])
            for name in self._gestures.stuck(now)
        ]
        return replace(view, warning=self._error or next(iter(stuck), warning))

    @property
    def _enters_by_hand(self) -> bool:
        return self.blind and self.referee.phase in (Phase.READY, Phase.ARMED)

    def _follow_the_game(self, now: float) -> None:
        history, question = self._game_seen
        if self.referee.history is history and self.referee.question == question:
            return
        self._game_seen, self._error = (self.referee.history, self.referee.question), ""
        if self._trail:
            self._trail, self._closed_at = (), now

    def _act(self, gesture: Gesture, now: float) -> None:
        page, self._error = self.page, ""
        try:
            if page:
                self._navigate(page, gesture)
            elif gesture.held or gesture.began >= self._closed_at + GUARD:
                self._play(gesture, now)
        except FarkleError as error:
            message = error.labelled if isinstance(error, InvalidRules) else str(error)
            self._error = capitalised(message)
        self._game_seen = self.referee.history, self.referee.question
        if page and not self.page:
            self._closed_at = now  # a double press must not reach the game

    def _touch(self, action: Action) -> None:
        result, self._error = action(), ""
        self._trail = followed(self._trail, result)
        self._game_seen = self.referee.history, self.referee.question
        if not self.page:
            self._closed_at = self._now

    def _navigate(self, page: Page, gesture: Gesture) -> None:
        action: Action
        if gesture.button == "undo" or (gesture.button == "bank" and gesture.held):
            action = back
        elif page.prompt:
            if gesture.held or gesture.button == "next":
                return
            action = page.items[1 if gesture.button == "bank" else 0][1]
        elif gesture.button == "bank":
            action = page.items[page.cursor][1]
        else:
            action = partial(page.stepped, -1 if gesture.held else 1)
        result = action()  # first, because it may open or close a page itself
        self._trail = followed(self._trail, result)

    def _play(self, gesture: Gesture, now: float) -> None:
        referee, button = self.referee, gesture.button
        pressed = Button.ROLL if button == "roll" else Button.BANK
        if button == "undo" or (button == "bank" and gesture.held):
            self.open(fixes.undo(referee))
        elif button == "next":
            keeps = best_of_each_size_first(referee.history.state.keeps)
            if referee.selection and not referee.question:
                referee.choose(keeps[(keeps.index(referee.selection) + 1) % len(keeps)])
        elif gesture.held:
            self.open(self._menu.main())
        elif self._show.takes(pressed, now):
            self._show.hurry(now)
        elif button == "roll" and referee.phase == Phase.WON:
            self.open(self._menu.rematch())
        elif button == "roll" and self._enters_by_hand:
            self.enter_roll()
        else:
            referee.press(pressed, gesture.began, now)
