"""The settings that the menu can change."""

from collections.abc import Callable, Sequence
from functools import partial

from scorer.box import advice, voice
from scorer.box.preferences import Preferences
from scorer.menu.pages import Item, pick


def menu_items(preferences: Preferences, has_speaker: bool, has_panel: bool) -> list[Item]:
    def set_coach(level: str) -> None:
        preferences.coach = level

    def set_voice(level: str) -> None:
        preferences.voice = level

    def switch_large_type() -> None:
        preferences.large_type = not preferences.large_type

    items = [_level("Advice", preferences.coach, advice.LEVELS, set_coach)]
    if has_speaker:
        items.append(_level("Voice", preferences.voice, voice.LEVELS, set_voice))
    if has_panel:
        label = "Large type: on" if preferences.large_type else "Large type: off"
        items.append((label, switch_large_type))
    return items


def _level(label: str, now: str, levels: Sequence[str], choose: Callable[[str], None]) -> Item:
    choices = [(name.capitalize(), name) for name in levels]
    return f"{label}: {now}", partial(pick, label, choices, choose)
