"""The owner's code, and the limit on guessing it."""

import hmac
import math
from collections.abc import Callable
from functools import partial

from scorer.core.errors import FarkleError
from scorer.core.words import tr, trn
from scorer.menu.pages import CANCEL, Action, Item, Page, Typing, tell

KEY = "owner"  # of each digit's page and of the page behind them, so that none can be gone back to
_FREE_TRIES = 3
_FIRST_WAIT, _LONGEST_WAIT = 60, 900  # seconds; each wrong code doubles the wait


class Lock:
    """`wrong` counts the wrong codes in a row. `remember` stores it, so a restart gains nothing."""

    def __init__(
        self, code: str, clock: Callable[[], float], wrong: int, remember: Callable[[int], None]
    ) -> None:
        self._code, self._clock, self._remember = code, clock, remember
        self._wrong, self._tried_at = wrong, clock()

    def page(self, then: Action) -> Page:
        if not self._code:
            text = tr("Use a paired phone, or set kiosk.code in the settings")
            return tell(tr("Owner"), text)
        self._refuse_while_waiting()
        return self._ask("", then)

    def _ask(self, typed: str, then: Action) -> Page:
        def add(digit: str) -> Page | None:
            whole = len(typed + digit) == len(self._code)
            return self._try(typed + digit, then) if whole else self._ask(typed + digit, then)

        digits = ((digit, partial(add, digit)) for digit in "1234567890")
        last: Item = (tr("Erase"), partial(self._ask, typed[:-1], then)) if typed else CANCEL
        typing = Typing("number", lambda text: self._try("".join(text.split()), then))
        title = tr("Code: {stars}", stars="*" * len(typed) + "_")
        return Page(title, (*digits, last), key=KEY, typing=typing)

    def _try(self, typed: str, then: Action) -> Page | None:
        self._refuse_while_waiting()
        right = hmac.compare_digest(typed.encode(errors="replace"), self._code.encode())
        self._wrong, self._tried_at = 0 if right else self._wrong + 1, self._clock()
        self._remember(self._wrong)
        return then() if right else tell(tr("Owner"), tr("That is not the code"), key=KEY)

    def _refuse_while_waiting(self) -> None:
        if self._wrong < _FREE_TRIES:
            return
        wait = min(_FIRST_WAIT * 2 ** min(self._wrong - _FREE_TRIES, 8), _LONGEST_WAIT)
        if (minutes := math.ceil((self._tried_at + wait - self._clock()) / 60)) > 0:
            raise FarkleError(
                trn("try again in {count} minute", "try again in {count} minutes", minutes)
            )
