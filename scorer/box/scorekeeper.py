"""One table, with no devices, clock or thread of its own."""

import secrets
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from typing import TypeVar

from scorer.box.advice import Coaching
from scorer.box.camera.close_ups import CloseUps
from scorer.box.guests import Guests
from scorer.box.library import Library
from scorer.box.outputs.output import Moment, Output
from scorer.coach.advice import Coach
from scorer.coach.solo import Review
from scorer.core import sheet_names
from scorer.core.computer import Computer
from scorer.core.errors import FarkleError
from scorer.core.history import History
from scorer.core.phrases import sentences
from scorer.core.rules import PRESETS, Rules
from scorer.core.state import State
from scorer.core.words import again, language, tr
from scorer.formats.codec import Saved
from scorer.menu.console import Console
from scorer.menu.fixes import counts_to_enter
from scorer.menu.host import Unfinished
from scorer.menu.lock import Lock
from scorer.menu.pages import Item, tell
from scorer.menu.players import unnamed
from scorer.opponent.show import Show
from scorer.referee.happenings import Asked, Bank, EntryWanted, Happening
from scorer.referee.referee import Referee
from scorer.store.games.journal import Journal
from scorer.store.games.reviews import Reviews
from scorer.store.recordings.recording import Press
from scorer.store.tidying import Plan
from scorer.view import computer, wording
from scorer.view.alone import with_par
from scorer.view.blindness import WARNINGS
from scorer.view.present import facts, present
from scorer.view.view import Kind, View
from scorer.web.snapshot import Snapshot
from vision.infer.episode import Episode
from vision.infer.reports import Blind, Blindness, Dice, Found, Report, Settled, Stir

T = TypeVar("T")
_RETRY_SAVE = 5.0  # seconds
_SHIFT_WARNING = 10.0
_PASSED_SHOWN_FOR = 2.5
_unsolved_coach = lru_cache(maxsize=2)(Coach)


class Scorekeeper:
    """Takes presses and the tracker's reports, saves the game, and only then tells the outputs.

        keeper = Scorekeeper(Saved(history), [Panel(display)])
        keeper.handle(Press(now, "bank", down=True), now)
        keeper.refresh(now)

    The live box, `farkle replay` and the simulator all play through this class.
    """

    def __init__(
        self,
        start: Saved,
        outputs: Sequence[Output] = (),
        journal: Journal | None = None,
        library: Library | None = None,
        advise: Callable[[State], Coaching] = lambda _: Coaching(),
        coach_for: Callable[[State], Coach | None] = lambda state: _unsolved_coach(state.rules),
        lock: Lock | None = None,
    ) -> None:
        self.lock = lock  # only in public
        self.referee = Referee(start.history, start.memory)
        self.show = Show(self.referee, start.seed, coach_for)
        self.console = Console(self.referee, self.show, host=self)
        self.outputs = list(outputs)
        self.menus: list[Callable[[], list[Item]]] = []  # each adds items to the main menu
        self.has_camera = True
        self.camera_trouble = ""
        self.too_slow = False  # this computer is, for the camera
        self.dice: Dice = ()  # as the tray last came to rest
        self.close_ups = CloseUps()
        # Rises when a press could mean something new. A random start outdates pages at a restart.
        self.revision = secrets.randbelow(2**36)
        self.games_begun = 0
        self._journal, self._library, self._advise = journal, library, advise
        self._reviews = Reviews(library.archive) if library else None
        self._saved = start
        self._revised_at, self._screen = start.history, self._screen_now()
        self._save_at: float | None = 0.0  # None once everything is on disk
        self._notices: deque[tuple[str, str]] = deque()
        self._touched = False
        self._blind: Blindness | None = None
        self._shifted_until = self._passed_until = 0.0
        self._asked_again: object = None  # the question that throws are piling up behind
        self._review: Review | None = None
        self._regulars = partial(self._look_up, Library.regulars)
        self._guests = Guests(self._regulars, stored=start)
        self._shown: tuple[object, Snapshot] | None = None

    @property
    def questions(self) -> int:
        return self.referee.asked

    def saved(self) -> Saved:
        return Saved(self.referee.history, self.referee.memory, self.show.seed)

    def stored(self) -> Saved:
        """The game as it may be written to disk, which in public names no guest."""
        return self._guests.nameless(self.saved()) if self.lock else self.saved()

    def handle(self, message: Press | Episode | Report, now: float) -> None:
        self._touched = True
        if isinstance(message, Press):
            self.console.button(message.button, message.down, message.t)
            self.revision += not message.down
            return
        if isinstance(message, Found | Settled):
            self.dice, self._blind = message.dice, None
        elif isinstance(message, Blind) and not self.camera_trouble:  # that has its own warning
            self._blind = message.cause
        elif message is Stir.SHIFTED:
            self._shifted_until = now + _SHIFT_WARNING
        self.console.see(message, now)

    def refresh(self, now: float) -> None:
        """Lets time pass, saves what has changed, and then presents it."""
        self.console.blind = bool(self._blind or self.camera_trouble) or not self.has_camera
        self.console.tick(now)
        happenings = self.referee.take_happenings()
        for happening in happenings:
            self._heed(happening, now)
        remarks = self.show.tick(now, paused=self.console.in_view is not None)
        shown, game = self.referee.take_happenings(), self.referee.history
        calls = (*wording.calls(happenings, game), *computer.calls(remarks, shown, game))
        if calls:
            self.show.wait_until(now + computer.time_to_say(calls))
        self._save(now)
        if self._reviews:
            self._review = self._reviews.get(self.referee.history, self._game_id)
        if self._notices and not self.console.page:
            self.console.open(tell(*self._notices.popleft()))
        self._revise()
        if self.outputs:
            moment = Moment(now, self._snapshot(now), calls, self._touched)
            for output in self.outputs:
                output.present(moment)
        self._touched = False

    def view(self, now: float) -> View:
        """What the display shows: the game, or the page that is open over it."""
        return self._snapshot(now).shown

    def tell(self, title: str, text: str) -> None:
        """Shows a notice as soon as no other page is open."""
        if (title, text) not in self._notices:
            self._notices.append((title, text))

    def tidy(self, plan: Plan) -> None:
        """Changes the records, and with them the game on the table if that is one of them."""
        journal, rules = self._needed_journal, self.referee.history.state.rules
        if plan.carry_out(journal):
            if journal.current:
                self._begin(journal.current)
            else:  # the same rules, but a saved sheet's name may have just been forgotten
                name = rules.name if rules.name in PRESETS else sheet_names.CHANGED
                self.new_game(unnamed(2), replace(rules, name=name))
        self.console.close()  # a page may list a name that is gone
        self.console.menu.new_game.forget()

    # What the menu asks of its host.

    def new_game(
        self, names: Sequence[str], rules: Rules, computers: Mapping[str, Computer] | None = None
    ) -> None:
        history = History.begin(names, rules, computers)
        if self._journal:
            self._journal.begin_game()
        self._begin(Saved(history), is_stored=False)

    def resume_game(self, game_id: int) -> None:
        self._begin(self._needed_journal.resume_game(game_id))

    def known_names(self) -> list[str]:
        return [] if self.lock else self._look_up(Library.known_names)

    def sheets(self) -> list[Rules]:
        sheets = self._look_up(Library.saved_sheets)
        if self._library and self._library.house_rules:
            sheets.insert(0, self._library.house_rules)
        return sheets

    def unfinished_games(self) -> list[Unfinished]:
        games = self._look_up(Library.unfinished_games)
        return [game for game in games if game.id != self._game_id]

    def menu_items(self) -> list[Item]:
        return [item for menu in self.menus for item in menu()]

    @property
    def _needed_journal(self) -> Journal:
        if not self._journal:
            raise FarkleError(tr("no games are stored here"))
        return self._journal

    @property
    def _game_id(self) -> int | None:
        return self._journal.game_id if self._journal else None

    def _look_up(self, read: Callable[[Library], list[T]]) -> list[T]:
        """A file that cannot be read is named, but must not keep anyone from starting a game."""
        try:
            return read(self._library) if self._library else []
        except FarkleError as error:
            self.tell(tr("Sorry"), str(error))
            return []

    def _begin(self, game: Saved, is_stored: bool = True) -> None:
        self.referee.begin(game.history, game.memory)
        self.show.begin(game.seed)
        self.console.menu.new_game.forget()
        self.games_begun += 1
        self._save_at = 0.0
        self._guests = Guests(self._regulars, game if is_stored else None)

    def _heed(self, happening: Happening, now: float) -> None:
        match happening:
            case EntryWanted(_, whole_turn):
                self.console.ask_for_entry(whole_turn)
            case Bank(passed=True):
                self._passed_until = now + _PASSED_SHOWN_FOR
            case Asked(_, question, repeats):
                self._asked_again = question if repeats else None

    def _revise(self) -> None:
        history, screen = self.referee.history, self._screen_now()
        if history is not self._revised_at or screen != self._screen:
            self.revision += 1
        self._revised_at, self._screen = history, screen

    def _screen_now(self) -> object:
        """Besides the game, what a press acts on. A live picture or its caption is no part."""
        page = self.console.in_view
        rows = page and (page.title, page.cursor, [label for label, _ in page.items])
        return self.referee.question, rows

    def _save(self, now: float) -> None:
        before, saved = self._saved, self.saved()
        if saved.history is not before.history or saved.memory != before.memory:
            self._save_at = now
        self._saved = saved
        journal = self._journal
        if journal is None or self._save_at is None or now < self._save_at:
            return
        journal.save(self.stored())
        self._save_at = now + _RETRY_SAVE if journal.fault else None
        if journal.news:
            self.tell(tr("Sorry"), journal.news)
            journal.news = ""

    def _warning(self, now: float) -> str:
        """Whatever stops the saving or the seeing; failing that, one lesser trouble."""
        grave = []
        if self._journal and self._journal.fault:
            grave.append(again(self._journal.fault))
        if self.camera_trouble:
            grave.append(tr(self.camera_trouble))
        elif self._blind:
            grave.append(tr(WARNINGS[self._blind]))
        if grave:
            return sentences(*grave)
        if now < self._shifted_until:
            return tr("The tray moved")
        if self.too_slow:
            return tr("This computer is too slow for the camera")
        return again(next((output.warning for output in self.outputs if output.warning), ""))

    def _snapshot(self, now: float) -> Snapshot:
        """Made anew only when something in it may have changed, since this runs at every frame."""
        advice, warning = self._advise(self.referee.history.state), self._warning(now)
        table = self.revision, self._game_id, self._saved.memory, self.dice, language()
        extras = self.show.choice, self.show.exact, self._review, self._asked_again
        shown = self.console.facts(now), now < self._passed_until, advice, warning
        key = facts(self.referee), table, extras, shown
        if self._shown is None or self._shown[0] != key:
            self._shown = key, self._new_snapshot(now, advice, warning)
        return self._shown[1]

    def _new_snapshot(self, now: float, advice: Coaching, warning: str) -> Snapshot:
        referee, console = self.referee, self.console
        game = computer.with_show(present(referee, advice.odds, advice.coach), referee, self.show)
        game = with_par(game, referee.history, self._review)
        if referee.question and referee.question == self._asked_again:
            game = replace(game, headline=again(wording.PLEASE_ANSWER))
        shown = console.view(game, now, warning)
        if referee.question and not console.in_view:
            picture = self.close_ups.of(tuple(shown.dice[n] for n in shown.marked))
            shown = replace(shown, picture=picture)
        elif shown.passed and now < self._passed_until:
            shown = replace(shown, kind=Kind.PASSED)
        return Snapshot(
            revision=self.revision,
            game_id=self._game_id,
            history=referee.history,
            view=game,
            warning=warning,
            shown=shown,
            language=language(),
            page_open=console.in_view is not None,
            by_hand=console.blind and self.show.wants_dice,
            review=self._review,
            counts=counts_to_enter(referee),
        )
