"""One table: messages in, the journal written, then the display drawn. Runs on one thread."""

import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from scorer.box import panel
from scorer.box.panel import Panel
from scorer.coach.advice import Coach
from scorer.core.history import History
from scorer.core.rules import Rules
from scorer.store.codec import Saved
from scorer.store.journal import Journal
from scorer.store.recording import Press
from scorer.table.console import Console
from scorer.table.pages import Item, Page, close
from scorer.table.present import present
from scorer.table.referee import Referee
from scorer.table.situation import Phase
from scorer.table.view import View
from scorer.web.snapshot import Snapshot
from vision.events import Rest, Stir, TrayEvent

_RETRY_SAVE = 5.0  # seconds
_SHIFT_WARNING = 10.0


@dataclass(frozen=True)
class Help:
    """How much advice the table shows."""

    odds: bool = True
    coach: Coach | None = None


class Kiosk:
    """Complete by itself; `Appliance` adds what a live camera and a state folder make possible."""

    house_rules: Rules | None = None
    has_camera = True

    def __init__(self, start: Saved, screen: Panel, journal: Journal | None = None) -> None:
        self.panel, self.journal = screen, journal
        self.console = Console(Referee(start.history, start.situation, start.question), self)
        self.listeners: list[Callable[[Snapshot], None]] = []
        # Rises with each change to the game. A random start tells pages from before a restart.
        self.revision = secrets.randbelow(2**36)
        self._saved = start
        self._unsaved, self._retry_at = True, 0.0
        self.rest: Rest | None = None
        self._asked_before = 0
        self._dark = False
        self._shifted_until = 0.0
        self._published: tuple[object, ...] = ()

    @property
    def referee(self) -> Referee:
        return self.console.referee

    @property
    def questions(self) -> int:
        return self._asked_before + self.referee.asked

    def handle(self, message: Press | TrayEvent, now: float) -> None:
        self.panel.wake(now)
        if isinstance(message, Press):
            self.console.button(message.button, message.down, message.t)
            return
        if isinstance(message, Rest):
            self.rest, self._dark = message, False
        self._dark |= message == Stir.DARK
        if message == Stir.SHIFTED:
            self._shifted_until = now + _SHIFT_WARNING
        self.console.see(message, now)

    def refresh(self, now: float) -> None:
        self.console.tick(now)
        self._save(now)
        trouble = self.camera_trouble(now) or "Too dark" * self._dark
        self.console.blind = bool(trouble) or not self.has_camera
        fault = self.journal.fault if self.journal else ""
        shifted = "The tray moved" * (now < self._shifted_until)
        warning, advice = ". ".join(filter(None, [fault, trouble])) or shifted, self.help()
        shown = self.console.view(now, warning, advice.odds, advice.coach)
        changed = self.panel.show(shown, now)
        about = (self.revision, self.panel.fault, advice)
        if self.listeners and (changed or about != self._published):
            self._published = about
            view = present(self.referee, advice.odds, advice.coach)
            self._publish(view, warning or self.panel.fault, shown.in_words())

    def new_game(self, names: Sequence[str], rules: Rules) -> None:
        history = History.begin(names, rules)
        self._asked_before = self.questions
        self.console.referee, self.console.page = Referee(history), None
        self.referee.start_from(self.rest or Rest())
        if self.journal:
            self.journal.begin_game()
        self._unsaved = True

    def known_names(self) -> tuple[str, ...]:
        return ()

    def menu_items(self) -> list[Item]:
        return []

    def camera_trouble(self, now: float) -> str:
        return ""

    def help(self) -> Help:
        return Help()

    def tell(self, title: str, text: str) -> Page:
        return Page(title, (("OK", close), ("OK", close)), prompt=True, text=text)

    def saved(self) -> Saved:
        return Saved(self.referee.history, self.referee.situation, self.referee.question)

    def _save(self, now: float) -> None:
        old, new = self._saved, self.saved()
        if new.history is not old.history:
            self.revision += 1
        if any(vars(old)[part] is not value for part, value in vars(new).items()):
            self._saved, self._unsaved, self._retry_at = new, True, now
            self._sound(old, new)
        if self.journal and self._unsaved and now >= self._retry_at:
            self.journal.save(new)
            self._unsaved, self._retry_at = bool(self.journal.fault), now + _RETRY_SAVE
            if self.journal.news:
                self.console.page, self.journal.news = self.tell("Sorry", self.journal.news), ""

    def _sound(self, old: Saved, new: Saved) -> None:
        state = new.history.state
        entered = self.referee.phase if new.history is not old.history else None
        if new.question and not old.question:
            self.panel.beep(panel.QUESTION)
        elif entered == Phase.FARKLE:
            self.panel.beep(panel.FARKLE)
        elif entered == Phase.CHOOSE and any(keep.dice == state.roll for keep in state.keeps):
            self.panel.beep(panel.HOT_DICE)

    def _publish(self, view: View, warning: str, spoken: str) -> None:
        game_id = self.journal.game_id if self.journal else None
        history, screen = self.referee.history, self.panel.image
        snapshot = Snapshot(self.revision, game_id, history, view, warning, screen, spoken)
        for listener in self.listeners:
            listener(snapshot)
