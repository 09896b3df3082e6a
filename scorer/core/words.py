"""Sentences and numbers in the table's language.

The language belongs to the running context, as in `with speaking(german):`, so that two boxes in
one process cannot mix theirs. Outside any such block it is English.
"""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from string import Formatter
from typing import cast


@dataclass(frozen=True, eq=False)
class Language:
    code: str = "en"
    name: str = "English"  # as its speakers write it
    forms: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # by English sentence
    plural: Callable[[int], int] = lambda count: int(count != 1)  # which form a count takes
    group: str = ","
    decimal: str = "."
    percent: str = "%"  # with any space before it

    @property
    def locale(self) -> str:
        return "en_GB" if self.code == "en" else self.code  # "1, 2 or 3", with no second comma


ENGLISH = Language()
_current = ContextVar("language", default=ENGLISH)


def language() -> Language:
    return _current.get()


@contextmanager
def speaking(chosen: Language) -> Iterator[None]:
    token = _current.set(chosen)
    try:
        yield
    finally:
        _current.reset(token)


class Text(str):
    """A sentence that remembers its source, so that `tr` can say it again in another language."""

    english: tuple[str, ...]
    values: Mapping[str, object]

    def __str__(self) -> str:
        return self  # so that `str(error)` remembers too


def tr(sentence: str, /, **values: object) -> str:
    """`tr("{name} banks {points}", name="Ann", points=1500)`. Numbers are written locally."""
    if isinstance(sentence, Text):
        return _say(sentence.english, {**sentence.values, **values})
    return _say((sentence,), values)


def trn(one: str, many: str, count: int, /, **values: object) -> str:
    """`trn("Roll {count} die", "Roll {count} dice", 5)`"""
    return _say((one, many), {"count": count, **values})


def phrase(sentence: str, /) -> str:
    """Marks a constant. It stays English, placeholders and all, until it is given to `tr`."""
    return _text(sentence, (sentence,), {})


def again(text: str) -> str:
    """A marked sentence in the present language. Any other text, such as a name, is left alone."""
    return tr(text) if isinstance(text, Text) else text


def number(value: float, spec: str = "") -> str:
    """`spec` is Python's, without the comma: "+", ".1f" or ".0%"."""
    sign = "+" if spec.startswith("+") else ""
    english, local = format(value, f"{sign},{spec.lstrip('+,')}"), language()
    symbols = {",": local.group, ".": local.decimal, "%": local.percent}
    return english.translate(str.maketrans(symbols))


class _LocalFormatter(Formatter):
    def format_field(self, value: object, format_spec: str) -> str:
        if isinstance(value, int | float):
            return number(value, format_spec)
        return again(str(value))


def _say(english: tuple[str, ...], values: Mapping[str, object]) -> Text:
    speaker = language() if english[0] in language().forms else ENGLISH
    forms = speaker.forms.get(english[0], english)
    form = forms[speaker.plural(abs(cast(int, values["count"]))) if len(english) > 1 else 0]
    return _text(_LocalFormatter().vformat(form, (), values) if values else form, english, values)


def _text(said: str, english: tuple[str, ...], values: Mapping[str, object]) -> Text:
    text = Text(said)
    text.english, text.values = english, values
    return text
