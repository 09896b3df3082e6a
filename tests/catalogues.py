"""Finds the marked sentences. `make words` brings each catalogue up to date; `NEW=it` adds one."""

import ast
import json
import re
import sys
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.pofile import read_po, write_po
from bs4 import BeautifulSoup, NavigableString

from scorer import languages
from vision.survey import Advice

SOURCE = Path(languages.__file__).parents[1]
_LITERAL = r'("(?:[^"\\\n]|\\.)*")'
_IN_A_SCRIPT = re.compile(rf"\btr\(\s*{_LITERAL}|\btrn\(\s*{_LITERAL},\s*{_LITERAL}")
_HEADER = "# Farkle scorer. Translated by a language model; no native speaker has checked it.\n#"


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


def marked():
    """The files in which each sentence is marked, by its one or two English forms."""
    found = {}
    for suffix, extract in (("py", in_python), ("js", in_script), ("html", in_page)):
        for path in sorted(SOURCE.rglob(f"*.{suffix}")):
            for forms in extract(path.read_text("utf-8")):
                found.setdefault(forms, set()).add(path.relative_to(SOURCE).as_posix())
    for (
        advice
    ) in Advice:  # vision knows no catalogue, so set-up translates these where it shows them
        found.setdefault((advice.value,), set()).add("box/first_run/steps.py")
    return found


def read(code):
    path = languages.FOLDER / f"{code}.po"
    if not path.exists():
        return Catalog(code, header_comment=_HEADER, fuzzy=False)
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


if __name__ == "__main__":
    for code in sys.argv[1:] or languages.codes()[1:]:
        catalogue = updated(code)
        write(catalogue)
        missing = sum(not all(m.string if m.pluralizable else [m.string]) for m in catalogue)
        print(f"{code}.po: {missing} of {len(catalogue)} sentences to translate")
