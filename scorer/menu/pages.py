"""Menu pages for two buttons. Choosing an item returns the next page, or None to close."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal, TypeVar

from scorer.core.parsing import Faces
from scorer.core.words import again, phrase, tr
from scorer.view.view import Kind, Thumbnail, View

T = TypeVar("T")
Action = Callable[[], "Page | None"]
Item = tuple[str, Action]


@dataclass(frozen=True)
class Typing:
    """What a keyboard may give a page, in place of many presses."""

    kind: Literal["name", "number", "faces"]
    take: Callable[[str], "Page | None"]


@dataclass(frozen=True)
class Page:
    """Roll steps and Bank selects; on a `prompt`, Roll is the first item and Bank the second."""

    title: str
    items: tuple[Item, ...]
    cursor: int = 0
    prompt: bool = False
    text: str = ""
    dice: Faces = ()
    marked: tuple[int, ...] = ()
    picture: Thumbnail | None = None
    key: str = ""  # tells one page from another where the title changes
    redraw: Callable[[], "Page"] | None = None  # for a page that later ones can change
    typing: Typing | None = None
    notes: tuple[str, ...] = ()  # a line for each item, shown while the cursor is on it
    on_die: Callable[[int], "Page | None"] | None = None  # takes a thrown die, in the game's stead

    def stepped(self, by: int) -> "Page":
        return replace(self, cursor=(self.cursor + by) % len(self.items))

    def view(self) -> View:
        labels = tuple(again(label) for label, _ in self.items)
        if self.prompt:
            kind = Kind.PICTURE if self.picture else Kind.QUESTION
            view = View(kind, again(self.title), roll=labels[0], bank=labels[1])
        else:
            view = View(
                Kind.MENU, again(self.title), items=labels, roll=tr("Next"), bank=tr("Select")
            )
        view = replace(view, dice=self.dice, marked=self.marked, picture=self.picture)
        typing = self.typing.kind if self.typing else ""
        text = self.notes[self.cursor] if self.cursor < len(self.notes) else self.text
        return replace(view, cursor=self.cursor, text=again(text), typing=typing)


Trail = tuple[Page, ...]  # the way that a player has come; the last page is the one in view
_BACK = Page("Back", ())


def close() -> None:
    return None


def back() -> Page:
    """The action that returns to the page before."""
    return _BACK


CANCEL: Item = (phrase("Cancel"), back)


def followed(trail: Trail, page: Page | None) -> Trail:
    """Where an action's result leads. A page already on the trail is returned to, not added."""
    if page is None:
        return ()
    if page is _BACK:
        return (*trail[:-2], *map(_redrawn, trail[-2:-1]))
    keys = [earlier.key or earlier.title for earlier in (*trail, page)]
    return (*trail[: keys.index(keys[-1])], page)


def _redrawn(page: Page) -> Page:
    return page.redraw().stepped(page.cursor) if page.redraw else page


def confirm(title: str, text: str, yes: str, act: Action) -> Page:
    return Page(title, (CANCEL, (yes, act)), prompt=True, text=text)


def tell(title: str, text: str, key: str = "") -> Page:
    return Page(title, ((tr("OK"), close), (tr("OK"), close)), prompt=True, text=text, key=key)


def pick(title: str, choices: Iterable[tuple[str, T]], act: Callable[[T], Page | None]) -> Page:
    items = tuple((label, partial(act, value)) for label, value in choices)
    return Page(title, (*items, CANCEL))
