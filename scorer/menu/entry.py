"""Pages that stand in for a keyboard: a name, a number, and the faces of a roll."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import partial

from scorer.core import parsing
from scorer.core.parsing import MAX_NAME, Faces
from scorer.core.phrases import as_dice, labelled
from scorer.core.rule import MAX_POINTS
from scorer.core.words import number, phrase, tr
from scorer.menu.pages import CANCEL, Item, Page, Typing, back

_ERASE: Item = (phrase("Erase"), back)  # each letter or die is a page of its own


def ask_name(known: Iterable[str], act: Callable[[str], Page | None]) -> Page:
    items = tuple((name, partial(act, name)) for name in known)
    spell: Item = (tr("Spell a name"), partial(spell_name, act))
    return Page(tr("Name"), (*items, spell, CANCEL), typing=_typed_name(act))


def spell_name(act: Callable[[str], Page | None]) -> Page:
    return replace(_spell("", 0, act), typing=_typed_name(act))


def _typed_name(act: Callable[[str], Page | None]) -> Typing:
    return Typing("name", lambda text: act(parsing.player_name(text)))


def _spell(name: str, cursor: int, act: Callable[[str], Page | None]) -> Page:
    letters: list[Item] = [
        (letter, partial(_spell, (name + letter)[:MAX_NAME].capitalize(), index, act))
        for index, letter in enumerate(tr("ABCDEFGHIJKLMNOPQRSTUVWXYZ"), 1)
    ]
    if not name:
        return Page("_", (*letters, CANCEL))
    return Page(f"{name}_", ((tr("Done"), partial(act, name)), *letters, _ERASE), cursor)


def face_items(act: Callable[[int], Page | None]) -> list[Item]:
    return [(f"{face} {as_dice([face])}", partial(act, face)) for face in range(1, 7)]


def ask_faces(count: int, act: Callable[[Faces], None], faces: Faces = ()) -> Page | None:
    if len(faces) == count:
        act(faces)
        return None
    items = face_items(lambda face: ask_faces(count, act, (*faces, face)))
    items.append(_ERASE if faces else CANCEL)
    cursor, typing = faces[-1] - 1 if faces else 0, typed_faces(act)
    return Page(
        tr("Die {nth} of {count}", nth=len(faces) + 1, count=count),
        tuple(items),
        cursor,
        dice=faces,
        typing=typing,
    )


def typed_faces(act: Callable[[Faces], None]) -> Typing:
    return Typing("faces", lambda text: act(parsing.faces(text)))


@dataclass(frozen=True)
class Dial:
    """A number that is stepped up and down until it is right."""

    label: str
    done: Callable[[int], Page | None]
    lowest: int | None = 0
    steps: tuple[int, ...] = (50, 100, 500, 1000)
    others: tuple[Item, ...] = ()  # answers that are no number

    def page(self, value: int, cursor: int | None = None) -> Page:
        items: list[Item] = [(tr("Done"), partial(self.done, value)), *self.others]
        for step in (*self.steps, *(-step for step in self.steps)):
            stepped = value + step if self.lowest is None else max(value + step, self.lowest)
            items.append((number(step, "+"), partial(self.page, stepped, len(items))))
        title = labelled(self.label, value)
        cursor, typing = 1 if cursor is None else cursor, Typing("number", self._typed)
        return Page(title, (*items, CANCEL), cursor, key="dial", typing=typing)

    def _typed(self, text: str) -> Page | None:
        lowest = -MAX_POINTS if self.lowest is None else self.lowest
        return self.done(parsing.whole_number(self.label, text, lowest, MAX_POINTS))
