"""What the menu has changed. Editing the same key in the settings file takes over again."""

import logging
from typing import Any

from scorer.core.errors import FarkleError
from scorer.store.state_dir import StateDir

_log = logging.getLogger(__name__)


class Preferences:
    def __init__(self, state: StateDir, settings: dict[str, Any]) -> None:
        self._state, self._settings = state, settings
        self.fault = ""
        try:
            stored = state.read("preferences") or {}
        except FarkleError as error:
            _log.error("%s", error)
            stored, self.fault = {}, "The menu's saved choices could not be read"
        self._values = {
            key: entry["value"]
            for key, entry in stored.items()
            if isinstance(entry, dict)
            and entry.get("instead_of") == settings.get(key)
            and type(entry.get("value")) is type(settings.get(key))
        }

    def __getitem__(self, key: str) -> Any:
        return self._values.get(key, self._settings[key])

    def __setitem__(self, key: str, value: Any) -> None:
        """Takes effect even if it cannot be stored; `fault` then says so."""
        self._values[key] = value
        entries = {
            k: {"value": v, "instead_of": self._settings[k]} for k, v in self._values.items()
        }
        try:
            self._state.write("preferences", entries, mode=0o600)  # it holds the pairing secret
        except OSError as error:
            self.fault = f"That choice lasts only until the next start: {error.strerror}"
