"""Button edges to taps and holds."""

from dataclasses import dataclass

HOLD = 0.8  # seconds
STUCK = 10.0
_SHOWN_AFTER = 0.25
_FIRST_REPEAT, _REPEAT = 1.5, 0.35


@dataclass(frozen=True)
class Gesture:
    button: str
    held: bool
    began: float


class Gestures:
    """A tap acts on release, and a hold as soon as it is long enough."""

    def __init__(self) -> None:
        self._down: dict[str, float] = {}
        self._used: set[str] = set()

    def edge(self, button: str, down: bool, now: float) -> list[Gesture]:
        if down:
            self._down.setdefault(button, now)
            return []
        began, used = self._down.pop(button, None), button in self._used
        self._used.discard(button)
        return [] if began is None or used else [Gesture(button, now - began >= HOLD, began)]

    def jam(self, button: str, now: float) -> None:
        """The button was already down at start-up, which is no press."""
        self._down[button] = now
        self._used.add(button)

    def tick(self, now: float) -> list[Gesture]:
        due = [(b, t) for b, t in self._down.items() if now - t >= HOLD and b not in self._used]
        self._used.update(button for button, _ in due)
        return [Gesture(button, True, began) for button, began in due]

    def repeats(self, button: str, now: float) -> int:
        """How often a button that is still held has repeated so far, as a key would."""
        held = min(now - self._down.get(button, now), STUCK)
        return max(int((held - _FIRST_REPEAT) // _REPEAT) + 1, 0)

    def progress(self, now: float) -> tuple[str, float]:
        for button, began in self._down.items():
            if button not in self._used and now - began > _SHOWN_AFTER:
                return button, min(round((now - began) / HOLD, 1), 1)
        return "", 0.0

    def stuck(self, now: float) -> list[str]:
        return [button for button, began in self._down.items() if now - began > STUCK]
