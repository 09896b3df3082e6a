"""The settings that the menu can change."""

from collections.abc import Sequence
from functools import partial

from scorer.box import advice, voice
from scorer.box.preferences import Preferences
from scorer.box.settings import Settings
from scorer.menu.pages import Item, pick
from scorer.store.state_dir import StateDir


def load_preferences(state: StateDir, settings: Settings) -> Preferences:
    from_the_file = {
        "coach": settings.coach,
        "voice": settings.voice,
        "large_type": settings.large_type,
        "phone": settings.phone,
        "secret": "",
    }
    return Preferences(state, from_the_file)


def menu_items(preferences: Preferences, has_speaker: bool, has_panel: bool) -> list[Item]:
    def level(label: str, key: str, levels: Sequence[str]) -> Item:
        choices = [(name.capitalize(), name) for name in levels]
        choose = partial(preferences.__setitem__, key)
        return f"{label}: {preferences[key]}", partial(pick, label, choices, choose)

    items = [level("Advice", "coach", advice.LEVELS)]
    if has_speaker:
        items.append(level("Voice", "voice", voice.LEVELS))
    if has_panel:
        large = preferences["large_type"]
        switch = partial(preferences.__setitem__, "large_type", not large)
        items.append(("Large type: on" if large else "Large type: off", switch))
    return items
