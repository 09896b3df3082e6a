"""The buzzer's patterns."""

from hardware.protocols import Beeps, Buzzer
from scorer.box.outputs.output import Moment
from scorer.view.wording import CallKind

# In order of importance: of several calls at one moment, only the first in this list sounds.
PATTERNS: dict[CallKind, Beeps] = {
    CallKind.WIN: (0.12, 0.06, 6),
    CallKind.QUESTION: (0.08, 0.08, 2),
    CallKind.LAST_ROUND: (0.25, 0.1, 3),
    CallKind.FARKLE: (0.5, 0.0, 1),
    CallKind.NO_SCORE: (0.5, 0.0, 1),
    CallKind.REFUSAL: (0.25, 0.1, 2),
    CallKind.HOT_DICE: (0.04, 0.04, 4),
    CallKind.BANK: (0.08, 0.0, 1),
}
ASKING_AGAIN: Beeps = (0.3, 0.1, 5)


class Beeper:
    """Marks with the buzzer the moments that the voice calls."""

    warning = ""

    def __init__(self, buzzer: Buzzer) -> None:
        self._buzzer = buzzer

    def present(self, moment: Moment) -> None:
        if any(call.repeat for call in moment.calls):
            self._buzzer.beep(ASKING_AGAIN)
            return
        kinds = {call.kind for call in moment.calls}
        for kind, beeps in PATTERNS.items():
            if kind in kinds:
                self._buzzer.beep(beeps)
                return
