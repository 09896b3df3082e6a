"""The caller."""

import logging
from collections.abc import Callable

from hardware.protocols import Speaker
from scorer.box.outputs.output import Moment
from scorer.core.phrases import with_stop
from scorer.core.words import language, tr

LEVELS = ("off", "turns", "every roll")
_WARN_FOR = 8.0  # seconds
_log = logging.getLogger(__name__)


class Voice:
    """Speaks the calls. Those of one moment are said together, and cut off any older ones."""

    def __init__(self, speaker: Speaker, level: Callable[[], str]) -> None:
        self.warning = ""
        self._speaker, self._level = speaker, level
        self._warned_at: float | None = None

    def present(self, moment: Moment) -> None:
        level = self._level()
        wanted = [call for call in moment.calls if level == "every roll" or not call.every_roll]
        if wanted and level != "off":
            text = " ".join(with_stop(call.text) for call in wanted)
            self._speaker.say(text, language().code, loud=any(call.repeat for call in wanted))
        self._warn_once(moment.now)

    def _warn_once(self, now: float) -> None:
        """Later calls are still tried, so a speaker that is plugged in late is used."""
        if self._warned_at is None:
            if self._speaker.fault:
                _log.warning("%s", self._speaker.fault)
                self.warning, self._warned_at = tr("No speaker"), now
        elif now > self._warned_at + _WARN_FOR:
            self.warning = ""
