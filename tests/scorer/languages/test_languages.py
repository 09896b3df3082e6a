"""The catalogues are whole, and one language holds for the whole table."""

import json
import re
from collections import Counter
from operator import attrgetter
from string import Formatter

import pytest

from scorer import Game, InvalidInput, Rules, languages, load_rules
from scorer.core import parsing
from scorer.core.errors import FarkleError
from scorer.core.words import Language, again, number, phrase, speaking, tr, trn
from tests.support import catalogues, tour
from tests.support.table import Table

TRANSLATED = languages.codes()[1:]


def test_the_four_languages_are_there():
    assert {"en", "de", "es", "fr"} <= set(languages.codes())


@pytest.mark.parametrize("code", TRANSLATED)
def test_every_sentence_is_translated_with_its_placeholders(code):
    faults = list(catalogues.faults(catalogues.updated(code)))
    assert not faults, "\n".join([*faults, "`make words` adds new sentences to the catalogues"])


@pytest.mark.parametrize(
    ("english", "said", "fault"),
    [
        ("Bank {points}", "", "missing"),
        ("Bank {points}", "{punkte} schreiben", "placeholders"),
        ("Bank {points}", "Schreiben", "placeholders"),
        ("Bank {points}", "{points schreiben", "placeholders"),
        ("win {chance:.0%}", "Sieg {chance}", "placeholders"),
        (("{count} die", "{count} dice"), ("{count} Würfel", ""), "missing"),
        (("{count} die", "{count} dice"), ("ein Würfel", "Würfel"), "placeholders"),
    ],
)
def test_a_bad_translation_is_noticed(english, said, fault):
    catalogue = catalogues.Catalog("de")
    catalogue.add(english, said)
    assert [line.split(":")[0] for line in catalogues.faults(catalogue)] == [fault]


def test_no_sentence_is_marked_both_with_and_without_a_plural():
    """They would share one entry."""
    firsts = Counter(forms[0] for forms in catalogues.marked())
    assert [first for first, times in firsts.items() if times > 1] == []


def test_the_name_of_the_game_is_not_translated_as_a_bad_throw():
    assert [file for file in catalogues.marked()["Farkle",] if file.endswith(".html")] == []


def test_no_unmarked_english_reaches_a_panel():
    """In a language that has only the letter z, any other word has gone untranslated."""

    def in_z(form):
        pieces = Formatter().parse(form)
        return "".join(
            re.sub("[A-Za-z]", "z", text) + (f"{{{key}:{spec}}}" if key else "")
            for text, key, spec, _ in pieces
        )

    forms = {english[0]: tuple(map(in_z, english)) for english in catalogues.marked()}
    with speaking(Language(forms=forms)):
        views = [*tour.game_views(), *tour.questions(), *tour.menu_views()]
        fields = (
            "title",
            "text",
            "headline",
            "receipt",
            "passed",
            "hint",
            "advice",
            "roll",
            "bank",
        )
        said = " ".join(" ".join([*attrgetter(*fields)(view), *view.items]) for view in views)
    words = {word.lower() for word in re.findall(r"[^\W\d_]{2,}", said)}
    babels_own = {"or", "and"}
    names = {name.lower() for name in tour.NAMES}
    assert {word for word in words if word.strip("z")} <= names | babels_own


@pytest.mark.parametrize(
    ("code", "figures", "dice"),
    [
        ("en", "10,500 12.5 44%", ["0 dice", "1 die", "2 dice"]),
        ("de", "10.500 12,5 44\xa0%", ["0 Würfel", "1 Würfel", "2 Würfel"]),
        ("es", "10.500 12,5 44\xa0%", ["0 dados", "1 dado", "2 dados"]),
        ("fr", "10\u202f500 12,5 44\xa0%", ["0 dé", "1 dé", "2 dés"]),
    ],
)
def test_numbers_and_plurals_are_local(code, figures, dice):
    with speaking(languages.load(code)):
        written = f"{number(10_500)} {number(12.5, '.1f')} {number(0.44, '.0%')}"
        assert written.split() == figures.split()
        assert [trn("{count} die", "{count} dice", count) for count in range(3)] == dice


@pytest.mark.parametrize("typed", ["10,000", "10.000", "10 000", "10\u202f000", "10'000"])
def test_ten_thousand_is_read_however_it_is_grouped(typed):
    assert Rules(target=typed).target == parsing.integer("points", typed) == 10_000


@pytest.mark.parametrize("typed", ["10,000", "10.000", "Zehntausend", "diez mil", "Dix Mille"])
def test_the_sheet_for_ten_thousand_is_found_by_that_name(typed):
    assert load_rules(typed) == Rules.preset("doubling")


def test_a_sentence_can_be_said_again_in_another_language():
    made = tr("{label}: {value}", label=phrase("Target"), value=10_000)
    with speaking(languages.load("de")):
        assert (again(made), again("Target")) == ("Ziel: 10.000", "Target")


def test_calls_are_in_the_language_with_numbers_that_a_voice_can_read():
    with speaking(languages.load("fr")):
        table = Table(("Léa", "Noé")).throw("111534").bank()
    assert table.calls[-2:] == ["Léa marque 1050", "À Noé de jouer"]


def test_a_refusal_is_translated_and_the_saved_game_is_not():
    game = Game(["Ana"])
    game.roll("122346")
    english = game.to_json()
    with speaking(languages.load("es")), pytest.raises(FarkleError, match="hacen falta 500"):
        assert json.loads(game.to_json()) == json.loads(english)
        game.bank()


@pytest.mark.parametrize(
    ("header", "code"),
    [("de-AT,de;q=0.9", "de"), ("tlh, FR-ca;q=0.8, en;q=0.5", "fr"), ("tlh,*", None), ("", None)],
)
def test_a_browser_gets_the_first_of_its_languages_that_we_have(header, code):
    assert languages.preferred(header) == code


@pytest.mark.parametrize("code", ["tlh", "../de", "", 7, None])
def test_an_unknown_language_is_refused_with_the_choices(code):
    with pytest.raises(InvalidInput, match="must be en, de"):
        languages.known(code)


def test_another_language_is_one_file(tmp_path, monkeypatch, request):
    """Polish, which has three plural forms."""
    monkeypatch.setattr(languages, "FOLDER", tmp_path)
    for cached in (languages.codes, languages.load):
        cached.cache_clear()
        request.addfinalizer(cached.cache_clear)
    catalogue = catalogues.updated("pl")
    catalogue["{count} die"].string = "{count} kość", "{count} kości", "{count} kostek"
    catalogues.write(catalogue)
    polish = languages.load(languages.known("pl"))
    with speaking(polish):
        said = [trn("{count} die", "{count} dice", count) for count in (1, 3, 5)]
    assert (polish.name, said) == ("Polski", ["1 kość", "3 kości", "5 kostek"])
