import re

import pytest

from benchmarks import figures
from scorer import load_rules
from scorer.box.settings.settings import load_settings
from scorer.referee import transitions
from scorer.referee.referee import Phase
from tests.support.paths import ROOT

DOCS = ROOT / "docs"


def referee_table():
    cues = {
        "Dice arrive": transitions.DICE_ARRIVE,
        "The tray settles": transitions.TRAY_SETTLES,
        "Roll": transitions.ROLL,
        "Bank": transitions.BANK,
        "The deadline passes": transitions.DEADLINE,
    }
    rows = [["Phase", *cues], ["---"] * (len(cues) + 1)]
    for phase in Phase:
        actions = (f"`{row[phase].__name__}`" if phase in row else "" for row in cues.values())
        rows.append([phase.name, *actions])
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def example(page):
    return re.search(r"```toml\n(.*?)```", (DOCS / page).read_text(), re.DOTALL)[1]


def test_the_referee_page_shows_the_table_in_the_code():
    assert referee_table() in (DOCS / "programmers/referee.md").read_text()


def test_the_examples_load(tmp_path):
    (tmp_path / "grandma.toml").write_text(example("players/rules.md"))
    (tmp_path / "settings.toml").write_text(example("builders/settings.md"))
    assert load_settings(tmp_path / "settings.toml").rules == load_rules(tmp_path / "grandma.toml")


def test_the_page_of_figures_is_what_the_benchmarks_stored():
    assert figures.PAGE.read_text("utf-8") == figures.page()


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize(
    "page", [*ROOT.glob("*.md"), *sorted(DOCS.rglob("*.md"))], ids=lambda p: p.name
)
def test_links_lead_somewhere(page):
    for link, anchor in re.findall(r"\]\(([^)#:]*)(?:#([^)]*))?\)", page.read_text("utf-8")):
        target = page.parent / link if link else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), f"{link}#{anchor}"
