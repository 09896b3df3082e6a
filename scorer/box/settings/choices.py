"""The settings that the menu can change."""

from collections.abc import Callable, Sequence
from functools import partial

from scorer import languages
from scorer.box import advice
from scorer.box.outputs import voice
from scorer.box.settings.preferences import Preferences
from scorer.core.phrases import capitalised, labelled
from scorer.core.words import language, phrase, tr
from scorer.menu.pages import Item, Page, pick

_LEVELS = {
    "off": phrase("off"),
    "odds": phrase("odds"),
    "coach": phrase("coach"),
    "turns": phrase("turns"),
    "every roll": phrase("every roll"),
}


def menu_items(preferences: Preferences, has_speaker: bool, has_panel: bool) -> list[Item]:
    def set_coach(level: str) -> None:
        preferences.coach = level

    def set_voice(level: str) -> None:
        preferences.voice = level

    def switch_large_type() -> None:
        preferences.large_type = not preferences.large_type

    def set_language(code: str) -> None:
        preferences.language = code

    def which_language() -> Page:
        names = ((languages.name(code), code) for code in languages.codes())
        return pick(tr("Language"), names, set_language)

    items = [_level(tr("Advice"), preferences.coach, advice.LEVELS, set_coach)]
    if has_speaker:
        items.append(_level(tr("Voice"), preferences.voice, voice.LEVELS, set_voice))
    if has_panel:
        label = labelled(tr("Large type"), tr("on") if preferences.large_type else tr("off"))
        items.append((label, switch_large_type))
    return [*items, (labelled(tr("Language"), language().name), which_language)]


def _level(label: str, now: str, levels: Sequence[str], choose: Callable[[str], None]) -> Item:
    choices = [(capitalised(_LEVELS[name]), name) for name in levels]
    return labelled(label, _LEVELS.get(now, now)), partial(pick, label, choices, choose)
