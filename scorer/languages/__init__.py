"""The gettext catalogues: one .po file a language, read as it is, so that nothing can go stale."""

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


@cache
def name(code: str) -> str:
    from babel import Locale

    own = Locale.parse(code).get_display_name() or code
    return own[0].upper() + own[1:]


@cache
def load(code: str) -> Language:
    if code == ENGLISH.code:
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
