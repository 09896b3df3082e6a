from dataclasses import replace

import pytest

from scorer import screens
from scorer.table.view import Kind
from tests.images import assert_golden
from tests.views import every_view

VIEWS = every_view()


def test_every_kind_of_screen_has_a_golden_image():
    assert {view.kind for view in VIEWS.values()} == set(Kind)


@pytest.mark.parametrize("size", screens.SIZES, ids=str)
@pytest.mark.parametrize("name", VIEWS)
def test_golden(name, size):
    image = screens.draw(VIEWS[name], size)
    assert image.mode == ("1" if size == (128, 64) else "RGB")
    assert_golden(image, f"{name}-{size[0]}")


@pytest.mark.parametrize("size", screens.SIZES, ids=str)
def test_one_wrong_digit_fails_the_comparison(size):
    with pytest.raises(AssertionError):
        assert_golden(screens.draw(replace(VIEWS["choose"], total=1150), size), f"choose-{size[0]}")


@pytest.mark.parametrize("size", screens.SIZES, ids=str)
@pytest.mark.parametrize(("name", "spelled"), [("李", "Li"), ("🦄", "unicorn"), ("דן", "dn")])
def test_a_name_that_the_font_cannot_draw_is_spelled_out(name, spelled, size):
    one, other = (screens.draw(replace(VIEWS["choose"], title=t), size) for t in (name, spelled))
    assert one.tobytes() == other.tobytes()
