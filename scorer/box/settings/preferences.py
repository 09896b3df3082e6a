"""What the menu has changed. Editing the same key in the settings file takes over again."""

import logging
import os
from collections.abc import Callable
from typing import Any, Generic, TypeVar, cast

from scorer.box.settings.settings import Settings
from scorer.core import parsing
from scorer.core.errors import FarkleError
from scorer.core.words import phrase, tr
from scorer.formats.notation import NewerRelease
from scorer.store.files.jsonfile import read_json, write_json
from scorer.store.state_dir import StateDir
from scorer.view.faults import disk_trouble

T = TypeVar("T")
_log = logging.getLogger(__name__)


class _Preference(Generic[T]):
    """An attribute of `Preferences`, stored under its own name whenever it is set."""

    def __init__(self, default: Callable[[Settings], T]) -> None:
        self.default = default

    def __set_name__(self, owner: type, key: str) -> None:
        self._key = key

    def __get__(self, preferences: "Preferences", owner: type) -> T:
        return cast(T, preferences._value(self._key))

    def __set__(self, preferences: "Preferences", value: T) -> None:
        preferences._store(self._key, value)


class Preferences:
    """Each choice made in the menu, or else its value in the settings.

    Nothing here raises for a bad file or disk: `fault` is a sentence to show, and then clear.
    """

    coach = _Preference(lambda settings: settings.coach)
    voice = _Preference(lambda settings: settings.voice)
    large_type = _Preference(lambda settings: settings.large_type)
    phone = _Preference(lambda settings: settings.phone)
    language = _Preference(lambda _: "")  # a code; none until someone or a browser has chosen
    camera = _Preference(lambda settings: settings.camera_source)
    welcomed = _Preference(lambda _: False)
    secret = _Preference(lambda _: "")
    wrong_codes = _Preference(lambda _: 0)  # in a row, for the owner's pages

    def __init__(self, state: StateDir, settings: Settings) -> None:
        self._path = state.preferences
        self._defaults = defaults = {
            key: preference.default(settings)
            for key, preference in vars(Preferences).items()
            if isinstance(preference, _Preference)
        }
        self.fault = ""
        stored = self._read()
        if bad := [key for key, entry in stored.items() if not self._is_sound(key, entry)]:
            self.fault = tr(
                "{file}: {key} is damaged, and is ignored",
                file=self._path.name,
                key=parsing.shown(bad[0]),
            )
        # A key that this release does not know is not used, but is kept for the one that does.
        self._entries = {
            key: entry
            for key, entry in stored.items()
            if key not in bad and (key not in defaults or entry["instead_of"] == defaults[key])
        }

    def _value(self, key: str) -> object:
        return self._entries[key]["value"] if key in self._entries else self._defaults[key]

    def _store(self, key: str, value: object) -> None:
        """Takes effect even if it cannot be stored."""
        self._entries[key] = {"value": value, "instead_of": self._defaults[key]}
        try:
            write_json(self._path, self._entries, mode=0o600)  # it holds the pairing secret
        except (NewerRelease, OSError) as error:
            cause = disk_trouble(error) if isinstance(error, OSError) else tr("upgrade needed")
            self.fault = tr("That choice lasts only until the next start: {cause}", cause=cause)

    def _read(self) -> dict[str, Any]:
        try:
            stored = read_json(self._path) if os.path.exists(self._path) else {}
        except FarkleError as error:
            _log.error("%s", error)
            newer = phrase("{file} is from a newer release, so the menu's choices are not used")
            unreadable = phrase("{file} is unreadable, so the menu's choices are not used")
            fault = newer if isinstance(error, NewerRelease) else unreadable
            self.fault = tr(fault, file=self._path.name)
            return {}
        return {key: entry for key, entry in stored.items() if key != "version"}

    def _is_sound(self, key: str, entry: object) -> bool:
        if not isinstance(entry, dict) or not entry.keys() >= {"value", "instead_of"}:
            return False
        return key not in self._defaults or type(entry["value"]) is type(self._defaults[key])
