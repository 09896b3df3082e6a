"""The gettext catalogues: one .po file a language, read as it is, so that nothing can go stale."""

from contextlib import suppress
from functools import cache
from gettext import c2py
from pathlib import Path

from scorer.core.errors import InvalidInput
from scorer.core.phrases import either
from scorer.core.words import ENGLISH, Language, tr

FOLDER = Path(__file__).parent


@cache
def codes() -> tuple[str, ...]:
    return (ENGLISH.code, *sorted(path.stem for path in FOLDER.glob("*.po")))


def known(code: object) -> str:
    """The code of a language that we have, from one such as "de", "DE" or "de-AT"."""
    if isinstance(code, str):
        spelled = code.strip().lower().replace("-", "_")
        for wanted in (spelled, spelled.partition("_")[0]):
            for have in codes():
                if have.lower() == wanted:
                    return have
    raise InvalidInput(tr("the language must be {codes}", codes=either(codes())))


def preferred(accept_language: str) -> str | None:
    """The first that we have of those in a browser's header, which lists its favourite first."""
    for entry in accept_language.split(","):
        with suppress(InvalidInput):
            return known(entry.partition(";")[0])
    return None


@cache
def name(code: str) -> str:
    if code == ENGLISH.code:
        return ENGLISH.name
    from babel import Locale  # a table that plays in English never pays to load Babel

    own = Locale.parse(code).get_display_name() or code
    return own[0].upper() + own[1:]


@cache
def load(code: str) -> Language:
    """English for any code that has no catalogue."""
    if code not in codes()[1:]:
        return ENGLISH
    from babel import numbers
    from babel.messages.pofile import read_po

    with (FOLDER / f"{code}.po").open("rb") as file:
        catalogue = read_po(file, locale=code)
    forms = {}
    for message in catalogue:
        said = _forms(message.string)
        if message.id and all(said) and not message.fuzzy:
            forms[_forms(message.id)[0]] = said
    return Language(
        code,
        name(code),
        forms,
        c2py(catalogue.plural_expr),
        numbers.get_group_symbol(code),
        numbers.get_decimal_symbol(code),
        numbers.format_percent(0, locale=code).replace("0", ""),
    )


def _forms(text: str | list[str] | tuple[str, ...] | None) -> tuple[str, ...]:
    return (text,) if isinstance(text, str) else tuple(text or ("",))
