"""How much help the table gives with each roll."""

from dataclasses import dataclass

from scorer.coach.advice import Coach
from scorer.core.state import State
from scorer.opponent.levels import wants_solution
from scorer.store.files.duels import Coaches

LEVELS = ("off", "odds", "coach")


@dataclass(frozen=True)
class Coaching:
    """Whether the farkle risk is shown, and the coach who marks the best move, if any."""

    odds: bool = True
    coach: Coach | None = None

    @staticmethod
    def at(level: str, state: State, coaches: Coaches) -> "Coaching":
        if level == "coach":
            return Coaching(coach=best_coach(level, state, coaches))
        return Coaching(odds=level == "odds")


def best_coach(level: str, state: State, coaches: Coaches) -> Coach | None:
    """Shared by the advice and the computer players. A game is solved only if either can use it."""
    advises_two = level == "coach" and len(state.players) == 2
    return coaches.get(state.rules, advises_two or wants_solution(state))
