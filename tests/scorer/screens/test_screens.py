import random
from dataclasses import replace

import pytest

from scorer import screens
from scorer.screens import shorten
from scorer.view.view import Kind, ScoreLine
from tests.support.images import assert_golden
from tests.support.views import SMALL, drawn, every_view, golden_cases

VIEWS = every_view()
OLED = (128, 64)
SOME_SIZES = (*SMALL, (240, 320), (800, 480))


def same(one, other, size, large=False):
    return screens.draw(one, size, large).tobytes() == screens.draw(other, size, large).tobytes()


@pytest.fixture
def written(monkeypatch):
    """Draws a view, and returns its lines of text as they were put on the screen."""
    lines, elided = [], shorten.elided
    monkeypatch.setattr(shorten, "elided", lambda *how: lines.append(elided(*how)) or lines[-1])

    def draw(view, size, large=False):
        lines.clear()
        screens.draw(view, size, large)
        return list(lines)

    return draw


def test_every_kind_of_screen_has_a_golden_image():
    assert {view.kind for view in VIEWS.values()} == set(Kind)


@pytest.mark.parametrize(("name", "size"), golden_cases(VIEWS), ids=str)
def test_golden(name, size):
    image = drawn(VIEWS, name, size)
    assert image.mode == ("1" if size == OLED else "RGB")
    assert_golden(image, f"{name}-{size[0]}")


@pytest.mark.parametrize("size", screens.SIZES, ids=str)
def test_one_wrong_digit_fails_the_comparison(size):
    with pytest.raises(AssertionError):
        assert_golden(screens.draw(replace(VIEWS["roll-2"], total=1150), size), f"roll-2-{size[0]}")


@pytest.mark.parametrize("size", [*screens.SIZES, (240, 320), (1366, 768)], ids=str)
def test_the_layout_fills_the_screen(size):
    image = screens.draw(VIEWS["roll-8"], size).convert("L").point(lambda level: level > 60)
    width, height = size
    for n in range(8):
        assert image.crop((0, height * n // 8, width, height * (n + 1) // 8)).getbbox()
        assert image.crop((width * n // 8, 0, width * (n + 1) // 8, height)).getbbox()


@pytest.mark.parametrize("size", SOME_SIZES, ids=str)
@pytest.mark.parametrize("large", [False, True])
def test_between_turns_every_player_is_shown_in_full(written, size, large):
    busiest = replace(VIEWS["last-round"], warning="Camera lost", advice="win about 5%")
    for count in range(1, 9):
        scores = tuple(ScoreLine(f"P{n}", 10_000 + n, True, n == 0) for n in range(count))
        lines = written(replace(busiest, title="P0", scores=scores), size, large)
        assert {text for s in scores for text in (s.name, f"{s.score:,}")} <= set(lines)


@pytest.mark.parametrize("size", SOME_SIZES, ids=str)
def test_the_round_is_shown(size):
    assert not same(VIEWS["ready-8"], replace(VIEWS["ready-8"], round=7), size)


@pytest.mark.parametrize("size", SOME_SIZES, ids=str)
@pytest.mark.parametrize("large", [False, True])
@pytest.mark.parametrize("name", ["ready-8", "roll-8", "coach", "farkle", "unsure"])
def test_a_receipt_never_hides_the_headline_or_the_prompt(written, name, size, large):
    headline, text = "Hot dice! Last round: beat 10,250", "I see 4 dice, not 2 or 3"
    view = replace(VIEWS[name], headline=headline, text=text, receipt="Kept 1 5: +150")
    words = " ".join(written(view, size, large))
    assert headline in words
    assert text in words


@pytest.mark.parametrize("size", SMALL, ids=str)
def test_questions_buttons_and_hints_are_never_cut(written, size):
    long = "Too many dice: 4 thrown, 3 kept. Does that throw count?"
    asked = replace(VIEWS["unsure"], text=long, roll="Throw again", bank="Bank 10,250")
    for view in (asked, *VIEWS.values()):
        words = " ".join(written(view, size))
        for part in (view.roll, view.bank, view.hint, view.warning):
            assert part in words
        assert view.kind != Kind.QUESTION or view.text in words
        assert not view.items or view.items[view.cursor] in words


@pytest.mark.parametrize("size", SOME_SIZES, ids=str)
def test_large_type_gives_a_roll_only_the_dice_the_keep_and_the_total(written, size):
    view = VIEWS["coach"]
    lines = set(written(view, size, large=True)) - {view.roll, view.bank}
    assert {line.removeprefix("Keep ") for line in lines} == {"⚀⚀⚀⚄", "1,050"}
    assert not same(view, replace(view, dice=(1, 1, 1, 2, 4, 5)), size, large=True)


@pytest.mark.parametrize("room", range(3, 14))
@pytest.mark.parametrize(
    "names",
    [
        ["Grandma", "Grandpa"],
        ["Grandma Jo", "Grandma Al", "Grandpa Jo", "Grandpa Al"],
        ["Samantha", "Samantha B", "Sam"],
        [f"Player {n}" for n in range(1, 9)],
        ["Li", "Li"],
    ],
)
def test_shortened_names_stay_distinct(names, room):
    labels = shorten.distinct(names, lambda text: len(text) <= room)
    assert len(set(labels)) == len(names)
    assert max(map(len, labels)) <= room


def test_a_shortened_name_keeps_what_tells_it_apart():
    labels = shorten.distinct(["Grandma", "Grandpa", "Gregory"], lambda text: len(text) <= 5)
    assert labels == ["Gr\u2026ma", "Gr\u2026pa", "Greg\u2026"]


@pytest.mark.parametrize("size", SMALL, ids=str)
def test_whose_turn_it_is_can_be_told_when_long_names_start_alike(size):
    names = [f"Wolfeschlegel {n} Steinhaus" for n in (1, 2)]
    view = replace(
        VIEWS["unsure"], dice=(), scores=tuple(ScoreLine(n, 0, True, False) for n in names)
    )
    assert not same(*(replace(view, title=name) for name in names), size)


@pytest.mark.parametrize("size", SMALL, ids=str)
@pytest.mark.parametrize(
    ("name", "shown"),
    [("李", "Li"), ("🦄", "unicorn"), ("דן", "dn"), ("Zoë", "Zoë"), ("Женя", "Женя")],
)
def test_a_name_is_spelled_out_only_if_the_font_cannot_draw_it(written, name, shown, size):
    assert shown in written(replace(VIEWS["roll-2"], title=name), size)


def test_any_view_can_be_drawn_at_any_size():
    dice = random.Random(1)
    words = ["", "", "Hot dice!", "W" * 24, "a\nb", "many words " * 40, "\u200b", "😀" * 24]
    for _ in range(120):
        size = dice.choice([OLED, OLED, (dice.randint(60, 500), dice.randint(60, 500))])
        fields = ("title", "text", "headline", "receipt", "warning", "advice", "roll", "hint")
        view = dice.choice(list(VIEWS.values()))
        view = replace(view, **{field: dice.choice(words) for field in fields})
        if view.dice:
            view = replace(view, dice=tuple(dice.choices(range(1, 7), k=dice.randint(1, 13))))
        assert screens.draw(view, size, dice.random() < 0.3).size == size
