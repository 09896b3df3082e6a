"""Finds the marked sentences, and what each catalogue lacks.

`python -m tests.support.catalogues` only lists; with `--write` it brings the catalogues up to date.
"""

import ast
import json
import re
import sys
from argparse import ArgumentParser
from functools import cache
from pathlib import Path
from string import Formatter

from babel.messages.catalog import Catalog
from babel.messages.pofile import read_po, write_po
from bs4 import BeautifulSoup, NavigableString

from scorer import languages
from vision.calibrate.survey import Remedy

SOURCE = Path(languages.__file__).parents[1]
_LITERAL = r'("(?:[^"\\\n]|\\.)*")'
_IN_A_SCRIPT = re.compile(rf"\btr\(\s*{_LITERAL}|\btrn\(\s*{_LITERAL},\s*{_LITERAL}")


def in_python(source):
    for call in ast.walk(ast.parse(source)):
        if isinstance(call, ast.Call) and isinstance(call.func, ast.Name):
            forms = call.args[: {"tr": 1, "phrase": 1, "trn": 2}.get(call.func.id, 0)]
            if forms and all(isinstance(form, ast.Constant) for form in forms):
                yield tuple(form.value for form in forms)


def in_script(source):
    for literals in _IN_A_SCRIPT.findall(source):
        yield tuple(json.loads(literal) for literal in literals if literal)


def in_page(source):
    """All the text that words.js translates."""
    page = BeautifulSoup(source, "html.parser")
    for element in page.select("[translate=no], script, style"):
        element.extract()
    texts = [text for text in page.descendants if isinstance(text, NavigableString)]
    texts = [text for text in texts if text.parent is not page and not text.PREFIX]
    for name in ("alt", "aria-label", "placeholder", "title"):
        texts += [element[name] for element in page.select(f"[{name}]")]
    return [(" ".join(text.split()),) for text in texts if re.search("[A-Za-z]{2}", text)]


@cache
def marked():
    """The files in which each sentence is marked, by its one or two English forms."""
    found = {}
    for suffix, extract in (("py", in_python), ("js", in_script), ("html", in_page)):
        for path in sorted(SOURCE.rglob(f"*.{suffix}")):
            for forms in extract(path.read_text("utf-8")):
                found.setdefault(forms, set()).add(path.relative_to(SOURCE).as_posix())
    for advice in Remedy:  # vision knows no catalogue, so set-up translates these
        found.setdefault((advice.value,), set()).add("box/setup/steps.py")
    return found


def read(code):
    path = languages.FOLDER / f"{code}.po"
    if not path.exists():
        return Catalog(code, project="farkle-scorer", header_comment="#", fuzzy=False)
    with path.open("rb") as file:
        return read_po(file, locale=code)


def write(catalogue):
    with (languages.FOLDER / f"{catalogue.locale}.po").open("wb") as file:
        write_po(file, catalogue, width=100, ignore_obsolete=True, include_lineno=False)


def updated(code):
    template, catalogue = Catalog(), read(code)
    for forms, files in marked().items():
        template.add(
            forms if len(forms) > 1 else forms[0], locations=[(f, 0) for f in sorted(files)]
        )
    catalogue.update(template, no_fuzzy_matching=True, update_creation_date=False)
    return catalogue


def faults(catalogue):
    for message in list(catalogue)[1:]:  # the first is the header
        english = message.id if message.pluralizable else (message.id,)
        said = message.string if message.pluralizable else (message.string,)
        if message.fuzzy or not said or not all(said):
            yield f"missing: {english[0]}"
        elif not _placeholders_match(english, said):
            yield f"placeholders: {english[0]}"


def _placeholders_match(english, said):
    """Only a form for a few counts may spell its count out, as in "one die"."""
    try:
        wanted, *given = (
            {(key, spec) for _, key, spec, _ in Formatter().parse(form) if key is not None}
            for form in (english[-1], *said)
        )
    except ValueError:
        return False
    return given[-1] == wanted and all(wanted - {("count", "")} <= each <= wanted for each in given)


def main():
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("codes", nargs="*", help="languages, new ones too; by default, all")
    parser.add_argument("--write", action="store_true")
    arguments, failed = parser.parse_args(), False
    for code in arguments.codes or languages.codes()[1:]:
        catalogue = updated(code)
        if arguments.write:
            write(catalogue)
        for fault in faults(catalogue):
            print(f"{code}.po: {fault}")
            failed = True
    return failed and not arguments.write


if __name__ == "__main__":
    sys.exit(main())
